"""The network as a picture: a small map for each unit, an edge for each weight, and one point's values."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.arrays import Floats
from explorer.maths.softmax import log_softmax
from explorer.notation.numbers import show, show_exp
from explorer.runs.inspection import StepTrace, fingerprint, layer_values
from explorer.runs.work import finish
from explorer.scenes.scene import Scene, changed, probe_of
from explorer.scenes.units import Focus, page_of
from explorer.ui.controls.editable_table import MOVES
from explorer.ui.drawing import CENTRE, RIGHT, box, marker, painter_on, pen, text_width, write
from explorer.ui.language import tr
from explorer.ui.panel import veiled
from explorer.ui.player import Player
from explorer.ui.plots.regions import activation_pixels, as_image, grid_inputs
from explorer.ui.theme import colours, look, mixed, px, signed_tint

_TILE_GRID = 22
_EDGE_LEVELS = 5
# Between two layers, more edges than this show their size by colour alone: thick ones would merge.
_CROWDED = 100
# From this many hidden layers on, there is no room for a value beside its unit.
_DEEP = 4


@dataclass(frozen=True)
class Node:
    """Depth 0 holds the inputs, and the last depth the logits."""

    depth: int
    index: int
    rect: QRectF
    on_left: bool = False


class Diagram(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._values: list[Floats] = []
        self._trace: StepTrace | None = None
        self._tiles: dict[tuple[int, int], QImage] = {}
        self._tiled: object = None
        self._drawn: object = None
        self.setAccessibleName(tr("Diagram"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_probe(self, scene: Scene) -> None:
        snapshot = self._player.snapshot
        self._show(
            scene, snapshot.values_at(scene.network.model, probe_of(scene.maps, snapshot.data)[0]), None
        )

    def show_step(self, scene: Scene, trace: StepTrace) -> None:
        self._show(scene, trace.values, trace)

    def _show(self, scene: Scene, values: list[Floats], trace: StepTrace | None) -> None:
        self._scene, self._snapshot, self._focus = scene, self._player.snapshot, Focus.of(scene)
        self._values, self._trace = values, trace
        network = self._snapshot.networks[scene.network.model]
        dead = [flags.tobytes() for flags in self._snapshot.dead_units(scene.network.model)]
        drawn = (
            fingerprint(network),
            dead,
            self._snapshot.encoded,
            scene.network,
            scene.maps,
            scene.script,
            trace,
        )
        if drawn != self._drawn:
            self._drawn = drawn
            self.update()

    def columns(self) -> list[list[Node]]:
        """Where everything goes. A wide layer shows the page of units that holds the chosen one."""
        sizes, focus = self._focus.sizes, self._focus
        top = look().tiny * 2.5
        height, hidden = self.height() - top - look().tiny * 1.4, len(sizes) - 2
        first = px(108 if look().presenting else 100)
        last = self.width() - px(305 if hidden < _DEEP else 255)
        columns = []
        for depth, size in enumerate(sizes):
            is_hidden = 0 < depth <= hidden
            capacity = (
                (16 if hidden == 1 and height > 14 * look().tiny else 8 if hidden < _DEEP else 6)
                if is_hidden
                else size
            )
            shown = page_of(focus.unit if depth == focus.layer + 1 else 0, size, capacity)
            staggered, pitch = is_hidden and len(shown) > 8, min(height / len(shown), px(76))
            if staggered:
                pitch = height / (len(shown) + 1)
            side = min(
                (2 if staggered else 1) * pitch - px(3),
                px(52 if hidden < 3 else 38 if hidden < _DEEP else 30),
            )
            x = first + (last - first) * depth / (len(sizes) - 1)
            # A deep network's values go under their units, so the units move up to make room.
            middle = top + height / 2 - px(8) * (is_hidden and hidden >= _DEEP)
            nodes = []
            for place, index in enumerate(shown):
                rect, on_left = QRectF(0, 0, side, side), staggered and place % 2 == 0
                shift = (side / 2 + px(2)) * (-1 if on_left else 1) * staggered
                rect.moveCenter(QPointF(x + shift, middle + (place - (len(shown) - 1) / 2) * pitch))
                nodes.append(Node(depth, index, QRectF(rect.toRect()), on_left))
            columns.append(nodes)
        return columns

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for node in (node for nodes in self.columns()[1:] for node in nodes):
            reach = px(300) if node.depth == len(self._focus.sizes) - 1 else 0
            if node.rect.adjusted(0, 0, reach, 0).contains(event.position()):
                again = (node.depth - 1, node.index) == (
                    self._focus.layer,
                    self._focus.unit,
                ) and self._scene.network.enlarge
                self._choose(node.depth - 1, node.index, not again)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES:
            event.ignore()
            return
        (down, across), focus = MOVES[event.key()], self._focus
        layer = min(max(focus.layer + across, 0), len(focus.sizes) - 2)
        self._choose(layer, (focus.unit + down) % focus.sizes[layer + 1], True)

    def _choose(self, layer: int, unit: int, enlarge: bool) -> None:
        self._player.store.edit(
            lambda scene: changed(scene, "network", layer=layer, unit=unit, enlarge=enlarge)
        )

    @property
    def _phase(self) -> int:
        return self._scene.network.phase if self._trace else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._values:
            return
        columns = self.columns()
        self._make_tiles(columns)
        dead = self._snapshot.dead_units(self._scene.network.model)
        with painter_on(self) as painter:
            self._paint_edges(painter, columns)
            for nodes in columns[:-1]:
                for node in nodes:
                    self._paint_unit(painter, node, node.depth > 0 and bool(dead[node.depth - 1][node.index]))
            self._paint_outputs(painter, columns[-1])
            self._paint_titles(painter, columns, any(flags.any() for flags in dead))

    def _make_tiles(self, columns: list[list[Node]]) -> None:
        network, data = self._snapshot.networks[self._scene.network.model], self._scene.experiment.data
        wanted = (
            fingerprint(network),
            self._snapshot.encoded.encoder,
            [(nodes[0].index, len(nodes)) for nodes in columns],
        )
        if wanted == self._tiled:
            return
        self._tiled = wanted
        inputs = grid_inputs(self._snapshot.encoded.encoder, data.bounds, _TILE_GRID, _TILE_GRID)
        layers = finish(layer_values(network, inputs, list(range(len(columns) - 1))))
        self._tiles = {
            (node.depth, node.index): as_image(pixels.reshape(_TILE_GRID, _TILE_GRID))
            for nodes, values in zip(columns, layers, strict=False)
            for node, pixels in zip(
                nodes, activation_pixels(values[[node.index for node in nodes]]), strict=True
            )
        }

    def _paint_edges(self, painter: QPainter, columns: list[list[Node]]) -> None:
        layers = self._snapshot.networks[self._scene.network.model].matrices
        if self._trace and self._phase == 4:
            layers = [
                after - before for before, after in zip(self._trace.before, self._trace.after, strict=True)
            ]
        # Drawn in this order, so that heavy edges lie over light ones and the chosen unit's over all.
        lines: dict[tuple[bool, int, int, bool], list[QLineF]] = defaultdict(list)
        for layer, sources, targets in zip(layers, columns, columns[1:], strict=False):
            weights = np.nan_to_num(layer[:, :-1])
            shares = weights / max(np.abs(weights).max(), 1e-300)
            levels = np.rint(shares * _EDGE_LEVELS + np.sign(weights) * 0.49).astype(int)
            starts = [QPointF(node.rect.right(), node.rect.center().y()) for node in sources]
            crowded = len(sources) * len(targets) > _CROWDED
            for target in targets:
                end, chosen = QPointF(target.rect.left(), target.rect.center().y()), self._is_chosen(target)
                row = levels[target.index, sources[0].index :].tolist()
                for start, level in zip(starts, row, strict=False):
                    lines[chosen, abs(level), level, crowded and not chosen].append(QLineF(start, end))
        for (chosen, size, level, thin), group in sorted(lines.items()):
            strength = 0.55 + 0.09 * size if chosen else 0.14 + (0.13 if thin else 0.08) * size
            colour = signed_tint(math.copysign(strength, level)) if level else colours().track
            painter.setPen(pen(colour, 1 if thin else max(0.4 + 0.6 * size, 1)))
            painter.drawLines(group)

    def _is_chosen(self, node: Node) -> bool:
        return (node.depth - 1, node.index) == (self._focus.layer, self._focus.unit)

    def _paint_unit(self, painter: QPainter, node: Node, dead: bool) -> None:
        c, rect, size = colours(), node.rect, look().tiny
        painter.drawImage(rect, self._tiles[node.depth, node.index])
        box(painter, rect, None, pen(c.ink, 3) if self._is_chosen(node) else pen(c.faint), 2)
        if dead:
            write(painter, rect, "✕", px(22), c.warning, CENTRE)
        value = float(self._values[node.depth][node.index])
        if node.depth == 0:
            label = QRectF(0, rect.top(), rect.left() - px(4), rect.height())
            symbol = self._snapshot.input_symbols[node.index]
            write(
                painter,
                label,
                symbol + ("\n" if rect.height() > 2.2 * size else " ") + show(value),
                look().small,
                c.ink,
                RIGHT,
            )
            return
        backward = self._trace is not None and self._phase >= 3
        if self._trace and backward:
            value = float(self._trace.deltas[node.depth - 1][node.index])
        text = veiled(self._scene, "units", show(value))
        label = QRectF(0, 0, text_width(text, size) + px(4), size * 1.15)
        if len(self._focus.sizes) - 2 >= _DEEP:
            label.moveCenter(QPointF(rect.center().x(), rect.bottom() + size * 0.65))
        else:
            reach = (rect.width() + label.width()) / 2 + 1
            label.moveCenter(rect.center() + QPointF(-reach if node.on_left else reach, 0))
        box(painter, label, c.card, radius=3)
        write(painter, label, text, size, c.warning if backward else c.ink, CENTRE)

    def _output_boxes(self, node: Node) -> tuple[QRectF, QRectF, QRectF]:
        """For z, the probability and the class's name."""
        height, left = min(node.rect.height(), px(34)), node.rect.left()
        width = self.width() - left
        edges = [left + share * width for share in (0, 0.28, 0.31, 0.64, 0.65, 1)]
        z, a, name = (
            QRectF(edges[i], node.rect.center().y() - height / 2, edges[i + 1] - edges[i], height)
            for i in (0, 2, 4)
        )
        return z, a, name

    def _paint_outputs(self, painter: QPainter, nodes: list[Node]) -> None:
        c, scene, size = colours(), self._scene, max(look().small, px(18))
        z, names = self._values[-1], self._snapshot.data.dataset.class_names
        label = (
            int(self._snapshot.data.labels[self._trace.example])
            if self._trace
            else probe_of(scene.maps, self._snapshot.data)[1]
        )
        for node, log in zip(nodes, log_softmax(z).tolist(), strict=True):
            z_box, a_box, name_box = self._output_boxes(node)
            backward = self._trace is not None and self._phase >= 2
            number = self._trace.deltas[-1][node.index] if self._trace and backward else z[node.index]
            box(painter, z_box, c.card, pen(c.ink, 3) if self._is_chosen(node) else pen(c.faint), 4)
            write(
                painter,
                z_box.adjusted(px(4), 0, -px(4), 0),
                veiled(scene, "logits", show(float(number))),
                size,
                c.warning if backward else c.ink,
                CENTRE,
            )
            painter.fillRect(a_box, c.track)
            if "softmax" not in scene.script.covered:
                painter.fillRect(
                    QRectF(a_box.left(), a_box.top(), a_box.width() * np.exp(log), a_box.height()),
                    mixed(c.card, look().classes[node.index], 0.5),
                )
            write(
                painter,
                a_box.adjusted(px(3), 0, -px(3), 0),
                veiled(scene, "softmax", show_exp(log)),
                size,
                c.ink,
                RIGHT,
                bold=True,
            )
            if node.index == label:
                box(painter, name_box, None, pen(c.ink, 2), 4)
            marker(painter, QPointF(name_box.left() + px(13), name_box.center().y()), node.index, px(14))
            write(painter, name_box.adjusted(px(25), 0, -px(3), 0), " ".join(names[node.index].split()), size)

    def _paint_titles(self, painter: QPainter, columns: list[list[Node]], any_dead: bool) -> None:
        c, size = colours(), look().tiny
        width = columns[1][0].rect.center().x() - columns[0][0].rect.center().x()
        for nodes, count in zip(columns[:-1], self._focus.sizes, strict=False):
            title = (
                tr("Layer {number}", number=nodes[0].depth) + " δ" * (self._phase >= 3)
                if nodes[0].depth
                else tr("Inputs")
            )
            if len(nodes) < count:
                title += "\n" + tr(
                    "{first}–{last} of {count}",
                    first=nodes[0].index + 1,
                    last=nodes[-1].index + 1,
                    count=count,
                )
            middle = sum(node.rect.center().x() for node in nodes[:2]) / len(nodes[:2])
            write(
                painter,
                QRectF(middle - min(width, px(200)) / 2, 0, min(width, px(200)) - px(4), size * 2.4),
                title,
                size,
                c.muted,
                CENTRE,
            )
        z_box, a_box, _ = self._output_boxes(columns[-1][0])
        for rect, title in ((z_box, "δ" if self._phase >= 2 else "z =\nWa + b"), (a_box, "softmax")):
            write(painter, QRectF(rect.left(), 0, rect.width(), size * 2.4), title, size, c.muted, CENTRE)
        subject = tr("Change of weight:") if self._phase == 4 else tr("Weights:")
        keys = [(subject, c.muted), ("━ " + tr("positive"), c.positive), ("━ " + tr("negative"), c.negative)]
        left = 0.0
        for text, colour in keys + [("✕ " + tr("dead ReLU"), c.warning)] * any_dead:
            write(
                painter,
                QRectF(left, self.height() - size * 1.3, self.width() - left, size * 1.3),
                text,
                size,
                colour,
            )
            left += text_width(text, size) + px(14)
