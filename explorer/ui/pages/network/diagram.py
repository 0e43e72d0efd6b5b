"""The network as a picture: a small map for each unit, an edge for each weight, and one point's values."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPen

from explorer.arrays import Flags, Floats
from explorer.messages import Message
from explorer.topics.network.readings import Flow
from explorer.topics.network.state import ChosenUnit
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.regions import activation_image
from explorer.ui.pages.network.diagram_edges import edge_levels, paint_edges, paint_traffic, write_weights
from explorer.ui.pages.network.diagram_layout import (
    MOST_INPUTS_ON_TWO_LINES,
    Node,
    is_deep,
    output_boxes,
    place_units,
)
from explorer.ui.pages.network.diagram_words import DiagramWords, area_for_units
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

_LONGEST_CLASS_NAME = 40
# A square at least this many times the size of the type has its unit's value written inside it.
_ROOMY_TILE = 4


class Diagram(LayeredChart):
    """The picture of a run's network. A click or the arrow keys choose a unit."""

    # A layer, a unit, and whether that was the chosen one already.
    chosen = Signal(int, int, bool)

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Diagram"))
        self._tiles: list[Floats] = []
        # The tiles as images, by depth and index. Only those that come into view are made.
        self._images: dict[tuple[int, int], QImage] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_tiles(self, tiles: list[Floats]) -> None:
        """Take each unit's small map, by depth."""
        self._tiles = tiles
        self._images = {}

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
        area = area_for_units(self.look, QRectF(self.rect()), self._flow)
        return place_units(self.look, self._chosen, area)

    @property
    def _chosen_node(self) -> tuple[int, int]:
        """The depth and the index of the chosen unit."""
        return self._chosen.layer + 1, self._chosen.unit

    def _is_chosen(self, node: Node) -> bool:
        return (node.depth, node.index) == self._chosen_node

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for nodes in self.columns()[1:]:
            for node in nodes:
                area = QRectF(node.rect)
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
            return
        flow = self._flow
        whole = QRectF(self.rect())
        columns = self.columns()
        inputs, *hidden_layers, outputs = columns
        levels = edge_levels(flow.edges, columns)
        self.background.paint(canvas, paint_edges, columns, levels, self._chosen_node)
        labels = Labels(canvas, whole)
        for node in inputs:
            self._paint_input(canvas, node, has_two_lines=len(inputs) <= MOST_INPUTS_ON_TWO_LINES)
        for nodes in hidden_layers:
            for node in nodes:
                self._paint_hidden_unit(canvas, node, labels)
        if flow.weights is not None:
            labels.taken += [node.rect for nodes in columns for node in nodes]
            write_weights(canvas, labels, columns, flow.weights, self._chosen_node)
        if flow.traffic:
            paint_traffic(canvas, columns, flow.traffic)
        for node in outputs:
            self._paint_output(canvas, node)
        DiagramWords(canvas, whole, columns, flow).write(any(flags.any() for flags in self._dead))

    def _outline(self, canvas: Canvas, node: Node) -> QPen:
        if self._is_chosen(node):
            return canvas.stroke(self.look.colours.ink, 3)
        return canvas.stroke(self.look.colours.faint)

    def _ink_at(self, depth: int) -> QColor:
        """The colour of the numbers at a depth. Errors have one of their own."""
        colours = self.look.colours
        return colours.warning if self._flow.holds_errors(depth) else colours.ink

    def _paint_tile(self, canvas: Canvas, node: Node) -> None:
        key = (node.depth, node.index)
        if key not in self._images:
            self._images[key] = activation_image(self.look, self._tiles[node.depth][node.index])
        canvas.drawImage(node.rect, self._images[key])
        canvas.box(node.rect, None, self._outline(canvas, node), 2)

    def _paint_input(self, canvas: Canvas, node: Node, has_two_lines: bool) -> None:
        look = self.look
        rect = node.rect
        self._paint_tile(canvas, node)
        separator = "\n" if has_two_lines else ": "
        text = self._flow.input_symbols[node.index] + separator + self._flow.text(0, node.index)
        height = 2.6 * look.value if has_two_lines else rect.height()
        box = QRectF(0, rect.center().y() - height / 2, rect.left() - look.px(4), height)
        canvas.write(box, text, look.value, align=RIGHT)

    def _paint_hidden_unit(self, canvas: Canvas, node: Node, labels: Labels) -> None:
        look = self.look
        self._paint_tile(canvas, node)
        if self._dead[node.depth - 1][node.index]:
            canvas.write(node.rect, "✕", look.px(22), look.colours.warning, CENTRE)
        text = self._flow.text(node.depth, node.index)
        traffic = self._flow.traffic
        # While the error gathers at these units, its dots are where their values would be.
        is_gathering = traffic and traffic.derivatives is not None and traffic.layer == node.depth
        if not text or is_gathering:
            return
        box, size = self._place_of_a_value(node, text)
        labels.taken.append(box)
        canvas.box(box, look.colours.card, radius=3)
        canvas.write(box, text, size, self._ink_at(node.depth), CENTRE)

    def _place_of_a_value(self, node: Node, text: str) -> tuple[QRectF, int]:
        """The box and the size of type for a hidden unit's value: in its square, below it or beside it."""
        look = self.look
        rect = node.rect
        is_roomy = rect.width() >= _ROOMY_TILE * look.value
        size = look.value if is_roomy else look.tiny
        box = QRectF(0, 0, text_width(text, size) + look.px(4), size * 1.15)
        if is_roomy:
            box.moveCenter(QPointF(rect.center().x(), rect.bottom() - size))
        elif is_deep(self._chosen.sizes):
            box.moveCenter(QPointF(rect.center().x(), rect.bottom() + size * 0.65))
        else:
            box.moveCenter(node.exit + QPointF(box.width() / 2 + 1, 0))
        return box, size

    def _paint_output(self, canvas: Canvas, node: Node) -> None:
        """Paint a class's logit, its probability and its name."""
        look = self.look
        colours = look.colours
        boxes = output_boxes(node, self.width())
        canvas.box(boxes.logit, colours.card, self._outline(canvas, node), 4)
        logit = self._flow.text(node.depth, node.index)
        canvas.write(self._inside(boxes.logit), logit, look.value, self._ink_at(node.depth), CENTRE)
        self._paint_probability(canvas, boxes.probability, node.index)

        classes = self._flow.outputs.classes
        if node.index == classes.target:
            canvas.box(boxes.name, None, canvas.stroke(colours.ink, 2), 4)
        marker = QPointF(boxes.name.left() + look.px(13), boxes.name.center().y())
        canvas.marker(marker, node.index, look.px(14))
        name = classes.short_name(node.index, _LONGEST_CLASS_NAME)
        canvas.write(self._inside(boxes.name).adjusted(look.px(22), 0, 0, 0), name, look.value)

    def _paint_probability(self, canvas: Canvas, box: QRectF, index: int) -> None:
        look = self.look
        colours = look.colours
        bars = self._flow.outputs
        canvas.fillRect(box, colours.track)
        if bars.heights:
            filled = QRectF(box.left(), box.top(), box.width() * bars.heights[index], box.height())
            canvas.fillRect(filled, mixed(colours.card, look.classes[index], 0.5))
        canvas.write(self._inside(box), bars.texts[index], look.value, colours.ink, RIGHT, bold=True)
        if self._flow.loss is not None:
            # A line marks the target, which is 1 for the true class and 0 for the others.
            x = box.right() if index == bars.classes.target else box.left()
            canvas.line(QPointF(x, box.top() - 2), QPointF(x, box.bottom() + 2), colours.ink, 3.5)

    def _inside(self, box: QRectF) -> QRectF:
        margin = self.look.px(3)
        return box.adjusted(margin, 0, -margin, 0)
