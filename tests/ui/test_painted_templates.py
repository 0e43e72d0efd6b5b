"""Digits' three squares, read pixel by pixel: the picture, times the template, is "pixel × weight"."""

import numpy as np
import pytest

from explorer.data.digits import SIDE
from explorer.topics.digits.state import DRAWING
from tests.ui.painting import INK, NEGATIVE, POSITIVE, Painting, rgb, tinted_with

# The squares are painted in a limited number of shades.
ONE_SHADE = 0.04


def strength(pixel, colour):
    """How far a pixel is along the way from white, at 0, to the colour, at 1."""
    whole_way = rgb(colour) - 255
    return (pixel - 255) @ whole_way / (whole_way @ whole_way)


def signed_strength(pixel):
    """From −1 for the negative colour to 1 for the positive one."""
    if tinted_with(pixel, [POSITIVE, NEGATIVE]) == 0:
        return strength(pixel, POSITIVE)
    return -strength(pixel, NEGATIVE)


def pixels_of(painting, square):
    """The colour in the middle of each of a square's cells, row by row from the top."""
    middles = (np.arange(SIDE) + 0.5) / SIDE * square.width()
    return [painting.at(square.left() + x, square.top() + y) for y in middles for x in middles]


@pytest.mark.parametrize("digit", ["drawn", "test digit"])
@pytest.mark.parametrize(("model", "card"), [("linear", "digit-templates"), ("hidden", "unit-templates")])
def test_the_third_square_is_the_product_of_the_first_two(start, digit, model, card):
    user = start("digits", view="templates")
    if digit == "test digit":
        user.click("test-digit")
    snapshot = user.window.player.snapshot
    all_weights = snapshot.networks[model].matrices[0][:, :-1]
    # Some hidden units went unused, and their templates are blank.
    chosen = int(np.linalg.norm(all_weights, axis=1).argmax())
    gallery = user.find(f"card-{card}").gallery
    user.click(gallery, gallery.cells()[chosen].center().toPoint())

    chart = user.find("card-template-sum").chart
    painting = Painting(chart)
    picture_square, template_square, product_square = chart.squares()
    picture = np.array([strength(pixel, INK) for pixel in pixels_of(painting, picture_square)])
    template = np.array([signed_strength(pixel) for pixel in pixels_of(painting, template_square)])
    product = np.array([signed_strength(pixel) for pixel in pixels_of(painting, product_square)])

    assert picture == pytest.approx(user.scene[DRAWING].picture(snapshot.data).ravel(), abs=ONE_SHADE)
    # The template is the weights to some scale, except that the very largest are cut to full strength.
    weights = all_weights[chosen]
    strongest = np.abs(template).max()
    uncut = np.abs(template) < strongest - ONE_SHADE
    scale = np.polyfit(weights[uncut], template[uncut], 1)[0]
    assert scale > 0
    assert template == pytest.approx(np.clip(scale * weights, -strongest, strongest), abs=ONE_SHADE)
    assert product == pytest.approx(picture * template, abs=ONE_SHADE)
    assert np.abs(template - product).max() > 5 * ONE_SHADE, "the two squares must be easy to tell apart"
