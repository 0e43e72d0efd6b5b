"""The Weights page as it is painted: which way each arrow points, and which sign each tint shows."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from scipy.special import softmax

from explorer.topics.weights.blocks import Place
from explorer.topics.weights.one_update.state import UPDATE
from explorer.ui.pages.weights.number_grid import NumberGrid
from tests.topics.test_landscape import gradient
from tests.ui.painting import CLASSES, INK, NEGATIVE, POSITIVE, Painting, on_plot, tint, tinted_with
from tests.ui.test_landscape_view import START
from tests.ui.test_weights_page import model, the_map

# This many pixels around an arrow's end are left out, where a knob or a dot lies on it.
KNOB = 12


def assert_tints_show(grid, key, values):
    """A cell is teal if its value is positive and pink if it is negative, and darker for a larger one."""
    painting = Painting(grid)
    for sign, colour in ((-1, NEGATIVE), (1, POSITIVE)):
        places = sorted(
            np.argwhere(sign * values > 0.05).tolist(), key=lambda place: abs(values[tuple(place)])
        )
        corners = [grid.cell(Place(key, *place)).rect.topLeft() + QPointF(7, 7) for place in places]
        pixels = [painting.at(*corner.toTuple()) for corner in corners]
        assert {[NEGATIVE, POSITIVE][tinted_with(pixel, [NEGATIVE, POSITIVE])] for pixel in pixels} == {
            colour
        }
        lightness = [pixel.sum() for pixel in pixels]
        assert lightness == sorted(lightness, reverse=True)


def test_the_arrows_leave_the_origin_and_cat_minus_dog_points_at_cat(start):
    user = start("weights")
    user.choose("Boundary to explain", "Boundary: cat and dog")
    user.rest()
    plot = the_map(user)
    painting = Painting(plot)
    (origin,) = on_plot(plot, 0, 0)
    tips = on_plot(plot, *model(user)[:, :2].T)
    for colour, tip in zip(CLASSES[:3], tips, strict=True):
        assert painting.has_arrow(colour, origin, tip, margin=KNOB)
    cat, dog, _ = tips
    assert painting.has_arrow(POSITIVE, dog, cat)


def test_the_rows_of_w_are_tinted_by_sign_and_each_has_the_bar_of_its_probability(start):
    user = start("weights")
    grid = user.find("Weights and biases", NumberGrid)
    W = model(user)[:, :2]
    assert_tints_show(grid, "W", W)
    painting = Painting(grid)
    past_the_biases = int(grid.cell(Place("b", 0, 0)).rect.right()) + 5
    bars = [painting.where(tint(colour, 0.5), 2)[:, past_the_biases:] for colour in CLASSES[:3]]
    lengths = np.array([bar.sum(axis=1).max() for bar in bars])
    assert lengths / lengths.sum() == pytest.approx(softmax(W @ (-0.5, 2)), abs=0.03)


def test_the_gradient_of_one_update_is_tinted_by_its_sign(start):
    user = start(example="one-update")
    update = user.scene[UPDATE]
    x = update.inputs.values[0]
    errors = softmax(update.model @ [*x, 1]) - np.eye(3)[update.labels[0]]
    grid = user.find("Gradient of the weights", NumberGrid)
    assert_tints_show(grid, "gradient", np.outer(errors, x))
    assert_tints_show(grid, "bias-gradient", errors[:, None])


def test_the_coming_step_points_downhill_with_w_across_and_b_up(start):
    user = start("weights", view="landscape")
    user.rest()
    plot = user.find("card-landscape").plot
    painting = Painting(plot)
    here, landing = on_plot(plot, *np.transpose([START, START - 2 * gradient(START)]))
    assert painting.has_arrow(INK, here, landing, margin=8)
    assert painting.place_of("weight w").top() > plot.area.bottom()
    assert painting.place_of("bias b").right() < plot.area.left()
