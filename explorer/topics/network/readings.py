"""One point's way through a network, at rest or during a training step."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.notation.numbers import show, show_model_loss
from explorer.notation.prediction import probability_texts
from explorer.notation.symbols import numbered
from explorer.runs.events import ModelName
from explorer.runs.inspection import StepTrace, layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.network.state import UNITS, ChosenUnit, shown_with
from explorer.topics.readings import Bars, Numbers, as_tuple
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.training.plane import Plane, bounds_of
from explorer.topics.training.readings import classes_of
from explorer.topics.training.regions import grid_inputs, relative

TILE_SIDE = 22
# The share of its time in a layer that the error spends on the edges. The rest is for the slopes.
_ON_THE_EDGES = 0.65


def value_name(snapshot: Snapshot, depth: int, index: int) -> str:
    """An input at depth 0, and after that a hidden unit's activation."""
    return snapshot.input_symbols[index] if depth == 0 else numbered("h", index)


def unit_name(snapshot: Snapshot, chosen: ChosenUnit) -> Message:
    if chosen.is_output:
        return Message("Output {name}", name=classes_of(snapshot.data).short_name(chosen.unit))
    return Message("Layer {layer}, unit {unit}", layer=chosen.layer + 1, unit=chosen.unit + 1)


def output_bars(snapshot: Snapshot, z: Floats, label: int | None, cover: Cover) -> Bars:
    log_a = log_softmax(z)
    texts = cover.texts(SOFTMAX, probability_texts(log_a))
    return Bars(
        classes_of(snapshot.data, label), () if cover.hides(SOFTMAX) else as_tuple(np.exp(log_a)), texts
    )


def unit_tiles(snapshot: Snapshot, network: Network, plane: Plane) -> list[Floats]:
    """For the inputs and each hidden layer, each unit's small map, from −1 to 1."""
    bounds = bounds_of(snapshot.experiment.data, plane.axes)
    inputs = grid_inputs(plane, bounds, TILE_SIDE, TILE_SIDE)
    layers = finish(layer_values(plane.folded(network), inputs, list(range(len(network.layers)))))
    if plane.held:
        # A feature that is held still has a blank map.
        layers[0] = np.zeros((network.sizes[0], inputs.shape[1]), np.float32)
        layers[0][[*plane.axes, *range(len(plane.held), network.sizes[0])]] = inputs
    return [relative(values).reshape(-1, TILE_SIDE, TILE_SIDE) for values in layers]


@dataclass(frozen=True, eq=False)
class Flow:
    """What a diagram writes beside each unit and draws on each edge."""

    # For each layer from the inputs to the logits: its values, or its δ once the error has reached it.
    values: list[Floats]
    first_delta: int
    # For each layer, its weights or their changes, as shares of the largest.
    edges: list[Floats]
    outputs: Bars
    input_symbols: tuple[str, ...]
    cover: Cover
    # During a step: how many layers have their values yet, and the shares that are on their way.
    reached: float = math.inf
    traffic: "Traffic | None" = None
    # Whether the edges show the changes of the weights.
    changes: bool = False
    # None until the targets and the loss have appeared.
    loss: str | None = None

    def text(self, depth: int, index: int) -> str:
        text = show(float(self.values[depth][index])) if depth <= self.reached else ""
        return self.cover.text(SCORES if depth == len(self.values) - 1 else UNITS, text) if depth else text

    def numbers(self, chosen: ChosenUnit) -> Numbers:
        """Each layer's units that are in view."""
        columns: list[list[Text]] = []
        for depth, values in enumerate(self.values):
            last = depth == len(self.values) - 1
            shown = shown_with(chosen.in_view(depth), len(values), 10 if last else 8)
            title = Message("Layer {number}", number=depth) if depth else Message("Inputs")
            title = (
                Message("{layer} δ", layer=title)
                if depth >= self.first_delta
                else SCORES.label
                if last
                else title
            )
            columns.append([title, *(self.text(depth, index) for index in shown)])
        columns.append([SOFTMAX.label, *self.outputs.texts])
        return [[c[row] if row < len(c) else "" for c in columns] for row in range(max(map(len, columns)))]


def read_flow(
    snapshot: Snapshot, model: ModelName, values: list[Floats], label: int | None, cover: Cover
) -> Flow:
    edges = [_shares(W) for W, _ in snapshot.networks[model].layers]
    return Flow(
        values,
        len(values),
        edges,
        output_bars(snapshot, values[-1], label, cover),
        snapshot.input_symbols,
        cover,
    )


@dataclass(frozen=True, eq=False)
class Traffic:
    """What travels along one layer's edges: each edge's share of the most, and how far along it is."""

    layer: int
    shares: Floats
    # From 0 at the source to 1 at the target. Below 0, the error is passing through the sources' slopes.
    position: float
    slopes: Floats | None = None


def read_step_flow(snapshot: Snapshot, trace: StepTrace, progress: float, cover: Cover) -> Flow:
    """`progress` counts the phases: forward, the loss, the error, backward and the update."""
    layers, label = len(trace.before), int(snapshot.data.labels[trace.example])
    weights, traffic, reached = [matrix[:, :-1] for matrix in trace.before], None, min(progress, 1) * layers
    first_delta = layers + 1 if progress < 2.5 else layers if progress <= 3 else 1
    if 0 < progress < 1:
        layer = int(reached)
        traffic = Traffic(layer, _shares(weights[layer] * trace.values[layer]), reached - layer)
    elif 3 < progress < 4 and layers > 1:
        done, part = divmod((progress - 3) * (layers - 1), 1)
        layer = first_delta = layers - 1 - int(done)
        first_delta += 1
        shares = _shares(weights[layer] * trace.deltas[layer][:, None])
        traffic = Traffic(layer, shares, 1 - part / _ON_THE_EDGES, trace.slopes[layer - 1])
    outputs = output_bars(snapshot, trace.values[-1], label, cover)
    if progress < 1:
        outputs = Bars(outputs.classes, (), ("",) * len(outputs.texts))
    changes = [_shares(after[:, :-1] - before) for before, after in zip(weights, trace.after, strict=True)]
    edges = [change * (progress - 4) for change in changes] if progress > 4 else list(map(_shares, weights))
    values = [*trace.values[:first_delta], *trace.deltas[first_delta - 1 :]]
    loss = cover.text(SOFTMAX, show_model_loss(trace.loss)) if progress > 1.7 else None
    return Flow(
        values,
        first_delta,
        edges,
        outputs,
        snapshot.input_symbols,
        cover,
        reached,
        traffic,
        progress > 4,
        loss,
    )


def _shares(weights: Floats) -> Floats:
    finite = np.nan_to_num(weights)
    return np.asarray(finite / max(np.abs(finite).max(), 1e-300))
