"""The Gradient topic: its views, its states, and what lessons can do with them."""

from collections.abc import Callable

from explorer.maths.losses import cross_entropy_gradient
from explorer.messages import Message
from explorer.notation.numbers import show
from explorer.topics.cover import Readout
from explorer.topics.gradient import state
from explorer.topics.gradient.actions import DESCEND
from explorer.topics.parts import each, fixed, matrix_parts
from explorer.topics.quantity import Attempt, Measure, Quantity, Slip, zero_exponential_slip
from explorer.topics.softmax.actions import with_new_logits
from explorer.topics.softmax.logits import LOGITS, paste_logits, same_logits
from explorer.topics.softmax.parts import SCORES_PARTS, by_class
from explorer.topics.softmax.quantities import class_names, probability, probability_with_e0_as_0
from explorer.topics.softmax.state import LOSS
from explorer.topics.states import States
from explorer.topics.topic import Topic


def _derivative(attempt: Attempt, k: int) -> float:
    """∂L/∂z for class k, which is a − y."""
    prediction = attempt.now[LOGITS].predict()
    return float(cross_entropy_gradient(prediction.log_a, prediction.y)[k])


def _negated_derivative(attempt: Attempt, k: int) -> float:
    return -_derivative(attempt, k)


def _derivative_with_e0_as_0(attempt: Attempt, k: int) -> float:
    return probability_with_e0_as_0(attempt, k) - float(attempt.now[LOGITS].predict().y[k])


def _logit_after(change: Callable[[float, float], float]) -> Measure:
    """Measures a logit after a change, which is worked out from the learning rate and the derivative."""

    def measure(attempt: Attempt, k: int) -> float:
        rate = attempt.now[state.GRADIENT_OPTIONS].rate
        return float(attempt.now[LOGITS].z[k]) + change(rate, _derivative(attempt, k))

    return measure


def _unknown_readouts(states: States) -> tuple[Readout, ...]:
    """The readouts that have no value, which are those of the loss while no class is true."""
    if states[LOGITS].has_truth:
        return ()
    return LOSS, state.LOSS_BY_A, state.LONG_WAY, state.SHORT_WAY, state.FINITE_DIFFERENCE


_GRADIENT = Quantity(
    Message("Gradient"),
    _derivative,
    slips=(
        Slip("y-minus-a", Message("That is y − a. The gradient is a − y."), _negated_derivative),
        Slip("no-target", Message("That is only the probability a. Subtract the target y."), probability),
        zero_exponential_slip(_derivative_with_e0_as_0),
    ),
    subjects=class_names,
    readouts=("short-way", "long-way", "finite-difference"),
)

_UPDATED_LOGIT = Quantity(
    Message("Logit after the step"),
    _logit_after(lambda rate, derivative: -rate * derivative),
    slips=(
        Slip(
            "uphill",
            Message("That step goes uphill. Subtract the learning rate times the gradient."),
            _logit_after(lambda rate, derivative: rate * derivative),
        ),
        Slip(
            "no-rate",
            Message("Multiply the gradient by the learning rate before you subtract it."),
            _logit_after(lambda _, derivative: -derivative),
        ),
    ),
    subjects=class_names,
    spell=show,
)

TOPIC = Topic(
    id="gradient",
    title=Message("Gradient"),
    question=Message("Which way should the scores move?"),
    views={
        "push": Message("Push"),
        "chain-rule": Message("Chain rule"),
        "matched-pairs": Message("Matched pairs"),
    },
    cards=(
        "gap",
        "push",
        "downhill",
        "scores",
        "routes",
        "jacobian",
        "linear-pair",
        "softmax-pair",
        "sigmoid-pair",
        "unmatched-pair",
    ),
    states=(LOGITS, state.GRADIENT_OPTIONS),
    shows_example=same_logits,
    readouts=(state.LOSS_BY_A, state.JACOBIAN, state.LONG_WAY, state.SHORT_WAY, state.FINITE_DIFFERENCE),
    parts={
        "scores": SCORES_PARTS,
        "push": SCORES_PARTS,
        "gap": each(by_class, "class", "probability", "error"),
        "routes": {**each(by_class, "class", "logit", "probability", "route"), "loss": fixed()},
        "jacobian": matrix_parts(by_class),
    },
    unknown=_unknown_readouts,
    quantities={"gradient": _GRADIENT, "updated-logit": _UPDATED_LOGIT},
    new_numbers=with_new_logits,
    actions=(DESCEND,),
    paste=paste_logits,
)
