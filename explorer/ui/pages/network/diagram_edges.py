"""The edges of a network's diagram: their lines, their weights, and the dots that travel along them."""

import math
from collections import defaultdict
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from explorer.arrays import Floats
from explorer.topics.network.readings import Traffic
from explorer.topics.network.spelling import show_weight
from explorer.topics.remembered import remembered
from explorer.ui.charts.chart import Labels
from explorer.ui.pages.network.diagram_layout import Node
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width

# An edge has one of so many thicknesses, so that all edges of one kind are drawn at once.
_EDGE_LEVELS = 5
# Between two layers, more edges than this show their size by colour alone: thick ones would merge.
# Those into and out of the chosen unit stay thick.
_CROWDED = 30
# The places that a weight tries along its edge, as shares of the way from the chosen unit.
# The first lies clear of the places where the edges of a small network cross.
_WEIGHT_PLACES = (0.3, 0.55, 0.4)
# The radius of the largest dot, and of the largest in a crowded layer.
_DOT = 10
_CROWDED_DOT = 6
# An edge that carries less than this share of the most has no dot.
_LEAST_TRAFFIC = 0.02


class _Edge(NamedTuple):
    """The line of one weight. It stands out if it leads into or out of the chosen unit."""

    line: QLineF
    stands_out: bool
    is_thin: bool


class _EdgeKind(NamedTuple):
    """How an edge is drawn. Sorted, the heavy ones come after the light, and the chosen unit's last."""

    stands_out: bool
    size: int
    level: int
    is_thin: bool


def edge_levels(edges: list[Floats], columns: list[list[Node]]) -> list[int]:
    """Each edge's signed thickness, from its share of its layer's largest. Only a 0 has none."""
    levels = []
    for shares, (sources, targets) in zip(edges, pairwise(columns), strict=True):
        in_view = shares[targets[0].index : targets[-1].index + 1, sources[0].index : sources[-1].index + 1]
        away_from_zero = in_view * _EDGE_LEVELS + np.sign(in_view) * 0.49
        levels += np.rint(away_from_zero).astype(int).ravel().tolist()
    return levels


@remembered
def _edges_of(columns: list[list[Node]], chosen: tuple[int, int]) -> list[_Edge]:
    """Every edge in view, layer by layer, and within a layer target by target."""
    edges = []
    for sources, targets in pairwise(columns):
        is_crowded = len(sources) * len(targets) > _CROWDED
        for target, source in product(targets, sources):
            stands_out = chosen in ((source.depth, source.index), (target.depth, target.index))
            line = QLineF(source.exit, target.entrance)
            edges.append(_Edge(line, stands_out, is_thin=is_crowded and not stands_out))
    return edges


def paint_edges(
    canvas: Canvas, columns: list[list[Node]], levels: list[int], chosen: tuple[int, int]
) -> None:
    """Paint an edge for each weight. `chosen` is the depth and the index of the chosen unit."""
    look = canvas.look
    lines: dict[tuple[bool, int, int, bool], list[QLineF]] = defaultdict(list)
    for (line, stands_out, is_thin), level in zip(_edges_of(columns, chosen), levels, strict=True):
        lines[stands_out, abs(level), level, is_thin].append(line)
    for key in sorted(lines):
        kind = _EdgeKind(*key)
        strength = 0.55 + 0.09 * kind.size if kind.stands_out else 0.24 + 0.08 * kind.size
        colour = look.signed_tint(math.copysign(strength, kind.level)) if kind.level else look.colours.track
        canvas.setPen(canvas.stroke(colour, 1 if kind.is_thin else 0.9 + 0.6 * kind.size))
        canvas.drawLines(lines[key])


def write_weights(
    canvas: Canvas, labels: Labels, columns: list[list[Node]], weights: list[Floats], chosen: tuple[int, int]
) -> None:
    """Write the weights on the edges into and out of the chosen unit, unless those are crowded."""
    look = canvas.look
    for W, (sources, targets) in zip(weights, pairwise(columns), strict=True):
        if W.size > _CROWDED:
            continue
        for source, target in product(sources, targets):
            # The line leads away from the chosen unit.
            if (source.depth, source.index) == chosen:
                line = QLineF(source.exit, target.entrance)
            elif (target.depth, target.index) == chosen:
                line = QLineF(target.entrance, source.exit)
            else:
                continue
            text = show_weight(float(W[target.index, source.index]))
            width = text_width(text, look.value) + look.px(10)
            box = labels.place(width, look.value * 1.3, map(line.pointAt, _WEIGHT_PLACES))
            if box:
                canvas.box(box, look.colours.card, canvas.stroke(look.colours.faint), 5)
                canvas.write(box, text, look.value, align=CENTRE)


def paint_traffic(canvas: Canvas, columns: list[list[Node]], traffic: Traffic) -> None:
    """Paint a dot on each edge of one layer, with an area in proportion to what that edge carries."""
    look = canvas.look
    sources = columns[traffic.layer]
    targets = columns[traffic.layer + 1]
    largest = _CROWDED_DOT if len(sources) * len(targets) > _CROWDED else _DOT
    colour = look.colours.ink if traffic.derivatives is None else look.colours.warning
    for source in sources:
        shares = [abs(float(traffic.shares[target.index, source.index])) for target in targets]
        if traffic.derivatives is not None and traffic.position < 0:
            # What has gathered at the unit shrinks to the share that its derivative lets through.
            shrunk = min(-2 * traffic.position, 1)
            passed = 1 + shrunk * (float(traffic.derivatives[source.index]) - 1)
            centre = source.exit + QPointF(look.px(largest), 0)
            canvas.disc(centre, largest * math.sqrt(max(shares) * passed), colour)
            continue
        for target, share in zip(targets, shares, strict=True):
            if share > _LEAST_TRAFFIC:
                centre = QLineF(source.exit, target.entrance).pointAt(traffic.position)
                canvas.disc(centre, largest * math.sqrt(share), colour)
