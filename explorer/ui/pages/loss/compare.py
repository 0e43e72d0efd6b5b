"""Each prediction as bars, and its loss as a dot on the −ln curve. Both can be dragged."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.readings import Comparison, read_comparisons, read_cost
from explorer.topics.loss.shares import true_class
from explorer.topics.loss.state import COST, LOSS_OPTIONS
from explorer.topics.readings import Numbers, by_class
from explorer.ui.cards.card import Card
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.handled_bars import HandledBars
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.loss.cost_plot import CostPlot
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row


def take_bar(panel: Panel, example: int, index: int | None, handle: Handle) -> None:
    """With no index, the handle moves the true class."""

    def drag(scene: Scene, share: float) -> Scene:
        batch = scene[BATCH]
        moved = true_class(batch.targets.values[example]) if index is None else index
        return scene if moved is None else scene.having(BATCH, batch.dragged(example, moved, share))

    as_one_step(panel.store, handle)
    handle.moved.connect(lambda share: panel.store.edit(partial(drag, share=share), handle, repeats=True))


class _Prediction(Panel):
    def __init__(self, context: Context, example: int) -> None:
        super().__init__(context)
        look, name = self.look, Message("Prediction {number}", number=example + 1)
        self.loss, self.verdict = Label(look, size=look.px(28), bold=True), Label(look, size=look.small)
        self.chart = HandledBars(look, name, context.motion, partial(take_bar, self, example))
        self.chart.compact = True
        number = Label(look, f"{example + 1}.", look.value, look.colours.muted, bold=True, room="8.")
        self._unit = small_print(look, Message("loss"))
        self.squared = Label(look, size=look.value, colour=look.colours.positive, bold=True)
        self.setLayout(
            column(
                row(number, (self.verdict, 1), gap=4),
                row(self.loss, self._unit, None, gap=6),
                self.squared,
                (self.chart, 1),
                gap=0,
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_comparison(self, comparison: Comparison, two_rows: bool) -> None:
        c = self.look.colours
        self.loss.show_text(comparison.loss_text)
        self.loss.fit_text()
        self.squared.setVisible(self.store.scene[LOSS_OPTIONS].squared and not two_rows)
        self._unit.show_text(Message("loss") if self.squared.isHidden() else Message("cross-entropy"))
        self._unit.fit_text()
        self.squared.show_text(Message("{value} squared loss", value=comparison.squared_text))
        self.verdict.show_text(
            comparison.verdict, {True: c.good, False: c.warning, None: c.muted}[comparison.is_right]
        )
        self.chart.named = not two_rows
        self.chart.show_handles(comparison.bars)


class CompareCard(Card):
    id, width_wanted = "compare", 760
    title = Message("Predictions")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self._grid, self._predictions = QGridLayout(), list[_Prediction]()
        self._grid.setHorizontalSpacing(self.look.px(24))
        self._count = 0
        self.lay_out(column((self._grid, 1)))

    def draw(self, scene: Scene) -> None:
        comparisons = read_comparisons(scene[BATCH], scene.cover)
        self.heading.line.show_text(
            Message("Drag a bar. A wrong class's can flip the verdict, but never moves the loss.")
            if len(scene[BATCH].names) > 2
            else Message("Drag a bar: what one class gains, the other loses.")
        )
        if len(comparisons) != self._count:
            self._arrange(len(comparisons))
        for panel, comparison in zip(self._predictions, comparisons, strict=False):
            panel.show_comparison(comparison, two_rows=len(comparisons) > 4)

    def _arrange(self, count: int) -> None:
        self._count, across = count, count if count <= 4 else (count + 1) // 2
        while len(self._predictions) < count:
            self._predictions.append(_Prediction(self.context, len(self._predictions)))
        for index, panel in enumerate(self._predictions):
            self._grid.removeWidget(panel)
            if index < count:
                self._grid.addWidget(panel, index // across, index % across)
            panel.setVisible(index < count)

    def numbers(self, scene: Scene) -> Numbers:
        comparisons = read_comparisons(scene[BATCH], scene.cover)
        columns = [(str(number), each.bars.texts) for number, each in enumerate(comparisons, 1)]
        return [
            *by_class(comparisons[0].bars.classes, *columns),
            [Message("Loss"), *(c.loss_text for c in comparisons)],
        ]


class CurveCard(Card):
    id = "curve"
    title = Message("Only the true class counts")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("The loss is −ln of its probability. Drag a dot."))
        self.plot = CostPlot(self.look, context.motion)
        for example, handle in enumerate(self.plot.handles):
            take_bar(self, example, None, handle)
        self.cost = Label(self.look, size=self.look.key, bold=True, name="cost")
        self.lay_out(self.front())

    def front(self) -> QBoxLayout:
        words = small_print(self.look, Message("Their mean, the cost J"))
        words = self.when(lambda scene: not scene.cover.leaves_out(COST), words)
        return column(row(words, (self.cost, 1)), (self.plot, 1), gap=2)

    def draw(self, scene: Scene) -> None:
        cost = read_cost(scene[BATCH], scene.cover)
        self.cost.show_text(cost.text)
        self.plot.show_cost(cost, len(scene[BATCH].names), scene[LOSS_OPTIONS].squared)

    def numbers(self, scene: Scene) -> Numbers:
        return read_cost(scene[BATCH], scene.cover).numbers()


class CostCard(CurveCard):
    id = "cost"
    title = Message("Cost J")

    def front(self) -> QBoxLayout:
        self.heading.line.show_text(Message("The mean loss"))
        mean = Formula(self.look, Message("Cost J"), 20)
        mean.setFixedHeight(self.look.px(58))
        self.watch(lambda scene: mean.show_lines(read_cost(scene[BATCH], scene.cover).written))
        return column(self.cost, mean, (self.plot, 1), gap=2)
