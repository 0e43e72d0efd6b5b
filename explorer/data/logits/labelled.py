"""A model's logits for many examples, each with its true label, and the limits on them."""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Frozen, Indices
from explorer.checks import check_each, consistent
from explorer.limits import MAX_LOGIT_CLASSES, MAX_MODEL_LOGIT, MAX_VALUES, MIN_CLASSES, MIN_LOGIT_ROWS
from explorer.messages import InputError, Message, in_thousands
from explorer.text import Text, check_text
from explorer.values import Value

# Probabilities that were rounded for printing add up to within this of 1.
_SUM_TOLERANCE = 0.05


class LabelledLogits(Value, frozen=True):
    """A row of logits for each example, and the index of each example's true class."""

    names: tuple[Text, ...]
    # It has a column for each class. A binary model may have only the second class's; the first's is 0.
    logits: Frozen
    labels: Frozen
    # The page whose model gave them. It is empty if they are a person's own.
    page: str = ""

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self, chosen: slice | Indices) -> tuple[Floats, Indices]:
        """Some of the rows, with a column for every class, and their labels."""
        z = self.logits.values[chosen]
        if z.shape[1] == 1:
            z = np.column_stack([np.zeros(len(z)), z])
        return z, self.labels.values[chosen].astype(np.intp)

    def check(self) -> None:
        z = self.logits.values
        labels = self.labels.values
        consistent(z.ndim == 2 and labels.shape == (len(z),), "logits")
        check_shape(*z.shape)
        consistent(len(self.names) == max(z.shape[1], MIN_CLASSES), "names")
        for name in self.names:
            check_text(name)
        are_indices = (labels >= 0) & (labels < len(self.names)) & (labels == labels.round())
        consistent(are_indices.all(), "labels")
        check_values(z)


class LogitsReading(NamedTuple):
    """Labelled logits, and notes on how they were read."""

    logits: LabelledLogits
    notes: tuple[Message, ...]


def add_up_to_1(rows: Floats) -> bool:
    """Whether every row is a set of probabilities."""
    if rows.shape[1] < 2 or not ((rows >= 0) & (rows <= 1)).all():
        return False
    return bool((np.abs(rows.sum(axis=1) - 1) <= _SUM_TOLERANCE).all())


def check_shape(rows: int, columns: int) -> None:
    """Refuse too few rows, too many classes or too many values."""
    if columns > MAX_LOGIT_CLASSES:
        raise InputError(
            "There are {count} columns of logits, and the limit is {limit} classes",
            count=in_thousands(columns),
            limit=in_thousands(MAX_LOGIT_CLASSES),
        )
    if rows * columns > MAX_VALUES:
        raise InputError(
            "There are {count} logits, and the limit is {limit}. Give fewer rows",
            count=in_thousands(rows * columns),
            limit=in_thousands(MAX_VALUES),
        )
    if columns == 0:
        raise InputError("There is no column of logits")
    if rows < MIN_LOGIT_ROWS:
        raise InputError(
            "Too few rows to measure confidence: there are {count}, and at least {limit} are needed",
            count=rows,
            limit=MIN_LOGIT_ROWS,
        )


def check_values(z: Floats) -> None:
    """Refuse NaN, a huge logit, and a row in which no class is possible. −∞ is a probability of 0."""
    is_valid = np.abs(z) <= MAX_MODEL_LOGIT
    if is_valid.all():
        return
    is_impossible = np.isneginf(z)
    if z.shape[1] > 1:
        is_valid |= is_impossible
    expected = Message("from {low} to {high}", low=-MAX_MODEL_LOGIT, high=MAX_MODEL_LOGIT)
    check_each(Message("A logit"), z, is_valid, expected)
    if is_impossible.all(axis=1).any():
        raise InputError("Every logit is -inf: at least one class must be possible")
