"""Many circles of one kind, such as the dots along a path or the rings around misclassified points.

They move on every frame of a drag. A pyqtgraph scatter item takes about half a millisecond to be given new
points and to paint them, however few they are, and that is a twentieth of a frame.
"""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPixmap

from explorer.arrays import Floats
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


def paint_circles(canvas: Canvas, pixels: Floats, circle: Circle) -> None:
    """Paint a circle around each of some pixels. On screen, a picture of it is copied, which is quicker."""
    if not canvas.is_on_screen:
        for x, y in pixels.tolist():
            circle.paint(canvas, QPointF(x, y))
        return
    density = canvas.device().devicePixelRatioF()
    picture = _picture_of(circle, canvas.look, density)
    # A picture is sharp only on whole pixels of the screen.
    corners = np.rint((pixels - circle.reach(canvas.look)) * density) / density
    for left, top in corners.tolist():
        canvas.drawPixmap(QPointF(left, top), picture)


@lru_cache(maxsize=16)
def _picture_of(circle: Circle, look: Look, density: float) -> QPixmap:
    reach = circle.reach(look)
    picture = clear_pixmap(2 * reach, 2 * reach, density)
    with Canvas(picture, look) as canvas:
        circle.paint(canvas, QPointF(reach, reach))
    return picture
