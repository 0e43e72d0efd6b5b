"""Update rules. Each moves the parameters in place, and keeps what it remembers in the rows of `memory`."""

import numpy as np

from explorer.arrays import Floats


class GradientDescent:
    memory_rows = 0
    default_rate = 0.5

    def __init__(self, rate: float, memory: Floats, steps: int = 0) -> None:
        self.rate, self.memory, self.steps = rate, memory, steps

    def update(self, parameters: Floats, gradient: Floats) -> None:
        self.steps += 1
        parameters -= self.rate * self.direction(gradient)

    def direction(self, gradient: Floats) -> Floats:
        return gradient


class Momentum(GradientDescent):
    memory_rows = 1
    default_rate = 0.1

    def direction(self, gradient: Floats) -> Floats:
        velocity: Floats = self.memory[0]
        velocity[:] = 0.9 * velocity + gradient
        return velocity


class Adam(GradientDescent):
    memory_rows = 2
    default_rate = 0.03

    def direction(self, gradient: Floats) -> Floats:
        mean, square = self.memory
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        # Both averages start at zero; the divisors take that bias out.
        typical_size = np.sqrt(square / (1 - 0.999**self.steps))
        return np.asarray(mean / (1 - 0.9**self.steps) / (typical_size + 1e-8))


OPTIMISERS = {"sgd": GradientDescent, "momentum": Momentum, "adam": Adam}
