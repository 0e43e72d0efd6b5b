"""The losses that a model can be trained on.

Logits z and one-hot targets y are K×m, one example per column. Each function returns the m losses and
∂L/∂z. They repeat a little of `maths` without its argument checks, which would cost more than a whole step.
"""

import math
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats

_ones = lru_cache(maxsize=16)(np.ones)


def _column_sums(matrix: Floats) -> Floats:
    """As a product with a row of ones, which takes less than half the time of `sum`."""
    sums: Floats = _ones(len(matrix)).dot(matrix)
    return sums


def cross_entropy(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    shifted = z - np.maximum.reduce(z)
    a = np.exp(shifted)
    total = _column_sums(a)
    a /= total
    return np.log(total) - _column_sums(y * shifted), a - y


def double_softmax(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The mistake of handing probabilities to a loss that expects logits."""
    a = softmax_of_columns(z)
    losses, loss_by_a = cross_entropy(a, y)
    return losses, _through_softmax(a, loss_by_a)


def double_softmax_floor(classes: int) -> float:
    """The loss of a perfect one-hot prediction after the second softmax."""
    return math.log(math.e + classes - 1) - 1


def squared(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    a = softmax_of_columns(z)
    return ((a - y) ** 2).sum(axis=0) / 2, _through_softmax(a, a - y)


def softmax_of_columns(z: Floats) -> Floats:
    exponentials = np.exp(z - z.max(axis=0))
    a: Floats = exponentials / exponentials.sum(axis=0)
    return a


def _through_softmax(a: Floats, loss_by_a: Floats) -> Floats:
    """∂L/∂a times the Jacobian aₖ(δₖⱼ − aⱼ), without building it."""
    loss_by_z: Floats = a * (loss_by_a - (loss_by_a * a).sum(axis=0))
    return loss_by_z


OBJECTIVES = {"cross-entropy": cross_entropy, "double-softmax": double_softmax, "squared": squared}
