"""A model's decisions over a rectangle, as a picture and its boundary lines."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.runs.inspection import float32_inputs, layer_values
from explorer.runs.work import Work
from explorer.ui.theme import Look, colours, look, mixed, signed_tint

_LEVELS = 64
_STRONGEST = 0.42
Pixels = NDArray[np.uint32]


@dataclass(frozen=True)
class Shading:
    """Soft or hard regions, or else one class's probability, or one unit's (layer, index) activation."""

    hard: bool = False
    only_class: int | None = None
    unit: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class Regions:
    bounds: Bounds
    image: QImage
    # Points in data units, with a NaN between one line and the next.
    boundaries: Floats


_grid_points = lru_cache(maxsize=3)(Bounds.grid)


@lru_cache(maxsize=3)
def grid_inputs(encoder: Encoder, bounds: Bounds, columns: int, rows: int) -> Floats:
    return float32_inputs(encoder, _grid_points(bounds, columns, rows))


def compute_regions(
    network: Network, encoder: Encoder, bounds: Bounds, size: tuple[int, int], shading: Shading
) -> Work[Regions]:
    columns, rows = size
    layers = [-1] if shading.unit is None else [-1, shading.unit[0]]
    z, *hidden = yield from layer_values(network, grid_inputs(encoder, bounds, columns, rows), layers)
    # The best logit, its class and the runner-up, in one pass.
    best, second, winner = z[0].copy(), np.full_like(z[0], -np.inf), np.zeros(z.shape[1], np.intp)
    for index in range(1, len(z)):
        winner[z[index] > best] = index
        np.maximum(second, np.minimum(best, z[index]), out=second)
        np.maximum(best, z[index], out=best)
    yield
    pixels = (
        _class_pixels(z, best, winner, shading)
        if shading.unit is None
        else activation_pixels(hidden[0][shading.unit[1]])
    )
    x, y = _grid_points(bounds, columns, rows).T.reshape(2, rows, columns)
    lines: list[Floats] = [np.empty((0, 2))]
    # The last region's edges all belong to other regions too.
    for index in np.flatnonzero(np.bincount(winner))[:-1]:
        yield
        lead = (z[index] - np.where(winner == index, second, best)).reshape(rows, columns)
        lines += _zero_lines(x, y, lead)
    return Regions(bounds, as_image(pixels.reshape(rows, columns)), np.vstack(lines))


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


def _class_pixels(z: Floats, best: Floats, winner: NDArray[np.intp], shading: Shading) -> Pixels:
    tints = _class_tints(look())
    if shading.hard and shading.only_class is None:
        return np.asarray(tints[:, -1].take(winner))
    exponentials = np.exp(np.maximum(z - best, -30))
    total = exponentials.sum(axis=0)
    if shading.only_class is not None:
        index = min(shading.only_class, len(z) - 1)
        ramp = _ramp(look().classes[index].rgb(), look())
        return _coloured(ramp, exponentials[index] / total * (_LEVELS - 1))
    confidence = (len(z) / total - 1) / (len(z) - 1)
    return _coloured(tints, winner * _LEVELS + confidence.clip(min=0) * (_LEVELS - 1))


def activation_pixels(a: Floats) -> Pixels:
    """Each row is scaled by its own largest value."""
    size = np.maximum(np.abs(a).max(axis=-1, keepdims=True), 1e-20)
    return _coloured(_signed_tints(look()), (a / size + 1) * _LEVELS + 0.5)


def _coloured(tints: Pixels, levels: Floats) -> Pixels:
    return np.asarray(tints.take(levels.astype(np.intp)))


def as_image(pixels: Pixels) -> QImage:
    """The first row of the grid is the bottom of the picture."""
    rows, columns = pixels.shape
    return QImage(pixels[::-1].tobytes(), columns, rows, 4 * columns, QImage.Format.Format_RGB32).copy()


@lru_cache(maxsize=32)
def _ramp(rgb: int, _: Look, strongest: float = 0.75) -> Pixels:
    shares = np.linspace(0.05, strongest, _LEVELS)
    return np.array([mixed(colours().card, QColor(rgb), share).rgb() for share in shares], np.uint32)


@lru_cache(maxsize=4)
def _class_tints(current: Look) -> Pixels:
    return np.array([_ramp(colour.rgb(), current, _STRONGEST) for colour in current.classes])


@lru_cache(maxsize=4)
def _signed_tints(_: Look) -> Pixels:
    return np.array(
        [signed_tint(share).rgb() for share in np.linspace(-0.75, 0.75, 2 * _LEVELS + 1)], np.uint32
    )
