"""A text as a run of tokens, each shaded by its loss. One of them can be chosen."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.text import Text
from explorer.topics.next_word.choice import TokenRows
from explorer.topics.next_word.passage import Passage
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# The loss at which the shade is darkest: a probability of about 1 in 20,000.
_DARKEST = 10


class TextFlow(Chart):
    """Under each token is its loss, or else its probability, for as long as there is room."""

    def __init__(self, look: Look, name: Text, choose: Callable[[int], object], shows_loss: bool) -> None:
        super().__init__(look, name)
        self._choose, self._shows_loss = choose, shows_loss
        self._passage, self._words = Passage("", (), None, TokenRows()), ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_passage(self, passage: Passage, words: Text = "") -> None:
        """`words` follow the text, and say why it stops."""
        if (passage, self.look.say(words)) != (self._passage, self._words):
            self._passage, self._words = passage, self.look.say(words)
            self.update()

    def _pieces(self) -> list[tuple[str, str]]:
        """The given words, and then each token, with what goes under it."""
        tokens = [(w.name, w.loss_text if self._shows_loss else w.probability) for w in self._passage.words]
        return [*((word, "") for word in self._passage.given.split()), *tokens]

    def _arrangement(self) -> tuple[list[QRectF], int, int]:
        """A box for each piece, in the largest type that fits, and the size of the numbers (0 for none)."""
        look, room = self.look, self.height() - self.look.small * 2.8 * bool(self._words)
        tries = [(look.px(size), look.value) for size in (44, 38, 34, 30, 26, 22)] + [
            (look.px(20), look.tiny)
        ]
        for size, small in tries + [(size, 0) for size in range(look.px(22), 8, -1)]:
            boxes, x, y, height = [], 0.0, size * 0.3, size * 1.45 + small * 1.3
            for text, number in self._pieces():
                width = min(
                    max(text_width(text, size), text_width(number, small) * bool(small)) + size * 0.45,
                    self.width(),
                )
                if x + width > self.width():
                    x, y = 0.0, y + height + size * 0.25
                boxes.append(QRectF(x, y, width, height))
                x += width + size * 0.12
            if y + height <= room:
                break
        return boxes, size, small

    def token_boxes(self) -> list[QRectF]:
        return self._arrangement()[0][len(self._passage.given.split()) :]

    def paint(self, canvas: Canvas) -> None:
        look, c, passage = self.look, self.look.colours, self._passage
        (boxes, size, small), given = self._arrangement(), len(passage.given.split())
        for place, (box, (text, number)) in enumerate(zip(boxes, self._pieces(), strict=True), -given):
            if place >= 0:
                loss = passage.words[place].loss
                fill = (
                    c.ground
                    if loss is None
                    else look.pale(look.classes[6], 0.06 + 0.64 * min(loss / _DARKEST, 1))
                )
                edge = (
                    canvas.stroke(c.positive if self.hasFocus() else c.ink, 3)
                    if place == passage.chosen
                    else None
                )
                canvas.box(box, fill, edge, 5)
            word = QRectF(box.left(), box.top(), box.width(), size * 1.45)
            canvas.write(word, text, size, c.ink if place >= 0 else c.muted, CENTRE)
            if small:
                canvas.write(box.adjusted(0, size * 1.3, 0, -3), number, small, c.ink, CENTRE)
        below = QRectF(0, boxes[-1].bottom() if boxes else 0, self.width(), look.small * 2.8)
        canvas.write(below, self._words, look.small, c.muted, wrap=True)

    def spoken_value(self) -> str:
        chosen = self._passage.chosen
        return "" if chosen is None else ", ".join(self._pieces()[len(self._passage.given.split()) + chosen])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, box in enumerate(self.token_boxes()):
            if event.button() == Qt.MouseButton.LeftButton and box.contains(event.position()):
                self._choose(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self._passage.words and event.key() in MOVES:
            self._choose(((self._passage.chosen or 0) + sum(MOVES[event.key()])) % len(self._passage.words))
            announce(self)
