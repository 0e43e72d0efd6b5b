"""The painter that every widget draws with. It knows the look, and has the marks that widgets share."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Self

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintDevice, QPaintEngine, QPainter, QPen, QPolygonF

from explorer.text import Text
from explorer.ui.style import fonts
from explorer.ui.style.look import Look
from explorer.ui.style.markers import marker_shape

# The ways to align text in its box. They are plain numbers, because combining Qt's flags is slow.
LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignVCenter)
TOP_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
# For each alignment, the share of a box's spare room that lies before the text.
_SHARE_ACROSS = {int(Qt.AlignmentFlag.AlignHCenter): 0.5, int(Qt.AlignmentFlag.AlignRight): 1.0}
_SHARE_DOWN = {int(Qt.AlignmentFlag.AlignVCenter): 0.5, int(Qt.AlignmentFlag.AlignBottom): 1.0}
_ACROSS = int(Qt.AlignmentFlag.AlignHorizontal_Mask)
_DOWN = int(Qt.AlignmentFlag.AlignVertical_Mask)

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_RASTER = QPaintEngine.Type.Raster
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_NO_BRUSH = QBrush(Qt.BrushStyle.NoBrush)
_FOCUS_WIDTH = 3
# Without this, a baseline that lies halfway between two pixels could go either way, by a rounding error.
_TIE_BREAK = 1e-6
# An arrow's head is this many times as long as its shaft is wide, and shrinks no further than the shortest.
_HEAD_LENGTH = 4
_SHORTEST_HEAD = 9
# Half the width of the head, as a share of its length.
_HEAD_SPREAD = 0.55
# A dash and a gap, in units of the pen's width.
_DASHES = [2.5, 2.0]


def place_and_size(rect: QRectF) -> tuple[float, float, float, float]:
    """A rectangle's left, top, width and height. Asking Qt once is quicker than asking four times."""
    return rect.getRect()  # type: ignore[return-value]


class Canvas(QPainter):
    """A QPainter with methods for text, lines, boxes, arrows and class markers.

    Places and sizes of type are in pixels. Widths of lines and radii are those on a 1280x720 window, and grow
    with the look.
    """

    def __init__(self, device: QPaintDevice, look: Look) -> None:
        super().__init__(device)
        self.look = look
        # Whether it has the screen's pixels, and so may take short cuts. An export needs the true shapes.
        self.is_on_screen = not look.figure and self.paintEngine().type() == _RASTER
        self.setRenderHints(_SMOOTH)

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
        """Write in a box, always as plain text, and smaller if it would not fit."""
        said = self.look.say(text)
        if not said:
            return
        left, top, width, height = place_and_size(box)
        block = fonts.block_of(said, round(width), round(height), size, bold, wrap)
        spare_height = height - len(block.lines) * block.line_height
        baseline = top + spare_height * _SHARE_DOWN.get(align & _DOWN, 0) + block.ascent + _TIE_BREAK
        share_across = _SHARE_ACROSS.get(align & _ACROSS, 0)
        self.setFont(block.font)
        self.setPen(colour or self.look.colours.ink)
        for line in block.lines:
            self.drawText(QPointF(left + (width - line.width) * share_across, baseline), line.text)
            baseline += block.line_height

    def stroke(self, colour: QColor, width: float = 1.0, dashed: bool = False) -> QPen:
        """A pen for a line or an edge. It is shared, so it must not be changed."""
        return _pen(colour.rgba(), width * self.look.scale, dashed)

    def line(
        self, start: QPointF, end: QPointF, colour: QColor, width: float = 1, dashed: bool = False
    ) -> None:
        self.setPen(self.stroke(colour, width, dashed))
        self.drawLine(start, end)

    def polyline(self, corners: list[QPointF], colour: QColor, width: float, dashed: bool = False) -> None:
        """Join some points with straight lines, in a colour that is opaque."""
        if len(corners) == 2:
            self.line(corners[0], corners[1], colour, width, dashed)
        elif dashed or not self.is_on_screen:
            self.setPen(self.stroke(colour, width, dashed))
            self.drawPolyline(QPolygonF(corners))
        else:
            # Qt draws separate pieces five times as fast as one line. Square ends close the gaps.
            self.setPen(_pen(colour.rgba(), width * self.look.scale, cap=Qt.PenCapStyle.SquareCap))
            self.drawLines([QLineF(start, end) for start, end in pairwise(corners)])

    def rule(self, left: float, right: float, y: float, colour: QColor) -> None:
        """Draw a thin horizontal line on a whole row of pixels, so that it is sharp."""
        thickness = max(self.look.px(1), 1)
        self.fillRect(QRectF(left, round(y), right - left, thickness), colour)

    def box(self, rect: QRectF, fill: QColor | None, edge: QPen | None = None, radius: float = 7) -> None:
        """Draw a rectangle with round corners. Its edge lies inside `rect`."""
        self._use(fill, edge)
        if edge:
            inset = edge.widthF() / 2
            rect = rect.adjusted(inset, inset, -inset, -inset)
        corner = self.look.px(radius)
        self.drawRoundedRect(rect, corner, corner)

    def disc(self, centre: QPointF, radius: float, fill: QColor | None, edge: QPen | None = None) -> None:
        self._use(fill, edge)
        self.drawEllipse(centre, radius * self.look.scale, radius * self.look.scale)

    def polygon(self, corners: list[QPointF], fill: QColor | None, edge: QPen | None = None) -> None:
        self._use(fill, edge)
        self.drawPolygon(QPolygonF(corners))

    def focus_ring(self, rect: QRectF, radius: float = 7) -> None:
        """Show that the thing in this rectangle has the keyboard's focus."""
        self.box(rect, None, self.stroke(self.look.colours.positive, _FOCUS_WIDTH), radius)

    def focus_circle(self, centre: QPointF, radius: float) -> None:
        """Show that a round thing has the keyboard's focus."""
        self.disc(centre, radius, None, self.stroke(self.look.colours.positive, _FOCUS_WIDTH))

    def arrow(
        self, start: QPointF, end: QPointF, colour: QColor, width: float = 3, outline: QColor | None = None
    ) -> None:
        """Draw an arrow whose tip is at `end`. A short one is only a head."""
        length = math.hypot(end.x() - start.x(), end.y() - start.y())
        if length < 1:
            return
        full_head = self.look.px(_HEAD_LENGTH * width)
        head = min(full_head, max(length, self.look.px(_SHORTEST_HEAD)))
        back = (start - end) * (head / length)
        side = QPointF(-back.y(), back.x()) * _HEAD_SPREAD
        if length > full_head:
            # The shaft goes a little into the head, so that no seam shows between them.
            neck = end + back * 0.9
            if outline:
                self.line(start, neck, outline, width + 2.5)
            self.line(start, neck, colour, width)
        edge = self.stroke(outline, 1.2) if outline else None
        self.polygon([end, end + back + side, end + back - side], colour, edge)

    def marker(
        self, at: QPointF, index: int, size: float, edge: QPen | None = None, hollow: bool = False
    ) -> None:
        """Draw a class's own shape in its own colour. Its size is in pixels."""
        colour = self.look.classes[index]
        if hollow:
            self._use(self.look.colours.card, self.stroke(colour, size / self.look.scale / 5))
            # Its thick edge would make it look larger than a filled one.
            size *= 0.9
        else:
            self._use(colour, edge)
        self.drawPath(marker_shape(index, size).translated(at))

    def _use(self, fill: QColor | None, edge: QPen | None) -> None:
        self.setPen(edge or _NO_PEN)
        self.setBrush(fill or _NO_BRUSH)


@lru_cache(maxsize=512)
def _pen(rgba: int, width: float, dashed: bool = False, cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap) -> QPen:
    pen = QPen(QColor.fromRgba(rgba), width, c=cap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern(_DASHES)
    return pen
