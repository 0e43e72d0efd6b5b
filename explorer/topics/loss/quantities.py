"""What an exercise can ask about a batch of predictions."""

import math

import numpy as np

from explorer.maths.losses import half_squared_loss
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH
from explorer.topics.quantity import Attempt, Quantity, Slip, logarithm_slips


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


_NO_MEAN = Message("That is the sum. You forgot to divide by m.")

LOSS_QUANTITIES = {
    "cost": Quantity(
        Message("Cost J"),
        _cost,
        (
            Slip("no-mean", _NO_MEAN, lambda at, k: _cost(at, k) * len(at.now[BATCH].values)),
            *logarithm_slips(_cost),
        ),
    ),
    "half-squared": Quantity(
        Message("Half squared loss"),
        _half_squared,
        (Slip("no-half", Message("You forgot the half."), lambda at, k: 2 * _half_squared(at, k)),),
        lambda states: [str(column + 1) for column in range(len(states[BATCH].values))],
    ),
    "wrong-discount": Quantity(Message("Right loss minus wrong loss"), _wrong_discount),
}
