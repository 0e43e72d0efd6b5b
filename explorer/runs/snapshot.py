"""Both models at one epoch, and how well they do."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.arrays import Flags, Floats, Indices, take_columns
from explorer.data.split import CANVAS, DIGITS, SplitData
from explorer.maths.losses import one_hot
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network, forward
from explorer.nn.objectives import OBJECTIVES
from explorer.nn.training import Trainer
from explorer.notation.symbols import input_symbols
from explorer.runs.epochs import make_trainer
from explorer.runs.events import ModelName
from explorer.runs.experiment import Checkpoint, Experiment
from explorer.runs.rewiring import PartialTrainer, parameters_of, widened
from explorer.runs.settings import Settings
from explorer.runs.work import Work, chunks
from explorer.values import Record

# One point's values are cut to this size, so that a point far off the map still has finite ones.
_LARGEST_VALUE = 1e300
_POINTS_KEPT = 8


class EncodedData:
    """The data as the networks read it: inputs and one-hot targets in columns."""

    def __init__(self, data: SplitData, encoder: Encoder) -> None:
        self.data = data
        self.encoder = encoder
        self.inputs = encoder(data.points)
        self.targets: Floats = np.ascontiguousarray(one_hot(data.labels, data.classes).T)
        # The columns of the training points, the validation points and the test points.
        self.train: Indices = np.flatnonzero(~data.is_test)
        self.validation = data.validation_points
        self.test = data.test_points

    @cached_property
    def for_training(self) -> tuple[Floats, Floats]:
        """The inputs and the targets of the training points alone."""
        return take_columns(self.inputs, self.train), self.targets.take(self.train, axis=1)

    @cached_property
    def squared_lengths(self) -> Floats:
        """|x|² for each point, without its extra inputs."""
        x = self.inputs[: self.data.features]
        return np.asarray(np.einsum("ij,ij->j", x, x))

    @property
    def watched(self) -> Indices:
        """The held-out points that the curves follow: the validation set, or with none the test set."""
        return self.validation if self.data.recipe.validation else self.test

    @property
    def judged(self) -> Indices:
        """The points that the headline figures speak of: the watched ones, when there are any."""
        if len(self.watched):
            return self.watched
        return self.train


@lru_cache(maxsize=2)
def encode(data: SplitData, extras: tuple[str, ...], unscaled: bool = False) -> EncodedData:
    """The data as a run begins with it: standardised by its training points, and with extra inputs."""
    if unscaled or data.recipe.name == DIGITS:
        # Pixels share one scale already, and dividing would blow up those that are almost always blank.
        return EncodedData(data, Encoder(np.zeros(data.features), np.ones(data.features), extras))
    if data.recipe.name == CANVAS:
        # A canvas is standardised as a whole, since its first few points say little about the rest.
        corners = np.outer([-0.5, 0.5], np.ones(data.features))
        return EncodedData(data, Encoder.standardising(corners, extras))
    return EncodedData(data, Encoder.standardising(data.points[~data.is_test], extras))


class Scores(Record, frozen=True):
    """One model's loss and prediction for every point, and which hidden units ever give anything but 0."""

    labels: Indices
    losses: Floats
    predictions: Indices
    alive: list[Flags]

    def loss(self, points: Indices) -> float | None:
        """The mean loss of these points, or None if there are none."""
        if len(points) == 0:
            return None
        return float(self.losses[points].sum() / len(points))

    def accuracy(self, points: Indices) -> float | None:
        """The share of these points that are predicted rightly, or None if there are none."""
        if len(points) == 0:
            return None
        is_right = self.predictions[points] == self.labels[points]
        return int(np.count_nonzero(is_right)) / len(points)

    def confusion(self, points: Indices, classes: int) -> Indices:
        """The confusion matrix, with a row for each true class and a column for each predicted one."""
        cells = self.labels[points] * classes + self.predictions[points]
        return np.bincount(cells, minlength=classes**2).reshape(classes, classes)

    def worst(self, count: int) -> Indices:
        """The points with the highest losses, the highest first."""
        count = min(count, len(self.losses))
        top = np.argpartition(-self.losses, count - 1)[:count]
        return top[np.argsort(-self.losses[top], kind="stable")]


def score(network: Network, encoded: EncodedData, settings: Settings) -> Work[Scores]:
    """How one model does on every point."""
    count = len(encoded.data)
    losses = np.empty(count)
    predictions = np.empty(count, np.intp)
    alive = [np.zeros(units, dtype=bool) for units in network.sizes[1:-1]]
    for part in chunks(network, count):
        (_, *hidden), z = forward(network, encoded.inputs[:, part])
        losses[part] = OBJECTIVES[settings.objective].loss(z, encoded.targets[:, part])
        predictions[part] = z.argmax(axis=0)
        for flags, h in zip(alive, hidden, strict=True):
            # Multiplying by a mask adds up each unit's activations over the training points alone.
            activity = np.abs(h) @ ~encoded.data.is_test[part]
            flags |= activity > 0
        yield
    return Scores(encoded.data.labels, losses, predictions, alive)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Both models and their data at one epoch: what the pages draw."""

    experiment: Experiment
    checkpoint: Checkpoint
    # These three include the changes that were made at this epoch.
    settings: Settings
    encoded: EncodedData
    networks: dict[ModelName, Network]
    # The hidden model as it would be if none of its units were switched off.
    with_all_units: Network
    # None until they have been computed.
    scores: dict[ModelName, Scores] | None = None
    # The model whose next epoch would diverge.
    diverged: ModelName | None = None

    @property
    def epoch(self) -> int:
        return self.checkpoint.epoch

    @property
    def data(self) -> SplitData:
        return self.encoded.data

    @property
    def input_symbols(self) -> tuple[str, ...]:
        return input_symbols(self.data.features, self.settings.features)

    def values_at(self, model: ModelName, point: tuple[float, ...]) -> list[Floats]:
        """One point's inputs, hidden activations and logits. They are shared, so must not be changed."""
        # Several cards ask about the same few points, so the latest answers are kept.
        kept = self._kept_values
        if (model, point) not in kept:
            if len(kept) == _POINTS_KEPT:
                kept.clear()
            with np.errstate(all="ignore"):
                h, z = forward(self.networks[model], self.encoded.encoder(np.array([point])))
            kept[model, point] = [_finite(layer[:, 0]) for layer in (*h, z)]
        return kept[model, point]

    @cached_property
    def _kept_values(self) -> dict[tuple[ModelName, tuple[float, ...]], list[Floats]]:
        return {}

    def trainer(self, model: ModelName) -> Trainer:
        """A trainer that goes on from here. It works on copies, so the snapshot stays as it is."""
        network = self.networks[model]
        state = self.checkpoint.of(model)
        copy = Network(network.sizes, network.activation, network.parameters.copy())
        trainer = make_trainer(copy, self.settings, self._memory(model), state.steps)
        units_off = self.experiment.units_off_at(self.epoch)
        if model == "linear" or not units_off:
            return trainer
        held = parameters_of(units_off, network.sizes)
        return PartialTrainer(copy, trainer.objective, trainer.optimiser, trainer.l2, trainer.l1, held=held)

    def _memory(self, model: ModelName) -> Floats:
        """A copy of what the optimiser remembers, with zeros for any units that were added at this epoch."""
        state = self.checkpoint.of(model)
        network = self.networks[model]
        if len(state.parameters) == len(network.parameters):
            return state.memory.values.copy()
        hidden = self.experiment.settings_at(self.epoch - 1).hidden
        earlier_sizes = (network.sizes[0], *hidden, network.sizes[-1])
        rows = state.memory.values.reshape(-1, len(state.parameters))
        return np.array([widened(row, earlier_sizes, network.sizes) for row in rows])

    def dead_units(self, model: ModelName) -> list[Flags]:
        """For each hidden layer, the ReLUs that are off for every training point."""
        if self.scores is None or self.settings.activation != "relu" or len(self.encoded.train) == 0:
            return [np.zeros(units, dtype=bool) for units in self.networks[model].sizes[1:-1]]
        return [~alive for alive in self.scores[model].alive]


def _finite(values: Floats) -> Floats:
    """The values, with 0 in place of NaN and none larger than can be worked with."""
    if np.abs(values).max() <= _LARGEST_VALUE:
        return values
    return np.where(np.isnan(values), 0, values).clip(-_LARGEST_VALUE, _LARGEST_VALUE)
