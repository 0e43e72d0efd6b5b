"""What Push, Batch and Matched pairs paint: their arrows, their bars and their arithmetic."""

import math
import re

import numpy as np
import pytest
from scipy.special import expit, softmax

from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.plot import Plot
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import INK, NEGATIVE, POSITIVE, Painting, on_plot

LOGITS_BY_COUNT = {2: [2, 1], 4: [2, 1, 0.1, 0.5], 10: [2, 1, 3, 0, 0, 0, 0, 0, 0, 0]}


def start_push(start, z):
    """Push, with these logits and the second class true."""
    user = start(page="gradient", view="push")
    user.window.store.show(user.scene.having(LOGITS, user.scene[LOGITS].with_values(z).with_target(1)))
    user.rest()
    return user


def stated_magnification(user):
    caption = " ".join(Painting(user.find("The step of each score")).texts)
    times = re.search(r"×(\d+)", caption)
    return int(times[1]) if times else 1


def painted_arrow_length(user, k):
    """The pixels from the middle of a class's grip to the farthest ink above it."""
    chart = user.find("card-push").chart
    columns = chart.columns()
    rows = np.flatnonzero(Painting(chart).where(INK, 60)[:, int(columns.x(k))])
    return columns.y(user.scene[LOGITS].z[k]) - rows.min()


@pytest.mark.parametrize("count", LOGITS_BY_COUNT)
@pytest.mark.parametrize("rate", [1, 4])
def test_each_arrow_is_its_step_times_the_stated_magnification(start, count, rate):
    z = np.array(LOGITS_BY_COUNT[count], float)
    user = start_push(start, z)
    user.type("Learning rate η", str(rate))
    user.rest()
    steps = -rate * (softmax(z) - np.eye(count)[1])
    tips = z + stated_magnification(user) * steps
    chart = user.find("card-push").chart
    columns = chart.columns()
    painting = Painting(chart)
    for k, tip in enumerate(tips):
        assert columns.axis.low <= tip <= columns.axis.high
        way = -np.sign(steps[k])
        assert painting.has(INK, columns.x(k), columns.y(tip) - 6 * way, 1)
        assert not painting.has(INK, columns.x(k), columns.y(tip) + 4 * way, 1)
    assert painted_arrow_length(user, 1) > 100
    assert f"{steps[1]:+.3f}" in Painting(user.find("The step of each score")).texts


def test_the_arrows_shrink_as_the_steps_are_taken(start):
    user = start_push(start, [2, 1, 0.1, 0.5])
    user.type("Learning rate η", "2")
    user.rest()
    magnification = stated_magnification(user)
    lengths = []
    for _ in range(3):
        lengths.append(painted_arrow_length(user, 1))
        user.click("Take a step")
        user.rest()
        assert stated_magnification(user) == magnification
    assert lengths[0] > lengths[1] > lengths[2]


def start_batch(start, count):
    """Batch, with this many classes and the last of them true in the first prediction."""
    user = start(example="three-predictions", view="batch")
    probabilities = np.arange(1, count + 1) / np.arange(1, count + 1).sum()
    batch = user.scene[BATCH].with_column(0, probabilities.tolist()).with_true_class(0, count - 1)
    user.window.store.show(user.scene.having(BATCH, batch))
    user.rest()
    return user


@pytest.mark.parametrize("count", [2, 4, 10])
def test_a_labels_arrow_runs_beside_the_bars_to_its_cell(start, count):
    table = start_batch(start, count).find("Predictions", NumberTable)
    ink = Painting(table).where(INK)
    true_cell = table.cell_rect(count - 1, 1)
    left = int(true_cell.left())
    bend = int(true_cell.center().y())
    lane = ink[:, left - 30 : left]
    assert lane[:bend].any(axis=1).all()
    assert lane[bend, -15:].all()
    assert not lane[bend + 8 :].any()
    for k in range(count - 1):
        cell = table.cell_rect(k, 1)
        assert not ink[int(cell.top()) : int(cell.bottom()), left : int(cell.right())].any()


@pytest.mark.parametrize("count", [2, 4, 10])
def test_a_one_hot_loss_is_written_on_one_line_in_full_ink(start, count):
    painting = Painting(start_batch(start, count).find("Cross-entropy", Formula))
    heights = [writing.rect.center().y() for writing in painting.writings]
    assert max(heights) - min(heights) < 6
    for writing in painting.writings:
        assert writing.size >= 18
        assert painting.where(INK)[:, int(writing.rect.left()) : int(writing.rect.right())].any()
    line = "".join(painting.texts)
    assert line.count("+") == count - 1
    probability, loss = re.search(r"1·ln ([\d.]+)\) ≈ ([\d.]+)", line).groups()
    assert loss == f"{-math.log(float(probability)):.3f}" == f"{-math.log(2 / (count + 1)):.3f}"


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("linear-pair", lambda z: z),
        ("softmax-pair", lambda z: np.exp(z) / (np.exp(z) + 2)),
        ("sigmoid-pair", expit),
        ("unmatched-pair", expit),
    ],
)
def test_each_pair_shows_its_output(start, name, output):
    user = start(example="matched-pairs")
    plot = user.within(name, "Derivative", Plot)
    z = np.linspace(-3, 7, 11)
    assert Painting(plot).share_with(POSITIVE, on_plot(plot, z, output(z))) == 1
    assert f"{output(-5):.3f}".replace("-", "−") in Painting(user.find(f"card-{name}")).texts


@pytest.mark.parametrize(("name", "has_derivative_bar"), [("sigmoid-pair", True), ("unmatched-pair", False)])
def test_only_a_matched_pairs_derivative_is_as_long_as_its_error(start, name, has_derivative_bar):
    plot = start(example="matched-pairs").within(name, "Derivative", Plot)
    painting = Painting(plot)
    heights = np.linspace(0.3, 0.95, 6)
    assert painting.share_with(NEGATIVE, on_plot(plot, -5, heights), reach=4) == 1
    assert painting.share_with(INK, on_plot(plot, -5, -heights), reach=4) == has_derivative_bar
