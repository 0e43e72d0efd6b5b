"""One training step of a run, phase by phase: a line of its arithmetic, some words, and a table."""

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
from explorer.topics.network.phases import PHASE_TITLES, Phase
from explorer.topics.network.readings import output_classes, unit_name, value_name
from explorer.topics.network.state import ChosenUnit, shown_with
from explorer.topics.readings import Numbers
from explorer.topics.remembered import remembered

# A line of arithmetic has room for so many terms.
_MOST_TERMS = 3
# One update changes a weight so little that the usual decimals would often not show it.
_EXTRA_DIGITS_OF_A_NEW_WEIGHT = 2

# A title, and the texts under it.
_Column = tuple[Text, list[str]]


@dataclass(frozen=True)
class PhaseReading:
    """What one phase says about the chosen unit."""

    title: Text
    words: Text
    line: str
    numbers: Numbers


@remembered
def read_phase(snapshot: Snapshot, trace: StepTrace, phase: int, chosen: ChosenUnit) -> PhaseReading:
    readers = (_forward, _loss, _error, _backward, _update)
    return readers[phase](snapshot, trace, chosen)


def about_the_point(snapshot: Snapshot) -> Message:
    """Which point the step follows. Its numbers may differ from the map's axes, and from the other views'."""
    point = Message(
        "This follows the selected point if it is in the training batch, and otherwise the nearest that is."
    )
    if snapshot.settings.unscaled:
        return point
    return Message("{first} {second}", first=point, second=Message("Its inputs x are standardised."))


def _table(row_names: list[Text], *columns: _Column) -> Numbers:
    """A table in which each row reads across like a sum."""
    rows: list[list[Text]] = [["", *(title for title, _ in columns)]]
    for index, name in enumerate(row_names):
        rows.append([name, *(texts[index] for _, texts in columns)])
    return rows


def _by_class(snapshot: Snapshot, *columns: _Column) -> Numbers:
    return _table([one_line(name) for name in output_classes(snapshot.data).names], *columns)


def _prediction(snapshot: Snapshot, trace: StepTrace) -> LogitPrediction:
    return LogitPrediction(np.nan_to_num(trace.values[-1]), int(snapshot.data.labels[trace.example]))


def _forward(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> PhaseReading:
    row = trace.before[chosen.layer][chosen.unit]
    weights = row[:-1]
    bias = float(row[-1])
    inputs = trace.values[chosen.layer]
    pattern, operands = dot_product(weights, inputs, _MOST_TERMS)
    total = written(pattern + " + {}", *operands, bias, result=float(weights @ inputs + bias))
    if chosen.is_output:
        line = f"z ≈ {total}"
    else:
        letter = "x" if chosen.layer == 0 else "h"
        h = float(trace.values[chosen.layer + 1][chosen.unit])
        line = f"W{letter} + b ≈ {total}   →   {numbered('h', chosen.unit)} ≈ {show(h)}"

    unit = unit_name(snapshot, chosen)
    if len(inputs) <= _MOST_TERMS:
        words = Message("{unit} adds up weight × input, plus its bias.", unit=unit)
    else:
        words = Message(
            "{unit} adds up weight × input: here its two largest terms, all the rest, and its bias.",
            unit=unit,
        )
    logits = [show(z) for z in trace.values[-1].tolist()]
    numbers = _by_class(snapshot, ("z", logits), ("a", _prediction(snapshot, trace).probability_texts))
    return PhaseReading(PHASE_TITLES[Phase.FORWARD], words, line, numbers)


def _loss(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> PhaseReading:
    prediction = _prediction(snapshot, trace)
    if snapshot.settings.objective == "cross-entropy":
        loss = prediction.loss_text
        line = f"L = −ln {prediction.logarithm_texts()[prediction.target]} ≈ {loss}"
    else:
        loss = show_model_loss(trace.loss)
        line = f"L ≈ {loss}"
    words = Message(
        "This point's loss is {loss}. The mean over the batch of {count} is {mean}.",
        loss=loss,
        count=trace.batch_size,
        mean=show_model_loss(trace.batch_loss),
    )
    targets = [show_exact(y) for y in prediction.y]
    losses = [loss if y else "" for y in prediction.y]
    numbers = _by_class(snapshot, ("a", prediction.probability_texts), ("y", targets), ("L", losses))
    return PhaseReading(PHASE_TITLES[Phase.LOSS], words, line, numbers)


def _error(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> PhaseReading:
    prediction = _prediction(snapshot, trace)
    k = chosen.unit if chosen.is_output else prediction.target
    a = prediction.probability_texts
    y = [show_exact(target) for target in prediction.y]
    if snapshot.settings.objective == "cross-entropy":
        rule = "δ = a − y"
        errors = prediction.gradient_texts
        line = f"{rule} ≈ {bracketed(a[k])} − {y[k]} ≈ {errors[k]}"
        words = Message(
            "An output's error δ is its probability minus its target. "
            "That is the derivative of the loss with respect to its logit."
        )
    else:
        rule = "δ"
        errors = [show(delta) for delta in trace.deltas[-1].tolist()]
        line = f"{rule} ≈ {errors[k]}"
        words = Message(
            "The error δ is the derivative of the loss with respect to a logit. "
            "With this loss, it is not the probability minus the target."
        )
    numbers = _by_class(snapshot, ("a", a), ("y", y), (rule, errors))
    return PhaseReading(PHASE_TITLES[Phase.ERROR], words, line, numbers)


def _backward(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> PhaseReading:
    hidden_layers = len(trace.deltas) - 1
    if hidden_layers == 0:
        error = _error(snapshot, trace, chosen)
        words = Message("There is no hidden layer to go back through: δ is already all that is needed.")
        return PhaseReading(error.title, words, error.line, error.numbers)

    layer = chosen.layer
    unit = chosen.unit
    if chosen.is_output:
        # The last hidden layer's unit with the largest error is followed instead.
        layer = hidden_layers - 1
        unit = int(np.abs(trace.deltas[layer]).argmax())
    pattern, operands = dot_product(trace.before[layer + 1][:, unit], trace.deltas[layer + 1], _MOST_TERMS)
    derivative = float(trace.slopes[layer][unit])
    product = written(f"({pattern}) × {{}}", *operands, derivative, result=float(trace.deltas[layer][unit]))
    words = Message(
        "Unit {unit} adds up weight × δ over the next layer, times the derivative of its activation.",
        unit=unit + 1,
    )
    line = f"{numbered('δ', unit)} ≈ {product}"
    numbers = _hidden_errors(snapshot, trace, layer, unit)
    return PhaseReading(PHASE_TITLES[Phase.BACKWARD], words, line, numbers)


def _hidden_errors(snapshot: Snapshot, trace: StepTrace, layer: int, unit: int) -> Numbers:
    """The two factors of the error, and their product, for a hidden unit and its neighbours."""
    gathered = trace.gathered(layer)
    names: list[Text] = []
    sums = []
    derivatives = []
    errors = []
    for index in shown_with(unit, len(gathered)):
        error = show(float(trace.deltas[layer][index]))
        factors = float(gathered[index]), float(trace.slopes[layer][index])
        sum_text, derivative_text = operand_texts("{} × {}", *factors, result=error)
        names.append(value_name(snapshot, layer + 1, index))
        sums.append(sum_text)
        derivatives.append(derivative_text)
        errors.append(error)
    return _table(names, ("Σ w·δ", sums), (Message("× derivative"), derivatives), ("≈ δ", errors))


def _update(snapshot: Snapshot, trace: StepTrace, chosen: ChosenUnit) -> PhaseReading:
    # The columns of [W b] that are in view. The last is the bias.
    in_view = [*chosen.inputs, chosen.input_count]
    before = trace.before[chosen.layer][chosen.unit, in_view]
    after = trace.after[chosen.layer][chosen.unit, in_view]
    gradient = trace.gradients[chosen.layer][chosen.unit, in_view]
    is_plain_descent = snapshot.settings.optimizer == "sgd"
    if is_plain_descent:
        rule = "w ← w − η ∂J/∂w"
        pattern = f"{{}} − {show_exact(snapshot.settings.learning_rate)} × {{}}"
        change_title = "∂J/∂w"
        changes = gradient
    else:
        # Another optimiser's change depends on the earlier gradients too.
        rule = "w ← w + Δw"
        pattern = "{} + {}"
        change_title = "Δw"
        changes = after - before

    new_texts = [show(weight, _EXTRA_DIGITS_OF_A_NEW_WEIGHT) for weight in after.tolist()]
    old_texts = []
    change_texts = []
    for weight, change, new_text in zip(before.tolist(), changes.tolist(), new_texts, strict=True):
        old_text, change_text = operand_texts(pattern, weight, change, result=new_text)
        old_texts.append(old_text)
        change_texts.append(change_text)
    columns: list[_Column] = [
        (Message("weight"), old_texts),
        (change_title, change_texts),
        (Message("new weight"), new_texts),
    ]
    if not is_plain_descent:
        columns.append(("∂J/∂w", [show(derivative) for derivative in gradient.tolist()]))

    names: list[Text] = [value_name(snapshot, chosen.layer, index) for index in chosen.inputs]
    names.append(Message("bias"))
    place = in_view.index(chosen.weight)
    arithmetic = pattern.format(bracketed(old_texts[place]), bracketed(change_texts[place]))
    words = Message(
        "{unit}, from {source}. ∂J/∂w is the mean of δ × input over the batch of {count}, plus any penalty.",
        unit=unit_name(snapshot, chosen),
        source=names[place],
        count=trace.batch_size,
    )
    line = f"{rule} ≈ {arithmetic} ≈ {new_texts[place]}"
    return PhaseReading(PHASE_TITLES[Phase.UPDATE], words, line, _table(names, *columns))
