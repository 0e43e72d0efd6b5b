"""Small pictures drawn large, and a grid of them to choose from."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter

from explorer.arrays import Floats
from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.regions import activation_image
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce


def paint_ink(canvas: Canvas, rect: QRectF, picture: Floats) -> None:
    """From 0 for paper to 1 for ink."""
    c, side = canvas.look.colours, len(picture)
    greys = np.array([mixed(c.card, c.ink, level / 31).rgb() for level in range(32)], np.uint32)
    pixels = greys.take(np.rint(picture * 31).astype(np.intp))
    _paint(canvas, rect, QImage(pixels.tobytes(), side, side, 4 * side, QImage.Format.Format_RGB32).copy())


def paint_weights(canvas: Canvas, rect: QRectF, shares: Floats) -> None:
    """From −1 to 1."""
    _paint(canvas, rect, activation_image(canvas.look, shares[::-1]))


def _paint(canvas: Canvas, rect: QRectF, image: QImage) -> None:
    # Each pixel stays a square that can be counted, in a viewer that smooths pictures too.
    canvas.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    canvas.drawImage(rect, image.scaled(image.size() * 16) if canvas.look.figure else image)
    canvas.box(rect, None, canvas.stroke(canvas.look.colours.line), 0)


class Gallery(Chart):
    """As many columns as make its square pictures largest, each over `caption_height` of words."""

    def __init__(
        self, look: Look, name: Text, choose: Callable[[int], object], caption_height: float
    ) -> None:
        super().__init__(look, name)
        self._choose, self._caption_height = choose, caption_height
        self.count, self.chosen, self._cursor = 0, -1, 0
        # Enough for a caption.
        self.least_width = 0.0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        raise NotImplementedError

    def _grid(self) -> tuple[int, float]:
        def side(columns: int) -> float:
            rows, width = math.ceil(max(self.count, 1) / columns), self.width() / columns
            fits = min(width, self.height() / rows - self._caption_height, self.look.px(180))
            return fits - 1000 * (width < self.least_width and columns > 1)

        columns = max(range(1, max(self.count, 1) + 1), key=side)
        return columns, math.floor(side(columns))

    def cells(self) -> list[QRectF]:
        columns, side = self._grid()
        width, height = self.width() / columns, side + self._caption_height
        return [QRectF(k % columns * width, k // columns * height, width, height) for k in range(self.count)]

    def paint(self, canvas: Canvas) -> None:
        c, margin = self.look.colours, self.look.px(3)
        for index, cell in enumerate(self.cells()):
            side = cell.height() - self._caption_height - 2 * margin
            square = QRectF(round(cell.center().x() - side / 2), round(cell.top() + margin), side, side)
            self.paint_item(
                canvas,
                index,
                square,
                QRectF(cell.left(), square.bottom() + 2, cell.width(), self._caption_height),
            )
            if index == self._cursor and self.hasFocus():
                canvas.focus_ring(square.adjusted(-margin, -margin, margin, margin), 3)
            elif index == self.chosen:
                canvas.box(
                    square.adjusted(-margin, -margin, margin, margin), None, canvas.stroke(c.ink, 3), 3
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hits = [k for k, cell in enumerate(self.cells()) if cell.contains(event.position())]
        if hits and event.button() == Qt.MouseButton.LeftButton:
            self._cursor = hits[0]
            self._choose(hits[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.count and event.key() in MOVES:
            down, across = MOVES[event.key()]
            self._cursor = (self._cursor + across + down * self._grid()[0]) % self.count
            self.update()
            announce(self)
        elif self._cursor < self.count and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self._cursor)
        else:
            event.ignore()

    def spoken_value(self) -> str:
        return f"{self._cursor + 1} / {self.count}"
