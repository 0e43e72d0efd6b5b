"""The sizes of the network on the page: whether it is a small one, and how many parameters it has."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from explorer.messages import Message
from explorer.nn.network import parameter_count
from explorer.runs.experiment import Experiment
from explorer.runs.run import layer_sizes
from explorer.text import Text
from explorer.topics.cover import Cover, Readout
from explorer.topics.network.by_hand.state import SIZES
from explorer.topics.network.state import NETWORK_OPTIONS, shown_training
from explorer.topics.quantity import Attempt, Quantity, Slip
from explorer.topics.states import States
from explorer.values import replace

if TYPE_CHECKING:
    from numpy.random import Generator

# A small network has at most one hidden layer, and no layer wider than this.
_MOST_UNITS_IN_A_SMALL_LAYER = 4
_MOST_SIZES_OF_A_SMALL_NETWORK = 3
# A second try at a count has hidden layers of widths between these.
_NARROWEST_DRAWN_LAYER = 2
_WIDEST_DRAWN_LAYER = 12

PARAMETER_COUNT = Readout("parameter-count", Message("Number of parameters"))


def shown_sizes(states: States) -> tuple[int, ...]:
    """The number of inputs, of units in each hidden layer and of classes, for the run that is shown."""
    experiment = states[shown_training(states).experiment]
    return layer_sizes(experiment, states[NETWORK_OPTIONS].model)


def shows_a_small_network(states: States) -> bool:
    """Whether the page shows its own network, and that is still small enough to show every weight."""
    if states[NETWORK_OPTIONS].source != "small":
        return False
    sizes = shown_sizes(states)
    return len(sizes) <= _MOST_SIZES_OF_A_SMALL_NETWORK and max(sizes) <= _MOST_UNITS_IN_A_SMALL_LAYER


def steps_by_hand(states: States) -> bool:
    """Whether Backpropagation shows the example by hand, and not a step of the run from Boundaries."""
    return states[NETWORK_OPTIONS].source == "small"


def layer_parameters(inputs: int, units: int, cover: Cover) -> list[Text]:
    """A layer's count of parameters, from the fullest wording to the shortest. It is empty while covered."""
    if cover.hides(PARAMETER_COUNT):
        return []
    count = parameter_count((inputs, units))
    arithmetic = f"{units}×{inputs} + {units} = {count}"
    return [Message("{count} parameters", count=arithmetic), arithmetic, str(count)]


def total_parameters(sizes: Sequence[int], cover: Cover) -> Text:
    """The whole network's count of parameters, as the sum of its layers' counts."""
    total = cover.text(PARAMETER_COUNT, str(parameter_count(sizes)))
    if not total:
        return ""
    counts = [str(parameter_count(layer)) for layer in pairwise(sizes)]
    if len(counts) > 1 and not cover.hides(PARAMETER_COUNT):
        total = f"{' + '.join(counts)} = {total}"
    return Message("{count} parameters", count=total)


def _sizes_asked_about(at: Attempt) -> tuple[int, ...]:
    if at.view == "backpropagation" and steps_by_hand(at.now):
        return SIZES
    return shown_sizes(at.now)


def _weight_count(at: Attempt, _: int) -> float:
    return sum(inputs * units for inputs, units in pairwise(_sizes_asked_about(at)))


def _with_one_bias_a_layer(at: Attempt, index: int) -> float:
    layers = len(_sizes_asked_about(at)) - 1
    return _weight_count(at, index) + layers


def _with_biases_for_the_inputs(at: Attempt, index: int) -> float:
    return _weight_count(at, index) + sum(_sizes_asked_about(at))


def _with_other_sizes(states: States, rng: "Generator") -> States:
    """The states with an untrained network of other widths. A small network stays small."""
    key = shown_training(states).experiment
    settings = states[key].current_settings
    widest = _MOST_UNITS_IN_A_SMALL_LAYER if shows_a_small_network(states) else _WIDEST_DRAWN_LAYER
    hidden = rng.integers(_NARROWEST_DRAWN_LAYER, widest, len(settings.hidden), endpoint=True)
    return states.having(key, Experiment(states[key].data, replace(settings, hidden=tuple(hidden.tolist()))))


QUANTITIES = {
    "parameter-count": Quantity(
        PARAMETER_COUNT.label,
        lambda at, _: parameter_count(_sizes_asked_about(at)),
        (
            Slip("no-biases", Message("Those are the weights. The biases count too."), _weight_count),
            Slip("one-bias-a-layer", Message("Each unit has a bias of its own."), _with_one_bias_a_layer),
            Slip("input-biases", Message("The inputs have no biases."), _with_biases_for_the_inputs),
        ),
        spell=lambda count: f"{count:.0f}",
        readouts=(PARAMETER_COUNT.id,),
        new_numbers=_with_other_sizes,
    )
}
