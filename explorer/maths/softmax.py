"""From logits z to probabilities a. Classes are on the last axis."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.checks import as_floats, check_each, check_number, require
from explorer.messages import InputError, Message


def softmax(z: ArrayLike, *, temperature: float = 1.0) -> Floats:
    """aₖ = e^(zₖ/T) / Σⱼ e^(zⱼ/T). Temperature 0 is the limit, where tied maxima share equally."""
    exponentials = np.exp(_shifted(z, temperature))
    a: Floats = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return a


def log_softmax(z: ArrayLike, *, temperature: float = 1.0) -> Floats:
    """ln a, right even where a itself rounds to 0 or to 1."""
    shifted = _shifted(z, temperature)
    # The largest term of the sum is exactly 1. Leaving it to log1p keeps the digits of the rest.
    rest = (np.exp(shifted) * (1 - hardmax(shifted))).sum(axis=-1, keepdims=True)
    log_a: Floats = shifted - np.log1p(rest)
    return log_a


def hardmax(z: ArrayLike) -> Floats:
    """1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    logits = as_logits(z)
    winner = logits.argmax(axis=-1, keepdims=True)
    return np.asarray(np.arange(logits.shape[-1]) == winner, dtype=np.float64)


def softmax_jacobian(z: ArrayLike) -> Floats:
    """∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ), with shape (..., K, K)."""
    a = softmax(z)
    diagonal = np.eye(a.shape[-1], dtype=bool)
    one_minus_a = -np.expm1(log_softmax(z))
    return a[..., :, None] * np.where(diagonal, one_minus_a[..., None, :], -a[..., None, :]) + 0.0


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + e^−z): the softmax of (z, 0)."""
    return np.asarray(np.exp(log_sigmoid(z)))


def log_sigmoid(z: ArrayLike) -> Floats:
    return np.asarray(-np.logaddexp(0.0, np.negative(z)))


def as_logits(z: ArrayLike) -> Floats:
    logits = as_floats("z", z)
    require(logits.ndim and logits.shape[-1], "z", z, Message("an array with at least one class"))
    check_each("z", logits, logits < np.inf, Message("finite or -inf"))
    if np.isneginf(logits).all(axis=-1).any():
        raise InputError("Every logit is -inf: at least one class must be possible")
    return logits


def _shifted(z: ArrayLike, temperature: float) -> Floats:
    """(z − max z) / T. Softmax ignores the shift, and after it no exponential can overflow."""
    check_number("temperature", temperature, 0)
    logits = as_logits(z)
    with np.errstate(over="ignore"):
        gaps: Floats = logits - logits.max(axis=-1, keepdims=True)
        return np.where(gaps == 0, 0.0, -np.inf) if temperature == 0 else gaps / float(temperature)
