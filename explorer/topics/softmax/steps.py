"""The reading of softmax in its three steps: exponentiate, add up, divide."""

import math
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Axis, Bars, Numbers, by_class, round_up
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import (
    Scores,
    finite_range,
    prediction_of,
    read_scores,
    read_shares,
    room_to_drag,
)
from explorer.topics.softmax.state import EXPONENTIALS, HARDMAX, SCORES, SOFTMAX, SUM
from explorer.values import Record

# The share of the picture's height that the stack of exponentials has at rest.
_STACK_AT_REST = 0.9
# A drag can make the stack fill the picture. Beyond that, the scale changes.
_FULL_STACK = 1.0
_POINTS_ON_CURVE = 60
# Once its exponent is this far below the top's, the curve is too low to tell from the floor.
_VISIBLE_EXPONENTS = 8
# Beyond this exponent, e^z is too near the limits of float64 to mark on an axis.
_LARGEST_MARKED_EXPONENT = 600


class HeightTick(NamedTuple):
    """A round value of e^z, and its height as a share of the picture's."""

    value: float
    share: float


class Steps(Record, frozen=True):
    """Every number on the way from the logits to the probabilities."""

    scores: Scores
    temperature: float
    # The axis of the logits.
    axis: Axis
    # Their heights are shares of the picture's height, because e^z itself may be far beyond float64.
    exponentials: Bars
    # Whether the exponentials are also shown on top of one another, as their sum.
    stacked: bool
    # The logit whose exponential would just reach the top of the picture.
    top_logit: float
    height_ticks: tuple[HeightTick, ...]
    softmax: Bars
    hardmax: Bars
    # Whether a lesson has come to the second step, and to the third.
    shows_sum: bool
    shows_division: bool

    @property
    def exponential_title(self) -> str:
        return "eᶻ" if self.temperature == 1 else "e^(z/T)"

    @property
    def index_texts(self) -> list[str]:
        """Each class's index, and an empty cell for the row of sums."""
        indices = [str(index) for index in range(len(self.scores.classes))]
        return [*indices, ""]

    @property
    def target_texts(self) -> list[str]:
        """The target y, which is 1 for the true class and 0 for each other, and then its sum."""
        classes = self.scores.classes
        if classes.target is None:
            targets = ["?"] * len(classes)
        else:
            targets = ["0"] * len(classes)
            targets[classes.target] = "1"
        return [*targets, "1"]

    def curve(self) -> Floats:
        """The points of the curve e^z. Each row is a share of the picture's width and one of its height."""
        rises_from = max(self.axis.low, self.top_logit - _VISIBLE_EXPONENTS * self.temperature)
        start = min(rises_from, self.axis.high)
        end = min(self.top_logit, self.axis.high)
        # One more point is enough for the flat part on the left.
        z = np.append(self.axis.low, np.linspace(start, end, _POINTS_ON_CURVE))
        across = [self.axis.share(logit) for logit in z]
        return np.column_stack([across, _heights(z, self.top_logit, self.temperature)])

    def numbers(self) -> Numbers:
        """The table of logits, exponentials and probabilities."""
        return by_class(self.scores.classes, *self._step_columns())

    def table(self) -> Numbers:
        """The fuller table, which also has each class's index, its target and hardmax."""
        return by_class(
            self.scores.classes,
            (Message("Index"), self.index_texts),
            (Message("Target y"), self.target_texts),
            *self._step_columns(),
            (HARDMAX.label, self.hardmax.texts_and_total),
        )

    def _step_columns(self) -> list[tuple[Text, tuple[str, ...]]]:
        return [
            (SCORES.label, self.scores.texts),
            (self.exponential_title, self.exponentials.texts_and_total),
            (SOFTMAX.label, self.softmax.texts_and_total),
        ]


def read_steps(logits: Logits, temperature: float, cover: Cover, held: Logits | None = None) -> Steps:
    """The three steps for these logits.

    `held` is the logits as they were when a drag began. The axes keep to those for as long as the stack fits.
    """
    held = held or logits
    scores = read_scores(logits, cover)
    shares = read_shares(logits, temperature, cover)
    top_logit = float(logits.z.max())
    heights: tuple[float, ...] = ()
    ticks: tuple[HeightTick, ...] = ()
    if temperature > 0:
        top_at_rest = _top_logit(held.z, temperature, _STACK_AT_REST)
        top_logit = max(top_at_rest, _top_logit(logits.z, temperature, _FULL_STACK))
        if not cover.hides(EXPONENTIALS):
            heights = _bar_heights(logits.z, top_logit, temperature)
            ticks = _height_ticks(top_logit / temperature)
    *texts, total = prediction_of(logits, temperature).exponential_texts()
    return Steps(
        scores=scores,
        temperature=temperature,
        axis=_axis(held.z),
        exponentials=Bars(scores.classes, heights, cover.texts(EXPONENTIALS, texts), cover.text(SUM, total)),
        stacked=bool(heights) and not cover.hides(SUM),
        top_logit=top_logit,
        height_ticks=ticks,
        softmax=shares.softmax,
        hardmax=shares.hardmax,
        shows_sum=not cover.omits(SUM),
        shows_division=not cover.leaves_out(SOFTMAX),
    )


def _top_logit(z: Floats, temperature: float, filled: float) -> float:
    """The logit at the top of the picture, if the stack of exponentials is to fill this share of it."""
    log_total = float(np.logaddexp.reduce((z - z.max()) / temperature))
    return float(z.max()) + temperature * (log_total - math.log(filled))


def _heights(z: Floats, top_logit: float, temperature: float) -> Floats:
    """Each logit's exponential as a share of the picture's height, up to 1."""
    exponents = (z - top_logit) / temperature
    return np.asarray(np.exp(exponents.clip(max=0)))


def _bar_heights(z: Floats, top_logit: float, temperature: float) -> tuple[float, ...]:
    """The heights of the classes' bars, which fit in the picture even when they are stacked."""
    heights = _heights(z, top_logit, temperature)
    # They would overfill it only for logits so large that float64 cannot tell the top logit from theirs.
    return tuple((heights / max(heights.sum(), 1)).tolist())


def _axis(z: Floats) -> Axis:
    low, high = finite_range(z)
    room = room_to_drag(low, high, least=1)
    return Axis.around(low - room, high + room, marks=10)


def _height_ticks(top_exponent: float) -> tuple[HeightTick, ...]:
    """The ticks of an axis that runs from 0 up to e to this power."""
    if abs(top_exponent) > _LARGEST_MARKED_EXPONENT:
        return (HeightTick(0.0, 0.0),)
    top = math.exp(top_exponent)
    axis = Axis(0, top, spacing=round_up(top / 4))
    return tuple(HeightTick(value, value / top) for value in axis.ticks())
