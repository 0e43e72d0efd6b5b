"""What must hold between the parts of a scene, beyond the types that msgspec checks."""

import math

import numpy as np

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_number, check_whole
from explorer.data.dataset import check_points, too_many_points
from explorer.limits import MAX_COORDINATE, MAX_EPOCHS, MAX_POINTS, MAX_PREDICTIONS, MAX_WEIGHT
from explorer.messages import InputError
from explorer.nn.network import parameter_count
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.experiment import (
    HISTORY_COLUMNS,
    MODELS,
    AddPoints,
    Experiment,
    MovePoint,
    RemovePoints,
    SetWeight,
    Tune,
)
from explorer.runs.run import layer_sizes
from explorer.scenes.batch import Batch
from explorer.scenes.logits import MAX_TRAIL, Logits, check_class_count, check_logits, check_temperature
from explorer.scenes.quantities import QUANTITIES, SLIPS
from explorer.scenes.scene import Scene
from explorer.scenes.script import CONTROLS, READOUTS, Goal, Question, Script
from explorer.scenes.views import MapView
from explorer.text import MAX_TEXT, Text

_READOUT_IDS = dict.fromkeys(readout for readouts in READOUTS.values() for readout in readouts)


def consistent(condition: object, part: str) -> None:
    if not condition:
        raise InputError("{part} does not fit the rest of the file", part=part)


def check_scene(scene: Scene) -> None:
    for text in (scene.title, scene.note, scene.pitfall):
        check_text(text)
    _check_logits(scene.logits)
    check_temperature(scene.softmax.temperature)
    _check_batch(scene.batch)
    _check_experiment(scene.experiment)
    _check_maps(scene.maps)
    _check_script(scene.script)


def check_text(text: Text) -> None:
    for version in [text] if isinstance(text, str) else text.values():
        if len(version) > MAX_TEXT:
            raise InputError("A title or note is longer than the limit of {limit} characters", limit=MAX_TEXT)


def _check_logits(logits: Logits) -> None:
    check_class_count(len(logits.names))
    consistent(logits.values.values.shape == (len(logits.names),), "logits.values")
    check_logits(logits.values.values)
    check_whole("logits.target", logits.target, 0, len(logits.names) - 1)
    consistent(
        len(logits.trail) <= MAX_TRAIL and all(0 <= loss <= 1e301 for loss in logits.trail), "logits.trail"
    )


def _check_batch(batch: Batch) -> None:
    check_class_count(len(batch.names))
    values, targets = batch.values.values, batch.targets.values
    consistent(values.ndim == 2 and values.shape[1] == len(batch.names), "batch.values")
    check_whole("batch.values", len(values), 1, MAX_PREDICTIONS)
    consistent(targets.shape == values.shape and ((targets >= 0) & (targets <= 1)).all(), "batch.targets")
    if batch.kind == "logits":
        check_logits(values)
    else:
        consistent(((values >= 0) & (values <= 1)).all(), "batch.values")


def _check_experiment(experiment: Experiment) -> None:
    experiment.settings.check()
    check_whole("epoch", experiment.epoch, 0, MAX_EPOCHS)
    if experiment.epoch_limit is not None:
        check_whole("epoch_limit", experiment.epoch_limit, 1, MAX_EPOCHS)
    _check_history(experiment.history, "history")
    _check_history(experiment.ghost, "ghost")
    _check_events(experiment)
    checkpoint = experiment.checkpoint
    if checkpoint is None:
        return
    check_whole("checkpoint.epoch", checkpoint.epoch, 0, experiment.epoch)
    for model in MODELS:
        state, size = getattr(checkpoint, model), parameter_count(layer_sizes(experiment, model))
        weights, memory = state.parameters.values, state.memory.values
        consistent(weights.shape == (size,) and (np.abs(weights) <= MAX_WEIGHT).all(), f"{model}.parameters")
        rows = OPTIMISERS[experiment.settings.optimizer].memory_rows
        consistent(memory.shape == (rows * size,) and np.isfinite(memory).all(), f"{model}.memory")
        check_whole("steps", state.steps, 0, 2**62)


def _check_history(history: Frozen, name: str) -> None:
    rows = history.values
    if rows.shape != (0,):
        consistent(rows.ndim == 2 and rows.shape[1] == len(HISTORY_COLUMNS) and len(rows) <= 10_000, name)
        in_order = rows[0, 0] >= 0 and (np.diff(rows[:, 0]) > 0).all() and rows[-1, 0] <= MAX_EPOCHS
        consistent(not np.isinf(rows).any() and not (rows < 0).any() and in_order, name)


def _check_events(experiment: Experiment) -> None:
    count, epoch = len(experiment.data), 0
    for event in experiment.events:
        check_whole("events.epoch", event.epoch, epoch, MAX_EPOCHS)
        epoch = event.epoch
        match event:
            case Tune():
                event.applied_to(experiment.settings).check()
            case SetWeight(model=model, layer=layer):
                sizes = layer_sizes(experiment, model)
                check_whole("events.layer", layer, 0, len(sizes) - 2)
                consistent(0 <= event.row < sizes[layer + 1] and 0 <= event.column <= sizes[layer], "events")
                check_number("events.value", event.value, -MAX_WEIGHT, MAX_WEIGHT)
            case AddPoints():
                check_whole("events.label", event.label, 0, experiment.data.classes - 1)
                check_points(np.array(event.points))
                count += len(event.points)
            case RemovePoints():
                consistent(all(0 <= index < count for index in event.indices), "events.indices")
                count -= len(set(event.indices))
            case MovePoint():
                consistent(0 <= event.index < count, "events.index")
                check_points(np.array([event.to]))
        if count > MAX_POINTS:
            raise too_many_points()


def _check_maps(view: MapView) -> None:
    consistent(
        all(abs(x) <= 100 * MAX_COORDINATE for x in (*(view.probe or ()), *(view.window or ()))), "maps"
    )
    if view.window:
        left, right, bottom, top = view.window
        consistent(
            math.nextafter(left, math.inf) < right and math.nextafter(bottom, math.inf) < top, "maps.window"
        )


def _check_script(script: Script) -> None:
    for readout in script.reveals:
        check_choice("reveals", readout, _READOUT_IDS)
    for control in script.hidden_controls:
        check_choice("hidden_controls", control, CONTROLS)
    if script.answer and script.answer.slip is not None:
        check_choice("slip", script.answer.slip, SLIPS)
    match script.exercise:
        case Question(quantity=quantity, hint=hint):
            quantities = [quantity]
        case Goal(conditions=conditions, hint=hint):
            quantities = [condition.quantity for condition in conditions]
        case None:
            return
    check_text(hint)
    for quantity in quantities:
        check_choice("quantity", quantity.name, QUANTITIES)
