"""The readings of the view Overflow.

Adding the same number c to every logit leaves softmax unchanged, until e^z is too large for the computer.
"""

import math
from collections.abc import Iterable

import numpy as np

from explorer.arrays import Floats
from explorer.maths.pitfalls import MachineSoftmax, naive_and_stable
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show, show_exact, show_logit, show_loss
from explorer.notation.prediction import LogitPrediction, probability_texts
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover, Readout
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import Scores, prediction_of, visible_classes
from explorer.topics.softmax.state import LOSS, NAIVE, SCORES, STABLE, SoftmaxOptions
from explorer.values import Record

# A computed probability counts as right if it is this near the exact one: half of the last digit shown.
_PROBABILITY_TOLERANCE = 5e-4
# It also has the exact one's digits, however small it is, if their logarithms are this near.
_LOGARITHM_TOLERANCE = 1e-3
_EXPONENTS_IN_SUMMARY = 3


class Lift(Record, frozen=True):
    """The scores with c added to each, and the range in which the computer can exponentiate them."""

    shifted: Scores
    # The number c.
    shift: float
    # Below the floor e^z is 0, and above the ceiling it is inf.
    floor: float
    ceiling: float

    @property
    def highest(self) -> float:
        """The highest shifted score, or c itself while the scores are covered."""
        return max(self.shifted.values, default=self.shift)

    def shift_for(self, highest: float) -> float:
        """The multiple of ten that, as c, brings the highest score nearest to this value."""
        shift = round(self.shift + highest - self.highest, -1)
        # Adding 0 turns −0 into 0.
        return shift + 0.0

    def numbers(self) -> Numbers:
        return by_class(self.shifted.classes, ("z + c", self.shifted.texts))


def read_lift(logits: Logits, options: SoftmaxOptions, cover: Cover) -> Lift:
    """The shifted scores, between the limits of the chosen precision."""
    shifted = as_tuple(logits.z + options.shift)
    texts = []
    for z in shifted:
        # The addition can leave a rounding error, which is not worth showing.
        tidy = round(z, 10) if options.shift else z
        texts.append(cover.text(SCORES, show_logit(tidy)))
    values = () if cover.hides(SCORES) else shifted
    scores = Scores(visible_classes(logits, cover), values, tuple(texts))
    limits = np.finfo(options.precision)
    return Lift(
        scores, options.shift, floor=math.log(limits.smallest_subnormal), ceiling=math.log(limits.max)
    )


class Computed(Record, frozen=True):
    """Softmax and its loss as numpy computes them, with every inf and NaN left in."""

    # The formula for the exponents, such as "z + c".
    exponent_title: str
    exponents: tuple[str, ...]
    # Each class's exponential, and then their sum.
    exponentials: tuple[str, ...]
    bars: Bars
    loss: str
    # Whether the probabilities are right, and a sentence that says why or why not.
    works: bool
    verdict: Text
    # A line with the first few exponents.
    summary: Text = ""

    def numbers(self) -> Numbers:
        rows = by_class(
            self.bars.classes,
            (self.exponent_title, self.exponents),
            (f"e^({self.exponent_title})", self.exponentials),
            ("a", self.bars.texts_and_total),
        )
        return [*rows, [Message("Loss L"), "", "", self.loss]]


def read_naive(logits: Logits, options: SoftmaxOptions, cover: Cover) -> Computed:
    """Softmax of z + c, computed just as the formula is written."""
    title = "z + c"
    if cover.hides(NAIVE):
        return _covered(NAIVE, title, logits, cover)
    steps, _ = naive_and_stable(logits.z, options.shift, options.precision)
    works = _is_right(steps, prediction_of(logits, 1))
    texts, loss = _probabilities_and_loss(steps, logits, works)
    return Computed(
        exponent_title=title,
        exponents=_as_printed(steps.inputs),
        exponentials=_as_printed([*steps.exponentials, steps.total]),
        bars=_bars(steps, visible_classes(logits, cover), texts, works),
        loss=cover.text(LOSS, loss),
        works=works,
        verdict=_naive_verdict(works, steps, options),
        summary=_summary(steps.inputs),
    )


def read_stable(logits: Logits, options: SoftmaxOptions, cover: Cover) -> Computed:
    """Softmax of z + c, computed after the largest score has been subtracted from each."""
    title = "z + c − max"
    if cover.hides(STABLE):
        return _covered(STABLE, title, logits, cover)
    _, steps = naive_and_stable(logits.z, options.shift, options.precision)
    exact = prediction_of(logits, 1)
    works = _is_right(steps, exact)
    texts, loss = _probabilities_and_loss(steps, logits, works)
    if works:
        # The same subtraction cures the loss, which then never takes the logarithm of a rounded a.
        loss = exact.loss_text
    return Computed(
        exponent_title=title,
        exponents=_as_printed(steps.inputs),
        exponentials=_as_printed([*steps.exponentials, steps.total]),
        bars=_bars(steps, visible_classes(logits, cover), texts, works),
        loss=cover.text(LOSS, loss),
        works=works,
        verdict=_stable_verdict(works, options),
        summary=_summary(steps.inputs),
    )


def _covered(readout: Readout, title: str, logits: Logits, cover: Cover) -> Computed:
    """A computation that gives nothing away, for while a lesson covers it."""
    classes = visible_classes(logits, cover)
    absent = (ABSENT,) * len(classes)
    bars = Bars(classes, heights=(), texts=cover.texts(readout, absent), total=ABSENT)
    return Computed(title, absent, (*absent, ABSENT), bars, loss=ABSENT, works=True, verdict="")


def _is_right(steps: MachineSoftmax, exact: LogitPrediction) -> bool:
    """Whether the computed probabilities are the exact ones, as far as their bars can show."""
    a = steps.probabilities.astype(float)
    return bool(np.allclose(a, exact.a, rtol=0, atol=_PROBABILITY_TOLERANCE))


def _probabilities_and_loss(steps: MachineSoftmax, logits: Logits, works: bool) -> tuple[list[str], str]:
    """The computed probabilities and their loss, as texts. Right ones read as they do in every other view."""
    exact = prediction_of(logits, 1)
    a = steps.probabilities.astype(float)
    with np.errstate(all="ignore"):
        log_a = np.log(a)
        if works and np.allclose(log_a, exact.log_a, rtol=0, atol=_LOGARITHM_TOLERANCE):
            return probability_texts(exact.log_a), exact.loss_text
    texts = ["1" if probability == 1 else _as_numpy_prints(probability) for probability in a]
    # Subtracting from 0, unlike negating, never gives −0.
    loss = 0.0 - float(log_a[logits.followed])
    return texts, show_loss(loss).replace("∞", "inf")


def _bars(steps: MachineSoftmax, classes: Classes, texts: list[str], works: bool) -> Bars:
    a = steps.probabilities.astype(float)
    total = "1" if works else _as_numpy_prints(a.sum())
    return Bars(classes, as_tuple(a), tuple(texts), total)


def _summary(exponents: Floats) -> Message:
    """A line with a few exponents. Of many, it has the first two and the largest, which decides overflow."""
    is_short = len(exponents) <= _EXPONENTS_IN_SUMMARY
    shown = {0, 1, int(exponents.argmax())}
    texts: list[str] = []
    for k, z in enumerate(exponents.tolist()):
        if is_short or k in shown:
            texts.append(show_exact(z, 6) if math.isfinite(z) else _as_numpy_prints(z))
        elif texts[-1] != "…":
            texts.append("…")
    return Message("Exponents: {values}", values=", ".join(texts))


def _as_printed(values: Iterable[float]) -> tuple[str, ...]:
    return tuple(map(_as_numpy_prints, values))


def _as_numpy_prints(value: float) -> str:
    """A number as text, with infinity spelt as a programmer meets it."""
    return show(float(value)).replace("∞", "inf")


def _naive_verdict(works: bool, steps: MachineSoftmax, options: SoftmaxOptions) -> Message:
    if works:
        ceiling = math.log(np.finfo(options.precision).max)
        limit = show_exact(round(ceiling, 1))
        return Message("It works until a score passes {limit}, where eᶻ overflows.", limit=limit)
    if steps.total == math.inf:
        return Message("Overflow: the sum is inf, and inf / inf is NaN, “not a number”.")
    if steps.total == 0:
        return Message("Underflow: the sum is 0, and 0 / 0 is NaN, “not a number”.")
    return Message("The result is wrong: these numbers lose precision in {type}.", type=options.precision)


def _stable_verdict(works: bool, options: SoftmaxOptions) -> Message:
    if works:
        return Message("The largest exponential is always 1, so nothing overflows.")
    return Message("Even this fails: {type} cannot hold the scores accurately.", type=options.precision)
