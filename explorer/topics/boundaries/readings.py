"""How well each model does, what it says at the probe, and what stands in its way."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE, SplitData
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.objectives import double_softmax_floor
from explorer.notation.numbers import show, show_model_loss, show_percent
from explorer.notation.prediction import probability_texts
from explorer.runs.experiment import HISTORY_COLUMNS, MODELS, Experiment, ModelName
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.boundaries.regions import MAX_DRAWN
from explorer.topics.boundaries.state import MODEL_READOUTS, MapOptions
from explorer.topics.classes import Classes
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.topic import Cover

_PROBE_ROWS = 4
_DRAWN_ROWS = 80
_AXIS_NAMES = {str(name): name for real in REAL_SETS.values() for name in real.features.values()}


def classes_of(data: SplitData, target: int | None = None) -> Classes:
    return Classes(data.dataset.class_names, tuple(range(data.classes)), target)


def axis_titles(data: SplitData) -> list[Text]:
    """A built-in set's can be translated; a table's are the user's own words."""
    real = data.recipe.name in REAL_SETS
    return [_AXIS_NAMES.get(name, name) if real else name for name in data.dataset.axis_names]


@dataclass(frozen=True)
class Performance:
    # On the test points, or on the training points when there are none.
    accuracy: str
    accuracy_name: Message
    loss: str

    def numbers(self) -> Numbers:
        return [
            [Message("Quantity"), Message("Value")],
            [self.accuracy_name, self.accuracy],
            [Message("Loss"), self.loss],
        ]


def read_performance(snapshot: Snapshot, model: ModelName, cover: Cover) -> Performance:
    accuracy = loss = "…" if snapshot.scores is None else "—"
    if snapshot.scores and snapshot.data.can_train:
        scores, judged = snapshot.scores[model], snapshot.encoded.judged
        accuracy, loss = (
            show_percent(scores.accuracy(judged) or 0.0),
            show_model_loss(scores.loss(judged) or 0.0),
        )
    name = Message("test accuracy") if len(snapshot.encoded.test) else Message("train accuracy")
    return Performance(
        cover.text(MODEL_READOUTS[model], accuracy), name, cover.text(MODEL_READOUTS[model], loss)
    )


def read_confusion(snapshot: Snapshot, model: ModelName, cover: Cover) -> tuple[Indices, Floats] | None:
    """Counts, and each as a share of its true class."""
    if snapshot.scores is None or cover.hides(MODEL_READOUTS[model]):
        return None
    counts = snapshot.scores[model].confusion(snapshot.encoded.judged, snapshot.data.classes)
    return counts, counts / counts.sum(axis=1, keepdims=True).clip(min=1)


def worst_points(snapshot: Snapshot, model: ModelName, cover: Cover, count: int = 5) -> list[tuple[int, str]]:
    """The index and the loss of each."""
    if snapshot.scores is None or not len(snapshot.data) or cover.hides(MODEL_READOUTS[model]):
        return []
    scores = snapshot.scores[model]
    return [(index, show_model_loss(float(scores.losses[index]))) for index in scores.worst(count).tolist()]


@dataclass(frozen=True)
class Probe:
    point: tuple[float, float]
    classes: Classes
    bars: dict[ModelName, Bars]
    # All of a few classes; of many, the likeliest three under either model and the true one.
    shown: tuple[int, ...]

    def numbers(self) -> Numbers:
        return by_class(
            self.classes, *((MODEL_READOUTS[m].label, bars.texts) for m, bars in self.bars.items())
        )


def read_probe(snapshot: Snapshot, maps: MapOptions, cover: Cover) -> Probe:
    point, label = maps.probe_in(snapshot.data)
    classes = classes_of(snapshot.data, label)
    logs = {model: log_softmax(snapshot.values_at(model, point)[-1]) for model in MODELS}
    bars = {
        model: Bars(
            classes,
            () if cover.hides(MODEL_READOUTS[model]) else as_tuple(np.exp(log_a)),
            tuple(cover.text(MODEL_READOUTS[model], text) for text in probability_texts(log_a)),
        )
        for model, log_a in logs.items()
    }
    ranked = [int(log_a.argmax()) for log_a in logs.values()] + np.argsort(
        -np.maximum(*logs.values())
    ).tolist()
    top = list(dict.fromkeys(ranked))[: len(classes) if len(classes) <= _PROBE_ROWS else 3]
    return Probe(point, classes, bars, tuple(sorted({*top, top[0] if label is None else label})))


@dataclass(frozen=True, eq=False)
class History:
    """Rows of `HISTORY_COLUMNS`: up to now, beyond it on the timeline, and of the run before."""

    past: Floats
    future: Floats
    ghost: Floats
    models: tuple[ModelName, ...]
    last_epoch: float
    highest_loss: float
    # What the loss cannot fall below, if that is not 0.
    floor: float | None

    def numbers(self) -> Numbers:
        columns = [(m, part) for m in self.models for part in ("train", "test")]
        parts = {"train": Message("train"), "test": Message("test")}
        titles = [
            Message("{model}, {points}", model=MODEL_READOUTS[m].label, points=parts[p]) for m, p in columns
        ]
        picked = np.unique(np.linspace(0, len(self.past) - 1, min(len(self.past), 6)).round().astype(int))
        indices = [HISTORY_COLUMNS.index(f"{model}_{part}") for model, part in columns]
        rows = [
            [str(int(row[0])), *("—" if math.isnan(row[i]) else show_model_loss(row[i]) for i in indices)]
            for row in self.past[picked].tolist()
        ]
        return [[Message("Epoch"), *titles], *rows]


def read_history(experiment: Experiment, cover: Cover) -> History:
    rows, ghost = (
        part.values.reshape(-1, len(HISTORY_COLUMNS)) for part in (experiment.history, experiment.ghost)
    )
    both, start = np.vstack([rows, ghost]), math.log(experiment.data.classes)
    twice = experiment.settings.objective == "double-softmax"
    return History(
        _thinned(rows[rows[:, 0] <= experiment.epoch]),
        _thinned(rows[rows[:, 0] >= experiment.epoch]),
        _thinned(ghost),
        tuple(model for model in MODELS if not cover.hides(MODEL_READOUTS[model])),
        both[:, 0].max(initial=10),
        min(float(np.fmax.reduce(both[:, 1:], axis=None, initial=start)), 10 * start),
        double_softmax_floor(experiment.data.classes) if twice else None,
    )


def _thinned(rows: Floats) -> Floats:
    """Fewer rows, closer together at the start, where the loss falls fastest."""
    if len(rows) <= _DRAWN_ROWS:
        return rows
    step = 1 << (len(rows) // _DRAWN_ROWS).bit_length()
    return np.vstack([rows[:step], rows[step:-1:step], rows[-1:]])


def trouble(snapshot: Snapshot, model: ModelName) -> Text:
    """What stands in the way of training, and what to try."""
    if len(snapshot.data) == 0:
        return Message("An empty canvas. Choose a class below, and paint some points here.")
    if not snapshot.data.can_train:
        return Message("Only one class so far. Paint a second one to start training.")
    if snapshot.diverged == model:
        return Message(
            "Training diverged: the steps were too large, and the loss blew up. "
            "It is paused at the last good weights. Lower the learning rate, then Reset."
        )
    if not any(dead.all() for dead in snapshot.dead_units(model)):
        return ""
    if snapshot.settings.zero_start:
        return Message("With all weights at zero every ReLU is off, so no gradient ever reaches them.")
    return Message(
        "Every ReLU of a layer has died: it is off for all points and cannot learn. "
        "Lower the learning rate, then Reset."
    )


def wrong_points(snapshot: Snapshot, model: ModelName, among: Indices) -> Floats:
    data = snapshot.data
    guesses = snapshot.scores[model].predictions if snapshot.scores else data.labels
    return np.asarray(data.points[among[guesses[among] != data.labels[among]]])


def map_notes(snapshot: Snapshot, maps: MapOptions) -> list[Text]:
    """What a reader must know to read the maps rightly."""
    notes, data = _mistake_notes(snapshot), snapshot.data
    if len(data) > MAX_DRAWN:
        notes.append(Message("The maps show {shown} of {count} points.", shown=MAX_DRAWN, count=len(data)))
    if maps.pair_lines and snapshot.settings.features:
        notes.append(Message("With extra features the linear model's boundaries are not straight."))
    elif maps.pair_lines:
        notes.append(Message("Dashed: the lines where two logits are equal. Arrows: the weight vectors."))
    if data.recipe.name in REAL_SETS:
        notes.append(REAL_SETS[data.recipe.name].credit)
    return [*notes, *data.dataset.notes[: data.recipe.name == TABLE]]


def _mistake_notes(snapshot: Snapshot) -> list[Text]:
    notes: list[Text] = []
    if snapshot.settings.objective == "double-softmax":
        floor = show(double_softmax_floor(snapshot.data.classes))
        notes.append(
            Message("Softmax twice: the loss cannot fall below ln(e + K − 1) − 1 ≈ {floor}.", floor=floor)
        )
    if snapshot.settings.objective == "squared":
        notes.append(
            Message("Squared loss: a confident mistake has almost no gradient, so learning is slow.")
        )
    if snapshot.settings.zero_start:
        notes.append(
            Message("Zero weights: all hidden units get the same update, so they never come to differ.")
        )
    return notes
