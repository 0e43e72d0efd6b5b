"""A fully connected network, its forward pass and backpropagation.

With no hidden layers, the network is softmax regression.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.nn.activations import ACTIVATIONS

# The standard deviation of the first hidden layer's initial biases, as a share of the activation's gain.
_FIRST_BIAS_SPREAD = 0.5


def parameter_count(sizes: Sequence[int]) -> int:
    """How many parameters a network of these sizes has. A unit has a weight for each input, and a bias."""
    return sum(units * (inputs + 1) for inputs, units in pairwise(sizes))


class Network:
    """The weights and biases of a network, and the name of its hidden layers' activation function.

    `sizes` counts the inputs, the units of each hidden layer and the K classes, as in (2, 16, 3).

    Every weight and bias lives in the one flat vector `parameters`, which is all that an optimiser needs to
    see. `matrices` and `layers` are views of that vector, so changing one of the three changes them all.
    """

    def __init__(self, sizes: Sequence[int], activation: str, parameters: Floats | None = None) -> None:
        self.sizes = tuple(sizes)
        self.activation = activation
        if parameters is None:
            parameters = np.zeros(parameter_count(sizes))
        self.parameters = parameters
        # For each layer, the matrix [W b]: its weights, with its biases as one more column.
        self.matrices = self.as_matrices(parameters)
        # For each layer, W with shape (units, inputs) and b with shape (units, 1).
        self.layers = [(matrix[:, :-1], matrix[:, -1:]) for matrix in self.matrices]

    def as_matrices(self, flat: Floats) -> list[Floats]:
        """Views of a flat vector, of parameters or of their gradient, as one matrix [W b] for each layer."""
        matrices = []
        start = 0
        for inputs, units in pairwise(self.sizes):
            end = start + units * (inputs + 1)
            matrices.append(flat[start:end].reshape(units, inputs + 1))
            start = end
        return matrices


def forward(network: Network, x: Floats) -> tuple[list[Floats], Floats]:
    """The forward pass, from the n×m inputs x to the K×m logits z.

    A hidden layer computes h⁽ˡ⁾ = f(W⁽ˡ⁾·h⁽ˡ⁻¹⁾ + b⁽ˡ⁾), starting from h⁽⁰⁾ = x. The output layer has no f.
    Returns the list h of what each layer reads, which backpropagation needs, and z.
    """
    f = ACTIVATIONS[network.activation].function
    h = [x]
    for W, b in network.layers[:-1]:
        s = W @ h[-1]
        s += b
        h.append(f(s))
    W, b = network.layers[-1]
    z = W @ h[-1] + b
    return h, z


def backward(network: Network, h: list[Floats], error: Floats) -> list[Floats]:
    """Backpropagation: each layer's error δ = ∂L/∂s, with shape (units, m), from the first layer to the last.

    The output layer's is the given `error`, ∂L/∂z. Each earlier one follows by the chain rule:
    δ⁽ˡ⁾ = (W⁽ˡ⁺¹⁾ᵀ·δ⁽ˡ⁺¹⁾) ⊙ f′(s⁽ˡ⁾), where ⊙ multiplies element by element.
    """
    derivative = ACTIVATIONS[network.activation].derivative
    delta = error
    deltas = [delta]
    for layer in reversed(range(1, len(h))):
        # These are the weights that read h[layer], so they carry the error back to it.
        W, _ = network.layers[layer]
        loss_by_h = W.T @ delta
        # Each activation's derivative f′(s) is written as a function of its output, h = f(s).
        delta = loss_by_h * derivative(h[layer])
        deltas.insert(0, delta)
    return deltas


def parameter_gradient(h: list[Floats], deltas: list[Floats]) -> Floats:
    """The gradient of the examples' summed loss, as a flat vector that is laid out like the parameters.

    For each layer, ∂L/∂W⁽ˡ⁾ = δ⁽ˡ⁾·h⁽ˡ⁻¹⁾ᵀ, and ∂L/∂b⁽ˡ⁾ is the sum of the columns of δ⁽ˡ⁾.
    """
    matrices = []
    for inputs, delta in zip(h, deltas, strict=True):
        loss_by_W = delta @ inputs.T
        loss_by_b = delta.sum(axis=1, keepdims=True)
        matrices.append(np.concatenate([loss_by_W, loss_by_b], axis=1))
    return np.concatenate(matrices, axis=None)


def randomise(network: Network, rng: "np.random.Generator", output_spread: float) -> None:
    """Gives a new network random weights, so that its units do not all learn the same thing.

    A layer with n inputs draws them from a normal distribution with standard deviation gain / √n.
    The hidden layers use their activation's gain, and the output layer uses `output_spread`.
    """
    gain = ACTIVATIONS[network.activation].gain
    hidden_layers = network.layers[:-1]
    for W, _ in hidden_layers:
        _randomise_weights(W, gain, rng)
    if hidden_layers:
        # With no bias, every unit of the first layer would bend along a line through the data's centre.
        _, b = hidden_layers[0]
        b[:] = rng.normal(0, _FIRST_BIAS_SPREAD * gain, b.shape)
    output_weights, _ = network.layers[-1]
    _randomise_weights(output_weights, output_spread, rng)


def _randomise_weights(W: Floats, gain: float, rng: "np.random.Generator") -> None:
    inputs = W.shape[1]
    W[:] = rng.normal(0, gain / inputs**0.5, W.shape)
