"""What an exercise can ask about a batch of predictions."""

import math

import numpy as np

from explorer.maths.losses import half_squared_loss
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_share
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.shares import true_class
from explorer.topics.quantity import Attempt, Quantity, Slip, logarithm_slips
from explorer.topics.states import States


def _loss(attempt: Attempt, example: int) -> float:
    return attempt.now[BATCH].predictions()[example].loss


def _true_probability(attempt: Attempt, example: int) -> float:
    return math.exp(-_loss(attempt, example))


def _cost(attempt: Attempt, _: int) -> float:
    losses = [prediction.loss for prediction in attempt.now[BATCH].predictions()]
    return float(np.mean(losses))


def _sum_of_losses(attempt: Attempt, index: int) -> float:
    return _cost(attempt, index) * attempt.now[BATCH].example_count


def _likelihood(attempt: Attempt, index: int) -> float:
    return math.exp(-_sum_of_losses(attempt, index))


def _half_squared_loss(attempt: Attempt, example: int) -> float:
    prediction = attempt.now[BATCH].predictions()[example]
    return float(half_squared_loss(prediction.a, prediction.y))


def _whole_squared_loss(attempt: Attempt, example: int) -> float:
    return 2 * _half_squared_loss(attempt, example)


def _true_class_s_squared_loss(attempt: Attempt, example: int) -> float:
    """The half squared loss without the terms of the classes whose target is 0."""
    prediction = attempt.now[BATCH].predictions()[example]
    counted = prediction.y > 0
    return float(half_squared_loss(prediction.a[counted], prediction.y[counted]))


def _right_loss_minus_wrong_loss(attempt: Attempt, _: int) -> float:
    """The highest loss of a right prediction minus the lowest of a wrong one. It is NaN without both."""
    right_losses = []
    wrong_losses = []
    for prediction in attempt.now[BATCH].predictions():
        true = true_class(prediction.y)
        if true is None or not prediction.normalised or len(prediction.winners) != 1:
            continue
        if prediction.winners[0] == true:
            right_losses.append(prediction.loss)
        else:
            wrong_losses.append(prediction.loss)
    if not right_losses or not wrong_losses:
        return math.nan
    return max(right_losses) - min(wrong_losses)


def _show_briefly(share: float) -> str:
    """A probability with no trailing zeros if it is a round number, such as 0.5."""
    is_round = abs(share - round(share, 3)) < 1e-12 * share
    if is_round:
        return show_exact(share, 6)
    return show_share(share)


def _prediction_names(states: States) -> list[str]:
    return [str(example + 1) for example in range(states[BATCH].example_count)]


def keeps_the_targets(attempt: Attempt) -> bool:
    """Whether the student has left the problem as it was set.

    Changing a target would lower the cost unfairly, and so would probabilities that add up to more than 1.
    """
    now = attempt.now[BATCH]
    start = attempt.start[BATCH]
    if now.targets != start.targets:
        return False
    return now == start or all(prediction.normalised for prediction in now.predictions())


_NO_MEAN = Slip(
    "no-mean", Message("That is the sum of the losses. Divide by m, the number of examples."), _sum_of_losses
)
_NO_HALF = Slip(
    "no-half", Message("That is the whole sum of squares. Multiply it by ½."), _whole_squared_loss
)
_TRUE_CLASS_ONLY = Slip(
    "true-class-only",
    Message("That is only the true class's term. Add those of the other classes."),
    _true_class_s_squared_loss,
)

LOSS_QUANTITIES = {
    "cost": Quantity(
        Message("Cost J"), _cost, slips=(_NO_MEAN, *logarithm_slips(_cost)), readouts=("cost", "loss")
    ),
    "half-squared": Quantity(
        Message("Half squared loss"),
        _half_squared_loss,
        slips=(_NO_HALF, _TRUE_CLASS_ONLY),
        subjects=_prediction_names,
        readouts=("squared",),
    ),
    "true-probability": Quantity(
        Message("The true class's probability"),
        _true_probability,
        subjects=_prediction_names,
        spell=_show_briefly,
    ),
    "prediction-loss": Quantity(
        Message("A prediction's loss"),
        _loss,
        slips=logarithm_slips(_loss),
        subjects=_prediction_names,
        readouts=("loss", "cost"),
    ),
    "likelihood": Quantity(Message("Likelihood"), _likelihood, spell=show),
    "wrong-discount": Quantity(
        Message("Loss of the correct prediction minus that of the wrong one"), _right_loss_minus_wrong_loss
    ),
}
