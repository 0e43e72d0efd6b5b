"""The Folds, Backpropagation, Matrices and Hidden space views as they are painted."""

import numpy as np
import pytest
from scipy.special import softmax

from explorer.data.bounds import Bounds
from explorer.data.split import Recipe, make_data
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.ui.pages.network.hidden_space import SpacePlot
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import CLASSES, INK, NEGATIVE, POSITIVE, Painting, on_plot, tint
from tests.ui.test_by_hand_view import PICTURE, go_on
from tests.ui.test_folds import matrices, on_boundaries_run
from tests.ui.test_painted_formulas import bar_share


def standardised(user, points):
    data = user.window.player.snapshot.data
    known = data.points[~data.is_test]
    return (points - known.mean(axis=0)) / known.std(axis=0)


def test_a_units_picture_darkens_up_its_ramp_and_its_arrow_points_that_way(start):
    user = start("network")
    hidden, output = matrices(user)
    bounds = Bounds.around(user.window.player.snapshot.data.points).with_aspect(1)
    spots = np.random.default_rng(0).uniform(0.05, 0.95, (200, 2))
    corner = np.array([bounds.left, bounds.bottom])
    x = standardised(user, corner + spots * ((bounds.right, bounds.top) - corner))
    for unit, name in enumerate(("h₁", "h₂", "h₃")):
        tile = user.find(f"The line of {name}")
        painting = Painting(tile)
        w, b = hidden[unit, :2], hidden[unit, 2]
        h = np.maximum(x @ w + b, 0)
        # Teal has little red in it. The median passes over the places that a data point or the line covers.
        darkness = np.array([255 - painting.at(*tile.pixel_of(spot).toTuple())[0] for spot in spots])
        assert np.median(darkness[h == 0]) < 5
        assert np.median(darkness[h > 0.6 * h.max()]) > np.median(darkness[h > 0]) > 20

        knob = np.array(tile.knob().toTuple())
        uphill = w * (1, -1) / np.hypot(*w)
        assert painting.has_arrow(INK, knob + 13 * uphill, knob + 44 * uphill)

        below = slice(int(tile.square.bottom()) + 3, None)
        is_teal, is_pink = (painting.where(colour)[below].any() for colour in (POSITIVE, NEGATIVE))
        weight = output[1, unit] - output[0, unit]
        assert (is_teal, is_pink) == (weight > 0, weight < 0)


def test_by_hand_each_bar_is_a_probability_and_its_target_is_marked_at_0_or_1(start):
    user = start("network", view="backpropagation")
    go_on(user, 1)
    chart = user.find(PICTURE)
    painting = Painting(chart)
    for index, (a, target) in enumerate(zip(softmax([2, 1, 3]), (0, 0, 1), strict=True)):
        bar = chart.places.bar(index)
        y = int(bar.top()) + 1
        length = painting.where(tint(CLASSES[index], 0.55), 3)[y].sum()
        assert length == pytest.approx(a * bar.width(), abs=4)
        marks = [painting.has(INK, x, y, reach=1) for x in (bar.left(), bar.right())]
        assert marks == [target == 0, target == 1]


def test_the_matrices_end_in_a_bar_for_each_probability(start):
    user = start("network", view="matrices")
    hidden, output = matrices(user)
    (x,) = standardised(user, user.window.player.snapshot.data.points[:1])
    a = softmax(output @ [*np.maximum(hidden @ [*x, 1], 0), 1])
    table = user.find("b, z", NumberTable)
    painting = Painting(table)
    assert [bar_share(painting, table.cell_rect(k, 2), k) for k in range(2)] == pytest.approx(a, abs=0.08)


@pytest.mark.parametrize(("seed", "is_turned_over"), [(0, True), (2, False)])
def test_the_sheet_in_hidden_space_is_grey_if_the_layer_turns_it_over(start, seed, is_turned_over):
    experiment = Experiment(make_data(Recipe("rings")), Settings((2,), "tanh", seed=seed))
    user = on_boundaries_run(start, experiment, "hidden-space")
    hidden, _ = matrices(user)
    # Since tanh only rises, the determinant of W says whether the layer mirrors the map.
    assert (np.linalg.det(hidden[:, :2]) < 0) == is_turned_over
    x = np.random.default_rng(0).uniform(-1.5, 1.5, (200, 2))
    h = np.tanh(x @ hidden[:, :2].T + hidden[:, 2])
    plot = user.visible(SpacePlot)[0]
    painting = Painting(plot)
    # Over any class's region, only grey darkens all of red, green and blue.
    brightest = [painting.at(*pixel).max() for pixel in on_plot(plot, *h.T)]
    assert (np.median(brightest) < 230) == is_turned_over
