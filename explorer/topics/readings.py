"""Readings that several pages share.

A reading is a frozen value with all that a card shows. Its picture, the table on its back and what a screen
reader says all come from it, so they cannot disagree.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show_loss
from explorer.text import Text, one_line
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover, Readout

# A header, and then the rows.
Numbers = Sequence[Sequence[Text]]
_LOSS_AXIS_TOPS = (4, 10, 20, 50, 100)


def by_quantity(*rows: Sequence[Text]) -> Numbers:
    return [[Message("Quantity"), Message("Value")], *rows]


def by_class(classes: Classes, *columns: tuple[Text, Sequence[Text]]) -> Numbers:
    """A row for each class, and a row of sums if the columns have one more entry."""
    names = [*map(one_line, classes.names), Message("Sum")][: max(len(cells) for _, cells in columns)]
    rows = [
        [name, *(cells[k] if k < len(cells) else "" for _, cells in columns)] for k, name in enumerate(names)
    ]
    return [[Message("Class"), *(title for title, _ in columns)], *rows]


def approximately(readout: Readout, result: str, cover: Cover) -> str:
    """The end of a line of arithmetic, such as " ≈ 0.408". It is empty until a lesson comes to the result."""
    if cover.omits(readout):
        return ""
    return f" ≈ {cover.text(readout, result)}"


def as_tuple(values: Iterable[float] | Floats) -> tuple[float, ...]:
    return tuple(map(float, values))


@dataclass(frozen=True)
class Bars:
    """A bar for each class. One that is covered has no height, and one that has broken down is NaN."""

    classes: Classes
    heights: tuple[float, ...]
    texts: tuple[str, ...]
    total: str = ""


@dataclass(frozen=True)
class LossDot:
    loss: float
    # None for a soft target, or for several labels.
    mark: int | None
    label: str = ""
    probability_text: str = ""

    @property
    def probability(self) -> float:
        return math.exp(-self.loss)


@dataclass(frozen=True)
class LossCurve:
    """L = −ln a with some predictions on it, and a level to compare them with."""

    dots: tuple[LossDot, ...]
    x_title: Text
    level: float | None = None
    level_label: Text = ""

    @property
    def top(self) -> float:
        highest = max((dot.loss for dot in self.dots if dot.loss <= _LOSS_AXIS_TOPS[-1]), default=0)
        return next(top for top in _LOSS_AXIS_TOPS if highest <= top)

    def points(self) -> Floats:
        losses = self.top * np.linspace(0, 1, 70) ** 2
        return np.column_stack([np.exp(-losses), losses])

    def level_row(self) -> Numbers:
        return [] if self.level is None else [[self.level_label, show_loss(self.level)]]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    # Between two marks.
    spacing: float

    @classmethod
    def around(cls, low: float, high: float, marks: float = 4) -> "Axis":
        spacing = round_up((high - low) / marks)
        return cls(math.floor(low / spacing) * spacing, math.ceil(high / spacing) * spacing, spacing)

    @property
    def step(self) -> float:
        """A round amount, a little too small to see, for a handle to move by."""
        return float(10.0 ** math.floor(math.log10((self.high - self.low) / 25)))

    def ticks(self) -> list[float]:
        first, last = math.ceil(self.low / self.spacing - 1e-9), math.floor(self.high / self.spacing + 1e-9)
        return [index * self.spacing for index in range(first, last + 1)[:30]]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def at(self, share: float) -> float:
        return self.low + share * (self.high - self.low)


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = float(10.0 ** math.floor(math.log10(value)))
    return next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= value * 0.999)
