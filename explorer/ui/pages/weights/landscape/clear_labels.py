"""Labels beside the points of a plot, which keep clear of its lines as well as of each other."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.text import Text
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import CENTRE
from explorer.ui.style.fonts import text_width

# The sides of a point on which a label may go, from the best to the worst. Pixels count downwards.
_SIDES = np.array([(1, -1), (0, -1), (1, 0), (-1, -1), (-1, 0), (0, 1), (-1, 1), (1, 1)])
# The gap between a point and its label, in pixels. The wider one is tried when there is no room close by.
_GAPS = (13, 24)
# A line is avoided by avoiding about this many points along it.
_POINTS_ON_A_LINE = 120


class ClearLabels(Labels):
    """Labels that choose the side of their point on which they cross the least."""

    def __init__(self, ink: Ink) -> None:
        super().__init__(ink.canvas, ink.rect)
        self._ink = ink
        self._line_pixels: Floats = np.empty((0, 2))

    def avoid_line(self, points: Floats) -> None:
        """Keep clear of the line through these points, which are in data units."""
        x, y = self._ink.pixels(points).T
        corners = np.arange(len(points))
        along = np.linspace(0, len(points) - 1, _POINTS_ON_A_LINE)
        pixels = np.column_stack([np.interp(along, corners, x), np.interp(along, corners, y)])
        self._line_pixels = np.concatenate([self._line_pixels, pixels])

    def avoid_dot(self, centre: QPointF, radius: float) -> None:
        corner = QPointF(1, 1) * self._ink.look.px(radius)
        self.taken.append(QRectF(centre - corner, centre + corner))

    def write_beside(
        self, point: QPointF, text: Text, size: int, colour: QColor, bold: bool = False, below: bool = False
    ) -> bool:
        """Write a text next to a point, by choice above it or else `below`.

        Returns whether there was room.
        """
        look = self._ink.look
        width = text_width(look.say(text), size, bold) + 4
        half = np.array([width, 1.15 * size]) / 2
        sides = -_SIDES if below else _SIDES
        # A label off a corner is further from the point, so it needs less of a gap.
        directions = sides / np.linalg.norm(sides, axis=1, keepdims=True)
        offsets = np.concatenate([sides * half + directions * look.px(gap) for gap in _GAPS])
        area = self._ink.rect
        top_left = np.array([area.left(), area.top()])
        bottom_right = np.array([area.right(), area.bottom()])
        centres = np.clip(np.array([point.x(), point.y()]) + offsets, top_left + half, bottom_right - half)
        is_under = (np.abs(self._line_pixels - centres[:, None]) < half + 1).all(axis=2)
        clearest_first = centres[np.argsort(is_under.sum(axis=1), kind="stable")]
        box = self.place(width, 1.15 * size, (QPointF(x, y) for x, y in clearest_first.tolist()))
        if box is not None:
            self._ink.canvas.write(box, text, size, colour, CENTRE, bold)
        return box is not None
