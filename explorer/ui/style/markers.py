"""Each class's own shape, so that colour is never the only sign."""

import math
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform


def _star(corners: int, outer: float, inner: float | None = None, turn: float = 0) -> list[QPointF]:
    radii = [outer] * corners if inner is None else [outer, inner] * corners
    angles = [math.radians(turn) + 2 * math.pi * i / len(radii) for i in range(len(radii))]
    return [QPointF(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def _plus(turn: float) -> list[QPointF]:
    arm = [QPointF(-0.2, -0.2), QPointF(-0.2, -0.58), QPointF(0.2, -0.58)]
    return [QTransform().rotate(turn + 90 * side).map(point) for side in range(4) for point in arm]


@cache
def marker_shape(index: int, size: float) -> QPainterPath:
    path = QPainterPath()
    if index == 0:
        path.addEllipse(QPointF(), size / 2, size / 2)
        return path
    corners = (
        _star(4, 0.64, turn=45),
        _star(3, 0.66),
        _star(4, 0.64),
        _star(3, 0.66, turn=180),
        _plus(0),
        _star(5, 0.7, 0.34),
        _plus(45),
        _star(5, 0.57),
        _star(3, 0.66, turn=90),
    )[index - 1]
    path.addPolygon(QPolygonF([corner * size for corner in corners]))
    path.closeSubpath()
    return path
