"""The data as the last hidden layer sees them."""

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.runs.inspection import float32_inputs, hidden_plane, layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.scenes.library import shown_example
from explorer.scenes.scene import Scene, probe_of
from explorer.ui.controls.label import caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.language import say, tr
from explorer.ui.panel import Panel, at
from explorer.ui.player import Player
from explorer.ui.plots.decision_map import drawn_points, point_size
from explorer.ui.plots.ink import Ink
from explorer.ui.plots.plot import Plot
from explorer.ui.plots.regions import Regions, Shading, compute_regions
from explorer.ui.theme import colours

_GRID_LINES, _LINE_POINTS, _MOST_POINTS = 9, 25, 1000
_UNCHANGED = Encoder(np.zeros(2), np.ones(2))


class SpacePlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Hidden space"))
        self.points: Floats = np.empty((0, 2))
        self.regions: Regions | None = None
        self._content: tuple[Snapshot, Indices, Floats, Floats] | None = None

    def show_space(self, scene: Scene, snapshot: Snapshot) -> None:
        network, share = snapshot.networks[scene.network.model], scene.network.morph
        drawn = drawn_points(len(snapshot.data), _MOST_POINTS)
        around = Bounds.around(snapshot.data.points[drawn])
        upright = (
            around.grid(_GRID_LINES, _LINE_POINTS).reshape(_LINE_POINTS, _GRID_LINES, 2).transpose(1, 0, 2)
        )
        probe = probe_of(scene.maps, snapshot.data)[0]
        points = np.vstack(
            [around.grid(_LINE_POINTS, _GRID_LINES), upright.reshape(-1, 2), snapshot.data.points[drawn]]
        )
        inputs = float32_inputs(snapshot.encoded.encoder, np.vstack([points, probe]))
        inputs = np.nan_to_num(inputs).clip(-1e15, 1e15)
        hidden = finish(layer_values(network, inputs, [-2]))[0].astype(float)
        # The probe is left out, so that moving it does not turn the projection.
        plane = hidden_plane(network, hidden[:, :-1], inputs[:, :-1])
        placed = ((1 - share) * inputs[:2] + share * (plane @ hidden)).T
        lines = placed[: 2 * _GRID_LINES * _LINE_POINTS].reshape(-1, _LINE_POINTS, 2)
        broken = np.concatenate([lines, np.full((len(lines), 1, 2), np.nan)], axis=1).reshape(-1, 2)
        self.points = placed[lines.size // 2 : -1]
        self._content = snapshot, drawn, broken, placed[-1]
        bounds = Bounds.around(self.points if len(drawn) > 1 else placed[:-1])
        self.regions = None
        if network.sizes[-2] <= 2 and (share == 1 or len(network.sizes) == 2):
            last = network.matrices[-1]
            padded = np.insert(last, 1, 0, axis=1) if network.sizes[-2] == 1 else last
            output = Network((2, len(last)), "none", padded.ravel())
            self.regions = finish(compute_regions(output, _UNCHANGED, bounds, (160, 160), Shading()))
        self.show_bounds(bounds)

    def draw(self, ink: Ink) -> None:
        if self._content is None:
            return
        snapshot, drawn, grid, probe = self._content
        if self.regions:
            ink.image(self.regions.image, self.regions.bounds)
        ink.lines(grid, colours().faint, 1)
        if self.regions:
            ink.lines(self.regions.boundaries, colours().ink, 2)
        ink.markers(
            self.points, snapshot.data.labels[drawn], snapshot.data.is_test[drawn], point_size(len(drawn))
        )
        ink.ring(*probe.tolist())


class SpacePanel(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.plot, self.words = SpacePlot(), caption(lines=2)
        morph = Slider(self, tr("From input space to hidden space"), at("network.morph"), evenly(0, 1, 0.02))
        controls = group(
            control_label(tr("Input space")), (morph, 1), control_label(tr("Hidden space")), gap=12
        )
        self.setLayout(row(Card(column(self.words, (self.plot, 1), self.control(controls), gap=4))))

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        self.plot.show_space(scene, snapshot)
        sizes = snapshot.networks[scene.network.model].sizes
        if sizes[-2] > 2:
            words = tr("A projection of {count} dimensions onto two, so it is not exact.", count=sizes[-2])
        elif len(sizes) == 2:
            words = tr("There is no hidden layer: softmax cuts the input space itself with straight lines.")
        else:
            words = tr("Exact: each axis is a hidden unit, and here softmax's boundaries are straight.")
        example = None if self.store.document.scenes else shown_example(scene)
        self.words.setText(f"{words} {say(example.note)}" if example else words)
