"""The losses that a network can be trained on, each with its error ∂L/∂z.

The logits z and the targets y are K×m, and a = softmax(z). A loss has one number for each example, with
shape (m,). An error is K×m, and is where backpropagation starts.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from explorer.arrays import Floats
from explorer.maths.losses import cross_entropy, half_squared_loss
from explorer.maths.softmax import log_softmax, softmax


def cross_entropy_loss(z: Floats, y: Floats) -> Floats:
    """The cross-entropy, L = −Σₖ yₖ ln aₖ."""
    log_a = log_softmax(z, axis=0)
    return cross_entropy(log_a, y, axis=0)


def cross_entropy_error(z: Floats, y: Floats) -> Floats:
    """The cross-entropy's error, ∂L/∂z = a − y."""
    a = softmax(z, axis=0)
    return a - y


def squared_loss(z: Floats, y: Floats) -> Floats:
    """The squared loss of the probabilities, L = ½ Σₖ (aₖ − yₖ)²."""
    a = softmax(z, axis=0)
    return half_squared_loss(a, y, axis=0)


def squared_error(z: Floats, y: Floats) -> Floats:
    """The squared loss's error. Here a − y is only ∂L/∂a, and must still go back through softmax."""
    a = softmax(z, axis=0)
    return _back_through_softmax(a, loss_by_a=a - y)


def double_softmax_loss(z: Floats, y: Floats) -> Floats:
    """The loss after a common mistake: handing probabilities to a cross-entropy that expects logits."""
    a = softmax(z, axis=0)
    return cross_entropy_loss(a, y)


def double_softmax_error(z: Floats, y: Floats) -> Floats:
    """That mistake's error: ∂L/∂a = softmax(a) − y, taken back through the first softmax."""
    a = softmax(z, axis=0)
    return _back_through_softmax(a, loss_by_a=cross_entropy_error(a, y))


def double_softmax_floor(K: int) -> float:
    """The lowest loss that the mistake allows, −ln(e / (e + K − 1)), which a one-hot prediction has."""
    return math.log(math.e + K - 1) - 1


def _back_through_softmax(a: Floats, loss_by_a: Floats) -> Floats:
    """∂L/∂z from ∂L/∂a. Multiplying by softmax's Jacobian gives ∂L/∂zⱼ = aⱼ(∂L/∂aⱼ − Σₖ aₖ ∂L/∂aₖ)."""
    weighted_mean = (loss_by_a * a).sum(axis=0)
    loss_by_z: Floats = a * (loss_by_a - weighted_mean)
    return loss_by_z


class Objective(NamedTuple):
    """A loss to train on, and its error ∂L/∂z. Both are functions of z and y."""

    loss: Callable[[Floats, Floats], Floats]
    error: Callable[[Floats, Floats], Floats]


OBJECTIVES = {
    "cross-entropy": Objective(cross_entropy_loss, cross_entropy_error),
    "double-softmax": Objective(double_softmax_loss, double_softmax_error),
    "squared": Objective(squared_loss, squared_error),
}
