"""Arithmetic on K shares of a whole, such as one prediction's probabilities or its target."""

import numpy as np

from explorer.arrays import Floats

# A sum may miss 1 by this much through rounding.
_ROUNDING = 1e-9


def true_class(y: Floats) -> int | None:
    """The class that a one-hot target names. It is None for a soft target, and for several labels."""
    if y.sum() == y.max() == 1:
        return int(y.argmax())
    return None


def adds_up(shares: Floats) -> bool:
    """Whether the shares add up to 1."""
    return bool(abs(shares.sum() - 1) < _ROUNDING)


def normalise(shares: Floats) -> Floats:
    """The shares scaled to add up to 1. If they are all 0, they become equal."""
    if not shares.any():
        return np.full(len(shares), 1 / len(shares))
    return shares / float(shares.sum())


def set_share(shares: Floats, k: int, share: float) -> Floats:
    """The shares with class k's set. The others divide what is left in their present proportions."""
    others = normalise(np.delete(shares, k))
    return np.insert(others * (1 - share), k, share)


def set_wrong_share(shares: Floats, k: int, share: float, true: int) -> Floats:
    """The shares with the wrong class k's set. Only the other wrong classes give way, not the true one."""
    available = 1 - shares[true]
    part_of_available = min(share / available, 1) if available > 0 else 0
    # Without the true class, the classes after it move up by one.
    place = k if k < true else k - 1
    wrong = set_share(np.delete(shares, true), place, part_of_available)
    return np.insert(wrong * available, true, shares[true])
