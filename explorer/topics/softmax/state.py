"""The Softmax page's own options, and the readouts that a lesson can cover on it."""

from collections.abc import Collection
from typing import Literal

from explorer.checks import check_number
from explorer.limits import MAX_LOGIT
from explorer.messages import Message
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value

Precision = Literal["float32", "float64"]


class SoftmaxOptions(Value, frozen=True):
    """What the user has chosen on the Softmax page, apart from the logits."""

    temperature: float = 1.0
    # The class whose logit moves in the view Sweep.
    swept: Index = 0
    # The triangle's second corner, with more than three classes. None stands for the strongest wrong class.
    rival: Index | None = None
    # In the view Overflow, the number c that is added to every logit, and the computer's type of number.
    shift: float = 0.0
    precision: Precision = "float64"

    def check(self) -> None:
        if self.temperature != 0:
            # The lower limit keeps z / T within float64.
            check_number(Message("A temperature above 0"), self.temperature, 1e-6, 1_000_000)
        check_number("c", self.shift, -MAX_LOGIT, MAX_LOGIT)


SOFTMAX_OPTIONS = StateKey("softmax", SoftmaxOptions, SoftmaxOptions.check)
OVERFLOW_CARDS = frozenset({"lift", "naive", "stable"})
# The cards and the views that show softmax with no temperature.
_PLAIN_CARDS = OVERFLOW_CARDS | {"softmax-way", "sigmoids", "division"}
_PLAIN_VIEWS = ("overflow", "other-ways")


def is_plain_softmax(view: str, cards: Collection[str] | None = None) -> bool:
    """Whether what is on screen ignores the temperature.

    A lesson can show cards of any view, and then the cards decide. The scores look the same either way.
    """
    deciding = set(cards or ()) - {"scores"}
    if deciding:
        return deciding <= _PLAIN_CARDS
    return view in _PLAIN_VIEWS


def temperature_in(states: States, view: str, cards: Collection[str] | None = None) -> float:
    """The temperature that applies in this view, or to these cards."""
    if is_plain_softmax(view, cards):
        return 1.0
    return states[SOFTMAX_OPTIONS].temperature


SCORES = Readout("logits", Message("Logit z"))
EXPONENTIALS = Readout("exp", Message("Exponentials"))
SUM = Readout("sum", Message("Sum"))
SOFTMAX = Readout("softmax", Message("Softmax a"))
HARDMAX = Readout("hardmax", Message("Hardmax"))
LOSS = Readout("loss", Message("Loss"))
NAIVE = Readout("naive", Message("Naive softmax"))
STABLE = Readout("stable", Message("Subtract the maximum"))
SIGMOID = Readout("sigmoid", Message("Sigmoid per class"))
DIVISION = Readout("division", Message("Divide by the sum"))
