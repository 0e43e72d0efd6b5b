"""The charts of the Loss and Gradient pages: what is painted, against scipy."""

import numpy as np
import pytest
from scipy.special import expit, log_softmax, softmax

from explorer.ui.charts.chart import Chart
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import CLASSES, INK, MUTED, NEGATIVE, POSITIVE, Painting, on_plot, tint, tinted_with

Z = np.array([2.0, 1, 3])


def bar_share(painting, cell, index):
    row = painting.where(tint(CLASSES[index], 0.5), 4)[int(cell.top()) : int(cell.bottom())]
    return row[:, int(cell.left()) : int(cell.right())].any(axis=0).sum() / cell.width()


def test_the_batch_has_a_bar_for_each_probability(start):
    user = start(example="wrong-but-cheaper")
    table = user.find("Predictions", NumberTable)
    painting = Painting(table)
    for column, a in enumerate([[0.3, 0.3, 0.4], [0.5, 0.05, 0.45]], 1):
        shares = [bar_share(painting, table.cell_rect(k, column), k) for k in range(3)]
        assert shares == pytest.approx(a, abs=0.02)


def test_predictions_sit_on_the_minus_ln_curve(start):
    plot = start(example="three-confidences").find("Loss curve", Chart)
    painting, a = Painting(plot), np.array([0.02, 0.12, 0.2, 0.35, 0.65, 0.8])
    assert painting.share_with(INK, on_plot(plot, a, -np.log(a))) == 1
    assert painting.share_with(INK, on_plot(plot, 1 - a[:3], -np.log(a[:3]))) == 0
    dots = np.array([0.99, 0.5, 0.05])
    assert painting.share_with(CLASSES[0], on_plot(plot, dots, -np.log(dots))) == 1
    cost = on_plot(plot, np.linspace(0.4, 0.9, 30), -np.log(dots).mean())
    assert painting.share_with(MUTED, cost, tolerance=60) > 0.8


def test_the_jacobian_is_tinted_by_its_signs(start):
    table = start(example="long-and-short").find("Logits", NumberTable)
    painting, first = (
        Painting(table),
        [str(c.title).startswith("Jacobian") for c in table.columns].index(True),
    )
    for k, j in np.ndindex(3, 3):
        corner = table.cell_rect(k, first + j).topLeft()
        assert tinted_with(painting.at(corner.x() + 6, corner.y() + 6), [NEGATIVE, POSITIVE]) == (k == j)


def test_descent_shows_bars_arrows_and_a_falling_trail(start):
    user, z, losses = start(example="long-and-short"), Z, []
    for _ in range(3):
        losses.append(-log_softmax(z)[2])
        z = z - (softmax(z) - [0, 0, 1])
        user.press("S")
    table, plot = user.find("Logits", NumberTable), user.find("Loss trail", Chart)
    painting, titles = Painting(table), [column.title for column in table.columns]
    shares = [bar_share(painting, table.cell_rect(k, titles.index("a")), k) for k in range(3)]
    assert shares == pytest.approx(softmax(z), abs=0.05)
    for k, direction in enumerate([-1, -1, 1]):
        centre = table.cell_rect(k, titles.index("−η(a − y)")).center()
        assert painting.has(CLASSES[k], centre.x() + 6 * direction, centre.y(), 1)
        assert not painting.has(CLASSES[k], centre.x() - 6 * direction, centre.y(), 1)
    assert Painting(plot).share_with(INK, on_plot(plot, range(4), [*losses, -log_softmax(z)[2]]), 0) == 1


def test_the_loss_slopes_where_hardmax_is_flat(start):
    user = start(example="long-and-short")
    user.press("S")
    user.paste("2 1 3")
    user.click("Hardmax has no slope")
    plot, z = user.find("Hardmax has no slope", Chart), np.array([-2.0, -1, 0, 1, 6])
    painting, losses = Painting(plot), [-log_softmax([2, 1, each])[2] for each in z]
    assert painting.share_with(INK, on_plot(plot, z, losses)) == 1
    assert painting.share_with(MUTED, on_plot(plot, np.linspace(-7, 1, 20), 1), 3) == 1
    assert painting.share_with(MUTED, on_plot(plot, 2, np.linspace(0.1, 0.6, 9)), 3) == 1
    assert painting.share_with(CLASSES[2], on_plot(plot, 3, -log_softmax(Z)[2])) == 1


@pytest.mark.parametrize(
    ("name", "slope"),
    [
        ("Sigmoid with binary cross-entropy", lambda z: expit(z) - 1),
        ("Linear with half squared error", lambda z: z - 1),
        ("Softmax of (z, 0, 0) with cross-entropy", lambda z: expit(z - np.log(2)) - 1),
        ("Sigmoid with half squared error", lambda z: (expit(z) - 1) * expit(z) * expit(-z)),
    ],
)
def test_each_pair_paints_its_own_slope(start, name, slope):
    user, z = start(example="matched-pairs"), np.linspace(-9, 9, 19)
    plot = user.find(name, Chart)
    assert Painting(plot).share_with(INK, on_plot(plot, z, slope(z))) == 1
