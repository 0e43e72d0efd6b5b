"""Formulas whose numbers change on every frame, drawn as real text with scripts and fractions."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.notation.formula import Fraction, Grey, Line, Part, Sub, Sup, Variable, as_text
from explorer.text import Text
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.fonts import font, text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import Spoken

_SCRIPT = 0.72


def _type_size(part: Part, size: int) -> int:
    return round(size * _SCRIPT) if isinstance(part, Sub | Sup) else size


def line_width(look: Look, line: Line, size: int) -> float:
    total = 0.0
    for part in line:
        if isinstance(part, Fraction):
            total += max(line_width(look, part.above, size), line_width(look, part.below, size)) + size / 2
        else:
            text = part if isinstance(part, str) else look.say(part.text)
            # A slanted letter leans into what follows it.
            total += (
                text_width(text, _type_size(part, size), False, True) + isinstance(part, Variable) * size / 12
            )
    return total


def _height(line: Line) -> float:
    """In units of the type size."""
    return 2.9 if any(isinstance(part, Fraction) for part in line) else 1.4


def draw_line(canvas: Canvas, line: Line, x: float, middle: float, size: int) -> None:
    look = canvas.look
    for part in line:
        width = line_width(look, (part,), size)
        if isinstance(part, Fraction):
            for half, shift in ((part.above, -0.62), (part.below, 0.8)):
                draw_line(
                    canvas, half, x + (width - line_width(look, half, size)) / 2, middle + shift * size, size
                )
            canvas.line(
                QPointF(x + size / 8, middle), QPointF(x + width - size / 8, middle), look.colours.ink, 1.5
            )
        else:
            drop = 0.56 if isinstance(part, Sub) else -0.08 if isinstance(part, Sup) else 0.32
            italic = isinstance(part, Variable) or (isinstance(part, Sup) and part.italic)
            canvas.setFont(font(_type_size(part, size), False, True, italic))
            canvas.setPen(look.colours.faint if isinstance(part, Grey) else look.colours.ink)
            canvas.drawText(
                QPointF(x, middle + drop * size), look.say(part if isinstance(part, str) else part.text)
            )
        x += width


class Formula(Spoken, QWidget):
    """`place` is 0 for the left edge, 1 for the right."""

    def __init__(self, look: Look, name: Text, size: int = 24, place: float = 0.5) -> None:
        super().__init__()
        self.look, self._size, self._place = look, look.px(size), place
        self._lines: Sequence[Line] = ()
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def spoken_description(self) -> str:
        return "\n".join(as_text(line, self.look.say) for line in self._lines)

    def show_lines(self, *lines: Line) -> None:
        if lines != self._lines:
            self._lines = lines
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._lines:
            return
        height = sum(map(_height, self._lines))
        size = min(self._size, int(self.height() / height))
        while (
            width := max(line_width(self.look, line, size) for line in self._lines)
        ) > self.width() and size > 4:
            size = min(size - 1, int(size * self.width() / width) + 1)
        top = (self.height() - height * size) / 2
        with Canvas(self, self.look) as canvas:
            for line in self._lines:
                draw_line(
                    canvas, line, (self.width() - width) * self._place, top + _height(line) * size / 2, size
                )
                top += _height(line) * size
