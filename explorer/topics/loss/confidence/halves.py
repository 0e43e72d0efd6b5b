"""Dividing a model's logits into the rows that choose the temperature and the rows that judge it."""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Indices

# How many standard deviations beyond chance the two halves' classes must differ, to count as taking turns.
_BEYOND_CHANCE = 10


class Halves(NamedTuple):
    """The indices of the rows in each half, in order."""

    fitted: Indices
    judged: Indices
    # Whether the halves were drawn by lot. If not, they are the even rows and the odd rows.
    is_drawn: bool


def halves_of(labels: Indices) -> Halves:
    """The even rows and the odd rows, unless those have different classes, as labels 0, 1, 0, 1, … do.

    Then one row of each neighbouring pair is drawn for judging. The draw is the same every time.
    """
    rows = np.arange(len(labels))
    judged = rows[1::2]
    is_drawn = _classes_take_turns(labels)
    if is_drawn:
        judged = judged - np.random.default_rng(0).integers(2, size=len(judged))
    return Halves(np.delete(rows, judged), judged, is_drawn)


def _classes_take_turns(labels: Indices) -> bool:
    """Whether the classes of the even and the odd rows differ by far more than chance, by a χ² test."""
    totals = np.bincount(labels)
    in_odd_rows = np.bincount(labels[1::2], minlength=len(totals))
    in_even_rows = totals - in_odd_rows
    occurs = totals > 0
    chi_squared = ((in_even_rows - in_odd_rows)[occurs] ** 2 / totals[occurs]).sum()
    degrees_of_freedom = max(int(occurs.sum()) - 1, 1)
    standard_deviation = np.sqrt(2 * degrees_of_freedom)
    return bool(chi_squared > degrees_of_freedom + _BEYOND_CHANCE * standard_deviation)
