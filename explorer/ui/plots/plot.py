"""A pyqtgraph view with two axes, in the app's look. Subclasses draw between the axes with `Ink`."""

import math
from collections.abc import Callable
from decimal import Decimal

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy

from explorer.data.bounds import Bounds
from explorer.notation.numbers import show_exact
from explorer.ui.drawing import CENTRE, font, text_width, write
from explorer.ui.plots.ink import Ink
from explorer.ui.theme import colours, look, px


def tick_text(value: float, spacing: float) -> str:
    digits = (
        max(math.floor(math.log10(abs(value)) + 1e-9) - math.floor(math.log10(spacing) + 1e-9) + 1, 1)
        if value
        else 1
    )
    text = show_exact(value, min(digits, 17))
    short = f"{Decimal(text.replace('−', '-')).normalize():e}".replace("e+", "e")
    return short.replace("-", "−", value < 0) if len(text) > 6 and len(short) < len(text) else text


def ticks(low: float, high: float, count: float, whole: bool = False) -> list[tuple[float, str]]:
    """About `count` round values, with their labels."""
    rough = (high - low) / max(count, 1.5)
    power = 10.0 ** math.floor(math.log10(rough))
    spacing = max(next(power * m for m in (1, 2, 5, 10) if power * m >= rough * 0.999), whole)
    steps = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
    return [(step * spacing, tick_text(step * spacing, spacing)) for step in steps[:30]]


class Layer(QGraphicsItem):
    """A sheet over the whole widget. A cached one is painted again only when asked."""

    def __init__(self, plot: "Plot", draw: Callable[[Ink], None], cached: bool = False) -> None:
        super().__init__()
        self._plot, self._draw, self._rect = plot, draw, QRectF()
        if cached and not look().figure:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        plot.scene().addItem(self)

    def resize(self, rect: QRectF) -> None:
        self.prepareGeometryChange()
        self._rect = rect
        self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self._draw(Ink(painter, self._plot.bounds, self._plot.area))


class Plot(pg.GraphicsView):  # type: ignore[misc]
    # Above the axes, in units of the type size.
    headroom = 0.6

    def __init__(self, name: str, x_title: str = "", y_title: str = "", whole_x: bool = False) -> None:
        self._axes: dict[str, pg.AxisItem] = {}
        super().__init__(background=colours().card)
        self.bounds, self.area = Bounds(0, 1, 0, 1), QRectF(0, 0, 1, 1)
        self.x_title, self.y_title, self._whole_x = x_title, y_title, whole_x
        self.y_ticks: list[tuple[float, str]] = []
        self.layers = [Layer(self, self.draw_frame, cached=True), Layer(self, self.draw)]
        for side in ("left", "bottom"):
            axis = self._axes[side] = pg.AxisItem(
                side, pen=pg.mkPen(None), textPen=colours().muted, maxTickLength=0
            )
            axis.setStyle(
                tickFont=font(look().tiny),
                tickTextOffset=px(5),
                autoExpandTextSpace=False,
                autoReduceTextSpace=False,
                hideOverlappingLabels=px(60),
                textFillLimits=[(0, 2)],
            )
            axis.enableAutoSIPrefix(False)
            self.scene().addItem(axis)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, ink: Ink) -> None:
        raise NotImplementedError

    def show_bounds(self, bounds: Bounds, titles: tuple[str, str] | None = None) -> None:
        self.set_axes(bounds, titles or (self.x_title, self.y_title))
        self.redraw()

    def set_axes(self, bounds: Bounds, titles: tuple[str, str]) -> None:
        if bounds != self.bounds or titles != (self.x_title, self.y_title):
            self.bounds, (self.x_title, self.y_title) = bounds, titles
            self._arrange()

    def redraw(self) -> None:
        self.layers[1].update()

    def draw_grid(self, ink: Ink) -> None:
        for value, _ in self.y_ticks:
            y = round(ink.at(ink.bounds.left, value).y())
            ink.painter.fillRect(
                QRectF(ink.rect.left(), y, ink.rect.width(), 1), colours().track if value else colours().line
            )

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(60))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if self._axes:
            self._arrange()
            self.resized()

    def resized(self) -> None:
        """For subclasses whose content depends on their size."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()

    def _arrange(self) -> None:
        b, size = self.bounds, look().tiny
        line = round(size * 1.35)
        top, bottom = size * self.headroom, self.height() - line * (2 if self.x_title else 1) - px(3)
        self.y_ticks = ticks(b.bottom, b.top, (bottom - top) / (3.2 * size))
        labels = max(text_width(text, size) for text in ["−0.5", *(text for _, text in self.y_ticks)])
        left = labels + px(7) + (line if self.y_title else 0)
        self.area = QRectF(
            left,
            round(top),
            max(self.width() - left - size * (1.3 if self._whole_x else 0.9), 10),
            max(bottom - round(top), 10),
        )
        x_ticks = ticks(b.left, b.right, self.area.width() / (4.5 * size), self._whole_x)
        widest = max((text_width(text, size) for _, text in x_ticks), default=0)
        if len(x_ticks) * (widest + size / 2) > self.area.width() + widest:
            x_ticks = x_ticks[::2]
        room = self.width() - self.area.left()
        x_ticks = [
            t
            for t in x_ticks
            if (t[0] - b.left) / (b.right - b.left) * self.area.width() + text_width(t[1], size) / 2
            <= room + 2
        ]
        self._place(
            "left", QRectF(0, self.area.top(), left, self.area.height()), b.bottom, b.top, self.y_ticks
        )
        self._place(
            "bottom", QRectF(left, self.area.bottom(), self.area.width(), line), b.left, b.right, x_ticks
        )
        for layer in self.layers:
            layer.resize(QRectF(self.rect()))

    def _place(
        self, side: str, rect: QRectF, low: float, high: float, marks: list[tuple[float, str]]
    ) -> None:
        axis = self._axes[side]
        axis.setMaximumSize(rect.size())
        axis.setMinimumSize(rect.size())
        axis.setGeometry(rect)
        axis.setRange(low, high)
        axis.setTicks([marks])
        # Start a new cache: when an item overhangs a small view, Qt only extends the old picture.
        axis.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        if not look().figure:
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def draw_frame(self, ink: Ink) -> None:
        """The titles, drawn here because pyqtgraph would read a column's name as HTML."""
        size, r = look().tiny, ink.rect
        line = size * 1.35
        write(
            ink.painter,
            QRectF(0, self.height() - line, self.width(), line),
            self.x_title,
            size,
            colours().muted,
            CENTRE,
        )
        ink.painter.save()
        ink.painter.rotate(-90)
        write(
            ink.painter, QRectF(-r.bottom(), 0, r.height(), line), self.y_title, size, colours().muted, CENTRE
        )
        ink.painter.restore()
