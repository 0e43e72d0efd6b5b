"""How well each model does, what it says at the probe, and what stands in its way."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Indices
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE, SplitData
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.objectives import double_softmax_floor
from explorer.notation.numbers import show, show_exact, show_model_loss, show_percent
from explorer.notation.prediction import probability_texts
from explorer.runs.events import ModelName
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.settings import Settings
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class, by_quantity
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.regions import MAX_DRAWN

_PROBE_ROWS = 4
_AXIS_NAMES = {str(name): name for real in REAL_SETS.values() for name in real.features.values()}


def held_out_name(experiment: Experiment) -> Message:
    """Points that helped to choose the model can no longer test it."""
    return Message("validation") if experiment.validated else Message("test")


def classes_of(data: SplitData, target: int | None = None) -> Classes:
    return Classes(data.dataset.class_names, tuple(range(data.classes)), target)


def axis_titles(data: SplitData) -> list[Text]:
    """A built-in set's can be translated; a table's are the user's own words."""
    real = data.recipe.name in REAL_SETS
    return [_AXIS_NAMES.get(name, name) if real else name for name in data.dataset.axis_names]


def is_measured(data: SplitData) -> bool:
    """Whether the features are real measurements, each with a name and a unit, rather than made up."""
    return data.recipe.name == TABLE or data.recipe.name in REAL_SETS


def map_titles(data: SplitData, axes: tuple[int, ...]) -> list[Text]:
    """The titles of a map's axes. Made-up features need none."""
    if not is_measured(data):
        return ["", ""]
    titles = axis_titles(data)
    return [titles[axis] for axis in axes]


@dataclass(frozen=True)
class Performance:
    # On the test points, or on the training points when there are none.
    accuracy: str
    accuracy_name: Message
    loss: str

    def numbers(self) -> Numbers:
        return by_quantity([self.accuracy_name, self.accuracy], [Message("Loss"), self.loss])


def read_performance(snapshot: Snapshot, model: ModelName, cover: Cover) -> Performance:
    accuracy = loss = "…" if snapshot.scores is None else "—"
    if snapshot.scores and snapshot.data.can_train:
        scores, judged = snapshot.scores[model], snapshot.encoded.judged
        accuracy, loss = (
            show_percent(scores.accuracy(judged) or 0.0),
            show_model_loss(scores.loss(judged) or 0.0),
        )
    name = Message("right on {name} points", name=held_out_name(snapshot.experiment))
    name = name if len(snapshot.encoded.test) else Message("right on training points")
    return Performance(
        cover.text(MODEL_READOUTS[model], accuracy), name, cover.text(MODEL_READOUTS[model], loss)
    )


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
            cover.texts(MODEL_READOUTS[model], probability_texts(log_a)),
        )
        for model, log_a in logs.items()
    }
    ranked = [int(log_a.argmax()) for log_a in logs.values()] + np.argsort(
        -np.maximum(*logs.values())
    ).tolist()
    top = list(dict.fromkeys(ranked))[: len(classes) if len(classes) <= _PROBE_ROWS else 3]
    return Probe(
        maps.ring_in(snapshot.data), classes, bars, tuple(sorted({*top, top[0] if label is None else label}))
    )


def trouble(snapshot: Snapshot, model: ModelName) -> Text:
    """What stands in the way of training, and what to try."""
    if len(snapshot.data) == 0:
        return Message("An empty canvas. Choose a class, and paint some points here.")
    if not snapshot.data.can_train:
        return Message("Only one class so far. Paint a second one to start training.")
    if snapshot.diverged == model:
        return _divergence_advice(snapshot.settings)
    if not any(dead.all() for dead in snapshot.dead_units(model)):
        return ""
    if snapshot.settings.zero_start:
        return Message("With all weights at zero every ReLU is off, so no gradient ever reaches them.")
    return Message(
        "Every ReLU of a layer has died: it is off for all points and cannot learn. "
        "Lower the learning rate, then Reset."
    )


def _divergence_advice(settings: Settings) -> Message:
    # Each step multiplies a weight by 1 − rate·L2. Past these products, that alone makes it grow.
    product, limit = settings.learning_rate * settings.l2, {"sgd": 2, "momentum": 3.8}.get(settings.optimizer)
    if limit and product >= limit:
        return Message(
            "Training diverged: learning rate × L2 is {product}, and from {limit} up the penalty overshoots. "
            "Lower either of them, then Reset.",
            product=show_exact(product, 3),
            limit=show_exact(limit),
        )
    return Message(
        "Training diverged: the steps were too large, and the loss blew up. "
        "It is paused at the last good weights. Lower the learning rate, then Reset."
    )


def wrong_points(snapshot: Snapshot, model: ModelName, among: Indices) -> Indices:
    data = snapshot.data
    guesses = snapshot.scores[model].predictions if snapshot.scores else data.labels
    return np.asarray(among[guesses[among] != data.labels[among]])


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
