"""A model's decisions over a rectangle of the plane: how to shade each place, and the boundary lines."""

import math
from functools import lru_cache
from itertools import combinations

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.nn.network import Network
from explorer.runs.inspection import layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work, slices
from explorer.topics.training.contours import zero_lines
from explorer.topics.training.plane import Plane, flattened
from explorer.values import Record

# The most data points that a map draws.
MAX_DRAWN = 3000
_GOLDEN_SHARE = (5**0.5 - 1) / 2
# So many places are shaded or traced at a time. A figure has over a million.
_BLOCK = 50_000
# The multiplications that a grid may cost if it is computed for every frame.
_COARSE_WORK = 60_000_000
# The side of a coarse grid's cell, in pixels. Boundaries are found within the cells, and soft shades hide
# their edges. A map that is larger than usual has larger cells instead of more.
_CELL_FOR_HARD_EDGES = 4
_USUAL_CELL = 6
_CELL_FOR_A_LINEAR_MODEL = 9
_USUAL_MAP_PIXELS = 430
_USUAL_CLASSES = 3
_COARSEST_SIDE = 24
# Weights that change by this share of the largest move a boundary by a fraction of a pixel.
_UNSEEN_CHANGE = 1e-3
# An exponential of less than this would not show, and is slow in float32.
_LOWEST_EXPONENT = -30


def drawn_points(count: int, most: int = MAX_DRAWN) -> Indices:
    """The indices of the points that are drawn: all of them, or a fixed sample of about `most`."""
    if count <= most:
        return np.arange(count)
    # Steps of the golden ratio never fall in step with the order of the classes.
    shares = np.arange(most) * _GOLDEN_SHARE % 1
    return np.unique((shares * count).astype(np.intp))


class Shading(Record, frozen=True):
    """What a map's colours show. By default, it is the winning class, more strongly where it is surer."""

    # The winning class at full strength everywhere.
    hard: bool = False
    # This one class's probability.
    only_class: int | None = None
    # The activation of the unit at this (layer, index).
    unit: tuple[int, int] | None = None


class Regions(Record, frozen=True, eq=False):
    """A grid of shades over a rectangle, from its bottom row up, and the boundaries between the classes."""

    bounds: Bounds
    # Whose colour each place takes, and how strongly, from 0 to 1.
    # A unit's activation has no classes, and a strength from −1 to 1.
    classes: Indices | None
    strengths: Floats
    # Points in data units, with a NaN between one line and the next.
    boundaries: Floats


class _Ranking(Record, frozen=True, eq=False):
    """For each place, the winning class, its logit and the runner-up's logit."""

    winner: Indices
    best: Floats
    second: Floats


def coarse_side(network: Network, shading: Shading, pixels: float) -> int:
    """How many places along each side a grid has, if it is computed for every frame of a map this long."""
    if shading.hard:
        cell = _CELL_FOR_HARD_EDGES
    elif len(network.layers) == 1:
        cell = _CELL_FOR_A_LINEAR_MODEL
    else:
        cell = _USUAL_CELL
    # Each class has its own logits and its own boundary to trace, so many classes get larger cells.
    widening = max(network.sizes[-1] / _USUAL_CLASSES, 1) ** 0.25
    wanted = round(min(pixels, _USUAL_MAP_PIXELS) / (cell * widening))
    affordable = math.isqrt(_COARSE_WORK // len(network.parameters))
    return max(min(wanted, affordable), _COARSEST_SIDE)


def looks_the_same(first: Network, second: Network) -> bool:
    """Whether two linear models are so close that a map of all the data would not tell them apart."""
    if len(first.layers) > 1 or first.sizes != second.sizes:
        return False
    change = np.abs(second.parameters - first.parameters).max()
    return bool(change <= _UNSEEN_CHANGE * np.abs(first.parameters).max())


@lru_cache(maxsize=4)
def grid_inputs(plane: Plane, bounds: Bounds, columns: int, rows: int) -> Floats:
    """The network's inputs for a grid of places on the plane, one column for each."""
    return plane.inputs(bounds.grid(columns, rows))


def compute_regions(
    network: Network, plane: Plane, bounds: Bounds, size: tuple[int, int], shading: Shading
) -> Work[Regions]:
    """Run a network over a grid of (columns, rows) places, and work out its shades and its boundaries."""
    columns, rows = size
    inputs = grid_inputs(plane, bounds, columns, rows)
    layers = [-1] if shading.unit is None else [-1, shading.unit[0]]
    z, *hidden = yield from layer_values(plane.folded(network), inputs, layers)
    ranking = yield from _rank(z)
    classes = None
    if shading.unit is None:
        strengths = yield from _class_strengths(z, ranking, shading)
        classes = ranking.winner.reshape(rows, columns)
        if shading.only_class is not None:
            classes = np.full_like(classes, min(shading.only_class, len(z) - 1))
    else:
        strengths = relative(hidden[0][shading.unit[1]])
    lines = yield from _boundaries(z, ranking, rows)
    spans = (bounds.right - bounds.left, bounds.top - bounds.bottom)
    boundaries = (bounds.left, bounds.bottom) + lines * spans
    return Regions(bounds, classes, strengths.reshape(rows, columns), boundaries)


def _rank(z: Floats) -> Work[_Ranking]:
    """Find the two largest logits of each place, in one pass through the classes."""
    winner = np.zeros(z.shape[1], np.intp)
    best = z[0].copy()
    second = np.full_like(best, -np.inf)
    for index in range(1, len(z)):
        winner[z[index] > best] = index
        np.maximum(second, np.minimum(best, z[index]), out=second)
        np.maximum(best, z[index], out=best)
        yield
    return _Ranking(winner, best, second)


def _class_strengths(z: Floats, ranking: _Ranking, shading: Shading) -> Work[Floats]:
    """How strongly to shade each place, from 0 to 1."""
    strengths = np.ones_like(ranking.best)
    if shading.hard and shading.only_class is None:
        return strengths
    K = len(z)
    for part in slices(len(strengths), _BLOCK):
        # This is softmax. With the largest logit taken away, the winner's exponential is 1.
        exponentials = np.exp(np.maximum(z[:, part] - ranking.best[part], _LOWEST_EXPONENT))
        total = exponentials.sum(axis=0)
        if shading.only_class is None:
            # The winner's probability, 1 / total, is stretched so that an even guess of 1/K has no shade.
            strengths[part] = (K / total - 1) / (K - 1)
        else:
            strengths[part] = exponentials[min(shading.only_class, K - 1)] / total
        yield
    return strengths


def _boundaries(z: Floats, ranking: _Ranking, rows: int) -> Work[Floats]:
    """The lines, on the unit square, along which a class's lead over its strongest rival is zero."""
    lines: list[Floats] = [np.empty((0, 2))]
    winning_classes = np.flatnonzero(np.bincount(ranking.winner))
    # The last region's edges all belong to other regions too.
    traced = winning_classes[:-1]
    classes_at_a_time = max(_BLOCK // len(ranking.winner), 1)
    for part in slices(len(traced), classes_at_a_time):
        yield
        classes = traced[part]
        rivals = np.where(ranking.winner == classes[:, None], ranking.second, ranking.best)
        leads = z[classes] - rivals
        lines.append(zero_lines(leads.reshape(len(classes), rows, -1)))
    return np.concatenate(lines)


def relative(h: Floats) -> Floats:
    """Each row as a share of its own largest size."""
    return np.asarray(h / np.maximum(np.abs(h).max(axis=-1, keepdims=True), 1e-20))


def pair_lines(snapshot: Snapshot, plane: Plane, bounds: Bounds) -> tuple[Floats, Floats]:
    """The linear model's lines zᵢ = zⱼ, and the gradient of each of its logits.

    The gradients are for a rectangle whose width and height are both 1, with its middle at the origin.
    """
    middle = np.array([bounds.left + bounds.right, bounds.bottom + bounds.top]) / 2
    spans = np.array([bounds.right - bounds.left, bounds.top - bounds.bottom])
    z = snapshot.values_at("linear", tuple(plane.lifted(middle[None])[0]))[-1]
    W, _ = snapshot.networks["linear"].layers[0]
    gradients = flattened(W / plane.encoder.scale, plane.axes) * spans
    lines: list[Floats] = [np.empty((0, 2))]
    for i, j in combinations(range(len(z)), 2):
        gap = z[i] - z[j]
        normal = gradients[i] - gradients[j]
        length = float(np.hypot(*normal))
        # The line is |gap| / length from the middle, so any other would miss the rectangle.
        if abs(gap) < length:
            across, up = normal / length
            nearest = np.array([across, up]) * (-gap / length)
            along = np.array([-up, across])
            line = np.array([nearest - along, nearest + along, [np.nan, np.nan]])
            lines.append(middle + line * spans)
    return np.vstack(lines), gradients
