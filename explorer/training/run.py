"""Turns an Experiment into a Moment. A run is only a cache: it never changes what the answer is."""

import dataclasses
import math

import numpy as np
from msgspec.structs import replace

from explorer.arrays import Frozen
from explorer.training.experiment import (
    MODELS,
    Checkpoint,
    Event,
    Experiment,
    ModelName,
    ModelState,
    SetWeight,
    Stroke,
    stride,
)
from explorer.training.inputs import Encoder
from explorer.training.learner import Learner, Work, first_network, has_diverged
from explorer.training.moment import Examples, Moment, score
from explorer.training.network import Network, parameter_count
from explorer.training.sample import CANVAS

_CHECKPOINT_NUMBERS = 3_000_000


def layer_sizes(experiment: Experiment, model: ModelName) -> tuple[int, ...]:
    settings = experiment.settings
    return (
        2 + len(settings.features),
        *(settings.hidden if model == "hidden" else ()),
        experiment.data.classes,
    )


def checkpoint_stride(experiment: Experiment) -> int:
    """The epochs between kept checkpoints. Larger networks keep fewer, so memory has a fixed bound."""
    size = 3 * parameter_count(layer_sizes(experiment, "hidden"))
    return stride(experiment.furthest_epoch, min(max(_CHECKPOINT_NUMBERS // size, 8), 512))


class Run:
    def __init__(self, experiment: Experiment) -> None:
        self._start(experiment)

    def glimpse(self, experiment: Experiment) -> Moment:
        """At once, and without scores: the nearest known moment that is not after the experiment's epoch."""
        self._follow(experiment)
        known = [*self.checkpoints.values(), self._furthest, experiment.checkpoint]
        nearest = max((c for c in known if c and c.epoch <= experiment.epoch), key=lambda c: c.epoch)
        if experiment.checkpoint and experiment.checkpoint.epoch == nearest.epoch:
            nearest = experiment.checkpoint
        return self._moment(experiment, nearest)

    def reach(self, experiment: Experiment) -> Work[Moment]:
        """The experiment's own epoch, replaying from the nearest checkpoint."""
        moment = yield from self._scored(self.glimpse(experiment))
        while moment.epoch < experiment.epoch and not moment.diverged:
            moment = yield from self.advance(moment)
        return moment

    def advance(self, moment: Moment) -> Work[Moment]:
        """Train both models for one epoch; or, if that diverges, stay and name the model."""
        states = {}
        for model in MODELS:
            learner = moment.learner(model)
            if moment.sample.can_train:
                loss = yield from learner.epoch(*moment.examples.for_training, moment.epoch)
                if has_diverged(learner.network, loss) or not np.isfinite(learner.memory).all():
                    return dataclasses.replace(moment, diverged=model)
            states[model] = _state(learner)
        following = yield from self._scored(
            self._moment(moment.experiment, Checkpoint(moment.epoch + 1, **states))
        )
        edited = {
            e.model
            for e in moment.experiment.events
            if isinstance(e, SetWeight) and e.epoch == following.epoch
        }
        for model, scores in (following.scores or {}).items():
            if model not in edited and has_diverged(
                following.networks[model], scores.loss(following.examples.train) or 0
            ):
                return dataclasses.replace(moment, diverged=model)
        self._keep(following)
        return following

    def _start(self, experiment: Experiment) -> None:
        self._experiment = experiment
        data, settings = experiment.data, experiment.settings
        # A canvas is standardised as a whole, since its first few points say little about the rest.
        known = (
            np.array([[-0.5, -0.5], [0.5, 0.5]]) if data.recipe.name == CANVAS else data.points[~data.is_test]
        )
        self._encoder = Encoder.standardising(known, settings.features)
        self._strokes: tuple[Event, ...] = ()
        self._examples = Examples(data, self._encoder)
        states = {}
        for model in MODELS:
            inputs, *hidden, classes = layer_sizes(experiment, model)
            states[model] = _state(Learner(first_network(inputs, tuple(hidden), classes, settings), settings))
        self._furthest = Checkpoint(0, **states)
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

    def _keep(self, moment: Moment) -> None:
        if moment.epoch > self._furthest.epoch:
            self._furthest = moment.checkpoint
        spacing = checkpoint_stride(moment.experiment)
        if moment.epoch % spacing == 0:
            self.checkpoints[moment.epoch] = moment.checkpoint
            if len(self.checkpoints) > moment.experiment.furthest_epoch // spacing + 1:
                self.checkpoints = {e: kept for e, kept in self.checkpoints.items() if e % spacing == 0}

    def _moment(self, experiment: Experiment, checkpoint: Checkpoint) -> Moment:
        experiment = replace(experiment, epoch=checkpoint.epoch, checkpoint=checkpoint)
        past = experiment.past_events
        edits = [event for event in past if isinstance(event, SetWeight) and event.epoch == checkpoint.epoch]
        networks = {}
        for model in MODELS:
            parameters = getattr(checkpoint, model).parameters.values.copy()
            networks[model] = Network(
                layer_sizes(experiment, model), experiment.settings.activation, parameters
            )
        for edit in edits:
            networks[edit.model].layers[edit.layer][edit.row, edit.column] = edit.value
        return Moment(
            experiment, checkpoint, experiment.current_settings, self._painted(experiment, past), networks
        )

    def _painted(self, experiment: Experiment, events: tuple[Event, ...]) -> Examples:
        """The examples after these events, applying only the strokes that are new since the last call."""
        strokes = tuple(event for event in events if isinstance(event, Stroke))
        if strokes != self._strokes:
            done = len(self._strokes) if strokes[: len(self._strokes)] == self._strokes else 0
            sample = self._examples.sample if done else experiment.data
            for stroke in strokes[done:]:
                sample = stroke.applied_to(sample)
            self._strokes, self._examples = strokes, Examples(sample, self._encoder)
        return self._examples

    def _scored(self, moment: Moment) -> Work[Moment]:
        scores, losses = {}, []
        for model in MODELS:
            scores[model] = yield from score(moment.networks[model], moment.examples, moment.settings)
            losses += [scores[model].loss(points) for points in (moment.examples.train, moment.examples.test)]
        finite = [loss if loss is not None and math.isfinite(loss) else math.nan for loss in losses]
        return dataclasses.replace(moment, experiment=moment.experiment.with_losses(finite), scores=scores)


def _state(learner: Learner) -> ModelState:
    return ModelState(Frozen(learner.network.parameters), Frozen(learner.memory.ravel()), learner.steps)
