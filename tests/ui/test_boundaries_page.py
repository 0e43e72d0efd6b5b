"""The Boundaries page."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLineEdit, QWidget
from scipy.special import softmax

from explorer.topics.boundaries.state import EXPERIMENT, MAPS, PINS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.page import View
from explorer.ui.charts.ink import to_pixels
from tests.ui.painting import Painting
from tests.ui.reading import numbers, percent, words

CONTROLS = (QAbstractButton, QAbstractSlider, QLineEdit)


def pixel_of(user, index, name="map-hidden"):
    plot = user.find(name)
    return QPoint(
        *to_pixels(user.window.player.snapshot.data.points[index], plot.bounds, plot.area)
        .round()
        .astype(int)
        .tolist()
    )


def test_play_reset_and_new_seed(start_untrained):
    user = start_untrained("boundaries")
    user.train(1000)
    assert user.read("epoch") == "1000"
    assert percent(user, "accuracy-linear") < 65 < 95 < percent(user, "accuracy-hidden")
    first = user.scene[EXPERIMENT].checkpoint
    user.click("Reset")
    assert (user.read("epoch"), len(user.scene[EXPERIMENT].previous_history) > 1) == ("0", True)
    user.train(1000)
    assert user.scene[EXPERIMENT].checkpoint == first
    user.click("Data")
    user.click("New seed")
    assert (user.read("epoch"), user.scene[EXPERIMENT].settings.seed) == ("0", 1)
    user.press("Ctrl+Z")
    assert user.scene[EXPERIMENT].checkpoint == first


def test_the_picture_agrees_with_the_model_and_nothing_runs_at_rest(start):
    user = start(example="rings-three-units")
    user.click("tab-boundaries")
    user.rest()
    plot = user.find("map-hidden")
    picture = plot.grab().toImage()
    inside, outside = (
        picture.pixelColor(*map(round, to_pixels(p, plot.bounds, plot.area))) for p in ([0.3, 0], [1, 1])
    )
    assert inside.blue() > inside.red()
    assert outside.red() > outside.blue()
    on_line = plot.regions.boundaries[np.isfinite(plot.regions.boundaries[:, 0])][::50]
    gaps = [np.ptp(user.window.player.snapshot.values_at("hidden", tuple(point))[-1]) for point in on_line]
    assert max(gaps) < 0.01
    user.elapse(3)
    assert not user.clock.waiting


def test_play_is_paced_by_the_clock_alone(start_untrained):
    user = start_untrained("boundaries")
    user.click("play")
    for _ in range(125):
        user.elapse(0.016)
    # 4 + 0.4·epoch epochs a second come to 10(e^0.8 − 1) ≈ 12.3 in two seconds. One more is being drawn.
    assert 12 <= int(user.read("epoch")) <= 14


def test_live_settings_keep_the_run_and_others_restart_it(start_untrained):
    user = start_untrained("boundaries")
    for _ in range(3):
        user.click("Step")
    user.click("Settings")
    for name, text in (("Learning rate", "0,2"), ("L2", "0.01"), ("Batch size", "32")):
        user.type(name, text)
    settings = user.window.player.snapshot.settings
    assert (user.read("epoch"), settings.learning_rate, settings.l2, settings.batch_size) == (
        "3",
        0.2,
        0.01,
        32,
    )
    user.choose("Layers and units", "Layers", "2")
    user.choose("Layers and units", "tanh")
    network = user.window.player.snapshot.networks["hidden"]
    assert (user.read("epoch"), network.sizes, network.activation) == ("0", (2, 16, 16, 3), "tanh")


def test_the_probe_opens_in_softmax(start_untrained):
    user = start_untrained("boundaries")
    user.train(50)
    user.click(user.find("map-hidden"), pixel_of(user, 0))
    snapshot, index = user.window.player.snapshot, user.scene[MAPS].probe_index
    shown = user.table("Selected point")["Hidden"]
    assert numbers(shown) == pytest.approx(
        softmax(snapshot.values_at("hidden", tuple(snapshot.data.points[index]))[-1]), abs=5e-4
    )
    user.click("Open the logits of Hidden layer in Softmax")
    assert user.numbers("shares")["Softmax a"][:3] == shown
    assert user.scene[LOGITS].target == snapshot.data.labels[index]


def test_maps_pan_and_zoom_together(start_untrained):
    user = start_untrained("boundaries")
    left, right = user.find("map-linear"), user.find("map-hidden")
    before = left.bounds
    user.drag(left, (0.5, 0.5), (0.7, 0.5), button=Qt.MouseButton.RightButton)
    assert left.bounds == right.bounds
    assert left.bounds.left < before.left
    left.setFocus()
    user.press("+")
    assert right.bounds.top - right.bounds.bottom == pytest.approx(0.8 * (before.top - before.bottom))
    user.press("0")
    assert left.bounds == before


def test_the_timeline_confusion_and_worst_points(start_untrained):
    user = start_untrained("boundaries")
    user.train(1000)
    final = user.scene[EXPERIMENT].checkpoint
    user.drag(user.find("timeline"), (0.5, 0.5), (0, 0.5))
    assert (user.read("epoch"), percent(user, "accuracy-hidden") < 60) == ("0", True)
    user.drag(user.find("timeline"), (1, 0.5))
    user.press("Shift+S")
    user.click("Step")
    assert user.scene[EXPERIMENT].checkpoint == final
    user.click("view-errors")
    counts = np.array([numbers(row[1:4]) for row in user.find("card-confusion").said_numbers()[1:]])
    assert (counts.sum(), round(100 * counts.trace() / 75)) == (75, percent(user, "accuracy-inspected"))
    user.choose("Model", "Linear")
    user.click_cell("Highest losses", 0, 0)
    assert user.scene[MAPS].probe_index == user.window.player.snapshot.scores["linear"].losses.argmax()


def test_divergence_pauses_and_explains(start_untrained):
    user = start_untrained("boundaries")
    user.type("Learning rate", "1000")
    user.train(100)
    assert not user.window.player.playing
    assert "Lower the learning rate" in words(user)


def test_real_sets_and_mistakes_are_explained(start_untrained):
    user = start_untrained("boundaries")
    user.click("Data")
    user.click("data-penguins")
    user.choose("Feature on the y axis", "body mass (g)")
    assert (user.find("map-linear").y_title, user.find("map-linear").bounds.top > 6000) == (
        "body mass (g)",
        True,
    )
    for button in ("Settings", "Softmax applied twice"):
        user.click(button)
    assert "CC0" in user.read("footnote")
    assert "≈ 0.551" in user.read("footnote")


def test_painting_from_an_empty_canvas(start_untrained):
    user = start_untrained("boundaries")
    user.click("Paint")
    user.click("Empty canvas")
    plot, player = user.find("map-hidden"), user.window.player
    assert "empty canvas" in words(user)
    user.drag(plot, (0.3, 0.2), (0.3, 0.4), (0.3, 0.6))
    assert "Only one class" in words(user)
    user.click("swatch-1")
    user.drag(user.find("map-linear"), (0.8, 0.2), (0.8, 0.4), (0.8, 0.6))
    user.train(100)
    assert (len(player.snapshot.data), user.read("accuracy-hidden")) == (18, "100%")
    user.click("Point")
    user.click(plot)
    user.click("Move")
    user.drag(plot, (0.5, 0.5), (0.55, 0.85))
    assert player.snapshot.data.points[-1, 1] < -0.5
    user.click("Eraser")
    user.drag(plot, (0.55, 0.85))
    assert len(player.snapshot.data) == 18 and user.scene.experiment.strokes[-1].keeps_halves
    for _ in range(2):
        user.press("Ctrl+Z")
    assert len(player.snapshot.data) == 19


def test_side_by_side_has_few_controls_and_drawers_cover_no_map(start_untrained):
    user = start_untrained("boundaries")
    view = user.visible(View)[-1]
    toolbar = [user.find(name) for name in ("Examples", "Data", "Paint", "Show", "Settings")]
    controls = [w for w in view.findChildren(QWidget) if w.isVisible() and isinstance(w, CONTROLS)]
    menus = [w for w in controls if w.objectName().startswith("menu-")]
    assert len(toolbar) + len(controls) - len(menus) <= 15
    for drawer in toolbar[1:]:
        user.click(drawer)
        plot, close = user.find("map-hidden"), user.find("Close")
        assert plot.width() > 380
        assert plot.mapToGlobal(plot.rect().topRight()).x() < close.parent().mapToGlobal(QPoint()).x()


def test_toy_classes_can_be_renamed_without_losing_the_run(start_untrained):
    user = start_untrained("boundaries")
    user.click("Step")
    user.click("Data")
    user.choose("Class to rename", "B")
    user.type("Class name", "<b>owls")
    user.click("Close")
    assert (user.numbers("probe")["Class"], user.read("epoch")) == (["A", "<b>owls", "C"], "1")


def test_the_probe_on_empty_ground_has_no_true_class(start_untrained):
    user = start_untrained("boundaries")
    user.train(30)
    user.drag(user.find("map-hidden"), (0.2, 0.05))
    assert "no true class" in words(user)
    user.click("Open the logits of Hidden layer in Softmax")
    assert "no true class" in words(user)
    assert not any(word in words(user).lower() for word in ("right", "wrong"))
    user.click("tab-gradient")
    user.click("view-chain-rule")
    assert "×" not in "".join(Painting(user.find("By the chain rule")).texts), "no route is singled out"
    user.click("tab-softmax")
    user.click("Back to where these logits came from")
    assert (user.scene.page, user.scene[MAPS].probe is not None) == ("boundaries", True)
    assert user.scene[LOGITS] == start_untrained().scene[LOGITS], "the animals are back"


@pytest.mark.parametrize(("name", "lower"), [("L2", "1"), ("Learning rate", "0.03")])
def test_advice_names_the_product_of_rate_and_l2_and_either_cures_it(start_untrained, name, lower):
    user = start_untrained("boundaries")
    user.click("Settings")
    user.type("Learning rate", "0.3")
    user.type("L2", "10")
    user.train(100)
    for page in ("loss", "boundaries"):
        user.click(f"tab-{page}")
    assert "learning rate × L2 is 3" in words(user)
    user.type(name, lower)
    user.click("Reset")
    user.train(100)
    assert (user.window.player.snapshot.diverged, user.scene[EXPERIMENT].epoch >= 100) == (None, True)


def test_overfitting_turns_up_and_l2_or_stopping_cures_it(start):
    user = start(example="overfitting")
    user.train(1000)
    epochs, *_, train, test = user.scene[EXPERIMENT].history.values[:, :5].T
    assert train[-1] < 0.05 < 0.2 < test[-1] - test.min()
    user.click("Stop at the best epoch")
    assert user.read("epoch") == str(int(epochs[test.argmin()]))
    assert "validation set" in user.read("held-out-note")
    assert "Hidden layer, validation" in user.numbers("loss-curves")
    user.click("Settings")
    user.type("L2", "0.01")
    user.click("Reset")
    user.train(1000)
    assert user.scene[EXPERIMENT].history.values[-1, 4] < test.min()


def test_the_three_pinned_rates_are_real_runs(start):
    user = start(example="three-rates")
    for pin, rate in zip(user.scene[PINS].runs, ("0.01", "0.5", "8"), strict=True):
        assert rate in user.window.look.say(pin.name)
    user.type("Learning rate", "0.5")
    user.train(300)
    slow, right, fast = (pin.history.values[-1] for pin in user.scene[PINS].runs)
    assert user.scene[EXPERIMENT].history.values[-1] == pytest.approx(right, abs=2e-3)
    assert right[3] < 0.1 < slow[3] < fast[3]


def test_four_runs_can_be_pinned_named_and_removed(start_untrained):
    user = start_untrained("boundaries", view="curves")
    user.click("Pin this run")
    assert "Train first" in user.read("notice")
    user.click("Step")
    for _ in range(5):
        user.click("Pin this run")
    assert "At most 4" in user.read("notice")
    user.type("Name of pinned run 2", "mine")
    user.click("Remove pinned run 1")
    assert (len(user.scene[PINS].runs), user.read("Name of pinned run 1")) == (3, "mine")


def test_imbalance_is_mostly_right_and_never_finds_the_rare_class(start):
    user = start(example="imbalance")
    assert np.bincount(user.scene[EXPERIMENT].data.labels).tolist() == [380, 20]
    assert percent(user, "accuracy-inspected") > 90
    assert user.numbers("confusion")["Recall"] == ["100%", "0%"]
    # The rare class is never predicted, so it has no precision, and its points lower the other's.
    assert user.numbers("confusion")["Precision"] == ["95%", "—"]


def test_play_draws_between_whole_epochs(start_untrained):
    user, pictures, epochs = start_untrained("boundaries"), set(), set()
    user.click("play")
    for _ in range(60):
        user.elapse(0.016)
        pictures.add(user.window.player.drawn_network("hidden").parameters.tobytes())
        epochs.add(user.read("epoch"))
    assert len(epochs) <= 6 < 45 <= len(pictures)
    user.click("play")
    player = user.window.player
    assert (player.drawn_network("hidden").parameters == player.snapshot.networks["hidden"].parameters).all()


def test_the_drawers_for_the_maps_are_offered_only_beside_a_map(start):
    user = start("boundaries")
    for view, expected in (("curves", set()), ("errors", {"Paint", "Show"})):
        user.click(f"view-{view}")
        assert {widget.accessibleName() for widget in user.visible()} & {"Paint", "Show"} == expected
