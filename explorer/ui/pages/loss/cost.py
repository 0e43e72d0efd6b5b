"""The two cards that show the cost J over the −ln curve, one for Compare and one for Batch."""

from PySide6.QtWidgets import QBoxLayout

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.readings import read_cost
from explorer.topics.loss.state import COST, LOSS_OPTIONS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.pages.loss.compare import connect_handle
from explorer.ui.pages.loss.cost_plot import CostPlot
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row


class CurveCard(Card):
    """The card with each prediction's loss as a dot on the −ln curve. The dots can be dragged."""

    id = "curve"
    title = Message("Only the true class counts")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("The loss is −ln of its probability. Drag a dot."))
        self.plot = CostPlot(self.look, context.motion)
        for example, handle in enumerate(self.plot.handles):
            connect_handle(self, example, None, handle)
        self.cost = Label(self.look, size=self.look.key, bold=True, name="cost")
        self.lay_out(self.build_front())

    def build_front(self) -> QBoxLayout:
        """The layout under the heading, which holds the cost and the plot."""
        cost_name = small_print(self.look, Message("Cost J, the mean loss"))
        self.when(lambda scene: not scene.cover.leaves_out(COST), cost_name)
        return column(row(cost_name, (self.cost, 1)), (self.plot, 1), gap=2)

    def draw(self, scene: Scene) -> None:
        cost = read_cost(scene[BATCH], scene.cover)
        self.cost.show_text(cost.text)
        self.plot.show_cost(cost, len(scene[BATCH].names), scene[LOSS_OPTIONS].squared)

    def numbers(self, scene: Scene) -> Numbers:
        return read_cost(scene[BATCH], scene.cover).numbers()


class CostCard(CurveCard):
    """A narrower card with the same curve, under the cost written out as a mean."""

    id = "cost"
    title = Message("Cost J")

    def build_front(self) -> QBoxLayout:
        self.heading.line.show_text(Message("The cost is the mean loss."))
        mean = Formula(self.look, Message("Cost J"), size=20)
        mean.setFixedHeight(self.look.px(58))
        self.watch(lambda scene: mean.show_lines(read_cost(scene[BATCH], scene.cover).written))
        return column(self.cost, mean, (self.plot, 1), gap=2)
