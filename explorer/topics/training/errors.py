"""Which classes a model confuses, and which points cost it the most."""

from dataclasses import dataclass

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
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import classes_of


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: Classes
    # A row for each true class and a column for each predicted one: counts, and shares of the row.
    counts: tuple[tuple[str, ...], ...]
    shares: Floats
    # Of each true class, the share that was found.
    recalls: tuple[str, ...]

    def numbers(self) -> Numbers:
        names = [
            Message("Predicted {name}", name=self.classes.short_name(k)) for k in range(len(self.classes))
        ]
        return by_class(
            self.classes,
            *zip(names, zip(*self.counts, strict=True), strict=True),
            (Message("Recall"), self.recalls),
        )


def read_confusion(snapshot: Snapshot, model: ModelName, cover: Cover) -> Confusion:
    classes = classes_of(snapshot.data)
    if snapshot.scores is None or cover.hides(MODEL_READOUTS[model]):
        unknown = (ABSENT,) * len(classes)
        return Confusion(classes, (unknown,) * len(classes), np.zeros((len(classes),) * 2), unknown)
    counts = snapshot.scores[model].confusion(snapshot.encoded.judged, len(classes))
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    recalls = tuple(show_percent(shares[k, k]) if counts[k].any() else "—" for k in range(len(classes)))
    return Confusion(classes, tuple(tuple(map(str, row)) for row in counts), shares, recalls)


def points_in_cell(snapshot: Snapshot, model: ModelName, cell: tuple[int, int]) -> Indices:
    judged = snapshot.encoded.judged
    if snapshot.scores is None:
        return judged[:0]
    matches = (snapshot.data.labels[judged] == cell[0]) & (
        snapshot.scores[model].predictions[judged] == cell[1]
    )
    return np.asarray(judged[matches])


@dataclass(frozen=True)
class WorstPoint:
    index: int
    truth: int
    guess: int
    loss: str
    held_out: bool


def worst_points(snapshot: Snapshot, model: ModelName, cover: Cover, count: int = 8) -> list[WorstPoint]:
    if snapshot.scores is None or not len(snapshot.data) or cover.hides(MODEL_READOUTS[model]):
        return []
    scores = snapshot.scores[model]
    return [
        WorstPoint(
            i,
            int(scores.labels[i]),
            int(scores.predictions[i]),
            show_model_loss(float(scores.losses[i])),
            bool(snapshot.data.is_test[i]),
        )
        for i in scores.worst(count).tolist()
    ]
