"""A painter that knows the look, with the marks that every widget shares."""

import math
from functools import lru_cache
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen, QPolygonF

from explorer.text import Text
from explorer.ui.style import fonts
from explorer.ui.style.look import Look
from explorer.ui.style.markers import marker_shape

LEFT, RIGHT, CENTRE = (
    int(side | Qt.AlignmentFlag.AlignVCenter)
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter)
)
TOP_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
_WRAP, _UNCLIPPED = int(Qt.TextFlag.TextWordWrap), int(Qt.TextFlag.TextDontClip)


class Canvas(QPainter):
    """Widths and radii are those on a 1280x720 window, and grow with the look."""

    def __init__(self, device: QPaintDevice, look: Look) -> None:
        super().__init__(device)
        self.look = look
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def __enter__(self) -> Self:
        return self

    def write(
        self,
        box: QRectF,
        text: Text,
        size: int,
        colour: QColor | None = None,
        align: int = LEFT,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        """Always as plain text, whatever it holds, and smaller if it would not fit."""
        text, size = fonts.fitted(
            self.look.say(text), round(box.width()), round(box.height()), size, bold, wrap
        )
        self.setFont(fonts.font(size, bold))
        self.setPen(colour or self.look.colours.ink)
        self.drawText(box, align | _UNCLIPPED | (_WRAP if wrap else 0), text)

    def stroke(self, colour: QColor, width: float = 1.0, dashed: bool = False) -> QPen:
        return _pen(colour.rgba(), width * self.look.scale, dashed)

    def line(
        self, start: QPointF, end: QPointF, colour: QColor, width: float = 1, dashed: bool = False
    ) -> None:
        self.setPen(self.stroke(colour, width, dashed))
        self.drawLine(start, end)

    def rule(self, left: float, right: float, y: float, colour: QColor) -> None:
        """A sharp horizontal line."""
        self.fillRect(QRectF(left, round(y), right - left, max(self.look.px(1), 1)), colour)

    def box(self, rect: QRectF, fill: QColor | None, edge: QPen | None = None, radius: float = 7) -> None:
        self._use(fill, edge)
        inset, corner = edge.widthF() / 2 if edge else 0, self.look.px(radius)
        self.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), corner, corner)

    def disc(self, centre: QPointF, radius: float, fill: QColor | None, edge: QPen | None = None) -> None:
        self._use(fill, edge)
        self.drawEllipse(centre, radius * self.look.scale, radius * self.look.scale)

    def polygon(self, corners: list[QPointF], fill: QColor | None, edge: QPen | None = None) -> None:
        self._use(fill, edge)
        self.drawPolygon(QPolygonF(corners))

    def focus_ring(self, rect: QRectF, radius: float = 7) -> None:
        self.box(rect, None, self.stroke(self.look.colours.positive, 3), radius)

    def focus_circle(self, centre: QPointF, radius: float) -> None:
        """The focus ring of something round."""
        self.disc(centre, radius, None, self.stroke(self.look.colours.positive, 3))

    def arrow(
        self, start: QPointF, end: QPointF, colour: QColor, width: float = 3, outline: QColor | None = None
    ) -> None:
        length = math.hypot(end.x() - start.x(), end.y() - start.y())
        if length < 1:
            return
        back = (start - end) * (min(self.look.px(4 * width), max(length, self.look.px(9))) / length)
        side = QPointF(-back.y(), back.x()) * 0.55
        if length > self.look.px(4 * width):
            # A little into the head, so that no seam shows between them.
            if outline:
                self.line(start, end + back * 0.9, outline, width + 2.5)
            self.line(start, end + back * 0.9, colour, width)
        self.polygon(
            [end, end + back + side, end + back - side],
            colour,
            self.stroke(outline, 1.2) if outline else None,
        )

    def marker(
        self, at: QPointF, index: int, size: float, edge: QPen | None = None, hollow: bool = False
    ) -> None:
        """A class's own shape in its own colour. Its size is in pixels."""
        colour = self.look.classes[index]
        if hollow:
            self._use(self.look.colours.card, self.stroke(colour, size / self.look.scale / 5))
        else:
            self._use(colour, edge)
        self.drawPath(marker_shape(index, size * (0.9 if hollow else 1)).translated(at))

    def _use(self, fill: QColor | None, edge: QPen | None) -> None:
        self.setPen(edge or Qt.PenStyle.NoPen)
        self.setBrush(fill or Qt.BrushStyle.NoBrush)


@lru_cache(maxsize=512)
def _pen(rgba: int, width: float, dashed: bool) -> QPen:
    result = QPen(QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([2.5, 2.0])
    return result
