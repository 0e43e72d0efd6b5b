"""Text that always fits its box, and the marks that every widget shares."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from explorer.ui.theme import colours, look, px

LEFT, RIGHT, CENTRE = (
    int(side | Qt.AlignmentFlag.AlignVCenter)
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter)
)
_WRAP, _UNCLIPPED = int(Qt.TextFlag.TextWordWrap), int(Qt.TextFlag.TextDontClip)
_SMALLEST = 9


def painter_on(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


@cache
def font(size: int, bold: bool = False, serif: bool = False) -> QFont:
    result = QFont()
    if serif:
        result.setFamilies(["DejaVu Serif", "Cambria", "Times New Roman", result.family()])
    result.setPixelSize(max(size, 1))
    result.setBold(bold)
    return result


@cache
def metrics(size: int, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold, serif))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False, serif: bool = False) -> int:
    return max(metrics(size, bold, serif).horizontalAdvance(line) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def fitted(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> tuple[str, int]:
    """The largest size, up to `size`, at which the text fits. Only what is still too long is shortened."""
    size = max(min(size, int(height / 1.05)), _SMALLEST)
    for trial in range(size, _SMALLEST - 1, -1):
        if wrap or "\n" in text:
            box = metrics(trial, bold).boundingRect(QRect(0, 0, width, height), _WRAP if wrap else 0, text)
            if box.width() <= width and box.height() <= height + trial // 4:
                return text, trial
        elif text_width(text, trial, bold) <= width:
            return text, trial
    size = min(size, 13)
    lines = max(height // metrics(size, bold).height(), 1) if wrap else 1
    room = int(width * (1 + 0.8 * (lines - 1)))
    return metrics(size, bold).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room), size


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor | None = None,
    align: int = LEFT,
    bold: bool = False,
    wrap: bool = False,
) -> None:
    """Always as plain text, whatever it holds."""
    text, size = fitted(text, int(box.width()), int(box.height()), size, bold, wrap)
    painter.setFont(font(size, bold))
    painter.setPen(colour or colours().ink)
    painter.drawText(box, align | _UNCLIPPED | (_WRAP if wrap else 0), text)


def pen(colour: QColor, width: float = 1.0, dashed: bool = False) -> QPen:
    """Its width grows with the window and with an export, unlike that of pyqtgraph's pens."""
    return _pen(colour.rgba(), width * look().scale, dashed)


@lru_cache(maxsize=512)
def _pen(rgba: int, width: float, dashed: bool) -> QPen:
    result = QPen(QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([2.5, 2.0])
    return result


def box(
    painter: QPainter, rect: QRectF, fill: QColor | None, edge: QPen | None = None, radius: float = 7
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    inset = edge.widthF() / 2 if edge else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), px(radius), px(radius))


def arrow(painter: QPainter, start: QPointF, end: QPointF, colour: QColor, width: float = 3) -> None:
    length = math.hypot(end.x() - start.x(), end.y() - start.y())
    if length < 1:
        return
    back = (start - end) * (min(px(4 * width), length) / length)
    side = QPointF(-back.y(), back.x()) * 0.55
    painter.setPen(pen(colour, width))
    painter.drawLine(start, end + back)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([end, end + back + side, end + back - side]))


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


def marker(
    painter: QPainter, at: QPointF, index: int, size: float, edge: QPen | None = None, hollow: bool = False
) -> None:
    """A class's own shape in its own colour."""
    colour = look().classes[index]
    painter.setPen(pen(colour, size / look().scale / 5) if hollow else edge or Qt.PenStyle.NoPen)
    painter.setBrush(colours().card if hollow else colour)
    painter.drawPath(marker_shape(index, size * (0.9 if hollow else 1)).translated(at))
