"""The size of Push's arrows. A step is small beside the logits' axis, so its arrows are drawn enlarged."""

import math
from dataclasses import dataclass

from explorer.topics.cover import Cover
from explorer.topics.gradient.push import read_push
from explorer.topics.readings import Axis, round_up
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import logit_axis

# The largest of these is taken that leaves no arrow longer than the limit, in units of the logits. No
# derivative is larger than 1, so up to a learning rate of 1 that is always the first.
_MAGNIFICATIONS = (10, 5, 2)
_LONGEST_ARROW = 10
# The most intervals between the ticks of a widened axis.
_TICK_INTERVALS = 6


@dataclass(frozen=True)
class ArrowScale:
    """How many times longer than its step each arrow is, and an axis with room for the logits and arrows."""

    magnification: int
    axis: Axis


@remembered
def read_arrow_scale(logits: Logits, rate: float, cover: Cover) -> ArrowScale:
    # The first step sets the magnification, so that the arrows of later steps are seen to shrink.
    first_moves = read_push(logits.before_the_steps(), rate, cover).moves
    magnification = _magnification(max(map(abs, first_moves), default=0))
    moves = read_push(logits, rate, cover).moves
    tips = [z + magnification * move for z, move in zip(logits.z.tolist(), moves, strict=False)]
    return ArrowScale(magnification, _widened(logit_axis(logits), tips))


def _magnification(largest_move: float) -> int:
    for magnification in _MAGNIFICATIONS:
        if magnification * largest_move <= _LONGEST_ARROW:
            return magnification
    return 1


def _widened(axis: Axis, values: list[float]) -> Axis:
    """The axis, lengthened to whole numbers where that is needed to show the values."""
    low = axis.low
    high = axis.high
    for value in filter(math.isfinite, values):
        low = min(low, float(math.floor(value)))
        high = max(high, float(math.ceil(value)))
    spacing = max(axis.spacing, round_up((high - low) / _TICK_INTERVALS))
    return Axis(low, high, spacing)
