"""Checks on arguments, typed values and the contents of files.

Each raises an InputError that says what is wrong. Its `name` is what the user calls the value.
"""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.arrays import Flags, Floats
from explorer.messages import InputError, Message, in_thousands, quoted

# numpy's codes for the kinds of array that can hold real numbers: bool, int, unsigned, float and object.
_REAL_KINDS = "biufO"
# These are known by name, so that pandas need not be installed.
_TYPES_OF_MISSING_VALUES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


def refusal(name: str, value: object, expected: Message) -> InputError:
    """An error that names an argument, its value and what would have been right."""
    return InputError(
        "{name} must be {expected}, not {value}", name=name, expected=expected, value=quoted(value)
    )


def require(condition: object, name: str, value: object, expected: Message) -> None:
    """Refuses `value` unless `condition` holds."""
    if not condition:
        raise refusal(name, value, expected)


def as_floats(name: str, values: ArrayLike) -> Floats:
    """`values` as an array of float64. A masked entry, None, or what is not a real number is refused."""
    # numpy.ma is slow to load, so it is asked only about arrays with a `_mask`, which pandas's can have too.
    if hasattr(values, "_mask") and np.ma.is_masked(values):
        raise missing_value(name, np.asarray(np.ma.getmask(values)))
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O" and (gaps := missing_in(array)).any():
            raise missing_value(name, gaps)
        if array.dtype.kind in _REAL_KINDS:
            return array.astype(np.float64, copy=False)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        pass
    raise refusal(name, values, Message("a rectangular array of real numbers"))


def missing_in(values: NDArray[Any]) -> Flags:
    """A mask of the missing values: None, NaN, numpy's masked constant, and pandas's NA and NaT."""
    if values.dtype.kind == "O":
        return np.asarray(np.vectorize(_is_missing, otypes=[bool])(values))
    # Only NaN and NaT differ from themselves.
    return np.asarray(values != values)


def _is_missing(value: object) -> bool:
    type_name = type(value).__name__
    is_nan = "float" in type_name and value != value
    return is_nan or type_name in _TYPES_OF_MISSING_VALUES


def missing_value(name: str, gaps: Flags) -> InputError:
    """An error that gives the place of the first missing value in the mask `gaps`."""
    place = np.argwhere(np.atleast_1d(gaps))[0].tolist()
    where = place
    if len(place) == 2:
        where = Message("row {row}, column {column}", row=place[0], column=place[1])
    return InputError(
        "{name} has a missing value (NaN, NA or masked) at {place}, counting from 0", name=name, place=where
    )


def as_logits(z: ArrayLike) -> Floats:
    """z as logits, with the classes last. Each is finite or −∞, and each example has a finite one."""
    logits = as_floats("z", z)
    require(logits.ndim and logits.shape[-1], "z", z, Message("an array with at least one class"))
    check_each("z", logits, logits < np.inf, Message("finite or -inf"))
    if np.isneginf(logits).all(axis=-1).any():
        raise InputError("Every logit is -inf: at least one class must be possible")
    return logits


def consistent(condition: object, part: str) -> None:
    """Refuses a file unless `condition` holds, naming the `part` of it that is at odds with the rest."""
    if not condition:
        raise InputError("{part} does not fit the rest of the file", part=part)


def check_each(name: str, values: Floats, valid: ArrayLike, expected: Message) -> None:
    """Refuses the first of `values` for which the mask `valid` is false."""
    if not np.all(valid):
        raise refusal(name, values[~np.asarray(valid)][0], expected)


def check_number(name: str, value: object, low: float, high: float = math.inf) -> None:
    """Refuses anything but a finite number from `low` to `high`."""
    valid = isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high
    if not valid:
        raise refusal(name, value, Message("a finite number {span}", span=_span(low, high)))


def check_whole(name: str, value: object, low: int, high: float = math.inf) -> None:
    """Refuses anything but a whole number from `low` to `high`. True and False do not count as one."""
    valid = isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high
    if not valid:
        raise refusal(name, value, Message("a whole number {span}", span=_span(low, high)))


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuses anything but one of `choices`."""
    valid = isinstance(value, str) and value in choices
    if not valid:
        raise refusal(name, value, Message("one of {choices}", choices=", ".join(choices)))


def _span(low: float, high: float) -> Message:
    """The words for a range of numbers, such as "from 1 to 1,000"."""
    if high == math.inf:
        return Message("of at least {low}", low=_bound(low))
    return Message("from {low} to {high}", low=_bound(low), high=_bound(high))


def _bound(value: float) -> str:
    if isinstance(value, int):
        return in_thousands(value)
    return format(value, ",")
