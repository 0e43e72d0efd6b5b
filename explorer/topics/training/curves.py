"""Loss and accuracy over the epochs: of this run, the one before, and those that were pinned."""

import math
from dataclasses import dataclass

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
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.pins import MAX_PINS, Pin, Pins
from explorer.topics.training.readings import held_out_name
from explorer.values import replace

_DRAWN_ROWS = 120


def pinning(states: States, training: Training) -> States:
    """Keep this run's curves, named for what is most often compared."""
    experiment, pins = states[training.experiment], states[training.pins].runs
    rows, settings = _rows(experiment.history), experiment.current_settings
    if len(pins) == MAX_PINS:
        raise InputError("At most {limit} runs can be pinned. Remove one first", limit=MAX_PINS)
    if experiment.epoch == 0:
        raise InputError("There is no curve to pin yet. Train first")
    name = f"η {show_exact(settings.learning_rate)}" + f", L2 {show_exact(settings.l2)}"
    name += f" ({len(pins) + 1})" * any(pin.name == name for pin in pins)
    return states.having(
        training.pins, Pins((*pins, Pin(name, Frozen(rows[rows[:, 0] <= experiment.epoch]))))
    )


def _rows(history: Frozen) -> Floats:
    return history.values.reshape(-1, len(HISTORY_COLUMNS))


def _column(model: ModelName, part: str, accuracy: bool) -> int:
    return HISTORY_COLUMNS.index(f"{model}_{part}" + "_accuracy" * accuracy)


def best_epoch(experiment: Experiment, model: ModelName) -> int | None:
    """Of those recorded, the one with the lowest loss on the held-out points."""
    rows = _rows(experiment.history)
    losses = rows[:, _column(model, "test", False)]
    return int(rows[np.nanargmin(losses), 0]) if len(rows) > 1 and not np.isnan(losses).all() else None


def stopping_at_the_best(experiment: Experiment, model: ModelName) -> Experiment:
    epoch = best_epoch(experiment, model)
    return experiment if epoch is None else replace(experiment, epoch=epoch, checkpoint=None, validated=True)


@dataclass(frozen=True, eq=False)
class Track:
    """One model in one run. Points are (epoch, value)."""

    name: Text
    model: ModelName
    # Which pin it is, if it is one.
    pin: int | None
    train: Floats
    held_out: Floats
    # What the timeline was dragged back from, and the run before this one.
    future: Floats
    future_held_out: Floats
    ghost: Floats
    # The last value on the training points, and on the held-out ones.
    last_texts: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Curves:
    tracks: tuple[Track, ...]
    held_out_name: Text
    last_epoch: float
    low: float
    high: float
    logarithmic: bool
    # The best held-out epoch and the value there, and what the loss cannot fall below.
    best: tuple[float, float] | None
    floor: float | None
    table: Numbers


def read_curves(
    states: States,
    training: Training,
    models: tuple[ModelName, ...],
    cover: Cover,
    accuracy: bool = False,
    log: bool = False,
    pins: bool = True,
) -> Curves:
    experiment, pinned = states[training.experiment], states[training.pins].runs if pins else ()
    models = tuple(model for model in models if not cover.hides(MODEL_READOUTS[model]))
    rows, ghost, spell = (
        _rows(experiment.history),
        _rows(experiment.ghost),
        show_percent if accuracy else show_model_loss,
    )
    past, future = rows[rows[:, 0] <= experiment.epoch], rows[rows[:, 0] >= experiment.epoch]

    def track(name: Text, model: ModelName, pin: int | None, *parts: Floats) -> Track:
        train, test = _column(model, "train", accuracy), _column(model, "test", accuracy)
        own, later, before = map(_thinned, parts)
        last = tuple(
            spell(own[-1, k]) if len(own) and not math.isnan(own[-1, k]) else "—" for k in (train, test)
        )
        return Track(
            name,
            model,
            pin,
            own[:, [0, train]],
            own[:, [0, test]],
            later[:, [0, train]],
            later[:, [0, test]],
            before[:, [0, train]],
            last,
        )

    tracks = [
        track(pin.name, m, k, _rows(pin.history), rows[:0], rows[:0])
        for k, pin in enumerate(pinned)
        for m in models[-1:]
    ]
    tracks += [
        track(MODEL_READOUTS[m].label, m, None, past, future, ghost[: 0 if pinned else None]) for m in models
    ]
    points = np.vstack(
        [
            np.empty((0, 2)),
            *(part for t in tracks for part in (t.train, t.held_out, t.future, t.future_held_out, t.ghost)),
        ]
    )
    values, start = points[:, 1][points[:, 1] > 0], math.log(experiment.data.classes)
    # A run that blew up leaves the top of the picture, instead of flattening all the others.
    high = 1.0 if accuracy else min(float(values.max(initial=start)), (30 if log else 3) * start)
    epoch = best_epoch(experiment, models[-1]) if models else None
    twice = experiment.settings.objective == "double-softmax" and not accuracy
    return Curves(
        tuple(tracks),
        held_out_name(experiment),
        float(points[:, 0].max(initial=10)),
        max(float(values.min(initial=start / 4)), 1e-9) if log else 0.0,
        high,
        log,
        None
        if epoch is None
        else (epoch, float(rows[rows[:, 0] == epoch][0, _column(models[-1], "test", accuracy)])),
        double_softmax_floor(experiment.data.classes) if twice else None,
        _table(past, models, held_out_name(experiment), accuracy),
    )


def _table(rows: Floats, models: tuple[ModelName, ...], held_out: Message, accuracy: bool) -> Numbers:
    parts, spell = (
        {"train": Message("train"), "test": held_out},
        show_percent if accuracy else show_model_loss,
    )
    titles = [
        Message("{model}, {points}", model=MODEL_READOUTS[m].label, points=p)
        for m in models
        for p in parts.values()
    ]
    indices = [_column(model, part, accuracy) for model in models for part in parts]
    picked = np.unique(np.linspace(0, len(rows) - 1, min(len(rows), 6)).round().astype(int))
    body = [
        [str(int(row[0])), *("—" if math.isnan(row[i]) else spell(row[i]) for i in indices)]
        for row in rows[picked].tolist()
    ]
    return [[Message("Epoch"), *titles], *body]


def _thinned(rows: Floats) -> Floats:
    """Fewer rows, closer together at the start, where the loss falls fastest."""
    if len(rows) <= _DRAWN_ROWS:
        return rows
    step = 1 + len(rows) // _DRAWN_ROWS
    return np.vstack([rows[:20], rows[20:-1:step], rows[-1:]])
