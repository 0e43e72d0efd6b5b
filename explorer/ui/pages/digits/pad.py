"""The pad to draw on, and the picture that the models are given."""

from collections.abc import Callable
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
from explorer.ui.charts.pixels import paint_ink
from explorer.ui.live.panel import Context
from explorer.ui.live.store import Store
from explorer.ui.style.canvas import CENTRE, TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row

# The width of the pen, as a share of the pad's side.
_PEN_WIDTH = 0.06


class Pad(Chart):
    """The square to draw on. A pen or a finger arrives as the mouse: Qt passes on what no widget takes."""

    def __init__(self, look: Look, store: Store) -> None:
        super().__init__(look, Message("Pad"))
        self._store = store
        self._pen_is_down = False
        self._drawing = Drawing()
        self._picture: Floats = np.zeros((SIDE, SIDE))
        self.setObjectName("pad")
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_drawing(self, drawing: Drawing, picture: Floats) -> None:
        if drawing != self._drawing or not self.isVisible():
            self._drawing = drawing
            self._picture = picture
            self.update()

    @property
    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def paint(self, canvas: Canvas) -> None:
        colours = self.look.colours
        square = self.square
        if self._drawing.test_digit is not None:
            paint_ink(canvas, square, self._picture)
            return
        canvas.box(square, colours.ground, canvas.stroke(colours.line), 10)
        if self._drawing.is_blank:
            canvas.write(square, Message("Draw here"), self.look.key, colours.faint, CENTRE)
        canvas.setClipRect(square)
        pen = QPen(colours.ink, square.width() * _PEN_WIDTH)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        canvas.setPen(pen)
        for stroke in self._drawing.strokes:
            points = [square.topLeft() + QPointF(x, y) * square.width() for x, y in stroke]
            # A tiny last piece makes a stroke of one point show as a dot.
            canvas.drawPolyline(QPolygonF([*points, points[-1] + QPointF(0.01, 0)]))

    def _point(self, event: QMouseEvent) -> Point:
        """Where the mouse is, in shares of the pad's side, and never outside the pad."""
        shares = (event.position() - self.square.topLeft()) / self.square.width()
        x = min(max(shares.x(), 0), 1)
        y = min(max(shares.y(), 0), 1)
        return round(x, 3), round(y, 3)

    def _draw_to(self, event: QMouseEvent, edit: Callable[[Drawing, Point], Drawing]) -> None:
        point = self._point(event)
        was_accepted = self._store.edit(
            lambda scene: scene.having(DRAWING, edit(scene[DRAWING], point)), self
        )
        # A full pad refuses the point, and that ends the stroke.
        self._pen_is_down = was_accepted

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._store.begin_drag()
            self._draw_to(event, Drawing.beginning)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pen_is_down:
            self._draw_to(event, Drawing.going_on)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            self._pen_is_down = False
            self._store.end_drag()


class ModelInput(Chart):
    """The small picture that the models are given."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("What the models see"))
        self.picture: Floats = np.zeros((SIDE, SIDE))
        self.setFixedSize(look.px(7 * SIDE), look.px(7 * SIDE))

    def paint(self, canvas: Canvas) -> None:
        paint_ink(canvas, QRectF(self.rect()), self.picture)


def _with_key(button: Button, name: str, key: str) -> Button:
    """The button, with its object name and a key that clicks it."""
    button.setObjectName(name)
    shortcut = QShortcut(QKeySequence(key), button)
    # A lesson can show two cards that have the same button.
    for signal in (shortcut.activated, shortcut.activatedAmbiguously):
        signal.connect(button.click)
    return button


def another_digit_button(card: Card, height: int = 34) -> Button:
    """The button that puts the next test digit on the pad."""
    change = partial(card.store.edit_states, with_next_test_digit)
    return _with_key(Button(card.look, Message("Test digit (T)"), change, height=height), "test-digit", "T")


class PadCard(Card):
    """The pad, above the picture that the models are given."""

    id = "pad"
    title = Message("Draw a digit")
    width_wanted = 380

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.pad = Pad(look, self.store)
        self.seen = ModelInput(look)
        self.words = small_print(look, lines=2 if look.presenting else 3, align=TOP_LEFT, name="pad-note")
        clear = _with_key(Button(look, Message("Clear (C)"), self._clear), "clear", "C")
        buttons = group(clear, another_digit_button(self))
        beside = column(self.words, None, self.control(buttons), gap=2)
        self.lay_out(column((self.pad, 1), row(self.seen, (beside, 1)), gap=8))

    def _clear(self) -> None:
        self.store.edit(lambda scene: scene.having(DRAWING, scene[DRAWING].cleared()))

    def draw(self, scene: Scene) -> None:
        drawing = scene[DRAWING]
        picture = drawing.picture(self.player.snapshot.data)
        self.seen.picture = picture
        self.seen.update()
        self.pad.show_drawing(drawing, picture)
        self.words.show_text(self._note(drawing))

    def _note(self, drawing: Drawing) -> Message:
        truth = truth_of(self.player.snapshot, drawing)
        if truth is not None:
            return Message("Its true label is {digit}. The models never trained on it.", digit=truth)
        if self.look.presenting:
            return Message("The models see 14 × 14 pixels.")
        return Message("← The models see only this: 14 × 14 pixels, resized and centred.")

    def numbers(self, scene: Scene) -> Numbers:
        picture = scene[DRAWING].picture(self.player.snapshot.data)
        return by_quantity(
            [Message("Pixels, each from 0 (paper) to 1 (ink)"), str(picture.size)],
            [Message("Pixels with some ink"), str(np.count_nonzero(picture))],
            [Message("Sum"), show(float(picture.sum()))],
        )
