"""Loss and accuracy over the epochs: of this run, of the run before it, and of those that were pinned."""

import math
from typing import Literal

import numpy as np

from explorer.arrays import Floats, Frozen
from explorer.messages import InputError, Message
from explorer.nn.objectives import double_softmax_floor
from explorer.notation.numbers import show_exact, show_model_loss, show_percent
from explorer.runs.events import ModelName
from explorer.runs.experiment import HISTORY_COLUMNS, Experiment
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers
from explorer.topics.states import States
from explorer.topics.training.keys import Training
from explorer.topics.training.options import CAUSE, MODEL_READOUTS
from explorer.topics.training.pins import MAX_PINS, Pin, Pins
from explorer.topics.training.readings import held_out_name
from explorer.values import Record, replace

# What a curve follows, and on which points.
Metric = Literal["loss", "accuracy"]
Part = Literal["train", "test"]
_NO_ROWS: Floats = np.empty((0, 3))
_TABLE_ROWS = 6
# The axis of epochs has room for this many from the start.
_FEWEST_EPOCHS = 10
# The top of the loss axis, at most, as a multiple of the loss of an even guess.
_HIGHEST_LOSS = 3
_HIGHEST_LOSS_ON_LOG_AXIS = 30
_LOWEST_LOSS_ON_LOG_AXIS = 1e-9


class Track(Record, frozen=True, eq=False):
    """One model's curves in one run. Each array has rows of (epoch, training value, held-out value)."""

    name: Text
    model: ModelName
    # Which of the pinned runs it is, or None for the present run.
    pin: int | None
    # Up to the present epoch.
    past: Floats
    # From the present epoch on, if the timeline has been dragged back.
    future: Floats
    previous_run: Floats


class Curves(Record, frozen=True, eq=False):
    """All that a plot of the loss or the accuracy shows."""

    metric: Metric
    tracks: tuple[Track, ...]
    held_out_name: Text
    # How far the axes must reach.
    last_epoch: float
    low: float
    high: float
    logarithmic: bool
    # The epoch with the lowest held-out loss, and the held-out value there.
    best: tuple[float, float] | None
    # What the loss cannot fall below, if softmax is applied twice.
    floor: float | None


def show_metric(metric: Metric, value: float) -> str:
    """A loss or an accuracy as text. There is none where no points are held out."""
    if math.isnan(value):
        return "—"
    if metric == "accuracy":
        return show_percent(value)
    return show_model_loss(value)


def read_curves(
    experiment: Experiment,
    pins: Pins,
    models: tuple[ModelName, ...],
    cover: Cover,
    metric: Metric,
    logarithmic: bool = False,
) -> Curves:
    """The curves of some models. The pinned runs and the best epoch are those of the last of them."""
    models = _uncovered(models, cover)
    tracks = []
    best = None
    if models:
        for index, pin in enumerate(pins.runs):
            rows = _curve_rows(pin.history, models[-1], metric)
            tracks.append(Track(pin.name, models[-1], index, rows, _NO_ROWS, _NO_ROWS))
        best = _value_at_the_best_epoch(experiment, models[-1], metric)
    for model in models:
        tracks.append(_present_track(experiment, model, metric, with_previous_run=not pins.runs))
    floor = None
    if metric == "loss" and experiment.settings.objective == "double-softmax" and not cover.hides(CAUSE):
        floor = double_softmax_floor(experiment.data.classes)
    last_epoch, values = _reach(tracks)
    low, high = 0.0, 1.0
    if metric == "loss":
        low, high = _loss_range(values, experiment.data.classes, logarithmic)
    name = held_out_name(experiment)
    return Curves(metric, tuple(tracks), name, last_epoch, low, high, logarithmic, best, floor)


def _present_track(
    experiment: Experiment, model: ModelName, metric: Metric, with_previous_run: bool
) -> Track:
    rows = _curve_rows(experiment.history, model, metric)
    past = rows[rows[:, 0] <= experiment.epoch]
    future = rows[rows[:, 0] >= experiment.epoch]
    previous_run = _curve_rows(experiment.previous_history, model, metric) if with_previous_run else _NO_ROWS
    return Track(MODEL_READOUTS[model].label, model, None, past, future, previous_run)


def _value_at_the_best_epoch(
    experiment: Experiment, model: ModelName, metric: Metric
) -> tuple[float, float] | None:
    epoch = best_epoch(experiment, model)
    if epoch is None:
        return None
    rows = _history_rows(experiment.history)
    row = rows[rows[:, 0] == epoch][0]
    return epoch, float(row[_column(model, "test", metric)])


def _reach(tracks: list[Track]) -> tuple[float, Floats]:
    """The last epoch of any curve, and all their positive values."""
    epochs: list[Floats] = [np.array([_FEWEST_EPOCHS])]
    values: list[Floats] = [np.empty(0)]
    for track in tracks:
        epochs += [track.past[:, 0], track.future[:, 0], track.previous_run[:, 0]]
        values += [track.past[:, 1:].ravel(), track.future[:, 1:].ravel(), track.previous_run[:, 1]]
    all_values = np.concatenate(values)
    return float(np.concatenate(epochs).max()), all_values[all_values > 0]


def _loss_range(losses: Floats, classes: int, logarithmic: bool) -> tuple[float, float]:
    """The losses that the axis spans. A run that blew up leaves it, instead of flattening the others."""
    even_guess = math.log(classes)
    highest = float(losses.max(initial=even_guess))
    if not logarithmic:
        return 0.0, min(highest, _HIGHEST_LOSS * even_guess)
    lowest = float(losses.min(initial=even_guess / 4))
    return max(lowest, _LOWEST_LOSS_ON_LOG_AXIS), min(highest, _HIGHEST_LOSS_ON_LOG_AXIS * even_guess)


def curves_table(
    experiment: Experiment, models: tuple[ModelName, ...], cover: Cover, metric: Metric
) -> Numbers:
    """The models' values at a few epochs, from the first to the present one."""
    parts: dict[Part, Text] = {"train": Message("train"), "test": held_out_name(experiment)}
    titles: list[Text] = [Message("Epoch")]
    columns = []
    for model in _uncovered(models, cover):
        for part, name in parts.items():
            titles.append(Message("{model}, {points}", model=MODEL_READOUTS[model].label, points=name))
            columns.append(_column(model, part, metric))
    rows = _rows_so_far(experiment)
    evenly_spread = np.linspace(0, len(rows) - 1, min(len(rows), _TABLE_ROWS))
    table = [titles]
    for row in rows[np.unique(evenly_spread.round().astype(int))].tolist():
        table.append([str(int(row[0])), *(show_metric(metric, row[column]) for column in columns)])
    return table


def best_epoch(experiment: Experiment, model: ModelName) -> int | None:
    """Of the epochs that were recorded, the one with the lowest loss on the held-out points."""
    rows = _history_rows(experiment.history)
    losses = rows[:, _column(model, "test", "loss")]
    if len(rows) < 2 or np.isnan(losses).all():
        return None
    return int(rows[np.nanargmin(losses), 0])


def stopping_at_the_best(experiment: Experiment, model: ModelName) -> Experiment:
    """The experiment, taken back to its best epoch. Its held-out points are then a validation set."""
    epoch = best_epoch(experiment, model)
    if epoch is None:
        return experiment
    return replace(experiment, epoch=epoch, checkpoint=None, validated=True)


def pinning(states: States, training: Training) -> States:
    """The states with this run's curves pinned, under a name that gives its learning rate and its L2."""
    experiment = states[training.experiment]
    pins = states[training.pins].runs
    if len(pins) == MAX_PINS:
        raise InputError("At most {limit} runs can be pinned. Remove one first", limit=MAX_PINS)
    if experiment.epoch == 0:
        raise InputError("There is no curve to pin yet. Train first")
    settings = experiment.current_settings
    name = f"η {show_exact(settings.learning_rate)}, L2 {show_exact(settings.l2)}"
    if any(pin.name == name for pin in pins):
        name += f" ({len(pins) + 1})"
    return states.having(training.pins, Pins((*pins, Pin(name, Frozen(_rows_so_far(experiment))))))


def _uncovered(models: tuple[ModelName, ...], cover: Cover) -> tuple[ModelName, ...]:
    return tuple(model for model in models if not cover.hides(MODEL_READOUTS[model]))


def _history_rows(history: Frozen) -> Floats:
    """A history as a table with the columns HISTORY_COLUMNS, even if it is empty."""
    return history.values.reshape(-1, len(HISTORY_COLUMNS))


def _rows_so_far(experiment: Experiment) -> Floats:
    rows = _history_rows(experiment.history)
    return np.asarray(rows[rows[:, 0] <= experiment.epoch])


def _curve_rows(history: Frozen, model: ModelName, metric: Metric) -> Floats:
    """Rows of (epoch, training value, held-out value)."""
    return _history_rows(history)[:, [0, _column(model, "train", metric), _column(model, "test", metric)]]


def _column(model: ModelName, part: Part, metric: Metric) -> int:
    """The index of a curve's column in a history."""
    if metric == "accuracy":
        return HISTORY_COLUMNS.index(f"{model}_{part}_accuracy")
    return HISTORY_COLUMNS.index(f"{model}_{part}")
