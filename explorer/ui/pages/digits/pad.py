"""The pad to draw on, and the picture that the models are given."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPen, QPolygonF, QShortcut

from explorer.arrays import Floats
from explorer.data.digits import SIDE
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show
from explorer.topics.digits.readings import truth_of, with_next_test_digit
from explorer.topics.digits.state import DRAWING, Drawing, Point
from explorer.topics.readings import Numbers, by_quantity
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.live.panel import Context
from explorer.ui.live.store import Store
from explorer.ui.pages.digits.pictures import paint_ink
from explorer.ui.style.canvas import CENTRE, TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row


class Pad(Chart):
    """A pen or a finger arrives as the mouse: Qt passes on what no widget takes."""

    def __init__(self, look: Look, store: Store) -> None:
        super().__init__(look, Message("Pad"))
        self._store, self._down = store, False
        self._drawing = Drawing()
        self._picture: Floats = np.zeros((SIDE, SIDE))
        self.setObjectName("pad")
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_drawing(self, drawing: Drawing, picture: Floats) -> None:
        if drawing != self._drawing or not self.isVisible():
            self._drawing, self._picture = drawing, picture
            self.update()

    @property
    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def paint(self, canvas: Canvas) -> None:
        c, square = self.look.colours, self.square
        if self._drawing.test_digit is not None:
            paint_ink(canvas, square, self._picture)
            return
        canvas.box(square, c.ground, canvas.stroke(c.line), 10)
        if self._drawing.is_blank:
            canvas.write(square, Message("Draw here"), self.look.key, c.faint, CENTRE)
        canvas.setClipRect(square)
        canvas.setPen(
            QPen(c.ink, square.width() * 0.06, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        )
        for stroke in self._drawing.strokes:
            points = [square.topLeft() + QPointF(x, y) * square.width() for x, y in stroke]
            canvas.drawPolyline(QPolygonF([*points, points[-1] + QPointF(0.01, 0)]))

    def _point(self, event: QMouseEvent) -> Point:
        at = (event.position() - self.square.topLeft()) / self.square.width()
        return round(min(max(at.x(), 0), 1), 3), round(min(max(at.y(), 0), 1), 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._store.begin_drag()
            self._down = self._store.edit(
                lambda s: s.having(DRAWING, s[DRAWING].beginning(self._point(event))), self
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._down:
            self._down = self._store.edit(
                lambda s: s.having(DRAWING, s[DRAWING].going_on(self._point(event))), self
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            self._down = False
            self._store.end_drag()


class Seen(Chart):
    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("What the models see"))
        self.picture: Floats = np.zeros((SIDE, SIDE))
        self.setFixedSize(look.px(7 * SIDE), look.px(7 * SIDE))

    def paint(self, canvas: Canvas) -> None:
        paint_ink(canvas, QRectF(self.rect()), self.picture)


def _with_key(button: Button, name: str, key: str) -> Button:
    button.setObjectName(name)
    shortcut = QShortcut(QKeySequence(key), button)
    # A lesson can show two cards that have the same button.
    for signal in (shortcut.activated, shortcut.activatedAmbiguously):
        signal.connect(button.click)
    return button


def another_digit_button(card: Card, height: int = 34) -> Button:
    change = partial(card.store.edit_states, with_next_test_digit)
    return _with_key(Button(card.look, Message("Test digit (T)"), change, height=height), "test-digit", "T")


class PadCard(Card):
    id, width_wanted = "pad", 380
    title = Message("Draw a digit")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, store = self.look, self.store
        self.pad, self.seen = Pad(look, store), Seen(look)
        self.words = small_print(look, lines=3 - look.presenting, align=TOP_LEFT, name="pad-note")
        clear = Button(
            look, Message("Clear (C)"), lambda: store.edit(lambda s: s.having(DRAWING, s[DRAWING].cleared()))
        )
        buttons = group(_with_key(clear, "clear", "C"), another_digit_button(self))
        beside = column(self.words, None, self.control(buttons), gap=2)
        self.lay_out(column((self.pad, 1), row(self.seen, (beside, 1)), gap=8))

    def draw(self, scene: Scene) -> None:
        snapshot, drawing = self.player.snapshot, scene[DRAWING]
        self.seen.picture = drawing.picture(snapshot.data)
        self.seen.update()
        self.pad.show_drawing(drawing, self.seen.picture)
        if (truth := truth_of(snapshot, drawing)) is not None:
            self.words.show_text(
                Message("Its writer meant {digit}. The models never trained on it.", digit=truth)
            )
        elif self.look.presenting:
            self.words.show_text(Message("The models see 14 × 14 pixels."))
        else:
            self.words.show_text(Message("← The models see only this: 14 × 14 pixels, resized and centred."))

    def numbers(self, scene: Scene) -> Numbers:
        picture = scene[DRAWING].picture(self.player.snapshot.data)
        return by_quantity(
            [Message("Pixels, each from 0 (paper) to 1 (ink)"), str(picture.size)],
            [Message("Pixels with some ink"), str(np.count_nonzero(picture))],
            [Message("Sum"), show(float(picture.sum()))],
        )
