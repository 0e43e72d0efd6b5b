"""A legend gives each word the colour in which the picture paints the thing that the word names."""

import numpy as np
import pytest

from explorer.ui.charts.chart import Chart
from tests.ui.painting import NEGATIVE, POSITIVE, Painting, tinted_with

SIGNED_COLOURS = (POSITIVE, NEGATIVE)


def colour_of_words(painting, words):
    """The one signed colour in which these words are written."""
    [box] = [writing.rect.toAlignedRect() for writing in painting.writings if writing.text.endswith(words)]
    area = np.s_[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
    [colour] = [colour for colour in SIGNED_COLOURS if painting.where(colour)[area].any()]
    return colour


def colour_of_edge(painting, source, target):
    """The signed colour that most of the line between two units has. Lines and labels may cross it."""
    start = source.rect.right(), source.rect.center().y()
    end = target.rect.left(), target.rect.center().y()
    middle = np.linspace(start, end, 31)[8:-8]
    pixels = [painting.at(x, y) for x, y in middle]
    votes = [tinted_with(pixel, SIGNED_COLOURS) for pixel in pixels if np.ptp(pixel) > 20]
    return SIGNED_COLOURS[int(np.median(votes))]


def first_weights(user):
    """The first layer's weights, without its biases."""
    return user.window.player.snapshot.networks["hidden"].matrices[0][:, :-1].copy()


def assert_edges_follow_the_legend(painting, columns, values):
    """Check each edge into the first layer that is strong enough to have a colour."""
    legend = {word: colour_of_words(painting, word) for word in ("positive", "negative")}
    strong = np.abs(values) > 0.1 * np.abs(values).max()
    assert values[strong].min() < 0 < values[strong].max(), "the picture must show both signs"
    for target, source in np.argwhere(strong):
        word = "positive" if values[target, source] > 0 else "negative"
        assert colour_of_edge(painting, columns[0][source], columns[1][target]) == legend[word]


def test_the_diagrams_legend_names_the_colours_of_positive_and_negative_weights(start):
    user = start(example="rings-three-units", view="diagram")
    diagram = user.find("Diagram", Chart)
    assert_edges_follow_the_legend(Painting(diagram), diagram.columns(), first_weights(user))


def test_backpropagations_legend_names_the_colours_of_rising_and_falling_weights(start):
    user = start(example="rings-three-units", view="backpropagation")
    for _ in range(4):
        user.press("S")
    while user.window.player.animator.goal is not None:
        user.clock.advance(0.25)
    user.settle()
    diagram = user.find("Diagram", Chart)
    painting = Painting(diagram)
    columns = diagram.columns()
    assert "Change of weight:" in painting.texts
    before = first_weights(user)
    user.press("S")
    assert_edges_follow_the_legend(painting, columns, first_weights(user) - before)


@pytest.mark.parametrize(
    ("words", "colour", "sign"), [("ink on green", POSITIVE, "+"), ("ink on pink", NEGATIVE, "−")]
)
def test_each_part_of_a_digits_sum_is_written_in_the_colour_that_it_names(start, words, colour, sign):
    painting = Painting(start("digits", view="templates").find("card-template-sum").chart)
    value = painting.texts[painting.texts.index(words) + 1]
    assert value.startswith(sign)
    assert colour_of_words(painting, words) == colour_of_words(painting, value) == colour
