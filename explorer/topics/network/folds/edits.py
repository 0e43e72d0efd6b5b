"""Changes to the first hidden layer in the middle of a run. Each leaves all other weights as they are."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from explorer.checks import check_choice, check_number, check_whole
from explorer.limits import MAX_UNITS, MAX_WEIGHT
from explorer.messages import InputError, Message
from explorer.nn.activations import ACTIVATIONS
from explorer.runs.events import Event, Rewire, SetWeight
from explorer.runs.experiment import Experiment
from explorer.runs.run import layer_sizes
from explorer.values import replace

# Each new unit faces this much further round than the last, so that no two are ever parallel.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
# A new unit's steepness, and how far its line is from the middle of the data, in standard deviations.
_NEW_STEEPNESS = 1.5
_NEW_DISTANCE = 0.5
# Its weight in a class's logit is large enough to show. One into another hidden layer must not swamp it.
_NEW_WEIGHT_IN_A_LOGIT = 3.0
_NEW_WEIGHT_IN_A_LAYER = 0.1


class Entry(NamedTuple):
    """A new value for one entry of a layer's matrix [W b] in the hidden model."""

    layer: int
    row: int
    column: int
    value: float


def wiring_at(experiment: Experiment, epoch: int) -> Rewire:
    """The shape that the network had at an epoch, as the change that would give it that shape now."""
    settings = experiment.settings_at(epoch)
    if not settings.hidden:
        raise InputError("This model has no hidden layer")
    return Rewire(experiment.epoch, settings.hidden[0], settings.activation, experiment.units_off_at(epoch))


def present_wiring(experiment: Experiment) -> Rewire:
    return wiring_at(experiment, experiment.epoch)


def has_a_new_activation(experiment: Experiment) -> bool:
    """Whether the activation function has been changed since the last epoch of training."""
    if experiment.epoch == 0:
        return False
    return experiment.current_settings.activation != experiment.settings_at(experiment.epoch - 1).activation


def with_entries(experiment: Experiment, entries: Iterable[Entry]) -> Experiment:
    """The run with some weights or biases set by hand, at its present epoch."""
    sizes = layer_sizes(experiment, "hidden")
    for layer, row, column, value in entries:
        check_whole("layer", layer, 0, len(sizes) - 2)
        check_whole("row", row, 0, sizes[layer + 1] - 1)
        check_whole("column", column, 0, sizes[layer])
        check_number(Message("A weight"), value, -MAX_WEIGHT, MAX_WEIGHT)
        edit = SetWeight(experiment.epoch, "hidden", layer, row, column, float(value))
        # A drag sets the same entry many times, and only its last value matters.
        kept = tuple(event for event in experiment.events if not _sets_the_same_entry(event, edit))
        experiment = replace(experiment, events=kept).after(edit)
    return experiment


def _sets_the_same_entry(event: Event, edit: SetWeight) -> bool:
    return isinstance(event, SetWeight) and replace(event, value=edit.value) == edit


def with_activation(experiment: Experiment, activation: str) -> Experiment:
    """The run with another activation function in every hidden layer."""
    check_choice("activation", activation, ACTIVATIONS)
    return _rewired(experiment, replace(present_wiring(experiment), activation=activation))


def with_units_off(experiment: Experiment, units: Iterable[int]) -> Experiment:
    """The run with just these units switched off."""
    wiring = present_wiring(experiment)
    off = tuple(sorted(set(units)))
    for unit in off:
        check_whole(Message("Hidden units"), unit, 0, wiring.units - 1)
    return _rewired(experiment, replace(wiring, off=off))


def with_unit_switched(experiment: Experiment, unit: int, is_on: bool) -> Experiment:
    off = set(present_wiring(experiment).off)
    return with_units_off(experiment, off - {unit} if is_on else off | {unit})


def with_unit_count(experiment: Experiment, count: int) -> Experiment:
    """The run with units added until there are so many. Their weights are 0, so they change nothing yet."""
    wiring = present_wiring(experiment)
    check_whole(Message("Hidden units"), count, wiring.units, MAX_UNITS)
    # The next layer's biases come after its weights, so any that were set at this epoch move along.
    events = list(experiment.events)
    for index, event in enumerate(events):
        if not isinstance(event, SetWeight) or event.epoch != experiment.epoch:
            continue
        if event.model == "hidden" and event.layer == 1 and event.column == wiring.units:
            events[index] = replace(event, column=count)
    return _rewired(replace(experiment, events=tuple(events)), replace(wiring, units=count))


def with_new_unit(experiment: Experiment, axes: tuple[int, ...], raised_class: int) -> Experiment:
    """The run with one more unit, whose line crosses the map of these features and raises a class's logit."""
    unit = present_wiring(experiment).units
    experiment = with_unit_count(experiment, unit + 1)
    sizes = layer_sizes(experiment, "hidden")
    angle = unit * _GOLDEN_ANGLE
    entries = [Entry(0, unit, sizes[0], -_NEW_STEEPNESS * _NEW_DISTANCE)]
    for feature, share in zip(axes, (math.cos(angle), math.sin(angle)), strict=False):
        entries.append(Entry(0, unit, feature, round(_NEW_STEEPNESS * share, 2)))
    if len(experiment.settings.hidden) == 1:
        entries.append(Entry(1, raised_class, unit, _NEW_WEIGHT_IN_A_LOGIT))
    else:
        entries += [Entry(1, row, unit, _NEW_WEIGHT_IN_A_LAYER) for row in range(sizes[2])]
    return with_entries(experiment, entries)


def _rewired(experiment: Experiment, wiring: Rewire) -> Experiment:
    """The run with this shape from now on. An epoch needs one such change, or none if it is taken back."""
    if wiring == present_wiring(experiment):
        return experiment
    changed = experiment.after(wiring)
    events = [
        event for event in changed.events if not (isinstance(event, Rewire) and event.epoch == wiring.epoch)
    ]
    if wiring != wiring_at(experiment, experiment.epoch - 1):
        events.append(wiring)
    return replace(changed, events=tuple(events))
