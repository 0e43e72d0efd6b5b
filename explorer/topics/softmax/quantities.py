"""What an exercise can ask about some logits."""

import math

import numpy as np

from explorer.maths.softmax import sigmoid
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_logit, show_share
from explorer.notation.prediction import LogitPrediction
from explorer.text import Text
from explorer.topics.quantity import Attempt, Quantity, Slip, logarithm_slips
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS, temperature_in
from explorer.topics.states import States


def prediction_of(at: Attempt) -> LogitPrediction:
    return at.now[LOGITS].predict(temperature_in(at.now, at.view, at.cards) if at.page == "softmax" else 1)


def class_names(states: States) -> tuple[Text, ...]:
    return states[LOGITS].names


def keeps_the_classes(at: Attempt) -> bool:
    now, start = at.now[LOGITS].classes(), at.start[LOGITS].classes()
    return (now.marks, now.target) == (start.marks, start.target)


def probability(at: Attempt, k: int) -> float:
    return float(prediction_of(at).a[k]) if k >= 0 else math.nan


def _exponential(at: Attempt, k: int) -> float:
    exponents = prediction_of(at).exponents
    return math.nan if exponents is None else float(np.exp(exponents[k]))


def _loss(at: Attempt, _: int) -> float:
    return prediction_of(at).loss


def _logits_moved(at: Attempt, _: int) -> float:
    now, before = at.now[LOGITS].z, at.start[LOGITS].z
    return float(np.count_nonzero(now != before)) if len(now) == len(before) else math.nan


_COUNTED_FROM_ONE = Message("The class index is off by one. Indices start at 0.")
# Saved answers have the id "off-by-one" for an index as well as for a probability, so this must fit both.
_OTHER_CLASS = Message("That is the answer for another class.")
_NO_EXPONENTIAL = Message("You forgot to exponentiate first.")
_ONE_SIGMOID = Message("That is the sigmoid of one logit; softmax uses them all.")
_WRONG_CLASS = Message("You used the predicted class, not the true one.")
# Every readout, on any page, that is worked out from the loss; from the probabilities; and from their sum.
FROM_THE_LOSS = ("loss", "naive", "stable")
FROM_SOFTMAX = (
    "softmax",
    *FROM_THE_LOSS,
    "sigmoid",
    "loss-by-a",
    "jacobian",
    "long-way",
    "short-way",
    "finite-difference",
)


def show_rounded_share(value: float) -> str:
    return show_share(value, exact=False)


SOFTMAX_QUANTITIES = {
    "probability": Quantity(
        Message("Probability"),
        probability,
        (
            Slip("no-division", Message("You forgot to divide by the sum."), _exponential),
            Slip(
                "no-exponential", _NO_EXPONENTIAL, lambda at, k: at.now[LOGITS].z[k] / at.now[LOGITS].z.sum()
            ),
            Slip("sigmoid", _ONE_SIGMOID, lambda at, k: sigmoid(at.now[LOGITS].z)[k]),
            Slip("off-by-one", _OTHER_CLASS, lambda at, k: probability(at, k + 1)),
            Slip("off-by-one-before", _OTHER_CLASS, lambda at, k: probability(at, k - 1)),
        ),
        class_names,
        show_rounded_share,
        FROM_SOFTMAX,
    ),
    "exponential": Quantity(
        Message("Exponential"), _exponential, subjects=class_names, readouts=("exp", "sum", *FROM_SOFTMAX)
    ),
    "exponential-sum": Quantity(
        Message("Sum of the exponentials"),
        lambda at, _: sum(_exponential(at, k) for k in range(len(at.now[LOGITS].names))),
        (Slip("no-exponential", _NO_EXPONENTIAL, lambda at, _: float(at.now[LOGITS].z.sum())),),
        readouts=("sum", *FROM_SOFTMAX),
    ),
    "predicted-index": Quantity(
        Message("Index of the predicted class"),
        lambda at, _: prediction_of(at).winners[0],
        (Slip("counted-from-one", _COUNTED_FROM_ONE, lambda at, _: prediction_of(at).winners[0] + 1),),
        spell=show_exact,
        readouts=("hardmax", *FROM_SOFTMAX),
    ),
    "loss": Quantity(
        Message("Loss"),
        _loss,
        (
            *logarithm_slips(_loss),
            Slip("wrong-class", _WRONG_CLASS, lambda at, _: -float(prediction_of(at).log_a.max())),
        ),
        readouts=FROM_THE_LOSS,
    ),
    "logits-moved": Quantity(Message("Logits moved"), _logits_moved, spell=show_exact),
    "temperature": Quantity(
        Message("Temperature"), lambda at, _: at.now[SOFTMAX_OPTIONS].temperature, spell=show_exact
    ),
    "logit": Quantity(
        Message("Logit z"), lambda at, k: at.now[LOGITS].z[k], (), class_names, show_logit, ("logits", "exp")
    ),
}
