"""The Boundaries and Network pages."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel
from scipy.special import softmax

from explorer.nn.network import forward
from explorer.notation.numbers import read_shown, show
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.ink import to_pixels
from explorer.ui.pages.network.diagram import Diagram
from explorer.ui.pages.network.hidden_space import SpacePlot
from explorer.ui.widgets.table import NumberTable


def percent(user, name):
    return float(user.read(name).removesuffix("%"))


def numbers(texts):
    return np.array([float(read_shown(text)) for text in texts])


def pixel_of(user, index, name="map-hidden"):
    plot = user.find(name)
    return QPoint(
        *to_pixels(user.window.player.snapshot.data.points[index], plot.bounds, plot.area)
        .round()
        .astype(int)
        .tolist()
    )


def test_play_reset_and_new_seed(start):
    user = start("boundaries")
    user.train(1000)
    assert user.read("epoch") == "1000"
    assert percent(user, "accuracy-linear") < 65 < 95 < percent(user, "accuracy-hidden")
    first = user.scene[EXPERIMENT].checkpoint
    user.click("Reset")
    assert (user.read("epoch"), len(user.scene[EXPERIMENT].ghost) > 1) == ("0", True)
    user.train(1000)
    assert user.scene[EXPERIMENT].checkpoint == first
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


def test_play_is_paced_by_the_clock_alone(start):
    user = start("boundaries")
    user.click("play")
    for _ in range(125):
        user.elapse(0.016)
    # 4 + 0.4·epoch epochs a second come to 10(e^0.8 − 1) ≈ 12.3 in two seconds.
    assert 11 <= int(user.read("epoch")) <= 13


def test_live_settings_keep_the_run_and_others_restart_it(start):
    user = start("boundaries")
    for _ in range(3):
        user.click("Step")
    user.click("More ▾")
    for name, text in (("Learning rate", "0,2"), ("L2", "0.01"), ("Batch size", "32")):
        user.type(name, text)
    settings = user.window.player.snapshot.settings
    assert (user.read("epoch"), settings.learning_rate, settings.l2, settings.batch_size) == (
        "3",
        0.2,
        0.01,
        32,
    )
    user.click("Layers: increase")
    user.choose("Activation", "tanh")
    network = user.window.player.snapshot.networks["hidden"]
    assert (user.read("epoch"), network.sizes, network.activation) == ("0", (2, 16, 16, 3), "tanh")


def test_the_probe_opens_in_softmax(start):
    user = start("boundaries")
    user.train(50)
    user.click(user.find("map-hidden"), pixel_of(user, 0))
    snapshot, index = user.window.player.snapshot, user.scene[MAPS].probe_index
    shown = user.table("Probe")["Hidden layer"]
    assert numbers(shown) == pytest.approx(
        softmax(snapshot.values_at("hidden", tuple(snapshot.data.points[index]))[-1]), abs=5e-4
    )
    user.click("Open the logits of Hidden layer in Softmax")
    assert user.numbers("shares")["Softmax a"][:3] == shown
    assert user.scene[LOGITS].target == snapshot.data.labels[index]


def test_maps_pan_and_zoom_together(start):
    user = start("boundaries")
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


def test_the_timeline_confusion_and_worst_points(start):
    user = start("boundaries")
    user.train(1000)
    final = user.scene[EXPERIMENT].checkpoint
    user.drag(user.find("timeline"), (0.5, 0.5), (0, 0.5))
    assert (user.read("epoch"), percent(user, "accuracy-hidden") < 60) == ("0", True)
    user.drag(user.find("timeline"), (1, 0.5))
    user.click("Step back")
    user.click("Step")
    assert user.scene[EXPERIMENT].checkpoint == final
    user.click("view-errors")
    counts = np.array([numbers(row[1:]) for row in user.find("Confusion", NumberTable).rows_of_text()[1:]])
    assert (counts.sum(), round(100 * counts.trace() / 75)) == (75, percent(user, "accuracy-linear"))
    user.click("Worst points")
    user.click_cell("Worst points", 0, 0)
    assert user.scene[MAPS].probe_index == user.window.player.snapshot.scores["linear"].losses.argmax()


def test_divergence_pauses_and_explains(start):
    user = start("boundaries")
    user.type("Learning rate", "1000")
    user.train(100)
    snapshot = user.window.player.snapshot
    assert not user.window.player.playing
    assert "Lower the learning rate" in user.hears(f"map-{snapshot.diverged}")


def test_real_sets_and_mistakes_are_explained(start):
    user = start("boundaries")
    user.click("data-penguins")
    user.choose("Feature on the y axis", "body mass (g)")
    assert (user.find("map-linear").y_title, user.find("map-linear").bounds.top > 6000) == (
        "body mass (g)",
        True,
    )
    for button in ("More ▾", "Mistakes", "Softmax applied twice"):
        user.click(button)
    assert "CC0" in user.read("footnote")
    assert "≈ 0.551" in user.read("footnote")


def test_painting_from_an_empty_canvas(start):
    user = start("boundaries")
    user.click("Paint")
    user.click("Empty canvas")
    plot, player = user.find("map-hidden"), user.window.player
    assert "empty canvas" in user.hears(plot)
    user.drag(plot, (0.3, 0.2), (0.3, 0.4), (0.3, 0.6))
    assert "Only one class" in user.hears(plot)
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
    assert len(player.snapshot.data) == 18
    for _ in range(2):
        user.press("Ctrl+Z")
    assert len(player.snapshot.data) == 19


@pytest.mark.parametrize("layers", [0, 1, 2])
def test_the_displayed_arithmetic_reproduces_the_output(start, layers):
    user = start("network")
    if layers != 1:
        user.click("Layers: increase" if layers else "Layers: decrease")
    user.train(30)
    diagram = user.visible(Diagram)[0]
    values = user.window.player.snapshot.values_at("hidden", tuple(user.scene[EXPERIMENT].data.points[0]))
    for depth, nodes in enumerate(diagram.columns()[1:], 1):
        user.click(diagram, nodes[1].rect.center().toPoint())
        total = 0
        for _ in range(1 if depth == 1 else 2):
            _, inputs, weights, terms = user.find("The unit's sum", NumberTable).rows_of_text()
            products = [
                read_shown(a) * read_shown(w) for a, w in zip(inputs[1:], weights[1:], strict=True) if a
            ]
            assert show(sum(products) + (read_shown(terms[-3]) if depth > 1 else 0)) == terms[-1]
            total += float(sum(products[:-1]))
            if depth > 1:
                user.click("Next inputs")
        total += float(products[-1])
        assert (total if depth == layers + 1 else max(total, 0)) == pytest.approx(values[depth][1], abs=0.005)


def test_editing_a_bias_moves_everything_at_once(start):
    user = start("network")
    user.click("Matrices")
    user.type_cell("b, z", 2, 0, "50")
    assert user.table("b, z")["→ softmax"][2].startswith("1 − ")
    assert user.read("accuracy-network") == "33%"
    user.type_cell("W", 0, 1, "1e13")
    assert "A weight must be" in user.read("notice")


def test_slow_motion_ends_in_the_step_that_it_showed(start):
    user = start("network")
    user.click("view-backpropagation")
    for key in ("S", "S", "S", "Shift+S"):
        user.press(key)
    _, a, y, delta = (
        numbers(row[1:]) if i else row
        for i, row in enumerate(user.find("Slow motion", NumberTable).rows_of_text())
    )
    assert delta == pytest.approx(a - y, abs=1e-3)
    user.press("S")
    user.press("S")
    promised = numbers(user.find("Slow motion", NumberTable).rows_of_text()[-1][1:])
    user.press("S")
    assert user.read("epoch") == "1"
    assert user.window.player.snapshot.networks["hidden"].matrices[0][0] == pytest.approx(promised, abs=1e-5)


def test_rings_need_three_units(start):
    user = start(example="rings-two-units")
    plot, snapshot = user.visible(SpacePlot)[0], user.window.player.snapshot
    assert (
        pytest.approx(forward(snapshot.networks["hidden"], snapshot.encoded.inputs)[0][1], abs=1e-5)
        == plot.space.points.T
    )
    assert len(plot.space.regions.boundaries) > 0
    assert percent(user, "accuracy-network") < 95
    user.drag(user.find("From input space to hidden space"), (0, 0.5))
    assert pytest.approx(snapshot.encoded.inputs[:2], abs=1e-5) == plot.space.points.T
    user.choose("Examples", "rings, three units")
    assert user.read("accuracy-network") == "100%"
    assert any("projection" in label.text() for label in user.visible(QLabel))
