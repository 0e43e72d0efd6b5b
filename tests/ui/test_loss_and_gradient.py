"""The Loss and Gradient pages."""

import math
from decimal import Decimal

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import entropy

from explorer.notation.numbers import rounds_to
from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.chart import Chart
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import Painting
from tests.ui.reading import assert_reads, words


def test_logit_examples(start, logit_example):
    user, expected = start(example=logit_example["id"]), logit_example["expected"]
    assert user.scene.page == logit_example["page"]
    user.click("tab-gradient")
    user.click("view-chain-rule")
    table = user.numbers("routes")
    assert_reads(table["∂L/∂a"], expected["dL_da"])
    assert_reads(table["Gradient a − y"], expected["dL_dz"])
    assert_reads(table["By the chain rule"], expected["dL_dz"])
    rows = user.find("card-jacobian").said_numbers()[1:]
    for shown, exact in zip(rows, expected.get("jacobian", []), strict=False):
        assert_reads(shown[1:], exact)


def test_batch_examples(start, batch_example):
    user, expected = start(example=batch_example["id"]), batch_example["expected"]
    user.click("view-batch")
    assert_reads([user.read("cost")], [expected.get("cost", expected["loss"][0])])
    assert_reads(user.numbers("cost")["Cross-entropy"], expected["loss"])
    assert_reads(user.numbers("cost")["Half squared loss"], expected.get("half_squared_loss", []))
    drawn = user.find("Predictions", NumberTable).columns[1:]
    for column, predicted in zip(drawn, expected.get("predicted", []), strict=False):
        assert [cell.pointed for cell in column.cells].index(True) == predicted


def test_pair_example(start, pair_example):
    user, expected = start(example=pair_example["id"]), pair_example["expected"]
    slopes = [user.find(f"card-{name}-pair").derivative.text() for name in ("sigmoid", "linear", "unmatched")]
    assert_reads(slopes, list(expected.values()))


def test_sigmoid_with_squared_loss_is_150_times_smaller(start):
    card = start(example="matched-pairs").find("card-unmatched-pair")
    assert card.derivative.text() == "−0.0066"
    assert card.verdict.text() == "150 times smaller than a − y."


def test_dragging_a_wrong_class_flips_the_verdict_and_leaves_the_loss(start):
    user = start(example="wrong-but-cheaper")
    assert "Right" in words(user)
    before = user.numbers("compare")["1"]
    user.drag(user.find("Prediction 1: class 1"), (0.5, 0.7), (0.5, 0.1))
    assert user.numbers("compare")["1"] == ["0.6", "0", *before[2:]]
    assert "Right" not in words(user)
    user.press("Ctrl+Z")
    assert user.numbers("compare")["1"] == before


def test_dragging_a_dot_moves_the_true_class(start):
    user = start(example="wrong-but-cheaper")
    user.drag(user.find("True class in prediction 1"), (0.5, 0.5), (4, 0.5))
    *a, loss = map(float, user.numbers("compare")["1"])
    assert (a[2] > 0.5, a[0] == a[1], sum(a)) == (True, True, pytest.approx(1))
    assert loss == pytest.approx(-math.log(a[2]), abs=5e-4)


def test_seven_cats(start):
    user = start(example="seven-cats")
    user.type("The model's probability of cat", "0.7")
    assert user.numbers("likelihood")["Value"] == ["0.7", "0.002224", "0.611"]
    user.click("2000")
    _, likelihood, *_, cost = user.numbers("likelihood")["Value"]
    assert rounds_to(Decimal("0.7") ** 1400 * Decimal("0.3") ** 600, likelihood)
    assert cost == "0.611"
    assert "In float64 it underflows to 0." in words(user)


def test_soft_target(start):
    user = start(example="soft-target")
    assert user.numbers("split")["Value"] == ["0.802", "0.085", "0.887"]
    user.drag(user.find("Target y: class 1"), (0.5, 0.5), (0.5, 0.7))
    y, a = user.scene[BATCH].targets.values[0], [0.5, 0.3, 0.2]
    assert (y[0] < 0.5, y.sum()) == (True, pytest.approx(1))
    assert_reads(user.numbers("split")["Value"], [entropy(y), entropy(y, a), -y @ np.log(a)])


def test_label_smoothing(start):
    user = start(example="wrong-but-cheaper")
    user.click("view-two-distributions")
    user.type("Label smoothing ε", "0.3")
    assert user.scene[BATCH].targets.values[0] == pytest.approx([0.1, 0.1, 0.8])


def test_the_chain_rule_shows_the_loss_and_the_chosen_logits_routes(start):
    user = start(example="long-and-short")
    chart = user.find("Every route to the loss", Chart)
    assert "0.408" in Painting(chart).texts
    user.click(chart, chart.box(chart.routes, 0, 1).center().toPoint())
    assert f"a − y ≈ {softmax([2, 1, 3])[1]:.3f}" in words(user)


def test_editing_a_batch(start):
    user = start(example="wrong-but-cheaper")
    user.click("view-batch")
    user.type_cell("Predictions", 2, 1, "0")
    assert user.read("cost") == "∞"
    assert "do not add up to 1 in column 1." in words(user)
    user.type_cell("Predictions", 2, 1, "2")
    assert "from 0 to 1" in user.read("notice")
    user.click("Normalise")
    assert user.table("Predictions")["Prediction 1"][:4] == ["0.500", "0.500", "0", "tie"]
    user.choose("True class of prediction 1", "A")
    user.click("Logits")
    user.type_cell("Predictions", 0, 1, "-800")
    assert_reads([user.numbers("cost")["Cross-entropy"][0]], [800 + math.log(0.5)])


def test_soft_targets_get_the_general_loss_and_gradient(start):
    user = start(example="two-labels")
    user.click("view-batch")
    user.click("Edit targets y")
    user.type_cell("Predictions", 1, 1, "0.5")
    assert_reads([user.read("cost")], [1.5 * math.log(2)])
    user.click("view-two-distributions")
    assert user.numbers("target")["∂L/∂z"] == ["−0.250", "0.250", "0"]


def test_descent_and_breakdown(start):
    user = start(example="long-and-short")
    assert "All three agree" in words(user)
    user.click("view-push")
    user.click("Take a step")
    assert user.scene[LOGITS].z == pytest.approx([2, 1, 3] - (softmax([2, 1, 3]) - [0, 0, 1]))
    user.press("S")
    losses = user.numbers("downhill")["Loss L"]
    assert len(losses) == 3
    assert losses[0] > losses[1] > losses[2]
    user.click("view-chain-rule")
    user.paste("[0, 720, 0]")
    assert "too extreme" in words(user)


def test_the_field_beside_a_batchs_slider_sets_a_probability_and_refuses_any_other_number(start):
    user = start("loss", view="batch")
    user.type("Probability", "0.9")
    typed = user.scene
    assert 0.9 in typed[BATCH].values.values[0]
    assert typed[BATCH].values.values[0].sum() == pytest.approx(1)
    for text in ("50", "-4"):
        user.type("Probability", text)
        assert user.scene == typed
