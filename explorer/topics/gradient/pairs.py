"""The reading of Matched pairs: the loss and its derivative against z, for one pair of output and loss."""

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

# One of the functions of `maths.pairs`, which take the logits z and the target y.
PairFunction = Callable[[Floats, int], Chain]

# The range of z over which the curves are drawn.
PAIR_AXIS = Axis(-8, 8, 4)
_CURVE_POINTS = 65
_MATCHED = (sigmoid_cross_entropy, linear_squared, softmax_cross_entropy)


@dataclass(frozen=True, eq=False)
class Pair:
    """An output function and a loss, with a, L and the derivative ∂L/∂z as curves and at one z."""

    y: int
    # The three curves, and the logits along which they are drawn.
    logits: Floats
    outputs: Floats
    losses: Floats
    derivatives: Floats
    # The present point on them.
    z: float
    a: float
    loss: float
    derivative: float
    a_text: str
    # a − y
    error_text: str
    loss_text: str
    derivative_text: str
    # Whether the derivative is a − y.
    is_matched: bool
    verdict: Text
    # The chain rule step by step, as rows of a name and a value.
    steps: tuple[tuple[Text, str], ...]

    def numbers(self) -> Numbers:
        return by_quantity(*self.steps, [Message("Loss L"), self.loss_text])


def read_pair(function: PairFunction, z: float, y: int) -> Pair:
    logits = np.linspace(PAIR_AXIS.low, PAIR_AXIS.high, _CURVE_POINTS)
    curves = function(logits, y)
    now = function(np.array([z]), y)
    a = float(now.a[0])
    error = float(now.error[0])
    loss = float(now.loss[0])
    derivative = float(now.gradient[0])
    a_by_z = float(now.a_by_z[0])
    if function is linear_squared:
        a_text = show(z)
        loss_text = show(loss)
    else:
        # A probability never reaches 1, nor its loss 0, though a float may round to them.
        a_text = show_share(a, exact=False)
        loss_text = show_model_loss(loss)
    is_matched = function in _MATCHED
    if is_matched:
        verdict = Message("The derivative equals a − y.")
    else:
        verdict = Message("{count} times smaller than a − y.", count=show_exact(1 / a_by_z, 2))
    # The chain runs through the true class's probability, and with y = 0 softmax's true class is the second.
    link = "a₂" if function is softmax_cross_entropy and y == 0 else "a"
    loss_by_a_text, a_by_z_text, product_text = product_texts(float(now.loss_by_a[0]), a_by_z)
    return Pair(
        y=y,
        logits=logits,
        outputs=curves.a,
        losses=curves.loss,
        derivatives=curves.gradient,
        z=z,
        a=a,
        loss=loss,
        derivative=derivative,
        a_text=a_text,
        error_text=_show_derivative(error),
        loss_text=loss_text,
        derivative_text=_show_derivative(derivative),
        is_matched=is_matched,
        verdict=verdict,
        steps=(
            ("a", a_text),
            (f"∂L/∂{link}", loss_by_a_text),
            (f"× ∂{link}/∂z", a_by_z_text),
            ("≈ ∂L/∂z", product_text),
            ("a − y", show(error)),
        ),
    )


def _show_derivative(derivative: float) -> str:
    """A derivative, with a fourth decimal where three would leave it only one digit, as in 0.0066."""
    has_one_digit = 0.000995 <= abs(derivative) < 0.01
    return show(derivative, extra_digits=1 if has_one_digit else 0)
