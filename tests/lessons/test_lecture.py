"""What the first lecture covers, and what it claims. tests/ui/test_lecture_path.py has what it shows."""

import json
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from explorer.lessons.document import Document
from explorer.lessons.exercises import live_text
from explorer.lessons.lesson import Lesson
from explorer.lessons.markdown.state_keys import temperature_key
from explorer.lessons.prose import parts_of
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.weights.arrows.state import TRAINING
from explorer.values import replace
from tests.lessons.algebra import value_of
from tests.lessons.facts.lecture import CAT, CHICK, one_weight
from tests.lessons.facts.values import many_classes, slope
from tests.lessons.reading import ALL, titled
from tests.lessons.test_derivations import chains

WORKED = json.loads((Path(__file__).parent.parent / "fixtures" / "worked-examples.json").read_text("utf-8"))
LECTURE = ALL["lecture"].scenes


def test_the_lecture_is_pictures_with_few_words_and_leaves_time_for_questions():
    assert len(LECTURE) <= 40
    # The first and the last notes give these figures.
    assert sum(scene.minutes for scene in LECTURE) == 75 - 7
    assert all(scene.speaker_notes and scene.cards and scene.script.steps for scene in LECTURE)
    pages = list(dict.fromkeys(scene.page for scene in LECTURE))
    assert pages == ["digits", "softmax", "loss", "gradient", "weights", "boundaries", "network", "next-word"]
    for scene in LECTURE:
        words = re.findall(
            r"[A-Za-z'-]{2,}", re.sub(r"\$+[^$]*\$+|\(term:.*?\)|\{\{.*?\}\}", "", scene.text["en"])
        )
        assert len(words) <= 40, scene.title["en"]


def at_each_click(scene):
    return [scene.after_clicks(clicks) for clicks in range(len(scene.script.steps) + 1)]


def shows(scene, example):
    """Whether a scene's cards have the numbers of a worked example."""
    if "logits" in example:
        return scene.page in ("softmax", "gradient") and scene[LOGITS].z.tolist() == example["logits"]
    if "probabilities" in example:
        return scene.page == "loss" and scene[BATCH].values.values.tolist() == example["probabilities"]
    return scene.example == example["id"] and scene[GRADIENT_OPTIONS].pair_z == example["z"]


PITFALLS = {
    "hard-or-soft": ["add up to 0.999"],
    "exponentials": ["call these the probabilities"],
    "ten-is-small": ["other three tie", "even $e^{100}$ overflows"],
    "long-and-short": ["would give −1.504", "wrong class's logit matters too"],
    "squared-loss": ["0.24 and 0.32"],
    "two-labels": ["can the loss reach 0"],
}


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["id"])
def test_every_worked_example_and_pitfall_is_on_the_clickers_path(example):
    scenes = [scene for scene in LECTURE if any(shows(each, example) for each in at_each_click(scene))]
    assert scenes
    for words in PITFALLS.get(example["id"], ()):
        assert any(words in scene.text["en"] for scene in scenes), words


def test_the_gradient_with_several_labels_is_on_a_slide_and_true():
    assert r"$(\sum_k y_k) \, a - y$" in titled("lecture", "The gradient is a − y").text["en"]
    z = np.array([2.0, 1.0, 3.0])
    y = np.array([1, 1, 0])
    measured = [slope(lambda size, unit=unit: -y @ np.log(softmax(z + size * unit)), 0) for unit in np.eye(3)]
    assert measured == pytest.approx(y.sum() * softmax(z) - y)


@pytest.mark.parametrize(
    "words",
    [
        "[argmax]",
        "[logistic regression]",
        "[softmax regression]",
        "In a tie, argmax takes the first",
        "must be non-linear",
        "never trained on scribbles",
        r"J = \frac{1}{m}",
        r"\frac{\partial L}{\partial W}",
    ],
)
def test_the_slides_say_it_and_not_only_the_notes(words):
    assert any(words in scene.text["en"] for scene in LECTURE)


def test_a_click_that_changes_the_temperature_says_so():
    said = []
    for scene in LECTURE:
        for before, after in pairwise(at_each_click(scene)):
            key = temperature_key(scene.topic)
            if key and before[key].temperature != after[key].temperature:
                part = parts_of(scene.text["en"])[-1 - after.lines_to_come("en")]
                said.append(f"$T = {after[key].temperature:g}$" in part)
    assert said == [True] * 3


def test_the_routes_arithmetic_holds_to_its_digits():
    known = {"a": softmax([2, 1, 3]), "A": np.array([0, 0, -1 / CHICK]), "G": np.array([CAT])}
    for sides in chains(titled("lecture", "From a logit to the loss").text["en"]):
        first, *others = (value_of(side, known) for side in sides)
        assert others == pytest.approx([first] * 2, abs=0.0005)


def test_a_weights_gradient_is_error_times_input():
    (_, entry), (_, matrix) = chains(titled("lecture", "The gradient of the weights").text["en"])
    known = one_weight(np.random.default_rng(0))
    for (k, j), measured in np.ndenumerate(known["V"]):
        assert value_of(entry, known | {"k": k, "j": j}) == pytest.approx(measured)
    columns = {"a": known["a"][:, None], "y": known["y"][:, None], "X": known["x"][None, :]}
    assert value_of(matrix.replace(r"x^\top", "X"), columns) == pytest.approx(known["V"])


def test_the_lines_to_remember_are_true():
    text = titled("lecture", "Four lines to remember").text["en"]
    lines = chains(text.replace(r"\textstyle", "").replace(r"\partial L / \partial z", "G"))
    rng = np.random.default_rng(0)
    known = many_classes(rng) | {"W": rng.normal(size=(4, 2)), "x": rng.normal(size=2)}
    known["b"] = known["z"] - known["W"] @ known["x"]
    assert len(lines) == 4
    for left, right in lines:
        assert value_of(left, known) == pytest.approx(value_of(right, known), abs=1e-7)


def trained_to(scene, epoch):
    experiment = replace(scene.experiment, epoch=epoch)
    return finish(Run(experiment).reach(experiment))


def live_number(scene, snapshot, name):
    return live_text(Document.of(Lesson("", (scene,))), snapshot, name, 0)


def test_the_watched_point_is_a_cat_whose_probability_rises():
    scene = titled("lecture", "Watch it learn")
    assert "weight-rows" in scene.cards and "linear-probabilities" not in scene.cover.ids
    snapshots = [trained_to(scene, epoch) for epoch in (0, *(step.train for step in scene.script.steps))]
    data = snapshots[0].data
    standardised = (data.points - data.points.mean(axis=0)) / data.points.std(axis=0)
    distances = np.linalg.norm(standardised - scene[TRAINING.options].point, axis=1)
    assert distances.min() < 0.01 and data.labels[distances.argmin()] == 0
    first, second, last = (float(live_number(scene, each, "arrows-probability")) for each in snapshots)
    assert first < 0.4 < second < 0.8 < last


def test_only_the_hidden_layer_learns_the_spiral():
    alone = titled("lecture", "Can it learn a spiral?")
    beside = titled("lecture", "Add a hidden layer")
    assert (alone.experiment, alone.script.steps[0].train) == (
        beside.experiment,
        beside.script.steps[0].train,
    )
    assert beside.experiment.settings.activation == "relu"
    snapshot = trained_to(beside, beside.script.steps[0].train)
    assert int(live_number(beside, snapshot, "accuracy-linear").strip("%")) < 60
    assert int(live_number(beside, snapshot, "accuracy-hidden").strip("%")) > 95
