"""Ways to get softmax wrong: overflow, and dividing without exponentiating."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats


@dataclass(frozen=True)
class MachineSoftmax:
    """Softmax as the machine computes it, with every inf and NaN left in."""

    inputs: Floats
    exponentials: Floats
    total: float
    probabilities: Floats


def naive_and_stable(z: Floats, shift: float, precision: str) -> tuple[MachineSoftmax, MachineSoftmax]:
    """Softmax of z + shift in "float32" or "float64": as written, and with the maximum subtracted."""
    with np.errstate(all="ignore"):
        stored = (z + shift).astype(precision)
        return _as_written(stored), _as_written(stored - stored.max())


def _as_written(z: Floats) -> MachineSoftmax:
    exponentials = np.exp(z)
    total = exponentials.sum()
    return MachineSoftmax(z, exponentials, float(total), exponentials / total)


def divide_by_sum(z: Floats) -> Floats:
    """z / Σz, which gives probabilities only while no score is negative."""
    total = math.fsum(z)
    # 0.1 + 0.2 − 0.3 is zero to the person who typed it.
    if math.isfinite(total) and abs(total) <= np.finfo(float).eps * np.abs(z).sum() / 2:
        total = 0.0
    with np.errstate(all="ignore"):
        return z / total
