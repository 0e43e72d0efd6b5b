"""The charts of the Loss and Gradient pages: what is painted, against scipy."""

import numpy as np
import pytest
from scipy.special import expit, log_softmax, softmax

from explorer.ui.charts.chart import Chart
from explorer.ui.charts.plot import Plot
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import CLASSES, INK, MUTED, NEGATIVE, POSITIVE, Painting, on_plot, tint, tinted_with

Z = np.array([2.0, 1, 3])


def bar_share(painting, cell, index):
    row = painting.where(tint(CLASSES[index], 0.5), 4)[int(cell.top()) : int(cell.bottom())]
    return row[:, int(cell.left()) : int(cell.right())].any(axis=0).sum() / cell.width()


def test_the_batch_has_a_bar_for_each_probability(start):
    user = start(example="wrong-but-cheaper")
    user.click("view-batch")
    table = user.find("Predictions", NumberTable)
    painting = Painting(table)
    for column, a in enumerate([[0.3, 0.3, 0.4], [0.5, 0.05, 0.45]], 1):
        shares = [bar_share(painting, table.cell_rect(k, column), k) for k in range(3)]
        assert shares == pytest.approx(a, abs=0.02)


def test_predictions_sit_on_the_minus_ln_curve(start):
    plot = start(example="three-confidences").find("Loss curve", Plot)
    painting, a = Painting(plot), np.array([0.02, 0.12, 0.2, 0.35, 0.65, 0.8])
    assert painting.share_with(INK, on_plot(plot, a, -np.log(a))) == 1
    assert painting.share_with(INK, on_plot(plot, 1 - a[:3], -np.log(a[:3]))) == 0
    dots = np.array([0.99, 0.5, 0.05])
    assert painting.share_with(CLASSES[0], on_plot(plot, dots, -np.log(dots))) == 1
    cost = on_plot(plot, np.linspace(0.4, 0.9, 30), -np.log(dots).mean())
    assert painting.share_with(MUTED, cost, tolerance=60) > 0.8


def bar_heights(chart, colours):
    """In the units of the chart's own columns, from the highest pixel of each bar's middle."""
    painting, columns = Painting(chart), chart.columns()
    rows = [
        painting.where(colour, 6)[: int(columns.y(0)), int(columns.x(k))] for k, colour in enumerate(colours)
    ]
    return [(columns.y(0) - row.argmax()) / (columns.y(0) - columns.y(1)) for row in rows]


def test_compared_predictions_are_bars_with_the_true_class_solid(start):
    chart = start(example="wrong-but-cheaper").find("Prediction 1", Chart)
    colours = [tint(CLASSES[0], 0.38), tint(CLASSES[1], 0.38), CLASSES[2]]
    assert bar_heights(chart, colours) == pytest.approx([0.3, 0.3, 0.4], abs=0.035)


def test_the_squared_loss_can_be_laid_over_the_curve(start):
    user = start(example="wrong-but-cheaper")
    if not user.find("Show squared loss").isChecked():
        user.click("Show squared loss")
    plot, a = user.find("Loss curve", Plot), np.linspace(0.05, 0.3, 6)
    assert Painting(plot).share_with(POSITIVE, on_plot(plot, a, (1 - a) ** 2)) == 1


def test_the_likelihood_peaks_where_the_cost_is_lowest(start):
    user, p = start(example="seven-cats"), np.array([0.2, 0.3, 0.55, 0.6, 0.8, 0.9])
    for name, values in (
        ("Likelihood P", p**7 * (1 - p) ** 3),
        ("Cost J", -0.7 * np.log(p) - 0.3 * np.log(1 - p)),
    ):
        plot = user.find(name, Plot)
        assert Painting(plot).share_with(INK, on_plot(plot, p, values)) == 1


def test_cross_entropy_is_a_stack_of_entropy_and_divergence(start):
    painting = Painting(start(example="soft-target").find("Entropy plus KL divergence"))
    lower, upper = (np.flatnonzero(painting.where(colour, 4)[:, 10]) for colour in (MUTED, NEGATIVE))
    assert len(upper) / len(lower) == pytest.approx(0.085 / 0.802, abs=0.01)
    assert upper.max() < lower.min()


def test_the_jacobian_is_tinted_by_its_signs(start):
    chart = start(example="long-and-short").find("Jacobian", Chart)
    painting, a = Painting(chart), softmax(Z)
    for k, j in np.ndindex(3, 3):
        cell = chart.cell(chart.routes, k, j)
        assert tinted_with(painting.at(cell.x() + 8, cell.y() + 8), [NEGATIVE, POSITIVE]) == (k == j)
        assert painting.text_in(cell) == [f"{a[k] * ((k == j) - a[j]):.3f}".replace("-", "−")]


def test_only_the_route_through_the_true_class_is_solid(start):
    chart = start(example="long-and-short").find("Every route to the loss", Chart)
    painting, boxes = Painting(chart), [chart.box(chart.routes, 3, k) for k in range(3)]
    assert [painting.has(INK, box.center().x(), box.center().y(), 1, 10) for box in boxes] == [
        False,
        False,
        True,
    ]


def test_steps_show_as_bars_gaps_and_a_falling_trail(start):
    user, z, losses = start(example="long-and-short"), Z, []
    for _ in range(2):
        losses.append(-log_softmax(z)[2])
        z = z - (softmax(z) - [0, 0, 1])
        user.press("S")
    user.choose("Picture", "Loss per step")
    user.rest()
    assert bar_heights(user.find("The gradient a − y", Chart), CLASSES[:3]) == pytest.approx(
        softmax(z), abs=0.02
    )
    balance = Painting(user.find("The derivatives add up to 0"))
    too_much = (balance.where(CLASSES[0], 4) | balance.where(CLASSES[1], 4)).any(axis=0).sum()
    assert too_much == pytest.approx(balance.where(tint(CLASSES[2], 0.35), 4).any(axis=0).sum(), abs=2)
    assert too_much > 20
    plot = user.find("Loss per step", Plot)
    assert Painting(plot).share_with(INK, on_plot(plot, range(3), [*losses, -log_softmax(z)[2]]), 0) == 1


def test_the_coming_steps_lie_on_the_triangle(start):
    user, z = start(example="long-and-short"), Z
    user.click("view-push")
    user.rest()
    chart = user.find("Triangle", Chart)
    corners = np.array([corner.toTuple() for corner in chart.corners()])
    for step in range(4):
        z = z - (softmax(z) - [0, 0, 1])
        assert not step or Painting(chart).has(CLASSES[2], *softmax(z) @ corners, 1)


def test_the_loss_slopes_where_hardmax_is_flat(start):
    user = start(example="long-and-short")
    user.press("S")
    user.paste("2 1 3")
    user.choose("Picture", "Loss and hardmax")
    user.rest()
    plot, z = user.find("Loss and hardmax", Plot), np.array([-2.0, -1, 0, 1, 6])
    painting, losses = Painting(plot), [-log_softmax([2, 1, each])[2] for each in z]
    assert painting.share_with(INK, on_plot(plot, z, losses)) == 1
    assert painting.share_with(MUTED, on_plot(plot, np.linspace(-7, 1, 20), 1), 3) == 1
    assert painting.share_with(MUTED, on_plot(plot, 2, np.linspace(0.1, 0.6, 9)), 3) == 1
    assert painting.share_with(CLASSES[2], on_plot(plot, 3, -log_softmax(Z)[2])) == 1


@pytest.mark.parametrize(
    ("name", "slope"),
    [
        ("sigmoid-pair", lambda z: expit(z) - 1),
        ("linear-pair", lambda z: z - 1),
        ("softmax-pair", lambda z: expit(z - np.log(2)) - 1),
        ("unmatched-pair", lambda z: (expit(z) - 1) * expit(z) * expit(-z)),
    ],
)
def test_each_pair_paints_its_own_derivative(start, name, slope):
    user, z = start(example="matched-pairs"), np.linspace(-7, 7, 15)
    plot = user.within(name, "Derivative", Plot)
    assert Painting(plot).share_with(INK, on_plot(plot, z, slope(z))) == 1
