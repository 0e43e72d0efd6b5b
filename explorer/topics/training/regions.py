"""A model's decisions over a rectangle: how to shade each place, and the boundary lines."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.maths.softmax import softmax
from explorer.nn.network import Network
from explorer.runs.inspection import layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work, slices
from explorer.topics.training.plane import Plane, flattened

MAX_DRAWN = 3000
# So many places are shaded at a time. A figure has over a million.
_BLOCK = 40_000


def drawn_points(count: int, most: int = MAX_DRAWN) -> Indices:
    """All of them, or a fixed subsample. The golden ratio keeps it from falling in step with the classes."""
    if count <= most:
        return np.arange(count)
    return np.unique((np.arange(most) * (5**0.5 - 1) / 2 % 1 * count).astype(np.intp))


@dataclass(frozen=True)
class Shading:
    """Soft or hard regions, or else one class's probability, or one unit's (layer, index) activation."""

    hard: bool = False
    only_class: int | None = None
    unit: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class Regions:
    bounds: Bounds
    # For each place of the grid, from the bottom row up: whose colour it takes, and how strongly.
    # A unit's activation has no classes, and a strength from −1 to 1.
    classes: Indices | None
    strengths: Floats
    # Points in data units, with a NaN between one line and the next.
    boundaries: Floats


_grid_points = lru_cache(maxsize=3)(Bounds.grid)


@lru_cache(maxsize=3)
def grid_inputs(plane: Plane, bounds: Bounds, columns: int, rows: int) -> Floats:
    return plane.inputs(_grid_points(bounds, columns, rows))


def compute_regions(
    network: Network, plane: Plane, bounds: Bounds, size: tuple[int, int], shading: Shading
) -> Work[Regions]:
    columns, rows = size
    layers = [-1] if shading.unit is None else [-1, shading.unit[0]]
    z, *hidden = yield from layer_values(
        plane.folded(network), grid_inputs(plane, bounds, columns, rows), layers
    )
    best, second, winner = z[0].copy(), np.full_like(z[0], -np.inf), np.zeros(z.shape[1], np.intp)
    strengths = np.empty_like(best)
    for part in slices(len(best), _BLOCK):
        _rank(z[:, part], best[part], second[part], winner[part])
        if shading.unit is None:
            strengths[part] = _class_strengths(z[:, part], best[part], shading)
        yield
    if shading.unit is None:
        only = shading.only_class
        classes = (winner if only is None else np.full_like(winner, min(only, len(z) - 1))).reshape(rows, -1)
    else:
        classes, strengths = None, relative(hidden[0][shading.unit[1]])
    x, y = _grid_points(bounds, columns, rows).T.reshape(2, rows, columns)
    lines: list[Floats] = [np.empty((0, 2))]
    # The last region's edges all belong to other regions too.
    for index in np.flatnonzero(np.bincount(winner))[:-1]:
        yield
        lead = (z[index] - np.where(winner == index, second, best)).reshape(rows, columns)
        lines += _zero_lines(x, y, lead)
    return Regions(bounds, classes, strengths.reshape(rows, columns), np.vstack(lines))


def _rank(z: Floats, best: Floats, second: Floats, winner: Indices) -> None:
    """Fill in the best logit, the runner-up and the best one's class, in one pass from the first class."""
    for index in range(1, len(z)):
        winner[z[index] > best] = index
        np.maximum(second, np.minimum(best, z[index]), out=second)
        np.maximum(best, z[index], out=best)


def _class_strengths(z: Floats, best: Floats, shading: Shading) -> Floats:
    if shading.hard and shading.only_class is None:
        return np.ones_like(best)
    # Smaller exponentials would not show, and are slow in float32.
    a = softmax(np.maximum(z - best, -30), axis=0)
    if shading.only_class is not None:
        return np.asarray(a[min(shading.only_class, len(z) - 1)])
    return np.asarray((len(z) * a.max(axis=0) - 1) / (len(z) - 1)).clip(min=0)


def relative(h: Floats) -> Floats:
    """Each row as a share of its own largest size."""
    return np.asarray(h / np.maximum(np.abs(h).max(axis=-1, keepdims=True), 1e-20))


def pair_lines(snapshot: Snapshot, plane: Plane, bounds: Bounds) -> tuple[Floats, Floats]:
    """Of the linear model: each line zᵢ = zⱼ, and the way each logit rises, in shares of the rectangle."""
    middle = ((bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2)
    spans = np.array([bounds.right - bounds.left, bounds.top - bounds.bottom])
    z = snapshot.values_at("linear", tuple(plane.lifted(np.array([middle]))[0]))[-1]
    slopes = flattened(snapshot.networks["linear"].layers[0][0] / plane.encoder.scale, plane.axes) * spans
    lines: list[Floats] = [np.empty((0, 2))]
    for i, j in combinations(range(len(z)), 2):
        normal = slopes[i] - slopes[j]
        length = float(np.hypot(*normal))
        if abs(z[i] - z[j]) < length:
            foot, along = -normal / length * (z[i] - z[j]) / length, normal[::-1] * (-1, 1) / length
            lines.append(middle + np.array([foot - along, foot + along, [np.nan, np.nan]]) * spans)
    return np.vstack(lines), slopes


def _zero_lines(x: NDArray[Any], y: NDArray[Any], values: NDArray[Any]) -> list[Floats]:
    # Built directly: contourpy's own factory takes longer to check a grid this small than to trace it.
    generator = contourpy.SerialContourGenerator(
        x,
        y,
        values,
        np.ma.nomask,  # type: ignore[arg-type]
        corner_mask=False,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
        line_type=contourpy.LineType.ChunkCombinedNan,
        fill_type=contourpy.FillType.OuterOffset,
    )
    points = generator.lines(0)[0][0]
    return [] if points is None else [np.asarray(points), np.full((1, 2), np.nan)]
