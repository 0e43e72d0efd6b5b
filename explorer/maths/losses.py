"""Losses, which say how bad a prediction a is when the target is y, and the cross-entropy's gradient.

The cross-entropy starts from ln a, since a itself may have rounded to 0 or to 1. No loss is ever clipped.
A loss takes arrays of shape (..., K) and gives one number for each example, with shape (...).
"""

import numpy as np

from explorer.arrays import Floats, Indices


def one_hot(labels: Indices | int, K: int) -> Floats:
    """The target y for each class index: 1 for that class and 0 for the others. (...) becomes (..., K)."""
    is_true_class = np.asarray(labels)[..., None] == np.arange(K)
    return np.asarray(is_true_class, dtype=np.float64)


def cross_entropy(log_a: Floats, y: Floats, axis: int = -1) -> Floats:
    """The cross-entropy L = −Σₖ yₖ ln aₖ. For a one-hot y, it is −ln a of the true class."""
    # A class with y = 0 adds nothing, even when its ln a is −∞ and the product would be NaN.
    counted_log_a = np.where(y > 0, log_a, 0.0)
    with np.errstate(over="ignore"):
        # Subtracting from zero gives a perfect prediction the loss 0.0, where a minus sign would give −0.0.
        L: Floats = 0.0 - (y * counted_log_a).sum(axis)
    return L


def cross_entropy_gradient(log_a: Floats, y: Floats) -> Floats:
    """The gradient ∂L/∂z = (Σy)·a − y, with shape (..., K). It is a − y when y sums to 1."""
    # It is regrouped as (Σy − y)·a + y·(a − 1), since expm1 gives a − 1 in full even when a rounds to 1.
    a = np.exp(log_a)
    a_minus_one = np.expm1(log_a)
    other_targets = y.sum(axis=-1, keepdims=True) - y
    gradient: Floats = other_targets * a + y * a_minus_one
    return gradient


def half_squared_loss(a: Floats, y: Floats, axis: int = -1) -> Floats:
    """The squared loss L = ½ Σₖ (aₖ − yₖ)². The half cancels the 2 in its derivative."""
    squares = (a - y) ** 2
    return np.asarray(squares.sum(axis) / 2)


def entropy(y: Floats) -> Floats:
    """The entropy H = −Σₖ yₖ ln yₖ. It is the cross-entropy of the best possible prediction, a = y."""
    with np.errstate(divide="ignore"):
        return cross_entropy(np.log(y), y)


def kl_divergence(y: Floats, log_a: Floats) -> Floats:
    """The Kullback–Leibler divergence Σₖ yₖ ln(yₖ / aₖ): how far the cross-entropy is above the entropy."""
    return np.asarray(cross_entropy(log_a, y) - entropy(y))


def smoothed(y: Floats, epsilon: float) -> Floats:
    """The target after label smoothing, (1 − ε)·y + ε/K. A share ε is spread evenly over the classes."""
    K = y.shape[-1]
    return np.asarray((1 - epsilon) * y + epsilon / K)
