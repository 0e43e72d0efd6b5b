"""The gradient of the cross-entropy by two slow routes."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import softmax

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
