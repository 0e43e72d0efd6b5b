"""Optimisers: the rules that move the parameters θ, given the gradient g of the cost and a learning rate η.

θ and g are flat vectors of the same length, and θ is changed in place.
"""

import numpy as np

from explorer.arrays import Floats


class GradientDescent:
    """Plain gradient descent, θ ← θ − η·g. The other optimisers put another direction in place of g.

    What an optimiser remembers between steps is in `memory`, which has `memory_rows` rows as long as θ.
    With that and the count of `steps`, a saved run can go on exactly where it stopped.
    """

    memory_rows = 0
    default_rate = 0.5

    def __init__(self, rate: float, memory: Floats, steps: int = 0) -> None:
        self.rate = rate
        self.memory = memory
        self.steps = steps

    def update(self, parameters: Floats, gradient: Floats) -> None:
        """Takes one step downhill."""
        self.steps += 1
        parameters -= self.rate * self.direction(gradient)

    def direction(self, gradient: Floats) -> Floats:
        """The vector that is multiplied by η and subtracted from θ."""
        return gradient


class Momentum(GradientDescent):
    """Gradient descent that keeps a velocity v, and so gathers speed where the gradients agree.

    v ← β·v + g
    θ ← θ − η·v
    """

    memory_rows = 1
    default_rate = 0.1
    beta = 0.9

    def direction(self, gradient: Floats) -> Floats:
        velocity: Floats = self.memory[0]
        velocity[:] = self.beta * velocity + gradient
        return velocity


class Adam(GradientDescent):
    """Adam, which divides each parameter's mean gradient by its typical size. At step t:

    m ← β₁·m + (1 − β₁)·g       the first moment, a running mean of the gradient
    v ← β₂·v + (1 − β₂)·g²      the second moment, a running mean of its square
    m̂ = m / (1 − β₁ᵗ)
    v̂ = v / (1 − β₂ᵗ)
    θ ← θ − η·m̂ / (√v̂ + ε)
    """

    memory_rows = 2
    default_rate = 0.03
    beta_1 = 0.9
    beta_2 = 0.999
    # These are written out because 1 - 0.9 is not exactly 0.1 in float64. A saved run is replayed step by
    # step, and a difference in the last digit would grow until it showed.
    one_minus_beta_1 = 0.1
    one_minus_beta_2 = 0.001
    # It prevents a division by zero.
    epsilon = 1e-8

    def direction(self, gradient: Floats) -> Floats:
        m, v = self.memory
        # β·m + (1 − β)·g is the same as m + (1 − β)·(g − m), which can be done in place.
        m += self.one_minus_beta_1 * (gradient - m)
        v += self.one_minus_beta_2 * (gradient**2 - v)
        # Both means start at zero, so at first they are too small. These divisors correct that bias.
        m_hat = m / (1 - self.beta_1**self.steps)
        v_hat = v / (1 - self.beta_2**self.steps)
        return np.asarray(m_hat / (np.sqrt(v_hat) + self.epsilon))


OPTIMISERS = {"sgd": GradientDescent, "momentum": Momentum, "adam": Adam}
