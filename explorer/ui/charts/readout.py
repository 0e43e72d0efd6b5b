"""The values under the pointer: a line down the plot, a dot on each curve, and a box with the numbers."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.text import Text
from explorer.ui.charts.ink import Ink
from explorer.ui.style.fonts import text_width
from explorer.values import Record

# The height of a line of the box, as a multiple of the size of its type.
_LINE_HEIGHT = 1.35


class CurveValue(NamedTuple):
    """One curve's part of a readout: its height in data units, its colour, and its line in the box."""

    y: float
    colour: QColor
    text: Text
    # Its dot is hollow, as held-out points are.
    hollow: bool = False

    def paint_dot(self, ink: Ink, centre: QPointF) -> None:
        fill = ink.look.colours.card if self.hollow else self.colour
        ink.canvas.disc(centre, 3.5, fill, ink.canvas.stroke(self.colour, 2))


class Readout(Record, frozen=True):
    """The values of some curves at one x. The heading says which x that is."""

    x: float
    heading: Text
    values: list[CurveValue]

    def paint(self, ink: Ink, pointer: QPointF) -> None:
        """Paint it, with its box beside the pointer."""
        colours = ink.look.colours
        ink.lines([(self.x, ink.bounds.bottom), (self.x, ink.bounds.top)], colours.faint, 1)
        for value in self.values:
            if ink.shows(self.x, value.y):
                value.paint_dot(ink, ink.at(self.x, value.y))
        self._paint_box(ink, pointer)

    def _paint_box(self, ink: Ink, pointer: QPointF) -> None:
        look = ink.look
        padding = look.px(7)
        key_width = look.px(14)
        line_height = look.small * _LINE_HEIGHT
        widths = [key_width + text_width(look.say(value.text), look.small) for value in self.values]
        widths.append(text_width(look.say(self.heading), look.small, True))
        box = _box_beside(ink, pointer, max(widths) + 2 * padding + 1, len(widths) * line_height + padding)
        ink.canvas.box(box, look.colours.card, ink.canvas.stroke(look.colours.faint), 5)
        line = QRectF(box.left() + padding, box.top() + padding / 2, box.width() - 2 * padding, line_height)
        ink.canvas.write(line, self.heading, look.small, bold=True)
        for value in self.values:
            line.translate(0, line_height)
            value.paint_dot(ink, QPointF(line.left() + look.px(4), line.center().y()))
            ink.canvas.write(line.adjusted(key_width, 0, 0, 0), value.text, look.small)


def _box_beside(ink: Ink, pointer: QPointF, width: float, height: float) -> QRectF:
    """A box to the right of the pointer, or else to its left, that stays on the plot."""
    gap = ink.look.px(16)
    width = min(width, ink.rect.right())
    left = pointer.x() + gap
    if left + width > ink.rect.right():
        left = max(pointer.x() - gap - width, 0)
    top = max(min(pointer.y() + gap, ink.rect.bottom() - height), 0)
    return QRectF(left, top, width, height)
