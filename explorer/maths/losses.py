"""What a prediction costs, and the gradient of that cost."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.checks import as_floats, check_each, require
from explorer.maths.softmax import log_softmax
from explorer.messages import Message


def cross_entropy(z: ArrayLike, target: ArrayLike) -> Floats:
    """L = −Σₖ yₖ ln aₖ from logits: one loss per example, never clipped.

    `target` holds class indices (one axis fewer than z) or weights y (the shape of z).
    """
    log_a = log_softmax(z)
    return cross_entropy_of_logs(log_a, _as_weights(target, log_a.shape))


def cross_entropy_gradient(z: ArrayLike, target: ArrayLike) -> Floats:
    """∂L/∂z = (Σy)·a − y, which is a − y when y sums to 1."""
    log_a = log_softmax(z)
    return gradient_of_logs(log_a, _as_weights(target, log_a.shape))


def cross_entropy_of_logs(log_a: Floats, y: Floats) -> Floats:
    # A class with y = 0 adds nothing, even when its ln a is −∞.
    with np.errstate(over="ignore"):
        loss: Floats = 0.0 - (y * np.where(y > 0, log_a, 0.0)).sum(axis=-1)
    return loss


def gradient_of_logs(log_a: Floats, y: Floats) -> Floats:
    # Regrouped around a − 1, which expm1 gives in full even when a rounds to 1.
    other_targets = y.sum(axis=-1, keepdims=True) - y
    gradient: Floats = other_targets * np.exp(log_a) + y * np.expm1(log_a)
    return gradient


def half_squared_loss(a: Floats, y: Floats) -> Floats:
    """L = ½ Σₖ (aₖ − yₖ)²."""
    return np.asarray(((a - y) ** 2).sum(axis=-1) / 2)


def _as_weights(target: ArrayLike, shape: tuple[int, ...]) -> Floats:
    y = as_floats("target", target)
    if y.shape == shape:
        check_each("target", y, np.isfinite(y) & (y >= 0), Message("finite and not negative"))
        return y
    expected = Message("of shape {indices} or {weights}", indices=shape[:-1], weights=shape)
    require(y.shape == shape[:-1], "target", y.shape, expected)
    one_hot = y[..., None] == np.arange(shape[-1])
    check_each(
        "target", y, one_hot.any(axis=-1), Message("a class index from 0 to {last}", last=shape[-1] - 1)
    )
    return np.asarray(one_hot, dtype=np.float64)
