"""What an exercise can ask about a batch of predictions."""

import math

import numpy as np

from explorer.maths.losses import half_squared_loss
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_share
from explorer.topics.loss.batch import BATCH
from explorer.topics.quantity import Attempt, Quantity, Slip, logarithm_slips
from explorer.topics.states import States


def _cost(at: Attempt, _: int) -> float:
    return float(np.mean([prediction.loss for prediction in at.now[BATCH].predictions()]))


def _half_squared(at: Attempt, column: int) -> float:
    prediction = at.now[BATCH].predictions()[column]
    return float(half_squared_loss(prediction.a, prediction.y))


def _wrong_discount(at: Attempt, _: int) -> float:
    """How much cheaper the cheapest wrong prediction is than the dearest right one."""
    predictions = at.now[BATCH].predictions()
    clear = [p for p in predictions if p.normalised and len(p.winners) == 1 and p.y.sum() == p.y.max() == 1]
    right = [p.loss for p in clear if p.y[p.winners[0]]]
    wrong = [p.loss for p in clear if not p.y[p.winners[0]]]
    return max(right) - min(wrong) if right and wrong else math.nan


def _loss(at: Attempt, column: int) -> float:
    return at.now[BATCH].predictions()[column].loss


def _true_probability(at: Attempt, column: int) -> float:
    return math.exp(-_loss(at, column))


def _show_briefly(share: float) -> str:
    """0.5, where that is all that there is to it."""
    return show_exact(share, 6) if abs(share - round(share, 3)) < 1e-12 * share else show_share(share)


def _columns(states: States) -> list[str]:
    return [str(column + 1) for column in range(len(states[BATCH].values))]


def keeps_the_targets(at: Attempt) -> bool:
    """Nor is a cost lowered by probabilities that add up to more than 1."""
    now, start = at.now[BATCH], at.start[BATCH]
    is_honest = now == start or all(prediction.normalised for prediction in now.predictions())
    return is_honest and now.targets == start.targets


_NO_MEAN = Message("That is the sum. You forgot to divide by m.")

LOSS_QUANTITIES = {
    "cost": Quantity(
        Message("Cost J"),
        _cost,
        (
            Slip("no-mean", _NO_MEAN, lambda at, k: _cost(at, k) * len(at.now[BATCH].values)),
            *logarithm_slips(_cost),
        ),
        readouts=("cost", "loss"),
    ),
    "half-squared": Quantity(
        Message("Half squared loss"),
        _half_squared,
        (Slip("no-half", Message("You forgot the half."), lambda at, k: 2 * _half_squared(at, k)),),
        _columns,
        readouts=("squared",),
    ),
    "true-probability": Quantity(
        Message("The true class's probability"), _true_probability, subjects=_columns, spell=_show_briefly
    ),
    "prediction-loss": Quantity(
        Message("A prediction's loss"), _loss, logarithm_slips(_loss), _columns, readouts=("loss", "cost")
    ),
    "likelihood": Quantity(
        Message("Likelihood"), lambda at, k: math.exp(-_cost(at, k) * len(at.now[BATCH].values)), spell=show
    ),
    "wrong-discount": Quantity(Message("Right loss minus wrong loss"), _wrong_discount),
}
