"""Which classes a model confuses, and which points cost it the most."""

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show_model_loss, show_percent
from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, by_class
from explorer.topics.training.options import MODEL_READOUTS, PRECISION, RECALL
from explorer.topics.training.readings import classes_of
from explorer.values import Record


class Confusion(Record, frozen=True, eq=False):
    """A confusion matrix, with a row for each true class and a column for each predicted one."""

    classes: Classes
    counts: tuple[tuple[str, ...], ...]
    # Each count as a share of its row.
    shares: Floats
    # For each true class, the share of its points that were predicted rightly.
    recalls: tuple[str, ...]
    # For each predicted class, the share of those predictions that were right.
    precisions: tuple[str, ...]

    def numbers(self) -> Numbers:
        columns = []
        for guess in range(len(self.classes)):
            title = Message("Predicted {name}", name=self.classes.short_name(guess))
            columns.append((title, [row[guess] for row in self.counts]))
        return by_class(
            self.classes, *columns, (Message("Recall"), self.recalls), (Message("Precision"), self.precisions)
        )


def read_confusion(snapshot: Snapshot, model: ModelName, cover: Cover) -> Confusion:
    """A model's confusion matrix, on the same points as its accuracy."""
    classes = classes_of(snapshot.data)
    K = len(classes)
    if snapshot.scores is None or cover.hides(MODEL_READOUTS[model]):
        blank_row = (ABSENT,) * K
        return Confusion(classes, (blank_row,) * K, np.zeros((K, K)), blank_row, blank_row)
    counts = snapshot.scores[model].confusion(snapshot.encoded.judged, K)
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / totals.clip(min=1)
    recalls = tuple(show_percent(shares[k, k]) if totals[k] else "—" for k in range(K))
    predicted = counts.sum(axis=0)
    precisions = tuple(show_percent(counts[k, k] / predicted[k]) if predicted[k] else "—" for k in range(K))
    texts = tuple(tuple(map(str, row)) for row in counts.tolist())
    return Confusion(classes, texts, shares, cover.texts(RECALL, recalls), cover.texts(PRECISION, precisions))


def points_in_cell(snapshot: Snapshot, model: ModelName, cell: tuple[int, int]) -> Indices:
    """The indices of the points that one cell of the confusion matrix counts."""
    judged = snapshot.encoded.judged
    if snapshot.scores is None:
        return judged[:0]
    truth, guess = cell
    is_in_row = snapshot.data.labels[judged] == truth
    is_in_column = snapshot.scores[model].predictions[judged] == guess
    return np.asarray(judged[is_in_row & is_in_column])


class WorstPoint(Record, frozen=True):
    """A data point with a high loss: its true class, and the class that was predicted."""

    index: int
    truth: int
    guess: int
    loss: str
    held_out: bool


def worst_points(snapshot: Snapshot, model: ModelName, cover: Cover, count: int = 8) -> list[WorstPoint]:
    """The points with the highest loss, the worst first."""
    if snapshot.scores is None or len(snapshot.data) == 0 or cover.hides(MODEL_READOUTS[model]):
        return []
    scores = snapshot.scores[model]
    return [
        WorstPoint(
            index=index,
            truth=int(scores.labels[index]),
            guess=int(scores.predictions[index]),
            loss=show_model_loss(float(scores.losses[index])),
            held_out=bool(snapshot.data.is_test[index]),
        )
        for index in scores.worst(count).tolist()
    ]
