"""Where the units of a network's diagram go, and the boxes of its outputs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from explorer.limits import MAX_SHOWN_CLASSES
from explorer.topics.network.state import INPUTS_IN_VIEW, ChosenUnit, shown_with
from explorer.topics.remembered import remembered
from explorer.ui.style.look import Look

# From this many hidden layers on, there is no room for a value beside its unit, so it goes below.
DEEP = 4
# The side of a unit's square at its largest, for a network with no hidden layer, with one, and so on.
_LARGEST_TILES = (104, 104, 48, 38, 30)
_LARGEST_INPUT_TILE = 64
# So many units of a hidden layer are in view: where there is much room, usually, and in a deep network.
_MANY_UNITS = 16
_USUAL_UNITS = 8
_FEW_UNITS = 6
# Many units are not shown beside a layer that is wider than this, since their edges would merge.
_WIDEST_NEIGHBOUR = 6
_LARGEST_SPACING = 136
# The heights of a unit's value and of the words under a wide layer, in units of their type size.
VALUE_HEIGHT = 1.15
_MORE_HEIGHT = 1.4
_MORE_WIDTH = 12
# The widths of a hidden unit's name and of its value, in units of the size of a value's type.
NAME_WIDTH = 1.7
_VALUE_WIDTH = 3.9
# A square at least this many times the size of the type has its unit's value written inside it.
_ROOMY_TILE = 4
_SHORTEST_EDGES = 60
_TALLEST_OUTPUT = 34
# Up to so many inputs each have their name above their value. More have the two side by side.
MOST_INPUTS_ON_TWO_LINES = 4
# The room for those names and values, in units of the type size.
_TWO_LINE_MARGIN = 4.2
_ONE_LINE_MARGIN = 5.8
_OUTPUTS_WIDTH = 268
# Where each of an output's three boxes begins and ends, as shares of that width.
_LOGIT_SPAN = (0, 0.3)
_PROBABILITY_SPAN = (0.32, 0.62)
_NAME_SPAN = (0.63, 1)


@dataclass(frozen=True, eq=False)
class Node:
    """A unit's square, or an output's box for its logit. Depth 0 holds the inputs."""

    depth: int
    index: int
    rect: QRectF
    # The box beside a hidden unit's square that holds its name and its value, if there is room for one.
    value_box: QRectF | None = None

    @cached_property
    def entrance(self) -> QPointF:
        """Where its edges arrive."""
        return QPointF(self.rect.left(), self.rect.center().y())

    @cached_property
    def exit(self) -> QPointF:
        """Where its edges leave."""
        right = (self.value_box or self.rect).right()
        return QPointF(right, self.rect.center().y())


class OutputBoxes(NamedTuple):
    """The three boxes in an output's row."""

    logit: QRectF
    probability: QRectF
    name: QRectF


@remembered
def boxes_of_outputs(nodes: list[Node], diagram_width: int) -> list[OutputBoxes]:
    return [_output_boxes(node, diagram_width) for node in nodes]


def _output_boxes(node: Node, diagram_width: int) -> OutputBoxes:
    rect = node.rect
    width = diagram_width - rect.left()

    def box(start: float, end: float) -> QRectF:
        return QRectF(rect.left() + start * width, rect.top(), (end - start) * width, rect.height())

    return OutputBoxes(rect, box(*_PROBABILITY_SPAN), box(*_NAME_SPAN))


def is_deep(sizes: tuple[int, ...]) -> bool:
    return len(sizes) - 2 >= DEEP


@remembered
def place_units(look: Look, chosen: ChosenUnit, area: QRectF) -> list[list[Node]]:
    """The nodes at each depth. A wide layer shows the run of units that holds the chosen one."""
    sizes = chosen.sizes
    last_depth = len(sizes) - 1
    in_view = [
        shown_with(chosen.in_view(depth), size, _most_in_view(look, sizes, depth, area.height()))
        for depth, size in enumerate(sizes)
    ]
    # A hidden layer that is not all in view leaves room under its units to say so.
    heights = [area.height()] * len(sizes)
    for depth in range(1, last_depth):
        if len(in_view[depth]) < sizes[depth]:
            heights[depth] -= _MORE_HEIGHT * look.tiny
    sides = [
        _tile_side(look, sizes, len(each), height) for each, height in zip(in_view, heights, strict=True)
    ]
    # The inputs' squares say little, so they leave the room to the others.
    sides[0] = min(look.px(_LARGEST_INPUT_TILE), sides[0])
    margin = _TWO_LINE_MARGIN if len(in_view[0]) <= MOST_INPUTS_ON_TWO_LINES else _ONE_LINE_MARGIN
    first_x = margin * look.value + sides[0] / 2
    outputs_left = area.width() - look.px(_OUTPUTS_WIDTH)
    last_x = outputs_left + sides[0] / 2

    columns = []
    for depth, indices in enumerate(in_view):
        side = sides[depth]
        size = QSizeF(side, side)
        left = first_x + (last_x - first_x) * depth / last_depth - side / 2
        middle = area.top() + heights[depth] / 2
        if depth == last_depth:
            left = outputs_left
            height = min(_spacing(look, len(indices), area.height()) - 2, look.px(_TALLEST_OUTPUT))
            size = QSizeF(look.px(_OUTPUTS_WIDTH) * _LOGIT_SPAN[1], height)
        elif depth > 0 and is_deep(sizes):
            # The units move up to make room for the values below them.
            middle -= look.px(8)
        spacing = _spacing(look, len(indices), heights[depth])
        first_top = middle - (len(indices) - 1) * spacing / 2 - size.height() / 2
        nodes = []
        for place, index in enumerate(indices):
            rect = QRectF(QPointF(left, first_top + place * spacing), size)
            # On whole pixels, the squares' outlines are sharp.
            rect = QRectF(rect.toRect())
            value_box = None
            if 0 < depth < last_depth and not is_deep(sizes):
                value_box = _value_box(look, rect, spacing, room=(last_x - first_x) / last_depth - side)
            nodes.append(Node(depth, index, rect, value_box))
        columns.append(nodes)
    return columns


def is_roomy(look: Look, square: QRectF) -> bool:
    """Whether a unit's square is large enough to have its value written inside it."""
    return square.width() >= _ROOMY_TILE * look.value


def _value_box(look: Look, square: QRectF, spacing: float, room: float) -> QRectF | None:
    """The box beside a small square for its value, unless it would take too much of its edges' `room`."""
    width = round((NAME_WIDTH + _VALUE_WIDTH) * look.value)
    height = round(min(VALUE_HEIGHT * look.value + look.px(4), square.height()))
    if (
        is_roomy(look, square)
        or spacing < VALUE_HEIGHT * look.value
        or room < width + look.px(_SHORTEST_EDGES)
    ):
        return None
    return QRectF(square.right() + look.px(2), round(square.center().y() - height / 2), width, height)


def box_of_more(look: Look, nodes: list[Node], area: QRectF, layers: int) -> QRectF:
    """The place under a hidden layer for the words that say which of its units are in view."""
    width = min(_MORE_WIDTH * look.tiny, area.width() / (layers + 1))
    height = _MORE_HEIGHT * look.tiny
    return QRectF(nodes[0].rect.center().x() - width / 2, area.bottom() - height, width, height)


def _most_in_view(look: Look, sizes: tuple[int, ...], depth: int, height: float) -> int:
    if depth == 0:
        return INPUTS_IN_VIEW
    if depth == len(sizes) - 1:
        return MAX_SHOWN_CLASSES
    if is_deep(sizes):
        return _FEW_UNITS
    hidden_layers = len(sizes) - 2
    has_room = hidden_layers <= 2 and height > _MANY_UNITS * VALUE_HEIGHT * look.value
    if has_room and max(sizes[depth - 1], sizes[depth + 1]) <= _WIDEST_NEIGHBOUR:
        return _MANY_UNITS
    return _USUAL_UNITS


def _spacing(look: Look, count: int, height: float) -> float:
    """The distance from the middle of one unit to that of the next below it."""
    return min(height / count, look.px(_LARGEST_SPACING))


def _tile_side(look: Look, sizes: tuple[int, ...], count: int, height: float) -> float:
    gap = look.px(2 if count > _USUAL_UNITS else 6)
    hidden_layers = min(len(sizes) - 2, DEEP)
    return min(_spacing(look, count, height) - gap, look.px(_LARGEST_TILES[hidden_layers]))
