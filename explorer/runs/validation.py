"""What must hold between the parts of an experiment that comes from a file."""

import numpy as np

from explorer.arrays import Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.data.dataset import check_points, too_many_points
from explorer.limits import MAX_EPOCHS, MAX_POINTS, MAX_WEIGHT
from explorer.nn.network import parameter_count
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, Rewire, SetWeight, Tune
from explorer.runs.experiment import HISTORY_COLUMNS, MODELS, Checkpoint, Experiment
from explorer.runs.run import checkpoint_sizes, layer_sizes
from explorer.runs.settings import Settings
from explorer.runs.work import slices

_MAX_STEPS = 2**62
_MAX_HISTORY_ROWS = 10_000
_POINTS_AT_A_TIME = 5000


def check_experiment(experiment: Experiment) -> None:
    """Refuse an experiment that is past a limit, or whose parts do not fit together."""
    experiment.settings.check()
    consistent(experiment.data.features > 1 or not experiment.settings.features, "settings.features")
    check_whole("epoch", experiment.epoch, 0, MAX_EPOCHS)
    if experiment.epoch_limit is not None:
        check_whole("epoch_limit", experiment.epoch_limit, 1, MAX_EPOCHS)
    check_history(experiment.history, "history")
    check_history(experiment.previous_history, "previous_history")
    _check_events(experiment)
    if experiment.checkpoint is not None:
        _check_checkpoint(experiment.checkpoint, experiment)


def check_history(history: Frozen, name: str) -> None:
    """Refuse a history that is not a table of rising epochs with their losses and accuracies."""
    rows = history.values
    if rows.shape == (0,):
        return
    consistent(rows.ndim == 2 and rows.shape[1] == len(HISTORY_COLUMNS), name)
    consistent(len(rows) <= _MAX_HISTORY_ROWS, name)
    epochs = rows[:, 0]
    consistent(epochs[0] >= 0 and (np.diff(epochs) > 0).all() and epochs[-1] <= MAX_EPOCHS, name)
    # NaN is allowed: it stands for what was not measured.
    consistent(not np.isinf(rows).any() and not (rows < 0).any(), name)


def _check_checkpoint(checkpoint: Checkpoint, experiment: Experiment) -> None:
    check_whole("checkpoint.epoch", checkpoint.epoch, 0, experiment.epoch)
    memory_rows = OPTIMISERS[experiment.settings.optimizer].memory_rows
    for model in MODELS:
        size = parameter_count(checkpoint_sizes(experiment, model, checkpoint.epoch))
        state = checkpoint.of(model)
        weights = state.parameters.values
        consistent(weights.shape == (size,) and (np.abs(weights) <= MAX_WEIGHT).all(), f"{model}.parameters")
        memory = state.memory.values
        consistent(memory.shape == (memory_rows * size,) and np.isfinite(memory).all(), f"{model}.memory")
        check_whole("steps", state.steps, 0, _MAX_STEPS)


def _check_events(experiment: Experiment) -> None:
    """Follow the events in order, since each must fit the points that there are just then."""
    point_count = len(experiment.data)
    settings = experiment.settings
    previous_epoch = 0
    places: list[tuple[float, ...]] = []
    for event in experiment.events:
        check_whole("events.epoch", event.epoch, previous_epoch, MAX_EPOCHS)
        previous_epoch = event.epoch
        match event:
            case Tune():
                event.applied_to(experiment.settings).check()
            case SetWeight():
                _check_weight_edit(event, layer_sizes(experiment, event.model, event.epoch))
            case Rewire():
                _check_rewiring(event, settings)
                settings = event.applied_to(settings)
            case AddPoints():
                check_whole("events.label", event.label, 0, experiment.data.classes - 1)
                places += event.points
                point_count += len(event.points)
            case RemovePoints():
                consistent(all(0 <= index < point_count for index in event.indices), "events.indices")
                point_count -= len(set(event.indices))
            case MovePoint():
                consistent(0 <= event.index < point_count, "events.index")
                places.append(event.to)
        if point_count > MAX_POINTS:
            raise too_many_points()
    _check_places(places, experiment.data.features)


def _check_rewiring(rewiring: Rewire, before: Settings) -> None:
    consistent(before.hidden and rewiring.units >= before.hidden[0], "events.units")
    rewiring.applied_to(before).check()
    consistent(rewiring.off == tuple(sorted(set(rewiring.off))), "events.off")
    consistent(all(0 <= unit < rewiring.units for unit in rewiring.off), "events.off")


def _check_weight_edit(edit: SetWeight, sizes: tuple[int, ...]) -> None:
    check_whole("events.layer", edit.layer, 0, len(sizes) - 2)
    inputs, units = sizes[edit.layer : edit.layer + 2]
    # The column after the last input is the bias.
    consistent(0 <= edit.row < units and 0 <= edit.column <= inputs, "events")
    check_number("events.value", edit.value, -MAX_WEIGHT, MAX_WEIGHT)


def _check_places(places: list[tuple[float, ...]], features: int) -> None:
    consistent(all(len(place) == features for place in places), "events")
    for part in slices(len(places), _POINTS_AT_A_TIME):
        check_points(np.reshape(places[part], (-1, features)))
