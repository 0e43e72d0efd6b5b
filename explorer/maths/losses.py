"""What a prediction costs, and the gradient of that cost.

They start from ln a, since a itself may have rounded to 0 or to 1. No loss is ever clipped.
"""

import numpy as np

from explorer.arrays import Floats, Indices


def one_hot(labels: Indices | int, K: int) -> Floats:
    """The target y: 1 for the true class and 0 for the others, along a new last axis."""
    return np.asarray(np.asarray(labels)[..., None] == np.arange(K), dtype=np.float64)


def cross_entropy(log_a: Floats, y: Floats, axis: int = -1) -> Floats:
    """L = −Σₖ yₖ ln aₖ"""
    # A class with y = 0 adds nothing, even when its ln a is −∞.
    with np.errstate(over="ignore"):
        L: Floats = 0.0 - (y * np.where(y > 0, log_a, 0.0)).sum(axis)
    return L


def cross_entropy_gradient(log_a: Floats, y: Floats) -> Floats:
    """∂L/∂z = (Σy)·a − y, which is a − y when y sums to 1."""
    # Regrouped around a − 1, which expm1 gives in full even when a rounds to 1.
    other_targets = y.sum(axis=-1, keepdims=True) - y
    gradient: Floats = other_targets * np.exp(log_a) + y * np.expm1(log_a)
    return gradient


def half_squared_loss(a: Floats, y: Floats, axis: int = -1) -> Floats:
    """L = ½ Σₖ (aₖ − yₖ)²"""
    return np.asarray(((a - y) ** 2).sum(axis) / 2)


def entropy(y: Floats) -> Floats:
    """H = −Σₖ yₖ ln yₖ: the cross-entropy of the best possible prediction, a = y."""
    with np.errstate(divide="ignore"):
        return cross_entropy(np.log(y), y)


def kl_divergence(y: Floats, log_a: Floats) -> Floats:
    """KL = Σₖ yₖ ln(yₖ / aₖ): what a prediction costs beyond that."""
    return np.asarray(cross_entropy(log_a, y) - entropy(y))


def smoothed(y: Floats, epsilon: float) -> Floats:
    """Label smoothing: a share ε of the target is spread evenly over the K classes."""
    return np.asarray((1 - epsilon) * y + epsilon / y.shape[-1])
