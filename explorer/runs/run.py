"""Turns an Experiment into a Snapshot. A run is only a cache: it never changes what the answer is."""

import dataclasses
import math

import numpy as np

from explorer.arrays import Frozen
from explorer.nn.network import Network, parameter_count
from explorer.nn.training import Trainer
from explorer.runs.epochs import first_network, has_diverged, make_trainer, train_epoch
from explorer.runs.events import Event, ModelName, SetWeight, Stroke, by_kind, made_at, up_to
from explorer.runs.experiment import MODELS, Checkpoint, Experiment, ModelState, stride
from explorer.runs.inspection import fingerprint
from explorer.runs.painting import painted
from explorer.runs.rewiring import PartialTrainer, widened, without_units
from explorer.runs.snapshot import EncodedData, Scores, Snapshot, encode, score
from explorer.runs.work import Work
from explorer.values import replace

# How many numbers all of a run's checkpoints may hold, and how many checkpoints that may come to.
_CHECKPOINT_NUMBERS = 3_000_000
_FEWEST_CHECKPOINTS = 8
_MOST_CHECKPOINTS = 512
# A checkpoint holds each parameter, and up to two more numbers that the optimiser remembers for it.
_NUMBERS_PER_PARAMETER = 3
# The scores of so many points, at every checkpoint, take 10 MB.
_MOST_POINTS_WITH_KEPT_SCORES = 600


def layer_sizes(experiment: Experiment, model: ModelName, epoch: int | None = None) -> tuple[int, ...]:
    """The number of inputs, of units in each hidden layer, and of classes: now, or at another epoch."""
    inputs = experiment.data.features + len(experiment.settings.features)
    if model == "linear":
        return inputs, experiment.data.classes
    settings = experiment.settings_at(experiment.epoch if epoch is None else epoch)
    return inputs, *settings.hidden, experiment.data.classes


def checkpoint_sizes(experiment: Experiment, model: ModelName, epoch: int) -> tuple[int, ...]:
    """The layer sizes in the checkpoint of an epoch, which has none of the units added at that epoch."""
    return layer_sizes(experiment, model, epoch - 1)


def checkpoint_stride(experiment: Experiment) -> int:
    """The epochs between kept checkpoints. Larger networks keep fewer, so memory has a fixed bound."""
    size = _NUMBERS_PER_PARAMETER * parameter_count(layer_sizes(experiment, "hidden"))
    count = min(max(_CHECKPOINT_NUMBERS // size, _FEWEST_CHECKPOINTS), _MOST_CHECKPOINTS)
    return stride(experiment.furthest_epoch, count)


def prepare(experiment: Experiment) -> None:
    """Fill the caches that a run begins with. For a large table that is slow, and needs no window."""
    _ = encode(experiment.data, experiment.settings.features, experiment.settings.unscaled).for_training
    by_kind(experiment.events)


class Run:
    """The checkpoints of an experiment, from which any of its epochs can be reached quickly.

    It follows the experiment that it is asked about, and forgets the checkpoints that no longer hold.
    """

    def __init__(self, experiment: Experiment) -> None:
        # How far the latest replay has come.
        self.replayed: Snapshot | None = None
        self._start(experiment)

    def glimpse(self, experiment: Experiment) -> Snapshot:
        """The latest snapshot up to the experiment's epoch that needs no training. It has no scores."""
        self._follow(experiment)
        # A leap past the end of its own history would leave a gap in the curves.
        last_epoch = min(experiment.epoch, experiment.last_recorded_epoch)
        nearest = self.checkpoints.get(last_epoch) or self._latest_checkpoint(last_epoch)
        if experiment.checkpoint and nearest.epoch <= experiment.checkpoint.epoch <= experiment.epoch:
            nearest = experiment.checkpoint
        return self._snapshot(experiment, nearest)

    def reach(self, experiment: Experiment) -> Work[Snapshot]:
        """The snapshot at the experiment's own epoch, replayed from the nearest checkpoint."""
        return (yield from self.replay(self.glimpse(experiment), experiment.epoch))

    def replay(self, glimpse: Snapshot, epoch: int) -> Work[Snapshot]:
        """The snapshot at an epoch, trained onwards from what `glimpse` has just given."""
        self.replayed = None
        snapshot = yield from self._with_scores(glimpse)
        while snapshot.epoch < epoch and not snapshot.diverged:
            snapshot = yield from self.advance(snapshot)
            self.replayed = snapshot
        return snapshot

    def advance(self, snapshot: Snapshot) -> Work[Snapshot]:
        """The snapshot one epoch later. If a model would diverge, it is this one, with that model named."""
        states = {}
        for model in MODELS:
            trainer = snapshot.trainer(model)
            if snapshot.data.can_train:
                x, y = snapshot.encoded.for_training
                logits = yield from train_epoch(trainer, snapshot.settings, x, y, snapshot.epoch)
                if logits is None or not np.isfinite(trainer.optimiser.memory).all():
                    return dataclasses.replace(snapshot, diverged=model)
            if isinstance(trainer, PartialTrainer):
                # The units that are off keep their weights, for when they are switched on again.
                trainer.network.parameters[trainer.held] = snapshot.with_all_units.parameters[trainer.held]
            states[model] = _state_of(trainer)
        checkpoint = Checkpoint(snapshot.epoch + 1, states["linear"], states["hidden"])
        following = yield from self._with_scores(self._snapshot(snapshot.experiment, checkpoint))
        if diverged := _diverged_model(following):
            return dataclasses.replace(snapshot, diverged=diverged)
        self._keep(following)
        return following

    def _latest_checkpoint(self, last_epoch: int) -> Checkpoint:
        known = [each for each in (*self.checkpoints.values(), self._furthest) if each.epoch <= last_epoch]
        return max(known, key=lambda checkpoint: checkpoint.epoch)

    def _with_scores(self, snapshot: Snapshot) -> Work[Snapshot]:
        """The snapshot with both models' scores, and with those in its experiment's history."""
        checkpoint, scores = self._scores.get(snapshot.epoch, (None, {}))
        if checkpoint is not snapshot.checkpoint:
            scores = {}
            for model in MODELS:
                scores[model] = yield from self._score(snapshot, model)
        return dataclasses.replace(snapshot, experiment=_with_history_row(snapshot, scores), scores=scores)

    def _score(self, snapshot: Snapshot, model: ModelName) -> Work[Scores]:
        """One model's scores. A drag of the other model's weights leaves them as they last were."""
        network = snapshot.networks[model]
        scored = (fingerprint(network), snapshot.encoded, snapshot.settings)
        if model not in self._latest_scores or self._latest_scores[model][0] != scored:
            scores = yield from score(network, snapshot.encoded, snapshot.settings)
            self._latest_scores[model] = scored, scores
        return self._latest_scores[model][1]

    def _start(self, experiment: Experiment) -> None:
        """Forget everything, and begin at the experiment's first weights."""
        self._experiment = experiment
        settings = experiment.settings
        # The examples as they are after these strokes.
        self._strokes: tuple[Stroke, ...] = ()
        self._encoded = encode(experiment.data, settings.features, settings.unscaled)
        states = {}
        for model in MODELS:
            network = first_network(checkpoint_sizes(experiment, model, 0), settings)
            states[model] = _state_of(make_trainer(network, settings))
        self._furthest = Checkpoint(0, states["linear"], states["hidden"])
        self.checkpoints = {0: self._furthest}
        # For a small data set, each checkpoint with its scores, which a drag of the timeline needs again.
        self._scores: dict[int, tuple[Checkpoint, dict[ModelName, Scores]]] = {}
        # For each model, what was scored last, and its scores.
        self._latest_scores: dict[ModelName, tuple[object, Scores]] = {}

    def _follow(self, experiment: Experiment) -> None:
        """Forget whatever does not hold for this experiment."""
        old = self._experiment
        if (old.data, old.settings) != (experiment.data, experiment.settings):
            self._start(experiment)
        elif old.events != experiment.events:
            fork = _epoch_of_first_difference(old.events, experiment.events)
            self.checkpoints = {epoch: kept for epoch, kept in self.checkpoints.items() if epoch <= fork}
            # An event leaves the checkpoint of its own epoch as it was, but not the scores there.
            self._scores = {epoch: kept for epoch, kept in self._scores.items() if epoch < fork}
            if self._furthest.epoch > fork:
                self._furthest = self.checkpoints[0]
        self._experiment = experiment
        if experiment.checkpoint and experiment.checkpoint.epoch > self._furthest.epoch:
            self._furthest = experiment.checkpoint

    def _keep(self, snapshot: Snapshot) -> None:
        """Keep the snapshot's checkpoint if one is due, and thin the others as the run grows."""
        if snapshot.epoch > self._furthest.epoch:
            self._furthest = snapshot.checkpoint
        spacing = checkpoint_stride(snapshot.experiment)
        if snapshot.epoch % spacing != 0:
            return
        self.checkpoints[snapshot.epoch] = snapshot.checkpoint
        if snapshot.scores and len(snapshot.data) <= _MOST_POINTS_WITH_KEPT_SCORES:
            self._scores[snapshot.epoch] = snapshot.checkpoint, snapshot.scores
        if len(self.checkpoints) > snapshot.experiment.furthest_epoch // spacing + 1:
            self.checkpoints = {
                epoch: kept for epoch, kept in self.checkpoints.items() if epoch % spacing == 0
            }
            self._scores = {epoch: kept for epoch, kept in self._scores.items() if epoch in self.checkpoints}

    def _snapshot(self, experiment: Experiment, checkpoint: Checkpoint) -> Snapshot:
        """The snapshot at a checkpoint's epoch, with the changes that were made at that epoch."""
        experiment = replace(experiment, epoch=checkpoint.epoch, checkpoint=checkpoint)
        settings = experiment.current_settings
        networks = {}
        for model in MODELS:
            sizes = layer_sizes(experiment, model)
            earlier_sizes = checkpoint_sizes(experiment, model, checkpoint.epoch)
            parameters = widened(checkpoint.of(model).parameters.values, earlier_sizes, sizes)
            networks[model] = Network(sizes, settings.activation, parameters)
        for edit in _weight_edits_now(experiment):
            networks[edit.model].matrices[edit.layer][edit.row, edit.column] = edit.value
        examples = self._examples(experiment)
        with_all_units = networks["hidden"]
        networks["hidden"] = without_units(with_all_units, experiment.units_off_at(checkpoint.epoch))
        return Snapshot(experiment, checkpoint, settings, examples, networks, with_all_units)

    def _examples(self, experiment: Experiment) -> EncodedData:
        """The examples at this epoch. Where it can, it applies only the strokes since the last call."""
        strokes = up_to(experiment.strokes, experiment.epoch)
        if strokes == self._strokes:
            return self._encoded
        applied = len(self._strokes)
        if strokes[:applied] == self._strokes and applied > 0:
            data = painted(self._encoded.data, strokes[applied:])
        else:
            data = painted(experiment.data, strokes)
        self._strokes = strokes
        # The standardisation stays as the run began, so that painting does not move the boundary.
        self._encoded = EncodedData(data, self._encoded.encoder)
        return self._encoded


def _with_history_row(snapshot: Snapshot, scores: dict[ModelName, Scores]) -> Experiment:
    """The snapshot's experiment, with these scores in its history if that does not go further already."""
    experiment = snapshot.experiment
    if experiment.last_recorded_epoch > experiment.epoch:
        return experiment
    losses = []
    accuracies = []
    for model in MODELS:
        for points in (snapshot.encoded.train, snapshot.encoded.watched):
            losses.append(_finite_or_nan(scores[model].loss(points)))
            accuracies.append(_finite_or_nan(scores[model].accuracy(points)))
    return experiment.with_history_row(losses, accuracies)


def _finite_or_nan(value: float | None) -> float:
    if value is None or not math.isfinite(value):
        return math.nan
    return value


def _diverged_model(snapshot: Snapshot) -> ModelName | None:
    """The model whose training loss has blown up. A change that was just made by hand is no divergence."""
    edited = {edit.model for edit in _weight_edits_now(snapshot.experiment)}
    if made_at(by_kind(snapshot.experiment.events).rewirings, snapshot.epoch):
        edited.add("hidden")
    for model, scores in (snapshot.scores or {}).items():
        loss = scores.loss(snapshot.encoded.train) or 0
        if model not in edited and has_diverged(snapshot.networks[model], loss):
            return model
    return None


def _weight_edits_now(experiment: Experiment) -> tuple[SetWeight, ...]:
    return made_at(by_kind(experiment.events).weights, experiment.epoch)


def _epoch_of_first_difference(events: tuple[Event, ...], others: tuple[Event, ...]) -> int:
    """The first epoch at which two different lists of events part ways."""
    shared = 0
    for event, other in zip(events, others, strict=False):
        if event != other:
            break
        shared += 1
    return min(event.epoch for event in events[shared:] + others[shared:])


def _state_of(trainer: Trainer) -> ModelState:
    optimiser = trainer.optimiser
    return ModelState(Frozen(trainer.network.parameters), Frozen(optimiser.memory.ravel()), optimiser.steps)
