"""Questions and goals, as a student answers them."""

import math

import pytest
from PySide6.QtWidgets import QSlider
from scipy.special import softmax

from explorer.lessons.progress import Answer
from explorer.notation.expressions import parse_answer
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.ui.cards.card import Card
from tests.ui.painting import Painting
from tests.ui.scenes import steps, text


def question(name, index=0, **scene):
    reveal = {"reveal": list(QUANTITIES[name].readouts[:1])}
    exercise = {"kind": "predict", "quantity": {"name": name, "index": index}, "hint": "Think"}
    return scene | steps(reveal, exercise=exercise)


def test_a_question_is_marked_against_its_own_numbers_and_takes_arithmetic(lesson):
    user = lesson(question("exponential-sum"))
    assert user.hears("question") == "Work out: Sum of the exponentials"
    user.paste("[0, 0, 0]")
    assert "first numbers" in user.read("feedback")
    user.click("Hint")
    user.type("answer", "3")
    assert user.read("feedback").startswith("✗")
    for typed, cause in (
        ("9^9^9^9", "no value"),
        ("log(2)", "Write ln"),
        ("__import__('os')", "neither a number"),
    ):
        user.type("answer", typed)
        assert cause in user.read("answer-reading")
    user.elapse(100)
    assert user.hears("hint") == "Hint: Think"
    user.type("answer", "e^2+e+1")
    assert "That is right.  Sum of the exponentials: 11.107" in user.read("feedback")
    assert user.document.answer == Answer("e^2+e+1", True, 2)


@pytest.mark.parametrize(
    ("name", "page", "answer"),
    [
        *(
            ("probability", "softmax", "0.665"),
            ("loss", "softmax", "0.408"),
            ("exponential-sum", "softmax", "11.107"),
        ),
        *(("exponential", "softmax", "7.389"), ("gradient", "gradient", "0.335"), ("cost", "loss", "1.288")),
    ],
)
def test_no_view_gives_the_answer_away(lesson, name, page, answer):
    user = lesson(question(name, page=page))

    def views_that_show_it():
        found = []
        for other in ("softmax", "gradient", "loss"):
            user.click(f"tab-{other}")
            for view in TOPICS[other].views:
                user.click(f"view-{view}")
                shown = str(
                    [Painting(user.window).texts, [card.said_numbers() for card in user.visible(Card)]]
                )
                found += [view] * (answer in shown)
        return found

    assert views_that_show_it() == []
    user.press("Esc")
    # The first click only warns that the question is still open.
    user.press("PgDown")
    user.press("PgDown")
    assert views_that_show_it()


def test_an_answer_given_after_it_was_shown_is_recorded_as_such(lesson, tmp_path):
    user = lesson(question("loss", title="Guess"), {})
    user.press("PgDown")
    user.elapse(1)
    user.press("PgDown")
    user.press("R")
    assert user.window.workspace.save_to(tmp_path / "seen.softmax")
    user.window.workspace.open(tmp_path / "seen.softmax")
    user.type("answer", "0.41")
    assert "already shown" in user.read("feedback")
    user.answers = [tmp_path / "answers.txt"]
    user.choose("Lessons", "Save my answers as text…")
    lines = (tmp_path / "answers.txt").read_text("utf-8").splitlines()
    assert "Solved: 0 of 1" in lines
    start = lines.index("1. Guess")
    assert lines[start : start + 3] == [
        "1. Guess",
        "   Work out: Loss",
        "   Answer: 0.41 — right, given after the answer was shown, attempts: 1",
    ]


@pytest.mark.parametrize(
    ("view", "cards", "temperature"),
    [
        ("other-ways", ["loss"], 0.5),
        ("overflow", ["scores", "shares"], 0.5),
        ("bars", ["scores", "softmax-way"], 1),
        ("bars", ["stable"], 1),
        ("bars", [], 0.5),
        ("other-ways", [], 1),
    ],
)
def test_live_numbers_take_the_temperature_when_the_cards_beside_them_do(lesson, view, cards, temperature):
    states = {"softmax": {"temperature": 0.5}}
    user = lesson({"views": {"softmax": view}, "cards": cards, "states": states, "text": "{{probability 0}}"})
    assert text(user) == f"{softmax([2 / temperature, 1 / temperature, 0])[0]:.3f}"
    has_slider = any(slider.accessibleName().startswith("Temperature") for slider in user.visible(QSlider))
    assert has_slider == (bool(cards) and temperature != 1)


def goal(name, **bounds):
    return steps(exercise={"kind": "goal", "conditions": [{"quantity": {"name": name}, **bounds}]})


def test_a_goal_is_judged_as_it_is_shown_and_its_solution_is_kept(lesson, tmp_path):
    user = lesson(goal("probability", at_least=0.9), {})
    user.type("typed-0", "3.50")
    assert user.read("feedback") == "○ Probability (A): 0.899 (goal: ≥ 0.9)"
    user.type("typed-0", "3.507")
    assert softmax([3.507, 1, 0])[0] < 0.9 and "reached!    ✓ Probability (A): 0.900" in user.read("feedback")
    user.press("PgDown")
    assert user.window.workspace.save_to(tmp_path / "mine.softmax")
    user.window.workspace.open(tmp_path / "mine.softmax")
    user.press("PgUp")
    assert (user.read("typed-0"), user.window.isWindowModified()) == ("3.507", False)


def test_changing_the_true_class_does_not_lower_a_cost(lesson):
    user = lesson({"page": "loss", **goal("cost", at_most=0.8)})
    user.window.store.edit(lambda scene: scene.having(BATCH, scene[BATCH].with_true_class(2, 2)))
    assert (user.document.answer, "problem itself has changed" in user.read("feedback")) == (None, True)


def test_a_choice_is_marked_and_then_explained(lesson):
    quiz = {"kind": "choose", "options": ["Up", "Down"], "right": 1, "ask": "Which way?"}
    user = lesson({"text": "Look\n\n. . .\n\nWhy", "cards": [], **steps({"line": True}, exercise=quiz)})
    user.click("option-0")
    assert (user.read("feedback")[0], text(user)) == ("✗", "Look")
    user.click("option-1")
    assert (user.read("feedback")[0], text(user)) == ("✓", "LookWhy")


@pytest.mark.parametrize(
    ("typed", "value"),
    [("−ln 0,5", math.log(2)), ("e²/(e²+1)", 0.880797), ("exp(1)×2", 2 * math.e), ("1e-3+1", 1.001)],
)
def test_arithmetic_as_people_write_it(typed, value):
    assert parse_answer(typed) == pytest.approx(value)
