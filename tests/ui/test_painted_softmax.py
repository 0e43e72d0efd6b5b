"""The charts of the Softmax page: what is painted, read off the painted axes, against scipy."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from scipy.special import expit, log_softmax, softmax

from explorer.ui.charts.chart import Chart
from explorer.ui.charts.plot import Plot
from explorer.ui.widgets.table import NumberTable
from tests.ui.conftest import LEFT
from tests.ui.painting import CLASSES, INK, MUTED, Painting, on_plot, tint, tinted_with

Z = np.array([2, 1, 0.1, 0.5])


def heights(chart, count, ruler=None, share=1):
    """Of each class's bar. Its marker, below the axis, is left out."""
    painting, up = Painting(chart), Painting(ruler or chart).up()
    tops = []
    for k in range(count):
        rows = np.flatnonzero(painting.where(tint(CLASSES[k], share), 5).sum(axis=1) > 12)
        rows = rows[rows < chart.columns().area.bottom()]
        if len(rows) == 0:
            tops.append(0)
            continue
        values = up(np.append(rows, rows[0] - 0.5) + 0.5)
        tops.append(values[np.abs(values).argmax()])
    return tops


def classes_with_a_bar(chart, count):
    """The classes whose colour is painted just above the axis, in their own column."""
    painting, columns = Painting(chart), chart.columns()
    above_the_axis = columns.area.bottom() - 2
    return [k for k in range(count) if painting.has(CLASSES[k], columns.x(k), above_the_axis, reach=1)]


@pytest.mark.parametrize("z", [Z, [0.3, -1], [-1.5, 2.4, 1, 0.3, 0.6, -1, -2.5, 3.6, -0.4, 2]], ids=len)
def test_softmax_and_hardmax_stand_on_one_axis(start, z):
    user = start()
    user.paste(str(list(map(float, z))))
    user.rest()
    soft, hard = user.find("Softmax a", Chart), user.find("Hardmax", Chart)
    assert heights(soft, len(z)) == pytest.approx(softmax(z), abs=0.012)
    assert classes_with_a_bar(hard, len(z)) == [np.argmax(z)]
    assert heights(hard, len(z), soft) == pytest.approx(np.eye(len(z))[np.argmax(z)], abs=0.012)


def test_a_tiny_probability_has_a_bar_and_zero_has_none(start):
    user = start()
    user.paste("[20, 0, -inf]")
    user.rest()
    assert classes_with_a_bar(user.find("Softmax a", Chart), 3) == [0, 1]
    assert classes_with_a_bar(user.find("Hardmax", Chart), 3) == [0]


@pytest.mark.parametrize(
    "z", [Z, [100, 100, 10, 100], [1002, 1001, 1000.1, 1000.5], [-30, -5, -12, -20]], ids=str
)
def test_each_handle_sits_at_its_logit_on_an_axis_that_fits(start, z):
    user = start()
    user.paste(str(list(map(float, z))))
    user.rest()
    chart = user.find("Logits", Chart)
    painting, floor = Painting(chart), int(chart.columns().area.bottom()) + 9
    middles = np.array(
        [np.flatnonzero(painting.where(c)[:floor].any(axis=1))[[0, -1]].mean() for c in CLASSES[:4]]
    )
    assert painting.up()(middles + 0.5) == pytest.approx(z, abs=np.ptp(z) / 30)
    assert np.ptp(middles) > 90
    assert user.find("logit-0").height() >= 300


def test_during_a_drag_the_axis_holds_still_and_pale_bars_keep_the_old_heights(start):
    user = start()
    handle, scores, bars = user.find("logit-1"), user.find("Logits", Chart), user.find("Softmax a", Chart)
    ticks = Painting(scores).up_ticks()
    QTest.mousePress(handle, LEFT, pos=handle.rect().center())
    QTest.mouseMove(handle, QPoint(10, -200))
    assert (user.read("typed-1"), Painting(scores).up_ticks()) == ("4.00", ticks)
    assert heights(bars, 1) == pytest.approx(softmax([2, 4, 0.1, 0.5])[:1], abs=0.012)
    assert heights(bars, 1, share=0.22) == pytest.approx(softmax(Z)[:1], abs=0.012)
    QTest.mouseRelease(handle, LEFT, pos=QPoint(10, -200))
    user.rest()
    assert max(Painting(scores).up_ticks()) > 4
    assert Painting(bars).where(tint(CLASSES[0], 0.22), 3).sum(axis=1).max() < 5


def test_bars_glide_but_numbers_do_not(start):
    user = start()
    bars, before, after = user.find("Softmax a", Chart), softmax(Z)[0], softmax([-1, *Z[1:]])[0]
    user.type("typed-0", "-1")
    user.elapse(0.04)
    assert after + 0.05 < heights(bars, 1)[0] < before - 0.05
    assert f"{after:.3f}" in Painting(bars).texts
    user.elapse(0.25)
    assert heights(bars, 1) == pytest.approx([after], abs=0.012)
    user.choose("View", "Let changes glide")
    user.type("typed-0", "2")
    assert heights(user.find("Softmax a", Chart), 1) == pytest.approx([before], abs=0.012)


def test_the_loss_sits_on_its_curve_with_ln_k_marked(start):
    user = start()
    user.click("target-1")
    user.rest()
    plot, a = user.find("Loss curve", Plot), np.array([0.03, 0.1, 0.4, 0.6, 0.9])
    painting = Painting(plot)
    assert painting.share_with(INK, on_plot(plot, a, -np.log(a))) == 1
    assert painting.share_with(CLASSES[1], on_plot(plot, softmax(Z)[1], -log_softmax(Z)[1]), 0) == 1
    assert painting.share_with(MUTED, on_plot(plot, np.linspace(0.4, 1, 30), math.log(4)), tolerance=70) > 0.9


def test_the_table_has_a_bar_for_each_probability(start):
    table = start(view="table").find("Logits", NumberTable)
    painting, titles = Painting(table), [column.title for column in table.columns]
    for title, expected in (("Softmax a", softmax(Z)), ("Hardmax", [1, 0, 0, 0])):
        cells = [table.cell_rect(k, titles.index(title)) for k in range(4)]
        lengths = [
            painting.where(CLASSES[k])[int(c.center().y()), int(c.left()) : int(c.right())].sum()
            for k, c in enumerate(cells)
        ]
        assert np.array(lengths) / (cells[0].width() - 4) == pytest.approx(expected, abs=0.04)


def test_step_by_step_stacks_the_exponentials_and_rescales_them(start):
    chart = start(view="step-by-step").find("Step by step", Chart)
    painting = Painting(chart)
    up, floor = painting.up(), int(chart.area.bottom())
    unit = up(0) - up(1)
    masks = [painting.where(colour, 5)[: floor + 1] for colour in CLASSES[:4]]
    summed, divided = (
        np.array([m[:, int(chart.width() * x)].sum() + 1.5 for m in masks]) for x in (0.533, 0.78)
    )
    assert summed * unit == pytest.approx(np.exp(Z), abs=0.08)
    assert divided / divided.sum() == pytest.approx(softmax(Z), abs=0.008)
    bars = [np.nonzero(mask[: floor - 16, : chart.width() // 2]) for mask in masks]
    assert [up(rows.min()) for rows, _ in bars] == pytest.approx(np.exp(Z), abs=0.08)
    across = np.polyfit(Z, [(columns.min() + columns.max()) / 2 for _, columns in bars], 1, full=True)
    assert across[0][0] > 0
    assert across[1][0] < 4, "the handles are not on one straight axis"
    z = np.linspace(-0.8, 2.5, 12)
    assert (
        painting.share_with(INK, np.column_stack([np.polyval(across[0], z), (up(0) - np.exp(z)) / unit])) == 1
    )


def corner_pixels(chart):
    return np.array([corner.toTuple() for corner in chart.corners()])


@pytest.mark.parametrize(
    ("z", "groups"), [([1, 0.2], [[0], [1]]), ([1, 0.5, -0.5], [[0], [1], [2]]), (Z, [[0], [1], [2, 3]])]
)
def test_the_ring_and_the_path_of_temperature_are_where_the_probabilities_say(start, z, groups):
    user = start(view="triangle")
    user.paste(str(list(map(float, z))))
    user.rest()
    chart = user.find("Triangle", Chart)
    painting, corners = Painting(chart), corner_pixels(chart)

    def place(T):
        return np.array([softmax(np.array(z) / T)[group].sum() for group in groups]) @ corners

    assert all(
        painting.has(CLASSES[g[0]], *c, 0) for g, c in zip(groups, corners, strict=True) if len(g) == 1
    )
    assert painting.share_with(INK, place(1) + np.array([(12, 0), (-12, 0), (0, 12), (0, -12)]), 0) == 1
    assert painting.share_with(INK, [place(T) for T in (0.4, 0.6, 2, 3, 5, 1000)], 4) == 1
    if len(groups) == 3:
        shades = [painting.at(*(np.roll([0.6, 0.08, 0.32], k) @ corners)) for k in range(3)]
        if len(z) == 3:
            assert [tinted_with(shade, CLASSES[:3]) for shade in shades] == [0, 1, 2]
        else:
            assert np.ptp(shades, axis=0).max() == 0, "regions would mislead"


def test_the_sweep_follows_softmax_and_hardmax(start):
    user = start(view="sweep")
    user.choose("Move the score of", "dog")
    user.rest()
    plot, x = user.find("Sweep a logit", Plot), np.linspace(-7, 7, 8)
    painting, a = Painting(plot), softmax([[2, each, 0.1, 0.5] for each in x], axis=1)
    assert painting.share_with(CLASSES[1], on_plot(plot, x, a[:, 1])) == 1
    assert painting.share_with(tint(CLASSES[0], 0.8), on_plot(plot, x[:4], a[:4, 0])) == 1
    assert painting.share_with(MUTED, on_plot(plot, 2, np.linspace(0.6, 0.85, 9)), 3) == 1


def test_with_two_classes_the_sigmoid_and_the_logistic_loss_are_the_same_curves(start):
    user = start(example="two-classes")
    user.paste("4.5 3")
    user.rest()
    d = np.linspace(-6, 6, 7)
    for name, offset in (("Sweep a logit", 3), ("Sigmoid", 0)):
        plot = user.find(name, Plot)
        assert Painting(plot).share_with(CLASSES[0], on_plot(plot, d + offset, expit(d))) == 1
        assert f"{expit(1.5):.3f}" in Painting(plot).texts
    for name, offset in (("Cross-entropy", 3), ("Logistic loss", 0)):
        plot = user.find(name, Plot)
        assert Painting(plot).share_with(INK, on_plot(plot, d[:4] + offset, np.log1p(np.exp(-d[:4])))) == 1
        assert f"{math.log1p(math.exp(-1.5)):.3f}" in Painting(plot).texts


@pytest.mark.parametrize(("shift", "works"), [(0, True), (700, True), (710, False), (-760, False)])
def test_a_shift_lifts_the_scores_and_only_the_naive_bars_ever_move(start, shift, works):
    user = start(view="overflow")
    user.type("Add c to every logit", str(shift))
    user.rest()
    lift, naive = Painting(user.find("Shifted scores", Chart)), user.find("Naive softmax", Chart)
    assert lift.up()(np.nonzero(lift.where(CLASSES[1]))[0].mean()) == pytest.approx(shift, abs=15)
    assert heights(user.find("Stable softmax", Chart), 4) == pytest.approx(softmax(Z), abs=0.015)
    assert user.read("loss") == "0.554"
    if works:
        assert heights(naive, 4) == pytest.approx(softmax(Z), abs=0.015)
    else:
        assert "NaN" in Painting(naive).texts


@pytest.mark.parametrize("z", [np.array([2, 1, -1, 0.5]), np.array([2, -3, 0.1, 0.5])], ids=str)
def test_the_other_ways_have_their_own_bars(start, z):
    user = start(view="other-ways")
    user.paste(str(z.tolist()))
    user.rest()
    for name, expected in (
        ("Softmax", softmax(z)),
        ("Sigmoid per class", expit(z)),
        ("Divide by the sum", z / z.sum()),
    ):
        chart = user.find(name, Chart)
        assert heights(chart, 4) == pytest.approx(expected, abs=0.02 * max(np.ptp(expected), 1))
