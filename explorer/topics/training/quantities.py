"""What a lesson can ask about a run: its losses and accuracies, its errors, its size and its L2 penalty."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.messages import Message
from explorer.nn.network import parameter_count
from explorer.notation.numbers import show, show_exact, show_model_loss, show_percent
from explorer.notation.symbols import numbered
from explorer.runs.experiment import MODELS
from explorer.runs.snapshot import EncodedData, Scores, Snapshot
from explorer.text import Text
from explorer.topics.quantity import Attempt, Measure, Quantity, Slip
from explorer.topics.states import States
from explorer.topics.training.curves import best_epoch
from explorer.topics.training.keys import Training
from explorer.topics.training.options import MODEL_READOUTS, PRECISION, RECALL

# A lesson can ask about so many of the linear model's weights, which are counted row by row.
_NAMED_WEIGHTS = 6


def _of_the_run(read: Callable[[Snapshot, int], float | None]) -> Measure:
    """A measure of the run that the scene's page shows. It is NaN where there is no such number."""

    def measure(at: Attempt, index: int) -> float:
        value = read(at.snapshot, index) if at.snapshot else None
        return math.nan if value is None else float(value)

    return measure


def _for_each_model(
    label: Message,
    read: Callable[[Snapshot, int], float | None],
    spell: Callable[[float], str],
    slips: tuple[Slip, ...] = (),
) -> Quantity:
    """A quantity whose index is 0 for the linear model, and 1 for the one with hidden layers."""
    names = [MODEL_READOUTS[model].label for model in MODELS]
    return Quantity(label, _of_the_run(read), slips, lambda _: names, spell, of_the_models=True)


def _score(
    score: Callable[[Scores, Indices], float | None],
    points: Callable[[EncodedData], Indices],
    snapshot: Snapshot,
    index: int,
) -> float | None:
    return score(snapshot.scores[MODELS[index]], points(snapshot.encoded)) if snapshot.scores else None


def _loss_on(label: Message, part: str) -> Quantity:
    return _for_each_model(label, partial(_score, Scores.loss, attrgetter(part)), show_model_loss)


def _accuracy_on(label: Message, part: str) -> Quantity:
    return _for_each_model(label, partial(_score, Scores.accuracy, attrgetter(part)), show_percent)


def _weights(snapshot: Snapshot, index: int) -> Floats:
    """All of one model's weights, without its biases, layer by layer and row by row."""
    return np.concatenate([W for W, _ in snapshot.networks[MODELS[index]].layers], axis=None)


def _linear_weight(snapshot: Snapshot, index: int) -> float:
    return float(_weights(snapshot, MODELS.index("linear"))[index])


def _weight_names(_: States) -> list[str]:
    return [numbered("w", index) for index in range(_NAMED_WEIGHTS)]


def _l2_gradient(snapshot: Snapshot, index: int) -> float:
    """What the penalty (λ/2)·ΣW² adds to the gradient of one of the linear model's weights: λw."""
    return snapshot.settings.l2 * _linear_weight(snapshot, index)


def _l2_penalty(snapshot: Snapshot, index: int) -> float:
    return snapshot.settings.l2 / 2 * float(np.square(_weights(snapshot, index)).sum())


_NO_BIASES = Slip(
    "no-biases",
    Message("Those are the weights. The biases count too."),
    _of_the_run(lambda snapshot, index: len(_weights(snapshot, index))),
)
_L2_DOUBLED = Slip(
    "l2-doubled",
    Message("The ½ in the penalty cancels the 2 of the square, which leaves λw."),
    _of_the_run(lambda snapshot, index: 2 * _l2_gradient(snapshot, index)),
)

# These serve on every page that trains.
RUN_QUANTITIES = {
    "training-loss": _loss_on(Message("Training loss"), "train"),
    "validation-loss": _loss_on(Message("Validation loss"), "validation"),
    "test-loss": _loss_on(Message("Test loss"), "test"),
    "training-accuracy": _accuracy_on(Message("Training accuracy"), "train"),
    "validation-accuracy": _accuracy_on(Message("Validation accuracy"), "validation"),
    "test-accuracy": _accuracy_on(Message("Test accuracy"), "test"),
    "best-epoch": _for_each_model(
        Message("Best epoch"),
        lambda snapshot, index: best_epoch(snapshot.experiment, MODELS[index]),
        show_exact,
    ),
    "model-parameters": _for_each_model(
        Message("Number of parameters"),
        lambda snapshot, index: parameter_count(snapshot.networks[MODELS[index]].sizes),
        show_exact,
        (_NO_BIASES,),
    ),
    "largest-weight": _for_each_model(
        Message("Largest weight"), lambda snapshot, index: np.abs(_weights(snapshot, index)).max(), show
    ),
    "l2-penalty": _for_each_model(Message("L2 penalty"), _l2_penalty, show),
    "linear-weight": Quantity(
        Message("Weight of the linear model"),
        _of_the_run(_linear_weight),
        subjects=_weight_names,
        spell=show,
        of_the_models=True,
    ),
    "l2-gradient": Quantity(
        Message("Gradient of the L2 penalty"),
        _of_the_run(_l2_gradient),
        (_L2_DOUBLED,),
        _weight_names,
        spell=show,
        of_the_models=True,
    ),
}


def _recall(counts: Indices, k: int) -> float:
    """Of the points that are truly of class k, the share that are predicted as k."""
    return float(counts[k, k] / counts[k].sum())


def _precision(counts: Indices, k: int) -> float:
    """Of the points that are predicted as class k, the share that truly are."""
    return float(counts[k, k] / counts[:, k].sum())


def _accuracy(counts: Indices, _: int) -> float:
    return float(counts.trace() / counts.sum())


def confusion_quantities(
    training: Training, class_names: Callable[[States], Sequence[Text]], prefix: str = ""
) -> dict[str, Quantity]:
    """The numbers on one page's confusion matrix, which is that of the model whose errors it lists."""

    def of_the_matrix(read: Callable[[Indices, int], float]) -> Measure:
        def measure(at: Attempt, index: int) -> float:
            snapshot = at.snapshot
            if snapshot is None or snapshot.scores is None:
                return math.nan
            scores = snapshot.scores[at.now[training.options].inspected]
            return read(scores.confusion(snapshot.encoded.judged, snapshot.data.classes), index)

        return measure

    def cell_names(states: States) -> list[Text]:
        names = class_names(states)
        return [
            Message("{true} taken for {guess}", true=true, guess=guess) for true in names for guess in names
        ]

    accuracy = Slip(
        "accuracy-instead", Message("That is the accuracy, over all the classes."), of_the_matrix(_accuracy)
    )
    recall = Slip(
        "recall-instead",
        Message("That is the recall. Precision divides by all that were predicted as the class."),
        of_the_matrix(_recall),
    )
    precision = Slip(
        "precision-instead",
        Message("That is the precision. Recall divides by all that truly are of the class."),
        of_the_matrix(_precision),
    )
    share = partial(Quantity, subjects=class_names, spell=show_percent, of_the_models=True)
    return {
        f"{prefix}precision": share(
            PRECISION.label, of_the_matrix(_precision), (recall, accuracy), readouts=(PRECISION.id,)
        ),
        f"{prefix}recall": share(
            RECALL.label, of_the_matrix(_recall), (precision, accuracy), readouts=(RECALL.id,)
        ),
        # The cells are counted row by row.
        f"{prefix}confusion-count": Quantity(
            Message("Count in the confusion matrix"),
            of_the_matrix(lambda counts, cell: float(counts.ravel()[cell])),
            subjects=cell_names,
            spell=show_exact,
            of_the_models=True,
        ),
    }
