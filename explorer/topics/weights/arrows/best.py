"""The cost that gradient descent approaches, found much sooner by Newton's method.

The cost of a linear model is convex, so both methods head for the same minimum from any start.
"""

from functools import lru_cache

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import softmax
from explorer.runs.snapshot import EncodedData
from explorer.topics.weights.linear import BIAS, INPUTS, logits, mean_loss

_MOST_STEPS = 40
_MOST_HALVINGS = 20
# Newton's method stops when a step gains less than this.
_NEGLIGIBLE = 1e-9
# Adding the same number to every bias changes nothing. This much curvature keeps the steps finite even so.
_LEAST_CURVATURE = 1e-10
_DECIMALS = 6


@lru_cache(maxsize=32)
def cost_after_descent(encoded: EncodedData, l2: float) -> float:
    """The mean loss of the weights that minimise the mean loss plus the L2 penalty.

    Without L2, classes that straight lines can separate have no such weights, and the cost approaches 0.
    """
    X, Y = encoded.for_training

    def penalised(model: Floats) -> float:
        return mean_loss(model, X, Y) + l2 / 2 * float(np.sum(model[:, :INPUTS] ** 2))

    model: Floats = np.zeros((len(Y), INPUTS + 1))
    for _ in range(_MOST_STEPS):
        before = penalised(model)
        step = _newton_step(model, X, Y, l2)
        for _ in range(_MOST_HALVINGS):
            if penalised(model + step) <= before:
                model = model + step
                break
            step = step / 2
        if before - penalised(model) < _NEGLIGIBLE:
            break
    return round(mean_loss(model, X, Y), _DECIMALS)


def _newton_step(model: Floats, X: Floats, Y: Floats, l2: float) -> Floats:
    """Minus the inverse Hessian times the gradient, laid out like [W b]."""
    m = X.shape[1]
    inputs = np.vstack([X, np.ones(m)])
    A = softmax(logits(model, X), axis=0)
    penalty = np.full_like(model, l2)
    penalty[:, BIAS] = 0
    gradient = (A - Y) @ inputs.T / m + penalty * model

    # Each example adds its softmax Jacobian, diag(a) − a·aᵀ, times the products of its inputs.
    jacobians = np.eye(len(A))[:, :, None] * A - A[:, None] * A
    products = inputs[:, None] * inputs
    hessian = np.tensordot(jacobians, products, (2, 2)).transpose(0, 2, 1, 3).reshape(model.size, -1) / m
    hessian += np.diag(penalty.ravel() + _LEAST_CURVATURE)
    return -np.linalg.solve(hessian, gradient.ravel()).reshape(model.shape)
