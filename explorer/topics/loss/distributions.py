"""Cross-entropy is the target's own entropy, plus how far the prediction is from the target."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.checks import check_number
from explorer.maths.losses import entropy, kl_divergence, one_hot, smoothed
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_loss
from explorer.notation.prediction import Prediction
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import BATCH, Batch, adds_up, sharing
from explorer.topics.loss.readings import predictions_of
from explorer.topics.loss.state import CROSS_ENTROPY, CROSS_ENTROPY_NAME, LOSS_OPTIONS, VERDICT, chosen_cell
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class, by_quantity
from explorer.topics.remembered import remembered
from explorer.topics.states import States
from explorer.values import replace


def _target(states: States) -> Floats:
    return np.asarray(states[BATCH].targets.values[chosen_cell(states)[0]])


def _with_target(states: States, y: Floats) -> States:
    batch = states[BATCH]
    return states.having(BATCH, replace(batch, targets=batch.targets.replaced(chosen_cell(states)[0], y)))


def has_several_labels(states: States) -> bool:
    return states[LOSS_OPTIONS].several_labels or not adds_up(_target(states))


def with_several_labels(states: States, allowed: bool) -> States:
    """Without them, the target is scaled to add up to 1 again."""
    y = _target(states)
    states = states.having(LOSS_OPTIONS, replace(states[LOSS_OPTIONS], several_labels=allowed))
    return (
        states
        if allowed or adds_up(y)
        else _with_target(states, y / y.sum() if y.any() else one_hot(0, len(y)))
    )


def with_target_share(states: States, row: int, share: float) -> States:
    y, share = _target(states).copy(), min(max(share, 0), 1)
    if not has_several_labels(states):
        return _with_target(states, sharing(y, row, share))
    y[row] = share
    return with_several_labels(_with_target(states, y), True)


def smoothing_of(states: States) -> float:
    """The ε that would leave the least likely class its present share."""
    y = _target(states)
    return min(round(float(y.min()) * len(y), 12), 1.0)


def with_smoothing(states: States, epsilon: float) -> States:
    check_number("ε", epsilon, 0, 1)
    y = _target(states)
    return _with_target(states, smoothed(one_hot(int(y.argmax()), len(y)), epsilon))


@dataclass(frozen=True)
class Split:
    target: Bars
    prediction: Bars
    hardmax: tuple[str, ...]
    slopes: tuple[str, ...]
    # The entropy and the divergence. Empty while they are covered.
    parts: tuple[float, ...]
    part_texts: tuple[str, str]
    total: str
    remark: Text

    def by_class(self) -> Numbers:
        return by_class(
            self.target.classes,
            (Message("Target y"), self.target.texts),
            (Message("Probability a"), self.prediction.texts),
            (Message("Hardmax"), self.hardmax),
            ("∂L/∂z", self.slopes),
        )

    def numbers(self) -> Numbers:
        names = Message("Entropy"), Message("KL divergence"), CROSS_ENTROPY_NAME
        return by_quantity(*zip(names, (*self.part_texts, self.total), strict=True))


@remembered
def read_split(batch: Batch, example: int, cover: Cover) -> Split:
    prediction = predictions_of(batch)[example]
    y, classes = prediction.y, Classes(batch.names, tuple(range(len(batch.names))))
    own, extra = float(entropy(y)), float(kl_divergence(y, prediction.log_a))
    # Rounding error, where the two distributions are the same.
    extra = 0.0 if own and abs(extra) < 1e-14 else extra
    texts = show_loss(own), show_loss(extra) if own else prediction.loss_text
    return Split(
        Bars(
            classes, as_tuple(y), tuple(show_exact(share, 3 if share < 0.999 else 9) for share in y.tolist())
        ),
        Bars(classes, as_tuple(prediction.a), tuple(prediction.probability_texts)),
        tuple(cover.text(VERDICT, str(int(k == prediction.winners[0]))) for k in range(len(y))),
        tuple(prediction.gradient_texts if prediction.normalised else ["—"] * len(y)),
        () if cover.hides(CROSS_ENTROPY) else (own, extra),
        (cover.text(CROSS_ENTROPY, texts[0]), cover.text(CROSS_ENTROPY, texts[1])),
        cover.text(CROSS_ENTROPY, prediction.loss_text),
        _remark(prediction, own),
    )


def _remark(prediction: Prediction, own: float) -> Message:
    if not adds_up(prediction.y):
        return Message(
            "The labels compete for a total of 1, so the loss cannot reach 0. The gradient is (Σy)·a − y."
        )
    if own == 0:
        return Message(
            "A one-hot target has no entropy, so the loss can reach 0. Soften the target to see it appear."
        )
    return Message("Match the target and the KL part vanishes. The entropy always stays.")
