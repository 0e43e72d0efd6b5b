"""Labelled logits from arrays, DataFrames and tensors. Tables and .npz files end here too."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats, Frozen, Indices
from explorer.checks import as_floats, missing_in, missing_value, require
from explorer.data.dataset import column_names
from explorer.data.logits.classes import Matching, absent_class_notes, match_labels
from explorer.data.logits.labelled import (
    LabelledLogits,
    LogitsReading,
    add_up_to_1,
    check_shape,
    check_values,
)
from explorer.limits import MAX_LOGIT_CLASSES, MIN_CLASSES
from explorer.messages import InputError, Message, in_thousands

# More logits than this are rounded to float32, since in float64 the limit would not fit in a file.
_MOST_IN_FLOAT64 = 1_000_000


def logits_from_arrays(logits: Any, labels: Any) -> LogitsReading:
    """Read logits of shape (m, K), or (m,) for a binary model, and m labels or their one-hot rows."""
    headers = [str(name) for name in column_names(logits)]
    z = as_floats("logits", _without_torch(logits))
    require(z.ndim in (1, 2), "logits", z.shape, Message("of shape (examples, classes)"))
    if z.ndim == 1:
        z = z[:, None]
    given = _label_array(labels, z.shape)
    check_shape(*z.shape)
    if np.isnan(z).any():
        raise missing_value("logits", np.isnan(z))
    return labelled(z, headers, given)


def labelled(z: Floats, headers: Sequence[str], labels: NDArray[Any]) -> LogitsReading:
    """Join logits that have no NaN, or probabilities, to a label for each row."""
    matching, indices = _label_indices(headers, z.shape[1], labels)
    notes = [*matching.notes, *absent_class_notes(matching)]
    if add_up_to_1(z):
        with np.errstate(divide="ignore"):
            z = np.log(z)
        notes.append(
            Message("Each row adds up to 1, so these are probabilities. Their logarithms are the logits.")
        )
    elif add_up_to_1(z / 100):
        with np.errstate(divide="ignore"):
            z = np.log(z / 100)
        notes.append(
            Message(
                "Each row adds up to 100, so these are probabilities in percent. "
                "The logarithms of the probabilities are the logits."
            )
        )
    elif z.shape[1] == 1 and ((z >= 0) & (z <= 1)).all():
        check_shape(len(z), MIN_CLASSES)
        with np.errstate(divide="ignore"):
            z = np.hstack([np.log1p(-z), np.log(z)])
        notes.append(
            Message(
                "One column from 0 to 1 is taken as a binary model's probability. "
                "If it holds logits, put a column of zeros before it."
            )
        )
    elif z.shape[1] == 1:
        notes.append(Message("One column is taken as a binary model's logit."))
    check_values(z)
    if z.size > _MOST_IN_FLOAT64:
        rounded = z.astype(np.float32)
        if not np.array_equal(rounded, z):
            notes.append(Message("So many logits are kept in float32, with about seven digits."))
        z = rounded
    return LogitsReading(LabelledLogits(matching.names, Frozen(z), Frozen(indices)), tuple(notes))


def _without_torch(values: Any) -> Any:
    """A tensor as an array, even if it needs a gradient or is in bfloat16. Anything else stays as it is."""
    if not hasattr(values, "detach"):
        return values
    tensor = values.detach().cpu()
    return (tensor.double() if tensor.is_floating_point() else tensor).numpy()


def _label_array(labels: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    """One label for each row of logits of this shape."""
    given = np.asarray(_without_torch(labels))
    rows, _ = shape
    if given.shape == (rows, 1):
        given = given[:, 0]
    elif given.shape == shape and np.isin(given, (0, 1)).all() and (given.sum(axis=1) == 1).all():
        given = given.argmax(axis=1)
    require(given.ndim == 1, "labels", given.shape, Message("of shape {shape}", shape=(rows,)))
    if len(given) != rows:
        raise InputError(
            "There are {rows} rows of logits but {labels} labels. Each example needs one row and one label",
            rows=in_thousands(rows),
            labels=in_thousands(len(given)),
        )
    is_missing = missing_in(given)
    if np.ma.is_masked(labels):
        is_missing = np.ma.getmaskarray(labels)
    if is_missing.any():
        raise missing_value("labels", is_missing)
    return given


def _label_indices(headers: Sequence[str], columns: int, labels: NDArray[Any]) -> tuple[Matching, Indices]:
    """The classes, and the index of each row's true class."""
    if labels.dtype.kind in "OS":
        labels = labels.astype(str)
    distinct, places = np.unique(labels, return_inverse=True)
    if len(distinct) > 2 * MAX_LOGIT_CLASSES:
        raise InputError(
            "The labels have {count} different values, so they are not classes",
            count=in_thousands(len(distinct)),
        )
    names = [str(label) for label in distinct.tolist()]
    matching = match_labels(headers, columns, names)
    return matching, np.array([matching.index_of[name] for name in names])[places]
