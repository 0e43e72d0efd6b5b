"""What the course claims about runs, models and programs in its last chapters."""

import math
import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from explorer.lessons.document import Document
from explorer.lessons.exercises import live_text
from explorer.lessons.lesson import Lesson
from explorer.lessons.prose import last_code, parts_of
from explorer.runs.run import Run
from explorer.runs.work import finish
from tests.lessons.algebra import value_of
from tests.lessons.facts import course_judging as facts
from tests.lessons.facts.values import slope
from tests.lessons.reading import titled


class Curves(NamedTuple):
    """A model's losses and validation accuracy at each epoch."""

    training: np.ndarray
    validation: np.ndarray
    accuracy: np.ndarray


def after(title, clicks):
    return Document.of(Lesson("", (titled("course", title),))).after_clicks(clicks)


@cache
def reached(title, clicks):
    experiment = after(title, clicks).scene.experiment
    return finish(Run(experiment).reach(experiment))


def curves(title, clicks, model="hidden"):
    history = reached(title, clicks).experiment.history.values
    training_column = {"linear": 1, "hidden": 3}[model]
    return Curves(*history[:, [training_column, training_column + 1, training_column + 5]].T)


def shown(title, clicks, name, index=0):
    """A quantity of a scene, as a live number would show it."""
    return live_text(after(title, clicks), None, name, index)


def test_the_overfitted_network_does_get_worse_on_new_points():
    before = curves("Learning too well", 0)
    assert (np.diff(before.validation) < 0).all(), "the curve does not give the answer away"
    end = curves("Learning too well", 1)
    assert end.training[-1] < 0.1 and end.validation[-1] > 2
    assert end.accuracy[-1] < before.accuracy[-1] - 0.1


def test_the_penalty_raises_the_training_loss_and_lowers_the_validation_loss():
    run = curves("A penalty on large weights", 1)
    assert run.training[400] > run.training[200] + 0.1
    assert run.validation[400] < run.validation[200] / 3


def test_the_penalty_s_formulas_hold():
    text = titled("course", "The penalty's gradient").text["en"]
    plain = re.sub(r"\\textcolor\{\w+\}", "", text).replace(r"\lambda", "p").replace(r"\eta", "r")
    derivative, step = (line.split("=") for line in re.findall(r"\$\$(.*?)\$\$", plain))
    for w, g, p, r in np.random.default_rng(0).normal(size=(10, 4)):
        known = {"w": w, "g": g, "p": p, "r": r}
        measured = slope(lambda w, g=g, p=p: g * w + p / 2 * w**2, w)
        assert value_of(derivative[1], known) == pytest.approx(measured)
        assert [value_of(side, known) for side in step] == pytest.approx([w - r * measured] * 2)


@pytest.mark.parametrize(
    "title",
    ["Which mistakes does it make?", "Recall: how many were found?", "Precision: how many alarms are true?"],
)
def test_the_confusion_matrix_is_the_one_that_is_worked_with(title):
    run = reached(title, 0)
    counts = [float(live_text(after(title, 0), run, "confusion-count", cell)) for cell in range(9)]
    assert counts == facts.CONFUSION.ravel().tolist()


def test_the_healthy_curves_fall_together_from_an_even_guess():
    run = curves("A healthy run", 0)
    assert run.training[0] == pytest.approx(math.log(3), abs=0.01)
    assert run.training[-1] < 0.1 and run.validation == pytest.approx(run.training, abs=0.05)


def test_zero_weights_stay_at_an_even_guess():
    assert curves("The loss does not move", 0).training == pytest.approx(math.log(3), abs=0.001)


def test_without_an_activation_the_network_ends_as_the_linear_model_does():
    linear = curves("The boundary does not bend", 0, "linear")
    assert curves("The boundary does not bend", 0).training[100:] == pytest.approx(
        linear.training[-1], abs=0.001
    )


def test_the_high_rate_zigzags_and_the_lower_one_settles():
    changes = np.diff(curves("The loss zigzags", 1, "linear").training)
    assert (changes[20:40] > 0.01).sum() >= 7
    assert (changes[40:] <= 0).all() and changes[-1] > -0.002


def test_the_lower_rate_is_a_cure_on_the_validation_points_too():
    run = curves("The loss zigzags", 1, "linear")
    assert run.validation.argmin() == 80
    assert run.accuracy[80] > run.accuracy[40] + 0.2


def test_two_units_underfit_the_rings_and_eight_do_not():
    few, many = (curves("Learning too little", clicks) for clicks in (0, 1))
    assert min(few.training[-1], few.validation[-1]) > 0.2
    assert (few.validation - np.minimum.accumulate(few.validation)).max() < 0.005, "it looks like overfitting"
    assert abs(few.validation[-1] - few.training[-1]) < 0.02
    assert max(many.training[-1], many.validation[-1]) < 0.02


def test_two_softmaxes_are_right_but_stay_above_their_floor():
    run = curves("Right, but never sure", 0)
    assert run.accuracy[-1] > 0.97 and min(run.training.min(), run.validation.min()) > 0.74
    assert curves("Right, but never sure", 1, "linear").training[-1] < 0.1


def test_unscaled_features_make_the_loss_jump_far_above_two():
    losses = curves("Wild even with a tiny rate", 0).training[10:]
    assert losses.min() > 2 and (np.diff(losses) > 1).sum() > 10


@pytest.mark.parametrize(
    "title",
    [
        "The loss does not move",
        "The boundary does not bend",
        "Right, but never sure",
        "Wild even with a tiny rate",
    ],
)
def test_the_click_mends_the_run(title):
    run = curves(title, 1)
    assert run.training[-1] < 0.15 and run.accuracy[-1] > 0.9


def test_the_surest_bin_has_the_numbers_in_the_text():
    count, confidence, accuracy = (
        float(shown("Can you trust the probability?", 1, f"bin-{name}", 9))
        for name in ("count", "confidence", "accuracy")
    )
    assert (count, confidence, round(count * (1 - accuracy))) == (810, facts.LAST_BIN_CONFIDENCE, 103)


def test_the_fitted_temperature_shrinks_the_gaps_and_keeps_the_accuracy():
    def before_and_after(name):
        return [float(shown("Mending it with a temperature", clicks, name)) for clicks in (0, 1)]

    assert before_and_after("confidence-temperature")[1] > 1
    assert before_and_after("ece")[1] < before_and_after("ece")[0] / 3
    assert len(set(before_and_after("confidence-accuracy"))) == 1


def test_coffee_has_the_probabilities_in_the_text():
    title = "The next word is a class"
    assert float(shown(title, 0, "top-token")) == facts.LIKELIEST_TOKENS[0]
    assert float(shown(title, 1, "top-token")) == titled("course", title).script.exercise.given


def test_he_reads_the_boy_and_she_reads_the_girl():
    title = "Attention is a softmax too"
    girl, boy = 1, 6
    assert round(float(shown(title, 1, "attention-sum"))) == 642
    assert float(shown(title, 1, "attention-score", boy)) == facts.BOY_SCORE
    assert float(shown(title, 1, "attention-weight", boy)) == titled("course", title).script.exercise.given
    weights = [float(shown("Attention by hand", 1, "attention-weight", k)) for k in range(9)]
    assert np.argmax(weights) == girl


def test_the_code_prints_what_the_course_says(capsys):
    first, second = (titled("course", title) for title in ("Softmax in numpy", "A training step in numpy"))
    (task, solution), (loop, update) = (
        [last_code([part]) for part in parts_of(s.text["en"])] for s in (first, second)
    )
    program = task.replace("def softmax(z):\n    return ...\n", solution) + loop.replace("    ...\n", update)
    exec(program, {})
    animals, large, *losses = capsys.readouterr().out.splitlines()
    assert f"# {animals}" in task and f"# {losses[0]}, {losses[1]}, ..." in loop
    assert float(large.strip("[]").split()[0]) == first.script.exercise.given
    assert float(losses[3]) == second.script.exercise.given
