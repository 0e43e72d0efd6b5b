"""The charts of trained models: what is painted, against a forward pass written here."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial import cKDTree
from scipy.special import log_softmax, softmax
from sklearn.metrics import confusion_matrix

from explorer.data.bounds import Bounds
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.plot import Plot
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import CLASSES, INK, MUTED, NEGATIVE, POSITIVE, Painting, on_plot, tint, tinted_with
from tests.ui.test_painted_formulas import bar_share


class Model:
    """Rebuilt from the saved weights, without the app's own network."""

    def __init__(self, user, name):
        experiment = user.scene[EXPERIMENT]
        self.data, settings = experiment.data, experiment.settings
        self.activation = {"relu": lambda s: s.clip(0), "tanh": np.tanh}[settings.activation]
        flat, self.layers = getattr(experiment.checkpoint, name).parameters.values, []
        for inputs, outputs in pairwise([2, *settings.hidden * (name == "hidden"), self.data.classes]):
            layer, flat = np.split(flat, [outputs * (inputs + 1)])
            self.layers.append(layer.reshape(outputs, -1))

    def values(self, points):
        known = self.data.points[~self.data.is_test]
        values = [(points - known.mean(axis=0)) / known.std(axis=0)]
        for layer in self.layers:
            s = values[-1] @ layer[:, :-1].T + layer[:, -1]
            values.append(s if layer is self.layers[-1] else self.activation(s))
        return values

    def logits(self, points):
        return self.values(points)[-1]


@pytest.fixture
def trained(start):
    user = start("boundaries")
    user.type("Learning rate", "0.5")
    user.train(100)
    user.rest()
    return user


def open_ground(plot, points, count=400):
    """Places on a plot that no marker covers."""
    b = plot.bounds
    places = np.random.default_rng(0).uniform((b.left, b.bottom), (b.right, b.top), (count, 2)) * 0.98
    return places[cKDTree(on_plot(plot, *points.T)).query(on_plot(plot, *places.T))[0] > 18]


@pytest.mark.parametrize("name", ["linear", "hidden"])
def test_a_map_shades_each_region_by_its_winner_and_marks_each_point(trained, name):
    plot, model = trained.find(f"map-{name}"), Model(trained, name)
    painting, places = Painting(plot), open_ground(plot, model.data.points)
    a = softmax(model.logits(places), axis=1)
    clear = np.sort(a)[:, -1] - np.sort(a)[:, -2] > 0.3
    shades = np.array([painting.at(*pixel) for pixel in on_plot(plot, *places[clear].T)])
    assert np.mean([tinted_with(s, CLASSES[:3]) for s in shades] == a[clear].argmax(axis=1)) > 0.97
    reds = a[clear].argmax(axis=1) == 2
    assert np.corrcoef(a[clear][reds, 2], shades[reds].sum(axis=1))[0, 1] < -0.6, "surer is darker"
    for k in range(3):
        points = model.data.points[(model.data.labels == k) & ~model.data.is_test]
        assert painting.share_with(CLASSES[k], on_plot(plot, *points.T)) > 0.85
    x, y = on_plot(plot, *model.data.points[0])[0]
    assert painting.share_with(INK, [(x + 12, y), (x - 12, y), (x, y + 12)], 1) == 1, "the probe's ring"


def test_crosses_mark_the_wrong_points(trained):
    plot, model = trained.find("map-linear"), Model(trained, "linear")
    before = Painting(plot).where(INK, 70)
    for button in ("Show", "Mark misclassified points", "Close"):
        trained.click(button)
    trained.rest()
    added = Painting(plot).where(INK, 70) & ~before
    wrong = model.logits(model.data.points).argmax(axis=1) != model.data.labels
    pixels = on_plot(plot, *model.data.points.T)
    crossed = np.array([added[int(y) - 1 : int(y) + 2, int(x) - 1 : int(x) + 2].any() for x, y in pixels])
    alone = cKDTree(pixels[wrong]).query(pixels)[0] > 12
    assert crossed[wrong].mean() > 0.95
    assert alone.sum() > 20
    assert not crossed[alone].any()


def test_the_dashed_lines_are_where_two_logits_are_equal(trained):
    for button in ("Show", "Lines zᵢ = zⱼ and weights"):
        trained.click(button)
    plot, model = trained.find("map-linear"), Model(trained, "linear")
    at_zero, at_x, at_y = model.logits(np.array([[0.0, 0], [1, 0], [0, 1]]))
    painting = Painting(plot)
    for i, j in combinations(range(3), 2):
        gap = at_zero[i] - at_zero[j]
        normal = np.array([at_x[i] - at_x[j], at_y[i] - at_y[j]]) - gap
        along = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
        line = -gap * normal / (normal @ normal) + np.linspace(-0.9, 0.9, 40)[:, None] * along
        assert painting.share_with(MUTED, on_plot(plot, *line.T), 3, 75) > 0.9


def test_the_confusion_matrix_has_a_row_for_each_true_class(trained):
    trained.click("view-errors")
    table, model = trained.find("Confusion matrix", Chart), Model(trained, "hidden")
    test = model.data.is_test
    expected = confusion_matrix(model.data.labels[test], model.logits(model.data.points[test]).argmax(axis=1))
    assert (expected != expected.T).any()
    painting = Painting(table)
    for truth, guess in np.ndindex(3, 3):
        assert painting.text_in(table.cell(truth, guess)) == [str(expected[truth, guess])]
    recalls = expected.diagonal() / expected.sum(axis=1)
    precisions = expected.diagonal() / expected.sum(axis=0)
    percentages = [each for each in painting.writings if "%" in each.text]
    last_cell = table.cell(2, 2)
    beside = [each.text for each in percentages if each.rect.left() > last_cell.right()]
    below = [each.text for each in percentages if each.rect.top() > last_cell.bottom()]
    assert beside == [f"{share:.0%}" for share in recalls]
    assert below == [f"{share:.0%}" for share in precisions]
    first_cell = table.cell(0, 0)
    assert painting.place_of("true class").right() < first_cell.left()
    assert painting.place_of("predicted class").bottom() < first_cell.top()
    assert painting.place_of("recall").left() > last_cell.right()
    assert painting.place_of("precision").top() > last_cell.bottom()
    warning_and_good = ["#b3261e", "#17703d"]
    for truth, guess in np.argwhere(expected).tolist():
        corner = table.cell(truth, guess).topLeft()
        assert tinted_with(painting.at(corner.x() + 5, corner.y() + 5), warning_and_good) == (truth == guess)


def test_a_chosen_cell_rings_its_points_on_the_map(start):
    user = start(example="imbalance")
    user.rest()
    plot, chart, data = (
        user.find("map-inspected"),
        user.find("Confusion matrix", Chart),
        user.scene[EXPERIMENT].data,
    )
    before = Painting(plot).where(INK, 70)
    user.click(chart, chart.cell(1, 0).center().toPoint())
    user.rest()
    added = np.argwhere(Painting(plot).where(INK, 70) & ~before)[:, ::-1]
    missed = on_plot(plot, *data.points[data.is_test & (data.labels == 1)].T)
    assert cKDTree(missed).query(added)[0].max() < 16
    assert cKDTree(added).query(missed)[0].max() < 16


@pytest.mark.parametrize("chart", ["Training loss", "Loss", "Log axis"])
def test_the_curves_end_at_each_models_loss(trained, chart):
    if chart != "Training loss":
        trained.click("view-curves")
    if chart == "Log axis":
        trained.click(chart)
    plot, scale = (
        trained.find(chart.replace("Log axis", "Loss"), Plot),
        np.log10 if chart == "Log axis" else np.abs,
    )
    painting, history = Painting(plot), trained.scene[EXPERIMENT].history.values
    for name, colour, column in (("linear", "#7e8696", 1), ("hidden", INK, 3)):
        model = Model(trained, name)
        train = ~model.data.is_test
        logs = log_softmax(model.logits(model.data.points[train]), axis=1)
        assert history[-1, column] == pytest.approx(
            -logs[range(train.sum()), model.data.labels[train]].mean()
        )
        late = history[len(history) // 2 :]
        assert (
            painting.share_with(colour, on_plot(plot, late[:, 0], scale(late[:, column])), tolerance=20) > 0.9
        )


def test_the_accuracy_curve_ends_at_the_share_that_is_right(trained):
    trained.click("view-curves")
    plot, model = trained.find("Accuracy", Plot), Model(trained, "linear")
    right = (model.logits(model.data.points).argmax(axis=1) == model.data.labels)[~model.data.is_test]
    assert (
        Painting(plot).share_with("#7e8696", on_plot(plot, trained.scene[EXPERIMENT].epoch, right.mean()))
        == 1
    )


def test_a_diverged_run_does_not_flatten_the_axis(start_untrained):
    user = start_untrained("boundaries", view="curves")
    user.type("Learning rate", "50")
    user.train(100)
    assert np.nanmax(user.scene[EXPERIMENT].history.values[:, 1:5]) > 10
    assert max(Painting(user.find("Loss", Plot)).up_ticks()) <= 5


def test_the_error_travels_back_along_the_edges(start_untrained):
    user, places = start_untrained("network", view="backpropagation"), []
    user.choose("Layers and units", "Units", "3")
    diagram = user.find("Diagram", Chart)
    left, right = diagram.columns()[1][0].rect.right() + 5, diagram.columns()[2][0].rect.left() - 5
    for _ in range(3):
        user.press("S")
    for _ in range(3):
        user.elapse(0.2)
        strip = Painting(diagram).where(user.window.look.colours.warning.name(), 8)[
            60:, int(left) : int(right)
        ]
        places.append(np.argwhere(strip)[:, 1].mean())
    assert places[0] > places[1] + 10 > places[2] + 20


def test_the_probe_has_a_bar_for_each_probability(trained):
    table = trained.find("Selected point", NumberTable)
    painting = Painting(table)
    for column, name in enumerate(("linear", "hidden"), 1):
        model = Model(trained, name)
        shares = [bar_share(painting, table.cell_rect(k, column), k) for k in range(3)]
        assert shares == pytest.approx(softmax(model.logits(model.data.points[0])), abs=0.06)


def test_the_diagram_paints_each_weight_unit_and_probability(start):
    user = start(example="rings-three-units")
    user.click("view-diagram")
    diagram, model = user.find("Diagram", Chart), Model(user, "hidden")
    painting, nodes, values = Painting(diagram), diagram.columns(), model.values(model.data.points[0])
    for source, target in np.ndindex(2, 3):
        a, b = nodes[0][source].rect, nodes[1][target].rect
        xs, ys = np.linspace([a.right(), a.center().y()], [b.left(), b.center().y()], 30)[8:-8].T
        signs = [tinted_with(painting.at(x, y), [NEGATIVE, POSITIVE]) for x, y in zip(xs, ys, strict=True)]
        assert np.median(signs) == (model.layers[0][target, source] > 0)
    corner = model.values(
        np.array([Bounds.around(model.data.points).right, Bounds.around(model.data.points).top]) * 0.8
    )[1]
    for node, h in zip(nodes[1], corner, strict=True):
        pixel = painting.at(
            node.rect.right() - node.rect.width() / 10, node.rect.top() + node.rect.height() / 10
        )
        assert tinted_with(pixel, [NEGATIVE, POSITIVE]) == (h > 0)
    assert {f"{h:.3f}".replace("-", "−") for h in values[1] if abs(h) < 0.999} <= set(painting.texts)
    lengths = [painting.where(tint(CLASSES[k], 0.5), 3).sum(axis=1).max() for k in range(2)]
    assert np.array(lengths) / sum(lengths) == pytest.approx(softmax(values[2]), abs=0.06)


def test_hidden_space_puts_each_point_at_its_activations(start):
    user = start(example="rings-two-units")
    plot, model = user.find("Hidden space", Plot), Model(user, "hidden")
    painting, hidden = Painting(plot), model.values(model.data.points)[1]
    for k in range(2):
        pixels = on_plot(plot, *hidden[model.data.labels == k].T)
        assert painting.share_with(CLASSES[k], pixels, 5) > 0.85


def test_a_thumbnail_shows_its_own_data(start_untrained):
    user = start_untrained("boundaries")
    user.click("Data")
    painting = Painting(user.find("data-rings"))
    middle = (np.array(painting.pixels.shape[:2]) - 1) / 2
    radii = [np.hypot(*(np.argwhere(painting.where(colour, 25)) - middle).T).mean() for colour in CLASSES[:3]]
    assert np.array(radii) / radii[-1] == pytest.approx([0.2, 0.6, 1], abs=0.06)


def test_the_preview_plots_the_chosen_columns(start_untrained):
    user = start_untrained("boundaries")
    user.paste("u,v,label\n1.5,20,a\n2.5,70,b\n9,30,b\n")
    user.wait(lambda: "3 points" in user.read("notes"))
    plot = user.find("Preview", Plot)
    painting = Painting(plot)
    assert painting.share_with(CLASSES[0], on_plot(plot, 1.5, 20)) == 1
    assert painting.share_with(CLASSES[1], on_plot(plot, [2.5, 9], [70, 30])) == 1
    user.click("Cancel")


def test_the_curves_grow_between_whole_epochs(start_untrained):
    user, ends = start_untrained("boundaries", view="curves"), set()
    user.click("play")
    user.wait(lambda: user.read("epoch") == "2")
    plot = user.find("Loss", Plot)
    while user.read("epoch") == "2":
        ends.add(Painting(plot).pixels.tobytes())
        user.elapse(0.032)
    assert len(ends) > 4


def test_during_play_a_map_keeps_up_with_its_model(start):
    user = start("boundaries")
    plot = user.find("map-linear")
    user.click("play")
    for _ in range(12):
        user.elapse(0.1)
        user.elapse(0.1)
        W, b = user.window.player.drawn_network("linear").layers[0]
        W = W / user.window.player.snapshot.encoded.encoder.scale
        line = plot.regions.boundaries[np.isfinite(plot.regions.boundaries[:, 0])]
        z = (line - user.window.player.snapshot.encoded.encoder.mean) @ W.T + b.T
        second, best = np.argsort(z, axis=1)[:, -2:].T
        rows = np.arange(len(z))
        distances = (z[rows, best] - z[rows, second]) / np.linalg.norm(W[best] - W[second], axis=1)
        pixels = distances * plot.area.width() / (plot.bounds.right - plot.bounds.left)
        assert np.quantile(pixels, 0.9) < 0.5
