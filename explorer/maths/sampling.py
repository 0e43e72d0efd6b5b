"""Choosing a class at random. Temperature comes first, then top-k, then top-p; a cut logit becomes −∞."""

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.maths.softmax import softmax


def top_k(z: Floats, k: int) -> Floats:
    """Keep the k largest logits, and any that tie with the last of them."""
    return z if k >= len(z) else np.where(z >= np.partition(z, -k)[-k], z, -np.inf)


def top_p(z: Floats, p: float) -> Floats:
    """Keep the fewest likeliest classes whose probabilities add up to p, and always at least one."""
    if p >= 1:
        return z
    order = np.argsort(-z, kind="stable")
    total = np.cumsum(softmax(z[order]))
    kept = z.copy()
    kept[order[np.searchsorted(total, p) + 1 :]] = -np.inf
    return kept


def draw(a: Floats, chances: Floats) -> Indices:
    """Lay the probabilities end to end from 0 to 1, and see on which class each chance falls."""
    ends = np.cumsum(a)
    return np.asarray(np.searchsorted(ends, chances * ends[-1], side="right"))


def seeded_chances(seed: int, first: int, count: int) -> Floats:
    """Part of one endless row of numbers in [0, 1). numpy promises that these raw bits never change."""
    bits = np.random.PCG64(seed).advance(first).random_raw(count)
    return np.asarray((bits >> 11) / 2**53)
