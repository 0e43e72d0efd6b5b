"""The gradient by three routes, one step against it, and the pairs of output and loss."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.gradients import finite_difference, long_way
from explorer.maths.losses import cross_entropy_gradient
from explorer.maths.pairs import Chain, linear_squared, softmax_cross_entropy
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line, Sub
from explorer.notation.numbers import bracketed, show, show_loss, show_share
from explorer.notation.prediction import agree, product_texts
from explorer.topics.gradient.state import FINITE_DIFFERENCE, JACOBIAN, LONG_WAY, LOSS_BY_A, SHORT_WAY
from explorer.topics.readings import Numbers, as_tuple
from explorer.topics.softmax.logits import Logits
from explorer.topics.topic import Cover, Readout

# A text, and whether it can be trusted.
Checked = tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Routes:
    a: tuple[str, ...]
    loss_by_a: Checked
    # A column for each logit: its texts, and its values unless they are covered.
    jacobian: tuple[tuple[tuple[str, float], ...], ...]
    long_way: Checked
    short_way: tuple[str, ...]
    finite_difference: Checked
    written: Line

    @property
    def all_agree(self) -> bool:
        return all(trusted for _, trusted in (*self.long_way, *self.finite_difference))


def read_routes(logits: Logits, cover: Cover) -> Routes:
    target, prediction = logits.target, logits.predict()
    long, slopes = long_way(logits.z, target), finite_difference(logits.z, target)
    short, known = prediction.gradient_texts, not cover.hides(JACOBIAN)

    def checked(readout: Readout, values: Floats, trusted: list[bool]) -> Checked:
        return tuple(
            (cover.text(readout, show(v)), ok) for v, ok in zip(values.tolist(), trusted, strict=True)
        )

    name = Sub(logits.classes().short_name(target, 8))
    first, second, product = product_texts(
        float(long.loss_by_a[target]), float(long.jacobian[target, target])
    )
    factors = f"{cover.text(LOSS_BY_A, first)} × {cover.text(JACOBIAN, bracketed(second))}"
    written = (
        *(Fraction(("∂L",), ("∂z", name)), " = ", Fraction(("∂L",), ("∂a", name)), "·"),
        *(Fraction(("∂a", name), ("∂z", name)), f" ≈ {factors} ≈ {cover.text(LONG_WAY, product)}"),
    )
    return Routes(
        tuple(prediction.probability_texts),
        checked(LOSS_BY_A, long.loss_by_a, np.isfinite(long.loss_by_a).tolist()),
        tuple(
            tuple((cover.text(JACOBIAN, show(v)), v * known) for v in each)
            for each in long.jacobian.T.tolist()
        ),
        checked(LONG_WAY, long.product, agree(long.product, short)),
        tuple(cover.text(SHORT_WAY, text) for text in short),
        checked(FINITE_DIFFERENCE, slopes, agree(slopes, short)),
        written,
    )


@dataclass(frozen=True)
class Push:
    a: tuple[float, ...]
    a_texts: tuple[str, ...]
    gap_texts: tuple[str, ...]
    # From −1 to 1, and stretched so that a small push still shows.
    arrows: tuple[float, ...]
    update_texts: tuple[str, ...]


def read_push(logits: Logits, rate: float, cover: Cover) -> Push:
    prediction = logits.predict()
    gaps = cross_entropy_gradient(prediction.log_a, prediction.y) * (not cover.hides(SHORT_WAY))
    return Push(
        as_tuple(prediction.a),
        tuple(prediction.probability_texts),
        tuple(cover.text(SHORT_WAY, text) for text in prediction.gradient_texts),
        as_tuple(-np.sign(gaps) * np.abs(gaps) ** 0.5),
        tuple(cover.text(SHORT_WAY, text) for text in prediction.update_texts(rate)),
    )


@dataclass(frozen=True)
class Trail:
    losses: tuple[float, ...]
    text: str

    def numbers(self) -> Numbers:
        rows = [[str(step), show_loss(loss)] for step, loss in enumerate(self.losses)]
        return [[Message("step"), Message("Loss L")], *(rows[-10:] or [["0", self.text]])]


def read_trail(logits: Logits) -> Trail:
    prediction = logits.predict()
    return Trail(tuple(filter(math.isfinite, (*logits.trail, prediction.loss))), prediction.loss_text)


@dataclass(frozen=True, eq=False)
class Pair:
    rows: tuple[tuple[str, str], ...]
    # Points (z, ∂L/∂z): along the axis, and where the logit is now.
    curve: Floats
    now: tuple[float, float]


def read_pair(pair: Callable[[Floats, int], Chain], z: float, y: int) -> Pair:
    chain, along = pair(np.array([z]), y), np.linspace(-10, 10, 61)
    first, second, product = product_texts(float(chain.loss_by_a[0]), float(chain.a_by_z[0]))
    # With y = 0 the true class is the second one.
    a = "a₂" if pair is softmax_cross_entropy and y == 0 else "a"
    rows = (
        ("a", show_share(float(chain.a[0]), exact=pair is linear_squared)),
        (f"∂L/∂{a}", first),
        (f"× ∂{a}/∂z", second),
        ("≈ ∂L/∂z", product),
        ("a − y", show(float(chain.error[0]))),
    )
    return Pair(rows, np.column_stack([along, pair(along, y).gradient]), (z, float(chain.gradient[0])))
