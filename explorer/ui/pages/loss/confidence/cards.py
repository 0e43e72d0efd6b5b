"""The Confidence view's cards."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.confidence import edits
from explorer.topics.loss.confidence.readings import (
    read_declining,
    read_mistakes,
    read_reliability,
    read_temperature,
)
from explorer.topics.loss.confidence.state import ANSWERED, CONFIDENCE
from explorer.topics.model_logits import pictures_of_rows
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.pixels import paint_ink
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.pages.loss.confidence.curve_plots import DecliningPlot, TemperaturePlot
from explorer.ui.pages.loss.confidence.reliability_plot import ReliabilityLegend, ReliabilityPlot
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row
from explorer.ui.widgets.table import Cell, Column

_BIN = option(CONFIDENCE, lambda options: options.bin)
# A digit takes at most this share of its column's width, and leaves the rest to the row's number.
_PICTURE_SHARE = 0.36


class ReliabilityCard(Card):
    """The reliability diagram, under the mean confidence, the accuracy and the ECE."""

    id = "reliability"
    title = Message("Is “90% sure” right 9 times in 10?")
    width_wanted = 560

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self._headline = Label(look, size=look.px(23), bold=True, name="sure-and-right")
        self._gap = Label(look, size=look.value, colour=look.colours.negative, align=RIGHT, name="ece")
        self.plot = ReliabilityPlot(look, self.title, context.motion)
        self.plot.chosen.connect(lambda index: self.change(_BIN, index, self.plot, repeats=True))
        headline = row((self._headline, 57), (self._gap, 43))
        self.lay_out(column(headline, (self.plot, 1), ReliabilityLegend(look), gap=4))

    def draw(self, scene: Scene) -> None:
        reading = read_reliability(scene.states, scene.cover)
        self.heading.line.show_text(reading.line)
        self._headline.show_text(reading.headline)
        self._gap.show_text(reading.gap)
        self.plot.show_reliability(reading)

    def numbers(self, scene: Scene) -> Numbers:
        return read_reliability(scene.states, scene.cover).numbers


class TemperatureCard(Card):
    """The loss against the temperature, with the best one marked."""

    id = "temperature-fit"
    title = Message("Temperature repairs it")
    full_title = Message("The loss at each temperature")
    title_continues_sentence = True
    width_wanted = 360

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        colour = look.colours.positive
        self._verdict = Label(look, size=look.px(20), colour=colour, bold=True, align=CENTRE, name="best-t")
        self._remark = small_print(look, lines=2, align=CENTRE, name="no-prediction-changes")
        self.treat_as_verdict(self._remark)
        self.plot = TemperaturePlot(look, self.title, context.motion)
        self.plot.handle.moved.connect(self._move)
        as_one_step(self.store, self.plot.handle)
        self.control(self.plot.handle, "temperature")
        self.lay_out(column(self._verdict, (self.plot, 1), self._remark, gap=4), across=12)

    def draw(self, scene: Scene) -> None:
        fit = read_temperature(scene.states, scene.cover)
        self.heading.line.show_text(fit.line)
        self._verdict.show_text(fit.verdict)
        self._remark.show_text(fit.remark)
        self.plot.show_fit(fit)

    def numbers(self, scene: Scene) -> Numbers:
        return read_temperature(scene.states, scene.cover).numbers

    def _move(self, log_temperature: float) -> None:
        handle = self.plot.handle
        by_key = not handle.isSliderDown()
        self.store.edit_states(
            lambda states: edits.with_temperature_near(states, 10**log_temperature, by_key), handle, True
        )


class DecliningCard(Card):
    """The accuracy that is gained by answering only when the confidence reaches a threshold."""

    id = "declining"
    title = Message("Or decline to answer")
    full_title = Message("Declining to answer")
    title_continues_sentence = True
    width_wanted = 360

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self._share = Label(look, size=look.px(20), bold=True, align=CENTRE, name="share-answered")
        self._accuracy = Label(look, size=look.value, align=CENTRE, name="answered-accuracy")
        self.plot = DecliningPlot(look, self.title, context.motion)
        self.plot.handle.moved.connect(self._move)
        as_one_step(self.store, self.plot.handle)
        self.control(self.plot.handle, None, lambda scene: not scene.cover.hides(ANSWERED))
        self.lay_out(column(self._share, self._accuracy, (self.plot, 1), gap=2), across=12)

    def draw(self, scene: Scene) -> None:
        reading = read_declining(scene.states, scene.cover)
        self.heading.line.show_text(reading.line)
        self.heading.line_is_needed = True
        self._share.show_text(reading.headline)
        self._accuracy.show_text(reading.remark)
        self.plot.show_declining(reading)

    def numbers(self, scene: Scene) -> Numbers:
        return read_declining(scene.states, scene.cover).numbers

    def _move(self, share: float) -> None:
        handle = self.plot.handle
        by_key = not handle.isSliderDown()
        self.store.edit_states(lambda states: edits.with_share_near(states, share, by_key), handle, True)


class _MistakeTable(EditableTable):
    """A table in which a click or Enter opens a row elsewhere."""

    def __init__(self, look: Look, name: Text, open_row: Callable[[int], object]) -> None:
        super().__init__(look, name, size=look.value, tallest_row=44)
        self._open_row = open_row
        # The input of each row, if it is known. It is painted at the end of the first column.
        self.pictures: list[Floats] = []
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_over(self, canvas: Canvas) -> None:
        for index, picture in enumerate(self.pictures):
            cell = self.cell_rect(index, 0)
            side = min(cell.height() - self.look.px(4), cell.width() * _PICTURE_SHARE)
            paint_ink(canvas, QRectF(cell.right() - side, cell.center().y() - side / 2, side, side), picture)
        super().paint_over(canvas)

    def open_editor(self) -> None:
        self._open_row(self.current[0])


class MistakesCard(Card):
    """The chosen bin's most confident mistakes. A click opens one on the Softmax page."""

    id = "confident-mistakes"
    title = Message("Confident mistakes")
    width_wanted = 380

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.table = _MistakeTable(self.look, self.title, self._open)
        close = Button(self.look, "×", lambda: self.change(_BIN, None), Message("Close the list"), height=26)
        self.control(close, None, lambda scene: scene[CONFIDENCE].bin is not None and not scene.enlarged)
        self.lay_out(column(self.table), close, across=12)

    def draw(self, scene: Scene) -> None:
        reading = read_mistakes(scene.states, scene.cover)
        self.heading.line.show_text(reading.line)
        header, *rows = reading.numbers
        self.table.pictures = pictures_of_rows(scene.states, [mistake.row for mistake in reading.listed])
        self.table.update()
        row_width = 1.4 if self.table.pictures else 0.65
        wrong = self.look.colours.warning
        self.table.show_columns(
            [
                Column(header[0], [Cell(cells[0], muted=True) for cells in rows], row_width, LEFT),
                Column(header[1], [Cell(cells[1]) for cells in rows], 0.85, CENTRE),
                Column(header[2], [Cell(cells[2], colour=wrong) for cells in rows], 1.1, CENTRE),
                Column(header[3], [Cell(cells[3]) for cells in rows], 1.7),
            ]
        )

    def numbers(self, scene: Scene) -> Numbers:
        return read_mistakes(scene.states, scene.cover).numbers

    def _open(self, place: int) -> None:
        scene = self.store.scene
        listed = read_mistakes(scene.states, scene.cover).listed
        if 0 <= place < len(listed):
            opened = edits.with_row_in_softmax(scene.states, listed[place].row)
            self.store.edit(lambda old: old.edited(lambda _: opened).showing("softmax", "bars"))
