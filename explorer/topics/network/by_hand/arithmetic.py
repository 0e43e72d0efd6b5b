"""The arithmetic of the example by hand, written out for one unit or one weight.

Each line gives a rule, and then the same rule with the example's numbers. While a lesson covers any of those
numbers, the line ends after the rule.
"""

from decimal import Decimal

from explorer.notation.formula import Line, Sub, Sup, Variable
from explorer.notation.numbers import bracketed, enough_digits, show, show_exact
from explorer.topics.cover import Cover
from explorer.topics.network.by_hand.picture import followed_unit
from explorer.topics.network.by_hand.state import (
    BIAS,
    CLASSES,
    GRADIENTS,
    HIDDEN_ERRORS,
    HIDDEN_LAYER,
    LOSS,
    NEW_WEIGHTS,
    OUTPUT_ERRORS,
    OUTPUT_LAYER,
    ByHand,
    Parameter,
    Passes,
)
from explorer.topics.network.phases import Phase
from explorer.topics.network.state import UNITS
from explorer.topics.remembered import remembered
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.weights.blocks import is_round, show_briefly, worked_out

_FUNCTION_NAMES = {"relu": "ReLU", "sigmoid": "σ", "tanh": "tanh"}


@remembered
def read_arithmetic(example: ByHand, phase: Phase, cover: Cover) -> tuple[Line, ...]:
    """The one or two lines of arithmetic that a phase shows."""
    passes = example.passes
    layer, unit = followed_unit(example, phase)
    if phase == Phase.FORWARD and layer == HIDDEN_LAYER:
        return _weighted_sum(passes, layer, unit, cover), _activation(passes, unit, cover)
    if phase == Phase.FORWARD:
        return _weighted_sum(passes, layer, unit, cover), _probability(passes, unit, cover)
    if phase == Phase.LOSS:
        return _probability(passes, unit, cover), _loss(passes, cover)
    if phase == Phase.ERROR:
        return (_output_error(passes, unit, cover),)
    if phase == Phase.BACKWARD:
        return _loss_by_h(passes, unit, cover), _hidden_error(passes, unit, cover)
    return _gradient(passes, example.chosen_parameter, cover), _update(example, cover)


# Symbols


def _entry(letter: str, index: int) -> Line:
    return Variable(letter), Sub(str(index + 1))


def _delta(layer: int, unit: int) -> Line:
    return Variable("δ"), Sup(f"({layer + 1})"), Sub(str(unit + 1))


def _symbol(parameter: Parameter) -> Line:
    layer = Sup(f"({parameter.layer + 1})")
    if parameter.is_bias:
        return Variable("b"), layer, Sub(str(parameter.unit + 1))
    return Variable("W"), layer, Sub(f"{parameter.unit + 1}{parameter.column + 1}")


def _input(parameter: Parameter) -> Line:
    """What a weight or a bias multiplies."""
    if parameter.is_bias:
        return ("1",)
    return _entry("x" if parameter.layer == HIDDEN_LAYER else "h", parameter.column)


def _loss_by(symbol: Line) -> Line:
    return "∂", Variable("L"), "/∂", *symbol


def _equals(*values: float) -> str:
    """The sign that leads to these numbers: "=" if they are shown in full, and "≈" if any is rounded."""
    return " = " if all(map(is_round, values)) else " ≈ "


def _with_numbers(rule: Line, pattern: str, operands: list[float], result: float) -> Line:
    return *rule, _equals(*operands), worked_out(pattern, operands, result)


# The forward pass


def _weighted_sum(passes: Passes, layer: int, unit: int, cover: Cover) -> Line:
    first, second, bias = (Parameter(layer, unit, column) for column in range(BIAS + 1))
    is_hidden = layer == HIDDEN_LAYER
    rule: Line = (*_entry("s" if is_hidden else "z", unit), " = ")
    for weight in (first, second):
        rule += (*_symbol(weight), " ", *_input(weight), " + ")
    rule += _symbol(bias)
    if cover.hides(UNITS) or (cover.hides(SCORES) and not is_hidden):
        return rule
    row = passes.network.matrices[layer][unit].tolist()
    operands = [row[0], passes.input_of(first), row[1], passes.input_of(second), row[BIAS]]
    sums = passes.s if is_hidden else passes.z
    return _with_numbers(rule, "{} × {} + {} × {} + {}", operands, float(sums[unit]))


def _activation(passes: Passes, unit: int, cover: Cover) -> Line:
    activation = passes.network.activation
    name = _FUNCTION_NAMES[activation]
    rule: Line = (*_entry("h", unit), f" = {name}(", *_entry("s", unit), ")")
    if activation == "sigmoid":
        rule += (" = 1 / (1 + ", Variable("e"), Sup("−s", italic=True), ")")
    if cover.hides(UNITS):
        return rule
    s = float(passes.s[unit])
    h = float(passes.h[unit])
    if activation == "relu":
        return *rule, _equals(s), f"max(0, {show_briefly(s)}) = {show_briefly(h)}"
    # Two more digits of s are enough for the digits of h, since neither function is steeper than 1.
    argument = show_briefly(s) if is_round(s) else show(s, extra_digits=2)
    return *rule, _equals(s), f"{name}({argument}) ≈ {show(h)}"


def _probability(passes: Passes, unit: int, cover: Cover) -> Line:
    rule: Line = (*_entry("a", unit), " = softmax(", Variable("z"), ")", Sub(str(unit + 1)))
    if cover.hides(SCORES, SOFTMAX):
        return rule
    logits = passes.z.tolist()
    result = passes.prediction.probability_texts[unit]

    def probability_by_hand(*z: Decimal) -> Decimal:
        return 1 / sum(((other - z[unit]).exp() for other in z), Decimal(0))

    rounded = enough_digits(logits, probability_by_hand, result)
    powers: list[Line] = []
    for logit, text in zip(logits, rounded, strict=True):
        powers.append((Variable("e"), Sup(show_briefly(logit) if is_round(logit) else text)))
    total = (*powers[0], " + ", *powers[1], " + ", *powers[2])
    return *rule, _equals(*logits), *powers[unit], " / (", *total, f") ≈ {result}"


def _loss(passes: Passes, cover: Cover) -> Line:
    prediction = passes.prediction
    rule: Line = (Variable("L"), " = −ln ", *_entry("a", prediction.target))
    if cover.hides(SOFTMAX, LOSS):
        return rule
    return *rule, f" ≈ −ln {prediction.logarithm_texts()[prediction.target]} ≈ {prediction.loss_text}"


# The backward pass


def _output_error(passes: Passes, unit: int, cover: Cover) -> Line:
    derivative = _loss_by(_entry("z", unit))
    rule = (*_delta(OUTPUT_LAYER, unit), " = ", *derivative, " = ", *_entry("a", unit), " − ")
    rule += _entry("y", unit)
    if cover.hides(SOFTMAX, OUTPUT_ERRORS):
        return rule
    prediction = passes.prediction
    a = bracketed(prediction.probability_texts[unit])
    y = show_exact(float(prediction.y[unit]))
    return *rule, f" ≈ {a} − {y} ≈ {prediction.gradient_texts[unit]}"


def _loss_by_h(passes: Passes, unit: int, cover: Cover) -> Line:
    rule: Line = (*_loss_by(_entry("h", unit)), " = Σ ", Variable("W"), Sup("(2)"), Sub(f"k{unit + 1}"))
    rule += (" ", Variable("δ"), Sup("(2)"), Sub("k"))
    if cover.hides(OUTPUT_ERRORS, HIDDEN_ERRORS):
        return rule
    operands = []
    for output in range(CLASSES):
        operands.append(Parameter(OUTPUT_LAYER, output, unit).entry_in(passes.network.matrices))
        operands.append(float(passes.deltas[OUTPUT_LAYER][output]))
    pattern = " + ".join(["{} × {}"] * CLASSES)
    return _with_numbers(rule, pattern, operands, float(passes.loss_by_h[unit]))


def _hidden_error(passes: Passes, unit: int, cover: Cover) -> Line:
    activation = passes.network.activation
    h = _entry("h", unit)
    # The derivative f′(s): as a rule, as a pattern, and the numbers that go into that pattern.
    derivative: Line = ("ReLU′(", *_entry("s", unit), ")")
    pattern = "{}"
    operands = [float(passes.derivatives[unit])]
    if activation == "sigmoid":
        derivative = (*h, " (1 − ", *h, ")")
        pattern = "{} × (1 − {})"
        operands = [float(passes.h[unit])] * 2
    elif activation == "tanh":
        derivative = ("(1 − ", *h, Sup("2"), ")")
        pattern = "(1 − {} × {})"
        operands = [float(passes.h[unit])] * 2
    rule = (*_delta(HIDDEN_LAYER, unit), " = ", *_loss_by(h), " × ", *derivative)
    if cover.hides(UNITS, HIDDEN_ERRORS):
        return rule
    error = float(passes.deltas[HIDDEN_LAYER][unit])
    return _with_numbers(rule, "{} × " + pattern, [float(passes.loss_by_h[unit]), *operands], error)


# The update


def _gradient(passes: Passes, parameter: Parameter, cover: Cover) -> Line:
    delta = _delta(parameter.layer, parameter.unit)
    rule = (*_loss_by(_symbol(parameter)), " = ", *delta, " × ", *_input(parameter))
    if cover.hides(UNITS, OUTPUT_ERRORS, HIDDEN_ERRORS, GRADIENTS):
        return rule
    operands = [float(passes.deltas[parameter.layer][parameter.unit]), passes.input_of(parameter)]
    return _with_numbers(rule, "{} × {}", operands, parameter.entry_in(passes.gradients))


def _update(example: ByHand, cover: Cover) -> Line:
    passes = example.passes
    parameter = example.chosen_parameter
    symbol = _symbol(parameter)
    rule = (*symbol, " ← ", *symbol, " − ", Variable("η"), " ", *_loss_by(symbol))
    if cover.hides(GRADIENTS, NEW_WEIGHTS):
        return rule
    value = parameter.entry_in(passes.network.matrices)
    operands = [value, example.rate, parameter.entry_in(passes.gradients)]
    return _with_numbers(rule, "{} − {} × {}", operands, parameter.entry_in(passes.updated.matrices))
