"""An output and a loss that match give the gradient a − y. Here are three such pairs, and one that is not."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import log_sigmoid, log_softmax, sigmoid, softmax


@dataclass(frozen=True)
class Chain:
    """An output a, its loss and the two factors of ∂L/∂z, for each z given."""

    a: Floats
    loss: Floats
    loss_by_a: Floats
    a_by_z: Floats
    # a − y, worked out without the factors.
    error: Floats

    @property
    def gradient(self) -> Floats:
        return self.loss_by_a * self.a_by_z


def sigmoid_cross_entropy(z: Floats, y: int) -> Chain:
    a, one_minus_a = sigmoid(z), sigmoid(-z)
    return Chain(
        a,
        -log_sigmoid(z if y else -z),
        -y / a + (1 - y) / one_minus_a,
        a * one_minus_a,
        -one_minus_a if y else a,
    )


def linear_squared(z: Floats, y: int) -> Chain:
    return Chain(z, (z - y) ** 2 / 2, z - y, np.ones_like(z), z - y)


def softmax_cross_entropy(z: Floats, y: int) -> Chain:
    """The first of the logits (z, 0, 0). When y is 0 the second class is the true one."""
    logits = np.stack([z, 0 * z, 0 * z], axis=-1)
    a, loss = softmax(logits), -log_softmax(logits)[..., 1 - y]
    first, second = a[..., 0], a[..., 1]
    if y == 1:
        return Chain(first, loss, -1 / first, first * 2 * second, -2 * second)
    return Chain(first, loss, -1 / second, -second * first, first)


def sigmoid_squared(z: Floats, y: int) -> Chain:
    a = sigmoid(z)
    error = -sigmoid(-z) if y else a
    return Chain(a, error**2 / 2, error, a * sigmoid(-z), error)
