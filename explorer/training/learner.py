"""Gradient descent on one network: the training loop behind the window, the command line and Classifier."""

import math
from collections.abc import Generator, Iterator
from typing import TypeVar

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.limits import MAX_WEIGHT
from explorer.training.network import Network
from explorer.training.objectives import OBJECTIVES
from explorer.training.optimisers import OPTIMISERS
from explorer.training.settings import Settings

T = TypeVar("T")
# A long computation that yields between small pieces, so that its caller decides when to go on.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Do all of some work at once."""
    with np.errstate(all="ignore"):
        try:
            while True:
                next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def first_network(inputs: int, hidden: tuple[int, ...], classes: int, settings: Settings) -> Network:
    network = Network((inputs, *hidden, classes), settings.activation)
    if not settings.zero_start:
        network.randomise(np.random.default_rng([settings.seed, 2]))
    return network


def has_diverged(network: Network, loss: float) -> bool:
    """A rate that is too high often gives a huge loss long before any NaN. (NaN fails both tests.)"""
    return not (loss <= 100 * math.log(network.sizes[-1]) and np.abs(network.parameters).max() <= MAX_WEIGHT)


def epoch_order(settings: Settings, epoch: int, count: int) -> Indices | None:
    """The order of the examples in this epoch, or None when they make one batch."""
    if settings.batch_size is None or settings.batch_size >= count:
        return None
    return np.random.default_rng([settings.seed, 3, epoch]).permutation(count)


class Learner:
    """Trains `network` in place. Overflow is left to show as inf or NaN, for `has_diverged` to find."""

    def __init__(
        self, network: Network, settings: Settings, memory: Floats | None = None, steps: int = 0
    ) -> None:
        self.network, self.settings, self.steps = network, settings, steps
        self.optimiser = OPTIMISERS[settings.optimizer]
        self.objective = OBJECTIVES[settings.objective]
        size = len(network.parameters)
        self.memory = (
            np.zeros((self.optimiser.memory_rows, size)) if memory is None else memory.reshape(-1, size)
        )
        self.gradient = np.zeros(size)
        self._gradients = network.as_layers(self.gradient)

    def epoch(self, inputs: Floats, targets: Floats, number: int) -> Work[float]:
        """One pass over the examples. Returns the mean of the losses met on the way."""
        total = 0.0
        for x, y in self.batches(inputs, targets, number):
            total += yield from self.differentiate(x, y)
            self.update()
        return total / len(inputs[0])

    def batches(self, inputs: Floats, targets: Floats, epoch: int) -> Iterator[tuple[Floats, Floats]]:
        order = epoch_order(self.settings, epoch, inputs.shape[1])
        if order is None:
            yield inputs, targets
            return
        inputs, targets, size = (
            inputs.take(order, axis=1),
            targets.take(order, axis=1),
            self.settings.batch_size or 1,
        )
        for start in range(0, len(order), size):
            yield inputs[:, start : start + size].copy(), targets[:, start : start + size].copy()

    def differentiate(self, x: Floats, y: Floats) -> Work[float]:
        """Set `gradient` to that of the batch's mean loss plus the penalties. Returns the summed loss."""
        count, chunk = x.shape[1], self.network.chunk
        loss = self._backpropagate(x[:, :chunk], y[:, :chunk])
        yield
        for start in range(chunk, count, chunk):
            so_far = self.gradient.copy()
            loss += self._backpropagate(x[:, start : start + chunk], y[:, start : start + chunk])
            self.gradient += so_far
            yield
        self.gradient *= 1 / count
        if self.settings.l2 or self.settings.l1:
            # The penalties are l2/2 · ΣW² and l1 · Σ|W|. They leave the biases alone.
            for gradient, layer in zip(self._gradients, self.network.layers, strict=True):
                gradient[:, :-1] += self.settings.l2 * layer[:, :-1] + self.settings.l1 * np.sign(
                    layer[:, :-1]
                )
        return loss

    def update(self) -> None:
        self.steps += 1
        self.optimiser.update(
            self.network.parameters, self.gradient, self.settings.learning_rate, self.memory, self.steps
        )

    def _backpropagate(self, x: Floats, y: Floats) -> float:
        values = self.network.forward(x)
        losses, loss_by_z = self.objective(values[-1], y)
        self.network.backward(values, loss_by_z, self._gradients)
        return float(np.add.reduce(losses))
