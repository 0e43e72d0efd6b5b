"""The base of every chart, and labels that keep out of each other's way."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QAccessible, QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.text import Text
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import Spoken


class Chart(Spoken, QWidget):
    spoken_role = QAccessible.Role.Graphic

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__()
        self.look = look
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(60), self.look.px(60))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            self.paint(canvas)


class Labels:
    """Each takes the first of its places that is free, and is left out if none is. Type never shrinks."""

    def __init__(self, canvas: Canvas | None, within: QRectF) -> None:
        self._canvas, self._within = canvas, within
        self.taken: list[QRectF] = []

    def place(self, width: float, height: float, centres: Iterable[QPointF]) -> QRectF | None:
        for centre in centres:
            left = min(max(centre.x() - width / 2, self._within.left()), self._within.right() - width)
            top = min(max(centre.y() - height / 2, self._within.top()), self._within.bottom() - height)
            rect = QRectF(left, top, width, height)
            if left >= self._within.left() and not any(rect.intersects(other) for other in self.taken):
                self.taken.append(rect)
                return rect
        return None

    def write(
        self,
        text: Text,
        size: int,
        centres: Sequence[QPointF],
        colour: QColor | None = None,
        bold: bool = False,
        side: int = 0,
    ) -> QRectF | None:
        """With `side` at −1 or 1, the text ends or begins at its place instead of being centred on it."""
        assert self._canvas is not None
        said = self._canvas.look.say(text)
        width = text_width(said, size, bold) + 4
        rect = self.place(width, size * 1.15, (centre + QPointF(side * width / 2, 0) for centre in centres))
        if rect:
            self._canvas.write(rect, said, size, colour, CENTRE, bold)
        return rect
