"""The Softmax page, used with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QSlider
from scipy.special import log_softmax, softmax

from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.chart import Chart
from explorer.ui.widgets.formula import Formula
from tests.combinations import combinations_of
from tests.ui.painting import CLASSES, Painting
from tests.ui.reading import assert_reads, words

VIEWS = list(TOPICS["softmax"].views)


def test_the_worked_examples(start, logit_example):
    user, expected = start(example=logit_example["id"]), logit_example["expected"]
    user.click("tab-softmax")
    assert_reads([user.read("loss")], [expected["loss"]])
    user.click("view-table")
    table = user.table("Logits")
    assert_reads(table["Softmax a"], expected["softmax"])
    assert_reads(table["Hardmax"], expected["hardmax"])
    if "exp" in expected:
        assert_reads(table["eᶻ"], [*expected["exp"], expected["exp_sum"]])


@pytest.mark.parametrize(
    ("example", "view", "painted"),
    [
        ("ten-is-large", "bars", {"0.99985", "5.0e-5", "1.5e-4"}),
        ("exponentials", "step-by-step", {"148.413", "176.256", "0.842"}),
        ("two-classes", "sweep", {"0.895384", "0.710", "0.342"}),
        ("overflow", "overflow", {"NaN", "0.575", "0.554"}),
    ],
)
def test_an_example_opens_on_the_view_that_shows_its_point(start, example, view, painted):
    user = start(example=example)
    assert user.scene.view == view
    assert painted <= set(Painting(user.window).texts)


def test_a_program_can_drive_every_view_by_the_released_names(start):
    user = start()
    for tenths, view in enumerate(VIEWS, 21):
        user.click(f"view-{view}")
        user.window.findChild(QSlider, "logit-0").setValue(tenths)
        assert_reads(
            [user.window.findChild(QLabel, "loss").text()], [-log_softmax([tenths / 10, 1, 0.1, 0.5])[0]]
        )


def test_a_drag_moves_everything_and_is_one_undo_step(start):
    user = start()
    user.drag(user.find("logit-1"), (0.5, 0.4), (0.5, 0.2), (0.5, 0))
    assert user.read("typed-1") == "4.00"
    assert_reads([user.read("loss")], [-log_softmax([2, 4, 0.1, 0.5])[0]])
    assert "Predicts dog: wrong" in Painting(user.window).texts
    assert "e^2.00" in user.hears(user.find("Softmax a", Formula))
    user.press("Ctrl+Z")
    assert user.read("loss") == "0.554"
    user.press("Ctrl+Shift+Z")
    user.press("Down")
    assert user.read("typed-1") == "3.90"


def test_taking_a_handle_without_moving_changes_nothing(start):
    user = start(example="two-classes")
    chart, handle = user.find("Logits", Chart), user.find("logit-0")
    user.click(handle, QPoint(5, round(chart.columns().y(0.895384)) - handle.y() + 3))
    assert user.scene[LOGITS].z[0] == 0.895384


def test_typing(start):
    user = start(view="table")
    user.type("typed-0", "1000")
    assert user.table("Logits")["eᶻ"][0] == "1.97e434"
    user.type("typed-0", "1,5")
    assert user.read("typed-0") == "1.50"
    for text, cause in (("abc", "not a number"), ("inf", "1e300"), ("", "not a number")):
        user.type("typed-0", text)
        assert (user.read("typed-0"), cause in user.read("notice")) == (text, True)
        assert user.scene[LOGITS].z[0] == 1.5
    user.type("typed-0", "-inf")
    assert user.read("loss") == "∞"


@pytest.mark.parametrize(
    ("view", "name"),
    [("bars", "typed-0"), ("table", "typed-0"), ("bars", "Temperature T"), ("push", "typed-3")],
)
def test_a_typed_number_is_wholly_in_view(start, view, name):
    user = start(view=view)
    field = user.find(name, QLineEdit)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.8953841")
    for _ in range(2):
        user.settle()
        assert field.cursorPositionAt(QPoint(0, field.height() // 2)) == 0
        assert field.width() > field.fontMetrics().horizontalAdvance(field.text()) + 10
        user.press("Return")


def test_logits_from_a_step_are_rounded_wherever_they_are_written(start):
    user = start("gradient")
    user.paste("0.1 0.2 0")
    user.press("S")
    user.click("tab-softmax")
    user.click("target-1")
    assert user.read("typed-1") == "−0.1672"
    assert "≈ (e^−0.1672)/" in user.hears(user.find("Softmax a", Formula))


def test_classes_can_be_added_renamed_and_reordered(start):
    user = start(view="table")
    user.find("typed-0").setFocus()
    user.paste("[2, 3, 0.1]")
    user.type("name-1", "<b>p<0.5")
    user.click("target-1")
    user.click("up-1")
    table = user.table("Logits")
    assert (table["True class"][:2], table["Logit z"][:2]) == (["<b>p<0.5", "cat"], ["3.00", "2.00"])
    assert (table["Index"][:3], table["Target y"][:3]) == (["0", "1", "2"], ["1", "0", "0"])
    assert Painting(user.find("target-0")).where(CLASSES[1]).any(), "a class keeps its colour"
    for _ in range(9):
        user.click("Classes: increase")
    assert_reads(user.table("Logits")["Softmax a"], softmax([3, 2, 0.1, *[0] * 7]))
    assert len(set(user.scene[LOGITS].classes().marks)) == 10
    user.paste("1 2 3 4 5 6 7 8 9 10 11")
    assert "from 2 to 10" in user.read("notice")


def test_ten_classes_show_the_winner_the_true_one_and_the_one_in_hand(start):
    user = start(example="digits")
    user.click("target-1")
    user.find("logit-9").setFocus()
    user.press("Up")
    user.rest()
    assert {
        field.objectName() for field in user.find("card-scores").findChildren(QLineEdit) if field.isVisible()
    } == {*("typed-1", "typed-7", "typed-9")}
    a = softmax(user.scene[LOGITS].z)
    values = [w for w in Painting(user.find("Softmax a", Chart)).writings if len(w.text) == 5]
    assert {(w.text, w.size) for w in values} == {(f"{a[k]:.3f}", 18) for k in (1, 7, 9)}


def test_one_long_name_hides_no_other(start):
    user = start(view="table")
    user.type("name-1", "golden retriever puppy")
    user.click("view-bars")
    for name in ("Logits", "Softmax a"):
        texts = Painting(user.find(name, Chart)).texts
        assert {"cat", "chick", "other"} <= set(texts)
        assert any(text.startswith("golden") for text in texts)


def test_a_view_that_ignores_the_temperature_says_so(start):
    user = start()
    user.type("Temperature T", "0.3")
    assert "These numbers are for T = 1" not in words(user)
    user.click("view-other-ways")
    assert ("These numbers are for T = 1" in words(user), user.read("loss")) == (True, "0.554")


def test_temperature_belongs_to_its_page(start):
    user = start()
    user.click("target-1")
    user.type("Temperature T", "0")
    assert (user.read("loss"), user.numbers("shares")["Softmax a"][:2]) == ("∞", ["1", "0"])
    assert user.hears(user.find("Temperature T", QSlider), QAccessible.Text.Value) == "0"
    user.click("tab-gradient")
    assert user.numbers("gap")["a"][0] == "0.575"


@pytest.mark.parametrize("temperature", [1, 0.25])
def test_dragging_the_ring_gives_each_corner_its_share(start, temperature):
    user = start(view="triangle")
    user.type("Temperature T", str(temperature))
    chart = user.find("Triangle", Chart)
    places = [chart.place(shares) for shares in ([0.5, 0.3, 0.2], [0.2, 0.05, 0.75], [0.2, 0.1, 0.7])]
    user.drag(chart, *((place.x() / chart.width(), place.y() / chart.height()) for place in places))
    z = user.scene[LOGITS].z
    assert softmax(z / temperature)[:2] == pytest.approx([0.2, 0.1], abs=0.01)
    assert z[3] - z[2] == pytest.approx(0.4, abs=0.03), "the rest keep their proportions"
    user.press("Left")
    assert softmax(user.scene[LOGITS].z / temperature)[0] > 0.21
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.scene[LOGITS].z.tolist() == [2, 1, 0.1, 0.5]


def test_handles_move_on_the_curve_the_sweep_and_the_lift(start):
    user = start(view="step-by-step")
    user.drag(user.find("logit-0"), (0.5, 0.9), (-4, 0.9))
    assert user.scene[LOGITS].z[0] == pytest.approx(1, abs=0.2)
    user.click("view-sweep")
    user.drag(user.find("Sweep a logit", QSlider), (0.25, 0.5))
    assert user.scene[LOGITS].z[0] == pytest.approx(-4, abs=0.2)
    user.click("view-overflow")
    user.drag(user.find("Shifted scores", QSlider), (0.5, 0.1))
    assert "inf / inf" in words(user)


def test_overflow_in_float32(start):
    user = start(view="overflow")
    user.type("Add c to every logit", "100")
    assert "works until a score passes 709.8" in words(user)
    user.click("float32")
    assert [cells[0] for cells in user.numbers("naive").values()] == ["cat", "102.000", "inf", "NaN"]
    assert [cells[0] for cells in user.numbers("stable").values()] == ["cat", "0", "1.000", "0.575"]


@pytest.mark.parametrize(
    "z",
    combinations_of(
        ["1e300 -1e300 0", "-inf 0", "5 5 5 5", "1e-320 0 -inf -inf", "1e18 1e18 1"],
        always=[("1e300 -1e300 0",), ("1e-320 0 -inf -inf",), ("1e18 1e18 1",)],
    ),
)
def test_every_view_draws_extreme_logits_at_extreme_temperatures(start, z):
    user = start()
    user.paste(z)
    for temperature in ("1", "0", "1e-6", "1e6"):
        user.click("view-bars")
        user.type("Temperature T", temperature)
        for view in VIEWS:
            user.click(f"view-{view}")
            assert not np.isin(["nan", "None"], Painting(user.window).texts).any()


def test_tab_reaches_the_logits_in_reading_order(start):
    user = start()
    user.find("menu-scores").setFocus()
    user.press("Tab")
    user.press("Up")
    assert (user.window.focusWidget().objectName(), user.read("typed-0")) == ("logit-0", "2.10")
    user.press("Tab")
    assert user.window.focusWidget().objectName() == "typed-0"
