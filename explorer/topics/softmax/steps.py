"""Softmax in its three steps: exponentiate, add up, divide."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.topics.cover import Cover
from explorer.topics.readings import Axis, Bars, Numbers, by_class, round_up
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import Scores, prediction_of, read_scores, read_shares
from explorer.topics.softmax.state import EXPONENTIALS, HARDMAX, SCORES, SOFTMAX, SUM

# The share of the picture's height that the stack has at rest, and the most that a drag can give it.
_AT_REST, _FULL = 0.9, 1.0


@dataclass(frozen=True)
class Steps:
    scores: Scores
    temperature: float
    axis: Axis
    # Heights are shares of the picture's, since e^z itself may be far beyond float64.
    exponentials: Bars
    stacked: bool
    # The logit whose exponential would just reach the top, and round heights with their shares.
    top_logit: float
    height_ticks: tuple[tuple[float, float], ...]
    softmax: Bars
    hardmax: Bars
    # Whether a lesson has come to the second step, and to the third.
    shows_sum: bool
    shows_division: bool

    @property
    def exponential_title(self) -> str:
        return "eᶻ" if self.temperature == 1 else "e^(z/T)"

    def curve(self) -> Floats:
        """Points of e^z, as shares of the picture's width and height."""
        left = max(self.axis.low, self.top_logit - 8 * self.temperature)
        z = np.linspace(min(left, self.axis.high), min(self.axis.high, self.top_logit), 60)
        z = np.append(self.axis.low, z)
        return np.column_stack(
            [[self.axis.share(each) for each in z], _heights(z, self.top_logit, self.temperature)]
        )

    def numbers(self) -> Numbers:
        return by_class(
            self.scores.classes,
            (SCORES.label, self.scores.texts),
            (self.exponential_title, (*self.exponentials.texts, self.exponentials.total)),
            (SOFTMAX.label, (*self.softmax.texts, self.softmax.total)),
        )

    def table(self) -> Numbers:
        """With each class's index, its target and hardmax too."""
        classes = self.scores.classes
        (name, *titles), *rows = self.numbers()
        indices = [*map(str, range(len(classes))), ""]
        targets = [
            *("?" if classes.target is None else str(int(k == classes.target)) for k in range(len(classes))),
            "1",
        ]
        hard = [*self.hardmax.texts, self.hardmax.total]
        body = [
            [row[0], i, y, *row[1:], h] for row, i, y, h in zip(rows, indices, targets, hard, strict=True)
        ]
        return [[name, Message("Index"), Message("Target y"), *titles, HARDMAX.label], *body]


def read_steps(logits: Logits, temperature: float, cover: Cover, held: Logits | None = None) -> Steps:
    """During a drag the axes stay those of the `held` logits, for as long as the stack fits."""
    scores, shares = read_scores(logits, cover), read_shares(logits, temperature, cover)
    *texts, total = prediction_of(logits, temperature).exponential_texts()
    held = held or logits
    heights: tuple[float, ...] = ()
    top = float(logits.z.max())
    if temperature > 0:
        top = max(_top_logit(held.z, temperature, _AT_REST), _top_logit(logits.z, temperature, _FULL))
    if temperature > 0 and not cover.hides(EXPONENTIALS):
        shares_of_top = _heights(logits.z, top, temperature)
        # Logits so large that float64 cannot tell `top` from the largest would overfill the picture.
        heights = tuple((shares_of_top / max(shares_of_top.sum(), 1)).tolist())
    exponentials = Bars(scores.classes, heights, cover.texts(EXPONENTIALS, texts), cover.text(SUM, total))
    ticks = _height_ticks(top / temperature) if heights else ()
    stacked = bool(heights) and not cover.hides(SUM)
    return Steps(
        scores,
        temperature,
        _axis(held.z),
        exponentials,
        stacked,
        top,
        ticks,
        shares.softmax,
        shares.hardmax,
        shows_sum=not cover.omits(SUM),
        shows_division=not cover.leaves_out(SOFTMAX),
    )


def _top_logit(z: Floats, temperature: float, filled: float) -> float:
    log_total = float(np.logaddexp.reduce((z - z.max()) / temperature))
    return float(z.max()) + temperature * (log_total - math.log(filled))


def _heights(z: Floats, top_logit: float, temperature: float) -> Floats:
    return np.asarray(np.exp(((z - top_logit) / temperature).clip(max=0)))


def _axis(z: Floats) -> Axis:
    finite = z[np.isfinite(z)]
    low, high = float(finite.min()), float(finite.max())
    room = max((high - low) / 8, 1, 1e-6 * max(high, -low))
    return Axis.around(low - room, high + room, marks=10)


def _height_ticks(log_top: float) -> tuple[tuple[float, float], ...]:
    if abs(log_top) > 600:
        return ((0.0, 0.0),)
    top = math.exp(log_top)
    return tuple((tick, tick / top) for tick in Axis(0, top, round_up(top / 4)).ticks())
