"""The gradient of the cross-entropy by two slow routes, and the matched pairs of output and loss."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from explorer.arrays import Floats
from explorer.maths.notation import show
from explorer.maths.softmax import sigmoid, softmax

NUDGE = Decimal("1e-9")


@dataclass(frozen=True)
class LongWay:
    loss_by_a: Floats
    jacobian: Floats
    product: Floats


def long_way(z: Floats, target: int) -> LongWay:
    """The chain rule exactly as written, so that it breaks down where the written form does."""
    a = softmax(z)
    loss_by_a = np.zeros_like(a)
    jacobian = a[:, None] * (np.eye(len(a)) - a)
    with np.errstate(all="ignore"):
        loss_by_a[target] = -1 / a[target]
        return LongWay(loss_by_a, jacobian, (loss_by_a[:, None] * jacobian).sum(axis=0))


def finite_difference(z: Floats, target: int) -> Floats:
    """(L(z + h) − L(z − h)) / 2h for each logit, using no derivative at all.

    It works in 34 digits: in float64, a slope of 1e-9 beside a loss of 20 would be mostly rounding error.
    """
    with localcontext(Context(prec=34, traps=[])):
        top = Decimal(float(z.max()))
        logits = [Decimal(float(value)) - top for value in z]
        terms = [logit.exp() for logit in logits]
        factors = {NUDGE: NUDGE.exp(), -NUDGE: (-NUDGE).exp()}

        def loss(moved: int, by: Decimal) -> Decimal:
            total = sum(terms[:moved] + terms[moved + 1 :], terms[moved] * factors[by])
            return total.ln() - (logits[target] + (by if moved == target else 0))

        return np.array([float((loss(j, NUDGE) - loss(j, -NUDGE)) / (2 * NUDGE)) for j in range(len(z))])


def agree(slopes: Floats, shown: list[str]) -> list[bool]:
    """Whether each slope reads as `shown`, or misses it only by sitting on the edge between two roundings."""
    return [
        text in (show(slope * (1 - 1e-6)), show(slope * (1 + 1e-6)))
        for slope, text in zip(slopes.tolist(), shown, strict=True)
    ]


@dataclass(frozen=True)
class Chain:
    """An output a and the two factors of ∂L/∂z, for each z given."""

    a: Floats
    loss_by_a: Floats
    a_by_z: Floats
    # a − y, worked out without the factors.
    error: Floats

    @property
    def gradient(self) -> Floats:
        return self.loss_by_a * self.a_by_z


def sigmoid_cross_entropy(z: Floats, y: int) -> Chain:
    a, one_minus_a = sigmoid(z), sigmoid(-z)
    return Chain(a, -y / a + (1 - y) / one_minus_a, a * one_minus_a, -one_minus_a if y else a)


def linear_squared(z: Floats, y: int) -> Chain:
    return Chain(z, z - y, np.ones_like(z), z - y)


def softmax_cross_entropy(z: Floats, y: int) -> Chain:
    """The first of the logits (z, 0, 0). When y is 0 the second class is the true one."""
    a = softmax(np.stack([z, 0 * z, 0 * z], axis=-1))
    first, second = a[..., 0], a[..., 1]
    if y == 1:
        return Chain(first, -1 / first, first * 2 * second, -2 * second)
    return Chain(first, -1 / second, -second * first, first)


def sigmoid_squared(z: Floats, y: int) -> Chain:
    a = sigmoid(z)
    error = -sigmoid(-z) if y else a
    return Chain(a, error, a * sigmoid(-z), error)


PAIRS = (sigmoid_cross_entropy, linear_squared, softmax_cross_entropy, sigmoid_squared)
