"""Pairs of an output function and a loss. When the two match, the gradient ∂L/∂z is simply a − y.

Here are three pairs that match, and one that does not. Each function takes a target y of 0 or 1 and an array
of logits z, which it treats one by one, so that the result can be plotted against z.
"""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import log_sigmoid, log_softmax, sigmoid, softmax


@dataclass(frozen=True)
class Chain:
    """The chain from z to the output a to the loss L, with each link's derivative. All have z's shape."""

    a: Floats
    loss: Floats
    # ∂L/∂a
    loss_by_a: Floats
    # ∂a/∂z
    a_by_z: Floats
    # a − y, worked out without the two derivatives, so that it can be compared with their product.
    error: Floats

    @property
    def gradient(self) -> Floats:
        """∂L/∂z = ∂L/∂a · ∂a/∂z, by the chain rule."""
        return self.loss_by_a * self.a_by_z


def sigmoid_cross_entropy(z: Floats, y: int) -> Chain:
    """Logistic regression's pair: a = σ(z), and L = −y ln a − (1 − y) ln(1 − a)."""
    a = sigmoid(z)
    # σ(−z) is 1 − a with all its digits, even where a rounds to 1.
    one_minus_a = sigmoid(-z)
    if y == 1:
        loss = -log_sigmoid(z)
        error = -one_minus_a
    else:
        loss = -log_sigmoid(-z)
        error = a
    loss_by_a = -y / a + (1 - y) / one_minus_a
    return Chain(a=a, loss=loss, loss_by_a=loss_by_a, a_by_z=a * one_minus_a, error=error)


def linear_squared(z: Floats, y: int) -> Chain:
    """Linear regression's pair: a = z, and L = ½(a − y)²."""
    error = z - y
    return Chain(a=z, loss=error**2 / 2, loss_by_a=error, a_by_z=np.ones_like(z), error=error)


def softmax_cross_entropy(z: Floats, y: int) -> Chain:
    """Softmax regression's pair, for the logits (z, 0, 0). The output a is the first class's probability.

    The true class is the first when y is 1, and the second when y is 0. The loss depends on z through the
    true class's probability, so the two derivatives are those of that probability.
    """
    zeros = np.zeros_like(z)
    logits = np.stack([z, zeros, zeros], axis=-1)
    a = softmax(logits)
    log_a = log_softmax(logits)
    first = a[..., 0]
    second = a[..., 1]
    if y == 1:
        # The other two classes are equal, and hold all that the first lacks of 1.
        one_minus_first = 2 * second
        return Chain(
            a=first,
            loss=-log_a[..., 0],
            loss_by_a=-1 / first,
            a_by_z=first * one_minus_first,
            error=-one_minus_first,
        )
    return Chain(a=first, loss=-log_a[..., 1], loss_by_a=-1 / second, a_by_z=-second * first, error=first)


def sigmoid_squared(z: Floats, y: int) -> Chain:
    """A pair that does not match: a = σ(z), and L = ½(a − y)².

    Its gradient is (a − y)·a(1 − a), which nearly vanishes when the prediction is confident and wrong.
    """
    a = sigmoid(z)
    one_minus_a = sigmoid(-z)
    error = -one_minus_a if y == 1 else a
    return Chain(a=a, loss=error**2 / 2, loss_by_a=error, a_by_z=a * one_minus_a, error=error)
