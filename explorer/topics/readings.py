"""Readings that several pages share.

A reading is a frozen value with all that a card shows. Its picture, the table on its back and what a screen
reader says all come from it, so they cannot disagree.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show_loss
from explorer.text import Text, one_line
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover, Readout
from explorer.values import Record

# A table of texts: a header, and then the rows.
Numbers = Sequence[Sequence[Text]]
# The loss axis ends at the first of these that is high enough, so that it seldom changes.
_LOSS_AXIS_TOPS = (4, 10, 20, 50, 100)
_POINTS_ON_LOSS_CURVE = 70
_MOST_TICKS = 30
# An end of an axis still has its tick if rounding has put that this many spacings outside.
_TICK_TOLERANCE = 1e-9
# A handle takes at least this many steps to cross its axis.
_FEWEST_STEPS = 25


def by_quantity(*rows: Sequence[Text]) -> Numbers:
    """A table of two columns, whose rows are each a quantity's name and its value."""
    return [[Message("Quantity"), Message("Value")], *rows]


def by_class(classes: Classes, *columns: tuple[Text, Sequence[Text]]) -> Numbers:
    """A table with a row for each class. Each column is a title and its cells.

    If a column has one more cell than there are classes, the table ends in a row of sums.
    """
    row_count = max(len(cells) for _, cells in columns)
    names = [*map(one_line, classes.names), Message("Sum")]
    rows: list[list[Text]] = [[name] for name in names[:row_count]]
    for _, cells in columns:
        for index, row in enumerate(rows):
            row.append(cells[index] if index < len(cells) else "")
    titles = [title for title, _ in columns]
    return [[Message("Class"), *titles], *rows]


def approximately(readout: Readout, result: str, cover: Cover) -> str:
    """The end of a line of arithmetic, such as " ≈ 0.408". It is empty until a lesson comes to the result."""
    if cover.omits(readout):
        return ""
    return f" ≈ {cover.text(readout, result)}"


def as_tuple(values: Iterable[float] | Floats) -> tuple[float, ...]:
    """Numbers as a tuple of plain floats, which a reading can hold and compare."""
    return tuple(map(float, values))


class Bars(Record, frozen=True):
    """A bar for each class, with its value as text."""

    classes: Classes
    # It is empty while the bars are covered. A height whose computation has broken down is NaN.
    heights: tuple[float, ...]
    texts: tuple[str, ...]
    # The sum of the bars.
    total: str = ""

    @property
    def texts_and_total(self) -> tuple[str, ...]:
        """The bars as a column of a table that ends in a row of sums."""
        return (*self.texts, self.total)


class LossDot(Record, frozen=True):
    """One prediction, as a dot on the curve of the loss."""

    loss: float
    # The true class's colour and marker. It is None for a soft target, or for several labels.
    mark: int | None
    label: str = ""
    probability_text: str = ""

    @property
    def probability(self) -> float:
        """The probability a whose loss −ln a this is."""
        return math.exp(-self.loss)


class LossCurve(Record, frozen=True):
    """The curve L = −ln a, with some predictions on it and a level of loss to compare them with."""

    dots: tuple[LossDot, ...]
    x_title: Text
    level: float | None = None
    level_label: Text = ""
    y_title: Text = ""

    @property
    def top(self) -> float:
        """The top of the loss axis. A dot that no axis could hold does not stretch it."""
        losses = [dot.loss for dot in self.dots if dot.loss <= _LOSS_AXIS_TOPS[-1]]
        highest = max(losses, default=0)
        return next(top for top in _LOSS_AXIS_TOPS if highest <= top)

    def points(self) -> Floats:
        """The points of the curve. Each row is a probability and its loss."""
        # Squaring puts more of the points at low losses, where the probability changes fastest.
        losses = self.top * np.linspace(0, 1, _POINTS_ON_LOSS_CURVE) ** 2
        return np.column_stack([np.exp(-losses), losses])

    def level_row(self) -> Numbers:
        """The rows that the level adds to a table: one, or none if there is no level."""
        if self.level is None:
            return []
        return [[self.level_label, show_loss(self.level)]]


class Axis(Record, frozen=True):
    """A range of numbers with evenly spaced ticks."""

    low: float
    high: float
    # The distance between two ticks.
    spacing: float

    @classmethod
    def around(cls, low: float, high: float, marks: float = 4) -> "Axis":
        """An axis with round ends that holds this range, and has about `marks` ticks."""
        spacing = round_up((high - low) / marks)
        round_low = math.floor(low / spacing) * spacing
        round_high = math.ceil(high / spacing) * spacing
        return cls(round_low, round_high, spacing)

    @property
    def step(self) -> float:
        """The amount by which a handle moves along the axis: a small power of ten."""
        return _power_of_ten_below((self.high - self.low) / _FEWEST_STEPS)

    def ticks(self) -> list[float]:
        """The multiples of the spacing that lie on the axis."""
        first = math.ceil(self.low / self.spacing - _TICK_TOLERANCE)
        last = math.floor(self.high / self.spacing + _TICK_TOLERANCE)
        multiples = range(first, last + 1)[:_MOST_TICKS]
        return [multiple * self.spacing for multiple in multiples]

    def share(self, value: float) -> float:
        """How far along the axis a value is, from 0 at the low end to 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def at(self, share: float) -> float:
        """The value that is this share of the way along the axis."""
        return self.low + share * (self.high - self.low)


def round_up(value: float) -> float:
    """The first number from `value` upwards that is 1, 2 or 5 times a power of ten."""
    power = _power_of_ten_below(value)
    # A value that only just passes a round number, by a rounding error, counts as that number.
    least = value * 0.999
    return next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= least)


def _power_of_ten_below(value: float) -> float:
    """The largest power of ten that is no more than this value."""
    return float(10.0 ** math.floor(math.log10(value)))
