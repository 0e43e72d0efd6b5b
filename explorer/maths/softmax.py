"""From logits z to probabilities a. The classes run along `axis`, which is the last unless it is given."""

import numpy as np

from explorer.arrays import Floats


def softmax(z: Floats, axis: int = -1) -> Floats:
    """aₖ = e^zₖ / Σⱼ e^zⱼ"""
    # A shift cancels, and after this one no exponential can overflow.
    exponentials = np.exp(z - z.max(axis, keepdims=True))
    a: Floats = exponentials / exponentials.sum(axis, keepdims=True)
    return a


def log_softmax(z: Floats, axis: int = -1) -> Floats:
    """ln aₖ = zₖ − ln Σⱼ e^zⱼ, right even where aₖ itself rounds to 0 or to 1."""
    shifted = z - z.max(axis, keepdims=True)
    # The largest term of the sum is exactly 1. Leaving it to log1p keeps the digits of the rest.
    rest = (np.exp(shifted) * (1 - hardmax(shifted, axis))).sum(axis, keepdims=True)
    log_a: Floats = shifted - np.log1p(rest)
    return log_a


def hardmax(z: Floats, axis: int = -1) -> Floats:
    """1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    a = np.zeros(z.shape)
    np.put_along_axis(a, z.argmax(axis, keepdims=True), 1, axis)
    return a


def at_temperature(z: Floats, T: float) -> Floats:
    """Logits whose softmax is that of z / T. T = 0 is the limit, where tied maxima share equally."""
    with np.errstate(over="ignore"):
        gaps: Floats = z - z.max(axis=-1, keepdims=True)
        return np.where(gaps == 0, 0.0, -np.inf) if T == 0 else gaps / T


def softmax_jacobian(z: Floats) -> Floats:
    """∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ), with shape (..., K, K)."""
    a = softmax(z)
    diagonal = np.eye(a.shape[-1], dtype=bool)
    one_minus_a = -np.expm1(log_softmax(z))
    return a[..., :, None] * np.where(diagonal, one_minus_a[..., None, :], -a[..., None, :]) + 0.0


def sigmoid(z: Floats) -> Floats:
    """1 / (1 + e^−z): the softmax of (z, 0)."""
    return np.asarray(np.exp(log_sigmoid(z)))


def log_sigmoid(z: Floats) -> Floats:
    return np.asarray(-np.logaddexp(0.0, -z))
