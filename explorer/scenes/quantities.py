"""The numbers that exercises can ask about, and the usual slips in working them out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from explorer.api.functions import cross_entropy_gradient
from explorer.maths.losses import half_squared_loss
from explorer.maths.softmax import sigmoid
from explorer.messages import Message
from explorer.notation.prediction import LogitPrediction
from explorer.runs.experiment import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.scenes.scene import Scene


@dataclass(frozen=True)
class Situation:
    """The scene now, the scene as the lesson set it, and the models now."""

    scene: Scene
    start: Scene
    snapshot: Snapshot | None = None

    @property
    def prediction(self) -> LogitPrediction:
        return self.scene.logits.predict(
            self.scene.softmax.temperature if self.scene.page == "softmax" else 1
        )


Measure = Callable[[Situation, int], float]


@dataclass(frozen=True)
class Kind:
    label: Message
    measure: Measure
    slips: dict[str, Measure] = field(default_factory=dict)
    indexed: bool = False
    whole: bool = False


def _exponential(at: Situation, k: int) -> float:
    exponents = at.prediction.exponents
    return math.nan if exponents is None else float(np.exp(exponents[k]))


def _logit(at: Situation, k: int) -> float:
    return float(at.scene.logits.values.values[k])


def _loss(at: Situation, _: int) -> float:
    return at.prediction.loss


def _gradient(at: Situation, k: int) -> float:
    return float(cross_entropy_gradient(at.scene.logits.values.values, at.scene.logits.target)[k])


def _cost(at: Situation, _: int) -> float:
    return float(np.mean([prediction.loss for prediction in at.scene.batch.predictions()]))


def _half_squared(at: Situation, column: int) -> float:
    prediction = at.scene.batch.predictions()[column]
    return float(half_squared_loss(prediction.a, prediction.y))


def _wrong_discount(at: Situation, _: int) -> float:
    """How much cheaper the cheapest wrong prediction is than the dearest right one."""
    clear = [
        p
        for p in at.scene.batch.predictions()
        if p.normalised and len(p.winners) == 1 and p.y.sum() == p.y.max() == 1
    ]
    right = [p.loss for p in clear if p.y[p.winners[0]]]
    wrong = [p.loss for p in clear if not p.y[p.winners[0]]]
    return max(right) - min(wrong) if right and wrong else math.nan


def _logits_moved(at: Situation, _: int) -> float:
    now, before = at.scene.logits.values.values, at.start.logits.values.values
    return float(np.count_nonzero(now != before)) if len(now) == len(before) else math.nan


def _accuracy(model: ModelName) -> Measure:
    def measure(at: Situation, _: int) -> float:
        if at.snapshot is None or at.snapshot.scores is None:
            return math.nan
        accuracy = at.snapshot.scores[model].accuracy(at.snapshot.encoded.judged)
        return math.nan if accuracy is None else accuracy

    return measure


def _logarithm_slips(loss: Measure) -> dict[str, Measure]:
    return {
        "log-10": lambda at, k: loss(at, k) / math.log(10),
        "log-2": lambda at, k: loss(at, k) / math.log(2),
        "no-minus": lambda at, k: -loss(at, k),
    }


QUANTITIES = {
    "probability": Kind(
        Message("Probability"),
        lambda at, k: float(at.prediction.a[k]),
        {
            "no-division": _exponential,
            "no-exponential": lambda at, k: float(_logit(at, k) / at.scene.logits.values.values.sum()),
            "sigmoid": lambda at, k: float(sigmoid(np.array(_logit(at, k)))),
            "off-by-one": lambda at, k: float(at.prediction.a[k + 1]),
            "off-by-one-before": lambda at, k: float(at.prediction.a[k - 1]) if k else math.nan,
        },
        indexed=True,
    ),
    "exponential": Kind(Message("Exponential"), _exponential, indexed=True),
    "exponential-sum": Kind(
        Message("Sum of the exponentials"),
        lambda at, _: sum(_exponential(at, k) for k in range(len(at.scene.logits.names))),
        {"no-exponential": lambda at, _: float(at.scene.logits.values.values.sum())},
    ),
    "predicted-index": Kind(
        Message("Index of the predicted class"),
        lambda at, _: at.prediction.winners[0],
        {"off-by-one": lambda at, _: at.prediction.winners[0] + 1},
        whole=True,
    ),
    "loss": Kind(
        Message("Loss"),
        _loss,
        {**_logarithm_slips(_loss), "wrong-class": lambda at, _: -float(at.prediction.log_a.max())},
    ),
    "gradient": Kind(
        Message("Gradient"),
        _gradient,
        {"y-minus-a": lambda at, k: -_gradient(at, k), "no-target": lambda at, k: float(at.prediction.a[k])},
        indexed=True,
    ),
    "cost": Kind(
        Message("Cost J"),
        _cost,
        {"no-mean": lambda at, k: _cost(at, k) * len(at.scene.batch.values), **_logarithm_slips(_cost)},
    ),
    "half-squared": Kind(
        Message("Half squared loss"),
        _half_squared,
        {"no-half": lambda at, k: 2 * _half_squared(at, k)},
        indexed=True,
    ),
    "wrong-discount": Kind(Message("Right loss minus wrong loss"), _wrong_discount),
    "logits-moved": Kind(Message("Logits moved"), _logits_moved, whole=True),
    "temperature": Kind(Message("Temperature"), lambda at, _: at.scene.softmax.temperature),
    "accuracy-linear": Kind(Message("Linear accuracy"), _accuracy("linear")),
    "accuracy-hidden": Kind(Message("Hidden-layer accuracy"), _accuracy("hidden")),
    "units": Kind(
        Message("Hidden units"), lambda at, _: sum(at.scene.experiment.settings.hidden), whole=True
    ),
}

_OFF_BY_ONE = Message("The class index is off by one. Indices start at 0.")
SLIPS = {
    "no-division": Message("You forgot to divide by the sum."),
    "no-exponential": Message("You forgot to exponentiate first."),
    "sigmoid": Message("That is the sigmoid of one logit; softmax uses them all."),
    "off-by-one": _OFF_BY_ONE,
    "off-by-one-before": _OFF_BY_ONE,
    "log-10": Message("That is log base 10. Use the natural logarithm, ln."),
    "log-2": Message("That is log base 2. Use the natural logarithm, ln."),
    "no-minus": Message("You dropped the minus sign."),
    "wrong-class": Message("You used the predicted class, not the true one."),
    "y-minus-a": Message("That is y − a. The gradient is a − y."),
    "no-target": Message("That is a alone. Subtract y."),
    "no-mean": Message("That is the sum. You forgot to divide by m."),
    "no-half": Message("You forgot the half."),
}
