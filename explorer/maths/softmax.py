"""From logits z to probabilities a. The classes run along `axis`, which is the last unless it is given."""

import numpy as np

from explorer.arrays import Floats, Indices


def softmax(z: Floats, axis: int = -1) -> Floats:
    """The probabilities aₖ = e^zₖ / Σⱼ e^zⱼ, with the shape of z."""
    # Subtracting one number from every logit changes nothing, because it cancels in the fraction.
    # Once the largest is subtracted, no exponential can overflow.
    shifted = z - z.max(axis, keepdims=True)
    exponentials = np.exp(shifted)
    a: Floats = exponentials / exponentials.sum(axis, keepdims=True)
    return a


def log_softmax(z: Floats, axis: int = -1) -> Floats:
    """The log-probabilities ln aₖ = zₖ − ln Σⱼ e^zⱼ, with the shape of z.

    They are right even where aₖ itself rounds to 0 or to 1.
    """
    shifted = z - z.max(axis, keepdims=True)
    # The largest term of the sum is e⁰ = 1. Adding tiny terms to it would lose their digits, so they are
    # summed on their own, and log1p gives ln(1 + other_terms).
    all_but_the_largest = 1 - hardmax(shifted, axis)
    other_terms = (np.exp(shifted) * all_but_the_largest).sum(axis, keepdims=True)
    log_a: Floats = shifted - np.log1p(other_terms)
    return log_a


def hardmax(z: Floats, axis: int = -1) -> Floats:
    """The one-hot argmax: 1 for the largest logit and 0 for the others. The first maximum wins a tie."""
    winners = z.argmax(axis, keepdims=True)
    classes: Indices = np.indices(z.shape, sparse=True)[axis]
    return np.asarray(classes == winners, float)


def at_temperature(z: Floats, T: float) -> Floats:
    """The logits (z − max z) / T, whose softmax is that of z / T. They have the shape of z, (..., K).

    T = 0 gives the limit, in which the largest logits share all of the probability equally.
    """
    # A logit that is too far below the largest overflows to −∞, which rightly has probability 0.
    with np.errstate(over="ignore"):
        shifted: Floats = z - z.max(axis=-1, keepdims=True)
        if T == 0:
            return np.where(shifted == 0, 0.0, -np.inf)
        return shifted / T


def softmax_jacobian(z: Floats) -> Floats:
    """The derivative of each probability with respect to each logit, from (..., K) to (..., K, K).

    Row k and column j hold ∂aₖ/∂zⱼ, which is aₖ(1 − aₖ) on the diagonal and −aₖaⱼ elsewhere.
    """
    a = softmax(z)
    # expm1(ln a) is a − 1 with all its digits, even where a rounds to 1.
    one_minus_a = -np.expm1(log_softmax(z))
    is_diagonal = np.eye(a.shape[-1], dtype=bool)
    a_k = a[..., :, None]
    a_j = a[..., None, :]
    jacobian = a_k * np.where(is_diagonal, one_minus_a[..., None, :], -a_j)
    # Adding zero turns any −0.0 into 0.0.
    return jacobian + 0.0


def sigmoid(z: Floats) -> Floats:
    """The sigmoid σ(z) = 1 / (1 + e^−z) of each logit. It is the first probability of softmax(z, 0)."""
    return np.asarray(np.exp(log_sigmoid(z)))


def log_sigmoid(z: Floats) -> Floats:
    """The logarithm of the sigmoid, ln σ(z) = −ln(e⁰ + e^−z), which logaddexp finds without overflow."""
    return np.asarray(-np.logaddexp(0.0, -z))
