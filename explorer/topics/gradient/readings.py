"""The gap a − y, what a step against it does, and the same gradient by the chain rule."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.gradients import LongWay, finite_difference, long_way
from explorer.maths.losses import cross_entropy_gradient
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.notation.arithmetic import written
from explorer.notation.formula import Fraction, Line, Sub, Variable
from explorer.notation.numbers import bracketed, show, show_exact, show_logit, show_loss, signed
from explorer.notation.prediction import LogitPrediction, agree, product_texts
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover, Readout
from explorer.topics.gradient.state import FINITE_DIFFERENCE, JACOBIAN, LONG_WAY, LOSS_BY_A, SHORT_WAY
from explorer.topics.readings import Bars, Numbers, approximately, as_tuple, by_class
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import prediction_of, visible_classes
from explorer.topics.softmax.state import HARDMAX, LOSS, SCORES, SOFTMAX, SoftmaxOptions
from explorer.topics.softmax.triangle import Triangle, read_triangle

_STEPS_AHEAD = 8
# A longer sum is shortened with "…".
_MOST_TERMS = 5


@dataclass(frozen=True)
class Push:
    # The probabilities, labelled with their gaps.
    bars: Bars
    a_texts: tuple[str, ...]
    # Empty while they are covered.
    gaps: tuple[float, ...]
    moves: tuple[float, ...]
    move_texts: tuple[str, ...]
    # What the wrong classes have too much of, and the true one too little.
    excess: str
    shortfall: str
    written: Line

    def numbers(self) -> Numbers:
        classes = self.bars.classes
        y = ["?" if classes.target is None else str(int(k == classes.target)) for k in range(len(classes))]
        return by_class(
            classes, ("a", self.a_texts), ("y", y), ("a − y", self.bars.texts), ("−η(a − y)", self.move_texts)
        )


@remembered
def read_push(logits: Logits, rate: float, cover: Cover) -> Push:
    prediction, target = prediction_of(logits, 1), logits.followed
    gaps = () if cover.hides(SHORT_WAY) else as_tuple(cross_entropy_gradient(prediction.log_a, prediction.y))
    texts = cover.texts(SHORT_WAY, map(signed, prediction.gradient_texts))
    z, eta = float(logits.z[target]), show_exact(rate)
    rule: Line = (Variable("z"), Sub(logits.classes().short_name(target, 10)), " ← z − η(a − y)")
    if gaps and math.isfinite(z):
        rule = (
            *rule,
            " ≈ "
            + written(
                f"{{}} − {eta} × ({{}} − 1)", z, float(prediction.a[target]), result=z - rate * gaps[target]
            ),
        )
    return Push(
        Bars(
            logits.classes(not cover.hides(HARDMAX)),
            () if cover.hides(SOFTMAX) else as_tuple(prediction.a),
            texts,
        ),
        cover.texts(SOFTMAX, prediction.probability_texts),
        gaps,
        tuple(-rate * gap for gap in gaps),
        cover.texts(SHORT_WAY, prediction.update_texts(rate)),
        *_excess_and_shortfall(prediction, cover),
        rule,
    )


def _excess_and_shortfall(prediction: LogitPrediction, cover: Cover) -> tuple[str, str]:
    """The sum of the wrong classes' gaps, and the true class's gap. They differ only in their signs."""
    shortfall = prediction.gradient_texts[prediction.target]
    excess = signed(shortfall.removeprefix("−"))
    return cover.text(SHORT_WAY, excess), cover.text(SHORT_WAY, shortfall)


def read_downhill(logits: Logits, options: SoftmaxOptions, rate: float, cover: Cover) -> Triangle:
    """The triangle, with the coming steps as its path."""
    steps = [logits.z]
    if logits.has_truth and not cover.hides(SHORT_WAY):
        y = prediction_of(logits, 1).y
        for _ in range(_STEPS_AHEAD):
            z = steps[-1]
            steps.append(z - rate * (softmax(z) - y))
    return read_triangle(logits, SoftmaxOptions(rival=options.rival), cover, np.array(steps))


@dataclass(frozen=True)
class Trail:
    losses: tuple[float, ...]
    text: str

    def numbers(self) -> Numbers:
        rows = [[str(step), show_loss(loss)] for step, loss in enumerate(self.losses[:-1])]
        return [[Message("step"), Message("Loss L")], *rows[-9:], [str(len(rows)), self.text]]


@remembered
def read_trail(logits: Logits, cover: Cover) -> Trail:
    prediction = prediction_of(logits, 1)
    losses = () if cover.hides(LOSS) else tuple(filter(math.isfinite, (*logits.trail, prediction.loss)))
    return Trail(losses, cover.text(LOSS, prediction.loss_text))


@dataclass(frozen=True)
class Routes:
    """From the chosen logit to the loss, there is a route through each probability."""

    classes: Classes
    chosen: int
    z: tuple[str, ...]
    a: tuple[str, ...]
    loss: str
    loss_by_a: tuple[str, ...]
    # A row for each probability and a column for each logit. The values are 0 while they are covered.
    jacobian: tuple[tuple[float, ...], ...]
    jacobian_texts: tuple[tuple[str, ...], ...]
    # The route whose product is not 0, unless that is covered.
    carrier: int | None
    long_way: tuple[str, ...]
    short_way: tuple[str, ...]
    finite_difference: tuple[str, ...]
    all_agree: bool
    written: Line
    # Whether a lesson has come to the short way or the finite difference yet.
    has_other_ways: bool
    verdict: Text

    def numbers(self) -> Numbers:
        return by_class(
            self.classes,
            ("a", self.a),
            ("∂L/∂a", self.loss_by_a),
            (LONG_WAY.label, self.long_way),
            (Message("Short way a − y"), self.short_way),
            (FINITE_DIFFERENCE.label, self.finite_difference),
        )

    def jacobian_numbers(self) -> Numbers:
        names = [self.classes.short_name(j) for j in range(len(self.classes))]
        return by_class(self.classes, *zip(names, zip(*self.jacobian_texts, strict=True), strict=True))


@remembered
def read_routes(logits: Logits, chosen: int, cover: Cover) -> Routes:
    target, prediction, classes = logits.followed, prediction_of(logits, 1), visible_classes(logits, cover)
    long = long_way(logits.z, target)
    slopes = finite_difference(logits.z, target)
    short = prediction.gradient_texts

    def texts(readout: Readout, values: Floats) -> tuple[str, ...]:
        return tuple(cover.text(readout, show(value + 0.0)) for value in values.tolist())

    all_agree = all(agree(long.product, short) + agree(slopes, short))
    return Routes(
        classes,
        chosen,
        cover.texts(SCORES, map(show_logit, logits.z.tolist())),
        cover.texts(SOFTMAX, prediction.probability_texts),
        cover.text(LOSS, prediction.loss_text),
        texts(LOSS_BY_A, long.loss_by_a),
        tuple(map(as_tuple, long.jacobian * (not cover.hides(JACOBIAN)))),
        tuple(cover.texts(JACOBIAN, map(show, row)) for row in long.jacobian.tolist()),
        None if cover.hides(LOSS_BY_A) else target,
        texts(LONG_WAY, long.product),
        cover.texts(SHORT_WAY, short),
        texts(FINITE_DIFFERENCE, slopes),
        all_agree,
        _written_routes(long, classes, target, chosen, cover),
        not (cover.omits(SHORT_WAY, chosen) and cover.omits(FINITE_DIFFERENCE)),
        "" if cover.hides(LONG_WAY, SHORT_WAY, FINITE_DIFFERENCE) else _verdict(all_agree),
    )


def _written_routes(long: LongWay, classes: Classes, target: int, chosen: int, cover: Cover) -> Line:
    """The chosen logit's derivative as a sum with a term for each route. Only the true class's is not 0."""
    if cover.omits(LOSS_BY_A) or (cover.omits(JACOBIAN) and not cover.hides(LOSS_BY_A)):
        return ()
    loss_by_a, a_by_z, product = product_texts(
        float(long.loss_by_a[target]), float(long.jacobian[target, chosen])
    )
    # Written out, it would give away which class is true, or invent one.
    route = cover.text(LOSS_BY_A, f"{bracketed(cover.text(JACOBIAN, a_by_z))} × {bracketed(loss_by_a)}")
    zero = cover.text(LOSS_BY_A, "0")
    if len(classes) <= _MOST_TERMS:
        terms = [zero] * len(classes)
        terms[target] = route
    else:
        terms = [zero, "…", zero, route]
    derivative = Fraction(("∂", Variable("L")), ("∂", Variable("z"), Sub(classes.short_name(chosen, 8))))
    return derivative, f" ≈ {' + '.join(terms)}{approximately(LONG_WAY, product, cover)}"


def _verdict(all_agree: bool) -> Message:
    if all_agree:
        return Message("All three agree: the routes add up to a − y.")
    return Message("At such extreme logits the slow ways break down.")
