"""A prediction as a point among three corners, or on a line between two."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPolygonF

from explorer.messages import Message
from explorer.topics.softmax.triangle import Triangle
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce


class TriangleChart(Chart):
    pressed, released = Signal(), Signal()
    # The share that each corner should have.
    moved = Signal(list)

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Triangle"))
        self._triangle: Triangle | None = None
        self._shares = Glide(self, motion, self.update)
        self._held, self._by_keyboard = False, True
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
        """Bottom left, bottom right and top; or the two ends of a line."""
        assert self._triangle is not None
        look, middle = self.look, self.width() / 2
        if len(self._triangle.corners) == 2:
            return [QPointF(x, self.height() * 0.48) for x in (look.px(90), self.width() - look.px(90))]
        # In a narrow card the two lower names go under their corners, instead of beside them.
        top, bottom = (
            look.px(22),
            self.height() - (look.px(68) if self._is_narrow else look.px(14) + look.value * 0.9),
        )
        half = min((bottom - top) / 3**0.5, middle - look.px(50 if self._is_narrow else 90))
        return [
            QPointF(middle - half, bottom),
            QPointF(middle + half, bottom),
            QPointF(middle, bottom - half * 3**0.5),
        ]

    @property
    def _is_narrow(self) -> bool:
        return self.width() < self.look.px(700)

    def place(self, shares: Sequence[float]) -> QPointF:
        return sum((corner * share for corner, share in zip(self.corners(), shares, strict=True)), QPointF())

    def _shares_at(self, pixel: QPointF) -> list[float]:
        """Beyond the triangle, those of a point on its edge."""
        corners = np.array([(corner.x(), corner.y(), 1) for corner in self.corners()]).T
        rows = [0, 1, 2] if corners.shape[1] == 3 else [0, 2]
        shares = np.linalg.lstsq(corners[rows], np.array([pixel.x(), pixel.y(), 1])[rows])[0].clip(min=0)
        return list((shares / max(shares.sum(), 1e-9)).tolist())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._triangle and self._triangle.shares:
            self._by_keyboard = False
            # A click well away from the picture is not meant for it.
            if (
                self.place(self._shares_at(event.position())) - event.position()
            ).manhattanLength() < self.look.px(50):
                self._held = True
                self.pressed.emit()
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self.moved.emit(self._shares_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._held = False
            self.released.emit()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES or not (self._triangle and self._triangle.shares):
            event.ignore()
            return
        self._by_keyboard, (down, across) = True, MOVES[event.key()]
        self.moved.emit(
            self._shares_at(self.place(self._triangle.shares) + QPointF(across, down) * self.look.px(10))
        )
        announce(self)

    def paint(self, canvas: Canvas) -> None:
        if (triangle := self._triangle) is None:
            return
        labels, look = Labels(canvas, QRectF(self.rect())), self.look
        self.paint_ground(canvas, triangle)
        path = [self.place(shares) for shares in triangle.path]
        self.paint_path(canvas, triangle, path)
        self._paint_corners(canvas, triangle, labels)
        if not triangle.shares:
            return
        point = self.ring()
        fill = look.colours.ink if self._held else look.colours.card
        canvas.disc(point, 12, fill, canvas.stroke(look.colours.ink, 4))
        if self.hasFocus() and self._by_keyboard:
            canvas.focus_circle(point, 18)
        labels.taken.append(QRectF(point - QPointF(1, 1) * look.px(15), point + QPointF(1, 1) * look.px(15)))
        self.name_the_ends(canvas, labels, path)

    def name_the_ends(self, canvas: Canvas, labels: Labels, path: list[QPointF]) -> None:
        """Each label goes to the first side of its end that neither the path nor an edge crosses."""
        look, corners = self.look, self.corners()
        for start, end in (*pairwise(path), *pairwise([*corners, corners[0]])):
            steps = max(int((end - start).manhattanLength() / look.px(12)), 1)
            labels.taken += [QRectF(start + (end - start) * (i / steps), QSizeF(1, 1)) for i in range(steps)]
        for text, at in ((Message("hot: all equal"), path[0]), (Message("cold: the winner"), path[-1])):
            beside = look.px(18) + text_width(look.say(text), look.small) / 2
            rows = (0, -22, 22, -38, 38, -58) if len(corners) == 3 else (-36, -58)
            places = [at + QPointF(side * beside, look.px(down)) for down in rows for side in (0, 1, -1)]
            rect = labels.write(text, look.small, places, look.colours.muted)
            if (
                rect
                and at is path[0]
                and abs(rect.center().y() - at.y()) + abs(rect.center().x() - at.x()) > beside
            ):
                near = QPointF(
                    min(max(at.x(), rect.left()), rect.right()), min(max(at.y(), rect.top()), rect.bottom())
                )
                canvas.line(near, at, look.colours.faint)

    def ring(self) -> QPointF:
        return self.place(self._shares.values)

    def paint_path(self, canvas: Canvas, triangle: Triangle, path: list[QPointF]) -> None:
        canvas.setPen(canvas.stroke(self.look.colours.ink, 2.5, dashed=True))
        canvas.drawPolyline(QPolygonF(path))
        for start in path[:1]:
            canvas.disc(start, 5, self.look.colours.ink)

    def paint_ground(self, canvas: Canvas, triangle: Triangle) -> None:
        (self._paint_regions if len(triangle.corners) == 3 else self._paint_line)(canvas, triangle)

    def _paint_regions(self, canvas: Canvas, triangle: Triangle) -> None:
        look, corners, centre = self.look, self.corners(), self.place([1 / 3] * 3)
        canvas.polygon(corners, look.colours.ground)
        for k, corner in enumerate(triangle.corners if triangle.has_regions else ()):
            kite = [corners[k], (corners[k] + corners[k - 1]) / 2, centre, (corners[k] + corners[k - 2]) / 2]
            canvas.polygon(
                kite, look.pale(look.classes[corner.mark or 0], 0.24), canvas.stroke(look.colours.card, 2)
            )
        canvas.polygon(corners, None, canvas.stroke(look.colours.ink, 2))

    def _paint_line(self, canvas: Canvas, triangle: Triangle) -> None:
        look, ends, middle = self.look, self.corners(), self.place([0.5, 0.5])
        half_height = QPointF(0, look.px(20))
        for end, corner in zip(ends, triangle.corners, strict=True):
            colour = (
                look.pale(look.classes[corner.mark or 0], 0.24)
                if triangle.has_regions
                else look.colours.ground
            )
            canvas.fillRect(QRectF(end - half_height, middle + half_height).normalized(), colour)
        canvas.line(ends[0], ends[1], look.colours.faint, 1.5)

    def _paint_corners(self, canvas: Canvas, triangle: Triangle, labels: Labels) -> None:
        look = self.look
        for k, (corner, at) in enumerate(zip(triangle.corners, self.corners(), strict=True)):
            if corner.mark is None:
                canvas.disc(at, 10, look.colours.muted, canvas.stroke(look.colours.card, 2))
            else:
                canvas.marker(at, corner.mark, look.px(24), canvas.stroke(look.colours.card, 2))
            name = look.tr("{name} (true)", name=corner.name) if corner.is_true else look.say(corner.name)
            width = max(text_width(name, look.value), text_width(corner.text, look.px(24), True)) + look.px(6)
            height = look.value * 1.25 + look.px(30)
            aside = QPointF((-1 if k == 0 else 1) * (width / 2 + look.px(34 if k == 2 else 22)), 0)
            place = at + (QPointF(0, height / 2 + look.px(30)) if len(triangle.corners) == 2 else aside)
            if self._is_narrow and len(triangle.corners) == 3 and k < 2:
                place = at + QPointF(0, height / 2 + look.px(14))
            if rect := labels.place(width, height, [place]):
                canvas.write(rect.adjusted(0, 0, 0, -look.px(30)), name, look.value, align=CENTRE)
                canvas.write(
                    rect.adjusted(0, height - look.px(30), 0, 0),
                    corner.text,
                    look.px(24),
                    align=CENTRE,
                    bold=True,
                )
