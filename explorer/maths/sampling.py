"""Sampling: choosing a class at random, according to its probability.

A language model applies the temperature first, then top-k, then top-p, and then draws. The logits z have
shape (K,). A class is cut by setting its logit to −∞, which gives it probability 0.
"""

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.maths.softmax import softmax

# The generator gives 64 bits at a time, and a float64 holds 53 of them exactly.
_RANDOM_BITS = 64
_FLOAT_BITS = 53


def top_k(z: Floats, k: int) -> Floats:
    """The logits with all but the k largest cut. Any that tie with the k-th largest are kept too."""
    if k >= len(z):
        return z
    kth_largest = np.partition(z, -k)[-k]
    return np.where(z >= kth_largest, z, -np.inf)


def top_p(z: Floats, p: float) -> Floats:
    """The logits with all cut but the fewest whose probabilities add up to p. At least one is kept."""
    if p >= 1:
        return z
    likeliest_first = np.argsort(-z, kind="stable")
    running_total = np.cumsum(softmax(z[likeliest_first]))
    # The class that takes the running total to p is the last one that is kept.
    kept_count = np.searchsorted(running_total, p) + 1
    cut = z.copy()
    cut[likeliest_first[kept_count:]] = -np.inf
    return cut


def draw(a: Floats, chances: Floats) -> Indices:
    """The class that each of `chances`, a random number in [0, 1), picks from the probabilities a.

    The probabilities are laid end to end from 0 to 1, and a chance picks the class on which it falls.
    """
    ends = np.cumsum(a)
    # Rounding can leave the last end just short of 1, and no chance may fall beyond it.
    places = chances * ends[-1]
    return np.asarray(np.searchsorted(ends, places, side="right"))


def seeded_chances(seed: int, first: int, count: int) -> Floats:
    """`count` random numbers in [0, 1), from place `first` of the endless sequence that `seed` fixes."""
    # numpy promises that these raw bits never change, so a saved lesson always draws the same classes.
    bits = np.random.PCG64(seed).advance(first).random_raw(count)
    leading_bits = bits >> (_RANDOM_BITS - _FLOAT_BITS)
    return np.asarray(leading_bits / 2**_FLOAT_BITS)
