"""What a lesson can ask about the folds, and what its clicks can do to them."""

import math
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from explorer.limits import MAX_UNITS
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact
from explorer.notation.symbols import numbered
from explorer.runs.events import Rewire, SetWeight, made_at
from explorer.runs.experiment import Experiment
from explorer.text import Text
from explorer.topics.action import Action, Guess
from explorer.topics.network.folds import edits
from explorer.topics.network.folds.layer import FirstLayer
from explorer.topics.network.state import TRAININGS, UNITS, shown_training
from explorer.topics.quantity import Attempt, Measure, Quantity, Slip
from explorer.topics.softmax.state import SCORES
from explorer.topics.states import States
from explorer.values import Value, replace

_MOST_ENTRIES = 1000


def _experiment(states: States) -> Experiment:
    return states[shown_training(states).experiment]


def _of_the_layer(read: Callable[[FirstLayer, int], float], needs_logits: bool = False) -> Measure:
    """A measure of the first hidden layer. It is NaN if there is no such layer, or no such unit in it."""

    def measure(at: Attempt, unit: int) -> float:
        if at.page != "network" or at.snapshot is None or not at.snapshot.settings.hidden:
            return math.nan
        layer = FirstLayer(at.snapshot, shown_training(at.now).mapped_run(at.now).maps)
        if unit >= layer.count or (needs_logits and not layer.feeds_the_logits):
            return math.nan
        return float(read(layer, unit))

    return measure


def _unit_names(states: States) -> list[str]:
    hidden = _experiment(states).current_settings.hidden
    return [numbered("h", unit) for unit in range(hidden[0] if hidden else 1)]


def _units_on(at: Attempt, _: int) -> float:
    experiment = _experiment(at.now)
    return sum(experiment.current_settings.hidden) - len(experiment.units_off_at(experiment.epoch))


QUANTITIES = {
    "fold-activation": Quantity(
        Message("A hidden unit's activation"),
        _of_the_layer(lambda layer, unit: layer.activations[unit]),
        slips=(
            Slip(
                "fold-before-activation",
                Message("That is the weighted sum s. Apply the activation to it."),
                _of_the_layer(lambda layer, unit: layer.sums[unit]),
            ),
        ),
        subjects=_unit_names,
        spell=show,
        readouts=(UNITS.id,),
        of_the_models=True,
    ),
    "fold-sum": Quantity(
        Message("The sum of the folds"),
        _of_the_layer(lambda layer, _: layer.total, needs_logits=True),
        slips=(
            Slip(
                "fold-without-bias",
                Message("You left out the bias."),
                _of_the_layer(lambda layer, _: layer.total - layer.output_row[-1], needs_logits=True),
            ),
        ),
        spell=show,
        readouts=(SCORES.id,),
        of_the_models=True,
    ),
    "units-on": Quantity(Message("Hidden units that are on"), _units_on, spell=show_exact),
}


class Refolding(Value, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one click changes in the network, keeping its other weights. What is None stays as it is."""

    units: int | None = None
    activation: str | None = None
    off: Annotated[tuple[int, ...], Meta(max_length=MAX_UNITS)] | None = None
    weights: Annotated[tuple[edits.Entry, ...], Meta(max_length=_MOST_ENTRIES)] = ()


def _refold(states: States, change: Refolding) -> States:
    experiment = _experiment(states)
    if change.units is not None:
        experiment = edits.with_unit_count(experiment, change.units)
    if change.activation is not None:
        experiment = edits.with_activation(experiment, change.activation)
    if change.off is not None:
        experiment = edits.with_units_off(experiment, change.off)
    return states.having(shown_training(states).experiment, edits.with_entries(experiment, change.weights))


def _describe(_: States, change: Refolding) -> list[Text]:
    lines: list[Text] = []
    if change.units is not None:
        lines.append(Message("{label} → {value}", label=Message("Hidden units"), value=change.units))
    if change.activation is not None:
        lines.append(Message("{label} → {value}", label=Message("Activation"), value=change.activation))
    if change.off is not None:
        names = ", ".join(numbered("h", unit) for unit in change.off) or "—"
        lines.append(Message("{label} → {value}", label=Message("Units that are off"), value=names))
    if change.weights:
        lines.append(Message("Weights set by hand: {count}", count=len(change.weights)))
    return lines


def _guess(before: States, after: States) -> Guess[Refolding] | None:
    """What an author has changed by hand, if the run has kept its start and its epoch."""
    key = shown_training(after).experiment
    old = before[key]
    new = after[key]
    if old.events == new.events or not new.settings.hidden:
        return None
    if old.epoch != new.epoch or old.data != new.data or old.settings != new.settings:
        return None
    was = edits.present_wiring(old)
    now = edits.present_wiring(new)
    added = [event for event in made_at(new.events, new.epoch) if event not in old.events]
    change = Refolding(
        units=None if now.units == was.units else now.units,
        activation=None if now.activation == was.activation else now.activation,
        off=None if now.off == was.off else now.off,
        weights=tuple(
            edits.Entry(event.layer, event.row, event.column, event.value)
            for event in added
            if isinstance(event, SetWeight) and event.model == "hidden"
        ),
    )
    if change == Refolding():
        return None
    others = [event for event in added if not isinstance(event, Rewire | SetWeight)]
    return Guess(change, after.having(key, replace(new, events=(*old.past_events, *others))))


REFOLD: Action[Refolding] = Action(
    name="refold",
    argument_type=Refolding,
    changes=tuple(training.experiment for training in TRAININGS.values()),
    check=_refold,
    apply=_refold,
    describe=_describe,
    guess=_guess,
)
