"""The numbers, titles and grid lines around a plot.

They are painted here rather than by pyqtgraph's AxisItem, which reads a title as HTML, so that a column
named `p<0.5` would show as `p`.
"""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from explorer.notation.numbers import show_tick
from explorer.text import Text
from explorer.topics.readings import Axis, round_up
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import CENTRE, RIGHT
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.values import Record

_FEWEST_TICKS = 1.5
_SMALLEST_SPACING = 1e-300
# The height of a line of text, as a multiple of the size of its type.
_LINE_HEIGHT = 1.35


class Tick(NamedTuple):
    """A number on an axis: its place in data units, and what is written there."""

    place: float
    text: str


def round_ticks(low: float, high: float, count: float, whole: bool = False) -> list[Tick]:
    """About `count` ticks at round values from `low` to `high`. With `whole`, they are whole numbers."""
    rough_spacing = (high - low) / max(count, _FEWEST_TICKS)
    if not _SMALLEST_SPACING < rough_spacing < math.inf:
        return []
    spacing = round_up(rough_spacing)
    if whole:
        spacing = max(spacing, 1)
    return [Tick(value, show_tick(value, spacing)) for value in Axis(low, high, spacing).ticks()]


def steady_limit(value: float) -> float:
    """The next round number from `value` up. Axes grow in such steps, so that they mostly hold still."""
    power = float(10.0 ** math.floor(math.log10(value)))
    steps = (power * multiple for multiple in (1, 1.2, 1.5, 2, 3, 4, 6, 8, 10))
    return next(step for step in steps if step >= value)


def left_margin(look: Look, ticks: list[Tick], title: Text) -> int:
    """The width in pixels that the y axis needs for its numbers and its title."""
    texts = ["0.5", *(tick.text for tick in ticks)]
    margin = max(text_width(text, look.tiny) for text in texts) + look.px(8)
    if title:
        margin += round(look.tiny * _LINE_HEIGHT)
    return margin


def bottom_margin(look: Look, title: Text) -> int:
    """The height in pixels that the x axis needs for its numbers and its title."""
    lines = 2 if title else 1
    return lines * round(look.tiny * _LINE_HEIGHT) + look.px(5)


class Axes(Record, frozen=True):
    """What is written around a plot."""

    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_title: Text
    y_title: Text

    def paint(self, ink: Ink, whole: QRectF) -> None:
        """Write the numbers and the titles in the margins between the ink's rectangle and `whole`."""
        self._write_x_axis(ink, whole)
        self._write_y_axis(ink, whole)

    def paint_grid(self, ink: Ink) -> None:
        """Rule a line across the plot at each tick of the y axis. The line at zero is darker."""
        colours = ink.look.colours
        for tick in self.y_ticks:
            y = ink.at(ink.bounds.left, tick.place).y()
            colour = colours.faint if tick.place == 0 else colours.track
            ink.canvas.rule(ink.rect.left(), ink.rect.right(), y, colour)

    def _write_x_axis(self, ink: Ink, whole: QRectF) -> None:
        look = ink.look
        labels = Labels(ink.canvas, whole)
        y = ink.rect.bottom() + look.px(6) + look.tiny * 0.6
        for tick in self.x_ticks:
            x = ink.at(tick.place, ink.bounds.top).x()
            labels.write(tick.text, look.tiny, [QPointF(x, y)], look.colours.muted)
        if self.x_title:
            line = look.tiny * _LINE_HEIGHT
            box = QRectF(0, whole.height() - line, whole.width(), line)
            ink.canvas.write(box, self.x_title, look.tiny, look.colours.muted, CENTRE)

    def _write_y_axis(self, ink: Ink, whole: QRectF) -> None:
        look = ink.look
        line = look.tiny * _LINE_HEIGHT
        for tick in self.y_ticks:
            y = ink.at(ink.bounds.left, tick.place).y()
            box = QRectF(0, y - line / 2, ink.rect.left() - look.px(6), line)
            ink.canvas.write(box, tick.text, look.tiny, look.colours.muted, RIGHT)
        if self.y_title:
            ink.canvas.save()
            ink.canvas.rotate(-90)
            box = QRectF(-whole.height(), 0, whole.height(), line)
            ink.canvas.write(box, self.y_title, look.tiny, look.colours.muted, CENTRE)
            ink.canvas.restore()
