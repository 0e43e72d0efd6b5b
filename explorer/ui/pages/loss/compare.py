"""Each prediction as bars, and its loss as a dot on the −ln curve. Both can be dragged."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy

from explorer.lessons.scene import Scene
from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH, true_class
from explorer.topics.loss.readings import Comparison, Cost, read_comparison, read_cost, squared_band
from explorer.topics.loss.state import COST, LOSS_OPTIONS
from explorer.topics.readings import Numbers, by_class
from explorer.ui.cards.card import Card
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.handled_bars import HandledBars
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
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
        self.loss.show_text(comparison.loss)
        self.loss.fit_text()
        self.squared.setVisible(self.store.scene[LOSS_OPTIONS].squared and not two_rows)
        self._unit.show_text(Message("loss") if self.squared.isHidden() else Message("cross-entropy"))
        self._unit.fit_text()
        self.squared.show_text(Message("{value} squared loss", value=comparison.squared))
        self.verdict.show_text(
            comparison.verdict, {True: c.good, False: c.warning, None: c.muted}[comparison.right]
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
        comparisons = read_comparison(scene[BATCH], scene.cover)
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
        comparisons = read_comparison(scene[BATCH], scene.cover)
        columns = [(str(number), each.bars.texts) for number, each in enumerate(comparisons, 1)]
        return [
            *by_class(comparisons[0].bars.classes, *columns),
            [Message("Loss"), *(c.loss for c in comparisons)],
        ]


class _CostPlot(LossPlot):
    """With the line past which the true class must win, the squared losses, and a handle on each dot."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, panel.context.motion)
        self._cost: tuple[Cost, int, bool] | None = None
        self._handles = [self._handle(panel, example) for example in range(MAX_PREDICTIONS)]

    def _handle(self, panel: Panel, example: int) -> Handle:
        name = Message("True class in prediction {number}", number=example + 1)
        handle = Handle(
            self, self.look, name, lambda at: (at.x() - self.area.left()) / self.area.width(), False
        )
        handle.noticed.connect(self.update)
        take_bar(panel, example, None, handle)
        return handle

    def show_cost(self, cost: Cost, classes: int, squared: bool) -> None:
        self._cost = cost, classes, squared
        self.show_curve(cost.curve)
        self.resized()
        self.update()

    def resized(self) -> None:
        dots, reach = self._cost[0].curve.dots if self._cost else (), self.look.px(16)
        for index, handle in enumerate(self._handles):
            handle.setVisible(index < len(dots) and dots[index].mark is not None)
            if index < len(dots):
                handle.show_value(dots[index].probability, SHARES, dots[index].probability_text)
                x, y = to_pixels(
                    [dots[index].probability, min(dots[index].loss, self.bounds.top)], self.bounds, self.area
                )
                handle.setGeometry(QRectF(x - reach, y - reach, 2 * reach, 2 * reach).toRect())

    def draw_under(self, ink: Ink, labels: Labels) -> None:
        if self._cost is None:
            return
        (cost, classes, squared), look, c = self._cost, self.look, self.look.colours
        if squared:
            a, least, most = squared_band(classes)
            ink.canvas.polygon(
                [ink.at(*p) for p in (*zip(a, most, strict=True), *zip(a[::-1], least[::-1], strict=True))],
                look.pale(c.positive, 0.2),
            )
            ink.curve(a, most, c.positive, 3)
            for dot, value in zip(cost.curve.dots, cost.squared, strict=False):
                ink.canvas.disc(
                    ink.at(dot.probability, min(value, ink.bounds.top)),
                    6,
                    c.card,
                    ink.canvas.stroke(c.positive, 3),
                )
            labels.write(
                Message("half squared loss: the wrong classes count too"),
                look.small,
                [ink.at(0.01, 0) - QPointF(0, look.small)],
                c.positive,
                side=1,
            )
        if all(dot.mark is not None for dot in cost.curve.dots) and ink.rect.width() > look.px(330):
            ink.curve([0.5, 0.5], [0, ink.bounds.top], c.faint, 2)
            for line, text in enumerate(look.tr("past 0.5 the true\nclass always wins").splitlines()):
                place = ink.at(0.5, ink.bounds.top) + QPointF(look.px(6), look.tiny * (1 + 1.2 * line))
                labels.write(text, look.tiny, [place], c.muted, side=1)
        for handle in self._handles:
            if handle.hasFocus() and handle.by_keyboard:
                ink.canvas.focus_ring(QRectF(handle.geometry()).adjusted(-3, -3, 3, 3), 20)


class CurveCard(Card):
    id = "curve"
    title = Message("Only the true class counts")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("The loss is −ln of its probability. Drag a dot."))
        self.plot, self.cost = _CostPlot(self), Label(self.look, size=self.look.key, bold=True, name="cost")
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
