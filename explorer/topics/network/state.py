"""Which unit of which model the Network page is looking at, and changes made to it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from explorer.checks import check_number
from explorer.limits import MAX_WEIGHT
from explorer.messages import Message
from explorer.runs.experiment import ModelName, SetWeight
from explorer.runs.run import layer_sizes
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Readout
from explorer.values import Index, Value

PHASES = 5
INPUTS_IN_VIEW = 8


class NetworkOptions(Value, frozen=True):
    model: ModelName = "hidden"
    # The chosen unit. Layer 0 is the first after the inputs.
    layer: Index = 0
    unit: Index = 0
    first_input: Index = 0
    # Whether the map shows that unit.
    enlarge: bool = False
    phase: Annotated[int, Meta(ge=0, lt=PHASES)] = 0
    morph: Annotated[float, Meta(ge=0, le=1)] = 1.0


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

    @classmethod
    def of(cls, states: States, view: str) -> "ChosenUnit":
        options = states[NETWORK_OPTIONS]
        sizes = layer_sizes(states[EXPERIMENT], options.model)
        layer = len(sizes) - 2 if view == "matrices" else min(options.layer, len(sizes) - 2)
        return cls(
            sizes,
            layer,
            min(options.unit, sizes[layer + 1] - 1),
            shown_with(options.first_input, sizes[layer]),
        )

    @property
    def is_output(self) -> bool:
        return self.layer == len(self.sizes) - 2

    @property
    def unit_count(self) -> int:
        return self.sizes[self.layer + 1]

    @property
    def input_count(self) -> int:
        return self.sizes[self.layer]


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
