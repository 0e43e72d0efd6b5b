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

Kind = Literal["probabilities", "logits"]


class Entries(Value, frozen=True, omit_defaults=True):
    """The predictions' numbers as they were given, with a row for each. Only one field is filled."""

    probabilities: Frozen = field(default_factory=Frozen)
    logits: Frozen = field(default_factory=Frozen)

    @classmethod
    def of(cls, kind: Kind, rows: Frozen) -> "Entries":
        if kind == "logits":
            return cls(logits=rows)
        return cls(probabilities=rows)

    def as_kind(self, kind: Kind) -> Frozen:
        """The rows as probabilities or as logits, whichever way they were given."""
        if kind == "logits":
            return self.logits or Frozen(_log(self.probabilities.values))
        return self.probabilities or Frozen(softmax(self.logits.values))

    def check(self) -> None:
        consistent(bool(self.probabilities) != bool(self.logits), "batch.entries")
        consistent((self.probabilities or self.logits).values.ndim == 2, "batch.entries")
        if self.logits:
            check_logits(self.logits.values)
        else:
            a = self.probabilities.values
            consistent(((a >= 0) & (a <= 1)).all(), "batch.entries")


def _three_predictions() -> Entries:
    return Entries(probabilities=Frozen([[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.1, 0.3, 0.6]]))


class Batch(Value, frozen=True):
    """Several predictions over the same classes, each with its target."""

    names: tuple[Text, ...] = ("A", "B", "C")
    # How the entries are shown and typed. They know their own kind, so changing this changes no prediction.
    kind: Kind = "probabilities"
    entries: Entries = field(default_factory=_three_predictions)
    targets: Frozen = field(default_factory=lambda: Frozen([[1, 0, 0]] * 3))

    @property
    def values(self) -> Frozen:
        """The numbers that are shown, with a row for each prediction."""
        return self.entries.as_kind(self.kind)

    def predictions(self) -> list[Prediction]:
        rows, targets = self.values.values, self.targets.values
        if self.kind == "logits":
            return [
                Prediction(log_a, y, z) for log_a, y, z in zip(log_softmax(rows), targets, rows, strict=True)
            ]
        return [Prediction(_log(a), y, a, adds_up(a)) for a, y in zip(rows, targets, strict=True)]

    def as_kind(self, kind: Kind) -> "Batch":
        batch = replace(self, kind=kind)
        batch.check()
        return batch

    def with_value(self, example: int, row: int, value: float) -> "Batch":
        values = self.values.replaced((example, row), value)
        if self.kind == "logits":
            check_logits(values.values[example])
        else:
            check_number(Message("A probability"), value, 0, 1)
        return self._with_values(values)

    def with_column(self, example: int, values: list[float]) -> "Batch":
        check_class_count(len(values))
        batch = self.with_classes(len(values))
        if self.kind == "logits":
            check_logits(np.array(values))
        else:
            for value in values:
                check_number(Message("A probability"), value, 0, 1)
        return batch._with_values(batch.values.replaced(example, values))

    def with_share(self, example: int, row: int, share: float) -> "Batch":
        return self._with_values(
            self.values.replaced(example, sharing(self.values.values[example], row, share))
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
        return self._with_values(self.values.replaced(example, _log(a) if self.kind == "logits" else a))

    def with_target_weight(self, example: int, row: int, weight: float) -> "Batch":
        check_number(Message("A target"), weight, 0, 1)
        return replace(self, targets=self.targets.replaced((example, row), weight))

    def with_true_class(self, example: int, row: int) -> "Batch":
        return replace(self, targets=self.targets.replaced(example, np.eye(len(self.names))[row]))

    def normalised(self) -> "Batch":
        return self._with_values(Frozen([a if adds_up(a) else _normalised(a) for a in self.values.values]))

    def with_examples(self, count: int) -> "Batch":
        """New predictions start as copies of the last one."""
        rows = np.minimum(np.arange(count), len(self.values) - 1)
        batch = self._with_values(Frozen(self.values.values[rows]))
        return replace(batch, targets=Frozen(self.targets.values[rows]))

    def with_classes(self, count: int) -> "Batch":
        values, targets = (
            np.pad(part.values, ((0, 0), (0, count)))[:, :count] for part in (self.values, self.targets)
        )
        targets[~targets.any(axis=1), -1] = 1
        entries = Entries.of(self.kind, Frozen(values))
        resized = Batch(resized_names(self.names, count), self.kind, entries, Frozen(targets))
        if self.kind == "logits":
            check_logits(values)
        return resized.normalised() if self.kind == "probabilities" and count < len(self.names) else resized

    def with_name(self, row: int, name: str) -> "Batch":
        return replace(self, names=renamed(self.names, row, name))

    def _with_values(self, values: Frozen) -> "Batch":
        return replace(self, entries=Entries.of(self.kind, values))

    def check(self) -> None:
        check_class_count(len(self.names))
        self.entries.check()
        if self.kind == "logits" and not all(map(adds_up, self.entries.probabilities.values)):
            raise InputError("Normalise first: only probabilities that add up to 1 have logits")
        values = self.values.values
        targets = self.targets.values
        consistent(values.shape[1] == len(self.names), "batch.entries")
        check_whole("batch.entries", len(values), 1, MAX_PREDICTIONS)
        consistent(targets.shape == values.shape and ((targets >= 0) & (targets <= 1)).all(), "batch.targets")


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
