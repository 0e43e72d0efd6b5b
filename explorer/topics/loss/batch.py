"""The batch of predictions on the Loss page, and the edits that can be made to it.

The numbers are stored with a row for each example and shown with a column for each. In every edit, `example`
is the index of a prediction and `k` is the index of a class.
"""

from typing import Literal

import numpy as np
from msgspec import field

from explorer.arrays import Floats, Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.data.logits.labelled import add_up_to_1
from explorer.limits import MAX_PREDICTIONS
from explorer.maths.losses import one_hot
from explorer.maths.softmax import log_softmax, softmax
from explorer.messages import InputError, Message
from explorer.notation.prediction import Prediction
from explorer.text import Text
from explorer.topics.classes import Classes, check_class_count, renamed, resized_names
from explorer.topics.loss.shares import adds_up, normalise, set_share, set_wrong_share, true_class
from explorer.topics.softmax.logits import check_logits
from explorer.topics.states import StateKey
from explorer.values import Value, replace

# The two ways in which a prediction can be given.
Kind = Literal["probabilities", "logits"]

# A dragged probability is rounded to this many decimals, so that a dragged 0.35 ties with a typed one.
_DRAGGED_DECIMALS = 14
# A smaller probability is not rounded, because it would lose too many of its digits.
_SMALLEST_ROUNDED = 1e-3
# PyTorch prints four decimals, so each printed probability may be this far off.
_PRINTED_ROUNDING = 5e-5


class Entries(Value, frozen=True, omit_defaults=True):
    """The predictions' numbers as they were given, with a row for each. Only one field is filled."""

    probabilities: Frozen = field(default_factory=Frozen)
    logits: Frozen = field(default_factory=Frozen)

    @classmethod
    def of(cls, kind: Kind, rows: Frozen) -> "Entries":
        """The entries whose rows are of this kind."""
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
            consistent(_are_from_0_to_1(self.probabilities.values), "batch.entries")


def _three_predictions() -> Entries:
    return Entries(probabilities=Frozen([[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.1, 0.3, 0.6]]))


class Batch(Value, frozen=True):
    """Several predictions over the same classes, each with its target."""

    names: tuple[Text, ...] = ("A", "B", "C")
    # How the entries are shown and typed. They know their own kind, so changing this changes no prediction.
    kind: Kind = "probabilities"
    entries: Entries = field(default_factory=_three_predictions)
    # The target y, with a row for each prediction.
    targets: Frozen = field(default_factory=lambda: Frozen([[1, 0, 0]] * 3))

    @property
    def values(self) -> Frozen:
        """The numbers that are shown, with a row for each prediction."""
        return self.entries.as_kind(self.kind)

    @property
    def example_count(self) -> int:
        """The number of predictions, m."""
        return len(self.targets)

    def classes(self, target: int | None = None) -> Classes:
        """The classes, each with its own marker. `target` is the one to mark as true."""
        marks = tuple(range(len(self.names)))
        return Classes(self.names, marks, target)

    def true_class_of(self, example: int) -> int | None:
        """One prediction's true class, or None if its target is not one-hot."""
        return true_class(self.targets.values[example])

    def predictions(self) -> list[Prediction]:
        """Each row with its target, as a prediction that knows its loss and its gradient."""
        rows = self.values.values
        targets = self.targets.values
        if self.kind == "logits":
            log_probabilities = log_softmax(rows)
            return [
                Prediction(log_a, y, scores=z)
                for log_a, y, z in zip(log_probabilities, targets, rows, strict=True)
            ]
        return [
            Prediction(_log(a), y, scores=a, normalised=adds_up(a))
            for a, y in zip(rows, targets, strict=True)
        ]

    def as_kind(self, kind: Kind) -> "Batch":
        """The same predictions, shown as probabilities or as logits."""
        batch = replace(self, kind=kind)
        batch.check()
        return batch

    def with_value(self, example: int, k: int, value: float) -> "Batch":
        """This batch with one number typed in. The prediction's other numbers stay as they are."""
        values = self.values.replaced((example, k), value)
        if self.kind == "logits":
            check_logits(values.values[example])
        else:
            _check_probability(value)
        return self._with_values(values)

    def with_column(self, example: int, values: list[float]) -> "Batch":
        """This batch with one whole prediction replaced. It then has a class for each of the values."""
        check_class_count(len(values))
        batch = self.with_classes(len(values))
        if self.kind == "logits":
            check_logits(np.array(values))
        else:
            for value in values:
                _check_probability(value)
        return batch._with_values(batch.values.replaced(example, values))

    def with_predictions(self, rows: Floats) -> "Batch":
        """This batch with these predictions: probabilities if each adds up to about 1, and otherwise logits.

        The classes keep their names, and the predictions their targets, as far as they go.
        """
        count, classes = rows.shape
        check_whole(Message("The number of predictions"), count, 1, MAX_PREDICTIONS)
        check_class_count(classes)
        kind: Kind = "probabilities" if add_up_to_1(rows) else "logits"
        sources = np.minimum(np.arange(count), self.example_count - 1)
        targets = _resized_targets(self.targets.values[sources], classes)
        batch = Batch(
            resized_names(self.names, classes), kind, Entries.of(kind, Frozen(rows)), Frozen(targets)
        )
        batch.check()
        is_off_by_rounding = np.allclose(rows.sum(axis=1), 1, rtol=0, atol=_PRINTED_ROUNDING * classes)
        return batch.normalised() if kind == "probabilities" and is_off_by_rounding else batch

    def with_share(self, example: int, k: int, share: float) -> "Batch":
        """This batch with one probability set, and the prediction's others scaled to share what is left."""
        _check_probability(share)
        a = set_share(self.values.values[example], k, share)
        return self._with_values(self.values.replaced(example, a))

    def dragged(self, example: int, k: int, share: float, keep_truth: bool = True) -> "Batch":
        """This batch after the bar of one probability has been dragged to the height `share`.

        With `keep_truth`, dragging a wrong class leaves the true class's probability as it is, provided that
        there is another wrong class to give way.
        """
        a = normalise(self.predictions()[example].a)
        true = self.true_class_of(example)
        share = min(max(share, 0), 1)
        if keep_truth and true is not None and k != true and len(a) > 2:
            a = set_wrong_share(a, k, share, true)
        else:
            a = set_share(a, k, share)
        a = np.where(a > _SMALLEST_ROUNDED, a.round(_DRAGGED_DECIMALS), a)
        row = _log(a) if self.kind == "logits" else a
        return self._with_values(self.values.replaced(example, row))

    def with_target_weight(self, example: int, k: int, weight: float) -> "Batch":
        """This batch with one entry of a target typed in. The target's other entries stay as they are."""
        check_number(Message("A target"), weight, 0, 1)
        return replace(self, targets=self.targets.replaced((example, k), weight))

    def with_target(self, example: int, y: Floats) -> "Batch":
        """This batch with one prediction's whole target replaced."""
        return replace(self, targets=self.targets.replaced(example, y))

    def with_true_class(self, example: int, k: int) -> "Batch":
        return self.with_target(example, one_hot(k, len(self.names)))

    def normalised(self) -> "Batch":
        """This batch of probabilities, with each prediction scaled to add up to 1."""
        rows = [a if adds_up(a) else normalise(a) for a in self.values.values]
        return self._with_values(Frozen(rows))

    def with_examples(self, count: int) -> "Batch":
        """This batch with `count` predictions. New ones start as copies of the last."""
        sources = np.minimum(np.arange(count), self.example_count - 1)
        batch = self._with_values(Frozen(self.values.values[sources]))
        return replace(batch, targets=Frozen(self.targets.values[sources]))

    def with_classes(self, count: int) -> "Batch":
        """This batch with `count` classes. A new class starts at 0."""
        values = _with_width(self.values.values, count)
        targets = _resized_targets(self.targets.values, count)
        entries = Entries.of(self.kind, Frozen(values))
        resized = Batch(resized_names(self.names, count), self.kind, entries, Frozen(targets))
        if self.kind == "logits":
            check_logits(values)
        elif count < len(self.names):
            return resized.normalised()
        return resized

    def with_name(self, k: int, name: str) -> "Batch":
        return replace(self, names=renamed(self.names, k, name))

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
        consistent(targets.shape == values.shape and _are_from_0_to_1(targets), "batch.targets")


BATCH = StateKey("batch", Batch, Batch.check)


def _check_probability(value: float) -> None:
    check_number(Message("A probability"), value, 0, 1)


def _are_from_0_to_1(values: Floats) -> bool:
    return bool(((values >= 0) & (values <= 1)).all())


def _with_width(rows: Floats, width: int) -> Floats:
    """A copy of the rows, cut to this width or filled out to it with zeros."""
    padded = np.pad(rows, ((0, 0), (0, width)))
    return padded[:, :width]


def _resized_targets(targets: Floats, classes: int) -> Floats:
    """The targets for so many classes. Where the true class has been removed, the last takes its place."""
    resized = _with_width(targets, classes)
    has_no_label = ~resized.any(axis=1)
    resized[has_no_label, -1] = 1
    return resized


def _log(a: Floats) -> Floats:
    """ln a, which is −∞ for a probability of 0."""
    with np.errstate(divide="ignore"):
        return np.log(a)
