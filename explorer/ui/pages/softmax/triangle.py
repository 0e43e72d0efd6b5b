"""Every possible prediction at once, with this one as a point that can be dragged."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.triangle import Triangle, moved_to, read_triangle, rival_of
from explorer.ui.cards.card import Card
from explorer.ui.charts.triangle import TriangleChart
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group

_RIVAL: Binding[int] = Binding(
    lambda scene: rival_of(scene[LOGITS], scene[SOFTMAX_OPTIONS]),
    option(SOFTMAX_OPTIONS, lambda options: options.rival).set,
)


def _wrong_classes(scene: Scene) -> dict[int, Text]:
    classes = scene[LOGITS].classes()
    return {k: classes.short_name(k) for k in range(len(classes)) if k != classes.target}


class TriangleCard(Card):
    id, width_wanted = "triangle", 700
    title = Message("Every possible prediction")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = TriangleChart(self.look, context.motion)
        self.chart.pressed.connect(self.store.begin_drag)
        self.chart.released.connect(self.store.end_drag)
        self.chart.moved.connect(
            lambda shares: self.store.edit_states(
                lambda s: moved_to(s, shares, s[SOFTMAX_OPTIONS].temperature), self.chart, True
            )
        )
        name = Message("Second corner")
        rival = group(control_label(self.look, name), Choice(self, name, _RIVAL, _wrong_classes, 28))
        self.lay_out(
            column(self.chart), self.control(rival, None, lambda scene: len(scene[LOGITS].names) > 3)
        )

    def draw(self, scene: Scene) -> None:
        triangle, tr = self._read(scene), self.look.tr
        self.chart.show_triangle(triangle)
        if len(triangle.corners) == 2:
            first = tr("Drag the ring. The nearer it is to an end, the likelier that class.")
        else:
            first = tr("Drag the ring. The nearer it is to a corner, the likelier that class.")
        path = tr("Temperature moves it along the dashes.")
        regions = tr("Each colour shows where hardmax picks that class.") if triangle.has_regions else ""
        self.heading.line.show_text(f"{first}\n{path} {regions}".strip())

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Triangle:
        return read_triangle(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)
