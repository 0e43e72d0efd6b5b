"""The numbers that the example by hand gives, and the forward and backward pass that follow from them.

The network has two inputs, two hidden units and three classes. Each layer is a matrix [W b], with a row for
each of its units. A row holds the unit's two weights, and then its bias.
"""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta, field

from explorer.arrays import Floats, Frozen
from explorer.checks import check_each, check_number, consistent, require
from explorer.maths.losses import cross_entropy_gradient
from explorer.messages import InputError, Message
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.network import Network, backward, parameter_gradient
from explorer.notation.prediction import LogitPrediction
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey
from explorer.values import Record, Value, replace

INPUTS = 2
HIDDEN_UNITS = 2
CLASSES = 3
SIZES = (INPUTS, HIDDEN_UNITS, CLASSES)
HIDDEN_LAYER = 0
OUTPUT_LAYER = 1
# The column of [W b] that holds the biases.
BIAS = 2
MAX_UPDATES = 100
LARGEST_ENTRY = 100
_HIGHEST_RATE = 10
# Past this many decimals, a sum of products of typed numbers holds only float64's rounding error.
_EXACT_DECIMALS = 11

Activation = Literal["relu", "sigmoid", "tanh"]

LOSS = Readout("network-loss", Message("Loss of the example by hand"))
OUTPUT_ERRORS = Readout("output-errors", Message("Errors of the outputs"))
HIDDEN_ERRORS = Readout("hidden-errors", Message("Errors of the hidden units"))
GRADIENTS = Readout("network-gradients", Message("Gradients of the network"))
NEW_WEIGHTS = Readout("network-update", Message("Network after the update"))
READOUTS = (LOSS, OUTPUT_ERRORS, HIDDEN_ERRORS, GRADIENTS, NEW_WEIGHTS)


class Parameter(NamedTuple):
    """The place of one weight or bias: its layer, and its row and column in that layer's [W b]."""

    layer: int
    unit: int
    column: int

    @property
    def is_bias(self) -> bool:
        return self.column == BIAS

    def entry_in(self, matrices: list[Floats]) -> float:
        """The number at this place, in a matrix for each layer."""
        return float(matrices[self.layer][self.unit, self.column])


# Unit by unit, as the picture has them.
PARAMETERS = tuple(
    Parameter(layer, unit, column)
    for layer in (HIDDEN_LAYER, OUTPUT_LAYER)
    for unit in range(SIZES[layer + 1])
    for column in range(BIAS + 1)
)


class Passes(Record, frozen=True, eq=False):
    """Every number of one forward pass, one backward pass and the update, for one example."""

    network: Network
    x: Floats
    # The hidden units' weighted sums s, their activations h = f(s), and the derivatives f′(s).
    s: Floats
    h: Floats
    derivatives: Floats
    z: Floats
    prediction: LogitPrediction
    # Each layer's error δ.
    deltas: list[Floats]
    # The gradient of the loss, laid out like each layer's [W b].
    gradients: list[Floats]
    updated: Network

    def input_of(self, parameter: Parameter) -> float:
        """The number that a weight multiplies. For a bias, that is 1."""
        if parameter.is_bias:
            return 1.0
        inputs = self.x if parameter.layer == HIDDEN_LAYER else self.h
        return float(inputs[parameter.column])

    @property
    def loss_by_h(self) -> Floats:
        """∂L/∂h: for each hidden unit, the sum of weight × δ over the outputs."""
        W, _ = self.network.layers[OUTPUT_LAYER]
        return np.asarray(W.T @ self.deltas[OUTPUT_LAYER])


def work_through(network: Network, x: Floats, label: int, rate: float) -> Passes:
    """One step of gradient descent on the example x, whose true class is `label`."""
    activation = ACTIVATIONS[network.activation]
    s = _weighted_sums(network.matrices[HIDDEN_LAYER], x)
    h = activation.function(s)
    z = _weighted_sums(network.matrices[OUTPUT_LAYER], h)
    prediction = LogitPrediction(z, label)

    # Backpropagation takes a batch, with a column for each example.
    layer_inputs = [x[:, np.newaxis], h[:, np.newaxis]]
    error = cross_entropy_gradient(prediction.log_a, prediction.y)
    deltas = backward(network, layer_inputs, error[:, np.newaxis])
    gradient = parameter_gradient(layer_inputs, deltas)
    return Passes(
        network=network,
        x=x,
        s=s,
        h=h,
        derivatives=activation.derivative(h).astype(float),
        z=z,
        prediction=prediction,
        deltas=[delta[:, 0] for delta in deltas],
        gradients=network.as_matrices(gradient),
        updated=Network(SIZES, network.activation, network.parameters - rate * gradient),
    )


def _weighted_sums(matrix: Floats, inputs: Floats) -> Floats:
    """W·inputs + b, as it comes out on paper.

    Float64 makes 0.1 × 3 − 0.3 a tiny positive number, which would switch on a ReLU whose sum is 0.
    """
    sums = matrix[:, :BIAS] @ inputs + matrix[:, BIAS]
    return np.asarray(sums.round(_EXACT_DECIMALS))


class ByHand(Value, frozen=True, dict=True):
    """One example, the network that learns from it, and the number whose arithmetic is written out."""

    inputs: Frozen = field(default_factory=lambda: Frozen([1, 2]))
    label: Annotated[int, Meta(ge=0, lt=CLASSES)] = 2
    # W⁽¹⁾, b⁽¹⁾, W⁽²⁾ and b⁽²⁾, before any update.
    hidden_weights: Frozen = field(default_factory=lambda: Frozen([[1.0, 0.5], [-1.0, 1.0]]))
    hidden_biases: Frozen = field(default_factory=lambda: Frozen([0, 0]))
    output_weights: Frozen = field(default_factory=lambda: Frozen([[0.5, 1.0], [1.0, -1.0], [2.0, -1.0]]))
    output_biases: Frozen = field(default_factory=lambda: Frozen([0, 0, 0]))
    activation: Activation = "relu"
    rate: float = 0.1
    # How many updates come before the step that is shown.
    updates: Annotated[int, Meta(ge=0, le=MAX_UPDATES)] = 0
    # The chosen weight or bias, as an index into PARAMETERS. Its unit is the chosen unit.
    chosen: Annotated[int, Meta(ge=0, lt=len(PARAMETERS))] = 0

    def check(self) -> None:
        _check_numbers("x", self.inputs.values, (INPUTS,))
        _check_numbers("W⁽¹⁾", self.hidden_weights.values, (HIDDEN_UNITS, INPUTS))
        _check_numbers("b⁽¹⁾", self.hidden_biases.values, (HIDDEN_UNITS,))
        _check_numbers("W⁽²⁾", self.output_weights.values, (CLASSES, HIDDEN_UNITS))
        _check_numbers("b⁽²⁾", self.output_biases.values, (CLASSES,))
        check_number("η", self.rate, 0, _HIGHEST_RATE)
        require(self.rate > 0, "η", self.rate, Message("above 0"))
        if self.updates:
            _check_updated(self.passes.network)

    @cached_property
    def passes(self) -> Passes:
        """The step that is shown, which follows any updates."""
        hidden = np.column_stack([self.hidden_weights.values, self.hidden_biases.values])
        output = np.column_stack([self.output_weights.values, self.output_biases.values])
        passes = self.passes_of(Network(SIZES, self.activation, np.concatenate([hidden, output], axis=None)))
        for _ in range(self.updates):
            _check_updated(passes.updated)
            passes = self.passes_of(passes.updated)
        return passes

    def passes_of(self, network: Network) -> Passes:
        """The step that another network would take on this example."""
        return work_through(network, self.inputs.values, self.label, self.rate)

    @property
    def chosen_parameter(self) -> Parameter:
        return PARAMETERS[self.chosen]

    def choosing(self, parameter: Parameter) -> "ByHand":
        return replace(self, chosen=PARAMETERS.index(parameter))

    def has_the_numbers_of(self, other: "ByHand") -> bool:
        """Whether the two differ in nothing but the chosen weight."""
        return replace(self, chosen=other.chosen) == other

    def after_the_update(self) -> "ByHand":
        """The next step, which starts from the new weights."""
        if self.updates == MAX_UPDATES:
            raise InputError("The limit is {limit} steps. Press Reset to start again", limit=MAX_UPDATES)
        return _checked(replace(self, updates=self.updates + 1))

    # An edit starts from the weights that are on screen, so that no other number jumps.

    def with_parameter(self, parameter: Parameter, value: float) -> "ByHand":
        matrices = [matrix.copy() for matrix in self.passes.network.matrices]
        matrices[parameter.layer][parameter.unit, parameter.column] = value
        return self._starting_from(matrices)

    def with_input(self, index: int, value: float) -> "ByHand":
        return _checked(replace(self._as_shown(), inputs=self.inputs.replaced(index, value)))

    def with_label(self, label: int) -> "ByHand":
        return replace(self._as_shown(), label=label)

    def with_rate(self, rate: float) -> "ByHand":
        return _checked(replace(self._as_shown(), rate=rate))

    def with_activation(self, activation: Activation) -> "ByHand":
        return replace(self._as_shown(), activation=activation)

    def _as_shown(self) -> "ByHand":
        return self._starting_from(self.passes.network.matrices)

    def _starting_from(self, matrices: list[Floats]) -> "ByHand":
        hidden, output = matrices
        changed = replace(
            self,
            hidden_weights=Frozen(hidden[:, :BIAS]),
            hidden_biases=Frozen(hidden[:, BIAS]),
            output_weights=Frozen(output[:, :BIAS]),
            output_biases=Frozen(output[:, BIAS]),
            updates=0,
        )
        return _checked(changed)


def _checked(example: ByHand) -> ByHand:
    example.check()
    return example


def _check_updated(network: Network) -> None:
    """Refuse a network that updates have given a weight too large to be typed."""
    if np.abs(network.parameters).max() > LARGEST_ENTRY:
        raise InputError("That update takes a weight past the limit of {limit}", limit=LARGEST_ENTRY)


def _check_numbers(name: str, values: Floats, shape: tuple[int, ...]) -> None:
    consistent(values.shape == shape, f"by_hand: {name}")
    expected = Message("from {low} to {high}", low=-LARGEST_ENTRY, high=LARGEST_ENTRY)
    check_each(name, values, np.abs(values) <= LARGEST_ENTRY, expected)


BY_HAND = StateKey("by_hand", ByHand, ByHand.check)
