"""The states on the way from one to another, for a click whose numbers glide."""

from typing import TypeVar

import numpy as np
from msgspec import structs

from explorer.arrays import Frozen
from explorer.values import Value

V = TypeVar("V", bound=Value)
# On the way, numbers have this many decimals, so that they can be read.
_DECIMALS = 2
# A larger array is nothing that a person follows number by number.
_MOST_GLIDING = 100


def eased(share: float) -> float:
    """The share of the way that is done after this share of the time. It starts and ends slowly."""
    return share * share * (3 - 2 * share)


def state_between(start: V, end: V, share: float) -> V:
    """The state a share of the way from `start` to `end`.

    Its numbers move, and the rest has changed already.
    """
    if share >= 1:
        return end
    moved: dict[str, float | Frozen | Value] = {}
    for name, new in structs.asdict(end).items():
        old = getattr(start, name)
        if new == old:
            continue
        if isinstance(new, float):
            rounded = round(old + share * (new - old), _DECIMALS)
            moved[name] = min(max(rounded, min(old, new)), max(old, new))
        elif isinstance(new, Frozen) and _can_glide(old, new):
            moved[name] = _array_between(old, new, share)
        elif isinstance(new, Value) and isinstance(old, Value):
            moved[name] = state_between(old, new, share)
    return structs.replace(end, **moved)


def _can_glide(old: Frozen, new: Frozen) -> bool:
    return new.values.shape == old.values.shape and new.values.size <= _MOST_GLIDING


def _array_between(old: Frozen, new: Frozen, share: float) -> Frozen:
    with np.errstate(invalid="ignore"):
        values = old.values + round(share, _DECIMALS) * (new.values - old.values)
    # A batch is not rounded further, since its rows must go on adding up to 1.
    if values.ndim == 1:
        values = values.round(_DECIMALS)
    is_moving = np.isfinite(values) & (new.values != old.values)
    return Frozen(np.where(is_moving, values, new.values))
