"""Checks on arguments, typed values and the contents of files."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.arrays import Flags, Floats
from explorer.messages import InputError, Message, in_thousands, quoted


def refusal(name: str, value: object, expected: Message) -> InputError:
    """An error that names an argument, its value and what would have been right."""
    return InputError(
        "{name} must be {expected}, not {value}", name=name, expected=expected, value=quoted(value)
    )


def require(condition: object, name: str, value: object, expected: Message) -> None:
    if not condition:
        raise refusal(name, value, expected)


def as_floats(name: str, values: ArrayLike) -> Floats:
    # numpy.ma is slow to load, and `_mask` is all that it looks for, in pandas's arrays too.
    if hasattr(values, "_mask") and np.ma.is_masked(values):
        raise missing_value(name, np.asarray(np.ma.getmask(values)))
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O" and (gaps := missing_in(array)).any():
            raise missing_value(name, gaps)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        pass
    raise refusal(name, values, Message("a rectangular array of real numbers"))


def missing_in(values: NDArray[Any]) -> Flags:
    """None, NaN, numpy's masked constant, and pandas's NA and NaT."""

    def is_missing(value: object) -> bool:
        kind = type(value).__name__
        return kind in ("NoneType", "NAType", "NaTType", "MaskedConstant") or (
            "float" in kind and value != value
        )

    gaps = np.vectorize(is_missing, otypes=[bool])(values) if values.dtype.kind == "O" else values != values
    return np.asarray(gaps)


def missing_value(name: str, gaps: Flags) -> InputError:
    place = np.argwhere(np.atleast_1d(gaps))[0].tolist()
    where = Message("row {row}, column {column}", row=place[0], column=place[1]) if len(place) == 2 else place
    return InputError(
        "{name} has a missing value (NaN, NA or masked) at {place}, counting from 0", name=name, place=where
    )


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
    if not valid:
        raise refusal(name, value, Message("a finite number {span}", span=_span(low, high)))


def check_whole(name: str, value: object, low: int, high: float = math.inf) -> None:
    valid = isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high
    if not valid:
        raise refusal(name, value, Message("a whole number {span}", span=_span(low, high)))


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    valid = isinstance(value, str) and value in choices
    if not valid:
        raise refusal(name, value, Message("one of {choices}", choices=", ".join(choices)))


def _span(low: float, high: float) -> Message:
    first, last = (in_thousands(end) if isinstance(end, int) else format(end, ",") for end in (low, high))
    if high == math.inf:
        return Message("of at least {low}", low=first)
    return Message("from {low} to {high}", low=first, high=last)
