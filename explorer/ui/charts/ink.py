"""Drawing on a plot: positions in data units, sizes in pixels, and vectors in every export."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPen, QPixmap

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

# Qt's rasteriser slows to a crawl on coordinates far outside the window.
_FAR = 20_000
# How far, in pixels, a corner must stand out to be drawn.
_SLIGHT = 0.1


def to_pixels(points: ArrayLike, bounds: Bounds, rect: QRectF) -> Floats:
    scale = np.array(
        [rect.width() / (bounds.right - bounds.left), rect.height() / (bounds.bottom - bounds.top)]
    )
    with np.errstate(all="ignore"):
        pixels = (np.asarray(points, float) - (bounds.left, bounds.top)) * scale + (rect.left(), rect.top())
    return np.asarray(pixels.clip(-_FAR, _FAR))


def _cut_to(rect: QRectF, starts: Floats, ends: Floats) -> Floats:
    """The parts of some segments that lie in `rect`, as rows x₁ y₁ x₂ y₂. Qt's clipping is lost in SVG."""
    low, high = np.array([rect.left(), rect.top()]), np.array([rect.right(), rect.bottom()])
    steps = ends - starts
    with np.errstate(all="ignore"):
        first, second = (low - starts) / steps, (high - starts) / steps
    near, far = np.minimum(first, second), np.maximum(first, second)
    enter, leave = (
        np.maximum(near[:, 0], near[:, 1]).clip(min=0),
        np.minimum(far[:, 0], far[:, 1]).clip(max=1),
    )
    kept = enter <= leave
    starts, steps = starts[kept], steps[kept]
    return np.hstack([starts + enter[kept, None] * steps, starts + leave[kept, None] * steps])


def _straightened(pixels: Floats) -> Floats:
    """Without the corners too slight to see. A traced boundary is mostly straight, and each piece costs."""
    points = pixels[:, 0] + 1j * pixels[:, 1]
    for _ in range(4 if len(points) > 100 else 0):
        before, corner, after = points[:-2:2], points[1:-1:2], points[2::2]
        # The imaginary part is twice the triangle's area, and the real part is positive if the line goes on.
        turn = (corner - before).conj() * (after - corner)
        kept = np.ones(len(points), dtype=bool)
        kept[1:-1:2] = ~((np.abs(turn.imag) <= _SLIGHT * np.abs(after - before)) & (turn.real >= 0))
        points = points[kept]
    return np.column_stack([points.real, points.imag])


class Ink:
    def __init__(self, canvas: Canvas, bounds: Bounds, rect: QRectF) -> None:
        self.canvas, self.bounds, self.rect = canvas, bounds, rect
        self.look = canvas.look

    def pixels(self, points: ArrayLike) -> Floats:
        return to_pixels(points, self.bounds, self.rect)

    def at(self, x: float, y: float) -> QPointF:
        b, r = self.bounds, self.rect
        across, down = (float(x) - b.left) / (b.right - b.left), (float(y) - b.top) / (b.bottom - b.top)
        return QPointF(r.left() + across * r.width(), r.top() + down * r.height())

    def curve(
        self, x: ArrayLike, y: ArrayLike, colour: QColor, width: float = 3, dashed: bool = False
    ) -> None:
        if np.size(x) > 1:
            self.lines(np.column_stack([x, y]), colour, width, dashed)

    def lines(self, points: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        """Join the points in order. A NaN lifts the pen."""
        self.pixel_lines(self.pixels(points), colour, width, dashed)

    def pixel_lines(self, pixels: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        pixels = _straightened(pixels)
        segments = _cut_to(self.rect.adjusted(-0.5, -0.5, 0.5, 0.5), pixels[:-1], pixels[1:])
        if not len(segments):
            return
        stroke = self.canvas.stroke(colour, width, dashed)
        if dashed or width >= 3 or self.look.figure:
            gaps = np.flatnonzero(np.abs(segments[1:, :2] - segments[:-1, 2:]).sum(axis=1) > 1e-6) + 1
            for run in np.split(segments, gaps):
                self.canvas.strokePath(pg.arrayToQPath(*np.vstack([run[:1, :2], run[:, 2:]]).T), stroke)
            return
        # Separate segments draw many times faster than one long antialiased path.
        array = PrimitiveArray(QLineF, 4)
        array.resize(len(segments))
        array.ndarray()[:] = segments
        self.canvas.setPen(QPen(colour, stroke.widthF(), c=Qt.PenCapStyle.SquareCap))
        self.canvas.drawLines(*array.drawargs())

    def image(self, image: QImage, bounds: Bounds) -> None:
        """Its outermost pixels are centred on the bounds."""
        rect = QRectF(self.at(bounds.left, bounds.top), self.at(bounds.right, bounds.bottom))
        self.canvas.drawImage(rect, image, QRectF(image.rect()).adjusted(0.5, 0.5, -0.5, -0.5))

    def dot(self, x: float, y: float, index: int | None, size: float = 18) -> QPointF:
        """A class's marker, or a plain dot. One beyond the plot waits at its edge."""
        b = self.bounds
        centre = self.at(min(max(x, b.left), b.right), min(max(y, b.bottom), b.top))
        if index is None:
            self.canvas.disc(
                centre, size / 2.4, self.look.colours.ink, self.canvas.stroke(self.look.colours.card, 1.5)
            )
        else:
            self.canvas.marker(
                centre, index, self.look.px(size), self.canvas.stroke(self.look.colours.ink, 1.5)
            )
        return centre

    def ring(self, x: float, y: float, radius: int = 12) -> None:
        """The probe."""
        if not self.rect.adjusted(-1, -1, 1, 1).contains(self.at(x, y)):
            return
        for colour, width in ((self.look.colours.card, 6), (self.look.colours.ink, 3)):
            self.canvas.disc(self.at(x, y), radius, None, self.canvas.stroke(colour, width))

    def markers(self, points: Floats, classes: ArrayLike, hollow: ArrayLike, size: int) -> None:
        pixels = self.pixels(points)
        r = self.rect
        inside = ((pixels >= (r.left(), r.top())) & (pixels <= (r.right(), r.bottom()))).all(axis=1)
        rows = zip(*(np.asarray(part)[inside].tolist() for part in (pixels, classes, hollow)), strict=True)
        if self.look.figure and self.canvas.paintEngine().type() == QPaintEngine.Type.Raster:
            sprites = _sprites(size, self.canvas.deviceTransform().m11(), self.look)
            for (x, y), index, is_hollow in rows:
                self.canvas.drawPixmap(QPointF(x - size, y - size), sprites[index][is_hollow])
            return
        if self.look.figure:
            edge = self.canvas.stroke(self.look.colours.card, 0.8)
            for (x, y), index, is_hollow in rows:
                self.canvas.marker(QPointF(x, y), index, size, edge, is_hollow)
            return
        sprites = _sprites(size, self.canvas.device().devicePixelRatioF(), self.look)
        for (x, y), index, is_hollow in rows:
            self.canvas.drawPixmap(round(x) - size, round(y) - size, sprites[index][is_hollow])


def point_size(look: Look, count: int) -> int:
    return look.px(10 if count <= 600 else 8 if count <= 1500 else 6)


@lru_cache(maxsize=16)
def _sprites(size: int, ratio: float, look: Look) -> list[list[QPixmap]]:
    """Each class's marker, filled and hollow."""
    return [
        [_sprite(look, k, hollow, size, ratio) for hollow in (False, True)] for k in range(len(look.classes))
    ]


def _sprite(look: Look, index: int, hollow: bool, size: int, ratio: float) -> QPixmap:
    sprite = clear_pixmap(2 * size, 2 * size, ratio)
    with Canvas(sprite, look) as canvas:
        canvas.marker(QPointF(size, size), index, size, canvas.stroke(look.colours.card, 0.8), hollow)
    return sprite


def clear_pixmap(width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
