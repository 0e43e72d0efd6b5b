"""The loss and its slope against z, for one pair of output and loss."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.pairs import Chain, linear_squared, sigmoid_cross_entropy, softmax_cross_entropy
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_model_loss, show_share
from explorer.notation.prediction import product_texts
from explorer.text import Text
from explorer.topics.readings import Axis, Numbers, by_quantity

PAIR_AXIS = Axis(-8, 8, 4)


@dataclass(frozen=True, eq=False)
class Pair:
    along: Floats
    losses: Floats
    slopes: Floats
    z: float
    loss: float
    slope: float
    loss_text: str
    slope_text: str
    matched: bool
    verdict: Text
    factors: tuple[tuple[Text, str], ...]

    def numbers(self) -> Numbers:
        return by_quantity(*self.factors, [Message("Loss L"), self.loss_text])


def read_pair(pair: Callable[[Floats, int], Chain], z: float, y: int) -> Pair:
    along = np.linspace(PAIR_AXIS.low, PAIR_AXIS.high, 65)
    curve, now = pair(along, y), pair(np.array([z]), y)
    slope, error, loss = float(now.gradient[0]), float(now.error[0]), float(now.loss[0])
    first, second, product = product_texts(float(now.loss_by_a[0]), float(now.a_by_z[0]))
    # With y = 0 the true class is the second one.
    a = "a₂" if pair is softmax_cross_entropy and y == 0 else "a"
    output = show(z) if pair is linear_squared else show_share(float(now.a[0]), exact=False)
    factors = (
        ("a", output),
        (f"∂L/∂{a}", first),
        (f"× ∂{a}/∂z", second),
        ("≈ ∂L/∂z", product),
        ("a − y", show(error)),
    )
    matched = pair in (sigmoid_cross_entropy, linear_squared, softmax_cross_entropy)
    verdict = Message("Matched: gives a − y")
    if not matched:
        verdict = Message("{count} times weaker", count=show_exact(1 / float(now.a_by_z[0]), 2))
    loss_text = show(loss) if pair is linear_squared else show_model_loss(loss)
    slope_text = show(slope, int(0.000995 <= abs(slope) < 0.01))
    return Pair(
        along, curve.loss, curve.gradient, z, loss, slope, loss_text, slope_text, matched, verdict, factors
    )
