"""A fully connected network. With no hidden layers it is softmax regression.

Examples are columns. Every layer's input ends with a row of ones, so its biases are just the last column of
its matrix: [W b]·[a; 1] = Wa + b. All the matrices are views of one flat vector, which is all that an
optimiser needs to see.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.training.activations import ACTIVATIONS

# Multiplications in one piece of work: a few milliseconds, so that the window can answer in between.
_CHUNK_WORK = 25_000_000
# With more examples than this at once, a small network takes longer over each one.
_WIDEST_CHUNK = 3072


def parameter_count(sizes: Sequence[int]) -> int:
    return sum(outputs * (inputs + 1) for inputs, outputs in pairwise(sizes))


class Network:
    def __init__(self, sizes: Sequence[int], activation: str, parameters: Floats | None = None) -> None:
        self.sizes = tuple(sizes)
        self.activation = activation
        self.parameters = np.zeros(parameter_count(sizes)) if parameters is None else parameters
        self.layers = self.as_layers(self.parameters)
        self.chunk = min(max(_CHUNK_WORK // len(self.parameters), 64), _WIDEST_CHUNK)
        self._functions = ACTIVATIONS[activation]

    def as_layers(self, flat: Floats) -> list[Floats]:
        """Views of a flat vector as one matrix [W b] for each layer."""
        layers, start = [], 0
        for inputs, outputs in pairwise(self.sizes):
            end = start + outputs * (inputs + 1)
            layers.append(flat[start:end].reshape(outputs, inputs + 1))
            start = end
        return layers

    def randomise(self, rng: np.random.Generator) -> None:
        for layer in self.layers[:-1]:
            units, inputs = len(layer), layer.shape[1] - 1
            layer[:, :-1] = rng.normal(0, self._functions.gain / inputs**0.5, (units, inputs))
        if len(self.layers) > 1:
            # Spread the first layer's folds over the data, instead of all through its centre.
            self.layers[0][:, -1] = rng.normal(0, 0.5 * self._functions.gain, self.sizes[1])
        # Small output weights make every class about equally likely, so the loss starts near ln K.
        output = self.layers[-1][:, :-1]
        output[:] = rng.normal(0, 0.03 / self.sizes[-2] ** 0.5, output.shape)

    def forward(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer's activations (all with their row of ones), and the logits."""
        values = [inputs]
        for layer in self.layers[:-1]:
            a = np.empty((len(layer) + 1, inputs.shape[1]), inputs.dtype)
            a[-1] = 1
            self._functions.forward(layer.dot(values[-1], out=a[:-1]))
            values.append(a)
        values.append(self.layers[-1].dot(values[-1]))
        return values

    def backward(self, values: list[Floats], loss_by_z: Floats, gradients: list[Floats]) -> list[Floats]:
        """Backpropagation: fill `gradients` with ∂L/∂[W b], summed over the examples.

        Returns δ, the slope of the loss against each unit's sum, from the last layer to the first.
        """
        deltas = [loss_by_z]
        for depth in range(len(self.layers) - 1, -1, -1):
            deltas[-1].dot(values[depth].T, out=gradients[depth])
            if depth > 0:
                # The last row is the slope against the row of ones, which cannot change.
                delta = self.layers[depth].T.dot(deltas[-1])[:-1]
                self._functions.backward(values[depth][:-1], delta)
                deltas.append(delta)
        return deltas

    @property
    def fingerprint(self) -> object:
        """Equal for two networks that compute the same function in the same way."""
        return self.sizes, self.activation, self.parameters.tobytes()

    def chunks(self, count: int) -> list[slice]:
        return [slice(start, start + self.chunk) for start in range(0, count, self.chunk)]

    def in_float32(self) -> "Network":
        """A copy that is twice as fast, and exact enough to colour pixels."""
        return Network(self.sizes, self.activation, self.parameters.astype(np.float32))
