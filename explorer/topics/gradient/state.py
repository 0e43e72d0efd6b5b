"""The Gradient page's own options, and the readouts that a lesson can cover on it."""

from typing import Literal

from explorer.checks import check_number, require
from explorer.messages import InputError, Message
from explorer.topics.cover import Readout
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value

# The pictures that the card of the falling loss can show.
Picture = Literal["triangle", "trail", "hardmax"]


class GradientOptions(Value, frozen=True):
    """What has been chosen on the Gradient page. Its logits are the Softmax page's."""

    # The learning rate η.
    rate: float = 1.0
    plot: Picture = "triangle"
    # The logit whose routes to the loss are shown.
    chosen: Index = 0
    # The logit and the target that all the matched pairs share.
    pair_z: float = -5.0
    pair_y: Literal[0, 1] = 1

    def check(self) -> None:
        check_number("η", self.rate, 0, 100)
        require(self.rate > 0, "η", self.rate, Message("above 0"))
        check_number("z", self.pair_z, -500, 500)


GRADIENT_OPTIONS = StateKey("gradient", GradientOptions, GradientOptions.check)


def descended(states: States) -> States:
    """The states after one step of gradient descent on the logits."""
    if not states[LOGITS].has_truth:
        raise InputError("There is no true class to step towards. Click one first")
    return states.having(LOGITS, states[LOGITS].descended(states[GRADIENT_OPTIONS].rate))


LOSS_BY_A = Readout("loss-by-a", Message("Derivative ∂L/∂a"))
JACOBIAN = Readout("jacobian", Message("Jacobian"))
# The gradient ∂L/∂z by the chain rule, as a − y, and by finite differences.
LONG_WAY = Readout("long-way", Message("By the chain rule"))
SHORT_WAY = Readout("short-way", Message("Gradient a − y"))
FINITE_DIFFERENCE = Readout("finite-difference", Message("Finite difference"))
