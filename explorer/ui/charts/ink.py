"""Annotating a plot: guide lines, dots and rings, with places in data units and sizes in pixels."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPixmap

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.ui.style.canvas import Canvas, place_and_size

# Qt's rasteriser slows to a crawl on coordinates that are further outside the window than this.
_FARTHEST_PIXEL = 1e6
RING_RADIUS = 12


def to_pixels(points: ArrayLike, bounds: Bounds, rect: QRectF) -> Floats:
    """Where points (x, y) lie in `rect`, when that shows `bounds` with y upwards."""
    left, top, width, height = place_and_size(rect)
    x_scale = width / (bounds.right - bounds.left)
    y_scale = height / (bounds.bottom - bounds.top)
    with np.errstate(all="ignore"):
        pixels = np.asarray(points, float) - (bounds.left, bounds.top)
        pixels *= (x_scale, y_scale)
        pixels += (left, top)
    return np.asarray(np.minimum(np.maximum(pixels, -_FARTHEST_PIXEL), _FARTHEST_PIXEL))


def count_inside(pixels: Floats, box: QRectF) -> int:
    """How many of some pixels, one in each row, lie inside a box."""
    x, y = pixels.T
    is_inside = (box.left() < x) & (x < box.right()) & (box.top() < y) & (y < box.bottom())
    return int(np.count_nonzero(is_inside))


def clear_pixmap(width: int, height: int, ratio: float) -> QPixmap:
    """A transparent picture, with `ratio` device pixels to each pixel of its width and height."""
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class Ink:
    """A canvas on which the rectangle `rect`, in pixels, shows `bounds`, in data units.

    For anything else, such as an arrow or a label, give the canvas the pixel that `at` returns.
    """

    def __init__(self, canvas: Canvas, bounds: Bounds, rect: QRectF) -> None:
        self.canvas = canvas
        self.look = canvas.look
        self.bounds = bounds
        self.rect = rect
        self._left, self._top, self._width, self._height = place_and_size(rect)

    def at(self, x: float, y: float) -> QPointF:
        """The pixel of one point."""
        bounds = self.bounds
        across = (float(x) - bounds.left) / (bounds.right - bounds.left)
        down = (bounds.top - float(y)) / (bounds.top - bounds.bottom)
        return QPointF(self._left + across * self._width, self._top + down * self._height)

    def pixels(self, points: ArrayLike) -> Floats:
        """The pixels of many points, one row for each."""
        return to_pixels(points, self.bounds, self.rect)

    def shows(self, x: float, y: float) -> bool:
        """Whether a point lies on the plot, to within a pixel."""
        pixel = self.at(x, y)
        inside_across = -1 <= pixel.x() - self._left <= self._width + 1
        return inside_across and -1 <= pixel.y() - self._top <= self._height + 1

    @contextmanager
    def clipped(self) -> Iterator[None]:
        """Within this, whatever reaches beyond the plot's rectangle is cut off."""
        self.canvas.save()
        self.canvas.setClipRect(self.rect, Qt.ClipOperation.IntersectClip)
        yield
        self.canvas.restore()

    def lines(self, points: ArrayLike, colour: QColor, width: float, dashed: bool = False) -> None:
        """Join a few points with a guide line. A curve of data is better as a `Curve` item."""
        self.pixel_lines(self.pixels(points), colour, width, dashed)

    def pixel_lines(self, pixels: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        """The same, for points that have already been turned into pixels."""
        self.canvas.polyline([QPointF(x, y) for x, y in pixels.tolist()], colour, width, dashed)

    def dot(self, x: float, y: float, mark: int | None, size: float = 18) -> QPointF:
        """Paint a class's marker, or a plain dot, and return its pixel. It never leaves the plot's edge."""
        bounds = self.bounds
        colours = self.look.colours
        centre = self.at(min(max(x, bounds.left), bounds.right), min(max(y, bounds.bottom), bounds.top))
        if mark is None:
            self.canvas.disc(centre, size / 2.4, colours.ink, self.canvas.stroke(colours.card, 1.5))
        else:
            self.canvas.marker(centre, mark, self.look.px(size), self.canvas.stroke(colours.ink, 1.5))
        return centre

    def ring(self, x: float, y: float, radius: int = RING_RADIUS) -> None:
        """Ring a point, if it lies on the plot. A pale edge sets the ring off from any ground."""
        if self.shows(x, y):
            centre = self.at(x, y)
            self.canvas.disc(centre, radius, None, self.canvas.stroke(self.look.colours.card, 6))
            self.canvas.disc(centre, radius, None, self.canvas.stroke(self.look.colours.ink, 3))
