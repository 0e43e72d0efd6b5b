"""The Folds view, and the trained runs that Boundaries and Network open with."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QSlider

from explorer.data.split import Recipe, make_data
from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene
from explorer.notation.numbers import read_shown
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.network.folds.state import FOLD_OPTIONS
from explorer.topics.network.state import SMALL_TRAINING, with_source
from explorer.ui.pages.network.folds.boundary_card import SectionChart
from explorer.ui.pages.network.folds.tile import FoldTile
from explorer.ui.pages.network.hidden_space import SpacePlot
from explorer.ui.shell.application import Launch
from tests.ui.painting import INK, POSITIVE, Painting, on_plot, rgb
from tests.ui.reading import numbers, percent

SMALL = SMALL_TRAINING.experiment


def matrices(user):
    return [matrix.copy() for matrix in user.window.player.snapshot.networks["hidden"].matrices]


def boundary(user):
    user.rest()
    user.rest()
    points = user.find("map-network").regions.boundaries
    return points[np.isfinite(points[:, 0])]


def selected_point(user):
    point, _ = user.scene.map_options.probe_in(user.window.player.snapshot.data)
    return point


def drag(user, widget, *pixels):
    user.drag(widget, *((pixel.x() / widget.width(), pixel.y() / widget.height()) for pixel in pixels))


def is_straight(points):
    spreads = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return spreads[1] < 1e-3 * spreads[0]


def on_boundaries_run(start, experiment, view="folds"):
    scene = opening_scene().having(EXPERIMENT, experiment).showing("network", view)
    return start(launch=Launch(Document(scene.edited(lambda states: with_source(states, "boundaries")))))


@pytest.mark.parametrize(("page", "epoch"), [("boundaries", 1000), ("network", 1500)])
def test_a_page_opens_trained_and_play_starts_again(start, page, epoch):
    user = start(page)
    assert user.read("epoch") == str(epoch)
    assert percent(user, "accuracy-hidden" if page == "boundaries" else "accuracy-network") == 100
    assert not user.window.store.has_unsaved_work
    user.click("play")
    user.elapse(0.5)
    assert 0 < int(user.read("epoch")) < 20


def test_boundaries_links_to_its_own_run_and_the_switch_loses_neither(start):
    user = start("network")
    user.click("Use h₁")
    user.window.store.show(user.scene.showing("boundaries"))
    user.click("open-in-network")
    assert (user.scene.page, user.read("units-in-view")) == ("network", "Units 1–4 of 16")
    user.click("Small network")
    assert (len(user.visible(FoldTile)), user.find("Use h₁").isChecked()) == (3, False)


def test_an_old_file_opens_untrained_on_the_diagram(lesson):
    user = lesson({"page": "network"})
    assert (user.scene.view, user.read("epoch")) == ("diagram", "0")
    assert user.window.player.snapshot.networks["hidden"].sizes == (2, 16, 3)


def test_the_shown_units_add_up_to_the_gap_between_the_logits(start):
    user = start("network")
    (first, second), snapshot = matrices(user), user.window.player.snapshot
    s = first[:, :2] @ snapshot.encoded.inputs[:, 0] + first[:, 2]
    z = second[:, :3] @ np.maximum(s, 0) + second[:, 3]
    table = user.numbers("folds")
    assert numbers(table["Weighted sum s"]) == pytest.approx(s, abs=1e-3)
    assert numbers(table["Activation h"]) == pytest.approx(np.maximum(s, 0), abs=1e-3)
    written = user.find("card-folds").sum_formula.spoken_description()
    assert float(read_shown(written.rpartition("≈ ")[2])) == pytest.approx(z[1] - z[0], abs=1e-3)


def test_dragging_a_line_changes_one_bias_and_is_one_step(start):
    user = start("network")
    tile, before = user.find("The line of h₁"), matrices(user)
    target = tile.pixel_of((0.5, 0.8))
    drag(user, tile, tile.knob(), tile.pixel_of((0.5, 0.7)), target)
    first, second = matrices(user)
    assert (np.argwhere(first != before[0]).tolist(), (second == before[1]).all()) == ([[0, 2]], True)
    (start_spot, end_spot) = tile.fold.picture.line[0][[0, -1]]
    assert np.linalg.det([end_spot - start_spot, (0.5, 0.8) - start_spot]) == pytest.approx(0, abs=0.01)
    assert (len(user.scene[SMALL].events), user.read("epoch")) == (1, "1500")
    user.press("Ctrl+Z")
    assert (matrices(user)[0] == before[0]).all()


def test_the_arrow_and_the_keys_turn_a_line_and_keep_its_steepness(start):
    user = start("network")
    tile, before = user.find("The line of h₃"), matrices(user)[0]
    drag(user, tile, tile.arrow_tip(), tile.knob() + QPointF(-60, 0))
    assert matrices(user)[0][2, :2] == pytest.approx([-np.hypot(*before[2, :2]), 0], abs=0.03)
    tile.setFocus()
    for _ in range(18):
        user.press("Left")
    assert matrices(user)[0][2, :2] == pytest.approx([0, -np.hypot(*before[2, :2])], abs=0.03)
    assert (matrices(user)[0][:2] == before[:2]).all()


def test_an_output_weight_can_be_set(start):
    user = start("network")
    user.find("The output weight of h₂", QSlider).setValue(-15)
    user.settle()
    second = matrices(user)[1]
    assert second[1, 1] - second[0, 1] == pytest.approx(-1.5)
    assert "× −1.500" in Painting(user.find("The line of h₂")).texts


def test_without_the_activation_the_same_weights_give_a_straight_boundary(start):
    user = start("network")
    before = matrices(user)
    assert not is_straight(boundary(user))
    user.click("no activation")
    assert is_straight(boundary(user))
    assert all(map(np.array_equal, matrices(user), before))
    user.click("ReLU")
    assert (user.read("accuracy-network"), user.scene[SMALL].events) == ("100%", ())


def test_a_sum_beyond_the_activation_plot_is_written_at_its_edge(start):
    user = start("network")
    plot = user.find("The activation and its derivative")
    (written,) = (text for text in Painting(plot).texts if text.startswith("s = "))
    assert written.startswith("s = −") and "←" not in written
    user.click(user.find("The line of h₂"))
    # With ReLU, the sum of a unit that is active equals its value.
    h = user.window.player.snapshot.values_at("hidden", selected_point(user))[1]
    assert h[1] > 3
    assert f"s = {h[1]:.3f} →" in Painting(plot).texts


def test_the_map_beside_the_diagram_is_named_by_what_it_shows(start):
    user = start("network", view="diagram")
    assert "Predictions" in Painting(user.window).texts
    user.click("Show on the map")
    words = Painting(user.window).texts
    assert "Value of h₂" in words and "Predictions" not in words
    # The accuracy is the whole network's, and would be taken for the unit's.
    assert "100%" not in words


def test_a_new_activation_asks_for_training_until_it_has_had_some(start):
    def asks_for_training():
        return "another activation" in " ".join(Painting(user.window).texts)

    user = start("network")
    assert not asks_for_training()
    user.click("sigmoid")
    assert asks_for_training()
    user.click("Step")
    assert not asks_for_training()


@pytest.mark.parametrize("activation", ["ReLU", "tanh", "sigmoid"])
def test_each_ramps_name_lies_on_that_ramp(start, activation):
    user = start("network")
    user.click(activation)
    user.rest()
    chart = user.visible(SectionChart)[0]
    section = chart.section()
    area = user.find("map-network").area
    painting = Painting(chart)
    places = [painting.place_of(name).center() for name in ("h₁", "h₂", "h₃")]
    across = np.linspace(area.left(), area.right(), len(section.x))
    values = [np.interp(place.x(), across, ramp) for place, ramp in zip(places, section.ramps, strict=True)]
    # Each name is at its ramp's height if one scale turns all three values into those heights.
    heights = [place.y() for place in places]
    scale = np.polyfit(values, heights, 1)
    assert scale[0] < 0
    assert np.polyval(scale, values) == pytest.approx(heights, abs=1.5)


def test_with_five_units_every_ramp_is_drawn_and_none_is_named_on_the_line_at_zero(start):
    user = start("network")
    user.click("Add a unit")
    user.click("Add a unit")
    user.rest()
    chart = user.visible(SectionChart)[0]
    section = chart.section()
    area = user.find("map-network").area
    painting = Painting(chart)
    zero = painting.place_of("0").center().y()
    across = np.linspace(area.left(), area.right(), len(section.x))
    for name in ("h₂", "h₃", "h₄", "h₅"):
        assert abs(painting.place_of(name).center().y() - zero) > 8
    # The name of h₃ gives the scale, with which the ramp of h₁ can be found although it is not in view.
    place = painting.place_of("h₃").center()
    scale = (place.y() - zero) / np.interp(place.x(), across, section.ramps[2])
    index = round(0.88 * len(across))
    x = round(across[index])
    y = round(zero + scale * section.ramps[0][index])
    assert y < zero - 6
    assert np.ptp(painting.pixels[y - 2 : y + 3, x, 0]) > 15


def test_the_ramp_of_the_chosen_unit_is_the_thickest(start):
    user = start("network")
    chart = user.visible(SectionChart)[0]
    section = chart.section()
    area = user.find("map-network").area
    across = np.linspace(area.left(), area.right(), len(section.x))

    def ink_of_the_third_ramp():
        """How many pixels have the ramps' colour above 0, where the first ramp has not yet risen."""
        painting = Painting(chart)
        zero = round(painting.place_of("0").center().y())
        end = round(across[section.ramps[0] == 0].max())
        return np.count_nonzero(np.abs(painting.pixels[: zero - 4, :end] - rgb(POSITIVE)).max(axis=2) < 40)

    thin = ink_of_the_third_ramp()
    user.click(user.visible(FoldTile)[2])
    user.rest()
    assert ink_of_the_third_ramp() > 1.5 * thin > 0


def test_any_unit_on_a_last_page_that_is_filled_up_can_be_chosen(start):
    user = start("network")
    user.click("Add a unit")
    user.click("Add a unit")
    for place in (1, 0, 3, 2):
        user.click(user.visible(FoldTile)[place])
        assert user.read("units-in-view") == "Units 2–5 of 5"
        assert user.scene[FOLD_OPTIONS].unit == place + 1
    user.click("Earlier units")
    assert user.read("units-in-view") == "Units 1–4 of 5"


def test_the_boundary_travels_to_hidden_space_and_arrives_straight(start):
    user = start("network", view="hidden-space")
    plot = user.visible(SpacePlot)[0]
    height_of_the_cut = np.nanmean(plot.regions.boundaries[:, 1])
    on_the_map = boundary(user)
    points = user.scene.experiment.data.points
    training_points = points[~user.window.player.snapshot.data.is_test]
    standardised = (on_the_map - training_points.mean(axis=0)) / training_points.std(axis=0)
    slider = user.find("From input space to hidden space", QSlider)
    slider.setValue(0)
    user.rest()
    assert Painting(plot).share_with(INK, on_plot(plot, *standardised.T), reach=3) > 0.85
    slider.setValue(slider.maximum() - 1)
    user.rest()
    heights = plot.space.carried_boundaries[:, 1]
    assert np.nanmax(np.abs(heights - height_of_the_cut)) < 0.1


@pytest.mark.parametrize(
    ("settings", "has_a_boundary"),
    [(Settings((3,), zero_start=True), False), (Settings((), features=("x1-squared",)), True)],
)
def test_the_way_to_hidden_space_needs_no_boundary_and_no_hidden_layer(start, settings, has_a_boundary):
    user = on_boundaries_run(start, Experiment(make_data(Recipe("moons")), settings))
    user.click("view-hidden-space")
    user.find("From input space to hidden space", QSlider).setValue(25)
    plot = user.visible(SpacePlot)[0]
    assert np.isfinite(plot.space.carried_boundaries).any() == has_a_boundary
    assert "the boundary straightens" not in " ".join(Painting(user.window).texts)


def test_the_diagram_says_what_the_box_around_a_class_means(start):
    user = start("network", view="diagram")
    assert "The true class is boxed." in Painting(user.window).texts


def test_hidden_space_speaks_of_straight_boundaries_only_once_it_shows_them(start):
    user = start("network", view="hidden-space")
    assert "straight line" in " ".join(Painting(user.window).texts)
    user.drag(user.find("From input space to hidden space", QSlider), (0.98, 0.5), (0.5, 0.5), (0, 0.5))
    words = " ".join(Painting(user.window).texts)
    assert "This is the input space" in words and "straight line" not in words and "folded" not in words


def test_a_unit_stays_off_during_training_and_comes_back_as_it_was(start):
    user = start("network")
    before = matrices(user)
    user.click("Use h₁")
    assert percent(user, "accuracy-network") < 95
    for _ in range(3):
        user.click("Step")
    assert (user.read("epoch"), user.numbers("folds")["Unit"][0]) == ("1503", "h₁ (off)")
    assert not matrices(user)[1][:, 0].any()
    user.click("Use h₁")
    first, second = matrices(user)
    assert (first[0] == before[0][0]).all()
    assert (second[:, 0] == before[1][:, 0]).all()


def test_a_new_unit_joins_the_others(start):
    user = start("network")
    before, outline = matrices(user), boundary(user)
    user.click("Add a unit")
    first, second = matrices(user)
    assert (first[:3] == before[0]).all()
    assert (np.delete(second, 3, axis=1) == before[1]).all()
    assert not np.array_equal(boundary(user), outline)
    user.click("Add a unit")
    assert user.read("units-in-view") == "Units 2–5 of 5"
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert len(user.visible(FoldTile)) == 3


@pytest.mark.parametrize(
    ("recipe", "settings", "said"),
    [
        (Recipe("blobs", 10), Settings((128,)), "Units 1–4 of 128"),
        (Recipe("iris", whole=True), Settings((4, 4), "tanh"), "Only the first hidden layer is shown."),
        (Recipe("rings"), Settings((2,), features=("x1-squared",)), "Curved ramps make a curved boundary."),
        (Recipe("moons"), Settings((1,), zero_start=True), "Now one class wins at every data point."),
        (Recipe("moons"), Settings(()), "This model has no hidden layer, so nothing folds."),
    ],
)
def test_it_says_what_it_shows_of_any_run(start, recipe, settings, said):
    user = on_boundaries_run(start, Experiment(make_data(recipe), settings))
    assert said in Painting(user.window).texts
    for tile in user.visible(FoldTile)[:1]:
        before = matrices(user)[0]
        drag(user, tile, tile.knob(), tile.pixel_of((0.3, 0.3)))
        assert (matrices(user)[0][1:] == before[1:]).all()


def test_a_lecturers_changes_are_recorded_as_a_click_that_keeps_the_weights(start):
    user = start("network")
    user.press("Ctrl+M")
    user.click("Record a click")
    user.click("Use h₂")
    user.click("no activation")
    [scene] = user.document.scenes
    [step] = scene.script.steps
    assert (step.actions, step.settings) == ({"refold": {"activation": "none", "off": [1]}}, {})
    assert (scene[SMALL].events, scene.after_clicks(1)[SMALL].epoch) == ((), 1500)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_cut_in_hidden_space_is_the_last_layers_own(start, classes):
    experiment = Experiment(make_data(Recipe("spiral", classes)), Settings((6,)), epoch=30)
    user = on_boundaries_run(start, experiment, "hidden-space")
    plot = user.visible(SpacePlot)[0]
    W, b = plot.space.output_layer.layers[0]
    predictions = user.window.player.snapshot.scores["hidden"].predictions
    assert ((W @ plot.space.points.T + b).argmax(axis=0) == predictions).all()
    painted = Painting(plot)
    assert len(plot.regions.boundaries) > 0
    assert any("sum" in text for text in painted.texts)


def test_the_page_can_be_left_while_the_boundary_glides(start):
    user = start("network")
    user.find("Use h₁").click()
    user.press("Ctrl+1")
    user.elapse(0.1)
    assert user.scene.page == "softmax"
