"""What floats over the window: a notice that never blocks, and the blank screen."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from explorer.text import Text
from explorer.ui.clock import Clock
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import metrics
from explorer.ui.style.look import Look
from explorer.ui.widgets.styled_window import StyledWindow


class Overlay(QLabel):
    """A click sends it away."""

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
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class Notice(Overlay):
    def __init__(self, parent: StyledWindow, clock: Clock) -> None:
        super().__init__(parent, "notice")
        self._window = parent
        self._timer = clock.timer(self, self.hide)

    @property
    def look(self) -> Look:
        return self._window.look

    def tell(self, message: Text, beside: QWidget | None) -> None:
        """Under the widget that it concerns, or else low in the middle."""
        window = beside.window() if beside else self.window()
        area, text = self.window().rect(), self.look.say(message)[:1000]
        bounds = metrics(self.look.small).boundingRect(
            QRect(0, 0, self.look.px(620), 0), Qt.TextFlag.TextWordWrap, text
        )
        rect = QRect(
            0, 0, min(bounds.width() + self.look.px(36), area.width()), bounds.height() + self.look.px(22)
        )
        rect.moveCenter(QPoint(area.center().x(), area.bottom() - self.look.px(110) - rect.height() // 2))
        if beside and window is self.window():
            top = beside.mapTo(window, QPoint(beside.width() // 2, 0))
            below = top.y() + beside.height() + self.look.px(6)
            rect.moveLeft(
                min(
                    max(top.x() - rect.width() // 2, self.look.px(8)),
                    area.width() - rect.width() - self.look.px(8),
                )
            )
            rect.moveTop(
                below if below + rect.height() < area.height() else top.y() - self.look.px(6) - rect.height()
            )
        self.setText(text)
        self.appear(rect)
        self._timer.start(3000 + 70 * len(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            canvas.box(QRectF(self.rect()), self.look.colours.ink, radius=9)
            inside = QRectF(self.rect()).adjusted(
                self.look.px(14), self.look.px(6), -self.look.px(14), -self.look.px(6)
            )
            canvas.write(inside, self.text(), self.look.small, self.look.colours.card, CENTRE, wrap=True)
