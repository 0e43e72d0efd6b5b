"""The training loop behind the window, the command line and Classifier: shuffles, batches and divergence."""

import math

import numpy as np

from explorer.arrays import Floats, Indices, take_columns
from explorer.limits import MAX_WEIGHT
from explorer.nn.network import Network, forward, randomise
from explorer.nn.objectives import OBJECTIVES
from explorer.nn.optimisers import OPTIMISERS
from explorer.nn.training import Trainer
from explorer.runs.settings import Settings
from explorer.runs.work import Work, chunk_size, chunks, slices


def first_network(sizes: tuple[int, ...], settings: Settings) -> Network:
    network = Network(sizes, settings.activation)
    if not settings.zero_start:
        randomise(network, np.random.default_rng([settings.seed, 2]), settings.output_spread)
    return network


def make_trainer(
    network: Network, settings: Settings, memory: Floats | None = None, steps: int = 0
) -> Trainer:
    rule = OPTIMISERS[settings.optimizer]
    shape = rule.memory_rows, len(network.parameters)
    optimiser = rule(
        settings.learning_rate, np.zeros(shape) if memory is None else memory.reshape(shape), steps
    )
    return Trainer(network, OBJECTIVES[settings.objective], optimiser, settings.l2, settings.l1)


def epoch_order(settings: Settings, epoch: int, count: int) -> Indices | None:
    """The order of the examples in this epoch, or None when they make one batch."""
    if settings.batch_size is None or settings.batch_size >= count:
        return None
    return np.random.default_rng([settings.seed, 3, epoch]).permutation(count)


def train_epoch(
    trainer: Trainer, settings: Settings, x: Floats, y: Floats, epoch: int
) -> Work[Floats | None]:
    """One pass over the examples, in place. Returns the logits met on the way, or None if it diverged."""
    count, chunk = x.shape[1], chunk_size(trainer.network)
    order = epoch_order(settings, epoch, count)
    if order is not None:
        x, y = take_columns(x, order), take_columns(y, order)
    size, z = min(settings.batch_size or count, count), np.empty(y.shape)
    for batch in slices(count, size):
        if size <= chunk:
            z[:, batch] = trainer.step(x[:, batch], y[:, batch])
            yield
        else:
            z[:, batch], gradient = yield from batch_gradient(trainer, x[:, batch], y[:, batch])
            trainer.optimiser.update(trainer.network.parameters, gradient)
    return z if is_stable(trainer, z, y) else None


def batch_gradient(trainer: Trainer, x: Floats, y: Floats) -> Work[tuple[Floats, Floats]]:
    """The logits and the gradient of the cost, for a batch of any size."""
    z, total = np.empty(y.shape), np.zeros_like(trainer.network.parameters)
    for part in chunks(trainer.network, x.shape[1]):
        z[:, part], gradient = trainer.backpropagate(x[:, part], y[:, part])
        total += gradient
        yield
    return z, trainer.cost_gradient(total, x.shape[1])


def logits_of(network: Network, x: Floats) -> Floats:
    return np.hstack([forward(network, x[:, part])[1] for part in chunks(network, x.shape[1])])


def is_stable(trainer: Trainer, z: Floats, y: Floats) -> bool:
    # No loss can pass ln K + the spread of the logits, so most epochs need not work theirs out.
    bound = math.log(len(z)) + float(z.max() - z.min())
    return not has_diverged(trainer.network, bound) or not has_diverged(
        trainer.network, float(trainer.objective.loss(z, y).mean())
    )


def has_diverged(network: Network, loss: float) -> bool:
    """A rate that is too high often gives a huge loss long before any NaN. (NaN fails both tests.)"""
    return not (loss <= 100 * math.log(network.sizes[-1]) and np.abs(network.parameters).max() <= MAX_WEIGHT)
