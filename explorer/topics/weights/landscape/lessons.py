"""What lessons can ask and do in the Landscape view."""

import math

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact
from explorer.text import Text
from explorer.topics.action import Action, Guess, labelled_fields
from explorer.topics.quantity import Attempt, Measure, Quantity, Slip, logarithm_slips
from explorer.topics.states import States
from explorer.topics.weights.landscape.model import FLOWER_COUNT
from explorer.topics.weights.landscape.path import path_of
from explorer.topics.weights.landscape.state import (
    COST,
    DESCENT,
    GRADIENT,
    NEXT_STEP,
    PATH_AHEAD,
    PINNED_PATHS,
    POINT,
    with_path_pinned,
    without_pins,
)

# The places of the two parameters in a point.
_W = 0
_B = 1


def _point(attempt: Attempt, ahead: int = 0) -> Floats:
    descent = attempt.now[DESCENT]
    point: Floats = path_of(descent).points[descent.steps + ahead]
    return point


def _gradient(attempt: Attempt) -> Floats:
    descent = attempt.now[DESCENT]
    gradient: Floats = path_of(descent).gradients[descent.steps]
    return gradient


def _cost(ahead: int) -> Measure:
    def measure(attempt: Attempt, _: int) -> float:
        descent = attempt.now[DESCENT]
        return float(path_of(descent).costs[descent.steps + ahead])

    return measure


def _steps_to_arrive(attempt: Attempt, _: int) -> float:
    arrival = path_of(attempt.now[DESCENT]).arrival
    return math.inf if arrival is None else float(arrival)


def _present(label: Message, parameter: int) -> Quantity:
    return Quantity(
        label,
        lambda attempt, _: float(_point(attempt)[parameter]),
        spell=show,
        readouts=(POINT.id, NEXT_STEP.id),
    )


def _derivative(label: Message, parameter: int) -> Quantity:
    return Quantity(
        label,
        lambda attempt, _: float(_gradient(attempt)[parameter]),
        spell=show,
        readouts=(GRADIENT.id, NEXT_STEP.id),
    )


def _after_the_step(label: Message, parameter: int) -> Quantity:
    """A parameter after the coming step, with the usual slips in θ − η·gradient."""

    def move(attempt: Attempt) -> float:
        return float(_point(attempt, ahead=1)[parameter] - _point(attempt)[parameter])

    def uphill(attempt: Attempt, _: int) -> float:
        return float(_point(attempt)[parameter]) - move(attempt)

    def without_rate(attempt: Attempt, _: int) -> float:
        return float(_point(attempt)[parameter]) + move(attempt) / attempt.now[DESCENT].rate

    slips = (
        Slip("stepped-uphill", Message("That goes uphill. Subtract the rate times the gradient."), uphill),
        Slip("rate-left-out", Message("Multiply the gradient by the learning rate first."), without_rate),
        Slip(
            "move-alone",
            Message("That is only the change. Add it to the present value."),
            lambda attempt, _: move(attempt),
        ),
    )
    return Quantity(
        label,
        lambda attempt, _: float(_point(attempt, ahead=1)[parameter]),
        slips,
        spell=show,
        readouts=(NEXT_STEP.id, PATH_AHEAD.id),
    )


_SUMMED_LOSSES = Slip(
    "flowers-summed",
    Message("That is the sum of the losses. The cost is their mean."),
    lambda attempt, index: FLOWER_COUNT * _cost(ahead=0)(attempt, index),
)
QUANTITIES = {
    "landscape-w": _present(Message("Weight w (Landscape)"), _W),
    "landscape-b": _present(Message("Bias b (Landscape)"), _B),
    "landscape-cost": Quantity(
        Message("Cost J (Landscape)"),
        _cost(ahead=0),
        (_SUMMED_LOSSES, *logarithm_slips(_cost(ahead=0))),
        readouts=(COST.id,),
    ),
    "landscape-gradient-w": _derivative(Message("Derivative ∂J/∂w (Landscape)"), _W),
    "landscape-gradient-b": _derivative(Message("Derivative ∂J/∂b (Landscape)"), _B),
    "landscape-next-w": _after_the_step(Message("w after the step (Landscape)"), _W),
    "landscape-next-b": _after_the_step(Message("b after the step (Landscape)"), _B),
    "landscape-next-cost": Quantity(
        Message("Cost after the step (Landscape)"), _cost(ahead=1), readouts=(NEXT_STEP.id,)
    ),
    "steps-to-arrive": Quantity(
        Message("Steps needed to arrive"), _steps_to_arrive, spell=show_exact, readouts=(PATH_AHEAD.id,)
    ),
}


def keeps_the_start(attempt: Attempt) -> bool:
    """Whether the path still starts where the lesson put it. Starting at the minimum meets no goal."""
    now = attempt.now[DESCENT]
    given = attempt.start[DESCENT]
    return (now.start_w, now.start_b) == (given.start_w, given.start_b)


def _pin(states: States, pins: bool) -> States:
    return with_path_pinned(states) if pins else without_pins(states)


def _describe_pinning(_: States, pins: bool) -> list[Text]:
    return [Message("Pin this path") if pins else Message("Unpin")]


def _guess_pinning(before: States, after: States) -> Guess[bool] | None:
    old = before[PINNED_PATHS].paths
    new = after[PINNED_PATHS].paths
    earlier = after.having(PINNED_PATHS, before[PINNED_PATHS])
    if new == (*old, after[DESCENT].at_the_start()):
        return Guess(True, earlier)
    if old and not new:
        return Guess(False, earlier)
    return None


# With true it pins the present path, and with false it takes all the pins away.
PIN_PATH: Action[bool] = Action(
    name="pin-path",
    argument_type=bool,
    changes=(PINNED_PATHS,),
    check=_pin,
    apply=_pin,
    describe=_describe_pinning,
    guess=_guess_pinning,
)

describe_field = labelled_fields(
    start_w=Message("Starting w"),
    start_b=Message("Starting b"),
    rate=Message("Learning rate"),
    shift=Message("Shift of x"),
    batch_size=Message("Batch size"),
    steps=Message("Steps taken"),
)
