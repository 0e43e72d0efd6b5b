"""Which unit of which model the Network page is looking at, and changes made to it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from explorer.checks import check_number
from explorer.limits import MAX_WEIGHT
from explorer.messages import Message
from explorer.runs.events import ModelName, SetWeight
from explorer.runs.inspection import followed_example
from explorer.runs.run import layer_sizes
from explorer.runs.snapshot import Snapshot
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value, replace

PHASES = 5
INPUTS_IN_VIEW = 8
SMALL_NETWORK = (4,)


class NetworkOptions(Value, frozen=True):
    model: ModelName = "hidden"
    # The chosen unit. Layer 0 is the first after the inputs.
    layer: Index = 0
    # None is a unit that is at work for the probe.
    unit: Index | None = None
    # An input of that unit: the one whose weight is followed, and whose neighbours are in view.
    first_input: Index = 0
    # Whether the map shows that unit.
    enlarge: bool = False
    # How many phases of the coming step have been shown.
    progress: Annotated[float, Meta(ge=0, le=PHASES)] = 1.0
    morph: Annotated[float, Meta(ge=0, le=1)] = 1.0

    @property
    def phase(self) -> int:
        return max(math.ceil(self.progress) - 1, 0)


NETWORK_OPTIONS = StateKey("network", NetworkOptions)


def shown_with(index: int, count: int, size: int = INPUTS_IN_VIEW) -> range:
    """The indices that are in view together with this one."""
    start = min(index, count - 1) // size * size
    return range(start, min(start + size, count))


@dataclass(frozen=True)
class ChosenUnit:
    """The options' choice, brought within the model."""

    sizes: tuple[int, ...]
    layer: int
    unit: int
    inputs: range
    # One of those inputs, or the bias after the last.
    weight: int

    @classmethod
    def of(cls, states: States, view: str, snapshot: Snapshot) -> "ChosenUnit":
        options = states[NETWORK_OPTIONS]
        sizes = layer_sizes(states[EXPERIMENT], options.model)
        layer = len(sizes) - 2 if view == "matrices" else min(options.layer, len(sizes) - 2)
        unit = (
            _working_unit(snapshot, options.model, states[MAPS].probe_in(snapshot.data)[0], layer)
            if options.unit is None
            else min(options.unit, sizes[layer + 1] - 1)
        )
        return cls(
            sizes,
            layer,
            unit,
            shown_with(options.first_input, sizes[layer]),
            min(options.first_input, sizes[layer]),
        )

    def in_view(self, depth: int) -> int:
        """What must be seen of the layer at this depth, where the inputs are at 0."""
        return self.unit if depth == self.layer + 1 else self.inputs.start * (depth == self.layer == 0)

    @property
    def is_output(self) -> bool:
        return self.layer == len(self.sizes) - 2

    @property
    def unit_count(self) -> int:
        return self.sizes[self.layer + 1]

    @property
    def input_count(self) -> int:
        return self.sizes[self.layer]


@lru_cache(maxsize=1)
def _working_unit(snapshot: Snapshot, model: ModelName, probe: tuple[float, ...], layer: int) -> int:
    """The first that is not off for the probe, nor for the training point that a step would follow."""
    dead = snapshot.dead_units(model)[layer : layer + 1]
    points = [probe] + (
        [snapshot.data.points[followed_example(snapshot, probe)[0]]] if snapshot.data.can_train else []
    )
    on = np.sum([snapshot.values_at(model, tuple(point))[layer + 1] != 0 for point in points], axis=0)
    return int((on - 3 * dead[0]).argmax()) if dead else 0


def with_small_network(states: States) -> States:
    """Few enough units to follow each one."""
    settings = replace(states[EXPERIMENT].current_settings, hidden=SMALL_NETWORK, activation="tanh")
    options = replace(states[NETWORK_OPTIONS], model="hidden", layer=0, unit=None)
    return states.having(EXPERIMENT, states[EXPERIMENT].with_settings(settings)).having(
        NETWORK_OPTIONS, options
    )


def with_weight(states: States, chosen: ChosenUnit, row: int, place: int, value: float) -> States:
    """Set the weight of one of the inputs in view. Past them comes the bias."""
    check_number(Message("A weight"), value, -MAX_WEIGHT, MAX_WEIGHT)
    experiment, column = (
        states[EXPERIMENT],
        chosen.inputs[place] if place < len(chosen.inputs) else chosen.input_count,
    )
    event = SetWeight(experiment.epoch, states[NETWORK_OPTIONS].model, chosen.layer, row, column, value)
    return states.having(EXPERIMENT, experiment.after(event))


UNITS = Readout("units", Message("Hidden units"))
