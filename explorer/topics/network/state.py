"""The runs that the Network page can show, the unit that it is looking at, and changes made to it."""

import math
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.checks import check_number
from explorer.data.split import Recipe, make_data
from explorer.limits import MAX_WEIGHT
from explorer.messages import Message
from explorer.runs.events import ModelName, SetWeight
from explorer.runs.experiment import Experiment
from explorer.runs.inspection import followed_example
from explorer.runs.run import layer_sizes
from explorer.runs.settings import Settings
from explorer.runs.snapshot import Snapshot
from explorer.topics.boundaries.state import TRAINING as BOUNDARIES_TRAINING
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey, States
from explorer.topics.training.keys import Training
from explorer.topics.training.maps import MapOptions, check_drawable
from explorer.topics.training.pins import Pins
from explorer.topics.training.stored import with_stored_training
from explorer.values import Index, Record, Value, replace

PHASES = 5
INPUTS_IN_VIEW = 8
TRAINED_RINGS = "rings-trained.npz"
_SMALL_EPOCHS = 1500
# Whose run the page shows: its own small network, or the one from the Boundaries page.
Source = Literal["small", "boundaries"]


def untrained_rings() -> Experiment:
    """The small network before training: three ReLU units, for two rings.

    With this seed all three units stay alive, and their lines end up well apart.
    """
    settings = Settings(hidden=(3,), l2=0.002, seed=1)
    return Experiment(make_data(Recipe("rings", classes=2)), settings, epoch_limit=_SMALL_EPOCHS)


def _trained_rings() -> Experiment:
    return with_stored_training(untrained_rings(), TRAINED_RINGS)


SMALL_TRAINING = Training(
    experiment=StateKey("small_experiment", Experiment, check_drawable, _trained_rings),
    options=StateKey("small_maps", MapOptions, MapOptions.check),
    pins=StateKey("small_pins", Pins, Pins.check),
    epochs_per_second=BOUNDARIES_TRAINING.epochs_per_second,
    round_of_epochs=_SMALL_EPOCHS,
    replays_opening=True,
)
TRAININGS: dict[Source, Training] = {"small": SMALL_TRAINING, "boundaries": BOUNDARIES_TRAINING}


class NetworkOptions(Value, frozen=True):
    """What the Network page has chosen to look at."""

    source: Source = "small"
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


def shown_training(states: States) -> Training:
    """The run that the Network page shows. A card finds the same one as `scene.training`."""
    return TRAININGS[states[NETWORK_OPTIONS].source]


def with_source(states: States, source: Source) -> States:
    """The states with the Network page on another run. Both runs stay as they are."""
    return states.having(NETWORK_OPTIONS, replace(states[NETWORK_OPTIONS], source=source))


def shown_with(index: int, count: int, size: int = INPUTS_IN_VIEW) -> range:
    """The indices that are in view together with this one."""
    start = min(index, count - 1) // size * size
    return range(start, min(start + size, count))


class ChosenUnit(Record, frozen=True):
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
        experiment, maps = shown_training(states).mapped_run(states)
        sizes = layer_sizes(experiment, options.model)
        layer = len(sizes) - 2 if view == "matrices" else min(options.layer, len(sizes) - 2)
        unit = (
            _working_unit(snapshot, options.model, maps.probe_in(snapshot.data)[0], layer)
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
    dead = snapshot.dead_units(model)
    if layer >= len(dead):
        return 0
    points = {probe}
    if snapshot.data.can_train:
        example, _ = followed_example(snapshot, probe)
        points.add(tuple(snapshot.data.points[example].tolist()))
    # A unit gains one for each point that it is on for. A dead one loses more than it could gain.
    merit = np.where(dead[layer], -3, 0)
    for point in points:
        merit += snapshot.values_at(model, point)[layer + 1] != 0
    return int(merit.argmax())


def with_small_network(states: States) -> States:
    """The states with the page on its own network, which has few enough units to follow each one."""
    options = replace(states[NETWORK_OPTIONS], source="small", model="hidden", layer=0, unit=None)
    return states.having(NETWORK_OPTIONS, options)


def with_weight(states: States, chosen: ChosenUnit, row: int, place: int, value: float) -> States:
    """Set the weight of one of the inputs in view. Past them comes the bias."""
    check_number(Message("A weight"), value, -MAX_WEIGHT, MAX_WEIGHT)
    key = shown_training(states).experiment
    experiment = states[key]
    column = chosen.inputs[place] if place < len(chosen.inputs) else chosen.input_count
    event = SetWeight(experiment.epoch, states[NETWORK_OPTIONS].model, chosen.layer, row, column, value)
    return states.having(key, experiment.after(event))


UNITS = Readout("units", Message("Hidden units"))
