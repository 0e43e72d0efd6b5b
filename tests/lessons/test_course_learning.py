"""What the course claims in its chapters on linear models, training, hidden layers and backpropagation."""

import re

import numpy as np
import pytest
from scipy.special import softmax

from explorer.lessons.document import Document
from explorer.lessons.exercises import live_text
from explorer.lessons.lesson import Lesson
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.network.by_hand.state import BY_HAND
from explorer.topics.weights.landscape.model import flowers
from explorer.topics.weights.landscape.path import Outcome, path_of
from explorer.topics.weights.landscape.state import DESCENT, PINNED_PATHS
from explorer.values import replace
from tests.lessons.algebra import value_of
from tests.lessons.facts import course_learning as known
from tests.lessons.facts.course_learning import Network, gradient, loss
from tests.lessons.reading import ALL, titled

TITLES = [scene.title["en"] for scene in ALL["course"].scenes]
OUR_TITLES = TITLES[TITLES.index("From features to logits") : TITLES.index("Recap: backpropagation") + 1]
COLOUR = re.compile(r"\\textcolor\{\w+\}")
EQUALS = re.compile(r"=|\\approx")
# The symbols that are longer than the one letter that `value_of` reads. Each is replaced in this order.
LETTERS = {
    r"\frac{\partial L}{\partial W_{31}}": "P_{31}",
    r"\frac{\partial z_3}{\partial W_{31}}": "Q",
    r"\frac{\partial L}{\partial W}": "P",
    r"\frac{\partial J}{\partial W}": "P",
    r"\partial L / \partial W^{(1)}": "P",
    r"\partial L / \partial W^{(2)}": "Q",
    # Multiplying entry by entry is multiplying by a diagonal matrix.
    r"(W^{(2)\top} \delta^{(2)}) \odot f'(s)": r"F T \delta^{(2)}",
    r"\delta^{(1)}": "d",
    r"\delta^{(2)}": "E",
    "W^{(1)}": "U",
    "W^{(2)}": "V",
    "b^{(1)}": "u",
    "b^{(2)}": "v",
    r"x^\top": "r",
    r"X^\top": "r",
    r"h^\top": "q",
}
# What each mistake that a question expects would really give.
MISTAKES = {
    "All the logits at once": [-1 - 2, -1 + 2 + 0.5],
    "Work out a boundary": [known.on_the_boundary([[2, 1, 0], [1, -1, 0]], -1)],
    "A matrix times a matrix": [3 * 1],
    "How many numbers are learned?": [10 * 196, 10 * 196 + 1, 196 + 1],
    "One update": [2 + 0.1 * -0.67, 2 + 0.67, 0.1 * 0.67],
    "Standardise the features": [5.5 - 6.26, -known.STANDARDISED],
    "Mini-batches and epochs": [2000 / 50, 10, 2000 * 10],
    "One unit makes one fold": [1 - 6 + 1, abs(1 - 6 + 1)],
    "A forward pass by hand": [Network(*known.FORWARD_NUMBERS, activation=lambda s: s).loss],
}


def at_the_end(title):
    """A document of one scene, after all its clicks."""
    scene = titled("course", title)
    return Document.of(Lesson("", (scene,))).after_clicks(len(scene.script.steps))


def trained(scene):
    return finish(Run(scene.experiment).reach(scene.experiment))


def assert_the_formulas_hold(title, values):
    """Check the scene's displayed equations, as far as they are in letters."""
    lines = re.findall(r"\$\$(.*?)\$\$", titled("course", title).text["en"])
    text = "\n".join(line for line in lines if not line.startswith(r"\approx")).replace("\n=", "=")
    for symbol, letter in LETTERS.items():
        text = text.replace(symbol, letter)
    for line in text.split("\n"):
        first, *others = (value_of(side, values) for side in line.split("="))
        assert others
        for other in others:
            np.testing.assert_allclose(other, first, atol=1e-6, err_msg=line)


def column(values):
    return np.reshape(values, (-1, 1))


@pytest.mark.parametrize("seed", range(5))
def test_the_gradients_of_a_linear_model_are_those_that_are_measured(seed):
    rng = np.random.default_rng(seed)
    W = rng.normal(size=(3, 2))
    X = rng.normal(size=(2, 4))
    labels = rng.integers(3, size=4)
    A = softmax(W @ X, axis=0)
    Y = np.eye(3)[labels].T
    x = X[:, 0]
    by_W = gradient(lambda W: loss(W @ x, labels[0]), W)
    by_z = gradient(lambda z: loss(z, labels[0]), W @ x)
    logit_by_weight = gradient(lambda W: (W @ x)[2], W)[2, 0]
    values = {"P": by_W, "G": by_z, "Q": logit_by_weight, "a": A[:, 0], "y": Y[:, 0], "x": x}
    assert_the_formulas_hold("The gradient of one weight", values)
    assert_the_formulas_hold("The gradient matrix", {"P": by_W, "a": A[:, :1], "y": Y[:, :1], "r": X.T[:1]})
    cost_by_W = gradient(lambda W: np.mean(list(map(loss, (W @ X).T, labels))), W)
    assert_the_formulas_hold("The gradient of a batch", {"P": cost_by_W, "A": A, "Y": Y, "r": X.T, "m": 4})


@pytest.mark.parametrize("seed", range(5))
def test_the_formulas_of_a_network_hold_at_random_values(seed):
    rng = np.random.default_rng(seed)
    x, W1, W2, b1, b2 = (rng.normal(size=shape) for shape in (2, (4, 2), (3, 4), 4, 3))
    linear = Network(x, 0, W1, W2, b1, b2, activation=lambda s: s)
    values = {"z": linear.z, "x": x, "U": W1, "V": W2, "u": b1, "v": b2}
    assert_the_formulas_hold("Is the activation needed?", values)

    network = Network(x, 0, W1, W2, b1, b2, activation=np.tanh)
    values = {
        "a": column(softmax(network.z)),
        "y": column([1, 0, 0]),
        "E": column(network.by_z),
        "d": column(network.by_s),
        "F": np.diag(1 - network.h**2),
        "T": W2.T,
        "P": network.by_W1,
        "Q": network.by_W2,
        "r": column(x).T,
        "q": column(network.h).T,
    }
    assert_the_formulas_hold("Recap: backpropagation", values)


def test_the_arithmetic_works_on_a_calculator_with_the_digits_shown():
    checked = 0
    for title in OUR_TITLES:
        for formula in re.findall(r"\$+([^$]+)\$+", COLOUR.sub("", titled("course", title).text["en"])):
            sides = EQUALS.split(formula)[-2:]
            if len(sides) < 2 or re.search("[A-Za-z]", re.sub(r"\\times|\\ln", "", "".join(sides))):
                continue
            working, result = sides
            half_a_digit = 0.5 * 10 ** -len(result.partition(".")[2])
            assert abs(value_of(working, {}) - value_of(result, {})) <= half_a_digit + 1e-12, formula
            checked += 1
    assert checked >= 20


@pytest.mark.parametrize("title", MISTAKES)
def test_an_expected_wrong_answer_is_what_its_mistake_gives(title):
    expected = [wrong.value for wrong in titled("course", title).script.exercise.wrong_answers]
    assert expected == pytest.approx(MISTAKES[title], abs=1e-3)


def test_twelve_steps_leave_no_point_misclassified():
    end = at_the_end("Let the model move the arrows")
    assert end.scene.experiment.epoch == 12
    assert live_text(end, trained(end.scene), "misclassified", 0) == "0"


def test_the_three_learning_rates_do_what_is_said():
    scene = titled("course", "Choosing the learning rate")
    slow = scene[DESCENT]
    assert not scene[PINNED_PATHS].paths, "a second path would lie on top of this one"
    assert (slow.rate, path_of(slow).arrival) == (0.2, 111)
    earlier = titled("course", "The cost as a landscape")[DESCENT]
    assert (earlier.rate, path_of(earlier).arrival) == (2, 10)
    fast = path_of(at_the_end("Choosing the learning rate").scene[DESCENT])
    assert (fast.descent.rate, fast.arrival, fast.outcome) == (20, None, Outcome.OVERSHOOTS)


def test_centimetres_force_a_low_rate_and_standardising_cures_that():
    lengths, _ = flowers()
    assert (lengths.mean(), lengths.std()) == pytest.approx((6.26, 0.66), abs=0.005)
    descent = titled("course", "Standardise the features")[DESCENT]
    assert (descent.rate, path_of(descent).outcome) == (0.1, Outcome.CRAWLS)
    too_fast = path_of(replace(descent, rate=0.3))
    assert (too_fast.outcome, too_fast.arrival) == (Outcome.OVERSHOOTS, None)
    assert path_of(at_the_end("Standardise the features").scene[DESCENT]).arrival <= 10


def test_the_path_of_the_mini_batches_wanders():
    path = path_of(titled("course", "Mini-batches and epochs")[DESCENT])
    assert path.descent.batch_size == 5
    assert np.mean(np.diff(path.costs[50:]) > 0) > 0.3


@pytest.mark.parametrize(
    ("title", "least"), [("A straight line is not enough", 100), ("No line separates XOR", 98)]
)
def test_only_the_hidden_layer_separates_the_classes(title, least):
    end = at_the_end(title)
    snapshot = trained(end.scene)
    linear, hidden = (live_text(end, snapshot, "test-accuracy", model) for model in range(2))
    assert float(linear.strip("%")) < 70
    assert float(hidden.strip("%")) >= least


def test_no_weight_of_the_unit_that_is_off_has_a_gradient():
    passes = titled("course", "A unit that is off")[BY_HAND].passes
    hidden, output = passes.gradients
    assert passes.s[1] < 0
    assert not hidden[1].any() and not output[:, 1].any()
    assert hidden[0].all()


def test_the_steps_of_the_worked_solutions_are_right():
    for title, network, names in (
        ("A forward pass by hand", known.FORWARD, "shz"),
        ("A whole pass by hand", known.WHOLE, "hz"),
        ("The forward pass", known.BY_HAND, "h"),
    ):
        for name in names:
            numbers = ", ".join(f"{value:g}" for value in getattr(network, name))
            assert f"${name} = ({numbers})$" in titled("course", title).text["en"]
