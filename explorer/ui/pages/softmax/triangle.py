"""The card of the view Triangle, in which a prediction is a point that can be dragged."""

from collections.abc import Sequence

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.triangle import CORNERS, Triangle, moved_to, read_triangle, rival_of
from explorer.topics.states import States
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
    """The names of the classes that can take the second corner, by their indices."""
    classes = scene[LOGITS].classes()
    return {k: classes.short_name(k) for k in range(len(classes)) if k != classes.target}


def _has_more_classes_than_corners(scene: Scene) -> bool:
    return len(scene[LOGITS].names) > CORNERS


class TriangleCard(Card):
    """The card with the triangle of all possible predictions, and the present one as a point in it."""

    id = "triangle"
    title = Message("Every possible prediction")
    width_wanted = 700

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = TriangleChart(self.look, context.motion)
        self.chart.pressed.connect(self.store.begin_drag)
        self.chart.released.connect(self.store.end_drag)
        self.chart.moved.connect(self._move_to)
        name = Message("Second corner")
        rival = group(control_label(self.look, name), Choice(self, name, _RIVAL, _wrong_classes, 28))
        self.lay_out(column(self.chart), self.control(rival, None, _has_more_classes_than_corners))

    def _move_to(self, shares: Sequence[float]) -> None:
        """Edit the logits, so that the corners have these probabilities."""

        def moved(states: States) -> States:
            return moved_to(states, shares, states[SOFTMAX_OPTIONS].temperature)

        self.store.edit_states(moved, self.chart, repeats=True)

    def draw(self, scene: Scene) -> None:
        triangle = self._read(scene)
        self.chart.show_triangle(triangle)
        self.heading.line.show_text(self._lines(triangle))

    def _lines(self, triangle: Triangle) -> str:
        """The two lines under the title."""
        look = self.look
        if len(triangle.corners) == 2:
            first = look.tr(
                "The point is the prediction. Drag it: the nearer an end, the likelier that class."
            )
        else:
            first = look.tr(
                "The point is the prediction. Drag it: the nearer a corner, the likelier that class."
            )
        second = look.tr("Temperature moves it along the dashes.")
        if triangle.has_regions:
            second += " " + look.tr("Each colour shows where hardmax picks that class.")
        return f"{first}\n{second}"

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Triangle:
        return read_triangle(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)
