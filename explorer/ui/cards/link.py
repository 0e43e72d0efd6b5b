"""A sign on the gap between two cards, which says how one leads to the next."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import CENTRE, Canvas

# Half of the gap between two cards.
_HALF_GAP = 5


class Link(QWidget):
    """A sign in a small circle. It floats over its view, at the left edge of the card that follows it."""

    def __init__(self, view: Panel, sign: str, following: QWidget) -> None:
        super().__init__(view)
        self.look = view.look
        self._sign = sign
        self._following = following
        self.setFixedSize(self.look.px(36), self.look.px(36))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        following.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show):
            card = self._following.geometry()
            centre = QPoint(card.left() - _HALF_GAP, card.top() + card.height() * 2 // 5)
            self.move(centre - self.rect().center())
            self.raise_()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.look.colours
        rect = QRectF(self.rect())
        with Canvas(self, self.look) as canvas:
            canvas.disc(rect.center(), 16, colours.card, canvas.stroke(colours.line))
            canvas.write(rect, self._sign, self.look.px(22), colours.muted, CENTRE, bold=True)
