"""Adding the same c to every logit changes nothing, until the machine's numbers run out."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.pitfalls import MachineSoftmax, naive_and_stable
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show, show_exact, show_logit, show_loss
from explorer.notation.prediction import probability_texts
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import Scores, prediction_of, visible_classes
from explorer.topics.softmax.state import LOSS, NAIVE, SCORES, STABLE, SoftmaxOptions


@dataclass(frozen=True)
class Lift:
    shifted: Scores
    shift: float
    # Above the ceiling e^z is inf, and below the floor it is 0.
    floor: float
    ceiling: float

    @property
    def highest(self) -> float:
        return max(self.shifted.values, default=self.shift)

    def shift_for(self, highest: float) -> float:
        """The c, in tens, that lifts the highest score to about this."""
        return round(self.shift + highest - self.highest, -1) + 0.0

    def numbers(self) -> Numbers:
        return by_class(self.shifted.classes, ("z + c", self.shifted.texts))


def read_lift(logits: Logits, options: SoftmaxOptions, cover: Cover) -> Lift:
    shifted, limits = (logits.z + options.shift).tolist(), np.finfo(options.precision)
    texts = tuple(cover.text(SCORES, show_logit(round(z, 10) if options.shift else z)) for z in shifted)
    scores = Scores(visible_classes(logits, cover), () if cover.hides(SCORES) else tuple(shifted), texts)
    return Lift(scores, options.shift, math.log(limits.smallest_subnormal), math.log(limits.max))


@dataclass(frozen=True)
class Computed:
    """Softmax and its loss as numpy computes them, with every inf and NaN left in."""

    exponent_title: str
    exponents: tuple[str, ...]
    exponentials: tuple[str, ...]
    bars: Bars
    loss: str
    works: bool
    verdict: Text
    # The first few numbers that are exponentiated.
    summary: Text = ""

    def numbers(self) -> Numbers:
        title, shares = self.exponent_title, (*self.bars.texts, self.bars.total)
        rows = by_class(
            self.bars.classes, (title, self.exponents), (f"e^({title})", self.exponentials), ("a", shares)
        )
        return [*rows, [Message("Loss L"), "", "", self.loss]]


def read_computed(logits: Logits, options: SoftmaxOptions, cover: Cover, stable: bool) -> Computed:
    steps, exact = (
        naive_and_stable(logits.z, options.shift, options.precision)[stable],
        prediction_of(logits, 1),
    )
    title, classes = "z + c − max" if stable else "z + c", visible_classes(logits, cover)
    if cover.hides(STABLE if stable else NAIVE):
        unknown = cover.texts(STABLE if stable else NAIVE, ("",) * len(classes))
        absent = (ABSENT,) * len(classes)
        return Computed(
            title, absent, (*absent, ABSENT), Bars(classes, (), unknown, ABSENT), ABSENT, True, ""
        )
    a = steps.probabilities.astype(float)
    works = bool(np.allclose(a, exact.a, rtol=0, atol=5e-4))
    with np.errstate(all="ignore"):
        if works and np.allclose(np.log(a), exact.log_a, rtol=0, atol=1e-3):
            texts, loss = probability_texts(exact.log_a), exact.loss_text
        else:
            texts = ["1" if share == 1 else _as_numpy_prints(share) for share in a]
            loss = show_loss(0.0 - float(np.log(a[logits.followed]))).replace("∞", "inf")
    if stable and works:
        # The cure for the loss is the same shift: it never takes the logarithm of a rounded a.
        loss = exact.loss_text
    exponents = [show_exact(z, 6) if math.isfinite(z) else _as_numpy_prints(z) for z in steps.inputs.tolist()]
    return Computed(
        title,
        tuple(map(_as_numpy_prints, steps.inputs)),
        tuple(map(_as_numpy_prints, (*steps.exponentials, steps.total))),
        Bars(classes, as_tuple(a), tuple(texts), "1" if works else _as_numpy_prints(a.sum())),
        cover.text(LOSS, loss),
        works,
        _stable_verdict(works, options) if stable else _naive_verdict(works, steps, options),
        Message("Exponents: {values}", values=", ".join([*exponents[:2], *"…" * (len(exponents) > 2)])),
    )


def _as_numpy_prints(value: float) -> str:
    return show(float(value)).replace("∞", "inf")


def _naive_verdict(works: bool, steps: MachineSoftmax, options: SoftmaxOptions) -> Message:
    limit = show_exact(round(math.log(np.finfo(options.precision).max), 1))
    if works:
        return Message("It works until a score passes {limit}.", limit=limit)
    if steps.total == math.inf:
        return Message("Broken: the sum is inf, and inf / inf is NaN, “not a number”.")
    if steps.total == 0:
        return Message("Broken: the sum is 0, and 0 / 0 is NaN, “not a number”.")
    return Message("Broken: these numbers lose their digits in {type}.", type=options.precision)


def _stable_verdict(works: bool, options: SoftmaxOptions) -> Message:
    if works:
        return Message("The largest exponential is always 1, so nothing overflows.")
    return Message("Even this fails: {type} cannot hold the scores accurately.", type=options.precision)
