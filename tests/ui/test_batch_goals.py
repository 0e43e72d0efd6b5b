"""A goal about a batch's loss is reached only with probabilities that add up to 1."""

import pytest

from tests.ui.scenes import steps

# The default batch gives the true class, A, the probabilities 0.7, 0.3 and 0.1. Each of these goals is met
# once the third prediction gives A 0.7 or more.
CONDITIONS = {
    "cost": {"at_most": 0.65},
    "prediction-loss": {"at_most": 0.4},
    "true-probability": {"at_least": 0.7},
    "likelihood": {"at_least": 0.14},
    "half-squared": {"at_most": 0.25},
}


def open_goal(lesson, quantity):
    """A lesson with one goal about the third prediction, or about the whole batch."""
    condition = {"quantity": {"name": quantity, "index": 2}, **CONDITIONS[quantity]}
    exercise = {"kind": "goal", "conditions": [condition]}
    return lesson({"page": "loss", "views": {"loss": "batch"}, **steps(exercise=exercise)})


def type_third_prediction(user, probabilities):
    """Type the probabilities that are given, by class, and leave the others."""
    for row, probability in probabilities.items():
        user.type_cell("Predictions", row, 3, probability)


def assert_is_reached(user, expected):
    """Check both the line under the cards and the scene's mark in the overview."""
    assert ("Goal reached" in user.read("feedback")) == expected
    user.window.setFocus()
    user.press("O")
    scenes = user.find("Scenes")
    assert scenes.item(0).text().endswith("✓") == expected
    scenes.window().reject()
    user.focus()


@pytest.mark.parametrize("quantity", CONDITIONS)
def test_raising_the_true_class_counts_only_once_the_others_have_made_room(lesson, quantity):
    user = open_goal(lesson, quantity)
    type_third_prediction(user, {0: "0.9"})
    assert_is_reached(user, False)
    type_third_prediction(user, {1: "0.05", 2: "0.051"})
    assert_is_reached(user, False)
    type_third_prediction(user, {2: "0.05"})
    assert_is_reached(user, True)


def test_probabilities_that_add_up_to_less_than_1_do_not_lower_a_squared_loss(lesson):
    user = open_goal(lesson, "half-squared")
    type_third_prediction(user, {1: "0", 2: "0", 0: "0.5"})
    assert_is_reached(user, False)
    user.click("Normalise")
    assert_is_reached(user, True)


def test_pasted_probabilities_must_add_up_too(lesson):
    user = open_goal(lesson, "cost")
    user.click_cell("Predictions", 0, 3)
    user.window.setFocus()
    user.paste("[1, 1, 1]")
    assert user.table("Predictions")["Prediction 3"][:3] == ["1", "1", "1"]
    assert_is_reached(user, False)
