"""One step of training: forward, the error, backward, and an update."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.nn.network import Network, backward, forward, parameter_gradient
from explorer.nn.objectives import Objective
from explorer.nn.optimisers import GradientDescent


@dataclass(frozen=True)
class Trainer:
    """It lowers the cost J: the mean loss + l2/2 · ΣW² + l1 · Σ|W|."""

    network: Network
    objective: Objective
    optimiser: GradientDescent
    l2: float = 0.0
    l1: float = 0.0

    def step(self, x: Floats, y: Floats) -> Floats:
        """Learn from the m examples in the columns of x and y. Returns the logits that it gave them."""
        z, gradient = self.backpropagate(x, y)
        self.optimiser.update(self.network.parameters, self.cost_gradient(gradient, m=x.shape[1]))
        return z

    def backpropagate(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """The logits, and the gradient of the examples' summed loss."""
        h, z = forward(self.network, x)
        error = self.objective.error(z, y)
        deltas = backward(self.network, h, error)
        return z, parameter_gradient(h, deltas)

    def cost_gradient(self, summed_gradient: Floats, m: int) -> Floats:
        gradient = summed_gradient / m
        if self.l2 or self.l1:
            for matrix, (W, _) in zip(self.network.as_matrices(gradient), self.network.layers, strict=True):
                # The last column belongs to the biases, which pay no penalty.
                matrix[:, :-1] += self.l2 * W + self.l1 * np.sign(W)
        return gradient
