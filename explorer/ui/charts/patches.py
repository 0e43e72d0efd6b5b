"""How a chart says where its parts are, so that a lesson can light some and fade the rest."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPolygonF

from explorer.topics.parts import Part


class Patch(NamedTuple):
    """A piece of a chart in the chart's own pixels, and the parts that it belongs to.

    Patches may overlap. One that belongs to no part only widens the area that fades.
    """

    shape: QRectF | QPainterPath
    parts: Sequence[Part] = ()

    def outline(self) -> QPainterPath:
        if isinstance(self.shape, QPainterPath):
            return self.shape
        path = QPainterPath()
        path.addRect(self.shape)
        return path


class HasParts:
    """A mixin for a widget with parts that can be lit.

    What fades is the rectangle around all its patches, so the ticks and headings outside that stay legible.
    """

    # A chart with headings and signs between its patches turns this off, and then only the patches fade.
    fades_between_patches = True

    def patches(self) -> Iterable[Patch]:
        """Where each part is at this moment."""
        raise NotImplementedError

    def area_that_fades(self, patches: Iterable[Patch]) -> QPainterPath:
        area = QPainterPath()
        for patch in patches:
            area.addPath(patch.outline())
        if self.fades_between_patches:
            return Patch(area.boundingRect()).outline()
        area.setFillRule(Qt.FillRule.WindingFill)
        return area.simplified()


def along(line: QPainterPath | Sequence[QPointF], width: float) -> QPainterPath:
    """The shape of a band of this width along a curve, or along the straight lines through some points."""
    if not isinstance(line, QPainterPath):
        corners = QPolygonF(list(line))
        line = QPainterPath()
        line.addPolygon(corners)
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return stroker.createStroke(line)


def disc(centre: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(centre, radius, radius)
    return path


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)
