"""Labels beside the points of a plot, which keep clear of its lines as well as of each other."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, product

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainterPath

from explorer.arrays import Floats
from explorer.text import Text
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import CENTRE
from explorer.ui.style.fonts import text_width

_Sides = Sequence[tuple[int, int]]
# The sides of a point on which a label may go, from the best to the worst. Pixels count downwards.
_SIDES_FROM_ABOVE = ((1, -1), (0, -1), (1, 0), (-1, -1), (-1, 0), (0, 1), (-1, 1), (1, 1))
_SIDES_FROM_BELOW = tuple((-across, -down) for across, down in _SIDES_FROM_ABOVE)
# The gap between a point and its label, in pixels. The wider one is tried when there is no room close by.
_GAPS = (13, 24)
# The height of a label, as a multiple of the size of its type.
_LABEL_HEIGHT = 1.15


class ClearLabels(Labels):
    """Labels that choose a side of their point on which they cross no line."""

    def __init__(self, ink: Ink) -> None:
        super().__init__(ink.canvas, ink.rect)
        self._ink = ink
        self._lines = QPainterPath()

    def avoid_line(self, points: Floats) -> None:
        """Keep clear of the line through these points, which are in data units."""
        pixels = self._ink.pixels(points)
        # Qt treats a path as an area. A line that comes back the way that it went encloses none.
        there_and_back = np.concatenate([pixels, pixels[::-1]])
        self._lines.addPolygon(arrayToQPolygonF(*there_and_back.T))

    def avoid_segment(self, start: QPointF, end: QPointF) -> None:
        """Keep clear of the straight line between two pixels."""
        self._lines.addPolygon([start, end, start])

    def avoid_dot(self, centre: QPointF, radius: float) -> None:
        corner = QPointF(1, 1) * self._ink.look.px(radius)
        self.taken.append(QRectF(centre - corner, centre + corner))

    def write_beside(self, point: QPointF, text: Text, size: int, colour: QColor, bold: bool = False) -> None:
        """Write a text by a point, if possible above it and to its right."""
        self._write_by([point], _SIDES_FROM_ABOVE, text, size, colour, bold)

    def write_under(self, points: Sequence[QPointF], text: Text, size: int, colour: QColor) -> None:
        """Write a text by the first of these points that has room, if possible below it and to its left."""
        self._write_by(points, _SIDES_FROM_BELOW, text, size, colour, bold=False)

    def _write_by(
        self, points: Sequence[QPointF], sides: _Sides, text: Text, size: int, colour: QColor, bold: bool
    ) -> None:
        shape = QSizeF(text_width(self._ink.look.say(text), size, bold) + 4, _LABEL_HEIGHT * size)
        clear_boxes = filter(self._is_clear, self._boxes_around(points, shape, sides))
        # Where there is no clear place, it is better to cross a line than to leave the label out.
        boxes = chain(clear_boxes, self._boxes_around(points, shape, sides))
        chosen = self.place(shape.width(), shape.height(), (box.center() for box in boxes))
        if chosen is not None:
            self._ink.canvas.write(chosen, text, size, colour, CENTRE, bold)

    def _is_clear(self, box: QRectF) -> bool:
        return self._ink.rect.contains(box) and not self._lines.intersects(box)

    def _boxes_around(self, points: Sequence[QPointF], shape: QSizeF, sides: _Sides) -> Iterator[QRectF]:
        width = shape.width()
        height = shape.height()
        for gap, point, (across, down) in product(_GAPS, points, sides):
            # A label off a corner is further from the point, so it needs less of a gap.
            reach = self._ink.look.px(gap) / math.hypot(across, down)
            x = point.x() + across * (width / 2 + reach)
            y = point.y() + down * (height / 2 + reach)
            yield QRectF(x - width / 2, y - height / 2, width, height)
