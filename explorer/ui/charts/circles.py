"""Circles that are quick to paint, such as the dots along a path or the rings around misclassified points.

They change on every frame of a drag. A pyqtgraph scatter item takes about a twentieth of a frame to be given
new points and to paint them, however few they are.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPixmap

from explorer.ui.charts.ink import clear_pixmap
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.values import Record


class Circle(Record, frozen=True):
    """How one kind of circle looks. Its colours are given as Qt's plain numbers, which a cache can hold."""

    radius: float
    edge_width: float
    edge: int
    fill: int | None = None

    def paint(self, canvas: Canvas, centre: QPointF) -> None:
        fill = None if self.fill is None else QColor(self.fill)
        canvas.disc(centre, self.radius, fill, canvas.stroke(QColor(self.edge), self.edge_width))

    def reach(self, look: Look) -> int:
        """How many pixels from its centre it ends."""
        return math.ceil((self.radius + self.edge_width) * look.scale)


def paint_circle(canvas: Canvas, centre: QPointF, circle: Circle) -> None:
    paint_circles(canvas, [(centre.x(), centre.y())], circle)


def paint_circles(canvas: Canvas, pixels: Iterable[Sequence[float]], circle: Circle) -> None:
    """Paint a circle around each pixel (x, y). On screen, a picture of it is copied, which is quicker."""
    if not canvas.is_on_screen:
        for x, y in pixels:
            circle.paint(canvas, QPointF(x, y))
        return
    density = canvas.device().devicePixelRatioF()
    picture = _picture_of(circle, canvas.look, density)
    reach = circle.reach(canvas.look)
    for x, y in pixels:
        # A picture is sharp only on whole pixels of the screen.
        left = round((x - reach) * density) / density
        top = round((y - reach) * density) / density
        canvas.drawPixmap(QPointF(left, top), picture)


@lru_cache(maxsize=32)
def _picture_of(circle: Circle, look: Look, density: float) -> QPixmap:
    reach = circle.reach(look)
    picture = clear_pixmap(2 * reach, 2 * reach, density)
    with Canvas(picture, look) as canvas:
        circle.paint(canvas, QPointF(reach, reach))
    return picture
