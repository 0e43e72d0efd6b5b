"""A chart with two axes. Subclasses draw between them with `Ink`."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent

from explorer.data.bounds import Bounds
from explorer.text import Text
from explorer.topics.readings import Axis, round_up
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import tick_labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look


def _ticks(low: float, high: float, count: float, whole: bool = False) -> list[tuple[float, str]]:
    """About `count` round values, with their labels."""
    rough = (high - low) / max(count, 1.5)
    return tick_labels(Axis(low, high, max(round_up(rough), whole))) if 1e-300 < rough < math.inf else []


class Plot(Chart):
    # Above the axes, in units of the type size.
    headroom = 0.7

    def __init__(
        self, look: Look, name: Text, x_title: Text = "", y_title: Text = "", whole_x: bool = False
    ) -> None:
        super().__init__(look, name)
        self.bounds, self.area = Bounds(0, 1, 0, 1), QRectF(0, 0, 1, 1)
        self.x_title, self.y_title, self._whole_x = x_title, y_title, whole_x
        self._x_ticks: list[tuple[float, str]] = []
        self._y_ticks: list[tuple[float, str]] = []

    def draw(self, ink: Ink) -> None:
        raise NotImplementedError

    def show_bounds(self, bounds: Bounds, titles: tuple[Text, Text] | None = None) -> None:
        self.set_axes(bounds, titles or (self.x_title, self.y_title))
        self.update()

    def set_axes(self, bounds: Bounds, titles: tuple[Text, Text]) -> None:
        bounds = bounds.roomy()
        if bounds != self.bounds or titles != (self.x_title, self.y_title):
            self.bounds, (self.x_title, self.y_title) = bounds, titles
            self._arrange()
            self.update()

    def draw_grid(self, ink: Ink) -> None:
        c = self.look.colours
        for value, _ in self._y_ticks:
            y = ink.at(ink.bounds.left, value).y()
            ink.canvas.rule(ink.rect.left(), ink.rect.right(), y, c.track if value else c.faint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self.resized()

    def x_ticks(self, count: float) -> list[tuple[float, str]]:
        return _ticks(self.bounds.left, self.bounds.right, count, self._whole_x)

    def y_ticks(self, count: float) -> list[tuple[float, str]]:
        return _ticks(self.bounds.bottom, self.bounds.top, count)

    def resized(self) -> None:
        """For subclasses whose content depends on their size."""

    def paint(self, canvas: Canvas) -> None:
        ink = Ink(canvas, self.bounds, self.area)
        self._paint_axes(ink)
        self.draw(ink)

    def _arrange(self) -> None:
        size, px = self.look.tiny, self.look.px
        line = round(size * 1.35)
        top, bottom = round(size * self.headroom), self.height() - line * (2 if self.x_title else 1) - px(5)
        self._y_ticks = self.y_ticks(min((bottom - top) / (3.2 * size), 6))
        labels = max(text_width(text, size) for text in ["0.5", *(text for _, text in self._y_ticks)])
        left = labels + px(8) + (line if self.y_title else 0)
        self.area = QRectF(left, top, max(self.width() - left - size * 0.8, 10), max(bottom - top, 10))
        self._x_ticks = self.x_ticks(min(self.area.width() / (4.5 * size), 10))

    def _paint_axes(self, ink: Ink) -> None:
        canvas, area, size, muted = ink.canvas, self.area, self.look.tiny, self.look.colours.muted
        line, gap = size * 1.35, self.look.px(6)
        for value, text in self._y_ticks:
            box = QRectF(0, ink.at(self.bounds.left, value).y() - line / 2, area.left() - gap, line)
            canvas.write(box, text, size, muted, RIGHT)
        labels = Labels(canvas, QRectF(self.rect()))
        for value, text in self._x_ticks:
            labels.write(
                text,
                size,
                [QPointF(ink.at(value, self.bounds.top).x(), area.bottom() + gap + size * 0.6)],
                muted,
            )
        if self.x_title:
            canvas.write(
                QRectF(0, self.height() - line, self.width(), line), self.x_title, size, muted, CENTRE
            )
        if self.y_title:
            canvas.save()
            canvas.rotate(-90)
            canvas.write(QRectF(-self.height(), 0, self.height(), line), self.y_title, size, muted, CENTRE)
            canvas.restore()
