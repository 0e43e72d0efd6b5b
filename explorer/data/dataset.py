"""Labelled points, with any number of features and classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.arrays import Flags, Floats, Indices
from explorer.checks import as_floats, check_each, check_whole, missing_in, missing_value, require
from explorer.limits import MAX_COORDINATE, MAX_FEATURES, MAX_POINTS, MAX_VALUES, MIN_CLASSES
from explorer.messages import InputError, Message, in_thousands
from explorer.notation.symbols import input_symbols


@dataclass(frozen=True, eq=False)
class Dataset:
    """`points` has shape (m, n), a column for each of `axis_names`; `labels` (m,) index `class_names`."""

    points: Floats
    labels: Indices
    class_names: tuple[str, ...]
    axis_names: tuple[str, ...] = ("x₁", "x₂")
    skipped_lines: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()


def from_arrays(X: ArrayLike, y: ArrayLike) -> Dataset:
    points = as_examples(X)
    check_points(points)
    classes, labels = sorted_classes(y, len(points))
    names = column_names(X)
    # A frame that was given no names has the numbers 0, 1, 2.
    is_named = names and names != list(range(len(names)))
    axis_names = tuple(map(str, names)) if is_named else input_symbols(points.shape[1])
    return Dataset(points.copy(), labels, tuple(str(name) for name in classes), axis_names)


def column_names(X: object) -> list[Any]:
    """A DataFrame's, or none."""
    return list(getattr(X, "columns", ()))


def as_examples(X: ArrayLike) -> Floats:
    examples = as_floats("X", X)
    require(
        examples.ndim == 2 and examples.size, "X", examples.shape, Message("of shape (examples, features)")
    )
    if np.isnan(examples).any():
        raise missing_value("X", np.isnan(examples))
    check_each("X", examples, np.isfinite(examples), Message("finite"))
    return examples


def as_labels(y: ArrayLike, count: int) -> NDArray[Any]:
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and not all(isinstance(label, str) for label in np.asarray(y, object).flat):
        labels = np.asarray(y, object)  # or numpy would turn the label 1 into "1"
    require(labels.shape == (count,), "y", labels.shape, Message("of shape {shape}", shape=(count,)))
    if (gaps := np.ma.getmask(y) | missing_in(labels)).any():
        raise missing_value("y", gaps)
    return labels


def sorted_classes(y: ArrayLike, count: int) -> tuple[NDArray[Any], Indices]:
    """The distinct labels in order, and each example's index among them."""
    labels = as_labels(y, count)
    values = labels.tolist()
    ordered = sorted(set(values), key=_sort_key)
    if len(ordered) < MIN_CLASSES:
        raise InputError(
            "{name} has only one class, {label}; at least 2 are needed", name="y", label=ordered[0]
        )
    position = {value: index for index, value in enumerate(ordered)}
    indices = np.array([position[value] for value in values], dtype=np.intp)
    return labels[np.unique(indices, return_index=True)[1]], indices


def sorted_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=_sort_key))


def _sort_key(label: Any) -> tuple[int, Any, str]:
    """Numbers as numbers, even when they are written as text; then everything else."""
    try:
        number = label if isinstance(label, Real) else float(label)
    except (TypeError, ValueError):
        number = np.nan
    return (0, number, str(label)) if number == number else (1, 0, str(label))


def check_points(points: Floats) -> None:
    if len(points) > MAX_POINTS:
        raise too_many_points()
    check_table_size(*points.shape)
    if max(points.max(initial=0), -points.min(initial=0)) <= MAX_COORDINATE:
        return
    expected = Message("from {low} to {high}", low=-MAX_COORDINATE, high=MAX_COORDINATE)
    check_each(Message("A coordinate"), points, np.abs(points) <= MAX_COORDINATE, expected)


def check_table_size(rows: int, features: int) -> None:
    check_whole(Message("The number of features"), features, 1, MAX_FEATURES)
    if rows * features > MAX_VALUES:
        raise InputError("Points × features is past the limit of {limit}", limit=in_thousands(MAX_VALUES))


def too_many_points() -> InputError:
    return InputError("There are more points than the limit of {limit}", limit=in_thousands(MAX_POINTS))


def stratified_split(labels: Indices, test_fraction: float, seed: int) -> Flags:
    """Flag the same share of each class for testing, always leaving it a point to train on."""
    rng = np.random.default_rng([seed, 1])
    is_test = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        members = rng.permutation(np.flatnonzero(labels == label))
        is_test[members[: min(int(test_fraction * len(members) + 0.5), len(members) - 1)]] = True
    return is_test
