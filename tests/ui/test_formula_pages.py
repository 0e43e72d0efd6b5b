"""The Softmax, Loss and Gradient pages."""

import math

import pytest
from PySide6.QtWidgets import QApplication, QLabel
from scipy.special import log_softmax, softmax

from explorer.notation.numbers import read_shown
from explorer.ui.controls.formula import Formula
from explorer.ui.controls.table import NumberTable
from explorer.ui.plots.logit_plots import TrailPlot


def assert_reads(texts, values):
    """Each within half a unit of its last digit."""
    assert len(texts) >= len(values)
    for text, value in zip(texts, values, strict=False):
        shown = read_shown(text)
        assert abs(float(shown) - value) <= (0.5001 * 10.0 ** shown.as_tuple().exponent if shown else 0)


def words(user):
    return " ".join(label.text() for label in user.visible(QLabel))


def test_logit_examples(start, logit_example):
    user, expected = start(example=logit_example["id"]), logit_example["expected"]
    assert user.scene.page == logit_example["page"]
    user.click("tab-softmax")
    table = user.table("Logits")
    assert_reads(table["Softmax a"], expected["softmax"])
    assert_reads(table["Hardmax"], expected["hardmax"])
    assert_reads([user.read("loss")], [expected["loss"]])
    if "exp" in expected:
        assert_reads(table["eᶻ"], [*expected["exp"], expected["exp_sum"]])
    user.click("tab-gradient")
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


def test_a_drag_moves_everything_and_is_one_undo_step(start):
    user = start()
    user.drag(user.find("logit-1"), (0.6, 0.5), (0.7, 0.5), (1, 0.5))
    assert user.read("typed-1") == "10.00"
    assert_reads([user.read("loss")], [-log_softmax([2, 10, 0.1, 0.5])[0]])
    assert "Predicts dog. The true class is cat." in words(user)
    assert "e^2.00" in user.find("Softmax a", Formula).accessibleDescription()
    user.press("Ctrl+Z")
    assert user.read("loss") == "0.554"
    user.press("Ctrl+Shift+Z")
    user.press("Left")
    assert user.read("typed-1") == "9.90"


def test_typing(start):
    user = start()
    user.type("typed-0", "1000")
    assert user.table("Logits")["eᶻ"][0] == "1.97e434"
    user.type("typed-0", "1,5")
    assert user.read("typed-0") == "1.50"
    for text, cause in (("abc", "not a number"), ("inf", "1e300"), ("", "not a number")):
        user.type("typed-0", text)
        assert (user.read("typed-0"), cause in user.read("notice")) == ("1.50", True)
    user.type("typed-0", "-inf")
    assert user.read("loss") == "∞"


def test_classes_names_pasting_and_ties(start):
    user = start()
    user.find("typed-0").setFocus()
    user.paste("[2, 2, 0.1]")
    assert user.table("Logits")["Logit z"] == ["2.00", "2.00", "0.10", ""]
    user.type("name-1", "<b>p<0.5")
    user.click("target-1")
    assert "A tie: cat, <b>p<0.5." in words(user)
    for _ in range(9):
        user.click("Classes: increase")
    assert_reads(user.table("Logits")["Softmax a"], softmax([2, 2, 0.1, *[0] * 7]))
    user.paste("1 2 3 4 5 6 7 8 9 10 11")
    assert "from 2 to 10" in user.read("notice")


def test_temperature_belongs_to_its_page(start):
    user = start()
    user.click("More ▾")
    user.click("target-1")
    user.type("Temperature T", "0")
    assert (user.read("loss"), user.table("Logits")["Softmax a"][:2]) == ("∞", ["1", "0"])
    user.click("tab-gradient")
    assert user.table("Logits")["a"][0] == "0.575"


def test_overflow_and_other_ways(start):
    user = start()
    user.click("More ▾")
    user.click("Overflow")
    user.type("Add c to every logit", "100")
    assert "works here" in words(user)
    user.click("float32")
    assert user.find("Logits", NumberTable).rows_of_text()[1][2:] == [
        "102.000",
        "inf",
        "NaN",
        "0",
        "1.000",
        "0.575",
    ]
    user.click("Other ways")
    before = user.table("Logits")["Sigmoid per class"]
    user.type("typed-0", "-1")
    table = user.table("Logits")
    assert table["Sigmoid per class"][:4] == ["0.269", *before[1:4]]
    assert table["Divide by the sum"][0] == "−1.667"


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
    user.click("Take steps")
    user.click("Step")
    assert user.scene.logits.values.values == pytest.approx([2, 1, 3] - (softmax([2, 1, 3]) - [0, 0, 1]))
    user.press("S")
    losses = user.visible(TrailPlot)[0].losses
    assert losses[0] > losses[1] > losses[2]
    user.click("Long and short way")
    user.paste("[0, 720, 0]")
    assert "break down" in words(user)


def test_copying_a_table(start):
    user = start()
    table = user.find("Logits", NumberTable)
    table.setFocus()
    user.choose("File", "Export", "Logits", "Copy the numbers as Markdown")
    assert "| cat | 2.00 | 7.389 | 0.575 | 1 |" in QApplication.clipboard().text()


def test_tab_reaches_the_logits_in_reading_order(start):
    user = start()
    user.find("More ▾").setFocus()
    for _ in range(3):
        user.press("Tab")
    user.press("Right")
    assert (user.window.focusWidget().objectName(), user.read("typed-0")) == ("logit-0", "2.10")
