"""Each class's own shape, so that colour is never the only sign of a class."""

import math
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform


def _corners_at(radii: list[float], turn: float) -> list[QPointF]:
    """Corners at these distances from the centre, evenly spaced. The first is `turn` degrees past the top."""
    corners = []
    for index, radius in enumerate(radii):
        angle = math.radians(turn) + 2 * math.pi * index / len(radii)
        corners.append(QPointF(radius * math.sin(angle), -radius * math.cos(angle)))
    return corners


def _regular_polygon(sides: int, radius: float, turn: float = 0) -> list[QPointF]:
    return _corners_at([radius] * sides, turn)


def _star() -> list[QPointF]:
    return _corners_at([0.7, 0.34] * 5, turn=0)


def _cross(turn: float) -> list[QPointF]:
    arm = [QPointF(-0.2, -0.2), QPointF(-0.2, -0.58), QPointF(0.2, -0.58)]
    corners = []
    for quarter in range(4):
        rotation = QTransform().rotate(turn + 90 * quarter)
        corners += [rotation.map(corner) for corner in arm]
    return corners


# The shapes of the classes after the first, which is a circle. Each looks as large as a circle 1 across.
_POLYGONS = (
    _regular_polygon(4, 0.64, turn=45),
    _regular_polygon(3, 0.66),
    _regular_polygon(4, 0.64),
    _regular_polygon(3, 0.66, turn=180),
    _cross(turn=0),
    _star(),
    _cross(turn=45),
    _regular_polygon(5, 0.57),
    _regular_polygon(3, 0.66, turn=90),
)


@cache
def marker_shape(index: int, size: float) -> QPainterPath:
    """The outline of a class's marker, about `size` pixels across and centred on (0, 0)."""
    path = QPainterPath()
    if index == 0:
        path.addEllipse(QPointF(), size / 2, size / 2)
    else:
        path.addPolygon(QPolygonF([corner * size for corner in _POLYGONS[index - 1]]))
        path.closeSubpath()
    return path
