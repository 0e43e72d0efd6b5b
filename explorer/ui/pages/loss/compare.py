"""The card that sets several predictions side by side, as bars that can be dragged."""

import math
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.readings import Comparison, read_comparisons
from explorer.topics.loss.state import LOSS_OPTIONS
from explorer.topics.readings import Numbers, by_class
from explorer.ui.cards.card import Card
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.handled_bars import HandledBars
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row

# More predictions than this are set out in two rows.
_MOST_IN_ONE_ROW = 4


def connect_handle(panel: Panel, example: int, k: int | None, handle: Handle) -> None:
    """Make a handle move class k's probability in one prediction. With no k, it moves the true class's."""

    def drag(scene: Scene, share: float) -> Scene:
        batch = scene[BATCH]
        moved = batch.true_class_of(example) if k is None else k
        if moved is None:
            return scene
        return scene.having(BATCH, batch.dragged(example, moved, share))

    as_one_step(panel.store, handle)
    handle.moved.connect(lambda share: panel.store.edit(partial(drag, share=share), handle, repeats=True))


class _PredictionPanel(Panel):
    """One prediction's bars, under its number, its verdict and its loss."""

    def __init__(self, context: Context, example: int) -> None:
        super().__init__(context)
        look = self.look
        number = Label(look, f"{example + 1}.", look.value, look.colours.muted, bold=True, room="8.")
        self.verdict = Label(look, size=look.small)
        self.loss = Label(look, size=look.px(28), bold=True)
        self._loss_name = small_print(look, Message("loss"))
        self.squared = Label(look, size=look.value, colour=look.colours.positive, bold=True)
        name = Message("Prediction {number}", number=example + 1)
        self.chart = HandledBars(look, name, context.motion, partial(connect_handle, self, example))
        self.chart.compact = True
        verdict_row = row(number, (self.verdict, 1), gap=4)
        loss_row = row(self.loss, self._loss_name, None, gap=6)
        self.setLayout(column(verdict_row, loss_row, self.squared, (self.chart, 1), gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_comparison(self, comparison: Comparison, is_short: bool) -> None:
        """Show a prediction. A short panel leaves out the squared loss and the classes' names."""
        shows_squared = self.store.scene[LOSS_OPTIONS].squared and not is_short
        self.verdict.show_text(comparison.verdict, self._verdict_colour(comparison))
        self.loss.show_text(comparison.loss_text)
        self.loss.fit_text()
        self._loss_name.show_text(Message("cross-entropy") if shows_squared else Message("loss"))
        self._loss_name.fit_text()
        self.squared.setVisible(shows_squared)
        self.squared.show_text(Message("{value} squared loss", value=comparison.squared_text))
        self.chart.named = not is_short
        self.chart.show_handles(comparison.bars)

    def _verdict_colour(self, comparison: Comparison) -> QColor:
        colours = self.look.colours
        if comparison.is_right is None:
            return colours.muted
        return colours.good if comparison.is_right else colours.warning


def _caption(scene: Scene) -> Message:
    """What a drag does to the losses that are on the card."""
    batch = scene[BATCH]
    if len(batch.names) == 2:
        return Message("Drag a bar: what one class gains, the other loses.")
    if any(batch.true_class_of(example) is None for example in range(batch.example_count)):
        return Message("Drag a bar. Cross-entropy counts every class whose target is above 0.")
    if scene[LOSS_OPTIONS].squared:
        return Message("Drag a bar. Squared loss counts every class, and cross-entropy only the true one.")
    return Message("Drag a bar. The loss changes only if the true class's probability does.")


class CompareCard(Card):
    """The card with a panel of bars for each prediction."""

    id = "compare"
    title = Message("Predictions")
    width_wanted = 760

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(self.look.px(24))
        # Panels are made as they are needed. Those beyond the count are hidden.
        self._prediction_panels: list[_PredictionPanel] = []
        self._shown_count = 0
        self.lay_out(column((self._grid, 1)))

    def draw(self, scene: Scene) -> None:
        self.heading.line.show_text(_caption(scene))
        comparisons = read_comparisons(scene[BATCH], scene.cover)
        if len(comparisons) != self._shown_count:
            self._arrange(len(comparisons))
        for panel, comparison in zip(self._prediction_panels, comparisons, strict=False):
            panel.show_comparison(comparison, is_short=len(comparisons) > _MOST_IN_ONE_ROW)

    def _arrange(self, count: int) -> None:
        """Put this many panels in the grid, in one row or in two."""
        self._shown_count = count
        per_row = count if count <= _MOST_IN_ONE_ROW else math.ceil(count / 2)
        for example in range(len(self._prediction_panels), count):
            self._prediction_panels.append(_PredictionPanel(self.context, example))
        for example, panel in enumerate(self._prediction_panels):
            self._grid.removeWidget(panel)
            if example < count:
                self._grid.addWidget(panel, example // per_row, example % per_row)
            panel.setVisible(example < count)

    def numbers(self, scene: Scene) -> Numbers:
        comparisons = read_comparisons(scene[BATCH], scene.cover)
        columns = [(str(number), each.bars.texts) for number, each in enumerate(comparisons, 1)]
        losses: list[Text] = [Message("Loss"), *(each.loss_text for each in comparisons)]
        return [*by_class(comparisons[0].bars.classes, *columns), losses]
