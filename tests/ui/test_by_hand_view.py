"""Backpropagation on the example by hand, in the window."""

import json
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtWidgets import QApplication

from explorer.topics.network.by_hand.state import BY_HAND, ByHand, Parameter
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.ui.pages.network.by_hand.layout import Unit
from tests.ui.painting import POSITIVE, Painting

PICTURE = "Network by hand"


def go_on(user, phases):
    for _ in range(phases):
        user.press("S")
    while user.window.player.animator.goal is not None:
        user.clock.advance(0.25)
    user.rest()


def painted_row(user, parameter):
    """The numbers that are painted in a weight's row, from left to right."""
    chart = user.find(PICTURE)
    row = chart.places.row(parameter, 3)
    writings = [each for each in Painting(chart).writings if row.contains(each.rect.center())]
    return [each.text for each in sorted(writings, key=lambda each: each.rect.left())]


@pytest.fixture
def user(start):
    return start("network", view="backpropagation")


def test_the_step_goes_from_the_inputs_to_each_weights_gradient_and_update(user):
    chart = user.find(PICTURE)
    assert {"0.245", "0.090", "0.665", "sum s₁ = 2"} <= set(Painting(chart).texts)
    assert "−0.335" not in Painting(chart).texts
    assert "1 × 1 + 0.5 × 2 + 0 = 2" in user.hears("Arithmetic")
    go_on(user, 1)
    assert user.read("network-loss") == "Loss 0.408"
    go_on(user, 2)
    assert {"−0.335", "δ₁ = −0.457", "δ₂ = +0.489"} <= set(Painting(chart).texts)
    assert painted_row(user, Parameter(1, 0, 0)) == ["0.5", "+0.122"]
    assert "0.5 × 0.2447 + 1 × 0.0900 + 2 × (−0.3348) ≈ −0.457" in user.hears("Arithmetic")
    go_on(user, 1)
    assert painted_row(user, Parameter(0, 0, 1)) == ["0.5", "−0.914", "0.591"]
    assert painted_row(user, Parameter(1, 2, 0)) == ["2", "−0.670", "2.067"]

    promised = user.numbers("step")["New value"]
    _, promised_loss = user.read("network-loss").split(" → ")
    go_on(user, 2)
    assert user.read("updates") == "1"
    assert user.read("Weight W⁽¹⁾₁₂") == promised[1]
    assert user.read("network-loss") == f"Loss {promised_loss}"
    user.press("Shift+S")
    user.press("Shift+S")
    assert user.numbers("step")["New value"] == promised


def test_play_stops_at_the_update_and_changes_no_weight(user):
    user.click("play")
    go_on(user, 0)
    assert user.scene[NETWORK_OPTIONS].progress == 5
    assert user.scene[BY_HAND] == ByHand()
    assert user.find("play").accessibleName() == "Play"


def test_the_picture_is_up_to_date_when_its_card_is_turned_back(user):
    user.choose("menu-step", "Show the numbers")
    go_on(user, 3)
    user.click("Back to the picture")
    assert "δ₁ = −0.457" in Painting(user.find(PICTURE)).texts


def test_homework_can_be_typed_in(user):
    user.click(user.find("Input x₁"))
    user.type("Input x₁", "0")
    user.choose("True class", "True class: cat")
    user.type("Learning rate η", "0.5")
    user.type("Weight W⁽²⁾₁₁", "2")
    go_on(user, 4)
    # h = (1, 2) and z = (4, −1, 0), so cat has a = 0.97556 and the error −0.02444.
    assert painted_row(user, Parameter(1, 0, 1)) == ["1", "−0.049", "1.024"]
    user.type("Input x₂", "1000")
    assert "from −100 to 100" in user.read("notice").replace("-", "−")
    assert user.scene[BY_HAND].inputs.values.tolist() == [0, 2]


def test_a_unit_that_is_off_is_marked_and_learns_nothing(user):
    go_on(user, 4)
    user.type("Bias b⁽¹⁾₂", "-3")
    assert {"off: s₂ = −2", "δ₂ = 0"} <= set(Painting(user.find(PICTURE)).texts)
    assert user.numbers("step")["Gradient"][3:6] == ["0", "0", "0"]
    assert "derivative 0" in user.hears("card-step")


def test_a_drag_is_one_step_to_undo_and_leaves_the_keys_to_the_page(user):
    user.drag(user.find("Weight W⁽²⁾₃₁"), (0.5, 0.5), (0.5, 0), (0.5, -1.2))
    assert user.read("Weight W⁽²⁾₃₁") == "3"
    assert user.numbers("step")["Weighted sum"][6] == "5"
    user.press("Ctrl+Z")
    assert user.scene[BY_HAND] == ByHand()
    go_on(user, 1)
    assert user.scene[NETWORK_OPTIONS].progress == 2


def test_a_click_or_the_keys_choose_whose_arithmetic_is_written(user):
    go_on(user, 3)
    chart = user.find(PICTURE)
    places = chart.places
    edge = places.edge(Parameter(1, 0, 1), 2).pointAtPercent(0.28)
    assert not Painting(chart).has(POSITIVE, edge.x(), edge.y(), reach=1)
    user.click(chart, places.centre(Unit(1, 1)).toPoint() + QPoint(3, 3))
    assert user.hears("Arithmetic").endswith("≈ 0.489")
    assert Painting(chart).has(POSITIVE, edge.x(), edge.y(), reach=1)
    for key in ("Down", "Return", "Up"):
        user.press(key)
    assert user.read("Weight W⁽¹⁾₂₂") == "1.1"


def test_a_lesson_asks_for_a_hidden_error_and_names_the_slip(start, tmp_path):
    question = {"kind": "predict", "quantity": {"name": "hidden-error", "index": 0}}
    scene = {
        "title": "T",
        "page": "network",
        "views": {"network": "backpropagation"},
        "cards": ["step"],
        "states": {"network": {"progress": 4}},
        "script": {"exercise": question, "steps": [{"reveal": ["hidden-errors"]}]},
    }
    path = tmp_path / "lesson.softmax"
    path.write_text(json.dumps({"format": "softmax-explorer", "version": 3, "scenes": [scene]}))
    user = start(lesson=path)
    texts = Painting(user.window).texts
    assert "δ₁ = ?" in texts
    assert not any("0.457" in text for text in texts)
    user.type("answer", "-0.67")
    assert "true class's share alone" in user.read("feedback")


@pytest.mark.parametrize("language", ["en", "es", "zh"])
def test_nothing_overlaps_or_shrinks_in_a_low_window(start, language):
    user = start("network", view="backpropagation", language=language)
    user.resize(1280, 640)
    # The second step has long numbers.
    go_on(user, 4)
    for _ in range(5):
        go_on(user, 1)
        assert user.window.height() == 640
        writings = Painting(user.find("card-step")).writings
        assert min(each.size for each in writings) >= 13
        inked = [(each.text, QRectF(each.rect).adjusted(2, 2, -2, -2)) for each in writings]
        assert not [(a, b) for (a, first), (b, second) in combinations(inked, 2) if first.intersects(second)]


@pytest.mark.parametrize("miss", [-15, 15])
def test_a_click_near_a_phases_stop_shows_that_phase_in_full(user, miss):
    track = user.find("Phase")
    user.click(track, track._point_at(4).toPoint() + QPoint(miss, 0))
    assert user.scene[NETWORK_OPTIONS].progress == 4


def test_one_button_restores_the_first_numbers_and_can_be_undone(user):
    restore = user.find("Restore the first numbers")
    assert not restore.isEnabled()
    go_on(user, 5)
    user.type("Learning rate η", "0.3")
    edited = user.scene[BY_HAND]
    assert edited.hidden_weights != ByHand().hidden_weights
    user.click(restore)
    assert painted_row(user, Parameter(0, 0, 1))[0] == "0.5"
    assert (user.scene[BY_HAND], restore.isEnabled()) == (ByHand(), False)
    user.press("Ctrl+Z")
    assert user.scene[BY_HAND] == edited


def test_the_menu_of_examples_names_the_other_views_that_it_leads_to(user):
    user.click("Examples")
    entries = [action.text() for action in QApplication.activePopupWidget().actions()]
    assert {"by hand", "four outputs\t→ Diagram"} <= set(entries)
    user.choose(None, "four outputs")
    assert user.scene.view == "diagram"
