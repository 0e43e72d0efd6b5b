"""One point's forward pass through a network, and the backward pass that a training step adds to it.

`depth` counts the columns of a diagram: the inputs are at depth 0, and the logits at the last depth. `layer`
counts the matrices of weights, so layer 0 leads from depth 0 to depth 1.
"""

import math
from itertools import pairwise, zip_longest

import numpy as np

from explorer.arrays import Floats, finite
from explorer.data.split import SplitData
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.network import Network, parameter_count
from explorer.notation.numbers import show, show_model_loss
from explorer.notation.prediction import probability_texts
from explorer.notation.symbols import numbered
from explorer.runs.events import ModelName
from explorer.runs.inspection import StepTrace, layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.network.layers import PARAMETER_COUNT
from explorer.topics.network.phases import ERROR_APPEARS, LOSS_APPEARS, Phase
from explorer.topics.network.state import INPUTS_IN_VIEW, UNITS, ChosenUnit, shown_with
from explorer.topics.readings import Bars, Numbers, as_tuple
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.training.plane import Plane, bounds_of
from explorer.topics.training.readings import classes_of
from explorer.topics.training.regions import grid_inputs, relative
from explorer.values import Record, replace

# A unit's small map is computed on a square grid with so many points each way.
TILE_SIDE = 22
# The share of its time in a layer that the error spends on the edges. The rest is for the derivatives.
_ON_THE_EDGES = 0.65
# The classes of the example with four outputs. A data set stores names in one language only.
_FOUR_OUTPUTS = (Message("cat"), Message("dog"), Message("chick"), Message("other"))


def output_classes(data: SplitData, target: int | None = None) -> Classes:
    """The data's classes. Those of the built-in example are translated, and a person's own never are."""
    classes = classes_of(data, target)
    if not data.recipe.is_own and classes.names == tuple(map(str, _FOUR_OUTPUTS)):
        return replace(classes, names=_FOUR_OUTPUTS)
    return classes


def value_name(snapshot: Snapshot, depth: int, index: int) -> str:
    """The symbol of an input at depth 0, and after that of a hidden unit's activation."""
    if depth == 0:
        return snapshot.input_symbols[index]
    return numbered("h", index)


def unit_name(snapshot: Snapshot, chosen: ChosenUnit) -> Message:
    if chosen.is_output:
        return Message("Output {name}", name=output_classes(snapshot.data).short_name(chosen.unit))
    return Message("Layer {layer}, unit {unit}", layer=chosen.layer + 1, unit=chosen.unit + 1)


def output_bars(snapshot: Snapshot, z: Floats, label: int | None, cover: Cover) -> Bars:
    """The probabilities that softmax makes of the logits z."""
    log_a = log_softmax(z)
    heights = () if cover.hides(SOFTMAX) else as_tuple(np.exp(log_a))
    texts = cover.texts(SOFTMAX, probability_texts(log_a))
    return Bars(output_classes(snapshot.data, label), heights, texts)


def unit_tiles(snapshot: Snapshot, network: Network, plane: Plane) -> list[Floats]:
    """For the inputs and each hidden layer, each unit's value across the map, scaled to lie within ±1."""
    bounds = bounds_of(snapshot.experiment.data, plane.axes)
    inputs = grid_inputs(plane, bounds, TILE_SIDE, TILE_SIDE)
    depths = list(range(len(network.layers)))
    layers = finish(layer_values(plane.folded(network), inputs, depths))
    if plane.held:
        # A feature that is held still has a blank map. The two axes and the extra inputs vary.
        varying = [*plane.axes, *range(len(plane.held), network.sizes[0])]
        layers[0] = np.zeros((network.sizes[0], inputs.shape[1]), np.float32)
        layers[0][varying] = inputs
    return [relative(values).reshape(-1, TILE_SIDE, TILE_SIDE) for values in layers]


class Traffic(Record, frozen=True, eq=False):
    """What travels along one layer's edges: each edge's share of the most, and how far along it is."""

    layer: int
    shares: Floats
    # From 0 at the source to 1 at the target. Below 0, the error is passing through the source's activation.
    position: float
    # On the way back, the derivative of each source's activation. It is None on the way forward.
    derivatives: Floats | None = None


class Flow(Record, frozen=True, eq=False):
    """What a diagram writes beside each unit and draws on each edge."""

    # For each depth: its values, or its errors δ once the backward pass has reached it.
    values: list[Floats]
    # The first depth that holds errors. It is past the last if none does.
    first_error_depth: int
    # For each layer, its weights or their changes, as shares of the largest.
    edges: list[Floats]
    outputs: Bars
    input_symbols: tuple[str, ...]
    cover: Cover
    # Each layer's weights W, to be written on the edges. It is None during a step, which needs the room.
    weights: list[Floats] | None = None
    # During a step: the depth that the forward pass has reached, and what is on its way.
    reached: float = math.inf
    traffic: Traffic | None = None
    # Whether the edges show the changes of the weights.
    shows_changes: bool = False
    # None until the targets and the loss have appeared.
    loss: str | None = None

    @property
    def last_depth(self) -> int:
        return len(self.values) - 1

    def holds_errors(self, depth: int) -> bool:
        return depth >= self.first_error_depth

    def text(self, depth: int, index: int) -> str:
        """The number beside one unit."""
        text = show(self.values[depth].item(index)) if depth <= self.reached else ""
        if depth == 0:
            return text
        return self.cover.text(SCORES if depth == self.last_depth else UNITS, text)

    def numbers(self, chosen: ChosenUnit) -> Numbers:
        """A column for each depth, with the units that are in view, and one with each layer's parameters."""
        columns: list[list[Text]] = []
        for depth, values in enumerate(self.values):
            most = MAX_SHOWN_CLASSES if depth == self.last_depth else INPUTS_IN_VIEW
            in_view = shown_with(chosen.in_view(depth), len(values), most)
            columns.append([self._column_title(depth), *(self.text(depth, index) for index in in_view)])
        columns.append([SOFTMAX.label, *self.outputs.texts])
        counts = [str(parameter_count(layer)) for layer in pairwise(chosen.sizes)]
        columns.append([Message("Parameters of each layer"), *self.cover.texts(PARAMETER_COUNT, counts)])
        return list(zip_longest(*columns, fillvalue=""))

    def _column_title(self, depth: int) -> Text:
        if depth == 0:
            return Message("Inputs")
        layer = Message("Layer {number}", number=depth)
        if self.holds_errors(depth):
            return Message("{layer} δ", layer=layer)
        return SCORES.label if depth == self.last_depth else layer


def read_flow(
    snapshot: Snapshot, model: ModelName, values: list[Floats], label: int | None, cover: Cover
) -> Flow:
    """The forward pass of one point, whose `values` at each depth are given."""
    weights = [W for W, _ in snapshot.networks[model].layers]
    return Flow(
        values=values,
        first_error_depth=len(values),
        edges=[_shares(W) for W in weights],
        outputs=output_bars(snapshot, values[-1], label, cover),
        input_symbols=snapshot.input_symbols,
        cover=cover,
        weights=weights,
    )


def read_step_flow(snapshot: Snapshot, trace: StepTrace, progress: float, cover: Cover) -> Flow:
    """A training step after `progress` of its five phases."""
    layers = len(trace.before)
    label = int(snapshot.data.labels[trace.example])
    outputs = output_bars(snapshot, trace.values[-1], label, cover)
    if progress < Phase.LOSS:
        outputs = Bars(outputs.classes, (), ("",) * len(outputs.texts))
    loss = None
    if progress > LOSS_APPEARS:
        loss = cover.text(SOFTMAX, show_model_loss(trace.loss))
    traffic = _traffic(trace, progress)
    first_error_depth = _first_error_depth(layers, progress, traffic)
    return Flow(
        # The inputs have no error, so the errors at a depth are those of the layer before it.
        values=[*trace.values[:first_error_depth], *trace.deltas[first_error_depth - 1 :]],
        first_error_depth=first_error_depth,
        edges=_step_edges(trace, progress),
        outputs=outputs,
        input_symbols=snapshot.input_symbols,
        cover=cover,
        reached=min(progress, 1) * layers,
        traffic=traffic,
        shows_changes=progress > Phase.UPDATE,
        loss=loss,
    )


def _traffic(trace: StepTrace, progress: float) -> Traffic | None:
    """The terms weight × input on their way forward, or the terms weight × δ on their way back."""
    layers = len(trace.before)
    if Phase.FORWARD < progress < Phase.LOSS:
        layers_done, position = divmod(progress * layers, 1)
        layer = int(layers_done)
        W = trace.before[layer][:, :-1]
        return Traffic(layer, _shares(W * trace.values[layer]), position)
    if Phase.BACKWARD < progress < Phase.UPDATE and layers > 1:
        # The error goes back through every layer but the first.
        layers_done, part = divmod((progress - Phase.BACKWARD) * (layers - 1), 1)
        layer = layers - 1 - int(layers_done)
        W = trace.before[layer][:, :-1]
        shares = _shares(W * trace.deltas[layer][:, np.newaxis])
        return Traffic(layer, shares, 1 - part / _ON_THE_EDGES, trace.slopes[layer - 1])
    return None


def _first_error_depth(layers: int, progress: float, traffic: Traffic | None) -> int:
    if progress < ERROR_APPEARS:
        return layers + 1
    if progress <= Phase.BACKWARD:
        return layers
    if traffic:
        return traffic.layer + 1
    return 1


def _step_edges(trace: StepTrace, progress: float) -> list[Floats]:
    """The weights, or during the update their changes, which grow from nothing."""
    if progress <= Phase.UPDATE:
        return [_shares(matrix[:, :-1]) for matrix in trace.before]
    grown = progress - Phase.UPDATE
    changes = [after - before for before, after in zip(trace.before, trace.after, strict=True)]
    return [grown * _shares(change[:, :-1]) for change in changes]


def _shares(numbers: Floats) -> Floats:
    """The numbers as shares of the largest in size."""
    numbers = finite(numbers)
    largest = np.abs(numbers).max()
    if largest == 0:
        return numbers
    return np.asarray(numbers / largest)
