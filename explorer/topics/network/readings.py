"""One point's way through a network, and one training step in five phases."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_model_loss
from explorer.notation.prediction import probability_texts
from explorer.notation.symbols import numbered
from explorer.runs.experiment import ModelName
from explorer.runs.inspection import StepTrace, layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text, one_line
from explorer.topics.boundaries.readings import classes_of
from explorer.topics.boundaries.regions import grid_inputs, relative
from explorer.topics.network.state import UNITS, ChosenUnit, shown_with
from explorer.topics.readings import Bars, Numbers, as_tuple
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.topic import Cover

TILE_SIDE = 22


def value_name(snapshot: Snapshot, depth: int, index: int) -> str:
    """An input at depth 0, and after that a hidden unit's activation."""
    return snapshot.input_symbols[index] if depth == 0 else numbered("a", index)


def unit_name(snapshot: Snapshot, chosen: ChosenUnit) -> Message:
    if chosen.is_output:
        return Message("Output {name}", name=classes_of(snapshot.data).short_name(chosen.unit))
    return Message("Layer {layer}, unit {unit}", layer=chosen.layer + 1, unit=chosen.unit + 1)


def output_bars(snapshot: Snapshot, z: Floats, label: int | None, cover: Cover) -> Bars:
    log_a = log_softmax(z)
    texts = tuple(cover.text(SOFTMAX, text) for text in probability_texts(log_a))
    return Bars(
        classes_of(snapshot.data, label), () if cover.hides(SOFTMAX) else as_tuple(np.exp(log_a)), texts
    )


def unit_tiles(snapshot: Snapshot, model: ModelName) -> list[Floats]:
    """For the inputs and each hidden layer, each unit's small map, from −1 to 1."""
    network, bounds = snapshot.networks[model], snapshot.experiment.data.bounds
    inputs = grid_inputs(snapshot.encoded.encoder, bounds, TILE_SIDE, TILE_SIDE)
    layers = finish(layer_values(network, inputs, list(range(len(network.layers)))))
    return [relative(values).reshape(-1, TILE_SIDE, TILE_SIDE) for values in layers]


@dataclass(frozen=True, eq=False)
class Flow:
    """What a diagram writes beside each unit and draws on each edge."""

    phase: int
    # For each layer from the inputs to the logits: its values, or its δ once the error has reached it.
    values: list[Floats]
    first_delta: int
    # For each layer, its weights or their changes, as shares of the largest.
    edges: list[Floats]
    outputs: Bars
    input_symbols: tuple[str, ...]
    cover: Cover

    def text(self, depth: int, index: int) -> str:
        text = show(float(self.values[depth][index]))
        return self.cover.text(SCORES if depth == len(self.values) - 1 else UNITS, text) if depth else text

    def numbers(self, chosen: ChosenUnit) -> Numbers:
        """Each layer's units that are in view."""
        columns: list[list[Text]] = []
        for depth, values in enumerate(self.values):
            last = depth == len(self.values) - 1
            shown = shown_with(chosen.unit * (depth == chosen.layer + 1), len(values), 10 if last else 8)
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
        0,
        values,
        len(values),
        edges,
        output_bars(snapshot, values[-1], label, cover),
        snapshot.input_symbols,
        cover,
    )


def read_step_flow(snapshot: Snapshot, trace: StepTrace, phase: int, cover: Cover) -> Flow:
    first_delta = len(trace.values) if phase < 2 else len(trace.values) - 1 if phase == 2 else 1
    values = [*trace.values[:first_delta], *trace.deltas[first_delta - 1 :]]
    matrices = [
        after - before if phase == 4 else before
        for before, after in zip(trace.before, trace.after, strict=True)
    ]
    outputs = output_bars(snapshot, trace.values[-1], int(snapshot.data.labels[trace.example]), cover)
    edges = [_shares(matrix[:, :-1]) for matrix in matrices]
    return Flow(phase, values, first_delta, edges, outputs, snapshot.input_symbols, cover)


def _shares(weights: Floats) -> Floats:
    finite = np.nan_to_num(weights)
    return np.asarray(finite / max(np.abs(finite).max(), 1e-300))


@dataclass(frozen=True)
class Phase:
    words: Text
    headings: list[Text]
    rows: list[tuple[Text, list[str]]]


def read_phase(snapshot: Snapshot, trace: StepTrace, phase: int, chosen: ChosenUnit) -> Phase:
    if phase < 3:
        return _outputs(snapshot, trace, phase)
    return (_backward if phase == 3 else _update)(snapshot, trace, chosen)


def _texts(values: Floats) -> list[str]:
    return [show(value) for value in values.tolist()]


def _outputs(snapshot: Snapshot, trace: StepTrace, phase: int) -> Phase:
    names, label = (
        list(map(one_line, snapshot.data.dataset.class_names)),
        int(snapshot.data.labels[trace.example]),
    )
    a = "a", probability_texts(log_softmax(trace.values[-1]))
    y = "y", [str(int(k == label)) for k in range(len(names))]
    if phase == 0:
        x1, x2 = _texts(snapshot.data.points[trace.example])
        words = Message(
            "The batch's point nearest to the probe, ({x}, {y}) of class {name}, flows through to z and a.",
            x=x1,
            y=x2,
            name=one_line(names[label], 16),
        )
        return Phase(words, names, [("z", _texts(trace.values[-1])), a])
    if phase == 1:
        loss = show_model_loss(trace.loss)
        words = Message(
            "This point's loss is {loss}. The mean over the batch of {count} is {mean}.",
            loss=loss,
            count=trace.batch_size,
            mean=show_model_loss(trace.batch_loss),
        )
        return Phase(words, names, [a, y, ("L", [loss if k == label else "" for k in range(len(names))])])
    delta = _texts(trace.deltas[-1])
    if snapshot.settings.objective == "cross-entropy":
        return Phase(
            Message("The slope of the loss against each logit is δ = a − y."),
            names,
            [a, y, ("δ = a − y", delta)],
        )
    return Phase(
        Message("With this loss the slope δ against each logit is not a − y."), names, [a, y, ("δ", delta)]
    )


def _backward(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    if len(trace.deltas) == 1:
        words = Message("There is no hidden layer to go back through: δ is already all that is needed.")
        return Phase(
            words, list(map(one_line, snapshot.data.dataset.class_names)), [("δ", _texts(trace.deltas[-1]))]
        )
    layer = min(chosen.layer, len(trace.deltas) - 2)
    units = shown_with(chosen.unit if layer == chosen.layer else 0, len(trace.deltas[layer]))
    words = Message(
        "Each unit of layer {layer} gathers the next layer's δ through its weights, times its own slope.",
        layer=layer + 1,
    )
    rows = {
        "Σ w·δ": trace.gathered(layer),
        Message("× slope"): trace.slopes[layer],
        "≈ δ": trace.deltas[layer],
    }
    headings: list[Text] = [value_name(snapshot, 1, unit) for unit in units]
    return Phase(words, headings, [(name, _texts(values[units])) for name, values in rows.items()])


def _update(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    settings = snapshot.settings
    plain = f"w ← w − {show_exact(settings.learning_rate)} × ∂J/∂w"
    words = Message(
        "{unit}: the gradient is the batch's mean of δ × input, plus any penalty; {rule}.",
        unit=unit_name(snapshot, chosen),
        rule=plain
        if settings.optimizer == "sgd"
        else Message("the optimiser also remembers earlier gradients"),
    )
    rows = {Message("weight"): trace.before, "∂J/∂w": trace.gradients, Message("new weight"): trace.after}
    entries = {name: layers[chosen.layer][chosen.unit, [*chosen.inputs, -1]] for name, layers in rows.items()}
    headings: list[Text] = [*(value_name(snapshot, chosen.layer, k) for k in chosen.inputs), Message("bias")]
    return Phase(
        words, headings, [(name, [show(w, 2) for w in row.tolist()]) for name, row in entries.items()]
    )
