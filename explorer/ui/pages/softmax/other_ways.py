"""Softmax, a sigmoid per class and plain division, as three bar charts on the same scores."""

from typing import ClassVar

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.other_ways import Way, read_division_way, read_sigmoid_way, read_softmax_way
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row


class _WayCard(Card):
    line: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        look = self.look
        self.chart, self.total = (
            BarChart(look, self.title, context.motion),
            Label(look, size=look.key, bold=True),
        )
        self.verdict = Label(look, size=look.small, lines=3, align=TOP_LEFT)
        self.lay_out(
            column(
                row(small_print(look, Message("Sum")), (self.total, 1)), (self.chart, 1), self.verdict, gap=4
            )
        )

    def read(self, scene: Scene) -> Way:
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        way, held, c = self.read(scene), self.store.before_drag, self.look.colours
        self.chart.show_bars(way.bars, self.read(held).bars if held else None, in_hand(self), way.axis)
        self.total.show_text(way.bars.total, c.ink if way.adds_up else c.warning)
        self.verdict.show_text(way.verdict, c.ink if way.works else c.warning)

    def numbers(self, scene: Scene) -> Numbers:
        return self.read(scene).numbers()


class SoftmaxWayCard(_WayCard):
    id = "softmax-way"
    title = Message("Softmax")
    line = Message("Exponentiate, then divide")

    def read(self, scene: Scene) -> Way:
        return read_softmax_way(scene[LOGITS], scene.cover)


class SigmoidsCard(_WayCard):
    id = "sigmoids"
    title = Message("A sigmoid each")
    line = Message("Squash each score into 0 to 1")

    def read(self, scene: Scene) -> Way:
        return read_sigmoid_way(scene[LOGITS], scene.cover)


class DivisionCard(_WayCard):
    id = "division"
    title = Message("Plain division")
    line = Message("Divide each score by their sum")

    def read(self, scene: Scene) -> Way:
        return read_division_way(scene[LOGITS], scene.cover)
