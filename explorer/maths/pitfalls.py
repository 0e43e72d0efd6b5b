"""Two ways to get softmax wrong: letting it overflow, and dividing without exponentiating.

Each function takes the K logits of one example.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats

# The largest relative error in storing a number as a float64.
_ROUNDING_ERROR = np.finfo(float).eps / 2


@dataclass(frozen=True)
class MachineSoftmax:
    """The steps of softmax as the machine computes them, with every inf and NaN left in."""

    inputs: Floats
    exponentials: Floats
    # The sum of the exponentials.
    total: float
    probabilities: Floats


def naive_and_stable(z: Floats, shift: float, precision: str) -> tuple[MachineSoftmax, MachineSoftmax]:
    """Softmax of z + shift, twice: as the formula is written, and with the largest logit subtracted first.

    `precision` is "float32", in which e^z overflows above z ≈ 88.7, or "float64", where that is 709.8.
    """
    with np.errstate(all="ignore"):
        stored = (z + shift).astype(precision)
        naive = _as_written(stored)
        stable = _as_written(stored - stored.max())
    return naive, stable


def _as_written(z: Floats) -> MachineSoftmax:
    """The steps of aₖ = e^zₖ / Σⱼ e^zⱼ, with no precaution."""
    exponentials = np.exp(z)
    total = exponentials.sum()
    return MachineSoftmax(z, exponentials, float(total), exponentials / total)


def divide_by_sum(z: Floats) -> Floats:
    """The shares zₖ / Σⱼ zⱼ, which are probabilities only while no score is negative."""
    total = math.fsum(z)
    # 0.1 + 0.2 − 0.3 is zero to the person who typed it, so a sum within rounding error of zero is zero.
    if math.isfinite(total) and abs(total) <= _ROUNDING_ERROR * np.abs(z).sum():
        total = 0.0
    with np.errstate(all="ignore"):
        return z / total
