"""A text as a run of tokens, each shaded by its loss. One of them can be chosen."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from explorer.text import Text
from explorer.topics.next_word.passage import Passage
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# The loss at which the shade is darkest: a probability of about 1 in 20,000.
_DARKEST = 10
# The tokens are shaded in the colour of this class.
_SHADE = 6
# The sizes of type that are tried for the tokens while they have full-sized numbers, and the least of all.
_LARGE_SIZES = (44, 38, 34, 30, 26, 22)
_SMALLEST_SIZE = 9


class _Piece(NamedTuple):
    """A word of the given text or a token, with the number that goes under it."""

    text: str
    number: str = ""


class _Arrangement(NamedTuple):
    """A box for each piece, and the sizes of their type."""

    boxes: list[QRectF]
    size: int
    # It is 0 where there is no room for the numbers.
    number_size: int
    bottom: float


class TextFlow(Chart):
    """A passage set in lines. Under each token is its loss or its probability, as long as there is room."""

    def __init__(self, look: Look, name: Text, choose: Callable[[int], object], shows_loss: bool) -> None:
        super().__init__(look, name)
        self._choose = choose
        self._shows_loss = shows_loss
        self._passage = Passage()
        self._note: Text = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_passage(self, passage: Passage, note: Text = "") -> None:
        """Show a passage, and under it a note, such as why it stops."""
        if (passage, note) != (self._passage, self._note):
            self._passage = passage
            self._note = note
            self.update()

    def token_boxes(self) -> list[QRectF]:
        return self._arrangement().boxes[len(self._given_pieces()) :]

    def _given_pieces(self) -> list[_Piece]:
        return [_Piece(word) for word in self._passage.given.split()]

    def _token_pieces(self) -> list[_Piece]:
        if self._shows_loss:
            return [_Piece(token.name, token.loss_text) for token in self._passage.tokens]
        return [_Piece(token.name, token.probability) for token in self._passage.tokens]

    @property
    def _note_height(self) -> float:
        return self.look.small * 2.8

    def _arrangement(self) -> _Arrangement:
        """The arrangement in the largest type that fits. The numbers shrink and go before the tokens do."""
        look = self.look
        room = self.height() - self._note_height if self._note else self.height()
        sizes = [(look.px(size), look.value) for size in _LARGE_SIZES]
        sizes.append((look.px(20), look.tiny))
        sizes += [(size, 0) for size in range(look.px(22), _SMALLEST_SIZE - 1, -1)]
        for size, number_size in sizes:
            arrangement = self._arranged(size, number_size)
            if arrangement.bottom <= room:
                break
        return arrangement

    def _arranged(self, size: int, number_size: int) -> _Arrangement:
        height = size * 1.45 + number_size * 1.3
        boxes = []
        x = 0.0
        y = size * 0.3
        for piece in (*self._given_pieces(), *self._token_pieces()):
            width: float = text_width(piece.text, size)
            if number_size:
                width = max(width, text_width(piece.number, number_size))
            width = min(width + size * 0.45, self.width())
            if x + width > self.width():
                x = 0.0
                y = y + height + size * 0.25
            boxes.append(QRectF(x, y, width, height))
            x += width + size * 0.12
        return _Arrangement(boxes, size, number_size, y + height)

    def paint(self, canvas: Canvas) -> None:
        colours = self.look.colours
        boxes, size, number_size, _ = self._arrangement()

        def write(box: QRectF, piece: _Piece, colour: QColor) -> None:
            canvas.write(
                QRectF(box.left(), box.top(), box.width(), size * 1.45), piece.text, size, colour, CENTRE
            )
            if number_size:
                canvas.write(
                    box.adjusted(0, size * 1.3, 0, -3), piece.number, number_size, colours.ink, CENTRE
                )

        given = self._given_pieces()
        for box, piece in zip(boxes, given, strict=False):
            write(box, piece, colours.muted)
        for place, piece in enumerate(self._token_pieces()):
            box = boxes[len(given) + place]
            self._paint_shade(canvas, box, place)
            write(box, piece, colours.ink)

        top = boxes[-1].bottom() if boxes else 0
        below = QRectF(0, top, self.width(), self._note_height)
        canvas.write(below, self._note, self.look.small, colours.muted, wrap=True)

    def _paint_shade(self, canvas: Canvas, box: QRectF, place: int) -> None:
        """Paint a token's box, more orange for a higher loss, and with an edge if it is the chosen one."""
        look = self.look
        loss = self._passage.tokens[place].loss
        fill = look.colours.ground
        if loss is not None:
            fill = look.pale(look.classes[_SHADE], 0.06 + 0.64 * min(loss / _DARKEST, 1))
        edge = None
        if place == self._passage.chosen:
            edge = canvas.stroke(look.colours.positive if self.hasFocus() else look.colours.ink, 3)
        canvas.box(box, fill, edge, 5)

    def spoken_value(self) -> str:
        if self._passage.chosen is None:
            return ""
        return ", ".join(self._token_pieces()[self._passage.chosen])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        for place, box in enumerate(self.token_boxes()):
            if box.contains(event.position()):
                self._choose(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self._passage.tokens and event.key() in MOVES:
            down, across = MOVES[event.key()]
            place = (self._passage.chosen or 0) + down + across
            self._choose(place % len(self._passage.tokens))
            announce(self)
