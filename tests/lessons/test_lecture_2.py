"""The second lecture's length, its formulas, and what it says about each run."""

import re

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES
from explorer.topics.weights.landscape.path import Outcome, path_of
from explorer.topics.weights.landscape.state import DESCENT
from tests.lessons.algebra import value_of
from tests.lessons.facts.lecture_2 import ERRORS
from tests.lessons.facts.values import slope
from tests.lessons.reading import ALL, titled

SCENES = ALL["lecture-2"].scenes
# The index by which a quantity of training names the model with a hidden layer.
HIDDEN = 1


def test_the_lecture_is_75_minutes_of_pictures_with_few_words():
    assert sum(scene.minutes for scene in SCENES) == 75 - 6, "Six minutes are left for questions"
    assert len(SCENES) <= 40
    assert all(scene.speaker_notes and scene.cards for scene in SCENES)
    for scene in SCENES:
        prose = re.sub(r"\$+[^$]*\$+|\(term:.*?\)|\{\{.*?\}\}", "", scene.text["en"])
        assert len(re.findall(r"[A-Za-z'-]{2,}", prose)) <= 40, scene.title["en"]


def test_every_chapter_asks_the_room_something():
    for _, span in ALL["lecture-2"].lesson.chapters():
        assert any("?" in SCENES[index].text["en"] for index in span)


def moments(title):
    """The scene as it opens, and then after each of its clicks."""
    scene = titled("lecture-2", title)
    return [scene.after_clicks(count) for count in range(len(scene.script.steps) + 1)]


def trained(scene):
    """The scene's models, or None if its view has none."""
    training = scene.topic.training_in(scene.states)
    if training is None:
        return None
    experiment = scene[training.experiment]
    return finish(Run(experiment).reach(experiment))


def reader(scene):
    """A function that gives any quantity of this scene, from its id and its index."""
    attempt = Attempt(scene.states, scene.states, scene.page, scene.view, scene.cards, trained(scene))
    return lambda name, index=0: QUANTITIES[name].measure(attempt, index)


def readers(title):
    return [reader(scene) for scene in moments(title)]


def formulas(title):
    """The scene's formulas, displayed or not, without their colours."""
    text = re.sub(r"\\textcolor\{\w+\}", "", titled("lecture-2", title).text["en"])
    return re.findall(r"\$+([^$]+)\$+", text)


def measured_gradient(function, array):
    """The derivative of a function with respect to each entry of an array, by finite differences."""
    directions = np.eye(array.size).reshape(-1, *array.shape)
    slopes = [slope(lambda h, way=way: function(array + h * way), 0) for way in directions]
    return np.reshape(slopes, array.shape)


def cost(Z, Y):
    """The mean cross-entropy of logits with a column for each example."""
    return -(Y * log_softmax(Z, axis=0)).sum(axis=0).mean()


def assert_holds(formula, letters, known):
    """Check an equation, in which each piece of LaTeX in `letters` stands for a letter of `known`."""
    for latex, letter in letters.items():
        formula = formula.replace(latex, letter)
    first, *others = (value_of(side, known) for side in formula.split("="))
    assert others
    for other in others:
        np.testing.assert_allclose(other, first, atol=1e-7, err_msg=formula)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradients_of_one_example_match_finite_differences(seed):
    rng = np.random.default_rng(seed)
    W = rng.normal(size=(3, 2))
    b = rng.normal(size=(3, 1))
    x = rng.normal(size=(2, 1))
    y = np.eye(3)[:, rng.integers(3, size=1)]
    z = W @ x + b
    by_weights = measured_gradient(lambda W: cost(W @ x + b, y), W)
    by_logits = measured_gradient(lambda z: cost(z, y), z)
    known = {"W": W, "b": b, "x": x, "y": y, "z": z, "a": softmax(z), "t": x.T, "G": by_logits}
    known["P"] = by_weights
    known["Q"] = measured_gradient(lambda W: (W @ x + b)[2, 0], W)
    known["B"] = measured_gradient(lambda b: cost(W @ x + b, y), b)
    letters = {
        r"\frac{\partial L}{\partial W_{31}}": "P_{31}",
        r"\frac{\partial z_3}{\partial W_{31}}": "Q_{31}",
        r"\frac{\partial L}{\partial W}": "P",
        r"\frac{\partial L}{\partial b}": "B",
        r"x^\top": "t",
    }

    logit, _, chain_rule, last_line = formulas("The gradient of one weight")
    reminder = formulas("Where we stopped: a − y")
    for formula in (*reminder, logit, chain_rule + last_line, *formulas("Every weight at once")):
        assert_holds(formula, letters, known)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_of_a_batch_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    W = rng.normal(size=(3, 2))
    X = rng.normal(size=(2, 5))
    Y = np.eye(3)[:, rng.integers(3, size=5)]
    known = {"A": softmax(W @ X, axis=0), "Y": Y, "T": X.T, "m": 5}
    known["P"] = measured_gradient(lambda W: cost(W @ X, Y), W)
    letters = {r"\frac{\partial J}{\partial W}": "P", r"X^\top": "T"}
    assert_holds(formulas("A batch takes the mean")[1], letters, known)


@pytest.mark.parametrize("seed", range(5))
def test_the_formulas_of_two_layers_hold(seed):
    rng = np.random.default_rng(seed)
    first_layer = rng.normal(size=(4, 2))
    second_layer = rng.normal(size=(3, 4))
    x = rng.normal(size=(2, 1))
    y = np.eye(3)[:, rng.integers(3, size=1)]
    (merging,) = formulas("Is the activation needed?")
    assert_holds(merging, {"W^{(1)}": "U", "W^{(2)}": "V"}, {"U": first_layer, "V": second_layer, "x": x})

    # The errors are rows here, so that the product entry by entry is one with a diagonal matrix.
    s = first_layer @ x
    known = {"V": second_layer.T, "E": (softmax(second_layer @ np.maximum(s, 0)) - y)[:, 0]}
    known["H"] = measured_gradient(lambda s: cost(second_layer @ np.maximum(s, 0), y), s)[:, 0]
    known["F"] = np.diag(s[:, 0] > 0)
    letters = {r"\delta^{(1)}": "H", r"\delta^{(2)}": "E", r"W^{(2)\top}": "V", r"\odot f'(s)": "F"}
    assert_holds(formulas("A whole layer at once")[1], letters, known)


def test_the_hidden_error_can_be_checked_on_a_calculator():
    (arithmetic,) = formulas("The error flows back")
    written, result = (value_of(side, {}) for side in arithmetic.split(r"\approx"))
    assert round(written, 3) == result == round(readers("The error flows back")[-1]("hidden-error"), 3)


def test_the_same_errors_run_through_the_lecture():
    reminder = readers("Where we stopped: a − y")[0]
    update = readers("One example, three errors")[0]
    network = readers("The forward pass")[-1]
    assert [reminder("gradient", k) for k in range(3)] == pytest.approx(ERRORS)
    assert [update("update-error", k) for k in range(3)] == pytest.approx(ERRORS)
    assert [update("update-logit", k) for k in range(3)] == [2, 1, 3]
    assert [network("hidden-activation", unit) for unit in range(2)] == [2, 1]
    assert network("network-loss") == pytest.approx(update("update-loss"))


def test_the_arrows_do_what_the_text_says():
    asked = readers("Which class wins here?")[0]
    assert np.argmax([asked("arrows-logit", k) for k in range(3)]) == 2
    first, turned_one, turned_all = (read("misclassified") for read in readers("Move a boundary by hand"))
    assert first > turned_one > turned_all == 0
    descent = readers("Let gradient descent do it")
    assert [read("arrows-epoch") for read in descent] == [0, 1, 30]
    assert descent[-1]("misclassified") == 0


def test_the_steps_of_one_update_lower_the_loss_and_shrink():
    start, after_one, after_ten = readers("Take the step")
    assert after_one("update-loss") == pytest.approx(0.311, abs=0.0005)
    assert after_ten("update-loss") < after_one("update-loss")
    for k in range(3):
        assert abs(after_ten("update-error", k)) < abs(start("update-error", k))


def paths(title):
    return [path_of(scene[DESCENT]) for scene in moments(title)]


def test_a_low_rate_crawls_and_a_high_one_does_not_settle():
    slow, fast, too_high = paths("How long should a step be?")
    assert [path.descent.rate for path in (slow, fast, too_high)] == [0.2, 3, 15]
    assert [slow.arrival, fast.arrival, too_high.arrival] == [111, 6, None]
    assert too_high.outcome is Outcome.OVERSHOOTS
    short, long = paths("Why a long step fails")
    assert short.costs[1] < short.costs[0] < long.costs[1]


def test_a_valley_is_slow_and_standardising_mends_it():
    bowl, valley = paths("Shift the input")
    assert valley.arrival > 10 * bowl.arrival
    centimetres, standardised = paths("Standardise the features")
    assert (centimetres.descent.rate, centimetres.arrival) == (0.1, None)
    assert standardised.arrival < 10


def test_mini_batches_wander_around_the_minimum():
    whole, noisy = paths("Cheaper steps: mini-batches")
    assert noisy.arrival is None
    assert np.median(noisy.costs[100:]) == pytest.approx(whole.costs[whole.arrival], abs=0.03)


def test_the_rings_need_three_folds_and_their_activation():
    assert readers("Two rings")[-1]("accuracy-linear") < 0.7
    one, two, three = (read("accuracy-hidden") for read in readers("Folds add up to a boundary"))
    assert one < two < three == 1
    assert readers("Is the activation needed?")[-1]("accuracy-hidden") < 0.7
    before, after = moments("A straight cut in hidden space")
    assert trained(before).settings.activation == "relu"
    assert reader(after)("accuracy-hidden") == 1


def test_a_unit_that_is_off_learns_nothing():
    read = readers("A unit that is off")[-1]
    assert [read("network-gradient", index) for index in (3, 4, 5)] == [0, 0, 0]
    assert read("hidden-error", 0) != 0


def test_the_large_network_overfits_and_the_penalty_helps():
    early, late = readers("A large network, and few points")
    assert late("training-accuracy", HIDDEN) > early("training-accuracy", HIDDEN)
    assert late("validation-accuracy", HIDDEN) < early("validation-accuracy", HIDDEN)
    assert late("training-loss", HIDDEN) < early("training-loss", HIDDEN)
    assert late("validation-loss", HIDDEN) > 3 * early("validation-loss", HIDDEN)

    penalised = reader(moments("Keep the weights small")[-1])
    assert penalised("validation-loss", HIDDEN) < late("validation-loss", HIDDEN) / 3
    assert penalised("largest-weight", HIDDEN) < late("largest-weight", HIDDEN) / 2
    assert penalised("training-accuracy", HIDDEN) < 1

    reported = reader(moments("Which score do we report?")[-1])
    assert reported("test-accuracy", HIDDEN) < reported("validation-accuracy", HIDDEN)


def test_the_temperature_lowers_the_confidence_and_keeps_the_accuracy():
    before, after = readers("One temperature repairs it")
    assert before("mean-confidence") > before("confidence-accuracy") + 0.1
    assert after("confidence-accuracy") == before("confidence-accuracy")
    assert after("mean-confidence") == pytest.approx(after("confidence-accuracy"), abs=0.02)


def test_the_pronoun_reads_its_own_noun():
    girl, boy = 1, 6
    he, she = readers("Change one word")
    assert np.argmax([he("attention-weight", token) for token in range(9)]) == boy
    assert np.argmax([she("attention-weight", token) for token in range(9)]) == girl


def test_the_last_scene_learns_the_spiral():
    assert reader(moments("The whole loop, and your questions")[-1])("accuracy-hidden") > 0.95
