"""Update rules. Each moves the parameters in place, and keeps what it remembers in the rows of `memory`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats


def sgd(parameters: Floats, gradient: Floats, rate: float, memory: Floats, step: int) -> None:
    parameters -= rate * gradient


def momentum(parameters: Floats, gradient: Floats, rate: float, memory: Floats, step: int) -> None:
    velocity = memory[0]
    velocity *= 0.9
    velocity += gradient
    parameters -= rate * velocity


def adam(parameters: Floats, gradient: Floats, rate: float, memory: Floats, step: int) -> None:
    mean, square = memory
    mean += 0.1 * (gradient - mean)
    square += 0.001 * (gradient**2 - square)
    # Both averages start at zero; the divisors take that bias out.
    parameters -= rate * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)


@dataclass(frozen=True)
class Optimiser:
    update: Callable[[Floats, Floats, float, Floats, int], None]
    memory_rows: int
    default_rate: float


OPTIMISERS = {
    "sgd": Optimiser(sgd, memory_rows=0, default_rate=0.5),
    "momentum": Optimiser(momentum, memory_rows=1, default_rate=0.1),
    "adam": Optimiser(adam, memory_rows=2, default_rate=0.03),
}
