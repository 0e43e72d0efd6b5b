"""A sign on the gap between two cards, which says how one leads to the next."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import CENTRE, Canvas


class Link(QWidget):
    def __init__(self, view: Panel, sign: str, following: QWidget) -> None:
        super().__init__(view)
        self.look, self._sign, self._following = view.look, sign, following
        self.setFixedSize(self.look.px(36), self.look.px(36))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        following.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show):
            card = self._following.geometry()
            self.move(QPoint(card.left() - 5, card.top() + card.height() * 2 // 5) - self.rect().center())
            self.raise_()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect = self.look.colours, QRectF(self.rect())
        with Canvas(self, self.look) as canvas:
            canvas.disc(rect.center(), 16, c.card, canvas.stroke(c.line))
            canvas.write(rect, self._sign, self.look.px(22), c.muted, CENTRE, bold=True)
