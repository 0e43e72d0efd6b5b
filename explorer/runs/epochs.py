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

# Each use of the seed has its own stream of random numbers, so that one never shifts another.
_WEIGHTS_STREAM = 2
_SHUFFLE_STREAM = 3
# Training has diverged once the loss is this many times ln K, the loss of an even guess.
_DIVERGED_LOSS_FACTOR = 100


def first_network(sizes: tuple[int, ...], settings: Settings) -> Network:
    """A network with these layer sizes, before any training."""
    network = Network(sizes, settings.activation)
    if not settings.zero_start:
        generator = np.random.default_rng([settings.seed, _WEIGHTS_STREAM])
        randomise(network, generator, settings.output_spread)
    return network


def make_trainer(
    network: Network, settings: Settings, memory: Floats | None = None, steps: int = 0
) -> Trainer:
    """A trainer for the network. With an optimiser's `memory` and `steps`, it goes on from a checkpoint."""
    optimiser_class = OPTIMISERS[settings.optimizer]
    shape = (optimiser_class.memory_rows, len(network.parameters))
    if memory is None:
        memory = np.zeros(shape)
    optimiser = optimiser_class(settings.learning_rate, memory.reshape(shape), steps)
    return Trainer(network, OBJECTIVES[settings.objective], optimiser, settings.l2, settings.l1)


def epoch_order(settings: Settings, epoch: int, count: int) -> Indices | None:
    """The order of the examples in this epoch, or None when they make one batch."""
    if settings.batch_size is None or settings.batch_size >= count:
        return None
    return np.random.default_rng([settings.seed, _SHUFFLE_STREAM, epoch]).permutation(count)


def train_epoch(
    trainer: Trainer, settings: Settings, x: Floats, y: Floats, epoch: int
) -> Work[Floats | None]:
    """One pass over the examples in the columns of x and y, which changes the trainer's network.

    Returns the K×m logits that were met on the way, or None if training diverged.
    """
    count = x.shape[1]
    order = epoch_order(settings, epoch, count)
    if order is not None:
        x = take_columns(x, order)
        y = take_columns(y, order)
    batch_size = min(settings.batch_size or count, count)
    fits_in_one_piece = batch_size <= chunk_size(trainer.network)
    z = np.empty(y.shape)
    for batch in slices(count, batch_size):
        if fits_in_one_piece:
            z[:, batch] = trainer.step(x[:, batch], y[:, batch])
            yield
        else:
            z[:, batch], gradient = yield from batch_gradient(trainer, x[:, batch], y[:, batch])
            trainer.optimiser.update(trainer.network.parameters, gradient)
    if not is_stable(trainer, z, y):
        return None
    return z


def batch_gradient(trainer: Trainer, x: Floats, y: Floats) -> Work[tuple[Floats, Floats]]:
    """The logits and the gradient of the cost, for a batch of any size."""
    z = np.empty(y.shape)
    total = np.zeros_like(trainer.network.parameters)
    for part in chunks(trainer.network, x.shape[1]):
        z[:, part], gradient = trainer.backpropagate(x[:, part], y[:, part])
        total += gradient
        yield
    return z, trainer.cost_gradient(total, x.shape[1])


def logits_of(network: Network, x: Floats) -> Floats:
    """The K×m logits for the examples in the columns of x, computed a piece at a time."""
    pieces = []
    for part in chunks(network, x.shape[1]):
        _, z = forward(network, x[:, part])
        pieces.append(z)
    return np.hstack(pieces)


def is_stable(trainer: Trainer, z: Floats, y: Floats) -> bool:
    """Whether training is still sound after an epoch that gave the logits z."""
    # No loss can pass ln K + the spread of the logits, so most epochs need not work theirs out.
    highest_possible_loss = math.log(len(z)) + float(z.max() - z.min())
    if not has_diverged(trainer.network, highest_possible_loss):
        return True
    loss = float(trainer.objective.loss(z, y).mean())
    return not has_diverged(trainer.network, loss)


def has_diverged(network: Network, loss: float) -> bool:
    """Whether the loss or a weight has blown up. Too high a rate often does that long before any NaN."""
    # NaN fails both of these tests.
    loss_is_sound = loss <= _DIVERGED_LOSS_FACTOR * math.log(network.sizes[-1])
    return not (loss_is_sound and np.abs(network.parameters).max() <= MAX_WEIGHT)
