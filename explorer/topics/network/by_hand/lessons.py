"""What a lesson can ask about the example by hand, and the usual slips in working it out."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from explorer.arrays import Floats, Frozen
from explorer.messages import Message
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.network import Network
from explorer.notation.numbers import show
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.network.by_hand import state
from explorer.topics.network.by_hand.picture import parameter_name
from explorer.topics.network.by_hand.state import (
    BIAS,
    BY_HAND,
    CLASSES,
    HIDDEN_LAYER,
    HIDDEN_UNITS,
    INPUTS,
    OUTPUT_LAYER,
    PARAMETERS,
    Parameter,
    Passes,
)
from explorer.topics.network.state import UNITS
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
from explorer.topics.weights.blocks import show_briefly
from explorer.values import replace

if TYPE_CHECKING:
    from numpy.random import Generator

# A second try at a question draws its numbers from these, which are easy to multiply.
_EASY_WEIGHTS = (-1.0, -0.5, 0.5, 1.0)
_EASY_INPUTS = (1.0, 2.0, 3.0)


def _of_a_unit(values: Callable[[Passes], Floats]) -> Measure:
    """Measures one of the numbers that the hidden units have."""
    return lambda at, unit: float(values(at.now[BY_HAND].passes)[unit])


def _of_a_parameter(value: Callable[[Passes, Parameter], float]) -> Measure:
    """Measures a number that belongs to one weight or bias. They are counted as the picture has them."""
    return lambda at, index: value(at.now[BY_HAND].passes, PARAMETERS[index])


def _unit_names(_: States) -> Sequence[Text]:
    return [numbered("h", unit) for unit in range(HIDDEN_UNITS)]


def _parameter_names(_: States) -> Sequence[Text]:
    return [parameter_name(parameter) for parameter in PARAMETERS]


def _activated(passes: Passes, sums: Floats) -> Floats:
    return ACTIVATIONS[passes.network.activation].function(sums)


def _without_bias(passes: Passes) -> Floats:
    W, _ = passes.network.layers[HIDDEN_LAYER]
    return _activated(passes, W @ passes.x)


def _with_columns_for_rows(passes: Passes) -> Floats:
    W, b = passes.network.layers[HIDDEN_LAYER]
    return _activated(passes, W.T @ passes.x + b[:, 0])


def _from_the_true_class_alone(passes: Passes) -> Floats:
    target = passes.prediction.target
    weights = passes.network.matrices[OUTPUT_LAYER][target, :BIAS]
    return np.asarray(weights * passes.deltas[OUTPUT_LAYER][target] * passes.derivatives)


def _through_the_new_weights(passes: Passes) -> Floats:
    W, _ = passes.updated.layers[OUTPUT_LAYER]
    return np.asarray((W.T @ passes.deltas[OUTPUT_LAYER]) * passes.derivatives)


def _weight(passes: Passes, parameter: Parameter) -> float:
    return parameter.entry_in(passes.network.matrices)


def _error(passes: Passes, parameter: Parameter) -> float:
    return float(passes.deltas[parameter.layer][parameter.unit])


def _gradient(passes: Passes, parameter: Parameter) -> float:
    return parameter.entry_in(passes.gradients)


def _new_weight(passes: Passes, parameter: Parameter) -> float:
    return parameter.entry_in(passes.updated.matrices)


def _loss(at: Attempt, _: int) -> float:
    return at.now[BY_HAND].passes.prediction.loss


def _loss_without_biases(at: Attempt, _: int) -> float:
    example = at.now[BY_HAND]
    network = example.passes.network
    unbiased = Network(network.sizes, network.activation, network.parameters.copy())
    for _weights, biases in unbiased.layers:
        biases[:] = 0
    return example.passes_of(unbiased).prediction.loss


def _loss_with_e0_as_0(at: Attempt, _: int) -> float:
    example = at.now[BY_HAND]
    return float(-np.log(softmax_with_e0_as_0(example.passes.z)[example.label]))


_LOSS_SLIPS = (
    *logarithm_slips(_loss),
    no_bias_slip(_loss_without_biases),
    zero_exponential_slip(_loss_with_e0_as_0),
)
_ERROR_REVERSED = Message("The sign is wrong. The error is the probability minus the target.")
_ACTIVATION_SLIPS = (
    Slip(
        "no-activation",
        Message("That is the weighted sum. Apply the activation function to it."),
        _of_a_unit(lambda passes: passes.s),
    ),
    Slip("no-hidden-bias", Message("You left out the bias."), _of_a_unit(_without_bias)),
    Slip(
        "outgoing-weights",
        Message("You took a column of W. A unit's weights are a row: those that lead into it."),
        _of_a_unit(_with_columns_for_rows),
    ),
)
_HIDDEN_ERROR_SLIPS = (
    Slip("error-reversed", _ERROR_REVERSED, _of_a_unit(lambda passes: -passes.deltas[HIDDEN_LAYER])),
    Slip(
        "no-derivative",
        Message("Multiply that sum by the derivative of the activation function."),
        _of_a_unit(lambda passes: passes.loss_by_h),
    ),
    Slip(
        "activation-for-derivative",
        Message("You multiplied by the activation. Multiply by its derivative."),
        _of_a_unit(lambda passes: passes.loss_by_h * passes.h),
    ),
    Slip(
        "one-path",
        Message("That is the true class's share alone. Add weight × δ for every output."),
        _of_a_unit(_from_the_true_class_alone),
    ),
    Slip(
        "updated-too-early",
        Message("You used the updated weights. The error goes back through the old ones."),
        _of_a_unit(_through_the_new_weights),
    ),
)
_GRADIENT_SLIPS = (
    Slip("error-reversed", _ERROR_REVERSED, _of_a_parameter(lambda passes, at: -_gradient(passes, at))),
    Slip("no-input", Message("That is the error alone. Multiply it by the input."), _of_a_parameter(_error)),
    Slip(
        "weight-for-input",
        Message("You multiplied the error by the weight. Multiply it by the weight's input."),
        _of_a_parameter(lambda passes, at: _error(passes, at) * _weight(passes, at)),
    ),
)
_UPDATE_SLIPS = (
    Slip(
        "uphill",
        Message("That step goes uphill. Subtract the learning rate times the gradient."),
        _of_a_parameter(lambda passes, at: 2 * _weight(passes, at) - _new_weight(passes, at)),
    ),
    Slip(
        "no-rate",
        Message("Multiply the gradient by the learning rate before you subtract it."),
        _of_a_parameter(lambda passes, at: _weight(passes, at) - _gradient(passes, at)),
    ),
)

QUANTITIES = {
    "hidden-activation": Quantity(
        Message("Hidden activation"),
        _of_a_unit(lambda passes: passes.h),
        _ACTIVATION_SLIPS,
        _unit_names,
        spell=show_briefly,
        readouts=(UNITS.id,),
    ),
    "network-loss": Quantity(state.LOSS.label, _loss, _LOSS_SLIPS, readouts=(state.LOSS.id,)),
    "hidden-error": Quantity(
        Message("Error of a hidden unit"),
        _of_a_unit(lambda passes: passes.deltas[HIDDEN_LAYER]),
        _HIDDEN_ERROR_SLIPS,
        _unit_names,
        spell=show,
        readouts=(state.HIDDEN_ERRORS.id, state.GRADIENTS.id, state.NEW_WEIGHTS.id),
    ),
    "network-gradient": Quantity(
        Message("Gradient of a weight in the network"),
        _of_a_parameter(_gradient),
        _GRADIENT_SLIPS,
        _parameter_names,
        spell=show,
        readouts=(state.GRADIENTS.id, state.NEW_WEIGHTS.id),
    ),
    "network-weight": Quantity(
        Message("Weight in the network after the update"),
        _of_a_parameter(_new_weight),
        _UPDATE_SLIPS,
        _parameter_names,
        spell=show,
        readouts=(state.NEW_WEIGHTS.id,),
    ),
}


def keeps_the_example(at: Attempt) -> bool:
    """Whether the inputs and the true class are those that the lesson gave."""
    now = at.now[BY_HAND]
    start = at.start[BY_HAND]
    return now.inputs == start.inputs and now.label == start.label


def with_new_numbers(states: States, rng: "Generator") -> States:
    """The states with other round weights and inputs, for a second try at a question."""
    example = replace(
        states[BY_HAND],
        inputs=Frozen(rng.choice(_EASY_INPUTS, INPUTS)),
        hidden_weights=Frozen(rng.choice(_EASY_WEIGHTS, (HIDDEN_UNITS, INPUTS))),
        output_weights=Frozen(rng.choice(_EASY_WEIGHTS, (CLASSES, HIDDEN_UNITS))),
        updates=0,
    )
    return states.having(BY_HAND, example)
