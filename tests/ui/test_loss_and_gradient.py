"""The Loss and Gradient pages."""

import math

import pytest
from scipy.special import softmax

from explorer.topics.softmax.logits import LOGITS
from explorer.ui.widgets.table import NumberTable
from tests.ui.reading import assert_reads, words


def test_logit_examples(start, logit_example):
    user, expected = start(example=logit_example["id"]), logit_example["expected"]
    assert user.scene.page == logit_example["page"]
    user.click("tab-gradient")
    user.click("view-chain-rule")
    table = user.table("Logits")
    assert_reads(table["∂L/∂a"], expected["dL_da"])
    assert_reads(table["Short way a − y"], expected["dL_dz"])
    assert_reads(table["Long way product"], expected["dL_dz"])
    for shown, exact in zip(
        user.find("Logits", NumberTable).rows_of_text()[1:], expected.get("jacobian", []), strict=False
    ):
        assert_reads(shown[4:], exact)


def test_batch_examples(start, batch_example):
    user, expected = start(example=batch_example["id"]), batch_example["expected"]
    columns = list(user.table("Predictions").values())[1:]
    assert_reads([cells[-2] for cells in columns], expected["loss"])
    assert_reads([cells[-1] for cells in columns], expected.get("half_squared_loss", []))
    assert_reads([user.read("cost")], [expected.get("cost", expected["loss"][0])])
    drawn = user.find("Predictions", NumberTable).columns[1:]
    for column, predicted in zip(drawn, expected.get("predicted", []), strict=False):
        assert [cell.pointed for cell in column.cells].index(True) == predicted


def test_pair_example(start, pair_example):
    user, expected = start(example=pair_example["id"]), pair_example["expected"]
    gradients = [table.rows_of_text()[4][1] for table in user.visible(NumberTable)]
    assert_reads([gradients[0], gradients[1], gradients[3]], list(expected.values()))


def test_editing_a_batch(start):
    user = start(example="wrong-but-cheaper")
    user.type_cell("Predictions", 2, 1, "0")
    assert user.read("cost") == "∞"
    assert "Not adding up to 1: column 1." in words(user)
    user.type_cell("Predictions", 2, 1, "2")
    assert "from 0 to 1" in user.read("notice")
    user.click("Normalise")
    assert user.table("Predictions")["Prediction 1"][:4] == ["0.500", "0.500", "0", "tie"]
    user.choose("True class", "A")
    user.click("Logits")
    user.type_cell("Predictions", 0, 1, "-800")
    assert_reads([user.table("Predictions")["Prediction 1"][-2]], [800 + math.log(0.5)])


def test_soft_targets_get_the_general_loss_and_gradient(start):
    user = start(example="two-labels")
    user.click("Edit targets y")
    user.type_cell("Predictions", 1, 1, "0.5")
    assert_reads([user.read("cost")], [1.5 * math.log(2)])
    assert user.table("Label and prediction")["∂L/∂z"] == ["−0.250", "0.250", "0"]


def test_descent_and_breakdown(start):
    user = start(example="long-and-short")
    assert "All three agree" in words(user)
    user.click("view-push")
    user.click("Step")
    assert user.scene[LOGITS].z == pytest.approx([2, 1, 3] - (softmax([2, 1, 3]) - [0, 0, 1]))
    user.press("S")
    losses = user.numbers("descent")["Loss L"]
    assert len(losses) == 3
    assert losses[0] > losses[1] > losses[2]
    user.click("view-chain-rule")
    user.paste("[0, 720, 0]")
    assert "break down" in words(user)
