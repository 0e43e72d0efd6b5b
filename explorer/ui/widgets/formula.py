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
from explorer.ui.widgets.layout import OwnGround
from explorer.ui.widgets.spoken import Spoken

# All these are in units of the type size. The first is the size of a subscript or a superscript.
_SCRIPT_SIZE = 0.72
_LINE_HEIGHT = 1.4
_FRACTION_HEIGHT = 2.9
# How far each baseline is below the middle of the line.
_BASELINE = 0.32
_SUBSCRIPT_BASELINE = 0.56
_SUPERSCRIPT_BASELINE = -0.08
# How far the middle of each half of a fraction is below its bar.
_NUMERATOR_MIDDLE = -0.62
_DENOMINATOR_MIDDLE = 0.8

_SMALLEST_SIZE = 4

# Any part of a line that is one piece of text.
_Word = str | Variable | Sub | Sup | Grey


def line_width(look: Look, line: Line, size: int) -> float:
    """The width of a line in pixels, in type of this size."""
    return sum(_part_width(look, part, size) for part in line)


def _part_width(look: Look, part: Part, size: int) -> float:
    if isinstance(part, Fraction):
        return max(line_width(look, part.above, size), line_width(look, part.below, size)) + size / 2
    width = text_width(_text_of(look, part), _type_size(part, size), serif=True)
    if isinstance(part, Variable):
        # A slanted letter leans into what follows it.
        return width + size / 12
    return width


def _text_of(look: Look, word: _Word) -> str:
    return look.say(word if isinstance(word, str) else word.text)


def _type_size(word: _Word, size: int) -> int:
    return round(size * _SCRIPT_SIZE) if isinstance(word, (Sub, Sup)) else size


def _line_height(line: Line) -> float:
    """The height of a line, in units of the type size."""
    if any(isinstance(part, Fraction) for part in line):
        return _FRACTION_HEIGHT
    return _LINE_HEIGHT


def draw_line(canvas: Canvas, line: Line, x: float, middle: float, size: int) -> None:
    """Draw a line of mathematics that begins at `x` and is centred on the height `middle`."""
    for part in line:
        width = _part_width(canvas.look, part, size)
        if isinstance(part, Fraction):
            _draw_fraction(canvas, part, x, width, middle, size)
        else:
            _draw_word(canvas, part, x, middle, size)
        x += width


def _draw_fraction(
    canvas: Canvas, fraction: Fraction, x: float, width: float, middle: float, size: int
) -> None:
    for half, shift in ((fraction.above, _NUMERATOR_MIDDLE), (fraction.below, _DENOMINATOR_MIDDLE)):
        indent = (width - line_width(canvas.look, half, size)) / 2
        draw_line(canvas, half, x + indent, middle + shift * size, size)
    margin = size / 8
    canvas.line(
        QPointF(x + margin, middle), QPointF(x + width - margin, middle), canvas.look.colours.ink, 1.5
    )


def _draw_word(canvas: Canvas, word: _Word, x: float, middle: float, size: int) -> None:
    colours = canvas.look.colours
    baseline = _BASELINE
    italic = isinstance(word, Variable)
    if isinstance(word, Sub):
        baseline = _SUBSCRIPT_BASELINE
    elif isinstance(word, Sup):
        baseline = _SUPERSCRIPT_BASELINE
        italic = word.italic
    canvas.setFont(font(_type_size(word, size), serif=True, italic=italic))
    canvas.setPen(colours.faint if isinstance(word, Grey) else colours.ink)
    canvas.drawText(QPointF(x, middle + baseline * size), _text_of(canvas.look, word))


class Formula(Spoken, QWidget):
    """A widget that shows some lines of mathematics, and shrinks them to fit.

    `place` says where they go when there is room to spare: 0 is the left edge, and 1 the right.
    """

    def __init__(self, look: Look, name: Text, size: int = 24, place: float = 0.5) -> None:
        super().__init__()
        self.look = look
        self._largest_size = look.px(size)
        self._place = place
        self._lines: Sequence[Line] = ()
        self._ground = OwnGround(self, look)
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def spoken_description(self) -> str:
        return "\n".join(as_text(line, self.look.say) for line in self._lines)

    def show_lines(self, *lines: Line) -> None:
        if lines != self._lines:
            self._lines = lines
            self._ground.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            self._ground.paint(canvas)
            if self._lines:
                self._paint_lines(canvas)

    def _paint_lines(self, canvas: Canvas) -> None:
        heights = [_line_height(line) for line in self._lines]
        size, width = self._fit_to_width(min(self._largest_size, int(self.height() / sum(heights))))
        left = (self.width() - width) * self._place
        top = (self.height() - sum(heights) * size) / 2
        for line, height in zip(self._lines, heights, strict=True):
            draw_line(canvas, line, left, top + height * size / 2, size)
            top += height * size

    def _fit_to_width(self, size: int) -> tuple[int, float]:
        """The largest size of type, up to this one, at which the lines fit, and their width in it."""
        while True:
            width = max(line_width(self.look, line, size) for line in self._lines)
            if width <= self.width() or size <= _SMALLEST_SIZE:
                return size, width
            # Width is nearly in proportion to size, so this guess is close.
            size = min(size - 1, int(size * self.width() / width) + 1)
