"""The numbers that an exercise can ask about some logits, and the usual slips in working them out."""

import math

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import sigmoid
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_logit, show_share
from explorer.notation.prediction import LogitPrediction
from explorer.text import Text
from explorer.topics.quantity import (
    Attempt,
    Quantity,
    Slip,
    exponentials_with_e0_as_0,
    logarithm_slips,
    zero_exponential_slip,
)
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS, temperature_in
from explorer.topics.states import States


def _prediction(attempt: Attempt) -> LogitPrediction:
    """The prediction on screen. Only the Softmax page has a temperature."""
    temperature = 1.0
    if attempt.page == "softmax":
        temperature = temperature_in(attempt.now, attempt.view, attempt.cards)
    return attempt.now[LOGITS].predict(temperature)


def class_names(states: States) -> tuple[Text, ...]:
    return states[LOGITS].names


def keeps_the_classes(attempt: Attempt) -> bool:
    """Whether the student still has the classes that the lesson set, in order and with the same true one."""
    now = attempt.now[LOGITS]
    start = attempt.start[LOGITS]
    return now.marks == start.marks and now.target == start.target


def probability(attempt: Attempt, k: int) -> float:
    """The probability of class k."""
    if k < 0:
        return math.nan
    return float(_prediction(attempt).a[k])


def _logit(attempt: Attempt, k: int) -> float:
    return float(attempt.now[LOGITS].z[k])


def _sum_of_logits(attempt: Attempt, _: int) -> float:
    return float(attempt.now[LOGITS].z.sum())


def _share_of_the_logits(attempt: Attempt, k: int) -> float:
    """One logit divided by the sum of the logits."""
    z = attempt.now[LOGITS].z
    return float(z[k] / z.sum())


def _sigmoid_of_logit(attempt: Attempt, k: int) -> float:
    return float(sigmoid(attempt.now[LOGITS].z)[k])


def _exponential(attempt: Attempt, k: int) -> float:
    """e^(z/T) for class k. At temperature 0 there is none."""
    exponents = _prediction(attempt).exponents
    if exponents is None:
        return math.nan
    return float(np.exp(exponents[k]))


def _sum_of_exponentials(attempt: Attempt, _: int) -> float:
    count = len(attempt.now[LOGITS].names)
    return sum(_exponential(attempt, k) for k in range(count))


def _slipped_exponentials(attempt: Attempt) -> Floats:
    """The exponentials, as someone gets them who takes e⁰ as 0."""
    prediction = _prediction(attempt)
    if prediction.exponents is None:
        return np.full(len(prediction.a), math.nan)
    return exponentials_with_e0_as_0(prediction.exponents)


def probability_with_e0_as_0(attempt: Attempt, k: int) -> float:
    exponentials = _slipped_exponentials(attempt)
    return float(exponentials[k] / exponentials.sum())


def _loss_with_e0_as_0(attempt: Attempt, _: int) -> float:
    true_class = int(_prediction(attempt).y.argmax())
    return float(-np.log(probability_with_e0_as_0(attempt, true_class)))


def _predicted_index(attempt: Attempt, _: int) -> float:
    return _prediction(attempt).winners[0]


def _loss(attempt: Attempt, _: int) -> float:
    return _prediction(attempt).loss


def _loss_of_the_predicted_class(attempt: Attempt, _: int) -> float:
    return -float(_prediction(attempt).log_a.max())


def _logits_moved(attempt: Attempt, _: int) -> float:
    """How many of the logits differ from those that the lesson set."""
    now = attempt.now[LOGITS].z
    start = attempt.start[LOGITS].z
    if len(now) != len(start):
        return math.nan
    return float(np.count_nonzero(now != start))


def _temperature(attempt: Attempt, _: int) -> float:
    return attempt.now[SOFTMAX_OPTIONS].temperature


_COUNTED_FROM_ONE = Message("The class index is off by one. Indices start at 0.")
# Saved answers have the id "off-by-one" for an index as well as for a probability, so this must fit both.
_OTHER_CLASS = Message("That is the answer for another class.")
NO_DIVISION = Message("You forgot to divide by the sum.")
NO_EXPONENTIAL = Message("You forgot to exponentiate first.")
_ONE_SIGMOID = Message("That is the sigmoid of one logit; softmax uses them all.")
_WRONG_CLASS = Message("You used the predicted class, not the true one.")
# The readouts, on any page, that give the loss away.
FROM_THE_LOSS = ("loss", "naive", "stable")
# The readouts, on any page, that give the probabilities away.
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
    """A probability as text. One that may have been rounded up to 1 is written ≈1."""
    return show_share(value, exact=False)


_PROBABILITY_SLIPS = (
    zero_exponential_slip(probability_with_e0_as_0),
    Slip("no-division", NO_DIVISION, _exponential),
    Slip("no-exponential", NO_EXPONENTIAL, _share_of_the_logits),
    Slip("sigmoid", _ONE_SIGMOID, _sigmoid_of_logit),
    Slip("off-by-one", _OTHER_CLASS, lambda attempt, k: probability(attempt, k + 1)),
    Slip("off-by-one-before", _OTHER_CLASS, lambda attempt, k: probability(attempt, k - 1)),
)

SOFTMAX_QUANTITIES = {
    "probability": Quantity(
        Message("Probability"),
        probability,
        slips=_PROBABILITY_SLIPS,
        subjects=class_names,
        spell=show_rounded_share,
        readouts=FROM_SOFTMAX,
    ),
    "exponential": Quantity(
        Message("Exponential"),
        _exponential,
        slips=(zero_exponential_slip(lambda attempt, k: _slipped_exponentials(attempt)[k]),),
        subjects=class_names,
        readouts=("exp", "sum", *FROM_SOFTMAX),
    ),
    "exponential-sum": Quantity(
        Message("Sum of the exponentials"),
        _sum_of_exponentials,
        slips=(
            Slip("no-exponential", NO_EXPONENTIAL, _sum_of_logits),
            zero_exponential_slip(lambda attempt, _: _slipped_exponentials(attempt).sum()),
        ),
        readouts=("sum", *FROM_SOFTMAX),
    ),
    "predicted-index": Quantity(
        Message("Index of the predicted class"),
        _predicted_index,
        slips=(
            Slip("counted-from-one", _COUNTED_FROM_ONE, lambda attempt, k: _predicted_index(attempt, k) + 1),
        ),
        spell=show_exact,
        readouts=("hardmax", *FROM_SOFTMAX),
    ),
    "loss": Quantity(
        Message("Loss"),
        _loss,
        slips=(
            *logarithm_slips(_loss),
            Slip("wrong-class", _WRONG_CLASS, _loss_of_the_predicted_class),
            zero_exponential_slip(_loss_with_e0_as_0),
        ),
        readouts=FROM_THE_LOSS,
    ),
    "logits-moved": Quantity(Message("Logits moved"), _logits_moved, spell=show_exact),
    "temperature": Quantity(Message("Temperature"), _temperature, spell=show_exact),
    "logit": Quantity(
        Message("Logit z"), _logit, subjects=class_names, spell=show_logit, readouts=("logits", "exp")
    ),
}
