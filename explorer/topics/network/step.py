"""One training step in five phases: the numbers of each, and one line of its arithmetic."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.messages import Message
from explorer.notation.arithmetic import dot_product, operand_texts, written
from explorer.notation.numbers import bracketed, show, show_exact, show_model_loss
from explorer.notation.prediction import LogitPrediction
from explorer.notation.symbols import numbered
from explorer.runs.inspection import StepTrace
from explorer.runs.snapshot import Snapshot
from explorer.text import Text, one_line
from explorer.topics.network.readings import unit_name, value_name
from explorer.topics.network.state import ChosenUnit, shown_with
from explorer.topics.readings import Numbers

PHASE_NAMES = (Message("Forward"), Message("Loss"), Message("Error"), Message("Backward"), Message("Update"))


@dataclass(frozen=True)
class Phase:
    title: Text
    words: Text
    line: str
    numbers: Numbers


def read_phase(snapshot: Snapshot, trace: StepTrace, phase: int, chosen: ChosenUnit) -> Phase:
    return (_forward, _loss, _error, _backward, _update)[phase](snapshot, trace, chosen)


def _table(headings: list[Text], *rows: tuple[Text, list[str]]) -> Numbers:
    """A line for each heading, so that it reads across like a sum."""
    return [
        ["", *(name for name, _ in rows)],
        *([heading, *(texts[k] for _, texts in rows)] for k, heading in enumerate(headings)),
    ]


def _outputs(snapshot: Snapshot, trace: StepTrace) -> tuple[list[Text], LogitPrediction]:
    names = list(map(one_line, snapshot.data.dataset.class_names))
    return names, LogitPrediction(np.nan_to_num(trace.values[-1]), int(snapshot.data.labels[trace.example]))


def _forward(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    (names, prediction), row = _outputs(snapshot, trace), trace.before[chosen.layer][chosen.unit]
    inputs, h = trace.values[chosen.layer], float(trace.values[chosen.layer + 1][chosen.unit])
    pattern, operands = dot_product(row[:-1], inputs)
    total = written(pattern + " + {}", *operands, float(row[-1]), result=float(row[:-1] @ inputs + row[-1]))
    line = (
        f"z ≈ {total}"
        if chosen.is_output
        else f"Wx + b ≈ {total}   →   {numbered('h', chosen.unit)} ≈ {show(h)}"
    )
    line = line.replace("Wx", "Wh", chosen.layer > 0)
    words = Message(
        "{unit} adds up weight × input, plus its bias. Click another to follow it.",
        unit=unit_name(snapshot, chosen),
    )
    if len(inputs) > 3:
        words = Message(
            "{unit} adds up weight × input: here its two largest terms, all the rest, and its bias.",
            unit=unit_name(snapshot, chosen),
        )
    logits = [show(z) for z in trace.values[-1].tolist()]
    return Phase(
        Message("A training point's values travel forward"),
        words,
        line,
        _table(names, ("z", logits), ("a", prediction.probability_texts)),
    )


def _loss(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    names, prediction = _outputs(snapshot, trace)
    plain = snapshot.settings.objective == "cross-entropy"
    loss = prediction.loss_text if plain else show_model_loss(trace.loss)
    words = Message(
        "This point's loss is {loss}. The mean over the batch of {count} is {mean}.",
        loss=loss,
        count=trace.batch_size,
        mean=show_model_loss(trace.batch_loss),
    )
    line = f"L = −ln {prediction.logarithm_texts()[prediction.target]} ≈ {loss}" if plain else f"L ≈ {loss}"
    losses = [loss if y else "" for y in prediction.y]
    numbers = _table(
        names, ("a", prediction.probability_texts), ("y", list(map(show_exact, prediction.y))), ("L", losses)
    )
    return Phase(Message("The prediction meets the target"), words, line, numbers)


def _error(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    names, prediction = _outputs(snapshot, trace)
    k, a, y = (
        chosen.unit if chosen.is_output else prediction.target,
        prediction.probability_texts,
        list(map(show_exact, prediction.y)),
    )
    if snapshot.settings.objective == "cross-entropy":
        deltas, words = (
            prediction.gradient_texts,
            Message("The slope of the loss against each logit is δ = a − y."),
        )
        line, name = f"δ = a − y ≈ {bracketed(a[k])} − {y[k]} ≈ {deltas[k]}", "δ = a − y"
    else:
        deltas, words = (
            [show(d) for d in trace.deltas[-1].tolist()],
            Message("With this loss the slope δ against each logit is not a − y."),
        )
        line, name = f"δ ≈ {deltas[k]}", "δ"
    return Phase(
        Message("The error appears at the output"),
        words,
        line,
        _table(names, ("a", a), ("y", y), (name, deltas)),
    )


def _backward(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    title = Message("Each hidden unit gets its share of the error")
    if len(trace.deltas) == 1:
        error = _error(snapshot, trace, chosen)
        return Phase(
            error.title,
            Message("There is no hidden layer to go back through: δ is already all that is needed."),
            error.line,
            error.numbers,
        )
    layer = min(chosen.layer, len(trace.deltas) - 2)
    slopes, deltas, gathered = trace.slopes[layer], trace.deltas[layer], trace.gathered(layer)
    unit = chosen.unit if layer == chosen.layer else int(np.abs(deltas).argmax())
    pattern, operands = dot_product(trace.before[layer + 1][:, unit], trace.deltas[layer + 1])
    line = f"{numbered('δ', unit)} ≈ " + written(
        f"({pattern}) × {{}}", *operands, float(slopes[unit]), result=float(deltas[unit])
    )
    words = Message(
        "Unit {unit} gathers weight × δ from the next layer, times its own activation's slope.", unit=unit + 1
    )
    units = shown_with(unit, len(deltas))
    results = [show(float(deltas[k])) for k in units]
    factors = [
        operand_texts("{} × {}", float(gathered[k]), float(slopes[k]), result=r)
        for k, r in zip(units, results, strict=True)
    ]
    rows = ("Σ w·δ", [f[0] for f in factors]), (Message("× slope"), [f[1] for f in factors]), ("≈ δ", results)
    return Phase(title, words, line, _table([value_name(snapshot, 1, k) for k in units], *rows))


def _update(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> Phase:
    settings, columns = snapshot.settings, [*chosen.inputs, chosen.input_count]
    before, gradient, after = (
        layers[chosen.layer][chosen.unit].tolist() for layers in (trace.before, trace.gradients, trace.after)
    )
    plain = settings.optimizer == "sgd"
    pattern = f"{{}} − {show_exact(settings.learning_rate)} × {{}}" if plain else "{} + {}"
    second = gradient if plain else [new - old for old, new in zip(before, after, strict=True)]
    results = [show(after[k], 2) if math.isfinite(after[k]) else show(after[k]) for k in columns]
    texts = [
        operand_texts(pattern, before[k], second[k], result=r) for k, r in zip(columns, results, strict=True)
    ]
    headings: list[Text] = [*(value_name(snapshot, chosen.layer, k) for k in chosen.inputs), Message("bias")]
    place = columns.index(chosen.weight)
    rule = "w ← w − η ∂J/∂w" if plain else "w ← w + Δw"
    line = f"{rule} ≈ {pattern.format(*map(bracketed, texts[place]))} ≈ {results[place]}"
    words = Message(
        "{unit}, from {source}. ∂J/∂w is the mean of δ × input over the batch of {count}, plus any penalty.",
        unit=unit_name(snapshot, chosen),
        source=headings[place],
        count=trace.batch_size,
    )
    rows = [
        (Message("weight"), [t[0] for t in texts]),
        ("∂J/∂w" if plain else "Δw", [t[1] for t in texts]),
        (Message("new weight"), results),
    ]
    rows += [("∂J/∂w", [show(gradient[k]) for k in columns])] * (not plain)
    return Phase(Message("The weights change, by the batch's mean"), words, line, _table(headings, *rows))
