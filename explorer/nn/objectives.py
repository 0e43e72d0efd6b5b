"""The losses that a network can be trained on, each with its error ∂L/∂z. Logits z and targets y are K×m."""

import math
from collections.abc import Callable
from typing import NamedTuple

from explorer.arrays import Floats
from explorer.maths.losses import cross_entropy, half_squared_loss
from explorer.maths.softmax import log_softmax, softmax


def cross_entropy_loss(z: Floats, y: Floats) -> Floats:
    return cross_entropy(log_softmax(z, axis=0), y, axis=0)


def cross_entropy_error(z: Floats, y: Floats) -> Floats:
    return softmax(z, axis=0) - y


def squared_loss(z: Floats, y: Floats) -> Floats:
    return half_squared_loss(softmax(z, axis=0), y, axis=0)


def squared_error(z: Floats, y: Floats) -> Floats:
    a = softmax(z, axis=0)
    return _through_softmax(a, a - y)


def double_softmax_loss(z: Floats, y: Floats) -> Floats:
    """The mistake of handing probabilities to a loss that expects logits."""
    return cross_entropy_loss(softmax(z, axis=0), y)


def double_softmax_error(z: Floats, y: Floats) -> Floats:
    a = softmax(z, axis=0)
    return _through_softmax(a, cross_entropy_error(a, y))


def double_softmax_floor(K: int) -> float:
    """The loss of a perfect one-hot prediction after the second softmax."""
    return math.log(math.e + K - 1) - 1


def _through_softmax(a: Floats, loss_by_a: Floats) -> Floats:
    """∂L/∂a times the Jacobian aₖ(δₖⱼ − aⱼ), without building it."""
    loss_by_z: Floats = a * (loss_by_a - (loss_by_a * a).sum(axis=0))
    return loss_by_z


class Objective(NamedTuple):
    loss: Callable[[Floats, Floats], Floats]
    error: Callable[[Floats, Floats], Floats]


OBJECTIVES = {
    "cross-entropy": Objective(cross_entropy_loss, cross_entropy_error),
    "double-softmax": Objective(double_softmax_loss, double_softmax_error),
    "squared": Objective(squared_loss, squared_error),
}
