"""Formulas whose numbers change on every frame, drawn as real text with scripts and fractions."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.ui.drawing import font, painter_on, pen, text_width
from explorer.ui.theme import colours, px

_SCRIPT = 0.7


@dataclass(frozen=True)
class Sub:
    text: str


@dataclass(frozen=True)
class Sup:
    text: str


@dataclass(frozen=True)
class Grey:
    text: str


@dataclass(frozen=True)
class Fraction:
    above: "Line"
    below: "Line"


Part = str | Sub | Sup | Grey | Fraction
Line = Sequence[Part]


def as_text(line: Line) -> str:
    def spell(part: Part) -> str:
        if isinstance(part, Fraction):
            return f"({as_text(part.above)})/({as_text(part.below)})"
        return part if isinstance(part, str) else {Sub: "_", Sup: "^", Grey: ""}[type(part)] + part.text

    return "".join(map(spell, line))


def _width(line: Line, size: int) -> float:
    total = 0.0
    for part in line:
        if isinstance(part, Fraction):
            total += max(_width(part.above, size), _width(part.below, size)) + size / 2
        else:
            scale = _SCRIPT if isinstance(part, Sub | Sup) else 1
            total += text_width(
                part if isinstance(part, str) else part.text, round(size * scale), False, True
            )
    return total


def _height(line: Line) -> float:
    """In units of the type size."""
    return 2.9 if any(isinstance(part, Fraction) for part in line) else 1.4


def _draw(painter: QPainter, line: Line, x: float, middle: float, size: int) -> None:
    for part in line:
        width = _width([part], size)
        if isinstance(part, Fraction):
            for half, shift in ((part.above, -0.68), (part.below, 0.78)):
                _draw(painter, half, x + (width - _width(half, size)) / 2, middle + shift * size, size)
            painter.setPen(pen(colours().ink, 1.5))
            painter.drawLine(QPointF(x + size / 8, middle), QPointF(x + width - size / 8, middle))
        else:
            drop = 0.56 if isinstance(part, Sub) else -0.08 if isinstance(part, Sup) else 0.32
            painter.setFont(font(round(size * (_SCRIPT if isinstance(part, Sub | Sup) else 1)), False, True))
            painter.setPen(colours().faint if isinstance(part, Grey) else colours().ink)
            painter.drawText(QPointF(x, middle + drop * size), part if isinstance(part, str) else part.text)
        x += width


class Formula(QWidget):
    def __init__(self, name: str, size: int = 26) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self._size = px(size)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_lines(self, *lines: Line) -> None:
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleDescription("\n".join(map(as_text, lines)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._lines:
            return
        height = sum(map(_height, self._lines))
        size = min(self._size, int(self.height() / height))
        while (width := max(_width(line, size) for line in self._lines)) > self.width() and size > 4:
            size = min(size - 1, int(size * self.width() / width) + 1)
        top = (self.height() - height * size) / 2
        with painter_on(self) as painter:
            for line in self._lines:
                _draw(painter, line, (self.width() - width) / 2, top + _height(line) * size / 2, size)
                top += _height(line) * size
