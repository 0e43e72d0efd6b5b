"""The Landscape view, as a student uses it and as it is painted."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSlider
from scipy.special import expit

from explorer.lessons.library import open_lesson
from explorer.topics.registry import QUANTITIES
from explorer.topics.weights.landscape.path import path_of
from explorer.topics.weights.landscape.state import DESCENT, PINNED_PATHS
from explorer.ui.cards.card import Card
from tests.topics.test_landscape import STANDARD, cost, gradient
from tests.ui.painting import CLASSES, INK, NEGATIVE, POSITIVE, Painting, on_plot
from tests.ui.reading import assert_reads
from tests.ui.scenes import steps

START = np.array([-2.0, 3.0])
MINIMUM = (1.328, 0.034)
SCENE = {"page": "weights", "views": {"weights": "landscape"}}


@pytest.fixture
def user(start):
    return start("weights", view="landscape")


def plot_of(user, card="landscape"):
    return user.find(f"card-{card}").plot


def pixel(plot, x, y):
    return on_plot(plot, x, y)[0]


def drag_through(user, widget, plot, *points):
    """Drag a widget that lies on a plot through points in that plot's units."""
    corner = widget.mapTo(plot, QPoint())
    pixels = [pixel(plot, *point) - corner.toTuple() for point in points]
    user.drag(widget, *(each / widget.size().toTuple() for each in pixels))


def test_a_step_moves_all_three_pictures_as_a_step_by_hand_does(user):
    user.type("Learning rate", "14")
    user.click("Step")
    user.rest()
    point = START - 14 * gradient(START)
    landing = point - 14 * gradient(point)
    assert_reads([user.read("landscape-w"), user.read("landscape-b")], point)
    assert_reads(user.read("landscape-gradient").strip("()").split(", "), gradient(point))
    assert_reads(user.read("landscape-next").strip("()").split(", "), landing)
    assert user.read("landscape-verdict") == "This step passes the lowest point."

    plot = plot_of(user)
    painting = Painting(plot)
    assert f"cost {cost(point):.3f}" in painting.texts
    assert painting.has(NEGATIVE, *pixel(plot, *(0.8 * START + 0.2 * point)))
    assert painting.has(INK, *pixel(plot, *(point + landing) / 2))
    assert painting.has(POSITIVE, *pixel(plot, *MINIMUM))

    plot = plot_of(user, "landscape-model")
    x = np.linspace(-2.5, 8, 30)
    assert Painting(plot).share_with(INK, on_plot(plot, x, expit(point[0] * x + point[1]))) == 1

    plot = plot_of(user, "landscape-slice")
    painting = Painting(plot)
    rates = np.linspace(1.5, 12, 12)
    costs = [cost(point - rate * gradient(point)) for rate in rates]
    assert painting.share_with(INK, on_plot(plot, rates, costs)) == 1
    rates = np.linspace(4, 7, 12)
    tangent = cost(point) - rates * (gradient(point) ** 2).sum()
    assert painting.share_with(POSITIVE, on_plot(plot, rates, tangent), reach=3) == 1
    assert {"0.995", "0.660"} <= set(painting.texts)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(("feature", "shift"), [("standardised", 0), ("shifted by +4", 4)])
def test_darker_costs_more_and_units_are_square(user, dark, feature, shift):
    if dark:
        user.press("Ctrl+D")
    user.choose("Feature", f"Feature: {feature}")
    user.rest()
    plot = plot_of(user)
    painting = Painting(plot)
    points = [(MINIMUM[0] + step, -1 - MINIMUM[0] * shift) for step in (0.3, 1.6, 4.5)]
    costs = [cost(point, STANDARD + shift) for point in points]
    lightness = [painting.at(*pixel(plot, *point)).sum() for point in points]
    assert list(np.argsort(costs)) == list(np.argsort(lightness)[::-1])
    assert len(set(lightness)) == 3
    across, up = pixel(plot, 1, 1) - pixel(plot, 0, 0)
    assert across == pytest.approx(-up, rel=0.01)


def test_the_start_follows_the_mouse_and_the_keys_and_a_drag_is_one_undo_step(user):
    user.click("Step")
    plot = plot_of(user)
    drag_through(user, plot, plot, (0, -1), (2, -2), (4, -3))
    assert (user.read("landscape-w"), user.read("landscape-b")) == ("4.000", "−3.000")
    assert user.read("landscape-steps") == "0"
    user.press("Ctrl+Z")
    assert (user.scene[DESCENT].start_w, user.read("landscape-steps")) == (-2, "1")
    handle = user.find("Start (w, b)")
    drag_through(user, handle, plot, START, (5, 1))
    user.press("Left")
    user.press("Shift+Down")
    assert user.hears(handle) == "4.9, 0"


def test_dragging_on_the_slice_chooses_the_rate(user):
    plot = plot_of(user, "landscape-slice")
    drag_through(user, plot.handle, plot, (2, 1), (5, 1), (11, 1))
    assert user.scene[DESCENT].rate == pytest.approx(11, abs=0.11)
    assert user.read("landscape-outcome") == "It overshoots, and has not settled in 1,000 steps."
    assert "too high" in user.read("landscape-advice")
    user.press("Ctrl+Z")
    assert user.scene[DESCENT].rate == 2


def test_shifting_the_flowers_makes_a_valley_in_which_momentum_wins(user):
    user.type("Learning rate", "0.5")
    user.click("Pin this path")
    plot = plot_of(user, "landscape-model")
    drag_through(user, plot.handle, plot, (0, 0.5), (2, 0.5), (4, 0.5))
    user.rest()
    assert user.hears("Feature") == "Feature: shifted by +4"
    assert "That is why we standardise" in user.hears("card-landscape")
    columns = np.flatnonzero(Painting(plot).where(CLASSES[1]).any(axis=0))
    assert columns.max() == pytest.approx(pixel(plot, STANDARD.max() + 4, 1)[0], abs=6)
    assert user.read("landscape-outcome") == "It crawls, and arrives in 673 steps."
    user.click("Pin this path")
    user.choose("Optimiser", "Momentum")
    assert user.read("landscape-outcome") == "It overshoots, but arrives in 82 steps."
    painted = " ".join(Painting(plot_of(user)).texts)
    assert "Rate 0.5, Gradient descent, standardised: 44 steps" in painted
    assert "Rate 0.5, Gradient descent: 673 steps" in painted
    user.click("Unpin")
    assert user.scene[PINNED_PATHS].paths == ()


def test_a_path_that_leaves_the_plot_is_said_to(user):
    sentence = "The path leaves the plot at step 1."
    assert sentence not in user.hears("card-landscape")
    user.type("Learning rate", "1000")
    assert sentence in Painting(plot_of(user)).texts
    assert sentence in user.hears("card-landscape")
    user.type("Learning rate", "1e300")
    assert user.read("notice").startswith("Learning rate must be")
    assert user.scene[DESCENT].rate == 1000


def test_the_list_of_pinned_paths_hides_none_of_their_steps(user):
    user.choose("Feature", "Feature: shifted by +4")
    user.type("Learning rate", "0.5")
    user.choose("Optimiser", "Momentum")
    user.click("Pin this path")
    user.choose("Optimiser", "Adam")
    user.type("Learning rate", "2")
    user.rest()
    plot = plot_of(user)
    notes = [each.rect for each in Painting(plot).writings if "leaves" in each.text or "Rate" in each.text]
    assert len(notes) == 2
    for descent in (user.scene[DESCENT], *user.scene[PINNED_PATHS].paths):
        pixels = on_plot(plot, *path_of(descent).points[:80].T)
        assert len(pixels) > 50
        assert not any(note.adjusted(-20, -4, 4, 4).contains(x, y) for note in notes for x, y in pixels)


def test_a_path_that_returns_to_the_plot_is_said_to_and_a_pin_names_its_optimiser(user):
    user.choose("Feature", "Feature: shifted by +4")
    user.click("Pin this path")
    user.choose("Optimiser", "Adam")
    painted = " ".join(Painting(plot_of(user)).texts)
    assert "The path leaves the plot at step 1, and comes back." in painted
    assert "Rate 2, Gradient descent: over 1,000 steps" in painted


def test_a_pinned_path_that_never_settles_shows_only_its_first_jumps(user):
    user.choose("Feature", "Feature: shifted by +4")
    user.click("Pin this path")
    user.type("Learning rate", "0.001")
    user.rest()
    plot = plot_of(user)
    painting = Painting(plot)
    points = path_of(user.scene[PINNED_PATHS].paths[0]).points
    assert painting.share_with(CLASSES[3], on_plot(plot, *points[2:12].T), reach=5) > 0.7
    assert painting.share_with(CLASSES[3], on_plot(plot, *points[60:].T), reach=5) == 0


def test_a_path_takes_the_colour_of_its_pin_and_a_long_one_does_not_hide_a_short_one(user):
    plot = plot_of(user)
    short = on_plot(plot, *path_of(user.scene[DESCENT]).points[2:4].T)
    assert Painting(plot).share_with(NEGATIVE, short, reach=5) == 1
    user.click("Pin this path")
    assert Painting(plot).share_with(NEGATIVE, short, reach=5) == 0
    user.type("Learning rate", "0.05")
    user.click("Pin this path")
    user.type("Learning rate", "0.0001")
    user.rest()
    assert Painting(plot).share_with(CLASSES[3], short, reach=5) == 1


def test_a_fourth_pin_replaces_only_a_path_that_is_not_drawn(user):
    def pin(*rates):
        for rate in rates:
            user.type("Learning rate", rate)
            user.click("Pin this path")
        return [path.rate for path in user.scene[PINNED_PATHS].paths]

    assert pin("1", "2", "3", "4") == [1, 2, 3]
    user.choose("Feature", "Feature: shifted by +4")
    assert pin("0.1") == [0.1, 2, 3]
    assert pin("0.2", "0.3", "0.4") == [0.1, 0.2, 0.3]


def test_a_pin_from_another_feature_begins_with_an_empty_ring(user):
    user.click("Pin this path")
    user.choose("Feature", "Feature: shifted by +4")
    user.rest()
    painting = Painting(plot_of(user))
    (entry,) = (each.rect for each in painting.writings if each.text.startswith("Rate 2"))
    x, y = round(entry.left()) - 11, round(entry.center().y())
    assert painting.at(x, y).min() > 240
    assert painting.pixels[y, x - 7 : x + 8].min() < 170


def test_momentum_and_adam_each_have_their_own_explanation_and_glossary_term(user):
    user.choose("Feature", "Feature: shifted by +4")
    user.type("Learning rate", "0.5")
    for name, words in (("Momentum", "gathers speed"), ("Adam", "rescales each step")):
        user.choose("Optimiser", name)
        assert words in user.read("landscape-advice")
        advice = user.find("landscape-advice")
        (sentence,) = Painting(advice).writings
        # The name is the first word of a centred line.
        assert dict(advice.terms())[name.lower()].left() == pytest.approx(sentence.rect.left(), abs=3)


def test_adams_first_step_is_as_long_as_its_rate(user):
    user.choose("Optimiser", "Adam")
    assert "(0, 1.000)" in Painting(user.window).texts
    user.click("Step")
    assert not any("e-" in text for text in Painting(user.window).texts if text[-1].isdigit())


def test_the_keys_play_and_step_this_path_and_no_other_run(user):
    run = user.scene.experiment
    for key in ("S", "S", "Shift+S"):
        user.press(key)
    assert user.read("landscape-steps") == "1"
    user.press("P")
    user.wait(lambda: user.scene[DESCENT].steps == 3)
    user.click("Pause")
    user.elapse(2)
    assert user.read("landscape-steps") == "3"
    user.click("Play")
    user.wait(lambda: user.find("play").accessibleName() == "Play")
    assert user.read("landscape-steps") == "10"
    user.press("P")
    assert user.scene[DESCENT].steps == 0
    user.click("Reset")
    assert user.find("play").accessibleName() == "Play"
    assert user.scene.experiment == run


def test_the_keys_follow_the_cards_that_a_lesson_shows(lesson):
    user = lesson({"page": "weights", "cards": ["landscape"]})
    user.press("S")
    assert user.read("landscape-steps") == "1"
    user.press("P")
    user.wait(lambda: user.read("landscape-steps") == "10")


def test_the_rate_slider_looks_all_the_way_ahead_once_it_is_let_go(user):
    user.drag(user.find("Learning rate", QSlider), (0.5, 0.5), (0, 0.5))
    assert user.read("landscape-outcome") == "It crawls, and has not arrived in 1,000 steps."
    assert "too low" in user.read("landscape-advice")


def test_the_choices_and_the_pins_are_saved(user, tmp_path):
    user.choose("Batch size", "Mini-batches of 5")
    user.choose("Feature", "Feature: in centimetres")
    user.click("Pin this path")
    user.click("Step")
    user.answers = [tmp_path / "paths.softmax"]
    user.press("Ctrl+S")
    opened = open_lesson(tmp_path / "paths.softmax").scene
    assert (opened[DESCENT], opened[PINNED_PATHS]) == (user.scene[DESCENT], user.scene[PINNED_PATHS])
    assert opened[PINNED_PATHS].paths[0].batch_size == 5


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("landscape-cost", "2.194"),
        ("landscape-gradient-b", "0.367"),
        ("landscape-next-b", "2.267"),
        ("steps-to-arrive", "10 steps"),
    ],
)
def test_no_card_gives_an_answer_away(lesson, name, answer):
    exercise = {"kind": "predict", "quantity": {"name": name}}
    user = lesson(SCENE | steps({"reveal": list(QUANTITIES[name].readouts[:1])}, exercise=exercise))

    def shown():
        painted = [text for card in user.visible(Card) for text in Painting(card).texts]
        return " ".join([*painted, *(user.hears(card) for card in user.visible(Card))])

    assert answer not in shown()
    assert "?" in shown()
    user.type("answer", answer.split()[0])
    assert "That is right" in user.read("feedback")
    assert answer in shown()


def test_a_goal_is_met_by_the_rate_and_not_by_moving_the_start(lesson):
    goal = {"kind": "goal", "conditions": [{"quantity": {"name": "steps-to-arrive"}, "at_most": 5}]}
    user = lesson(SCENE | {"cards": ["landscape", "landscape-slice"]} | steps(exercise=goal))
    user.type("Learning rate", "20")
    plot = plot_of(user)
    user.click(plot, QPoint(*pixel(plot, *MINIMUM).astype(int).tolist()))
    user.type("Learning rate", "5")
    assert user.document.answer is None
    user.click(plot, QPoint(*pixel(plot, *START).astype(int).tolist()))
    user.rest()
    assert user.document.answer.correct


def test_the_mean_of_x_is_written_beside_its_knob(user):
    plot = plot_of(user, "landscape-model")
    assert "mean of x = 0" in Painting(plot).texts
    drag_through(user, plot.handle, plot, (0, 0.5), (2.5, 0.5))
    user.rest()
    words = [each for each in Painting(plot).writings if "mean" in each.text or "=" in each.text]
    assert " ".join(each.text for each in words) == "mean of x = 2.5"
    knob, _ = pixel(plot, 2.5, 0)
    assert all(each.rect.right() < knob - 9 or knob + 9 < each.rect.left() for each in words)
    assert user.hears("Feature") == "Feature: shifted by hand"


def test_the_slice_holds_its_axes_still_in_a_drag_but_never_loses_its_curve(user):
    plot = plot_of(user, "landscape-slice")
    mean = user.find("mean of x", QSlider)
    mean.setSliderDown(True)
    ranges = []
    for tenths in range(1, 60):
        mean.setValue(tenths)
        ranges.append(plot.bounds)
        cost = float(user.numbers("landscape-slice")["Value"][0])
        assert plot.bounds.bottom < cost < plot.bounds.top
    mean.setSliderDown(False)
    assert 1 < len(set(ranges)) < 0.4 * len(ranges)


def test_the_landscape_holds_still_while_the_flowers_move_and_keeps_its_star_in_view(user):
    plot = plot_of(user, "landscape")
    mean = user.find("mean of x", QSlider)
    mean.setSliderDown(True)
    frames = set()
    for tenths in range(3, 63, 6):
        mean.setValue(tenths)
        user.pump()
        frames.add(plot.bounds)
        assert Painting(plot).where(POSITIVE).sum() > 60
    mean.setSliderDown(False)
    assert 1 < len(frames) <= 5


def test_in_play_the_models_curve_keeps_up_with_its_numbers(user):
    user.type("Learning rate", "30")
    plot = plot_of(user, "landscape-model")
    user.click("play")
    for _ in range(150):
        user.elapse(0.016)
    w, b = (float(user.read(f"landscape-{name}").replace("−", "-")) for name in "wb")
    x = (np.array([-0.5, 0, 0.5]) - b) / w
    on_the_curve = [pixel(plot, *point) for point in zip(x, 1 / (1 + np.exp(-(w * x + b))), strict=True)]
    assert Painting(plot).share_with(INK, on_the_curve) == 1
