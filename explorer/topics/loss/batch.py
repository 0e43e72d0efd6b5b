"""The predictions of the Loss page. They are stored as rows and shown as columns."""

from typing import Literal

import numpy as np
from msgspec import field

from explorer.arrays import Floats, Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.limits import MAX_PREDICTIONS
from explorer.maths.softmax import log_softmax, softmax
from explorer.messages import InputError, Message
from explorer.notation.prediction import Prediction
from explorer.text import Text
from explorer.topics.classes import check_class_count, renamed, resized_names
from explorer.topics.softmax.logits import check_logits
from explorer.topics.states import StateKey
from explorer.values import Value, replace

Entries = Literal["probabilities", "logits"]


class Batch(Value, frozen=True):
    names: tuple[Text, ...] = ("A", "B", "C")
    kind: Entries = "probabilities"
    values: Frozen = field(
        default_factory=lambda: Frozen([[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.1, 0.3, 0.6]])
    )
    targets: Frozen = field(default_factory=lambda: Frozen([[1, 0, 0]] * 3))

    def predictions(self) -> list[Prediction]:
        rows, targets = self.values.values, self.targets.values
        if self.kind == "logits":
            return [
                Prediction(log_a, y, z) for log_a, y, z in zip(log_softmax(rows), targets, rows, strict=True)
            ]
        return [Prediction(_log(a), y, a, adds_up(a)) for a, y in zip(rows, targets, strict=True)]

    def as_kind(self, kind: Entries) -> "Batch":
        if kind == self.kind:
            return self
        if kind == "probabilities":
            return replace(self, kind=kind, values=Frozen(softmax(self.values.values)))
        if not all(map(adds_up, self.values.values)):
            raise InputError("Normalise first: only probabilities that add up to 1 have logits")
        return replace(self, kind=kind, values=Frozen(_log(self.values.values)))

    def with_value(self, example: int, row: int, value: float) -> "Batch":
        values = self.values.replaced((example, row), value)
        if self.kind == "logits":
            check_logits(values.values[example])
        else:
            check_number(Message("A probability"), value, 0, 1)
        return replace(self, values=values)

    def with_column(self, example: int, values: list[float]) -> "Batch":
        check_class_count(len(values))
        batch = self.with_classes(len(values))
        if self.kind == "logits":
            check_logits(np.array(values))
        else:
            for value in values:
                check_number(Message("A probability"), value, 0, 1)
        return replace(batch, values=batch.values.replaced(example, values))

    def with_share(self, example: int, row: int, share: float) -> "Batch":
        return replace(
            self, values=self.values.replaced(example, sharing(self.values.values[example], row, share))
        )

    def dragged(self, example: int, row: int, share: float, keep_truth: bool = True) -> "Batch":
        """Among three classes or more, a wrong one trades only with the other wrong ones."""
        a, true = _normalised(self.predictions()[example].a), true_class(self.targets.values[example])
        share = min(max(share, 0), 1)
        if keep_truth and true not in (None, row) and len(a) > 2:
            wrong, left = np.arange(len(a)) != true, 1 - a[true]
            a[wrong] = (
                sharing(a[wrong], int(wrong[:row].sum()), min(share / left, 1) if left > 0 else 0) * left
            )
        else:
            a = sharing(a, row, share)
        # So that a dragged 0.35 ties with a typed one.
        a = np.where(a > 1e-3, a.round(14), a)
        return replace(self, values=self.values.replaced(example, _log(a) if self.kind == "logits" else a))

    def with_target_weight(self, example: int, row: int, weight: float) -> "Batch":
        check_number(Message("A target"), weight, 0, 1)
        return replace(self, targets=self.targets.replaced((example, row), weight))

    def with_true_class(self, example: int, row: int) -> "Batch":
        return replace(self, targets=self.targets.replaced(example, np.eye(len(self.names))[row]))

    def normalised(self) -> "Batch":
        return replace(self, values=Frozen([a if adds_up(a) else _normalised(a) for a in self.values.values]))

    def with_examples(self, count: int) -> "Batch":
        """New predictions start as copies of the last one."""
        rows = np.minimum(np.arange(count), len(self.values) - 1)
        return replace(
            self, values=Frozen(self.values.values[rows]), targets=Frozen(self.targets.values[rows])
        )

    def with_classes(self, count: int) -> "Batch":
        values, targets = (
            np.pad(part.values, ((0, 0), (0, count)))[:, :count] for part in (self.values, self.targets)
        )
        targets[~targets.any(axis=1), -1] = 1
        resized = Batch(resized_names(self.names, count), self.kind, Frozen(values), Frozen(targets))
        if self.kind == "logits":
            check_logits(values)
        return resized.normalised() if self.kind == "probabilities" and count < len(self.names) else resized

    def with_name(self, row: int, name: str) -> "Batch":
        return replace(self, names=renamed(self.names, row, name))

    def check(self) -> None:
        check_class_count(len(self.names))
        values, targets = self.values.values, self.targets.values
        consistent(values.ndim == 2 and values.shape[1] == len(self.names), "batch.values")
        check_whole("batch.values", len(values), 1, MAX_PREDICTIONS)
        consistent(targets.shape == values.shape and ((targets >= 0) & (targets <= 1)).all(), "batch.targets")
        if self.kind == "logits":
            check_logits(values)
        else:
            consistent(((values >= 0) & (values <= 1)).all(), "batch.values")


BATCH = StateKey("batch", Batch, Batch.check)


def true_class(y: Floats) -> int | None:
    """None for a soft target, or for several labels."""
    return int(y.argmax()) if y.sum() == y.max() == 1 else None


def sharing(shares: Floats, row: int, share: float) -> Floats:
    """Set one share, and let the others divide what is left in their present proportions."""
    return np.insert(_normalised(np.delete(shares, row)) * (1 - share), row, share)


def adds_up(a: Floats) -> bool:
    return bool(abs(a.sum() - 1) < 1e-9)


def _normalised(a: Floats) -> Floats:
    return a / a.sum() if a.any() else np.full(len(a), 1 / len(a))


def _log(a: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(a)
