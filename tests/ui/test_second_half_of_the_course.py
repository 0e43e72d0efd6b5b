"""What a beginner is shown and told from the linear model onwards."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from explorer.lessons.document import Document
from explorer.lessons.exercises import answering
from explorer.lessons.files import to_bytes
from explorer.lessons.lesson import Lesson
from explorer.ui.cards.training.curves_plot import CurvesPlot
from tests.lessons.making import read
from tests.lessons.reading import titled
from tests.ui.painting import Painting

RETRY = "Try again with new numbers"


@pytest.fixture
def on_scene(launch, tmp_path):
    """Opens one of the course's scenes by itself."""

    def opened(title):
        path = tmp_path / "scene.softmax"
        path.write_bytes(to_bytes(Document.of(Lesson("", (titled("course", title),)))))
        return launch(path)

    return opened


def give_up(user):
    while user.scene.script.is_asking:
        user.press("PgDown")


@pytest.mark.parametrize("way_back", ["Back to the scene", "Restore this scene"])
@pytest.mark.parametrize("typed", ["", "1.5"])
def test_a_further_try_has_a_way_back_to_the_text(on_scene, way_back, typed):
    user = on_scene("All the logits at once")
    original = (user.scene.text, user.scene.cards)
    give_up(user)
    user.click(RETRY)
    assert (user.scene.text, user.scene.cards) != original
    assert not isinstance(user.window.focusWidget(), QAbstractButton)
    if typed:
        user.type("answer", typed)
    user.click(way_back)
    assert (user.scene.text, user.scene.cards) == original
    assert user.document.is_solved == bool(typed)


def test_a_late_click_on_hint_or_go_there_cannot_start_a_further_try(on_scene):
    user = on_scene("All the logits at once")
    user.resize(1280, 720)
    give_up(user)
    button = user.find(RETRY, QAbstractButton)
    assert button.mapTo(user.window, button.rect().topRight()).x() < 0.7 * user.window.width()


def test_nobody_is_told_to_try_again_beside_the_answer(on_scene):
    user = on_scene("The shapes must fit")
    user.click("option-2")
    assert "Try again" in user.read("feedback")
    give_up(user)
    assert user.read("feedback") == "✗ That is not right.  Answer: ②"


def test_a_goal_by_hand_says_nothing_of_epochs(on_scene):
    feedback = on_scene("Move the boundaries by hand").read("feedback")
    assert feedback.count("goal:") == 1 and "Epochs" not in feedback


def test_a_covered_model_is_not_named_while_it_is_the_answer(on_scene):
    user = on_scene("A straight line is not enough")
    assert "Hidden layer" not in Painting(user.window).texts
    give_up(user)
    assert "Hidden layer" in Painting(user.window).texts


def test_the_sum_of_the_folds_waits_until_the_lesson_comes_to_it(on_scene):
    user = on_scene("One unit makes one fold")
    assert not any("logits" in text for text in Painting(user.window).texts)


def test_a_lone_model_s_curves_are_named_by_their_points(on_scene):
    (plot,) = on_scene("A healthy run").visible(CurvesPlot)
    words = " ".join(Painting(plot).texts)
    assert "training:" in words and "validation:" in words and "Hidden layer" not in words


@pytest.mark.parametrize(
    ("right", "typed", "slip"),
    [
        (-1.152, "-1.2", "rounded"),
        (-2.069, "-2.04", "rounded"),
        (0.811, "81", "percentage"),
        (0.811, "18", None),
        (-1.152, "-1.4", None),
        (0.031, "0", None),
        (1970, "1950", None),
        (0.55, "0.53", None),
    ],
)
def test_a_rounded_answer_and_a_percentage_are_recognised(right, typed, slip):
    document = read({"script": {"exercise": {"kind": "predict", "given": right}}})
    answer = answering(document, typed, None).answer
    assert (answer.correct, answer.slip) == (False, slip)
