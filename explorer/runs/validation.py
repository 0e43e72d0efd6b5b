"""What must hold between the parts of an experiment that comes from a file."""

import numpy as np

from explorer.arrays import Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.data.dataset import check_points, too_many_points
from explorer.limits import MAX_EPOCHS, MAX_POINTS, MAX_WEIGHT
from explorer.nn.network import parameter_count
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, SetWeight, Tune
from explorer.runs.experiment import HISTORY_COLUMNS, MODELS, Experiment
from explorer.runs.run import layer_sizes


def check_experiment(experiment: Experiment) -> None:
    experiment.settings.check()
    consistent(experiment.data.features > 1 or not experiment.settings.features, "settings.features")
    check_whole("epoch", experiment.epoch, 0, MAX_EPOCHS)
    if experiment.epoch_limit is not None:
        check_whole("epoch_limit", experiment.epoch_limit, 1, MAX_EPOCHS)
    check_history(experiment.history, "history")
    check_history(experiment.previous_history, "previous_history")
    _check_events(experiment)
    checkpoint = experiment.checkpoint
    if checkpoint is None:
        return
    check_whole("checkpoint.epoch", checkpoint.epoch, 0, experiment.epoch)
    for model in MODELS:
        state, size = checkpoint.of(model), parameter_count(layer_sizes(experiment, model))
        weights, memory = state.parameters.values, state.memory.values
        consistent(weights.shape == (size,) and (np.abs(weights) <= MAX_WEIGHT).all(), f"{model}.parameters")
        rows = OPTIMISERS[experiment.settings.optimizer].memory_rows
        consistent(memory.shape == (rows * size,) and np.isfinite(memory).all(), f"{model}.memory")
        check_whole("steps", state.steps, 0, 2**62)


def check_history(history: Frozen, name: str) -> None:
    rows = history.values
    if rows.shape != (0,):
        consistent(rows.ndim == 2 and rows.shape[1] == len(HISTORY_COLUMNS) and len(rows) <= 10_000, name)
        in_order = rows[0, 0] >= 0 and (np.diff(rows[:, 0]) > 0).all() and rows[-1, 0] <= MAX_EPOCHS
        consistent(not np.isinf(rows).any() and not (rows < 0).any() and in_order, name)


def _check_events(experiment: Experiment) -> None:
    count, epoch, places = len(experiment.data), 0, list[tuple[float, ...]]()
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
                places += event.points
                count += len(event.points)
            case RemovePoints():
                consistent(all(0 <= index < count for index in event.indices), "events.indices")
                count -= len(set(event.indices))
            case MovePoint():
                consistent(0 <= event.index < count, "events.index")
                places.append(event.to)
        if count > MAX_POINTS:
            raise too_many_points()
    _check_places(places, experiment)


def _check_places(points: list[tuple[float, ...]], experiment: Experiment) -> None:
    consistent(all(len(point) == experiment.data.features for point in points), "events")
    for start in range(0, len(points), 5000):
        check_points(np.reshape(points[start : start + 5000], (-1, experiment.data.features)))
