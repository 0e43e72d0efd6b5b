"""The training loop of `Classifier`, which runs every epoch at once and records the loss after each.

The inputs x are n×m and the one-hot targets y are K×m, with the examples as columns.
"""

import dataclasses
import math

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import softmax
from explorer.nn.network import Network
from explorer.nn.objectives import Objective, cross_entropy_loss
from explorer.nn.training import Trainer
from explorer.runs.epochs import is_stable, logits_of, make_trainer, train_epoch
from explorer.runs.settings import Settings
from explorer.runs.work import finish


def train(network: Network, settings: Settings, x: Floats, y: Floats, epochs: int) -> list[float]:
    """Trains `network` in place, and returns the mean cross-entropy after each epoch.

    Raises FloatingPointError if the run diverges.
    """
    if epochs == 0:
        return []
    trainer = make_trainer(network, settings)
    m = x.shape[1]
    if settings.batch_size is None or settings.batch_size >= m:
        losses = _train_on_the_full_batch(trainer, settings, x, y, epochs)
    else:
        losses = _train_on_mini_batches(trainer, settings, x, y, epochs)
    # An epoch checks the logits that it meets on its way, which say nothing of the very last update.
    if not is_stable(trainer, logits_of(network, x), y):
        raise _divergence(epochs - 1)
    return losses


def _train_on_mini_batches(
    trainer: Trainer, settings: Settings, x: Floats, y: Floats, epochs: int
) -> list[float]:
    losses = []
    for epoch in range(epochs):
        _run_epoch(trainer, settings, x, y, epoch)
        losses.append(_mean_loss(logits_of(trainer.network, x), y))
    return losses


def _train_on_the_full_batch(
    trainer: Trainer, settings: Settings, x: Floats, y: Floats, epochs: int
) -> list[float]:
    """Here an epoch is one step, whose forward pass also gives the loss that the epoch before it left."""
    meter = _LossMeter()
    trainer = dataclasses.replace(trainer, objective=Objective(cross_entropy_loss, meter.error))
    m = x.shape[1]
    losses_before = []
    for epoch in range(epochs):
        meter.total = 0.0
        z = _run_epoch(trainer, settings, x, y, epoch)
        if math.isfinite(meter.total):
            losses_before.append(meter.total / m)
        else:
            # A true class's probability has rounded to 0, so the loss must come from the logits.
            losses_before.append(_mean_loss(z, y))
    last_loss = _mean_loss(logits_of(trainer.network, x), y)
    return [*losses_before[1:], last_loss]


class _LossMeter:
    """Adds up the cross-entropy from the softmax that each training step computes anyway."""

    def __init__(self) -> None:
        self.total = 0.0

    def error(self, z: Floats, y: Floats) -> Floats:
        """The cross-entropy's error, a − y. On the way, these examples' losses are added to `total`."""
        a = softmax(z, axis=0)
        true_class_probabilities = (a * y).sum(axis=0)
        self.total -= float(np.log(true_class_probabilities).sum())
        return a - y


def _run_epoch(trainer: Trainer, settings: Settings, x: Floats, y: Floats, epoch: int) -> Floats:
    """Trains for one epoch, and returns the logits that the examples had when they were learnt from."""
    z = finish(train_epoch(trainer, settings, x, y, epoch))
    if z is None:
        raise _divergence(epoch)
    return z


def _divergence(epoch: int) -> FloatingPointError:
    return FloatingPointError(f"Training diverged in epoch {epoch + 1}; try a lower learning rate")


def _mean_loss(z: Floats, y: Floats) -> float:
    return float(cross_entropy_loss(z, y).mean())
