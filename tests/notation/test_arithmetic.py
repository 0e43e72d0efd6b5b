"""Whatever is written out gives the result shown when it is typed into a calculator."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explorer.lessons.library import opening_scene
from explorer.notation.arithmetic import dot_product, written, written_sum
from explorer.notation.numbers import show_model_loss
from explorer.runs.inspection import trace_step
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.network.state import NETWORK_OPTIONS, ChosenUnit
from explorer.topics.network.step import read_phase
from explorer.values import replace

NUMBER = r"\d+\.?\d*(?:e-?\d+)?"
SIZES = st.floats(1e-6, 1e3)
NUMBERS = st.one_of(SIZES, SIZES.map(lambda size: -size), st.just(0.0))


def calculator(text):
    """Exact fractions, and none of the app's own reading of numbers."""
    python = re.sub(NUMBER, lambda number: f"F('{number[0]}')", text).replace("−", "-").replace("×", "*")
    return eval(python, {"F": Fraction})


def assert_gives(sum_text, result):
    digits, _, power = result.split()[-1].partition("e")
    unit = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
    assert abs(calculator(sum_text) - calculator(result)) <= unit / 2, (sum_text, result)


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=16), NUMBERS)
def test_a_units_sum(pairs, bias):
    weights, inputs = np.array(pairs).T
    shown = written_sum(np.append(weights, bias), inputs, range(min(len(pairs), 8)))
    for h, w, product in zip(shown.inputs, shown.weights, shown.products, strict=True):
        assert_gives(f"({h}) × ({w})", product)
    assert_gives(" + ".join(f"({term})" for term in [*shown.products, shown.others, shown.bias]), shown.total)
    assert_gives(
        " + ".join(f"({w!r}) × ({h!r})" for w, h in [*pairs, (bias, 1.0)]).replace("e+", "e"), shown.total
    )


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=16))
def test_a_line_of_arithmetic(pairs):
    weights, inputs = np.array(pairs).T
    # Terms that cancel to float64's last digit leave only its rounding error.
    assume(abs(weights @ inputs) >= 1e-9 * np.abs(weights * inputs).sum())
    pattern, operands = dot_product(weights, inputs)
    assert_gives(*written(pattern, *operands, result=float(weights @ inputs)).split(" ≈ "))


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_every_units_line_in_every_phase_of_backpropagation(activation):
    scene = opening_scene().showing("network", "backpropagation")
    start = scene[EXPERIMENT]
    start = start.with_settings(replace(start.settings, activation=activation))
    snapshot = finish(Run(start).reach(replace(start, epoch=30)))
    trace = finish(trace_step(snapshot, "hidden", (0.3, -0.2)))
    for layer, unit in [*((0, k) for k in range(16)), *((1, k) for k in range(3))]:
        states = scene.states.having(NETWORK_OPTIONS, replace(scene[NETWORK_OPTIONS], layer=layer, unit=unit))
        chosen = ChosenUnit.of(states, scene.view, snapshot)
        for phase in (0, 2, 3, 4):
            line = read_phase(snapshot, trace, phase, chosen).line.partition("   →")[0]
            assert_gives(*line.split(" ≈ ")[-2:])


def test_a_tiny_loss_does_not_read_0():
    assert show_model_loss(3e-20) == "3.0e-20"
    assert show_model_loss(0.0) != "0"
