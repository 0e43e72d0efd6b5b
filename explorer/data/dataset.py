"""Labelled points, with any number of features and classes, and the checks on arrays that become them."""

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

# The split has its own stream of random numbers, apart from the one that places points with the same seed.
_SPLIT_STREAM = 1


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points, each with the label of its class.

    `points` has shape (m, n), with a column for each of `axis_names`. `labels` has shape (m,), and holds
    indices into `class_names`. A data set from a table also has the numbers of the `skipped_lines`, and
    `notes` on how it was read.
    """

    points: Floats
    labels: Indices
    class_names: tuple[str, ...]
    axis_names: tuple[str, ...] = ("x₁", "x₂")
    skipped_lines: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()


def from_arrays(X: ArrayLike, y: ArrayLike) -> Dataset:
    """A data set from a caller's examples X, of shape (m, n), and their labels y."""
    points = as_examples(X)
    check_points(points)
    classes, labels = sorted_classes(y, len(points))
    class_names = tuple(str(name) for name in classes)
    return Dataset(points.copy(), labels, class_names, _axis_names(X, features=points.shape[1]))


def _axis_names(X: ArrayLike, features: int) -> tuple[str, ...]:
    names = column_names(X)
    # A DataFrame that was given no names has the numbers 0, 1, 2.
    if not names or names == list(range(len(names))):
        return input_symbols(features)
    return tuple(str(name) for name in names)


def column_names(X: object) -> list[Any]:
    """The names of a DataFrame's columns, or an empty list if X is anything else."""
    return list(getattr(X, "columns", ()))


def as_examples(X: ArrayLike) -> Floats:
    """X as an array of finite numbers, of shape (examples, features). Anything else is an error."""
    examples = as_floats("X", X)
    is_a_table = examples.ndim == 2 and examples.size > 0
    require(is_a_table, "X", examples.shape, Message("of shape (examples, features)"))
    if np.isnan(examples).any():
        raise missing_value("X", np.isnan(examples))
    check_each("X", examples, np.isfinite(examples), Message("finite"))
    return examples


def as_labels(y: ArrayLike, count: int) -> NDArray[Any]:
    """y as an array of `count` labels, none of them missing. Anything else is an error."""
    labels = np.asarray(y)
    if labels.dtype.kind == "U":
        # Among strings, numpy would turn the label 1 into "1".
        as_given = np.asarray(y, object)
        if not all(isinstance(label, str) for label in as_given.flat):
            labels = as_given
    require(labels.shape == (count,), "y", labels.shape, Message("of shape {shape}", shape=(count,)))
    is_missing = np.ma.getmask(y) | missing_in(labels)
    if is_missing.any():
        raise missing_value("y", is_missing)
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
    index_of = {value: index for index, value in enumerate(ordered)}
    indices = np.array([index_of[value] for value in values], dtype=np.intp)
    # Taking each class from its first example keeps the type of the caller's array.
    _, first_examples = np.unique(indices, return_index=True)
    return labels[first_examples], indices


def sorted_names(names: Iterable[str]) -> tuple[str, ...]:
    """Names in the order of classes: numbers by their value, and then the rest by their text."""
    return tuple(sorted(names, key=_sort_key))


def _sort_key(label: Any) -> tuple[int, Any, str]:
    """A key that puts numbers first and in order, even when they are written as text."""
    try:
        number = label if isinstance(label, Real) else float(label)
    except (TypeError, ValueError):
        number = np.nan
    # Only NaN differs from itself. `math.isnan` would fail on an integer that is too large for a float.
    if number != number:
        return 1, 0, str(label)
    return 0, number, str(label)


def check_points(points: Floats) -> None:
    """Raise an error if there are too many points or features, or if a coordinate is too large."""
    rows, features = points.shape
    if rows > MAX_POINTS:
        raise too_many_points()
    check_table_size(rows, features)
    # This needs no copy of the points, unlike the search below for the one to name.
    largest = max(points.max(initial=0), -points.min(initial=0))
    if largest <= MAX_COORDINATE:
        return
    expected = Message("from {low} to {high}", low=-MAX_COORDINATE, high=MAX_COORDINATE)
    check_each(Message("A coordinate"), points, np.abs(points) <= MAX_COORDINATE, expected)


def check_table_size(rows: int, features: int) -> None:
    """Raise an error if there are too many features, or too many values in all."""
    check_whole(Message("The number of features"), features, 1, MAX_FEATURES)
    if rows * features > MAX_VALUES:
        raise InputError("Points × features is past the limit of {limit}", limit=in_thousands(MAX_VALUES))


def too_many_points() -> InputError:
    return InputError("There are more points than the limit of {limit}", limit=in_thousands(MAX_POINTS))


def stratified_split(labels: Indices, test_fraction: float, seed: int) -> Flags:
    """Flags that mark the same share of each class for testing. Each class keeps a point to train on."""
    rng = np.random.default_rng([seed, _SPLIT_STREAM])
    is_test = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        members = rng.permutation(np.flatnonzero(labels == label))
        rounded_share = int(test_fraction * len(members) + 0.5)
        test_count = min(rounded_share, len(members) - 1)
        is_test[members[:test_count]] = True
    return is_test
