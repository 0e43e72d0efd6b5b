"""The network as a picture: a small map for each unit, an edge for each weight, and one point's values."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent

from explorer.arrays import Flags, Floats
from explorer.messages import Message
from explorer.topics.network.readings import Flow
from explorer.topics.network.state import INPUTS_IN_VIEW, ChosenUnit, shown_with
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.regions import activation_image
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

_EDGE_LEVELS = 5
# Between two layers, more edges than this show their size by colour alone: thick ones would merge.
# Those into and out of the chosen unit stay thick.
_CROWDED = 30
# From this many hidden layers on, there is no room for a value beside its unit.
_DEEP = 4


@dataclass(frozen=True)
class Node:
    """Depth 0 holds the inputs, and the last depth the logits."""

    depth: int
    index: int
    rect: QRectF


def _edge_levels(shares: Floats, sources: list[Node], targets: list[Node]) -> list[list[int]]:
    """The signed thickness of each edge in view, with a row for each target. Only a 0 has level 0."""
    in_view = shares[targets[0].index : targets[-1].index + 1, sources[0].index : sources[-1].index + 1]
    levels: list[list[int]] = np.rint(in_view * _EDGE_LEVELS + np.sign(in_view) * 0.49).astype(int).tolist()
    return levels


def _paint_edges(
    canvas: Canvas, columns: list[list[Node]], levels: list[list[list[int]]], chosen: tuple[int, int]
) -> None:
    """Paint an edge for each weight. `chosen` is the depth and the index of the chosen unit."""
    look = canvas.look
    # Drawn in this order, so that heavy edges lie over light ones and the chosen unit's over all.
    groups: dict[tuple[bool, int, int, bool], list[QLineF]] = defaultdict(list)
    for layer_levels, (sources, targets) in zip(levels, pairwise(columns), strict=True):
        is_crowded = len(sources) * len(targets) > _CROWDED
        starts = [QPointF(node.rect.right(), node.rect.center().y()) for node in sources]
        leaving = [is_crowded and (node.depth, node.index) == chosen for node in sources]
        for target, row in zip(targets, layer_levels, strict=True):
            end = QPointF(target.rect.left(), target.rect.center().y())
            arrives = (target.depth, target.index) == chosen
            for start, level, leaves in zip(starts, row, leaving, strict=True):
                stands_out = arrives or leaves
                is_thin = is_crowded and not stands_out
                groups[stands_out, abs(level), level, is_thin].append(QLineF(start, end))
    for (stands_out, size, level, is_thin), lines in sorted(groups.items()):
        strength = 0.55 + 0.09 * size if stands_out else 0.24 + 0.08 * size
        colour = look.signed_tint(math.copysign(strength, level)) if level else look.colours.track
        canvas.setPen(canvas.stroke(colour, 1 if is_thin else 0.9 + 0.6 * size))
        canvas.drawLines(lines)


class Diagram(LayeredChart):
    # A layer, a unit, and whether that was the chosen one already.
    chosen = Signal(int, int, bool)

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Diagram"))
        self._tiles: list[Floats] = []
        self._images: dict[tuple[int, int], QImage] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_tiles(self, tiles: list[Floats]) -> None:
        self._tiles, self._images = tiles, {}

    def show_flow(self, flow: Flow, chosen: ChosenUnit, dead: list[Flags]) -> None:
        self._flow, self._chosen, self._dead = flow, chosen, dead
        self.update()

    def spoken_value(self) -> str:
        layer, unit = self._chosen.layer, self._chosen.unit
        name = self.look.tr("Layer {layer}, unit {unit}", layer=layer + 1, unit=unit + 1)
        return f"{name}: {self._flow.text(layer + 1, unit)}"

    def columns(self) -> list[list[Node]]:
        """Where everything goes. A wide layer shows the run of units that holds the chosen one."""
        look, sizes, chosen, px = self.look, self._chosen.sizes, self._chosen, self.look.px
        top, hidden = look.tiny * 2.7, len(sizes) - 2
        height = self.height() - top - look.tiny * 1.4
        first, last = px(122 if look.presenting else 100), self.width() - px(330 if hidden < _DEEP else 270)
        columns = []
        for depth, size in enumerate(sizes):
            is_hidden = 0 < depth <= hidden
            capacity = (
                (16 if hidden < 3 and height > 16 * look.tiny else 8 if hidden < _DEEP else 6)
                if is_hidden
                else min(size, 10 if depth else INPUTS_IN_VIEW)
            )
            shown = shown_with(chosen.in_view(depth), size, capacity)
            pitch = min(height / len(shown), px(96))
            side = min(
                pitch - px(2 if len(shown) > 8 else 6),
                px(72 if hidden < 2 else 48 if hidden < 3 else 38 if hidden < _DEEP else 30),
            )
            x = first + (last - first) * depth / (len(sizes) - 1)
            # A deep network's values go under their units, so the units move up to make room.
            middle = top + height / 2 - px(8) * (is_hidden and hidden >= _DEEP)
            centres = [
                QPointF(x, middle + (place - (len(shown) - 1) / 2) * pitch) for place in range(len(shown))
            ]
            squares = [QRectF(centre - QPointF(side, side) / 2, QSizeF(side, side)) for centre in centres]
            columns.append(
                [Node(depth, k, QRectF(square.toRect())) for k, square in zip(shown, squares, strict=True)]
            )
        return columns

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for node in (node for nodes in self.columns()[1:] for node in nodes):
            reach = self.look.px(300) if node.depth == len(self._chosen.sizes) - 1 else 0
            if node.rect.adjusted(0, 0, reach, 0).contains(event.position()):
                self.chosen.emit(node.depth - 1, node.index, self._is_chosen(node))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES:
            event.ignore()
            return
        (down, across), chosen_unit = MOVES[event.key()], self._chosen
        layer = min(max(chosen_unit.layer + across, 0), len(chosen_unit.sizes) - 2)
        self.chosen.emit(layer, (chosen_unit.unit + down) % chosen_unit.sizes[layer + 1], False)
        announce(self)

    def paint(self, canvas: Canvas) -> None:
        if not self._tiles:
            return
        columns = self.columns()
        levels = [_edge_levels(*layer) for layer in zip(self._flow.edges, columns, columns[1:], strict=False)]
        self.background.paint(canvas, _paint_edges, columns, levels, self._chosen_node)
        for node in (node for nodes in columns[:-1] for node in nodes):
            self._paint_unit(canvas, node, node.depth > 0 and bool(self._dead[node.depth - 1][node.index]))
        self._paint_traffic(canvas, columns)
        self._paint_outputs(canvas, columns[-1])
        self._paint_titles(canvas, columns, any(flags.any() for flags in self._dead))

    def _paint_traffic(self, canvas: Canvas, columns: list[list[Node]]) -> None:
        """A dot on each edge, as large as what that edge carries."""
        if (traffic := self._flow.traffic) is None:
            return
        c, sources, targets = self.look.colours, columns[traffic.layer], columns[traffic.layer + 1]
        colour, largest = (
            c.ink if traffic.slopes is None else c.warning,
            10 if len(sources) * len(targets) < 40 else 6,
        )
        for source in sources:
            start = QPointF(source.rect.right(), source.rect.center().y())
            shares = [abs(float(traffic.shares[target.index, source.index])) for target in targets]
            if traffic.position < 0 and traffic.slopes is not None:
                # What has gathered shrinks to the share that the unit's slope lets through.
                passed = 1 + min(-traffic.position * 2, 1) * (float(traffic.slopes[source.index]) - 1)
                canvas.disc(
                    start + QPointF(self.look.px(largest), 0), largest * (max(shares) * passed) ** 0.5, colour
                )
                continue
            for target, share in zip(targets, shares, strict=True):
                if share > 0.02:
                    end = QPointF(target.rect.left(), target.rect.center().y())
                    canvas.disc(start + (end - start) * traffic.position, largest * share**0.5, colour)

    @property
    def _chosen_node(self) -> tuple[int, int]:
        """The depth and the index of the chosen unit."""
        return self._chosen.layer + 1, self._chosen.unit

    def _is_chosen(self, node: Node) -> bool:
        return (node.depth, node.index) == self._chosen_node

    def _paint_unit(self, canvas: Canvas, node: Node, dead: bool) -> None:
        c, rect, size = self.look.colours, node.rect, self.look.tiny
        if (node.depth, node.index) not in self._images:
            tile = self._tiles[node.depth][node.index]
            self._images[node.depth, node.index] = activation_image(self.look, tile)
        canvas.drawImage(rect, self._images[node.depth, node.index])
        canvas.box(
            rect, None, canvas.stroke(c.ink, 3) if self._is_chosen(node) else canvas.stroke(c.faint), 2
        )
        if dead:
            canvas.write(rect, "✕", self.look.px(22), c.warning, CENTRE)
        text = self._flow.text(node.depth, node.index)
        if node.depth == 0:
            label = QRectF(0, rect.top(), rect.left() - self.look.px(4), rect.height())
            symbol = self._flow.input_symbols[node.index]
            canvas.write(
                label,
                symbol + ("\n" if rect.height() > 2.2 * size else ": ") + text,
                self.look.small,
                c.ink,
                RIGHT,
            )
            return
        if not text or (
            self._flow.traffic
            and self._flow.traffic.slopes is not None
            and self._flow.traffic.layer == node.depth
        ):
            return
        backward = node.depth >= self._flow.first_delta
        label = QRectF(0, 0, text_width(text, size) + self.look.px(4), size * 1.15)
        if len(self._chosen.sizes) - 2 >= _DEEP:
            label.moveCenter(QPointF(rect.center().x(), rect.bottom() + size * 0.65))
        else:
            reach = (rect.width() + label.width()) / 2 + 1
            label.moveCenter(rect.center() + QPointF(reach, 0))
        canvas.box(label, c.card, radius=3)
        canvas.write(label, text, size, c.warning if backward else c.ink, CENTRE)

    def _output_boxes(self, node: Node) -> tuple[QRectF, QRectF, QRectF]:
        """For z, the probability and the class's name."""
        height, left = min(node.rect.height(), self.look.px(34)), node.rect.left()
        width = self.width() - left
        edges = [left + share * width for share in (0, 0.28, 0.31, 0.64, 0.65, 1)]
        z, a, name = (
            QRectF(edges[i], node.rect.center().y() - height / 2, edges[i + 1] - edges[i], height)
            for i in (0, 2, 4)
        )
        return z, a, name

    def _paint_outputs(self, canvas: Canvas, nodes: list[Node]) -> None:
        c, bars, size = self.look.colours, self._flow.outputs, max(self.look.small, self.look.px(18))
        for node in nodes:
            z_box, a_box, name_box = self._output_boxes(node)
            backward = node.depth >= self._flow.first_delta
            canvas.box(
                z_box, c.card, canvas.stroke(c.ink, 3) if self._is_chosen(node) else canvas.stroke(c.faint), 4
            )
            canvas.write(
                z_box.adjusted(self.look.px(4), 0, -self.look.px(4), 0),
                self._flow.text(node.depth, node.index),
                size,
                c.warning if backward else c.ink,
                CENTRE,
            )
            canvas.fillRect(a_box, c.track)
            if bars.heights:
                canvas.fillRect(
                    QRectF(
                        a_box.left(), a_box.top(), a_box.width() * bars.heights[node.index], a_box.height()
                    ),
                    mixed(c.card, self.look.classes[node.index], 0.5),
                )
            canvas.write(
                a_box.adjusted(self.look.px(3), 0, -self.look.px(3), 0),
                bars.texts[node.index],
                size,
                c.ink,
                RIGHT,
                bold=True,
            )
            if self._flow.loss is not None:
                x = a_box.right() if node.index == bars.classes.target else a_box.left()
                canvas.line(QPointF(x, a_box.top() - 2), QPointF(x, a_box.bottom() + 2), c.ink, 3.5)
            if node.index == bars.classes.target:
                canvas.box(name_box, None, canvas.stroke(c.ink, 2), 4)
            canvas.marker(
                QPointF(name_box.left() + self.look.px(13), name_box.center().y()),
                node.index,
                self.look.px(14),
            )
            canvas.write(
                name_box.adjusted(self.look.px(25), 0, -self.look.px(3), 0),
                bars.classes.short_name(node.index, 40),
                size,
            )

    def _paint_titles(self, canvas: Canvas, columns: list[list[Node]], any_dead: bool) -> None:
        """Over each layer its name, and under that its shapes."""
        look, c, size, sizes = self.look, self.look.colours, self.look.tiny, self._chosen.sizes
        width, labels = (
            columns[1][0].rect.center().x() - columns[0][0].rect.center().x(),
            Labels(canvas, QRectF(self.rect())),
        )
        z_box, a_box, name_box = self._output_boxes(columns[-1][0])
        last = len(sizes) - 1
        for depth, nodes in reversed(list(enumerate(columns))):
            x = z_box.center().x() if depth == last else nodes[0].rect.center().x()
            error, read = depth >= self._flow.first_delta, "x" if depth == 1 else "h"
            if depth == last:
                names = [look.tr("error δ") if error else f"z = W{read} + b"]
            else:
                names = (
                    [look.tr("inputs x")]
                    if depth == 0
                    else [look.tr("error δ"), "δ"]
                    if error
                    else [look.tr("hidden h"), "h"]
                )
            shape = f"{sizes[depth]}×1"
            shapes = (
                [f"{shape}, {nodes[0].index + 1}–{nodes[-1].index + 1}", shape]
                if len(nodes) < sizes[depth]
                else [shape]
            )
            for line, texts in enumerate((names, shapes)):
                text = next((each for each in texts if text_width(each, size) < width - 8), texts[-1])
                labels.write(
                    text,
                    size,
                    [QPointF(x, size * (0.65 + 1.25 * line))],
                    c.warning if error and not line else c.muted,
                )
        labels.write(
            Message("probability a"), size, [QPointF(a_box.center().x() + look.px(10), size * 0.65)], c.muted
        )
        if self._flow.loss is not None:
            place = QPointF(name_box.center().x(), size * 1.9)
            labels.write(Message("loss {value}", value=self._flow.loss), look.value, [place], bold=True)
        for depth, (sources, targets) in enumerate(pairwise(columns)):
            middle = (sources[0].rect.center().x() + targets[0].rect.center().x()) / 2
            places = [QPointF(middle, size * 1.9), QPointF(middle, size * 0.65)]
            labels.write(f"W {sizes[depth + 1]}×{sizes[depth]}", size, places, c.positive)
        subject = look.tr("Change of weight:") if self._flow.changes else look.tr("Weights:")
        keys = [
            (subject, c.muted),
            ("━ " + self.look.tr("positive"), c.positive),
            ("━ " + self.look.tr("negative"), c.negative),
        ]
        left = 0.0
        for text, colour in keys + [("✕ " + self.look.tr("dead ReLU"), c.warning)] * any_dead:
            canvas.write(
                QRectF(left, self.height() - size * 1.3, self.width() - left, size * 1.3),
                text,
                size,
                colour,
            )
            left += text_width(text, size) + self.look.px(14)
