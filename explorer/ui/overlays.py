"""What floats over the window: a notice that never blocks, and the blank screen."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from explorer.ui.clock import Clock
from explorer.ui.drawing import CENTRE, box, metrics, painter_on, write
from explorer.ui.theme import colours, look, px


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
    def __init__(self, parent: QWidget, clock: Clock) -> None:
        super().__init__(parent, "notice")
        self._timer = clock.timer(self, self.hide)

    def tell(self, text: str, beside: QWidget | None) -> None:
        """Under the widget that it concerns, or else low in the middle."""
        window = beside.window() if beside else self.window()
        area, text = self.window().rect(), text[:1000]
        bounds = metrics(look().small).boundingRect(QRect(0, 0, px(620), 0), Qt.TextFlag.TextWordWrap, text)
        rect = QRect(0, 0, min(bounds.width() + px(36), area.width()), bounds.height() + px(22))
        rect.moveCenter(QPoint(area.center().x(), area.bottom() - px(110) - rect.height() // 2))
        if beside and window is self.window():
            top = beside.mapTo(window, QPoint(beside.width() // 2, 0))
            below = top.y() + beside.height() + px(6)
            rect.moveLeft(min(max(top.x() - rect.width() // 2, px(8)), area.width() - rect.width() - px(8)))
            rect.moveTop(below if below + rect.height() < area.height() else top.y() - px(6) - rect.height())
        self.setText(text)
        self.appear(rect)
        self._timer.start(3000 + 70 * len(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            box(painter, QRectF(self.rect()), colours().ink, radius=9)
            inside = QRectF(self.rect()).adjusted(px(14), px(6), -px(14), -px(6))
            write(painter, inside, self.text(), look().small, colours().card, CENTRE, wrap=True)
