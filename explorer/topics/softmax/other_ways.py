"""Softmax beside two other ways to turn the same scores into shares."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.pitfalls import divide_by_sum
from explorer.maths.softmax import log_sigmoid
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show, show_exp, show_probability, show_share
from explorer.text import Text
from explorer.topics.cover import Cover, Readout
from explorer.topics.readings import Axis, Bars, Numbers, as_tuple, by_class
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import prediction_of, softmax_bars, visible_classes
from explorer.topics.softmax.state import DIVISION, SIGMOID, SOFTMAX


@dataclass(frozen=True)
class Way:
    title: Text
    bars: Bars
    # Whether the bars are the probabilities of classes of which exactly one is true.
    works: bool
    verdict: Text
    # Whether their total is 1, which it can be even if they do not work.
    adds_up: bool

    @property
    def axis(self) -> Axis:
        """From 0 to 1, unless a bar has left that range."""
        heights = [min(max(height, -1e6), 1e6) for height in self.bars.heights if not math.isnan(height)]
        low, high = min(heights, default=0), max(heights, default=1)
        return Axis(0, 1, 0.5) if low >= 0 and high <= 1 else Axis.around(min(1.3 * low, 0), max(high, 1))

    def numbers(self) -> Numbers:
        return by_class(self.bars.classes, (self.title, (*self.bars.texts, self.bars.total)))


@remembered
def read_softmax_way(logits: Logits, cover: Cover) -> Way:
    verdict = Message("One score moves every bar, and they always add up to 1.")
    return _unless_covered(
        SOFTMAX,
        softmax_bars(logits, prediction_of(logits, 1), cover),
        verdict,
        cover,
        works=True,
        adds_up=True,
    )


@remembered
def read_sigmoid_way(logits: Logits, cover: Cover) -> Way:
    logs = log_sigmoid(logits.z)
    texts = tuple(map(show_probability, logs, log_sigmoid(-logits.z)))
    bars = Bars(
        visible_classes(logits, cover), as_tuple(np.exp(logs)), texts, show_exp(np.logaddexp.reduce(logs))
    )
    verdict = Message("Each bar ignores the others. Nothing makes them add up to 1.")
    return _unless_covered(SIGMOID, bars, verdict, cover, works=False, adds_up=False)


@remembered
def read_division_way(logits: Logits, cover: Cover) -> Way:
    shares = divide_by_sum(logits.z)
    finite = bool(np.isfinite(shares).all())
    texts = tuple(map(show_share, shares.tolist()))
    bars = Bars(
        visible_classes(logits, cover),
        as_tuple(np.where(np.isfinite(shares), shares, np.nan)),
        texts,
        "1" if finite else show(np.nan),
    )
    works = finite and bool((logits.z >= 0).all())
    if works:
        verdict = Message("It works only while no score is negative. Try one.")
    else:
        verdict = Message("A negative score, or a sum of 0, gives nonsense.")
    return _unless_covered(DIVISION, bars, verdict, cover, works=works, adds_up=finite)


def _unless_covered(
    readout: Readout, bars: Bars, verdict: Text, cover: Cover, *, works: bool, adds_up: bool
) -> Way:
    if cover.hides(readout):
        return Way(
            readout.label, Bars(bars.classes, (), cover.texts(readout, bars.texts), ABSENT), True, "", True
        )
    return Way(readout.label, bars, works, verdict, adds_up)
