"""Files that the first release wrote. They are kept for good, and must never be regenerated."""

import json
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QSlider
from scipy.special import expit, log_softmax, softmax

from explorer.lessons.files import VERSION, from_bytes, to_bytes
from explorer.notation.formula import ABSENT
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from tests.ui.painting import Painting

PATH = Path(__file__).parents[1] / "fixtures" / "version-1-views.softmax"
SAVED = json.loads(PATH.read_bytes())
Z = np.array([2, 1, 0.1, 0.5])
STEPPED = Z - 2 * (softmax(Z) - [1, 0, 0, 0])
# For each scene: the view that it must open on, and numbers that it showed in that release.
EXPECTED = {
    "table": ("table", np.exp(Z)),
    "temperature": ("table", softmax(2 * Z)),
    "sweep": ("sweep", [softmax(Z)[2], -log_softmax(Z)[0]]),
    "overflow": ("overflow", []),
    "other ways": ("other-ways", [*expit(Z), *Z / Z.sum()]),
    "loss curve": ("batch", [*-np.log([0.6, 0.1, 0.3]), -np.log([0.6, 0.1, 0.3]).mean()]),
    "label": ("two-distributions", [-np.log([0.6, 0.1, 0.3]).mean()]),
    "ways": ("chain-rule", [softmax(Z)[0] * softmax(Z)[1:].sum()]),
    "descent": ("push", [*softmax(STEPPED), -log_softmax(STEPPED)[0]]),
    "pairs": ("matched-pairs", [expit(3)]),
    "maps": ("side-by-side", []),
    "confusion": ("errors", []),
    "diagram": ("diagram", []),
    "matrices": ("matrices", []),
    "step": ("backpropagation", []),
    "space": ("hidden-space", []),
}


def opened(start, title):
    user, position = start(lesson=PATH), list(EXPECTED).index(title)
    user.go_to(position)
    return user, SAVED["scenes"][position]


@pytest.mark.parametrize("title", EXPECTED)
def test_each_scene_opens_on_the_view_that_shows_the_same_numbers(start, title):
    (user, saved), (view, numbers) = opened(start, title), EXPECTED[title]
    assert user.scene.view == view
    assert {f"{number:.3f}" for number in numbers} <= set(" ".join(Painting(user.window).texts).split())
    if checkpoint := saved["experiment"]["checkpoint"]:
        trained = user.window.player.snapshot.networks["hidden"].parameters
        assert (user.read("epoch"), trained.tolist()) == ("8", checkpoint["hidden"]["parameters"])
        assert (
            user.scene[EXPERIMENT].checkpoint.hidden.memory.values.tolist() == checkpoint["hidden"]["memory"]
        )
        assert user.scene[EXPERIMENT].data.points[:, 0].tolist() == SAVED["datasets"][0]["points"]["x"]
        assert bool(user.scene[MAPS].drawer) == saved["maps"]["more"]


def test_reveals_the_exercise_and_its_answer_come_along(start):
    user, _ = opened(start, "table")
    assert (user.table("Logits")["eᶻ"][3:], user.table("Logits")["Softmax a"][0]) == (
        ["1.649", ABSENT],
        ABSENT,
    )
    assert user.table("Logits")["Softmax a"][1] == "?"
    assert (user.read("answer"), "forgot to divide" in user.read("feedback")) == ("2.72", True)
    user.type("answer", "0.21")
    assert (user.document.answer.attempts, user.table("Logits")["Softmax a"][1]) == (3, "0.211")


def test_the_temperature_is_within_reach_only_where_it_was(start):
    for title, offered in (("table", False), ("temperature", True)):
        sliders = opened(start, title)[0].visible(QSlider)
        assert any(slider.accessibleName() == "Temperature T" for slider in sliders) == offered


def test_covered_overflow_is_revealed_as_it_was(start):
    user, _ = opened(start, "overflow")
    assert user.numbers("naive")["a"][0] == "?"
    user.press("PgDown")
    assert (user.numbers("naive")["a"][0], user.numbers("stable")["a"][0]) == ("NaN", "?")


def test_it_saves_again_in_the_present_format_with_nothing_lost():
    document = from_bytes(PATH.read_bytes())
    assert json.loads(to_bytes(document))["version"] == VERSION
    assert from_bytes(to_bytes(document)) == document
