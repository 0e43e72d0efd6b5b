"""The pyqtgraph items that plots show: curves, pictures and data points, in the app's look."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem

from explorer.arrays import Flags, Floats, Indices
from explorer.data.bounds import Bounds
from explorer.ui.charts.ink import to_pixels
from explorer.ui.charts.straighten import visible_corners
from explorer.ui.style.look import Look
from explorer.ui.style.markers import marker_shape

NO_POINTS: Floats = np.empty((0, 2))
# The lengths of a dash and of a gap, as multiples of the line's width.
_DASH_PATTERN = [2.5, 2.0]
# A line of this width is thick, and one with more than so many points is long.
_THICK = 3
_LONG = 100
# Room for the points of several maps on a 4K screen.
_PICTURE_CACHE_KILOBYTES = 64_000
# pyqtgraph cuts a symbol to a square, and the tips of our markers reach further than their size.
_SYMBOL_ROOM = 1.6


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    """A line through points (x, y). A row of NaN lifts the pen."""

    def __init__(self, look: Look, colour: QColor, width: float, dashed: bool = False) -> None:
        super().__init__(antialias=True, connect="finite")
        self._look = look
        self._points = NO_POINTS
        self._pen = QPen(colour, width * look.scale, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
        self._pen_density = 0.0
        self._is_hairline = False
        self.hide()
        if dashed:
            self._pen.setDashPattern(_DASH_PATTERN)
        elif width < _THICK:
            # Separate segments draw many times faster than one long path. A thick line would show its joins.
            self.setSegmentedLineMode("on")

    def show_points(self, points: ArrayLike) -> None:
        """Draw the line through these points instead, given as one row for each."""
        points = np.asarray(points, float)
        if not _same(points, self._points):
            self._points = points
            self.setData(points[:, 0], points[:, 1])
            self.setVisible(len(points) > 0)

    def show_values(self, x: ArrayLike, y: ArrayLike) -> None:
        """Draw the graph of `y` against `x` instead."""
        self.show_points(np.column_stack([x, y]))

    def set_colour(self, colour: QColor) -> None:
        if colour != self._pen.color():
            self._pen.setColor(colour)
            self._pen_density = 0.0
            self.sigPlotChanged.emit(self)

    def set_hairline(self, is_hairline: bool) -> None:
        """Draw it only one of the screen's pixels wide, which Qt does many times faster than any wider."""
        if is_hairline != self._is_hairline:
            self._is_hairline = is_hairline
            self._pen_density = 0.0
            self.sigPlotChanged.emit(self)

    def getData(self) -> tuple[Floats, Floats]:
        """The x and y that pyqtgraph draws. A long line has only the corners that show in this view."""
        points = self._points
        view_box = self.getViewBox()
        if len(points) > _LONG and view_box is not None:
            x_range, y_range = view_box.viewRange()
            pixels = to_pixels(points, Bounds(*x_range, *y_range), view_box.rect())
            points = points[visible_corners(pixels)]
        return points[:, 0], points[:, 1]

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        if len(self._points) > _LONG:
            # Other corners may show now, so pyqtgraph must forget the path that it has made.
            self.setData(self._points[:, 0], self._points[:, 1])

    def boundingRect(self) -> QRectF:
        """The whole view. pyqtgraph would measure the data after each change, which only auto-range needs."""
        return _whole_view(self)

    def paint(self, painter: QPainter, *options: Any) -> None:
        if self._look.figure:
            self._paint_in_pixels(painter)
            return
        density = painter.paintEngine().paintDevice().devicePixelRatioF()
        if density != self._pen_density:
            self._use_pen_for(density)
        super().paint(painter, *options)

    def _use_pen_for(self, density: float) -> None:
        """Give pyqtgraph its pen, whose width it counts in device pixels."""
        self._pen_density = density
        pen = QPen(self._pen)
        pen.setCosmetic(True)
        pen.setWidthF(1 if self._is_hairline else self._pen.widthF() * density)
        if self.opts["segmentedLineMode"] == "on":
            # Square ends close the gaps between one segment and the next.
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.opts["pen"] = pen

    def _paint_in_pixels(self, painter: QPainter) -> None:
        """Paint one path with an ordinary pen, so that the line grows with a figure that is enlarged.

        pyqtgraph's own pen becomes a "non-scaling stroke" in SVG, and librsvg 2.54 floods the plot with it.
        """
        path = painter.transform().map(self.getPath())
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path, self._pen)


class Picture(pg.ImageItem):  # type: ignore[misc]
    """A grid of colours, smoothly stretched over a rectangle.

    Smoothing every pixel of a map takes ten times as long as repeating pixels does. So on screen the grid is
    smoothed only until it has `smoothed_side` places each way, and Qt repeats those.
    """

    def __init__(self, look: Look, smoothed_side: int = 400) -> None:
        super().__init__(axisOrder="row-major")
        self._look = look
        self.smoothed_side = smoothed_side
        # The size of the grid and the rectangle that it was last stretched over.
        self._placed: object = None

    def show_colours(self, colours: NDArray[np.uint8], bounds: Bounds) -> None:
        """Show rows × columns × RGBA, from the bottom row up. The outermost are centred on the bounds."""
        self.setImage(colours, autoLevels=False)
        if (colours.shape, bounds) == self._placed:
            return
        self._placed = colours.shape, bounds
        rows, columns, _ = colours.shape
        cell_width = (bounds.right - bounds.left) / (columns - 1)
        cell_height = (bounds.top - bounds.bottom) / (rows - 1)
        left = bounds.left - cell_width / 2
        bottom = bounds.bottom - cell_height / 2
        self.setRect(left, bottom, columns * cell_width, rows * cell_height)

    def render(self) -> None:
        super().render()
        # This is the format that Qt paints in, so it need not convert it again for each paint.
        image = self.qimage.convertToFormat(QImage.Format.Format_RGB32)
        size = image.size().expandedTo(QSize(self.smoothed_side, self.smoothed_side))
        self.qimage: QImage = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def paint(self, painter: QPainter, *options: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._look.figure)
        super().paint(painter, *options)


class Symbol(NamedTuple):
    """How one kind of point is drawn. The shape and the pen are in units of the point's size."""

    shape: QPainterPath
    pen: QPen
    brush: QBrush


class Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    """Points with symbols of a fixed size in pixels."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def paint(self, painter: QPainter, option: Any, _widget: Any = None) -> None:
        engine = painter.paintEngine()
        if self.look.figure and engine.type() != QPaintEngine.Type.Raster:
            self.paint_as_vectors(painter, option)
        else:
            # pyqtgraph copies a small bitmap of each symbol. It asks the last argument for the pixel density.
            super().paint(painter, option, engine.paintDevice())

    def paint_as_vectors(self, painter: QPainter, option: Any) -> None:
        """Paint each symbol's outline, for SVG and PDF."""
        self.setExportMode(True)
        super().paint(painter, option, None)
        self.setExportMode(False)

    def keep_as_picture(self) -> None:
        """Have Qt paint the points once and reuse that, since what lies under them changes far more often."""
        if not self.look.figure:
            QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _PICTURE_CACHE_KILOBYTES))
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def viewTransformChanged(self) -> None:
        """Paint the points anew. After a pan, Qt would otherwise show its old picture in the old place."""
        super().viewTransformChanged()
        self.update()

    def boundingRect(self) -> QRectF:
        """The whole view. pyqtgraph would measure the data after each change, which only auto-range needs."""
        return _whole_view(self)

    def pixelVectors(self, direction: QPointF | None = None) -> tuple[pg.Point, pg.Point]:
        """A pixel across and a pixel up, in data units. pyqtgraph's way overflows for data near 1e-200."""
        view_box = self.getViewBox()
        view = view_box.viewRect()
        return pg.Point(view.width() / view_box.width(), 0), pg.Point(0, view.height() / view_box.height())


class Markers(Scatter):
    """Data points, each in its class's shape and colour. Held-out points are hollow."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._kinds: Indices = np.empty(0, np.intp)

    def show_points(self, points: Floats, classes: Indices, hollow: Flags) -> None:
        """Show these points instead, given as one row for each."""
        kinds = np.where(hollow, classes + len(self.look.classes), classes)
        if not np.array_equal(kinds, self._kinds):
            self._use_kinds(kinds)
        x, y = self.getData()
        x[:] = points[:, 0]
        y[:] = points[:, 1]
        self.invalidate()

    def _use_kinds(self, kinds: Indices) -> None:
        """Make a point for each entry of `kinds`, which is an index into the symbols of the classes.

        `setData` looks up each point's symbol by itself, which for 3,000 points takes longer than a frame.
        So it is given one point of each kind, and those are repeated.
        """
        self._kinds = kinds
        size = point_size(self.look, len(kinds))
        symbols = _class_symbols(self.look, size)
        self.setData(
            pos=np.zeros((len(symbols), 2)),
            size=size * _SYMBOL_ROOM,
            symbol=[symbol.shape for symbol in symbols],
            pen=[symbol.pen for symbol in symbols],
            brush=[symbol.brush for symbol in symbols],
        )
        self.data: NDArray[Any] = self.data[kinds]


class Crosses(Scatter):
    """A cross on each of some points."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._points = NO_POINTS
        size = look.px(16)
        reach = look.px(6) / size
        cross = QPainterPath()
        for slope in (1, -1):
            cross.moveTo(-reach, -slope * reach)
            cross.lineTo(reach, slope * reach)
        self.setSymbol(cross)
        self.setSize(size)
        self.setPen(QPen(look.colours.ink, 1.6 * look.scale / size))
        self.hide()

    def show_points(self, points: Floats) -> None:
        if not _same(points, self._points):
            self._points = points
            self.setData(pos=points)
            self.setVisible(len(points) > 0)


def point_size(look: Look, count: int) -> int:
    """The size of a marker in pixels, which is smaller in a crowd."""
    if count <= 600:
        return look.px(10)
    if count <= 1500:
        return look.px(8)
    return look.px(6)


@lru_cache(maxsize=16)
def _class_symbols(look: Look, size: int) -> list[Symbol]:
    """Each class's filled marker, followed by each class's hollow one."""
    pixel = 1 / (size * _SYMBOL_ROOM)
    card = look.colours.card
    filled = []
    hollow = []
    for index, colour in enumerate(look.classes):
        pale_edge = QPen(card, 0.8 * look.scale * pixel, j=Qt.PenJoinStyle.RoundJoin)
        filled.append(Symbol(marker_shape(index, size * pixel), pale_edge, QBrush(colour)))
        coloured_edge = QPen(colour, size / 5 * pixel, j=Qt.PenJoinStyle.RoundJoin)
        hollow.append(Symbol(marker_shape(index, 0.9 * size * pixel), coloured_edge, QBrush(card)))
    return filled + hollow


def _same(first: Floats, second: Floats) -> bool:
    return first.shape == second.shape and first.tobytes() == second.tobytes()


def _whole_view(item: pg.GraphicsObject) -> QRectF:
    """The rectangle that an item's view shows, in data units."""
    view_box = item.getViewBox()
    if view_box is None:
        return QRectF()
    return QRectF(view_box.viewRect())
