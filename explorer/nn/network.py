"""A fully connected network. With no hidden layers it is softmax regression.

Every weight and bias lives in one flat vector, which is all that an optimiser needs to see. It holds each
layer's matrix [W b], row by row, and W and b are views of it.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.nn.activations import ACTIVATIONS


def parameter_count(sizes: Sequence[int]) -> int:
    return sum(outputs * (inputs + 1) for inputs, outputs in pairwise(sizes))


class Network:
    def __init__(self, sizes: Sequence[int], activation: str, parameters: Floats | None = None) -> None:
        self.sizes = tuple(sizes)
        self.activation = activation
        self.parameters = np.zeros(parameter_count(sizes)) if parameters is None else parameters
        self.matrices = self.as_matrices(self.parameters)
        self.layers = [(matrix[:, :-1], matrix[:, -1:]) for matrix in self.matrices]

    def as_matrices(self, flat: Floats) -> list[Floats]:
        """Views of a flat vector, of parameters or of their gradient, as one matrix [W b] for each layer."""
        matrices, start = [], 0
        for inputs, outputs in pairwise(self.sizes):
            end = start + outputs * (inputs + 1)
            matrices.append(flat[start:end].reshape(outputs, inputs + 1))
            start = end
        return matrices


def forward(network: Network, x: Floats) -> tuple[list[Floats], Floats]:
    """What each layer reads (x, and then each hidden layer's activations h), and the logits z."""
    f = ACTIVATIONS[network.activation].function
    h = [x]
    for W, b in network.layers[:-1]:
        h.append(f(W @ h[-1] + b))
    W, b = network.layers[-1]
    return h, W @ h[-1] + b


def backward(network: Network, h: list[Floats], error: Floats) -> list[Floats]:
    """Backpropagation: from the error ∂L/∂z, each layer's δ, the slope of the loss against its sums."""
    slope = ACTIVATIONS[network.activation].slope
    deltas = [error]
    for depth in range(len(h) - 1, 0, -1):
        W, _ = network.layers[depth]
        deltas.insert(0, (W.T @ deltas[0]) * slope(h[depth]))
    return deltas


def parameter_gradient(h: list[Floats], deltas: list[Floats]) -> Floats:
    """∂L/∂W = δ·hᵀ and ∂L/∂b = δ, summed over the examples and laid out like the parameters."""
    matrices = [
        np.concatenate([delta @ inputs.T, delta.sum(axis=1, keepdims=True)], axis=1)
        for inputs, delta in zip(h, deltas, strict=True)
    ]
    return np.concatenate(matrices, axis=None)


def randomise(network: Network, rng: np.random.Generator, output_spread: float) -> None:
    gain = ACTIVATIONS[network.activation].gain
    *hidden, (output_weights, _) = network.layers
    for W, _ in hidden:
        W[:] = rng.normal(0, gain / W.shape[1] ** 0.5, W.shape)
    for _, b in hidden[:1]:
        # Spread the first layer's folds over the data, instead of all through its centre.
        b[:] = rng.normal(0, 0.5 * gain, b.shape)
    output_weights[:] = rng.normal(0, output_spread / network.sizes[-2] ** 0.5, output_weights.shape)
