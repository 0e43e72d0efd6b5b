"""The right half of the picture Step by step: the stack of exponentials, and that stack rescaled to 1."""

import math
from collections.abc import Iterator
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.notation.formula import Line, Sup, Variable
from explorer.topics.parts import part
from explorer.topics.softmax.steps import Steps
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.patches import Patch
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import fitted_name, text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import draw_line, line_width
from explorer.values import Record

# Where the second and the third step begin, in percent of the picture's width.
ADD_UP_AT = 53
DIVIDE_AT = 74
# The width of a stack, as a share of the picture's.
_STACK_WIDTH = 0.095
# The height of the rescaled stack, which stands for 1, as a share of the picture's.
_HEIGHT_OF_ONE = 0.68
# On a colour that is brighter than this, out of 255, text is dark.
_BRIGHT = 140


class _Stack(Record, frozen=True):
    """A column of the picture, and the slice that each class has in it from the floor up."""

    column: QRectF
    slices: list[QRectF]

    @classmethod
    def of(cls, heights: list[float], left: float, width: float, area: QRectF) -> "_Stack":
        """A stack of these heights, which are shares of the height of `area`."""
        slices = []
        for height, level in zip(heights, accumulate(heights), strict=True):
            top = area.bottom() - level * area.height()
            slices.append(QRectF(left, top, width, height * area.height()))
        return cls(QRectF(left, area.top(), width, area.height()), slices)


class Stacks:
    """The two stacks in one frame. They stand on the floor of `area`, in a picture that is `width` wide.

    `heights` and `shares` are the exponentials and the probabilities, as far as these have glided.
    """

    def __init__(
        self, look: Look, steps: Steps, area: QRectF, width: int, heights: list[float], shares: list[float]
    ) -> None:
        self._look = look
        self._steps = steps
        self._area = area
        self._width = width
        stacked = heights if steps.stacked else []
        rescaled = [share * _HEIGHT_OF_ONE for share in shares]
        self._summed = _Stack.of(stacked, width * ADD_UP_AT / 100, width * _STACK_WIDTH, area)
        self._divided = _Stack.of(rescaled, width * DIVIDE_AT / 100, width * _STACK_WIDTH, area)

    def paint(self, canvas: Canvas, labelled: list[int]) -> list[Patch]:
        """Paint both stacks. The `labelled` classes have their probabilities written beside the second.

        Returns where those labels found room.
        """
        self._paint_bands(canvas)
        self._paint_slices(canvas, self._summed)
        self._paint_slices(canvas, self._divided)
        self._write_exponentials(canvas)
        self._write_total(canvas, self._summed, self._steps.exponentials.total)
        self._write_total(canvas, self._divided, self._steps.softmax.total)
        self._write_formulas(canvas)
        return self._write_probabilities(canvas, labelled) if self._divided.slices else []

    def patches(self, height: int) -> Iterator[Patch]:
        """The first stack as a whole, with its total and its formula, and each slice of both stacks."""
        column = self._summed.column
        below = QRectF(column.left(), column.bottom(), column.width(), height - column.bottom())
        overhang = column.width() / 3
        top = self._summed.slices[-1].top() if self._summed.slices else column.bottom()
        yield Patch(QRectF(column.left(), top, column.width(), column.bottom() - top), [part("sum")])
        yield Patch(QRectF(column.left() - overhang, 0, column.width() + 2 * overhang, top), [part("sum")])
        yield Patch(below.adjusted(0, 0, -self._look.px(14), 0), [part("sum")])
        for kind, stack in (("exponential", self._summed), ("probability", self._divided)):
            for index, rect in enumerate(stack.slices):
                yield Patch(rect, [part("class", index), part(kind, index)])

    def _colour(self, index: int) -> QColor:
        return self._look.classes[self._steps.scores.classes.marks[index]]

    def _paint_bands(self, canvas: Canvas) -> None:
        """Paint a pale band from each slice of the first stack to the same slice of the second."""
        seam = canvas.stroke(self._look.colours.card, 1.5)
        for index, (left, right) in enumerate(zip(self._summed.slices, self._divided.slices, strict=False)):
            corners = [left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()]
            # A seam would hide a thin band altogether.
            edge = seam if left.height() > 5 else None
            canvas.polygon(corners, self._look.pale(self._colour(index), 0.2), edge)

    def _paint_slices(self, canvas: Canvas, stack: _Stack) -> None:
        for index, rect in enumerate(stack.slices):
            gap = min(rect.height() / 4, 1.5)
            canvas.fillRect(rect.adjusted(0, gap, 0, 0), self._colour(index))

    def _write_exponentials(self, canvas: Canvas) -> None:
        """Write each exponential on its slice, if it fits there."""
        size = self._look.value
        for index, rect in enumerate(self._summed.slices):
            text = self._steps.exponentials.texts[index]
            if rect.height() > size * 1.15 and text_width(text, size, bold=True) < rect.width():
                canvas.write(rect, text, size, _legible_on(self._colour(index)), CENTRE, bold=True)

    def _write_total(self, canvas: Canvas, stack: _Stack, total: str) -> None:
        """Write a stack's total above it, or above the place where it will be."""
        size = self._look.value
        column = stack.column
        top = column.bottom() - column.height() / 3
        if stack.slices:
            top = stack.slices[-1].top()
        overhang = column.width() / 3
        box = QRectF(column.left() - overhang, top - size * 1.6, column.width() + 2 * overhang, size * 1.5)
        canvas.write(box, total, round(size * 1.3), align=CENTRE, bold=True)

    def _write_probabilities(self, canvas: Canvas, labelled: list[int]) -> list[Patch]:
        """Label the second stack from the floor up. Each label is as near its slice as the last allows."""
        size = self._look.value
        left = self._divided.column.right() + self._look.px(6)
        room = self._width - left
        labels = Labels(None, QRectF(left, 0, room, self._area.bottom() + size))
        top_of_last_label = math.inf
        patches = []
        for index in sorted(labelled):
            middle = min(self._divided.slices[index].center().y(), top_of_last_label - size * 0.62)
            if rect := labels.place(room, size * 1.2, [QPointF(left + room / 2, middle)]):
                self._write_probability(canvas, index, rect)
                top_of_last_label = rect.top()
                patches.append(Patch(rect, [part("class", index), part("probability", index)]))
        return patches

    def _write_probability(self, canvas: Canvas, index: int, rect: QRectF) -> None:
        """Write one class's marker, probability and name in a line."""
        look = self._look
        classes = self._steps.scores.classes
        text = self._steps.softmax.texts[index]
        canvas.marker(QPointF(rect.left() + look.px(7), rect.center().y()), classes.marks[index], look.px(12))
        rest = rect.adjusted(look.px(18), 0, 0, 0)
        canvas.write(rest, text, look.value, bold=True)
        rest.setLeft(rest.left() + text_width(text, look.value, bold=True) + look.px(12))
        name, size = fitted_name(look.say(classes.short_name(index)), rest.width() - 2, look.value, look.tiny)
        canvas.write(rest, name, size)

    def _write_formulas(self, canvas: Canvas) -> None:
        """Write each stack's formula under it, and the division between them."""
        look = self._look
        steps = self._steps
        summed = self._summed.column
        divided = self._divided.column
        size = look.px(26)
        middle = self._area.bottom() + look.px(14) + look.value * 1.3
        exponential = exponential_formula(steps)
        total: Line = ("Σ ", *exponential)
        if steps.shows_sum:
            draw_line(canvas, total, summed.center().x() - line_width(look, total, size) / 2, middle, size)
        if steps.shows_division:
            probability: Line = (Variable("a"), " = ", *exponential, " / ", *total)
            draw_line(canvas, probability, divided.left() + look.px(8), middle, size)
        if steps.shows_division and steps.stacked:
            width = divided.left() - summed.right() + look.px(16)
            between = QRectF(summed.right() - look.px(14), middle - size, width, 2 * size)
            canvas.write(between, f"÷ {steps.exponentials.total}", look.value, look.colours.muted, CENTRE)


def exponential_formula(steps: Steps) -> Line:
    """The formula e^z, or e^(z/T) at any temperature but 1."""
    exponent = "z" if steps.temperature == 1 else "z/T"
    return Variable("e"), Sup(exponent, italic=True)


def _legible_on(colour: QColor) -> QColor:
    """A colour for text that can be read on this one."""
    brightness = 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue()
    return QColor("#1c2330" if brightness > _BRIGHT else "white")
