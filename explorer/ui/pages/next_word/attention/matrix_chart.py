"""One head's weights as a square of tinted cells, with a row for each token that looks."""

from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Frozen
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.next_word.attention.readings import Matrix
from explorer.topics.parts import part
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.pages.next_word.attention.token_chart import TokenChart
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# Lengths on a 1280x720 window.
_LARGEST_CELL = 52
_SMALLEST_RULED_CELL = 7
_LONGEST_NAME = 90
_NAME_GAP = 7
# A line needs this much room for its name, in units of the type size.
_NAME_PITCH = 1.1
# A smaller weight has the same tint as 0, so its cell need not be painted.
_FAINTEST_WEIGHT = 0.004
# A matrix with more rows has too many cells to glide smoothly.
_MOST_GLIDING_ROWS = 32


class MatrixChart(HasParts, TokenChart):
    """The matrix of weights. The later tokens, which no token may read, are greyed out."""

    def __init__(self, look: Look, name: Text, motion: Motion, choose: Callable[[int], object]) -> None:
        super().__init__(look, name, choose)
        self._matrix = Matrix((), 0, Frozen())
        self._weights = Glide(self, motion, self.update)

    def show_matrix(self, matrix: Matrix) -> None:
        if matrix == self._matrix:
            return
        if matrix.weights != self._matrix.weights:
            at_once = len(matrix.names) > _MOST_GLIDING_ROWS
            self._weights.to(matrix.weights.values.ravel().tolist(), at_once)
        self._matrix = matrix
        self.names = matrix.names
        self.chosen = matrix.chosen
        self.update()

    @property
    def _name_room(self) -> float:
        """The length that is kept for the tokens' names, beside the rows and above the columns."""
        widest = max(text_width(name, self.look.tiny, True) for name in self.names)
        return min(widest, self.look.px(_LONGEST_NAME)) + self.look.px(_NAME_GAP) + 2

    @property
    def _names_the_columns(self) -> bool:
        """Whether the columns are wide enough for their names, once room has been made for those."""
        side = min(self.width(), self.height()) - self._name_room
        return side / len(self.names) >= self.look.tiny * _NAME_PITCH

    def square(self) -> QRectF:
        """Where the cells are."""
        margin = self.look.px(3)
        left = self._name_room
        top = self._name_room if self._names_the_columns else margin
        across = self.width() - left - margin
        down = self.height() - top - margin
        side = max(min(across, down, self.look.px(_LARGEST_CELL) * len(self.names)), 1)
        return QRectF(left + (across - side) / 2, top + (down - side) / 2, side, side)

    def place_at(self, point: QPointF) -> int | None:
        square = self.square()
        share = (point.y() - square.top()) / square.height()
        return int(share * len(self.names)) if 0 <= share < 1 else None

    def patches(self) -> Iterator[Patch]:
        if not self.names:
            return
        square = self.square()
        side = square.width()
        cell = side / len(self.names)
        for place in range(len(self.names)):
            yield Patch(QRectF(square.left(), square.top() + place * cell, side, cell), [part("row", place)])
            yield Patch(
                QRectF(square.left() + place * cell, square.top(), cell, side), [part("column", place)]
            )

    def paint(self, canvas: Canvas) -> None:
        if not self.names:
            return
        square = self.square()
        cell = square.width() / len(self.names)
        self._paint_cells(canvas, square, cell)
        self._paint_mask_label(canvas, square, cell)
        self._paint_names(canvas, square, cell)
        chosen = QRectF(square.left(), square.top() + self.chosen * cell, square.width(), cell)
        margin = self.look.px(2.5)
        canvas.box(chosen.adjusted(-margin, -margin, margin, margin), None, self.chosen_edge(canvas), 4)

    def _paint_cells(self, canvas: Canvas, square: QRectF, cell: float) -> None:
        colours = self.look.colours
        count = len(self.names)
        canvas.fillRect(square, colours.track)
        for row in range(count):
            visible = QRectF(square.left(), square.top() + row * cell, (row + 1) * cell, cell)
            canvas.fillRect(visible, self.tint(0))
        weights = self._weights.values
        for index in np.flatnonzero(np.greater(weights, _FAINTEST_WEIGHT)).tolist():
            row, column = divmod(index, count)
            box = QRectF(square.left() + column * cell, square.top() + row * cell, cell, cell)
            canvas.fillRect(box, self.tint(weights[index]))
        if cell < self.look.px(_SMALLEST_RULED_CELL):
            return
        # The lines stop at the diagonal, so that the later tokens are one grey region.
        corner = square.topLeft()
        for line in range(1, count):
            at = line * cell
            canvas.line(corner + QPointF(0, at), corner + QPointF(at + cell, at), colours.card)
            canvas.line(corner + QPointF(at, at - cell), corner + QPointF(at, square.height()), colours.card)

    def _paint_mask_label(self, canvas: Canvas, square: QRectF, cell: float) -> None:
        """Say what the grey region is, in the largest square that lies within it."""
        side = len(self.names) // 2 * cell
        words = self.look.say(Message("score −∞\nweight 0"))
        # The edge of an early row would cross the words, and that row's own chart shows the same.
        if self.chosen >= len(self.names) // 2 and text_width(words, self.look.tiny) < side:
            box = QRectF(square.right() - side, square.top(), side, side)
            canvas.write(box, words, self.look.tiny, self.look.colours.muted, CENTRE)

    def _paint_names(self, canvas: Canvas, square: QRectF, cell: float) -> None:
        """Name the rows and the columns. Where the rows are too thin for that, only the chosen is named."""
        look = self.look
        gap = look.px(_NAME_GAP)
        length = self._name_room - gap
        height = look.tiny * 1.3
        names_the_columns = self._names_the_columns
        for place, whole_name in enumerate(self.names):
            is_chosen = place == self.chosen
            name = elided(whole_name, length, look.tiny, is_chosen)
            offset = (place + 0.5) * cell - height / 2
            if is_chosen or names_the_columns or cell >= look.tiny * _NAME_PITCH:
                top = min(max(square.top() + offset, 0), self.height() - height)
                colour = look.colours.ink if is_chosen else look.colours.muted
                box = QRectF(square.left() - gap - length, top, length, height)
                canvas.write(box, name, look.tiny, colour, RIGHT, bold=is_chosen)
            if names_the_columns:
                canvas.save()
                canvas.translate(square.left() + offset, square.top() - gap)
                canvas.rotate(-90)
                canvas.write(QRectF(0, 0, length, height), name, look.tiny, look.colours.muted, LEFT)
                canvas.restore()
