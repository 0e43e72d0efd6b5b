"""One step of training: the forward pass, the error, backpropagation, and an update of the parameters."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.nn.network import Network, backward, forward, parameter_gradient
from explorer.nn.objectives import Objective
from explorer.nn.optimisers import GradientDescent


@dataclass(frozen=True)
class Trainer:
    """Trains a network in place, by lowering the cost J = (1/m)·ΣL + l2/2 · ΣW² + l1 · Σ|W|.

    That is the mean loss of m examples, plus the penalties that regularisation puts on large weights.
    """

    network: Network
    objective: Objective
    optimiser: GradientDescent
    l2: float = 0.0
    l1: float = 0.0

    def step(self, x: Floats, y: Floats) -> Floats:
        """Learns from the n×m inputs x and the K×m targets y. Returns their logits from before the update."""
        z, summed_gradient = self.backpropagate(x, y)
        gradient = self.cost_gradient(summed_gradient, m=x.shape[1])
        self.optimiser.update(self.network.parameters, gradient)
        return z

    def backpropagate(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """The K×m logits, and the gradient of the examples' summed loss as a flat vector."""
        h, z = forward(self.network, x)
        error = self.objective.error(z, y)
        deltas = backward(self.network, h, error)
        return z, parameter_gradient(h, deltas)

    def cost_gradient(self, summed_gradient: Floats, m: int) -> Floats:
        """The gradient of J: the mean of m examples' gradients, plus l2·W + l1·sign(W) for the weights."""
        gradient = summed_gradient / m
        if self.l2 or self.l1:
            layer_gradients = self.network.as_matrices(gradient)
            for layer_gradient, (W, _) in zip(layer_gradients, self.network.layers, strict=True):
                # The last column belongs to the biases, which pay no penalty.
                layer_gradient[:, :-1] += self.l2 * W + self.l1 * np.sign(W)
        return gradient
