"""A typed answer is right up to the question's tolerance, on both sides, and wrong just beyond it."""

import math

import pytest

from tests.ui.scenes import steps

# The default logits are 2, 1 and 0.
EXPONENTIAL_SUM = math.e**2 + math.e + 1
JUST_INSIDE = 0.98
JUST_OUTSIDE = 1.02


def asking(**question):
    """A scene with a question that asks for a number."""
    return steps({"line": True}, exercise={"kind": "predict", "ask": "How much?", **question})


def feedback_on(user, number):
    user.type("answer", f"{number:.9f}")
    return user.read("feedback")


@pytest.mark.parametrize(
    ("question", "answer", "tolerance"),
    [
        ({"quantity": {"name": "exponential-sum"}}, EXPONENTIAL_SUM, 0.01),
        ({"quantity": {"name": "exponential-sum"}, "tolerance": 0.001}, EXPONENTIAL_SUM, 0.001),
        ({"given": -3, "tolerance": 0.5}, -3, 0.5),
        ({"given": 5000, "tolerance": 0.01}, 5000, 0.01),
    ],
    ids=["the default", "a narrow one", "a negative answer", "a large answer"],
)
def test_an_answer_is_right_only_within_the_tolerance(lesson, question, answer, tolerance):
    user = lesson(asking(**question), asking(**question))
    for side in (-1, 1):
        assert feedback_on(user, answer + side * JUST_OUTSIDE * tolerance).startswith("✗")
        assert feedback_on(user, answer + side * JUST_INSIDE * tolerance).startswith("✓")
        user.press("PgDown")


def test_an_answer_exactly_at_the_tolerance_is_right(lesson):
    # In floating point, 0.31 − 0.3 is slightly more than 0.01.
    user = lesson(asking(given=0.3, tolerance=0.01))
    assert feedback_on(user, 0.31).startswith("✓")


def test_with_no_tolerance_only_the_number_itself_is_right(lesson):
    user = lesson(asking(given=3, tolerance=0))
    assert feedback_on(user, 3.000001).startswith("✗")
    assert feedback_on(user, 3).startswith("✓")


def test_a_slip_is_named_only_within_the_tolerance(lesson):
    user = lesson(asking(quantity={"name": "probability"}, tolerance=0.01))
    undivided = math.e**2
    assert "forgot to divide" in feedback_on(user, undivided + JUST_INSIDE * 0.01)
    assert "forgot to divide" not in feedback_on(user, undivided + JUST_OUTSIDE * 0.01)
