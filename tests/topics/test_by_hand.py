"""The example by hand: its numbers, its written arithmetic, and what lessons can ask about it."""

import re
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from scipy.special import expit, log_softmax

from explorer.arrays import Frozen
from explorer.messages import InputError
from explorer.notation.calculator import calculate
from explorer.notation.formula import as_text
from explorer.notation.numbers import rounds_to
from explorer.topics.cover import Cover
from explorer.topics.network.by_hand.arithmetic import read_arithmetic
from explorer.topics.network.by_hand.picture import Reached, picture_numbers, read_picture
from explorer.topics.network.by_hand.state import BY_HAND, PARAMETERS, ByHand, Parameter
from explorer.topics.network.phases import Phase
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES
from explorer.topics.states import States
from explorer.values import replace

FUNCTIONS = {"relu": lambda s: np.maximum(s, 0), "sigmoid": expit, "tanh": np.tanh}


def random_example(seed, activation):
    rng = np.random.default_rng(seed)
    return ByHand(
        inputs=Frozen(rng.normal(size=2).round(1)),
        label=seed % 3,
        hidden_weights=Frozen(rng.normal(size=(2, 2)).round(2)),
        hidden_biases=Frozen(rng.normal(size=2).round(2)),
        output_weights=Frozen(rng.normal(size=(3, 2)).round(2)),
        output_biases=Frozen(rng.normal(size=3).round(2)),
        activation=activation,
    )


def loss_of(example):
    s = example.hidden_weights.values @ example.inputs.values + example.hidden_biases.values
    z = example.output_weights.values @ FUNCTIONS[example.activation](s) + example.output_biases.values
    return -log_softmax(z)[example.label]


def to_three_decimals(numbers):
    return pytest.approx(np.array(numbers), abs=5e-4)


def test_the_example_has_the_numbers_of_the_lecture():
    passes = ByHand().passes
    assert passes.h.tolist() == [2, 1]
    assert passes.z.tolist() == [2, 1, 3]
    assert passes.prediction.loss == to_three_decimals(0.408)
    assert passes.deltas[1] == to_three_decimals([0.245, 0.090, -0.335])
    assert passes.deltas[0] == to_three_decimals([-0.457, 0.489])
    assert passes.gradients[0][:, :2] == to_three_decimals([[-0.457, -0.914], [0.489, 0.979]])
    assert passes.gradients[1][:, :2] == to_three_decimals([[0.489, 0.245], [0.180, 0.090], [-0.670, -0.335]])


@pytest.mark.parametrize("activation", FUNCTIONS)
def test_every_gradient_agrees_with_a_finite_difference(activation):
    step = 1e-5
    for example in [
        replace(ByHand(), activation=activation),
        *(random_example(n, activation) for n in range(8)),
    ]:
        passes = example.passes
        assert passes.prediction.loss == pytest.approx(loss_of(example))
        for parameter in PARAMETERS:
            value = parameter.entry_in(passes.network.matrices)
            above = loss_of(example.with_parameter(parameter, value + step))
            below = loss_of(example.with_parameter(parameter, value - step))
            gradient = (above - below) / (2 * step)
            assert parameter.entry_in(passes.gradients) == pytest.approx(gradient, abs=1e-7)
            assert parameter.entry_in(passes.updated.matrices) == pytest.approx(value - 0.1 * gradient)


def test_a_sum_that_is_0_on_paper_leaves_its_relu_off():
    example = ByHand(
        inputs=Frozen([3, 0]), hidden_weights=Frozen([[0.1, 0], [1, 0]]), hidden_biases=Frozen([-0.3, 0])
    )
    assert not example.passes.gradients[0][0].any()


@pytest.mark.parametrize("activation", FUNCTIONS)
def test_a_calculator_gives_every_result_that_is_written(activation):
    checked = 0
    for seed, chosen, phase in product(range(3), range(len(PARAMETERS)), Phase):
        example = replace(random_example(seed, activation), chosen=chosen, updates=seed)
        for line in read_arithmetic(example, phase, Cover()):
            *_, arithmetic, result = re.split(" [=≈] ", as_text(line, str))
            if re.fullmatch(r"[\d.()×+− ]+", arithmetic):
                operands = [Decimal(text.replace("−", "-")) for text in re.findall(r"−?[\d.]+", arithmetic)]
                assert rounds_to(calculate(re.sub(r"−?[\d.]+", "{}", arithmetic), *operands), result)
                checked += 1
    assert checked > 200


def test_an_edit_after_updates_changes_only_its_own_number():
    updated = ByHand().after_the_update().after_the_update()
    before = updated.passes.network.parameters
    for edited in (updated.with_input(0, 3), updated.with_label(0), updated.with_rate(1)):
        assert edited.passes.network.parameters.tolist() == before.tolist()
    after = updated.with_parameter(Parameter(0, 0, 0), 5).passes.network.parameters
    assert after.tolist() == [5, *before[1:]]


def test_an_update_that_makes_a_weight_too_large_is_refused():
    example = ByHand(inputs=Frozen([100, 100]), label=1, rate=10)
    with pytest.raises(InputError, match="past the limit of 100"):
        example.after_the_update()
    with pytest.raises(InputError, match="past the limit of 100"):
        replace(example, updates=100).check()


def attempt(example, view="backpropagation"):
    states = States({BY_HAND: example})
    return Attempt(states, states, "network", view, None)


@pytest.mark.parametrize(
    ("name", "index", "answer", "slips"),
    [
        ("hidden-activation", 0, 2, {"outgoing-weights": 0}),
        ("hidden-error", 0, -0.457, {"one-path": -0.670, "activation-for-derivative": -0.914}),
        ("network-gradient", 1, -0.914, {"no-input": -0.457, "weight-for-input": -0.229}),
        ("network-weight", 12, 2.067, {"uphill": 1.933, "no-rate": 2.670}),
        ("parameter-count", 0, 15, {"no-biases": 10, "one-bias-a-layer": 12, "input-biases": 17}),
    ],
)
def test_a_quantity_and_its_slips(name, index, answer, slips):
    quantity = QUANTITIES[name]
    at = attempt(ByHand())
    assert quantity.measure(at, index) == to_three_decimals(answer)
    measured = {slip.id: slip.measure(at, index) for slip in quantity.slips if slip.id in slips}
    assert measured == pytest.approx(slips, abs=6e-4)


def test_the_diagram_counts_the_parameters_of_the_small_network():
    assert QUANTITIES["parameter-count"].measure(attempt(ByHand(), "diagram"), 0) == 3 * 2 + 3 + 2 * 3 + 2


@pytest.mark.parametrize("name", ["hidden-error", "network-gradient", "network-weight", "network-loss"])
def test_a_covered_answer_is_nowhere_to_be_read(name):
    quantity = QUANTITIES[name]
    example = random_example(1, "tanh")
    answer = f"{abs(quantity.measure(attempt(example), 0)):.3f}"

    def all_that_is_shown(cover):
        texts = []
        for phase in Phase:
            texts += [as_text(line, str) for line in read_arithmetic(example, phase, cover)]
            picture = read_picture(example, phase, Reached.NEW_WEIGHTS, cover)
            texts += [cell for row in picture_numbers(example, picture) for cell in row]
        return " ".join(texts)

    assert answer in all_that_is_shown(Cover())
    assert answer not in all_that_is_shown(Cover(quantity.readouts, asked=quantity.readouts[0]))
