"""Both models at one epoch, and how well they do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.arrays import Flags, Floats, Indices
from explorer.training.experiment import Checkpoint, Experiment, ModelName
from explorer.training.inputs import Encoder
from explorer.training.learner import Learner, Work
from explorer.training.network import Network
from explorer.training.objectives import OBJECTIVES
from explorer.training.sample import Sample
from explorer.training.settings import Settings


class Examples:
    """A sample as the networks read it: inputs and one-hot targets in columns."""

    def __init__(self, sample: Sample, encoder: Encoder) -> None:
        self.sample, self.encoder = sample, encoder
        self.inputs = encoder(sample.points)
        self.targets: Floats = (np.arange(sample.classes)[:, None] == sample.labels).astype(np.float64)
        self.train: Indices = np.flatnonzero(~sample.is_test)
        self.test: Indices = np.flatnonzero(sample.is_test)

    @cached_property
    def for_training(self) -> tuple[Floats, Floats]:
        return self.inputs.take(self.train, axis=1), self.targets.take(self.train, axis=1)

    @property
    def judged(self) -> Indices:
        """The points that the headline figures speak of: the test set, when there is one."""
        return self.test if len(self.test) else self.train


@dataclass(frozen=True)
class Scores:
    """One model's loss and prediction for every point, and which hidden units ever give anything but 0."""

    labels: Indices
    losses: Floats
    predictions: Indices
    alive: list[Flags]

    def loss(self, points: Indices) -> float | None:
        return float(self.losses[points].sum() / len(points)) if len(points) else None

    def accuracy(self, points: Indices) -> float | None:
        return float(np.mean(self.predictions[points] == self.labels[points])) if len(points) else None

    def confusion(self, points: Indices, classes: int) -> Indices:
        """Counts, with a row for each true class and a column for each predicted one."""
        cells = self.labels[points] * classes + self.predictions[points]
        return np.bincount(cells, minlength=classes**2).reshape(classes, classes)

    def worst(self, count: int) -> Indices:
        count = min(count, len(self.losses))
        top = np.argpartition(-self.losses, count - 1)[:count]
        return top[np.argsort(-self.losses[top], kind="stable")]


def score(network: Network, examples: Examples, settings: Settings) -> Work[Scores]:
    count = len(examples.sample)
    losses, predictions = np.empty(count), np.empty(count, np.intp)
    alive = [np.zeros(units, dtype=bool) for units in network.sizes[1:-1]]
    for part in network.chunks(count):
        *hidden, z = network.forward(examples.inputs[:, part])[1:]
        losses[part] = OBJECTIVES[settings.objective](z, examples.targets[:, part])[0]
        predictions[part] = z.argmax(axis=0)
        for flags, a in zip(alive, hidden, strict=True):
            flags |= np.abs(a[:-1]) @ ~examples.sample.is_test[part] > 0
        yield
    return Scores(examples.sample.labels, losses, predictions, alive)


@dataclass(frozen=True, eq=False)
class Moment:
    """What the pages draw. `scores` is None until they have been computed."""

    experiment: Experiment
    checkpoint: Checkpoint
    settings: Settings
    examples: Examples
    networks: dict[ModelName, Network]
    scores: dict[ModelName, Scores] | None = None
    # The model whose next epoch would diverge.
    diverged: ModelName | None = None

    @property
    def epoch(self) -> int:
        return self.checkpoint.epoch

    @property
    def sample(self) -> Sample:
        return self.examples.sample

    def values_at(self, model: ModelName, point: tuple[float, float]) -> list[Floats]:
        """One point's inputs, hidden activations and logits."""
        with np.errstate(all="ignore"):
            *earlier, z = self.networks[model].forward(self.examples.encoder(np.array([point])))
        values = [*(a[:-1, 0] for a in earlier), z[:, 0]]
        return [np.nan_to_num(layer).clip(-1e300, 1e300) for layer in values]

    def learner(self, model: ModelName) -> Learner:
        """A learner that goes on from here, on copies."""
        network, state = self.networks[model], getattr(self.checkpoint, model)
        copy = Network(network.sizes, network.activation, network.parameters.copy())
        return Learner(copy, self.settings, state.memory.values.copy(), state.steps)

    def dead_units(self, model: ModelName) -> list[Flags]:
        """For each hidden layer, the ReLUs that are off for every training point."""
        known = (
            self.scores is not None and self.settings.activation == "relu" and len(self.examples.train) > 0
        )
        if self.scores is None or not known:
            return [np.zeros(units, dtype=bool) for units in self.networks[model].sizes[1:-1]]
        return [~alive for alive in self.scores[model].alive]
