"""How well each model does, what stands in its way, and the words that go with its map."""

import numpy as np

from explorer.arrays import Indices
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE, SplitData
from explorer.messages import Message
from explorer.nn.objectives import double_softmax_floor
from explorer.notation.numbers import show, show_exact, show_model_loss, show_percent
from explorer.runs.events import ModelName
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, by_quantity
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import CAUSE, MODEL_READOUTS
from explorer.topics.training.regions import MAX_DRAWN
from explorer.values import Record

# A saved file holds a real set's feature names in English. These are the same names, ready to translate.
_REAL_FEATURE_NAMES = {str(name): name for real in REAL_SETS.values() for name in real.features.values()}
# A step multiplies each weight by 1 − rate × L2. From these products up, that alone makes the weights grow.
_UNSTABLE_RATE_TIMES_L2 = {"sgd": 2, "momentum": 3.8}


def held_out_name(experiment: Experiment) -> Message:
    """What the held-out points are called. Once they have helped to choose the model, they cannot test it."""
    if experiment.validated or experiment.data.recipe.validation:
        return Message("validation")
    return Message("test")


def marker_key(snapshot: Snapshot) -> Text:
    """What filled and hollow markers mean, in few words. With no hollow ones, nothing need be said."""
    if not len(snapshot.encoded.watched):
        return ""
    if snapshot.data.recipe.validation:
        return Message("● training  ○ held out")
    return Message("● training  ○ {name}", name=held_out_name(snapshot.experiment))


def final_test(snapshot: Snapshot, model: ModelName) -> Message | None:
    """How a model does on the test points, once an epoch has been chosen on a validation set."""
    has_chosen = snapshot.experiment.validated and snapshot.data.recipe.validation
    test = snapshot.encoded.test
    if not (has_chosen and snapshot.scores and len(test)):
        return None
    scores = snapshot.scores[model]
    return Message(
        "On the test points, which had no part in the choice: accuracy {accuracy}, loss {loss}.",
        accuracy=show_percent(scores.accuracy(test) or 0.0),
        loss=show_model_loss(scores.loss(test) or 0.0),
    )


def classes_of(data: SplitData, target: int | None = None) -> Classes:
    """The data's classes, with `target` as the true one."""
    return Classes(data.dataset.class_names, tuple(range(data.classes)), target)


def axis_titles(data: SplitData) -> list[Text]:
    """The name of each feature. A real set's can be translated, and a table's are its owner's words."""
    names = data.dataset.axis_names
    if data.recipe.name in REAL_SETS:
        return [_REAL_FEATURE_NAMES.get(name, name) for name in names]
    return list(names)


def real_feature_keys(data: SplitData) -> list[str | None]:
    """The key of each feature in its real set, or None for a feature that is in none."""
    real_set = REAL_SETS.get(data.recipe.name)
    features = real_set.features if real_set else {}
    keys_by_saved_name = {str(name): key for key, name in features.items()}
    return [keys_by_saved_name.get(name) for name in data.dataset.axis_names]


def is_measured(data: SplitData) -> bool:
    """Whether the features are real measurements, each with a name and a unit, rather than made up."""
    return data.recipe.name == TABLE or data.recipe.name in REAL_SETS


def map_titles(data: SplitData, axes: tuple[int, ...]) -> list[Text]:
    """The titles of a map's axes. Made-up features need none."""
    if not is_measured(data):
        return ["", ""]
    titles = axis_titles(data)
    return [titles[axis] for axis in axes]


class Performance(Record, frozen=True):
    """A model's accuracy and loss: on the held-out points, or on the training points if there are none."""

    accuracy: str
    # It says which points those are.
    accuracy_name: Message
    loss: str

    def numbers(self) -> Numbers:
        return by_quantity([self.accuracy_name, self.accuracy], [Message("Loss"), self.loss])


def read_performance(snapshot: Snapshot, model: ModelName, cover: Cover) -> Performance:
    if snapshot.scores is None:
        accuracy = loss = "…"
    elif not snapshot.data.can_train:
        accuracy = loss = "—"
    else:
        scores = snapshot.scores[model]
        judged = snapshot.encoded.judged
        accuracy = show_percent(scores.accuracy(judged) or 0.0)
        loss = show_model_loss(scores.loss(judged) or 0.0)
    if len(snapshot.encoded.watched):
        name = Message("{name} accuracy", name=held_out_name(snapshot.experiment))
    else:
        name = Message("training accuracy")
    readout = MODEL_READOUTS[model]
    return Performance(cover.text(readout, accuracy), name, cover.text(readout, loss))


def trouble(snapshot: Snapshot, model: ModelName, cover: Cover) -> Text:
    """What stands in the way of training and what to try, or "" if nothing does."""
    if len(snapshot.data) == 0:
        return Message("An empty canvas. Choose a class, and paint some points here.")
    if not snapshot.data.can_train:
        return Message("Only one class so far. Paint a second one to start training.")
    if cover.hides(CAUSE):
        return ""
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
    """Why training may have diverged, and what to lower."""
    if settings.unscaled:
        return Message("Training diverged: large features make large steps. Standardise them again.")
    product = settings.learning_rate * settings.l2
    limit = _UNSTABLE_RATE_TIMES_L2.get(settings.optimizer)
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
    """Of some points' indices, those that the model gets wrong. There are none until it has been scored."""
    if snapshot.scores is None:
        return among[:0]
    is_wrong = snapshot.scores[model].predictions[among] != snapshot.data.labels[among]
    return np.asarray(among[is_wrong])


def map_notes(snapshot: Snapshot, maps: MapOptions, cover: Cover) -> list[Text]:
    """What a reader must know to read the maps rightly."""
    data = snapshot.data
    notes = [] if cover.hides(CAUSE) else _mistake_notes(snapshot)
    if len(data) > MAX_DRAWN:
        notes.append(Message("The maps show {shown} of {count} points.", shown=MAX_DRAWN, count=len(data)))
    if maps.pair_lines and snapshot.settings.features:
        notes.append(Message("With extra features the linear model's boundaries are not straight."))
    elif maps.pair_lines:
        notes.append(Message("Dashed: the lines where two logits are equal. Arrows: the weight vectors."))
    if data.recipe.name in REAL_SETS:
        notes.append(REAL_SETS[data.recipe.name].credit)
    if data.recipe.name == TABLE:
        notes += data.dataset.notes[:1]
    return notes


def _mistake_notes(snapshot: Snapshot) -> list[Text]:
    """What to expect from each way in which the run has been broken on purpose."""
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
    if snapshot.settings.unscaled:
        notes.append(Message("Unscaled features: a rate that suits the largest is too low for the others."))
    return notes
