"""The Network page."""

import re
import unicodedata

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from explorer.data.split import Recipe, make_data
from explorer.nn.network import forward
from explorer.notation.numbers import read_shown, rounds_to
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.pages.network.diagram import Diagram
from explorer.ui.pages.network.hidden_space import SpacePlot
from explorer.ui.widgets.table import NumberTable
from tests.ui.painting import Painting
from tests.ui.reading import numbers, percent


@pytest.mark.parametrize("layers", [0, 1, 2])
def test_the_displayed_arithmetic_reproduces_the_output(start_untrained, layers):
    user = start_untrained("network")
    user.choose("Layers and units", "Layers", str(layers))
    user.train(30)
    diagram = user.visible(Diagram)[0]
    values = user.window.player.snapshot.values_at("hidden", tuple(user.scene[EXPERIMENT].data.points[0]))
    for depth, nodes in enumerate(diagram.columns()[1:], 1):
        user.click(diagram, nodes[1].rect.center().toPoint())
        total = 0
        for _ in range(1 if depth == 1 else 2):
            _, inputs, weights, terms = user.find("The unit's sum", NumberTable).rows_of_text()
            products = [
                read_shown(a) * read_shown(w) for a, w in zip(inputs[1:], weights[1:], strict=True) if a
            ]
            written = [read_shown(term) for term in terms[1:-1] if term]
            assert all(map(rounds_to, products[:-1], terms[1:]))
            assert rounds_to(sum(written), terms[-1])
            total += float(sum(products[:-1]))
            if depth > 1:
                user.click("Next inputs")
        total += float(products[-1])
        assert (total if depth == layers + 1 else max(total, 0)) == pytest.approx(values[depth][1], abs=0.01)


def test_editing_a_bias_moves_everything_at_once(start_untrained):
    user = start_untrained("network")
    user.click("view-matrices")
    user.type_cell("b, z", 2, 0, "50")
    assert user.table("b, z")["→ softmax"][2].startswith("1 − ")
    assert user.read("accuracy-network") == "33%"
    user.type_cell("W", 0, 1, "1e13")
    assert "A weight must be" in user.read("notice")


def test_backpropagation_ends_in_the_step_that_it_showed(start_untrained):
    user = start_untrained("network")
    user.click("view-backpropagation")
    for key in ("S", "S", "S", "Shift+S"):
        user.press(key)
    user.elapse(3)
    a, y, delta = map(numbers, list(user.numbers("step").values())[1:])
    assert delta == pytest.approx(a - y, abs=1e-3)
    user.press("S")
    user.press("S")
    user.elapse(3)
    promised = numbers(user.numbers("step")["new weight"])
    user.press("S")
    assert user.read("epoch") == "1"
    assert user.window.player.snapshot.networks["hidden"].matrices[0][0] == pytest.approx(promised, abs=1e-5)


def test_backpropagation_says_which_point_it_follows_and_that_it_is_standardised(start_untrained):
    words = start_untrained("network", view="backpropagation").read("about-the-point")
    assert "the nearest that is" in words and "standardised" in words


def test_rings_need_three_units(start):
    user = start(example="rings-two-units")
    plot, snapshot = user.visible(SpacePlot)[0], user.window.player.snapshot
    assert (
        pytest.approx(forward(snapshot.networks["hidden"], snapshot.encoded.inputs)[0][1], abs=1e-5)
        == plot.space.points.T
    )
    assert len(plot.regions.boundaries) > 0
    assert percent(user, "accuracy-network") < 95
    user.drag(user.find("From input space to hidden space"), (0, 0.5))
    assert pytest.approx(snapshot.encoded.inputs[:2], abs=1e-5) == plot.space.points.T
    user.choose("Examples", "rings, three units")
    assert user.read("accuracy-network") == "100%"
    assert any("a flat view of 3 dimensions" in label.text() for label in user.visible(QLabel))


def test_backpropagation_plays_by_itself_and_then_rests(start_untrained):
    user, titles = start_untrained("network", view="backpropagation"), []
    user.click("play")
    while user.read("epoch") == "0":
        user.elapse(0.1)
        titles.append(user.find("card-step").heading.title.text())
    assert len(set(titles)) == 5
    user.click("play")
    user.rest()
    user.elapse(3)
    assert not user.clock.waiting


@pytest.mark.parametrize("seed", range(4))
def test_the_explanation_never_starts_on_a_dead_unit(start_untrained, seed):
    user = start_untrained("network")
    user.click("Data")
    user.type("Seed", str(seed))
    user.click("Close")
    assert float(read_shown(user.numbers("unit-sum")["Sum"][-1])) > 0


def test_the_diagram_writes_the_chosen_units_weights_and_counts_each_layers_parameters(start):
    user = start("network", view="diagram")
    diagram = user.visible(Diagram)[0]
    tile = diagram.columns()[1][2].rect
    assert tile.width() >= 100
    user.click(diagram, tile.center().toPoint())
    hidden, output = user.window.player.snapshot.networks["hidden"].matrices
    weights = {f"{weight:.2f}".replace("-", "−") for weight in (*hidden[2, :2], *output[:, 2])}
    words = {"weights W⁽¹⁾", "weights W⁽²⁾", "3×2 + 3 = 9 parameters", "2×3 + 2 = 8 parameters"}
    assert weights | words <= set(Painting(diagram).texts)
    assert user.read("parameter-count") == "9 + 8 = 17 parameters"


def test_the_matrices_of_a_small_network_include_its_hidden_layer(start):
    user = start("network", view="matrices")
    user.type_cell("b, h", 1, 0, "-50")
    assert user.table("b, h")["→ ReLU"][1] == "0"
    assert user.find("card-unit-sum").heading.title.text() == "Layer 1, unit 2"
    user.type_cell("W", 1, 3, "7")
    assert user.find("card-unit-sum").heading.title.text() == "Output B"
    user.choose("menu-matrices", "Show the numbers")
    user.press("Ctrl+Z")
    hidden, output = user.window.player.snapshot.networks["hidden"].matrices
    assert hidden[1, 2] == -50
    assert numbers(user.numbers("matrices")["w₃"][3:]) == pytest.approx(output[:, 2], abs=5e-4)


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", "cat dog chick other"), ("es", "gato perro pollito otro"), ("zh", "猫 狗 鸡 其他")],
)
def test_four_outputs_are_named_in_each_language(start, language, names):
    user = start(example="four-outputs", language=language)
    assert set(names.split()) <= set(Painting(user.visible(Diagram)[0]).texts)
    assert percent(user, "accuracy-network") > 90


def test_a_wide_layer_shows_as_many_units_as_can_be_read_and_counts_the_rest(start_untrained):
    user = start_untrained("network")
    user.train(30)
    diagram = user.visible(Diagram)[0]
    h = user.window.player.snapshot.values_at("hidden", tuple(user.scene[EXPERIMENT].data.points[0]))[1]
    for first in (0, 8, 0):
        painting = Painting(diagram)
        nodes = diagram.columns()[1]
        assert [node.index for node in nodes] == list(range(first, first + 8))
        for node in nodes:
            name, value = (each for each in painting.writings if node.value_box.contains(each.rect.center()))
            assert unicodedata.normalize("NFKC", name.text) == f"h{node.index + 1}"
            assert float(value.text) == pytest.approx(h[node.index], abs=5e-4)
            assert value.size == 18
        user.click(diagram, painting.place_of(f"Units {first + 1}–{first + 8} of 16 ›").center().toPoint())


@pytest.mark.parametrize(
    ("classes", "hidden", "in_view"), [(3, (16,), [16]), (10, (16,), [8]), (3, (16, 16), [8, 8])]
)
def test_a_tall_diagram_shows_more_units_unless_their_edges_would_merge(
    start_untrained, classes, hidden, in_view
):
    user = start_untrained("network")
    experiment = Experiment(make_data(Recipe("spiral", classes)), Settings(hidden))
    user.window.store.edit(lambda scene: scene.having(EXPERIMENT, experiment))
    user.resize(1280, 1000)
    diagram = user.visible(Diagram)[0]
    assert [len(nodes) for nodes in diagram.columns()[1:-1]] == in_view
    assert Painting(diagram).texts.count("Units 1–8 of 16 ›") == in_view.count(8)


def test_the_axes_of_hidden_space_are_the_sums_that_they_name(start):
    user = start("network", view="hidden-space")
    plot = user.visible(SpacePlot)[0]
    snapshot = user.window.player.snapshot
    (_, h), _ = forward(snapshot.networks["hidden"], snapshot.encoded.inputs)
    across, up = (text for text in Painting(plot).texts if "h₁" in text)
    assert {"A", "B"} <= set(Painting(plot).texts)
    assert up.startswith("From B to A: ")
    for axis, title in enumerate((across, up)):
        terms = re.findall(r"(−?) ?([\d.]+) h", title)
        weights = np.array([-float(size) if sign else float(size) for sign, size in terms])
        assert weights @ h == pytest.approx(plot.space.points[:, axis], abs=0.05)
    heights = plot.space.points[:, 1]
    assert heights[snapshot.data.labels == 0].min() > heights[snapshot.data.labels == 1].max()
