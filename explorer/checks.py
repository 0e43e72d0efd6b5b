"""Checks on arguments, typed values and the contents of files."""

import math
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.messages import InputError, Message, quoted


def refusal(name: str, value: object, expected: Message) -> InputError:
    """An error that names an argument, its value and what would have been right."""
    return InputError(
        "{name} must be {expected}, not {value}", name=name, expected=expected, value=quoted(value)
    )


def require(condition: object, name: str, value: object, expected: Message) -> None:
    if not condition:
        raise refusal(name, value, expected)


def as_floats(name: str, values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise refusal(name, values, Message("a rectangular array of real numbers"))


def as_logits(z: ArrayLike) -> Floats:
    logits = as_floats("z", z)
    require(logits.ndim and logits.shape[-1], "z", z, Message("an array with at least one class"))
    check_each("z", logits, logits < np.inf, Message("finite or -inf"))
    if np.isneginf(logits).all(axis=-1).any():
        raise InputError("Every logit is -inf: at least one class must be possible")
    return logits


def consistent(condition: object, part: str) -> None:
    if not condition:
        raise InputError("{part} does not fit the rest of the file", part=part)


def check_each(name: str, values: Floats, valid: ArrayLike, expected: Message) -> None:
    """Name the first of `values` that is not `valid`."""
    if not np.all(valid):
        raise refusal(name, values[~np.asarray(valid)][0], expected)


def check_number(name: str, value: object, low: float, high: float = math.inf) -> None:
    valid = isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high
    require(valid, name, value, Message("a finite number {span}", span=_span(low, high)))


def check_whole(name: str, value: object, low: int, high: float = math.inf) -> None:
    valid = isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high
    require(valid, name, value, Message("a whole number {span}", span=_span(low, high)))


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    valid = isinstance(value, str) and value in choices
    require(valid, name, value, Message("one of {choices}", choices=", ".join(choices)))


def _span(low: float, high: float) -> Message:
    if high == math.inf:
        return Message("of at least {low}", low=format(low, ","))
    return Message("from {low} to {high}", low=format(low, ","), high=format(high, ","))
