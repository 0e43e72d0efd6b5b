"""The readings of the view Other ways: softmax, and two other ways to turn scores into shares."""

import math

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
from explorer.values import Record

# An axis does not stretch to a bar that is longer than this.
_LONGEST_BAR = 1e6
# An axis reaches this many times as far as the lowest bar, to leave room for that bar's value.
_ROOM_BELOW = 1.3


class Way(Record, frozen=True):
    """One way to turn scores into shares: the bars that it gives, and whether they are probabilities."""

    title: Text
    bars: Bars
    # Whether the bars are the probabilities of classes of which exactly one is true.
    works: bool
    # A sentence that says why it works or fails.
    verdict: Text
    # Whether the bars add up to 1, which they can even if the way does not work.
    adds_up: bool

    @property
    def axis(self) -> Axis:
        """The bars' axis. It runs from 0 to 1, unless a bar has left that range."""
        heights = [height for height in self.bars.heights if not math.isnan(height)]
        low = max(min(heights, default=0), -_LONGEST_BAR)
        high = min(max(heights, default=1), _LONGEST_BAR)
        if low >= 0 and high <= 1:
            return Axis(0, 1, 0.5)
        return Axis.around(min(_ROOM_BELOW * low, 0), max(high, 1))

    def numbers(self) -> Numbers:
        return by_class(self.bars.classes, (self.title, self.bars.texts_and_total))


@remembered
def read_softmax_way(logits: Logits, cover: Cover) -> Way:
    """Softmax itself, which always works."""
    bars = softmax_bars(logits, prediction_of(logits, 1), cover)
    verdict = Message("One score moves every bar, and they always add up to 1.")
    return _unless_covered(SOFTMAX, bars, verdict, cover, works=True, adds_up=True)


@remembered
def read_sigmoid_way(logits: Logits, cover: Cover) -> Way:
    """The sigmoid of each score by itself."""
    log_shares = log_sigmoid(logits.z)
    # 1 − σ(z) is σ(−z), which keeps the digits of a share that is nearly 1.
    log_complements = log_sigmoid(-logits.z)
    bars = Bars(
        visible_classes(logits, cover),
        heights=as_tuple(np.exp(log_shares)),
        texts=tuple(map(show_probability, log_shares, log_complements)),
        total=show_exp(np.logaddexp.reduce(log_shares)),
    )
    verdict = Message("Each bar ignores the others. Nothing makes them add up to 1.")
    return _unless_covered(SIGMOID, bars, verdict, cover, works=False, adds_up=False)


@remembered
def read_division_way(logits: Logits, cover: Cover) -> Way:
    """Each score divided by the sum of the scores, with no exponentials."""
    shares = divide_by_sum(logits.z)
    is_finite = np.isfinite(shares)
    adds_up = bool(is_finite.all())
    bars = Bars(
        visible_classes(logits, cover),
        heights=as_tuple(np.where(is_finite, shares, np.nan)),
        texts=tuple(map(show_share, shares.tolist())),
        total="1" if adds_up else show(np.nan),
    )
    works = adds_up and bool((logits.z >= 0).all())
    if works:
        verdict = Message("It works only while no score is negative. Try one.")
    else:
        verdict = Message("With a negative score or a sum of 0, these are not probabilities.")
    return _unless_covered(DIVISION, bars, verdict, cover, works=works, adds_up=adds_up)


def _unless_covered(
    readout: Readout, bars: Bars, verdict: Text, cover: Cover, *, works: bool, adds_up: bool
) -> Way:
    """The way with these bars, or one that gives nothing away while a lesson covers its readout."""
    if cover.hides(readout):
        covered = Bars(bars.classes, heights=(), texts=cover.texts(readout, bars.texts), total=ABSENT)
        return Way(readout.label, covered, works=True, verdict="", adds_up=True)
    return Way(readout.label, bars, works, verdict, adds_up)
