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
