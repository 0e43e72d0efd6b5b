import math
from pathlib import Path

import pytest
from scipy.special import softmax

from explorer.lessons.library import LESSONS, open_lesson
from explorer.lessons.script import Goal, Question
from explorer.text import LANGUAGES
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.lessons.prose import Prose
from explorer.ui.style import fonts
from explorer.ui.widgets.table import NumberTable
from tests.combinations import combinations_of


@pytest.fixture
def shortened(monkeypatch):
    """Every text that had to be cut, or to shrink to less than three quarters of its size."""
    found, fitted = set(), fonts.fitted

    def watched(text, width, height, size, *style):
        result = fitted(text, width, height, size, *style)
        if text and (result[0] != text or result[1] < 0.75 * size):
            found.add((text, width))
        return result

    monkeypatch.setattr(fonts, "fitted", watched)
    return found


def miss_the_question(user):
    exercise = user.scene.script.exercise
    if isinstance(exercise, Question):
        user.type("answer", "-999")
    else:
        user.click(f"option-{0 if exercise.right else 1}")


def click_through(user, scene):
    """Without waiting for the training, which the next click finishes."""
    for done in range(len(scene.script.steps)):
        assert user.scene.script.done == done
        if user.document.next_click_costs_credit and user.document.lesson.is_test:
            # In a test, a click leaves an open question for later.
            miss_the_question(user)
        elif user.document.next_click_costs_credit and not user.window.look.presenting:
            # The first click only warns that the question is still open.
            user.press("PgDown")
        user.press("PgDown")
    user.window.player.animator.finish()


@pytest.mark.parametrize(
    ("lesson", "language"),
    combinations_of(
        LESSONS, LANGUAGES, always=[("course", "zh"), ("lecture", "es"), ("lecture-2", "en"), ("lab", "es")]
    ),
)
def test_a_clicker_walks_the_whole_lesson_and_all_of_it_can_be_read(start, shortened, lesson, language):
    user, small = start(lesson=lesson, language=language), {}
    if lesson.startswith("lecture"):
        user.present()
        shortened.clear()
    for scene in open_lesson(lesson).scenes:
        assert user.read("scene-title") == scene.title[language]
        click_through(user, scene)
        user.window.grab()
        assert user.window.size().toTuple() == (1280, 720)
        for prose in user.visible(Prose):
            assert not any(block.faults for block in prose.blocks)
            if prose.type_size < (20 if lesson.startswith("lecture") else 16):
                small[scene.title["en"]] = prose.type_size
        user.press("PgDown")
    assert (small, shortened) == ({}, set())
    user.press("Home")
    assert user.window.store.document.position == 0
    assert not user.window.store.has_unsaved_work


def test_reveals_presenting_blanking_and_restoring(start):
    user = start(lesson="lecture")
    user.go_to(5)
    user.press("F5")
    assert user.window.isFullScreen()
    user.find("logit-0").setFocus()
    user.press("PgDown")
    assert (user.numbers("steps")["Logit z"][0], user.numbers("steps")["Softmax a"][0]) == ("2.00", "?")
    user.press("B")
    assert user.window.blank.isVisible()
    user.press("PgDown")
    assert (user.window.blank.isVisible(), user.scene.script.done) == (False, 1)
    user.drag(user.find("logit-0"), (0.5, 0.5), (-3, 0.5))
    assert user.scene[LOGITS].z[0] < 2
    user.press("R")
    assert user.scene == open_lesson("lecture").scenes[5]
    user.press("Esc")
    assert not user.window.isFullScreen()
    user.press("?")
    assert ["B, .", "Blank the screen"] in user.find("Keys", NumberTable).rows_of_text()
    user.click("Close")


# The first release's lab has every kind of question and goal, with fixed numbers.
EXERCISES = Path(__file__).parent.parent / "fixtures" / "version-2" / "lab.softmax"
DOG, CHICK = softmax([2, 1, 0.1, 0.5])[1], softmax([2, 1, 1.5])[2]
COST = -math.log(0.8 * 0.5 * 0.1) / 3
# For each question: the right answer, then wrong ones with the words that they get.
QUESTIONS = {
    0: (math.e**2 + math.e + 1, {3: "exponentiate"}),
    1: (
        softmax([1, 2, 0.5])[1],
        {math.e**2: "forgot to divide", softmax([1, 2, 0.5])[2]: "another class", 0.99: "Not yet"},
    ),
    2: (2, {3: "off by one"}),
    4: (-math.log(DOG), {-math.log10(DOG): "log base 10", math.log(DOG): "sign is wrong"}),
    6: (COST, {3 * COST: "Divide by m"}),
    7: (0.21, {0.42: "Multiply it by ½"}),
    9: (CHICK - 1, {1 - CHICK: "y − a"}),
}


def in_lab(start, position):
    user = start(lesson=EXERCISES)
    user.go_to(position)
    return user


@pytest.mark.parametrize("position", QUESTIONS)
def test_questions(start, position):
    user, (right, wrong) = in_lab(start, position), QUESTIONS[position]
    for value, words in wrong.items():
        user.type("answer", f"{value:.2f}")
        assert (user.read("feedback")[0], words in user.read("feedback")) == ("✗", True)
        assert user.scene.cover.ids
    user.click("Hint")
    assert user.scene.script.exercise.hint["en"].replace("$", "") in user.hears("hint")
    user.type("answer", f"{right:.2f}")
    assert (user.read("feedback")[0], user.scene.cover.ids) == ("✓", ())


def dragging_bars(user, *moves):
    """Each move names a prediction, a class, and the probability to drag it to."""
    for prediction, index, share in moves:
        chart, handle = (
            user.find(f"Prediction {prediction}"),
            user.find(f"Prediction {prediction}: class {index}"),
        )
        user.drag(handle, (0.5, 0.5), (0.5, chart.columns().y(share) / handle.height()))


def training_after(user, *buttons):
    for button in buttons:
        user.click(button)
    user.train(1000)


def training_with_units(user, count):
    user.choose("Layers and units", "Units", count)
    training_after(user)


def small_network(user):
    user.choose("Layers and units", "tanh")
    training_with_units(user, "8")


# For each goal: an attempt that fails, and one that passes.
GOALS = {
    3: (lambda u: u.paste("[9, 0, 0, 0]"), lambda u: u.type("typed-0", "4.2")),
    5: (lambda u: u.type("typed-0", "9"), lambda u: u.type("Temperature T", "0.25")),
    8: (
        lambda u: dragging_bars(u, (2, 1, 0.4)),
        lambda u: dragging_bars(u, (1, 1, 0.38), (2, 1, 0.45)),
    ),
    10: (lambda u: training_after(u, "x₁x₂"), lambda u: training_after(u, "x₁²", "x₂²")),
    11: (lambda u: training_with_units(u, "12"), small_network),
}


@pytest.mark.parametrize("position", GOALS)
def test_goals(start, position):
    user = in_lab(start, position)
    for attempt, passes in zip(GOALS[position], (False, True), strict=True):
        attempt(user)
        assert user.read("feedback").startswith("Goal reached") == passes
        user.click("Restore this scene")
    assert user.document.answer.correct


def test_a_goal_is_not_met_by_changing_the_problem(start):
    user = in_lab(start, 10)
    user.paste("x,y,label\n" + "".join(f"{k % 2 * 9 + k / 50},{k / 7},{'ab'[k % 2]}\n" for k in range(20)))
    user.wait(lambda: "20 points" in user.read("notes"))
    user.click("Use these points")
    user.train(50)
    assert (user.read("accuracy-linear"), user.document.answer) == ("100%", None)
    assert "The problem itself has changed" in user.read("feedback")
    user = in_lab(start, 3)
    user.paste("[9, 1]")
    assert "The problem itself has changed" in user.read("feedback")


def test_every_exercise_is_tested_above():
    kinds = {
        position: type(scene.script.exercise)
        for position, scene in enumerate(open_lesson(EXERCISES).scenes[:-1])
    }
    assert kinds == dict.fromkeys(QUESTIONS, Question) | dict.fromkeys(GOALS, Goal)


def test_answers_export_as_text(start, tmp_path):
    user = in_lab(start, 2)
    user.type("answer", "3")
    user.type("answer", "2")
    user.answers = [tmp_path / "answers.txt"]
    user.choose("Lessons", "Save my answers as text…")
    text = (tmp_path / "answers.txt").read_text("utf-8")
    assert "numpy's argmax" in text and "Answer: 2 — right, attempts: 2" in text
    assert text.splitlines()[2] == "Name: Student A" and "Solved: 1 of 12" in text
