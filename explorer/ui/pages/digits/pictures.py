"""A grid of small pictures to choose from."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

_LARGEST_PICTURE = 180


class Gallery(Chart):
    """A grid of square pictures to choose from, each over a caption. A subclass gives `paint_item`."""

    def __init__(
        self,
        look: Look,
        name: Text,
        choose: Callable[[int], object],
        caption_height: float = 0,
        caption_width: float = 0,
    ) -> None:
        super().__init__(look, name)
        self._choose = choose
        self._caption_height = caption_height
        self._caption_width = caption_width
        self.count = 0
        self.chosen: int | None = None
        # The picture that the keys are on.
        self._cursor = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        """Paint one picture and its caption."""
        raise NotImplementedError

    def _column_count(self) -> int:
        """The number of columns that makes the pictures largest, and leaves room for their captions."""
        roomy = [count for count in range(2, self.count + 1) if self.width() / count >= self._caption_width]
        return max([1, *roomy], key=self._picture_side)

    def _picture_side(self, columns: int) -> float:
        rows = math.ceil(max(self.count, 1) / columns)
        width = self.width() / columns
        height = self.height() / rows - self._caption_height
        return min(width, height, self.look.px(_LARGEST_PICTURE))

    def cells(self) -> list[QRectF]:
        """The rectangle of each picture with its caption."""
        columns = self._column_count()
        width = self.width() / columns
        height = math.floor(self._picture_side(columns)) + self._caption_height
        places = (divmod(index, columns) for index in range(self.count))
        return [QRectF(column * width, row * height, width, height) for row, column in places]

    def paint(self, canvas: Canvas) -> None:
        margin = self.look.px(3)
        for index, cell in enumerate(self.cells()):
            side = cell.height() - self._caption_height - 2 * margin
            square = QRectF(round(cell.center().x() - side / 2), round(cell.top() + margin), side, side)
            caption = QRectF(cell.left(), square.bottom() + 2, cell.width(), self._caption_height)
            self.paint_item(canvas, index, square, caption)
            frame = square.adjusted(-margin, -margin, margin, margin)
            if index == self._cursor and self.hasFocus():
                canvas.focus_ring(frame, 3)
            elif index == self.chosen:
                canvas.box(frame, None, canvas.stroke(self.look.colours.ink, 3), 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hits = [index for index, cell in enumerate(self.cells()) if cell.contains(event.position())]
        if hits and event.button() == Qt.MouseButton.LeftButton:
            self._cursor = hits[0]
            self._choose(hits[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.count and event.key() in MOVES:
            down, across = MOVES[event.key()]
            self._cursor = (self._cursor + across + down * self._column_count()) % self.count
            self.update()
            announce(self)
        elif self._cursor < self.count and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self._cursor)
        else:
            event.ignore()

    def spoken_value(self) -> str:
        return f"{self._cursor + 1} / {self.count}"
