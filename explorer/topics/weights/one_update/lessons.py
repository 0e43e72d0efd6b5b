"""What a lesson can ask about the One update view, and the click that takes its steps."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from explorer.arrays import Floats, Frozen
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.notation.numbers import show
from explorer.text import Text
from explorer.topics.action import Action, Guess
from explorer.topics.quantity import (
    Attempt,
    Measure,
    Quantity,
    Slip,
    logarithm_slips,
    no_bias_slip,
    softmax_with_e0_as_0,
    zero_exponential_slip,
)
from explorer.topics.states import States
from explorer.topics.weights.blocks import show_sum
from explorer.topics.weights.linear import BIAS, INPUTS, animal_classes, logits
from explorer.topics.weights.one_update import state
from explorer.topics.weights.one_update.state import BATCH_SIZE, CLASSES, MAX_STEPS, UPDATE, Update
from explorer.values import replace

if TYPE_CHECKING:
    from numpy.random import Generator

# A second try at a question draws its numbers from these, which are easy to multiply.
_EASY_WEIGHTS = (-1.0, -0.5, 0.5, 1.0)
_EASY_INPUTS = (-2.0, -1.0, 1.0, 2.0)

Matrix = Callable[[Update], Floats]


def _weight_in(matrix: Matrix) -> Measure:
    """Measures one of the six weights' places in a matrix like [W b]. They are counted row by row."""
    return lambda at, index: float(matrix(at.now[UPDATE])[:, :INPUTS].ravel()[index])


def _bias_in(matrix: Matrix) -> Measure:
    return lambda at, index: float(matrix(at.now[UPDATE])[index, BIAS])


def _for_the_shown_example(matrix: Matrix) -> Measure:
    """Measures one class's entry in a matrix that has a column for each example."""
    return lambda at, index: float(matrix(at.now[UPDATE])[index, at.now[UPDATE].shown_example])


def _class_names(_: States) -> Sequence[Text]:
    return animal_classes(CLASSES).names


def _weight_names(states: States) -> Sequence[Text]:
    return [
        Message("{symbol} of {name}", symbol=symbol, name=name)
        for name in _class_names(states)
        for symbol in ("w₁", "w₂")
    ]


def _probabilities(update: Update) -> Floats:
    return np.asarray(np.exp(update.log_probabilities))


def _without_target(update: Update) -> Floats:
    """The gradient as it comes out if a is used in place of a − y."""
    inputs = np.vstack([update.X, np.ones(update.m)])
    return _probabilities(update) @ inputs.T / update.m


def _logits_without_bias(update: Update) -> Floats:
    return update.model[:, :INPUTS] @ update.X


def _probabilities_without_bias(update: Update) -> Floats:
    return softmax(_logits_without_bias(update), axis=0)


def _probabilities_with_e0_as_0(update: Update) -> Floats:
    return np.column_stack([softmax_with_e0_as_0(z) for z in logits(update.model, update.X).T])


def _prediction_slips(measure_with: Callable[[Matrix], Measure]) -> tuple[Slip, ...]:
    """The slips in the probabilities A, for a quantity that is measured with whatever A comes out as."""
    return (
        no_bias_slip(measure_with(_probabilities_without_bias)),
        zero_exponential_slip(measure_with(_probabilities_with_e0_as_0)),
    )


def _error_with(probabilities: Matrix) -> Measure:
    return _for_the_shown_example(lambda update: probabilities(update) - update.Y)


def _loss_with(probabilities: Matrix) -> Measure:
    def measure(at: Attempt, _: int) -> float:
        update = at.now[UPDATE]
        return float(-np.log((probabilities(update) * update.Y).sum(axis=0)).mean())

    return measure


def _gradient_with(probabilities: Matrix) -> Matrix:
    def gradient(update: Update) -> Floats:
        inputs = np.vstack([update.X, np.ones(update.m)])
        return (probabilities(update) - update.Y) @ inputs.T / update.m

    return gradient


def _without_input(update: Update) -> Floats:
    return np.tile(update.gradient[:, BIAS:], INPUTS + 1)


def _gradient_slips(entry_in: Callable[[Matrix], Measure]) -> tuple[Slip, ...]:
    return (
        Slip("error-reversed", _ERROR_REVERSED, entry_in(lambda update: -update.gradient)),
        Slip("target-left-out", _TARGET_LEFT_OUT, entry_in(_without_target)),
        Slip(
            "summed-gradients",
            Message("That is the sum over the batch. Divide it by m."),
            entry_in(lambda update: update.m * update.gradient),
        ),
        *_prediction_slips(lambda probabilities: entry_in(_gradient_with(probabilities))),
    )


def _step_slips(entry_in: Callable[[Matrix], Measure]) -> tuple[Slip, ...]:
    return (
        Slip(
            "uphill",
            Message("That step goes uphill. Subtract the learning rate times the gradient."),
            entry_in(lambda update: update.model + update.rate * update.gradient),
        ),
        Slip(
            "no-rate",
            Message("Multiply the gradient by the learning rate before you subtract it."),
            entry_in(lambda update: update.model - update.gradient),
        ),
    )


def _loss(at: Attempt, _: int) -> float:
    return at.now[UPDATE].loss()


def _next_loss(at: Attempt, _: int) -> float:
    return at.now[UPDATE].next_loss()


_ERROR_REVERSED = Message("The sign is wrong. The error is the probability minus the target.")
_TARGET_LEFT_OUT = Message("You used the probability alone. Subtract the target from it first.")
_ERROR_SLIPS = (
    Slip("error-reversed", _ERROR_REVERSED, _for_the_shown_example(lambda update: -update.errors)),
    Slip("target-left-out", _TARGET_LEFT_OUT, _for_the_shown_example(_probabilities)),
    *_prediction_slips(_error_with),
)
_NO_INPUT = Slip(
    "no-input", Message("That is the error alone. Multiply it by the input."), _weight_in(_without_input)
)

QUANTITIES = {
    "update-logit": Quantity(
        Message("Logit before the step"),
        _for_the_shown_example(lambda update: logits(update.model, update.X)),
        (no_bias_slip(_for_the_shown_example(_logits_without_bias)),),
        subjects=_class_names,
        spell=show_sum,
        readouts=(state.LOGITS.id,),
    ),
    "update-error": Quantity(
        Message("Error"),
        _for_the_shown_example(lambda update: update.errors),
        _ERROR_SLIPS,
        _class_names,
        spell=show,
        readouts=(state.ERROR.id, state.BIAS_GRADIENT.id, state.GRADIENT.id),
    ),
    "weight-gradient": Quantity(
        Message("Gradient of a weight"),
        _weight_in(lambda update: update.gradient),
        (*_gradient_slips(_weight_in), _NO_INPUT),
        _weight_names,
        spell=show,
        readouts=(state.GRADIENT.id, state.NEW_WEIGHTS.id),
    ),
    "bias-gradient": Quantity(
        Message("Gradient of a bias"),
        _bias_in(lambda update: update.gradient),
        _gradient_slips(_bias_in),
        _class_names,
        spell=show,
        readouts=(state.BIAS_GRADIENT.id, state.NEW_WEIGHTS.id),
    ),
    "updated-weight": Quantity(
        Message("Weight after the step"),
        _weight_in(lambda update: update.next_model),
        _step_slips(_weight_in),
        _weight_names,
        spell=show,
        readouts=(state.NEW_WEIGHTS.id,),
    ),
    "updated-bias": Quantity(
        Message("Bias after the step"),
        _bias_in(lambda update: update.next_model),
        _step_slips(_bias_in),
        _class_names,
        spell=show,
        readouts=(state.NEW_WEIGHTS.id,),
    ),
    "update-loss": Quantity(
        state.LOSS.label,
        _loss,
        (*logarithm_slips(_loss), *_prediction_slips(_loss_with)),
        readouts=(state.LOSS.id,),
    ),
    "updated-loss": Quantity(
        state.NEXT_LOSS.label, _next_loss, logarithm_slips(_next_loss), readouts=(state.NEXT_LOSS.id,)
    ),
}


def keeps_the_examples(at: Attempt) -> bool:
    """Whether the examples in use, and their true classes, are those that the lesson gave."""
    now = at.now[UPDATE]
    start = at.start[UPDATE]
    return np.array_equal(now.X, start.X) and np.array_equal(now.Y, start.Y)


def has_the_numbers_of(states: States, example: States) -> bool:
    """Whether the model and the first example are still those of one of the page's examples."""
    now = states[UPDATE]
    start = example[UPDATE]
    same_examples = now.batch == start.batch and now.inputs == start.inputs and now.labels == start.labels
    return same_examples and np.array_equal(now.model, start.model)


def with_new_numbers(states: States, rng: "Generator") -> States:
    """The states with other round weights and inputs, for a second try at a question."""
    weights = Frozen(rng.choice(_EASY_WEIGHTS, (CLASSES, INPUTS)))
    inputs = Frozen(rng.choice(_EASY_INPUTS, (BATCH_SIZE, INPUTS)))
    return states.having(UPDATE, replace(states[UPDATE], weights=weights, inputs=inputs, steps=None))


def _take_steps(states: States, count: int) -> States:
    update = states[UPDATE]
    for _ in range(count):
        update = update.stepped()
    return states.having(UPDATE, update)


def _guess(before: States, after: States) -> Guess[int] | None:
    count = after[UPDATE].steps_taken - before[UPDATE].steps_taken
    if count <= 0:
        return None
    return Guess(count, after.having(UPDATE, replace(after[UPDATE], steps=before[UPDATE].steps)))


UPDATE_WEIGHTS: Action[int] = Action(
    name="update-weights",
    argument_type=Annotated[int, Meta(ge=0, le=MAX_STEPS // 10)],
    changes=(UPDATE,),
    check=lambda states, count: _take_steps(states, min(count, 1)),
    apply=_take_steps,
    describe=lambda _, count: [Message("Updates of the weights: {count}", count=count)],
    guess=_guess,
)
