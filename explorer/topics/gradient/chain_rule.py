"""The reading of Chain rule: the gradient through the Jacobian, beside a − y and a finite difference."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.gradients import LongWay, finite_difference, long_way
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line, Sub, Variable
from explorer.notation.numbers import bracketed, show, show_logit
from explorer.notation.prediction import agree, product_texts
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover, Readout
from explorer.topics.gradient.state import FINITE_DIFFERENCE, JACOBIAN, LONG_WAY, LOSS_BY_A, SHORT_WAY
from explorer.topics.readings import Numbers, approximately, as_tuple, by_class
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import prediction_of, visible_classes
from explorer.topics.softmax.state import LOSS, SCORES, SOFTMAX

# A longer sum is shortened with "…".
_MOST_TERMS = 5


@dataclass(frozen=True)
class Routes:
    """The routes from the chosen logit to the loss, one through each probability, with their derivatives."""

    classes: Classes
    # The index of the logit from which the routes start.
    chosen: int
    z: tuple[str, ...]
    a: tuple[str, ...]
    loss: str
    # ∂L/∂a for each class.
    loss_by_a: tuple[str, ...]
    # ∂a/∂z, with a row for each probability and a column for each logit. It is all 0 while it is covered.
    jacobian: tuple[tuple[float, ...], ...]
    jacobian_texts: tuple[tuple[str, ...], ...]
    # The one route whose product is not 0, which is the true class's. It is None while ∂L/∂a is covered.
    nonzero_route: int | None
    # The gradient ∂L/∂z three times: by the chain rule, as a − y, and by finite differences.
    long_way: tuple[str, ...]
    short_way: tuple[str, ...]
    finite_difference: tuple[str, ...]
    all_agree: bool
    # The chain rule's sum for the chosen logit.
    written: Line
    # Whether a lesson has come to a − y or the finite difference yet.
    has_other_ways: bool
    verdict: Text

    def numbers(self) -> Numbers:
        return by_class(
            self.classes,
            ("a", self.a),
            ("∂L/∂a", self.loss_by_a),
            (LONG_WAY.label, self.long_way),
            (Message("Gradient a − y"), self.short_way),
            (FINITE_DIFFERENCE.label, self.finite_difference),
        )

    def jacobian_numbers(self) -> Numbers:
        columns = []
        for j in range(len(self.classes)):
            texts = [row[j] for row in self.jacobian_texts]
            columns.append((self.classes.short_name(j), texts))
        return by_class(self.classes, *columns)


@remembered
def read_routes(logits: Logits, chosen: int, cover: Cover) -> Routes:
    target = logits.followed
    prediction = prediction_of(logits, 1)
    classes = visible_classes(logits, cover)
    chain = long_way(logits.z, target)
    estimates = finite_difference(logits.z, target)
    gradient_texts = prediction.gradient_texts
    all_agree = all(agree(chain.product, gradient_texts)) and all(agree(estimates, gradient_texts))
    jacobian = np.zeros_like(chain.jacobian) if cover.hides(JACOBIAN) else chain.jacobian
    return Routes(
        classes=classes,
        chosen=chosen,
        z=cover.texts(SCORES, map(show_logit, logits.z.tolist())),
        a=cover.texts(SOFTMAX, prediction.probability_texts),
        loss=cover.text(LOSS, prediction.loss_text),
        loss_by_a=_derivative_texts(LOSS_BY_A, chain.loss_by_a, cover),
        jacobian=tuple(map(as_tuple, jacobian)),
        jacobian_texts=tuple(cover.texts(JACOBIAN, map(show, row)) for row in chain.jacobian.tolist()),
        nonzero_route=None if cover.hides(LOSS_BY_A) else target,
        long_way=_derivative_texts(LONG_WAY, chain.product, cover),
        short_way=cover.texts(SHORT_WAY, gradient_texts),
        finite_difference=_derivative_texts(FINITE_DIFFERENCE, estimates, cover),
        all_agree=all_agree,
        written=_written_sum(chain, classes, target, chosen, cover),
        has_other_ways=not (cover.omits(SHORT_WAY, chosen) and cover.omits(FINITE_DIFFERENCE)),
        verdict=_verdict(all_agree, cover),
    )


def _derivative_texts(readout: Readout, derivatives: Floats, cover: Cover) -> tuple[str, ...]:
    # Adding zero turns −0.0 into 0.0.
    return tuple(cover.text(readout, show(derivative + 0.0)) for derivative in derivatives.tolist())


def _written_sum(chain: LongWay, classes: Classes, target: int, chosen: int, cover: Cover) -> Line:
    """The chosen logit's derivative as a sum with a term for each route. Only the true class's is not 0."""
    lacks_only_the_jacobian = cover.omits(JACOBIAN) and not cover.hides(LOSS_BY_A)
    if cover.omits(LOSS_BY_A) or lacks_only_the_jacobian:
        return ()
    loss_by_a, a_by_z, product = product_texts(
        float(chain.loss_by_a[target]), float(chain.jacobian[target, chosen])
    )
    factors = f"{bracketed(cover.text(JACOBIAN, a_by_z))} × {bracketed(loss_by_a)}"
    # While ∂L/∂a is covered, so is every term. Otherwise the sum would give away which class is true.
    true_term = cover.text(LOSS_BY_A, factors)
    zero = cover.text(LOSS_BY_A, "0")
    if len(classes) <= _MOST_TERMS:
        terms = [zero] * len(classes)
        terms[target] = true_term
    else:
        terms = [zero, "…", zero, true_term]
    derivative = Fraction(("∂", Variable("L")), ("∂", Variable("z"), Sub(classes.short_name(chosen, 10))))
    total = " + ".join(terms)
    return derivative, f" ≈ {total}{approximately(LONG_WAY, product, cover)}"


def _verdict(all_agree: bool, cover: Cover) -> Text:
    """A sentence on whether the three ways agree. It is empty while any of them is covered."""
    if cover.hides(LONG_WAY, SHORT_WAY, FINITE_DIFFERENCE):
        return ""
    if all_agree:
        return Message("All three agree: the chain rule gives a − y.")
    return Message("These logits are too extreme for all three to agree.")
