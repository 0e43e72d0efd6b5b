"""Plain text that shrinks rather than being cut."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from explorer.text import Text
from explorer.ui.style.canvas import LEFT, Canvas
from explorer.ui.style.fonts import metrics, text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.layout import OwnGround, group

_MIDDLE = int(Qt.AlignmentFlag.AlignVCenter)
# The accent of a capital, as in É, can reach this many pixels above the font's own line.
_ACCENT_ROOM = 1


class Label(QLabel):
    """Some plain text in one size and colour.

    It asks for the width of the text `room`, or else of its first text, so a changing number moves nothing.
    """

    def __init__(
        self,
        look: Look,
        text: Text = "",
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
        self.look = look
        self._size = size or look.body
        self._colour = colour or look.colours.ink
        self._bold = bold
        self._align = align
        self._wrap = lines > 1
        self._text = ""
        self._ground = OwnGround(self, look)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.show_text(text)
        width = text_width(room or self.text(), self._size, bold) + 2
        height = metrics(self._size).height() * lines
        if align & _MIDDLE:
            height += 2 * _ACCENT_ROOM
        self._hint = QSize(width, height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if room:
            self.setFixedSize(self._hint)

    def show_text(self, text: Text, colour: QColor | None = None) -> None:
        """Show another text, in the same colour as before unless one is given."""
        if colour is not None and colour != self._colour:
            self._colour = colour
            self.update()
        said = self.look.say(text)
        if said != self._text:
            # QLabel's own `setText` would have the whole window laid out again, on every frame of a drag.
            self._text = said
            self.setAccessibleName(said)
            self._ground.update()

    def text(self) -> str:
        return self._text

    def fit_text(self) -> None:
        """From now on, ask for the width of the present text."""
        width = text_width(self._text, self._size, self._bold) + 2
        if width != self._hint.width():
            self._hint.setWidth(width)
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._hint

    def minimumSizeHint(self) -> QSize:
        # Its type can shrink, so it can give way to its neighbours.
        width = min(int(self._hint.width() * 0.7), 6 * self._size)
        return QSize(width, self._hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            self._ground.paint(canvas)
            canvas.write(
                QRectF(self.contentsRect()),
                self.text(),
                self._size,
                self._colour,
                self._align,
                self._bold,
                self._wrap,
            )


def caption(look: Look, text: Text = "", *, lines: int = 1, align: int = LEFT) -> Label:
    """Muted text that says what is beside it."""
    return Label(look, text, look.small, look.colours.muted, lines=lines, align=align)


def small_print(look: Look, text: Text = "", *, lines: int = 1, align: int = LEFT, name: str = "") -> Label:
    """Muted text in the smallest type."""
    return Label(look, text, look.tiny, look.colours.muted, lines=lines, align=align, name=name)


def control_label(look: Look, text: Text) -> Label:
    """The name beside a control."""
    return Label(look, text, look.control, look.colours.muted)


def labelled(look: Look, name: Text, *controls: QWidget) -> QWidget:
    """A line of a form, with a name on the left and its controls on the right."""
    return group(control_label(look, name), None, *controls, gap=4)


def headline_number(look: Look, name: str = "", size: int = 46) -> Label:
    """A label for the one large number at the top of a card."""
    return Label(look, size=look.px(size), bold=True, name=name)
