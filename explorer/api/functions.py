"""Softmax and its loss for any array-like input. Rows are examples, and classes are on the last axis."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.checks import as_floats, as_logits, check_each, check_number, require
from explorer.maths import losses
from explorer.maths import softmax as maths
from explorer.messages import Message


def softmax(z: ArrayLike, *, temperature: float = 1.0) -> Floats:
    """aₖ = e^(zₖ/T) / Σⱼ e^(zⱼ/T). Temperature 0 is the limit, where tied maxima share equally."""
    return maths.softmax(_scaled(z, temperature))


def log_softmax(z: ArrayLike, *, temperature: float = 1.0) -> Floats:
    """ln a, right even where a itself rounds to 0 or to 1."""
    return maths.log_softmax(_scaled(z, temperature))


def hardmax(z: ArrayLike) -> Floats:
    """1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    return maths.hardmax(as_logits(z))


def softmax_jacobian(z: ArrayLike) -> Floats:
    """∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ), with shape (..., K, K)."""
    return maths.softmax_jacobian(_scaled(z, 1.0))


def cross_entropy(z: ArrayLike, target: ArrayLike) -> Floats:
    """L = −Σₖ yₖ ln aₖ from logits: one loss per example, never clipped.

    `target` holds class indices (one axis fewer than z) or weights y (the shape of z).
    """
    log_a = log_softmax(z)
    return losses.cross_entropy(log_a, _as_weights(target, log_a.shape))


def cross_entropy_gradient(z: ArrayLike, target: ArrayLike) -> Floats:
    """∂L/∂z = (Σy)·a − y, which is a − y when y sums to 1."""
    log_a = log_softmax(z)
    return losses.cross_entropy_gradient(log_a, _as_weights(target, log_a.shape))


def _scaled(z: ArrayLike, temperature: float) -> Floats:
    check_number("temperature", temperature, 0)
    return maths.at_temperature(as_logits(z), float(temperature))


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
