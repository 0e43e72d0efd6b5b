"""The Arrows and One update views, used with the mouse and the keys, and read from what they paint."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton
from scipy.special import log_softmax

from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.text import LANGUAGES
from explorer.topics.boundaries.state import EXPERIMENT as BOUNDARIES_RUN
from explorer.topics.registry import PAGES
from explorer.topics.weights.arrows.state import EXPERIMENT, OPTIONS, with_class_count
from explorer.topics.weights.blocks import Place
from explorer.topics.weights.one_update.state import UPDATE
from explorer.ui.pages.weights.arrow_map import ArrowMap
from explorer.ui.pages.weights.number_grid import NumberGrid
from explorer.values import replace
from tests.ui.conftest import LEFT
from tests.ui.painting import CLASSES, INK, POSITIVE, Painting, on_plot, tinted_with
from tests.ui.test_cards import family, layout_faults  # noqa: F401

GOOD_TIPS = [(0, 2), (-1.7, -1), (1.7, -1)]
BY_HAND = {
    "kind": "goal",
    "conditions": [
        {"quantity": {"name": "arrows-cost"}, "at_most": 0.3},
        {"quantity": {"name": "arrows-epoch"}, "at_most": 0},
    ],
}


def model(user):
    return user.window.player.snapshot.networks["linear"].matrices[0]


def the_map(user):
    return user.visible(ArrowMap)[0]


def pixel(user, x, y):
    return QPointF(*on_plot(the_map(user), x, y)[0]).toPoint()


def drag_to(user, name, x, y):
    handle = user.find(name)
    goal = pixel(user, x, y)
    QTest.mousePress(handle, LEFT, pos=QPoint(handle.width() // 2, handle.height() // 2))
    for place in (goal + QPoint(20, 20), goal):
        QTest.mouseMove(handle, handle.mapFromParent(place))
    QTest.mouseRelease(handle, LEFT, pos=handle.mapFromParent(goal))
    user.rest()


def click_cell(user, grid_name, *place):
    grid = user.find(grid_name, NumberGrid)
    user.click(grid, grid.cell(Place(*place)).rect.center().toPoint())
    return grid


def type_cell(user, *place, text):
    user.type(click_cell(user, "Weights and biases", *place).editor, text)


def true_cost_and_errors(user):
    encoded = user.window.player.snapshot.encoded
    z = model(user)[:, :2] @ encoded.inputs + model(user)[:, 2:]
    labels = encoded.data.labels
    return -log_softmax(z, axis=0)[labels, range(len(labels))].mean(), np.sum(z.argmax(axis=0) != labels)


def test_the_cost_and_the_errors_follow_a_drag_which_is_one_undo_step(start):
    user = start("weights")
    first = user.read("arrows-cost")
    drag_to(user, "tip-0", 0, 2)
    assert model(user)[0].tolist() == [0, 2, 0]
    cost, errors = true_cost_and_errors(user)
    assert user.read("arrows-cost") == f"{cost:.3f}" != first
    assert user.read("misclassified") == f"Misclassified (circled): {errors}"
    assert user.hears("Arithmetic of the logit") == "z_cat = 0 × (−0.5) + 2 × 2 + 0 = 4"
    assert user.scene[BOUNDARIES_RUN] == BOUNDARIES_RUN.default
    user.press("Ctrl+Z")
    assert user.read("arrows-cost") == first


def test_the_map_paints_each_arrow_its_region_and_its_pull(start):
    user = start("weights")
    user.rest()
    plot = the_map(user)
    painting = Painting(plot)
    pulls = np.array([user.numbers("arrows")[f"Pull on {w}"] for w in ("w₁", "w₂")]).T
    pulls = np.char.replace(pulls, "−", "-").astype(float)
    for index, (tip, pull) in enumerate(zip(model(user)[:, :2], pulls, strict=True)):
        shares = np.linspace(0.3, 0.7, 5)[:, None]
        assert painting.share_with(CLASSES[index], on_plot(plot, *(shares * tip).T)) == 1
        assert painting.share_with(INK, on_plot(plot, *(tip + 3 * shares * pull).T)) == 1
        assert tinted_with(painting.at(*on_plot(plot, *(1.65 * tip))[0]), CLASSES[:3]) == index


def test_a_clicked_boundary_shows_the_difference_of_its_arrows(start):
    user = start("weights")
    cat, dog = model(user)[:2, :2]
    difference = cat - dog
    on_boundary = np.array([-difference[1], difference[0]]) * 0.9
    between_tips = on_plot(the_map(user), *np.linspace(dog, cat, 9)[1:-1].T)
    assert Painting(the_map(user)).share_with(POSITIVE, between_tips) == 0
    user.click(the_map(user), pixel(user, *on_boundary))
    assert Painting(the_map(user)).share_with(POSITIVE, between_tips) == 1
    assert "z_cat − z_dog = 2.7 x_1 + 0.2 x_2 + 0 = 0" in user.hears("Arithmetic of the logit")
    user.choose("Boundary to explain", "Boundary: none")
    user.click(the_map(user), pixel(user, 2, 2))
    assert user.scene[OPTIONS].point == (2, 2)
    assert user.numbers("weight-rows")["Logit z"] == ["4.4", "−1.4", "−3"]


def test_a_bias_can_be_dragged_or_typed_and_a_bad_one_changes_nothing(start):
    user = start("weights")
    grid = user.find("Weights and biases", NumberGrid)
    centre = grid.cell(Place("b", 1, 0)).rect.center()
    user.drag(grid, *(((centre.x() + dx) / grid.width(), centre.y() / grid.height()) for dx in (0, 20, 50)))
    assert model(user)[:, 2].tolist() == [0, 1, 0]
    type_cell(user, "b", 2, 0, text="-0,25")
    assert model(user)[:, 2].tolist() == [0, 1, -0.25]
    for bad in ("cat", "1e9", "inf"):
        user.type(click_cell(user, "Weights and biases", "b", 0, 0).editor, bad)
        assert grid.editor.isVisible()
        user.press("Esc")
    assert model(user)[:, 2].tolist() == [0, 1, -0.25]


def test_the_keys_move_a_tip_and_reach_every_one_of_ten_classes(start):
    user = start("weights")
    user.find("tip-1").setFocus()
    user.press("Up")
    user.press("Shift+Right")
    assert user.hears("tip-1", QAccessible.Text.Value) == "−0.4, 0.8"
    for _ in range(7):
        user.click("Classes: increase")
    grid = user.find("Weights and biases", NumberGrid)
    grid.setFocus()
    for _ in range(9):
        user.press("Down")
    before = model(user)[9, 0]
    user.press("+")
    assert model(user)[9, 0] == pytest.approx(before + 0.1)
    assert user.hears(grid, QAccessible.Text.Value).startswith("w₁ of J")
    assert {"J", "10 × 2"} <= set(Painting(grid).texts)


def test_play_lowers_the_cost_and_reset_brings_back_the_poor_weights(start):
    user = start("weights")
    first = model(user).copy()
    user.click("play")
    user.wait(lambda: user.scene[EXPERIMENT].epoch >= 8)
    user.click("play")
    cost, errors = true_cost_and_errors(user)
    assert user.read("arrows-cost") == f"{cost:.3f}"
    assert cost < 0.3 and errors <= 1
    saved = from_bytes(to_bytes(Document(user.scene)))
    assert saved.scene[EXPERIMENT] == user.scene[EXPERIMENT]
    user.click("Reset")
    assert np.array_equal(model(user), first)


def test_a_cost_below_the_one_that_descent_approaches_is_explained(start):
    user = start("weights")
    assert "the cost alone can rise" not in " ".join(Painting(user.window).texts)
    for row, tip in enumerate(GOOD_TIPS):
        for column, weight in enumerate(tip):
            type_cell(user, "W", row, column, text=str(2 * weight))
    cost, _ = true_cost_and_errors(user)
    words = " ".join(Painting(user.window).texts)
    assert cost < 0.095 and "descent approaches 0.095" in words
    assert "the cost alone can rise" in words
    # The explanation stays for as long as the curve shows the rise.
    user.train(200)
    assert true_cost_and_errors(user)[0] == pytest.approx(0.095, abs=1e-3)
    assert "the cost alone can rise" in " ".join(Painting(user.window).texts)
    assert max(Painting(user.find("card-arrows-cost").plot).up_ticks()) <= 0.2


def test_the_map_keeps_growing_arrows_in_view(start):
    user = start("weights")
    type_cell(user, "W", 0, 1, text="40")
    user.rest()
    assert the_map(user).area.contains(QPointF(user.find("tip-0").geometry().center()))


def test_too_high_a_rate_is_explained(start):
    user = start("weights")
    user.type("Learning rate", "1000")
    user.click("play")
    user.wait(lambda: not user.window.player.playing)
    assert "Lower the learning rate" in user.hears("card-arrows-cost")


def test_a_goal_by_hand_is_not_met_by_play_or_by_easier_data(lesson):
    user = lesson({"page": "weights", "script": {"exercise": BY_HAND}})
    for _ in range(8):
        user.click("Step")
    assert float(user.read("arrows-cost")) < 0.3
    user.click("Classes: decrease")
    drag_to(user, "tip-0", 0, 2)
    drag_to(user, "tip-1", 0, -2)
    assert float(user.read("arrows-cost")) < 0.3
    assert not user.document.is_solved
    user.click("Classes: increase")
    for index, tip in enumerate(GOOD_TIPS):
        drag_to(user, f"tip-{index}", *tip)
    assert user.document.is_solved


def test_one_update_can_be_followed_by_hand(start):
    user = start(example="one-update")
    grid = click_cell(user, "Gradient of the weights", "gradient", 0, 1)
    assert Painting(grid).text_in(grid.cell(Place("gradient", 2, 0)).rect) == ["−0.670"]
    assert user.hears("Arithmetic of the gradient") == "∂L/∂W_12 = (a_1 − y_1) x_2 ≈ 0.245 × 1 ≈ 0.245"
    assert user.hears("Arithmetic of the step") == "W_12 ← 1 − 0.1 × 0.245 ≈ 0.976"
    assert user.read("update-loss") == "Loss 0.408 → 0.311"
    user.click("Take a step")
    assert user.read("update-loss").startswith("Loss 0.311 → ")
    assert user.numbers("update-predict")["w₂"][0] == "0.976"
    user.click("Reset")
    drag_to(user, "input-0", 0, 1)
    assert user.numbers("update-gradient")["Gradient of w₁"] == ["0", "0", "0"]


def test_a_batch_shows_its_shapes_and_the_gradient_of_the_biases(start):
    user = start(example="one-update")
    user.click("A batch of 3")
    grid = click_cell(user, "Gradient of the weights", "bias-gradient", 0, 0)
    assert {"3 × 3", "3 × 2", "3 × 1"} <= set(Painting(grid).texts)
    assert user.hears("Rule for the gradient") == "∂J/∂W = (A − Y) X^T / m"
    # Cat's errors are 0.245, 0.022 and −0.755.
    assert user.hears("Arithmetic of the gradient").endswith("/ 3 ≈ −0.163")
    user.click("Show example 3")
    user.choose("True class", "True class: dog")
    assert user.scene[UPDATE].labels == (2, 1, 1)


@pytest.mark.parametrize(
    ("quantity", "readouts", "slip", "explanation", "right"),
    [
        ("weight-gradient", ["weight-gradient"], "-0.335", "Multiply it by the input", "−0.670"),
        ("updated-weight", ["updated-weights"], "1.933", "uphill", "2.067"),
    ],
)
def test_a_question_hides_its_answer_and_names_the_slip(lesson, quantity, readouts, slip, explanation, right):
    exercise = {"kind": "predict", "quantity": {"name": quantity, "index": 4}}
    script = {"steps": [{"reveal": readouts}], "exercise": exercise}
    user = lesson({"page": "weights", "views": {"weights": "one-update"}, "script": script})
    if quantity == "updated-weight":
        user.click("Take a step")
    assert right not in " ".join(Painting(user.window).texts)
    user.type("Your answer", slip)
    assert explanation in " ".join(Painting(user.window).texts)
    user.type("Your answer", right)
    assert user.document.is_solved


def test_a_goal_on_one_update_is_not_met_by_moving_the_example(lesson):
    goal = {"kind": "goal", "conditions": [{"quantity": {"name": "update-loss"}, "at_most": 0.3}]}
    user = lesson({"page": "weights", "views": {"weights": "one-update"}, "script": {"exercise": goal}})
    drag_to(user, "input-0", 2.5, -1)
    assert user.scene[UPDATE].loss() < 0.3
    assert not user.document.is_solved
    user.press("Ctrl+Z")
    user.press("S")
    user.press("S")
    assert user.document.is_solved


def test_the_eight_tabs_fit_in_spanish_and_have_their_keys(start):
    user = start(language="es")
    for number, page in enumerate(PAGES, 1):
        tab = user.find(f"tab-{page}", QAbstractButton)
        assert tab.width() >= tab.sizeHint().width()
        user.press(f"Ctrl+{number}")
        assert user.scene.page == page
    assert PAGES.index("weights") == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_ten_classes_and_a_batch_fit_a_low_window(family, start, language):  # noqa: F811
    user = start("weights", language=language)
    scene = user.scene.having(EXPERIMENT, with_class_count(user.scene[EXPERIMENT], 10).at(3))
    scene = scene.having(OPTIONS, replace(scene[OPTIONS], boundary=(1, 2)))
    user.window.store.show(scene.having(UPDATE, replace(scene[UPDATE], batch=True).stepped()))
    assert not [fault for fault in layout_faults(user, "weights", 640) if fault[0] != "landscape"]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("number", ["0", "1e-200", "-1000"])
def test_extreme_numbers_give_finite_readouts(start, number):
    user = start("weights")
    user.choose("Boundary to explain", "Boundary: cat and dog")
    for view in ("arrows", "one-update"):
        user.click(f"view-{view}")
        for place in (("W", 0, 0), ("W", 0, 1), ("W", 1, 0), ("W", 1, 1), ("b", 0, 0)):
            type_cell(user, *place, text=number)
        if view == "arrows":
            user.type("L2 penalty", "1e300")
        user.press("S")
        user.rest()
        assert not {"NaN", "∞"} & set(" ".join(Painting(user.window).texts).split())


def test_a_winner_that_has_no_row_on_screen_is_named(start):
    user = start("weights")
    for _ in range(7):
        user.click("Classes: increase")
    handle = user.find("input-0")
    handle.moved.emit(0.5, -2.0)
    user.rest()
    rows = user.numbers("weight-rows")
    names, *_ = rows.values()
    winner = names[int(np.argmax([float(text) for text in rows["Probability"]]))]
    assert winner not in ("cat", "dog", "chick", "D", "E")
    assert f"The most likely class for x is {winner}," in user.hears("card-weight-rows")


def test_the_true_class_has_its_probability_written_beside_its_error(start):
    user = start("weights", view="one-update")
    a = np.exp(3) / np.exp([2, 1, 3]).sum()
    texts = Painting(user.find("Error of each class")).texts
    assert {f"{a:.3f}", f"−{1 - a:.3f}"} <= set(texts)
