"""What floats over the window: a notice that never blocks, and the blank screen."""

import math

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from explorer.text import Text
from explorer.ui.clock import Clock
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import lines_of, metrics
from explorer.ui.style.look import Look
from explorer.ui.widgets.styled_window import StyledWindow

_LONGEST_NOTICE = 1000
# A notice stays for a fixed time, and then for as long as it takes to read.
_LEAST_NOTICE_MS = 3000
_READING_MS_PER_CHARACTER = 70
# These lengths are for a window of 1280x720.
_WIDEST_TEXT = 620
_PADDING_ACROSS = 36
_PADDING_DOWN = 22
_HEIGHT_ABOVE_BOTTOM = 110
_GAP_TO_WIDGET = 6
_GAP_TO_EDGE = 8


class Overlay(QLabel):
    """A widget that lies over the window's contents, until a click sends it away."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.hide()

    def appear(self, rect: QRect) -> None:
        self.setGeometry(rect)
        self.show()
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Blank(Overlay):
    """A black screen, with which a lecturer turns the room's attention away from the projector."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class Notice(Overlay):
    """A short message that floats over the window, and goes away by itself."""

    def __init__(self, parent: StyledWindow, clock: Clock) -> None:
        super().__init__(parent, "notice")
        self._window = parent
        self._timer = clock.timer(self, self.hide)

    @property
    def look(self) -> Look:
        return self._window.look

    def tell(self, message: Text, beside: QWidget | None) -> None:
        """Show a message next to the widget that it concerns, or else low in the middle of the window."""
        text = self.look.say(message)[:_LONGEST_NOTICE]
        rect = QRect(QPoint(0, 0), self._size_for(text))
        if beside and beside.window() is self.window():
            self._move_beside(rect, beside)
        else:
            self._move_to_the_bottom(rect)
        self.setText(text)
        self.appear(rect)
        self._timer.start(_LEAST_NOTICE_MS + _READING_MS_PER_CHARACTER * len(text))

    def _size_for(self, text: str) -> QSize:
        px = self.look.px
        lines = lines_of(text, self.look.small, wrap_at=px(_WIDEST_TEXT))
        widest = math.ceil(max(line.width for line in lines))
        width = min(widest + px(_PADDING_ACROSS), self.window().width())
        height = len(lines) * metrics(self.look.small).height()
        return QSize(width, height + px(_PADDING_DOWN))

    def _move_to_the_bottom(self, rect: QRect) -> None:
        area = self.window().rect()
        bottom = area.bottom() - self.look.px(_HEIGHT_ABOVE_BOTTOM)
        rect.moveCenter(QPoint(area.center().x(), bottom - rect.height() // 2))

    def _move_beside(self, rect: QRect, widget: QWidget) -> None:
        """Centre a rectangle under a widget, or above it if there is no room. It stays inside the window."""
        window = self.window()
        gap = self.look.px(_GAP_TO_WIDGET)
        margin = self.look.px(_GAP_TO_EDGE)
        top_middle = widget.mapTo(window, QPoint(widget.width() // 2, 0))
        left = max(top_middle.x() - rect.width() // 2, margin)
        rect.moveLeft(min(left, window.width() - rect.width() - margin))
        below = top_middle.y() + widget.height() + gap
        if below + rect.height() < window.height():
            rect.moveTop(below)
        else:
            rect.moveTop(top_middle.y() - gap - rect.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self.look
        box = QRectF(self.rect())
        inside = box.adjusted(look.px(14), look.px(6), -look.px(14), -look.px(6))
        with Canvas(self, look) as canvas:
            canvas.box(box, look.colours.ink, radius=9)
            canvas.write(inside, self.text(), look.small, look.colours.card, CENTRE, wrap=True)
