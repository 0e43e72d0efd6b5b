"""Softmax and its loss for any array-like input. The classes are on `axis`, by default the last."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.checks import as_floats, as_logits, check_each, check_number, check_whole, require
from explorer.maths import losses
from explorer.maths import softmax as maths
from explorer.messages import Message


class _DefaultAxis(int):
    """The number of an axis that the caller has left out, which `is` tells from the same number given."""


_LAST = _DefaultAxis(-1)


def softmax(z: ArrayLike, *, temperature: float = 1.0, axis: int = _LAST) -> Floats:
    """The probabilities aₖ = e^(zₖ/T) / Σⱼ e^(zⱼ/T), with the shape of z.

    Temperature 0 is the limit, where tied maxima share equally.
    """
    logits = _at_temperature(_classes_last(z, axis), temperature)
    return _classes_back(maths.softmax(logits), axis)


def log_softmax(z: ArrayLike, *, temperature: float = 1.0, axis: int = _LAST) -> Floats:
    """The log-probabilities ln a, which are right even where a itself rounds to 0 or to 1."""
    logits = _at_temperature(_classes_last(z, axis), temperature)
    return _classes_back(maths.log_softmax(logits), axis)


def hardmax(z: ArrayLike, *, axis: int = _LAST) -> Floats:
    """The one-hot argmax: 1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    logits = as_logits(_classes_last(z, axis))
    return _classes_back(maths.hardmax(logits), axis)


def softmax_jacobian(z: ArrayLike) -> Floats:
    """The derivatives ∂aₖ/∂zⱼ, with shape (..., K, K): aₖ(1 − aₖ) on the diagonal, and −aₖaⱼ elsewhere."""
    return maths.softmax_jacobian(_at_temperature(z, 1.0))


def cross_entropy(z: ArrayLike, target: ArrayLike, *, axis: int = _LAST) -> Floats:
    """The cross-entropy L = −Σₖ yₖ ln aₖ, from logits. There is one loss per example, never clipped.

    `target` holds class indices (the shape of z without `axis`) or weights y (the shape of z).
    """
    log_a = log_softmax(_classes_last(z, axis), axis=-1)
    y = _as_weights(target, log_a, axis)
    return losses.cross_entropy(log_a, y)


def cross_entropy_gradient(z: ArrayLike, target: ArrayLike, *, axis: int = _LAST) -> Floats:
    """The gradient ∂L/∂z = (Σy)·a − y, with the shape of z. It is a − y when y sums to 1."""
    log_a = log_softmax(_classes_last(z, axis), axis=-1)
    y = _as_weights(target, log_a, axis)
    return _classes_back(losses.cross_entropy_gradient(log_a, y), axis)


def _classes_last(z: ArrayLike, axis: int) -> Floats:
    """z as an array with its classes moved from `axis` to the last axis, where `maths` expects them."""
    logits = as_floats("z", z)
    require(logits.ndim, "z", z, Message("an array with at least one class"))
    check_whole("axis", axis, -logits.ndim, logits.ndim - 1)
    is_a_column = logits.shape[-1] == 1 and logits.size > 1
    if axis is _LAST and is_a_column:
        warnings.warn(
            f"z has shape {logits.shape}, so each row is an example with only one class. "
            "If the classes run down a column, pass axis=0",
            stacklevel=3,
        )
    return np.moveaxis(logits, axis, -1)


def _classes_back(result: Floats, axis: int) -> Floats:
    """`result` with its classes moved back to the axis on which the caller has them."""
    return np.moveaxis(result, -1, axis)


def _at_temperature(z: ArrayLike, temperature: float) -> Floats:
    check_number("temperature", temperature, 0)
    return maths.at_temperature(as_logits(z), float(temperature))


def _as_weights(target: ArrayLike, log_a: Floats, axis: int) -> Floats:
    """The target y with the shape of `log_a`, whether it was given as weights or as class indices."""
    given = as_floats("target", target)
    shape_of_weights = _classes_back(log_a, axis).shape
    if given.shape == shape_of_weights:
        check_each("target", given, np.isfinite(given) & (given >= 0), Message("finite and not negative"))
        return np.moveaxis(given, axis, -1)

    shape_of_indices = log_a.shape[:-1]
    shapes = Message("of shape {indices} or {weights}", indices=shape_of_indices, weights=shape_of_weights)
    require(given.shape == shape_of_indices, "target", given.shape, shapes)
    K = log_a.shape[-1]
    one_hot = given[..., None] == np.arange(K)
    is_an_index = one_hot.any(axis=-1)
    check_each("target", given, is_an_index, Message("a class index from 0 to {last}", last=K - 1))
    return np.asarray(one_hot, dtype=np.float64)
