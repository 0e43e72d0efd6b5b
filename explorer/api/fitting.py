"""Training for Classifier: every epoch at once, with the mean cross-entropy after each."""

import math
from dataclasses import replace

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import softmax
from explorer.nn.network import Network
from explorer.nn.objectives import cross_entropy_loss
from explorer.runs.epochs import is_stable, logits_of, make_trainer, train_epoch
from explorer.runs.settings import Settings
from explorer.runs.work import finish


class _Tally:
    """Adds up the loss from the softmax that each step needs anyway."""

    total = 0.0

    def error(self, z: Floats, y: Floats) -> Floats:
        a = softmax(z, axis=0)
        self.total -= float(np.log((a * y).sum(axis=0)).sum())
        return a - y


def train(network: Network, settings: Settings, x: Floats, y: Floats, epochs: int) -> list[float]:
    trainer, tally, m = make_trainer(network, settings), _Tally(), x.shape[1]
    is_one_batch = (settings.batch_size or m) >= m
    if is_one_batch:
        trainer = replace(trainer, objective=trainer.objective._replace(error=tally.error))
    losses = []
    for epoch in range(epochs):
        tally.total = 0.0
        met = finish(train_epoch(trainer, settings, x, y, epoch))
        # The losses met on the way say nothing of the very last update.
        if met is None or (epoch == epochs - 1 and not is_stable(trainer, logits_of(network, x), y)):
            raise FloatingPointError(f"Training diverged in epoch {epoch + 1}; try a lower learning rate")
        if not is_one_batch:
            losses.append(_mean_loss(logits_of(network, x), y))
        else:
            # The tally is infinite if a true class's probability has rounded to 0.
            losses.append(tally.total / m if math.isfinite(tally.total) else _mean_loss(met, y))
    # A whole batch meets the logits that the epoch before it left, which saves a forward pass.
    return [*losses[1:], _mean_loss(logits_of(network, x), y)] if is_one_batch and epochs else losses


def _mean_loss(z: Floats, y: Floats) -> float:
    return float(cross_entropy_loss(z, y).mean())
