"""Softmax and its loss for any array-like input. The classes are on `axis`, by default the last."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.checks import as_floats, as_logits, check_each, check_number, check_whole, require
from explorer.maths import losses
from explorer.maths import softmax as maths
from explorer.messages import Message


class _Unstated(int):
    """A default that can be told from the same number given on purpose."""


_LAST = _Unstated(-1)


def softmax(z: ArrayLike, *, temperature: float = 1.0, axis: int = _LAST) -> Floats:
    """aₖ = e^(zₖ/T) / Σⱼ e^(zⱼ/T). Temperature 0 is the limit, where tied maxima share equally."""
    return np.moveaxis(maths.softmax(_scaled(_classes_last(z, axis), temperature)), -1, axis)


def log_softmax(z: ArrayLike, *, temperature: float = 1.0, axis: int = _LAST) -> Floats:
    """ln a, right even where a itself rounds to 0 or to 1."""
    return np.moveaxis(maths.log_softmax(_scaled(_classes_last(z, axis), temperature)), -1, axis)


def hardmax(z: ArrayLike, *, axis: int = _LAST) -> Floats:
    """1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    return np.moveaxis(maths.hardmax(as_logits(_classes_last(z, axis))), -1, axis)


def softmax_jacobian(z: ArrayLike) -> Floats:
    """∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ), with shape (..., K, K)."""
    return maths.softmax_jacobian(_scaled(z, 1.0))


def cross_entropy(z: ArrayLike, target: ArrayLike, *, axis: int = _LAST) -> Floats:
    """L = −Σₖ yₖ ln aₖ from logits: one loss per example, never clipped.

    `target` holds class indices (the shape of z without `axis`) or weights y (the shape of z).
    """
    log_a = log_softmax(_classes_last(z, axis), axis=-1)
    return losses.cross_entropy(log_a, _as_weights(target, log_a, axis))


def cross_entropy_gradient(z: ArrayLike, target: ArrayLike, *, axis: int = _LAST) -> Floats:
    """∂L/∂z = (Σy)·a − y, which is a − y when y sums to 1."""
    log_a = log_softmax(_classes_last(z, axis), axis=-1)
    return np.moveaxis(losses.cross_entropy_gradient(log_a, _as_weights(target, log_a, axis)), -1, axis)


def _classes_last(z: ArrayLike, axis: int) -> Floats:
    logits = as_floats("z", z)
    require(logits.ndim, "z", z, Message("an array with at least one class"))
    check_whole("axis", axis, -logits.ndim, logits.ndim - 1)
    if axis is _LAST and logits.shape[-1] == 1 < logits.size:
        warnings.warn(
            f"z has shape {logits.shape}, so each row is an example with only one class. "
            "If the classes run down a column, pass axis=0",
            stacklevel=3,
        )
    return np.moveaxis(logits, axis, -1)


def _scaled(z: ArrayLike, temperature: float) -> Floats:
    check_number("temperature", temperature, 0)
    return maths.at_temperature(as_logits(z), float(temperature))


def _as_weights(target: ArrayLike, log_a: Floats, axis: int) -> Floats:
    y, shape, given = as_floats("target", target), log_a.shape, np.moveaxis(log_a, -1, axis).shape
    if y.shape == given:
        check_each("target", y, np.isfinite(y) & (y >= 0), Message("finite and not negative"))
        return np.moveaxis(y, axis, -1)
    expected = Message("of shape {indices} or {weights}", indices=shape[:-1], weights=given)
    require(y.shape == shape[:-1], "target", y.shape, expected)
    one_hot = y[..., None] == np.arange(shape[-1])
    check_each(
        "target", y, one_hot.any(axis=-1), Message("a class index from 0 to {last}", last=shape[-1] - 1)
    )
    return np.asarray(one_hot, dtype=np.float64)
