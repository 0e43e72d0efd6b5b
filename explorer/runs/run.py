"""Turns an Experiment into a Snapshot. A run is only a cache: it never changes what the answer is."""

import dataclasses
import math

import numpy as np

from explorer.arrays import Frozen
from explorer.nn.network import Network, parameter_count
from explorer.nn.training import Trainer
from explorer.runs.epochs import first_network, has_diverged, make_trainer, train_epoch
from explorer.runs.events import ModelName, Stroke, made_at, sorted_out, up_to
from explorer.runs.experiment import MODELS, Checkpoint, Experiment, ModelState, stride
from explorer.runs.painting import painted
from explorer.runs.snapshot import EncodedData, Snapshot, encode, score
from explorer.runs.work import Work
from explorer.values import replace

_CHECKPOINT_NUMBERS = 3_000_000


def layer_sizes(experiment: Experiment, model: ModelName) -> tuple[int, ...]:
    settings = experiment.settings
    return (
        experiment.data.features + len(settings.features),
        *(settings.hidden if model == "hidden" else ()),
        experiment.data.classes,
    )


def checkpoint_stride(experiment: Experiment) -> int:
    """The epochs between kept checkpoints. Larger networks keep fewer, so memory has a fixed bound."""
    size = 3 * parameter_count(layer_sizes(experiment, "hidden"))
    return stride(experiment.furthest_epoch, min(max(_CHECKPOINT_NUMBERS // size, 8), 512))


def prepare(experiment: Experiment) -> None:
    """Fill the caches that a run begins with. For a large table that is slow, and needs no window."""
    _ = encode(experiment.data, experiment.settings.features).for_training, experiment.strokes


class Run:
    def __init__(self, experiment: Experiment) -> None:
        # How far the latest replay has come.
        self.replayed: Snapshot | None = None
        self._start(experiment)

    def glimpse(self, experiment: Experiment) -> Snapshot:
        """At once, and without scores: the nearest known snapshot not after the experiment's epoch."""
        self._follow(experiment)
        # A leap past the end of its own history would leave a gap in the curves.
        recorded = experiment.history.values[-1, 0] if len(experiment.history) else 0
        known = [
            *(c for c in (*self.checkpoints.values(), self._furthest) if c.epoch <= recorded),
            experiment.checkpoint,
        ]
        nearest = max((c for c in known if c and c.epoch <= experiment.epoch), key=lambda c: c.epoch)
        if experiment.checkpoint and experiment.checkpoint.epoch == nearest.epoch:
            nearest = experiment.checkpoint
        return self._snapshot(experiment, nearest)

    def reach(self, experiment: Experiment) -> Work[Snapshot]:
        """The experiment's own epoch, replaying from the nearest checkpoint."""
        self.replayed = None
        snapshot = yield from self._scored(self.glimpse(experiment))
        while snapshot.epoch < experiment.epoch and not snapshot.diverged:
            self.replayed = snapshot = yield from self.advance(snapshot)
        return snapshot

    def advance(self, snapshot: Snapshot) -> Work[Snapshot]:
        """Train both models for one epoch; or, if that diverges, stay and name the model."""
        states = {}
        for model in MODELS:
            trainer = snapshot.trainer(model)
            if snapshot.data.can_train:
                logits = yield from train_epoch(
                    trainer, snapshot.settings, *snapshot.encoded.for_training, snapshot.epoch
                )
                if logits is None or not np.isfinite(trainer.optimiser.memory).all():
                    return dataclasses.replace(snapshot, diverged=model)
            states[model] = _state(trainer)
        following = yield from self._scored(
            self._snapshot(
                snapshot.experiment, Checkpoint(snapshot.epoch + 1, states["linear"], states["hidden"])
            )
        )
        edited = {
            each.model for each in made_at(sorted_out(snapshot.experiment.events).weights, following.epoch)
        }
        for model, scores in (following.scores or {}).items():
            if model not in edited and has_diverged(
                following.networks[model], scores.loss(following.encoded.train) or 0
            ):
                return dataclasses.replace(snapshot, diverged=model)
        self._keep(following)
        return following

    def _start(self, experiment: Experiment) -> None:
        self._experiment = experiment
        settings = experiment.settings
        self._strokes: tuple[Stroke, ...] = ()
        self._encoded = encode(experiment.data, settings.features)
        states = {}
        for model in MODELS:
            states[model] = _state(
                make_trainer(first_network(layer_sizes(experiment, model), settings), settings)
            )
        self._furthest = Checkpoint(0, states["linear"], states["hidden"])
        self.checkpoints = {0: self._furthest}

    def _follow(self, experiment: Experiment) -> None:
        """Forget whatever does not hold for this experiment."""
        old = self._experiment
        if (old.data, old.settings) != (experiment.data, experiment.settings):
            self._start(experiment)
        elif old.events != experiment.events:
            shared = next(
                (i for i, (a, b) in enumerate(zip(old.events, experiment.events, strict=False)) if a != b),
                None,
            )
            shared = min(len(old.events), len(experiment.events)) if shared is None else shared
            fork = min(event.epoch for event in old.events[shared:] + experiment.events[shared:])
            self.checkpoints = {epoch: kept for epoch, kept in self.checkpoints.items() if epoch <= fork}
            if self._furthest.epoch > fork:
                self._furthest = self.checkpoints[0]
        self._experiment = experiment
        if experiment.checkpoint and experiment.checkpoint.epoch > self._furthest.epoch:
            self._furthest = experiment.checkpoint

    def _keep(self, snapshot: Snapshot) -> None:
        if snapshot.epoch > self._furthest.epoch:
            self._furthest = snapshot.checkpoint
        spacing = checkpoint_stride(snapshot.experiment)
        if snapshot.epoch % spacing == 0:
            self.checkpoints[snapshot.epoch] = snapshot.checkpoint
            if len(self.checkpoints) > snapshot.experiment.furthest_epoch // spacing + 1:
                self.checkpoints = {e: kept for e, kept in self.checkpoints.items() if e % spacing == 0}

    def _snapshot(self, experiment: Experiment, checkpoint: Checkpoint) -> Snapshot:
        experiment = replace(experiment, epoch=checkpoint.epoch, checkpoint=checkpoint)
        edits = made_at(sorted_out(experiment.events).weights, checkpoint.epoch)
        networks = {}
        for model in MODELS:
            parameters = checkpoint.of(model).parameters.values.copy()
            networks[model] = Network(
                layer_sizes(experiment, model), experiment.settings.activation, parameters
            )
        for edit in edits:
            networks[edit.model].matrices[edit.layer][edit.row, edit.column] = edit.value
        return Snapshot(
            experiment, checkpoint, experiment.current_settings, self._painted(experiment), networks
        )

    def _painted(self, experiment: Experiment) -> EncodedData:
        """The examples at this epoch, applying only the strokes that are new since the last call."""
        strokes = up_to(experiment.strokes, experiment.epoch)
        if strokes != self._strokes:
            done = len(self._strokes) if strokes[: len(self._strokes)] == self._strokes else 0
            data = painted(self._encoded.data if done else experiment.data, strokes[done:])
            self._strokes, self._encoded = strokes, EncodedData(data, self._encoded.encoder)
        return self._encoded

    def _scored(self, snapshot: Snapshot) -> Work[Snapshot]:
        scores, losses, accuracies = {}, list[float | None](), list[float | None]()
        for model in MODELS:
            scores[model] = yield from score(snapshot.networks[model], snapshot.encoded, snapshot.settings)
            parts = snapshot.encoded.train, snapshot.encoded.test
            losses += map(scores[model].loss, parts)
            accuracies += map(scores[model].accuracy, parts)
        finite = [
            each if each is not None and math.isfinite(each) else math.nan for each in losses + accuracies
        ]
        return dataclasses.replace(
            snapshot, experiment=snapshot.experiment.with_figures(finite), scores=scores
        )


def _state(trainer: Trainer) -> ModelState:
    optimiser = trainer.optimiser
    return ModelState(Frozen(trainer.network.parameters), Frozen(optimiser.memory.ravel()), optimiser.steps)
