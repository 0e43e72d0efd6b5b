"""The gradient of the cross-entropy by two slow routes, which confirm the short formula a − y.

Each takes the K logits of one example, and the index of its true class.
"""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import softmax

# The ε by which a finite difference moves a logit.
NUDGE = Decimal("1e-9")
# In float64's 16 digits, a derivative of 1e-9 beside a loss of 20 would be mostly rounding error.
_FINITE_DIFFERENCE_DIGITS = 34


@dataclass(frozen=True)
class LongWay:
    """The two factors of the chain rule ∂L/∂zⱼ = Σₖ ∂L/∂aₖ · ∂aₖ/∂zⱼ, and their product."""

    # ∂L/∂a, with shape (K,).
    loss_by_a: Floats
    # ∂aₖ/∂zⱼ in row k and column j, with shape (K, K).
    jacobian: Floats
    # ∂L/∂z, with shape (K,).
    product: Floats


def long_way(z: Floats, target: int) -> LongWay:
    """The gradient by the chain rule, exactly as written, so that it breaks down where that form does."""
    a = softmax(z)
    jacobian = a[:, None] * (np.eye(len(a)) - a)
    with np.errstate(all="ignore"):
        # L = −ln a of the true class, so no other probability has a derivative.
        loss_by_a = np.zeros_like(a)
        loss_by_a[target] = -1 / a[target]
        product = (loss_by_a[:, None] * jacobian).sum(axis=0)
    return LongWay(loss_by_a, jacobian, product)


def finite_difference(z: Floats, target: int) -> Floats:
    """The gradient with no calculus: (L(zⱼ + ε) − L(zⱼ − ε)) / 2ε for each logit j, with shape (K,)."""
    with localcontext(Context(prec=_FINITE_DIFFERENCE_DIGITS, traps=[])):
        largest = Decimal(float(z.max()))
        logits = [Decimal(float(logit)) - largest for logit in z]
        exponentials = [logit.exp() for logit in logits]
        # Since e^(z + ε) = e^z · e^ε, moving a logit only multiplies its exponential by one of these.
        factors = {NUDGE: NUDGE.exp(), -NUDGE: (-NUDGE).exp()}

        def loss_after_moving(j: int, step: Decimal) -> Decimal:
            """L = ln Σₖ e^zₖ − z of the true class, once `step` has been added to logit j."""
            moved = exponentials[j] * factors[step]
            unmoved = exponentials[:j] + exponentials[j + 1 :]
            true_logit = logits[target]
            if j == target:
                true_logit += step
            return sum(unmoved, start=moved).ln() - true_logit

        gradient = np.empty(len(z))
        for j in range(len(z)):
            rise = loss_after_moving(j, NUDGE) - loss_after_moving(j, -NUDGE)
            gradient[j] = float(rise / (2 * NUDGE))
        return gradient
