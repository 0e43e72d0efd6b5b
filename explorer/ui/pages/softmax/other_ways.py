"""The cards of the view Other ways: softmax, a sigmoid per class and plain division, on the same scores."""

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
    """A card with the bars that one way gives, their sum above them, and a verdict below."""

    # The words under the title.
    line: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        look = self.look
        self.chart = BarChart(look, self.title, context.motion)
        self.total = Label(look, size=look.key, bold=True)
        self.verdict = Label(look, size=look.small, lines=3, align=TOP_LEFT)
        self.treat_as_caption(self.verdict)
        total = row(small_print(look, Message("Sum")), (self.total, 1))
        self.lay_out(column(total, (self.chart, 1), self.verdict, gap=4))

    def read(self, scene: Scene) -> Way:
        """What this card's way makes of the scene's logits."""
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        colours = self.look.colours
        way = self.read(scene)
        before = None
        if self.store.before_drag:
            before = self.read(self.store.before_drag).bars
        self.chart.show_bars(way.bars, before, in_hand(self), way.axis)
        self.total.show_text(way.bars.total, colours.ink if way.adds_up else colours.warning)
        self.verdict.show_text(way.verdict, colours.ink if way.works else colours.warning)

    def numbers(self, scene: Scene) -> Numbers:
        return self.read(scene).numbers()


class SoftmaxWayCard(_WayCard):
    """The card for softmax, with which the other two ways are compared."""

    id = "softmax-way"
    title = Message("Softmax")
    line = Message("Exponentiate, then divide")

    def read(self, scene: Scene) -> Way:
        return read_softmax_way(scene[LOGITS], scene.cover)


class SigmoidsCard(_WayCard):
    """The card for the sigmoid of each score, whose results need not add up to 1."""

    id = "sigmoids"
    title = Message("Sigmoid per class")
    line = Message("Squash each score into 0 to 1")

    def read(self, scene: Scene) -> Way:
        return read_sigmoid_way(scene[LOGITS], scene.cover)


class DivisionCard(_WayCard):
    """The card for each score divided by the sum of the scores, which can be negative."""

    id = "division"
    title = Message("Divide by the sum")
    line = Message("Divide each score by their sum")

    def read(self, scene: Scene) -> Way:
        return read_division_way(scene[LOGITS], scene.cover)
