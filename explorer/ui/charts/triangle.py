"""A prediction as a point among three corners, or on a line between two."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPolygonF

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.topics.softmax.triangle import Corner, Triangle
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# The corners, in the order in which a reading lists them.
_LEFT, _RIGHT, _TOP = range(3)
_RING_RADIUS = 12
# A click further than this from the picture is not meant for it.
_CLICK_REACH = 50
# How far an arrow key moves the ring.
_KEY_STEP = 10


class TriangleChart(LayeredChart):
    """A triangle with a ring that can be dragged. The nearer the ring is to a corner, the larger its share.

    With two corners it is a line. A subclass can paint another ground and another path.
    """

    pressed = Signal()
    released = Signal()
    # The share that each corner should have.
    moved = Signal(list)

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Triangle"))
        self._triangle: Triangle | None = None
        self._shares = Glide(self, motion, self.update)
        self._is_held = False
        self._used_by_keyboard = True
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_triangle(self, triangle: Triangle) -> None:
        if triangle != self._triangle:
            self._triangle = triangle
            self._shares.to(triangle.shares)
            self.update()

    def spoken_value(self) -> str:
        corners = self._triangle.corners if self._triangle else ()
        return ", ".join(f"{self.look.say(corner.name)} {corner.text}" for corner in corners)

    def corners(self) -> list[QPointF]:
        """The pixels of the bottom left, the bottom right and the top, or else of the two ends of a line."""
        assert self._triangle is not None
        px = self.look.px
        if len(self._triangle.corners) == 2:
            y = self.height() * 0.48
            return [QPointF(px(90), y), QPointF(self.width() - px(90), y)]
        if self._is_narrow:
            bottom = self.height() - float(px(68))
            side_margin = px(50)
        else:
            bottom = self.height() - (px(14) + self.look.value * 0.9)
            side_margin = px(90)
        middle = self.width() / 2
        # An equilateral triangle is √3 times as tall as half of its side.
        half_side = min((bottom - px(22)) / math.sqrt(3), middle - side_margin)
        return [
            QPointF(middle - half_side, bottom),
            QPointF(middle + half_side, bottom),
            QPointF(middle, bottom - half_side * math.sqrt(3)),
        ]

    @property
    def _is_narrow(self) -> bool:
        """Whether the two lower names must go under their corners, instead of beside them."""
        return self.width() < self.look.px(700)

    def place(self, shares: Sequence[float]) -> QPointF:
        """The pixel of a prediction: the mean of the corners, weighted by their shares."""
        [pixel] = self._places([shares])
        return pixel

    def _places(self, predictions: Sequence[Sequence[float]]) -> list[QPointF]:
        if not predictions:
            return []
        pixels = np.array(predictions) @ _as_array(self.corners())
        return [QPointF(x, y) for x, y in pixels.tolist()]

    def ring(self) -> QPointF:
        """The pixel of the ring, which may be in the middle of a glide."""
        return self.place(self._shares.values)

    def _shares_at(self, pixel: QPointF) -> list[float]:
        """The shares that put the ring at a pixel, or on the triangle's edge if the pixel is beyond it."""
        xs, ys = _as_array(self.corners()).T
        # The weighted corners must give the pixel's x, and the shares must add up to 1.
        equations = [xs, np.ones_like(xs)]
        results = [pixel.x(), 1]
        if len(xs) == 3:
            equations.append(ys)
            results.append(pixel.y())
        shares = np.linalg.lstsq(np.array(equations), np.array(results))[0].clip(min=0)
        return list((shares / max(shares.sum(), 1e-9)).tolist())

    @property
    def _has_ring(self) -> bool:
        return self._triangle is not None and bool(self._triangle.shares)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._has_ring:
            return
        self._used_by_keyboard = False
        nearest = self.place(self._shares_at(event.position()))
        if (nearest - event.position()).manhattanLength() < self.look.px(_CLICK_REACH):
            self._is_held = True
            self.pressed.emit()
            self.mouseMoveEvent(event)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_held:
            self.moved.emit(self._shares_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_held:
            self._is_held = False
            self.released.emit()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES or not self._has_ring:
            event.ignore()
            return
        assert self._triangle is not None
        self._used_by_keyboard = True
        down, across = MOVES[event.key()]
        step = QPointF(across, down) * self.look.px(_KEY_STEP)
        self.moved.emit(self._shares_at(self.place(self._triangle.shares) + step))
        announce(self)

    def paint(self, canvas: Canvas) -> None:
        triangle = self._triangle
        if triangle is None:
            return
        labels = Labels(canvas, QRectF(self.rect()))
        path = self._places(triangle.path)
        self.paint_ground(canvas, triangle)
        self.paint_path(canvas, triangle, path)
        for index, (corner, at) in enumerate(zip(triangle.corners, self.corners(), strict=True)):
            self._paint_corner(canvas, labels, corner, index, at)
        if triangle.shares:
            self._paint_ring(canvas, labels)
            self.name_the_ends(canvas, labels, path)

    def paint_ground(self, canvas: Canvas, triangle: Triangle) -> None:
        """Paint what lies under the path, through the background layer."""
        look = self.look
        tints = []
        if triangle.has_regions:
            tints = [look.pale(look.classes[corner.mark or 0], 0.24) for corner in triangle.corners]
        paint_shape = _paint_triangle if len(triangle.corners) == 3 else _paint_line
        self.background.paint(canvas, paint_shape, self.corners(), tints)

    def paint_path(self, canvas: Canvas, triangle: Triangle, path: list[QPointF]) -> None:
        """Paint the way that temperature moves the ring, with a dot at its hot end."""
        if path:
            ink = self.look.colours.ink
            canvas.setPen(canvas.stroke(ink, 2.5, dashed=True))
            canvas.drawPolyline(QPolygonF(path))
            canvas.disc(path[0], 5, ink)

    def _paint_ring(self, canvas: Canvas, labels: Labels) -> None:
        colours = self.look.colours
        centre = self.ring()
        fill = colours.ink if self._is_held else colours.card
        canvas.disc(centre, _RING_RADIUS, fill, canvas.stroke(colours.ink, 4))
        if self.hasFocus() and self._used_by_keyboard:
            canvas.focus_circle(centre, _RING_RADIUS + 6)
        reach = QPointF(1, 1) * self.look.px(_RING_RADIUS + 3)
        labels.taken.append(QRectF(centre - reach, centre + reach))

    def name_the_ends(self, canvas: Canvas, labels: Labels, path: list[QPointF]) -> None:
        """Label both ends of the path, each on the first side that neither the path nor an edge crosses."""
        corners = self.corners()
        labels.never_cross(path)
        labels.never_cross([*corners, corners[0]])
        hot = path[0]
        rect = self._name_an_end(labels, Message("high T: all equal"), hot)
        if rect and (rect.center() - hot).manhattanLength() > self.look.px(18) + rect.width() / 2 - 2:
            # The label is far from its end, so a line joins them.
            x = min(max(hot.x(), rect.left()), rect.right())
            y = min(max(hot.y(), rect.top()), rect.bottom())
            canvas.line(QPointF(x, y), hot, self.look.colours.faint)
        self._name_an_end(labels, Message("low T: the winner"), path[-1])

    def _name_an_end(self, labels: Labels, text: Message, end: QPointF) -> QRectF | None:
        look = self.look
        beside = look.px(18) + text_width(look.say(text), look.small) / 2
        drops = (0, -22, 22, -38, 38, -58) if len(self.corners()) == 3 else (-36, -58)
        places = (end + QPointF(side * beside, look.px(drop)) for drop in drops for side in (0, 1, -1))
        return labels.write(text, look.small, places, look.colours.muted)

    def _paint_corner(self, canvas: Canvas, labels: Labels, corner: Corner, index: int, at: QPointF) -> None:
        """Paint a corner's marker, and beside it its name over its share."""
        look = self.look
        edge = canvas.stroke(look.colours.card, 2)
        if corner.mark is None:
            canvas.disc(at, 10, look.colours.muted, edge)
        else:
            canvas.marker(at, corner.mark, look.px(24), edge)
        name = look.tr("{name} (true)", name=corner.name) if corner.is_true else look.say(corner.name)
        share_size = look.px(24)
        share_height = look.px(30)
        width = max(text_width(name, look.value), text_width(corner.text, share_size, bold=True)) + look.px(6)
        height = look.value * 1.25 + share_height
        if rect := labels.place(width, height, [at + self._label_offset(index, width, height)]):
            canvas.write(rect.adjusted(0, 0, 0, -share_height), name, look.value, align=CENTRE)
            share_box = rect.adjusted(0, height - share_height, 0, 0)
            canvas.write(share_box, corner.text, share_size, align=CENTRE, bold=True)

    def _label_offset(self, corner: int, width: float, height: float) -> QPointF:
        """From a corner to the middle of its label."""
        px = self.look.px
        if len(self.corners()) == 2:
            return QPointF(0, height / 2 + px(30))
        if corner == _TOP:
            return QPointF(width / 2 + px(34), 0)
        if self._is_narrow:
            return QPointF(0, height / 2 + px(14))
        aside = width / 2 + px(22)
        return QPointF(-aside if corner == _LEFT else aside, 0)


def _as_array(points: Sequence[QPointF]) -> Floats:
    return np.array([(point.x(), point.y()) for point in points])


def _paint_triangle(canvas: Canvas, corners: list[QPointF], tints: list[QColor]) -> None:
    """Paint the triangle. Any tints show the region in which hardmax picks each corner."""
    colours = canvas.look.colours
    centre = sum(corners, QPointF()) / 3
    canvas.polygon(corners, colours.ground)
    for k, tint in enumerate(tints):
        kite = [corners[k], (corners[k] + corners[k - 1]) / 2, centre, (corners[k] + corners[k - 2]) / 2]
        canvas.polygon(kite, tint, canvas.stroke(colours.card, 2))
    canvas.polygon(corners, None, canvas.stroke(colours.ink, 2))


def _paint_line(canvas: Canvas, ends: list[QPointF], tints: list[QColor]) -> None:
    """Paint the line on a band. Any tints show the half in which hardmax picks each end."""
    colours = canvas.look.colours
    left, right = ends
    middle = (left + right) / 2
    half_height = QPointF(0, canvas.look.px(20))
    for end, tint in zip(ends, tints or [colours.ground] * 2, strict=True):
        canvas.fillRect(QRectF(end - half_height, middle + half_height).normalized(), tint)
    canvas.line(left, right, colours.faint, 1.5)
