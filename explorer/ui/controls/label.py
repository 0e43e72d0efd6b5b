"""Plain text that shrinks rather than being cut."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from explorer.ui.drawing import LEFT, metrics, painter_on, text_width, write
from explorer.ui.theme import colours, look


class Label(QLabel):
    """It asks for the width of `room`, or else of its first text, so that changing numbers move nothing."""

    def __init__(
        self,
        text: str = "",
        size: int | None = None,
        colour: QColor | None = None,
        *,
        bold: bool = False,
        align: int = LEFT,
        lines: int = 1,
        room: str | None = None,
        name: str = "",
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setObjectName(name)
        self._size, self._colour = size or look().body, colour or colours().ink
        self._bold, self._align, self._wrap = bold, align, lines > 1
        self._hint = QSize(
            text_width(room or text, self._size, bold) + 2, metrics(self._size).height() * lines
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if room:
            self.setFixedSize(self._hint)

    def show_text(self, text: str, colour: QColor | None = None) -> None:
        if colour is not None and colour != self._colour:
            self._colour = colour
            self.update()
        self.setText(text)

    def sizeHint(self) -> QSize:
        return self._hint

    def minimumSizeHint(self) -> QSize:
        return QSize(min(int(self._hint.width() * 0.7), 6 * self._size), self._hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            write(
                painter,
                QRectF(self.rect()),
                self.text(),
                self._size,
                self._colour,
                self._align,
                self._bold,
                self._wrap,
            )


def caption(text: str = "", *, lines: int = 1, align: int = LEFT) -> Label:
    return Label(text, look().small, colours().muted, lines=lines, align=align)


def control_label(text: str) -> Label:
    return Label(text, look().control, colours().muted)
