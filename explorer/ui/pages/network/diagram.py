"""The network as a picture: a small map for each unit, an edge for each weight, and one point's values."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent

from explorer.arrays import Flags, Floats
from explorer.messages import Message
from explorer.topics.network.readings import Flow
from explorer.topics.network.state import ChosenUnit
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.layer import Layer, LayeredChart, paint_ground
from explorer.ui.charts.regions import activation_images
from explorer.ui.pages.network.diagram_edges import edge_levels, paint_edges, paint_traffic, write_weights
from explorer.ui.pages.network.diagram_frame import CHOSEN_OUTLINE, OUTLINE, Frame, paint_frame
from explorer.ui.pages.network.diagram_layout import (
    MOST_INPUTS_ON_TWO_LINES,
    NAME_WIDTH,
    VALUE_HEIGHT,
    Node,
    box_of_more,
    boxes_of_outputs,
    is_deep,
    is_roomy,
    place_units,
)
from explorer.ui.pages.network.diagram_words import Subject, area_for_units
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas, place_and_size
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

_TARGET_LINE = 3.5


class Diagram(LayeredChart):
    """The picture of a run's network. A click or the arrow keys choose a unit."""

    paints_its_ground = True
    # A layer, a unit, and whether that was the chosen one already.
    chosen = Signal(int, int, bool)
    # A layer, and the first of the units that are to come into view.
    turned_to = Signal(int, int)

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Diagram"))
        self._tiles: list[Floats] = []
        # The tiles as images, by their depth and their range of indices. Only those in view are made.
        self._images: dict[tuple[int, int, int], list[QImage]] = {}
        self._frame = Layer(self)
        self._bar_colours = [mixed(look.colours.card, colour, 0.5) for colour in look.classes]
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_tiles(self, tiles: list[Floats]) -> None:
        """Take each unit's small map, by depth."""
        # Training leaves the inputs' maps as they are.
        has_same_inputs = bool(self._tiles) and np.array_equal(self._tiles[0], tiles[0])
        self._images = {
            key: images for key, images in self._images.items() if key[0] == 0 and has_same_inputs
        }
        self._tiles = tiles

    def show_flow(self, flow: Flow, chosen: ChosenUnit, dead: list[Flags]) -> None:
        """Show these numbers. `dead` has a flag for each unit of each hidden layer."""
        self._flow = flow
        self._chosen = chosen
        self._dead = dead
        self.update()

    def spoken_value(self) -> str:
        depth, unit = self._chosen_node
        name = self.look.tr("Layer {layer}, unit {unit}", layer=depth, unit=unit + 1)
        return f"{name}: {self._flow.text(depth, unit)}"

    def columns(self) -> list[list[Node]]:
        """The nodes that are in view, at each depth."""
        return place_units(self.look, self._chosen, self._area())

    def _area(self) -> QRectF:
        return area_for_units(self.look, QRectF(self.rect()), self._flow)

    @property
    def _chosen_node(self) -> tuple[int, int]:
        """The depth and the index of the chosen unit."""
        return self._chosen.layer + 1, self._chosen.unit

    def _is_chosen(self, node: Node) -> bool:
        return (node.depth, node.index) == self._chosen_node

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a unit chooses it. One under a wide layer brings its next units into view."""
        for nodes in self.columns()[1:-1]:
            last = nodes[-1]
            count = self._chosen.sizes[last.depth]
            box = box_of_more(self.look, nodes, self._area(), self._flow.last_depth)
            if len(nodes) < count and box.contains(event.position()):
                self.turned_to.emit(last.depth - 1, (last.index + 1) % count)
                return
        for nodes in self.columns()[1:]:
            for node in nodes:
                area = node.rect.united(node.value_box or node.rect)
                if node.depth == self._flow.last_depth:
                    area.setRight(self.width())
                if area.contains(event.position()):
                    self.chosen.emit(node.depth - 1, node.index, self._is_chosen(node))
                    return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES:
            event.ignore()
            return
        down, across = MOVES[event.key()]
        sizes = self._chosen.sizes
        last_layer = len(sizes) - 2
        layer = min(max(self._chosen.layer + across, 0), last_layer)
        unit = (self._chosen.unit + down) % sizes[layer + 1]
        self.chosen.emit(layer, unit, False)
        announce(self)

    # Painting

    def paint(self, canvas: Canvas) -> None:
        if not self._tiles:
            paint_ground(canvas, self.rect())
            return
        flow = self._flow
        whole = QRectF(self.rect())
        columns = self.columns()
        inputs, *hidden_layers, outputs = columns
        subject = Subject.of(flow, has_dead_units=any(flags.any() for flags in self._dead))
        frame = Frame(whole, self._area(), columns, self._chosen_node, flow.outputs.classes, subject)
        self.background.paint(canvas, self._paint_edges_on_frame, frame, edge_levels(flow.edges, columns))
        for nodes in (inputs, *hidden_layers):
            self._paint_tiles(canvas, nodes)
        for node in inputs:
            self._write_input(canvas, node, has_two_lines=len(inputs) <= MOST_INPUTS_ON_TWO_LINES)
        labels = Labels(canvas, whole)
        for nodes in hidden_layers:
            self._cross_out_the_dead(canvas, nodes)
            self._write_hidden_values(canvas, nodes, labels)
        if flow.weights is not None:
            labels.taken += [node.rect for nodes in columns for node in nodes]
            write_weights(canvas, labels, columns, flow.weights, self._chosen_node)
        if flow.traffic:
            paint_traffic(canvas, columns, flow.traffic)
        self._paint_outputs(canvas, outputs)

    def _paint_edges_on_frame(self, canvas: Canvas, frame: Frame, levels: list[int]) -> None:
        """The edges change more often than the frame, which therefore has a kept picture of its own."""
        self._frame.paint(canvas, paint_frame, frame)
        paint_edges(canvas, frame.columns, levels, frame.chosen)

    def _ink_at(self, depth: int) -> QColor:
        """The colour of the numbers at a depth. Errors have one of their own."""
        colours = self.look.colours
        return colours.warning if self._flow.holds_errors(depth) else colours.ink

    def _paint_tiles(self, canvas: Canvas, nodes: list[Node]) -> None:
        """Paint the small maps of one column, each inside its outline."""
        key = (nodes[0].depth, nodes[0].index, nodes[-1].index + 1)
        if key not in self._images:
            depth, first, end = key
            self._images[key] = activation_images(self.look, self._tiles[depth][first:end])
        chosen = self._chosen_node
        for node, image in zip(nodes, self._images[key], strict=True):
            inset = self.look.px(CHOSEN_OUTLINE if (node.depth, node.index) == chosen else OUTLINE)
            canvas.drawImage(node.rect.adjusted(inset, inset, -inset, -inset), image)

    def _write_input(self, canvas: Canvas, node: Node, has_two_lines: bool) -> None:
        look = self.look
        rect = node.rect
        separator = "\n" if has_two_lines else ": "
        text = self._flow.input_symbols[node.index] + separator + self._flow.text(0, node.index)
        height = 2.6 * look.value if has_two_lines else rect.height()
        box = QRectF(0, rect.center().y() - height / 2, rect.left() - look.px(4), height)
        canvas.write(box, text, look.value, align=RIGHT)

    def _cross_out_the_dead(self, canvas: Canvas, nodes: list[Node]) -> None:
        is_dead = self._dead[nodes[0].depth - 1].tolist()
        for node in nodes:
            if is_dead[node.index]:
                canvas.write(node.rect, "✕", self.look.px(22), self.look.colours.warning, CENTRE)

    def _write_hidden_values(self, canvas: Canvas, nodes: list[Node], labels: Labels) -> None:
        """Write each unit's value in its own box, or else in its square, below it or beside it."""
        look = self.look
        depth = nodes[0].depth
        traffic = self._flow.traffic
        # While the error gathers at these units, its dots are where their values would be.
        if traffic and traffic.derivatives is not None and traffic.layer == depth:
            return
        is_inside = is_roomy(look, nodes[0].rect)
        is_below = not is_inside and is_deep(self._chosen.sizes)
        has_room_beside = self._area().height() >= len(nodes) * VALUE_HEIGHT * look.value
        size = look.value if has_room_beside and not is_below else look.tiny
        height = size * VALUE_HEIGHT
        margin = look.px(4)
        ink = self._ink_at(depth)
        for node in nodes:
            text = self._flow.text(depth, node.index)
            if not text:
                continue
            if node.value_box:
                labels.taken.append(node.value_box)
                box = node.value_box.adjusted(NAME_WIDTH * look.value, 0, -margin, 0)
                canvas.write(box, text, look.value, ink, RIGHT)
                continue
            left, top, side, _ = place_and_size(node.rect)
            width = text_width(text, size) + margin
            if is_inside:
                box = QRectF(left + (side - width) / 2, top + side - size - height / 2, width, height)
            elif is_below:
                box = QRectF(left + (side - width) / 2, top + side + size * 0.65 - height / 2, width, height)
            else:
                box = QRectF(left + side, top + (side - height) / 2, width, height)
            labels.taken.append(box)
            canvas.fillRect(box, look.colours.card)
            canvas.write(box, text, size, ink, CENTRE)

    def _paint_outputs(self, canvas: Canvas, nodes: list[Node]) -> None:
        """Paint each class's logit and its probability."""
        look = self.look
        margin = look.px(3)
        ink = self._ink_at(self._flow.last_depth)
        bars = self._flow.outputs
        for node in nodes:
            logit = self._flow.text(node.depth, node.index)
            canvas.write(node.rect.adjusted(margin, 0, -margin, 0), logit, look.value, ink, CENTRE)
        for node, boxes in zip(nodes, boxes_of_outputs(nodes, self.width()), strict=True):
            left, top, width, height = place_and_size(boxes.probability)
            if bars.heights:
                filled = QRectF(left, top, width * bars.heights[node.index], height)
                canvas.fillRect(filled, self._bar_colours[node.index])
            inside = QRectF(left + margin, top, width - 2 * margin, height)
            canvas.write(inside, bars.texts[node.index], look.value, align=RIGHT, bold=True)
            if self._flow.loss is not None:
                # A line marks the target, which is 1 for the true class and 0 for the others.
                x = left + width if node.index == bars.classes.target else left
                thickness = _TARGET_LINE * look.scale
                canvas.fillRect(QRectF(x - thickness / 2, top - 2, thickness, height + 4), look.colours.ink)
