"""Tracing the lines along which grids of values are zero.

A line is an array of points (x, y), and a row of NaN stands between one line and the next.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Flags, Floats

_PEN_UP: Floats = np.full((1, 2), np.nan)


def zero_lines(grids: NDArray[Any]) -> Floats:
    """Where any of some grids of values crosses zero. They have the shape (grids, rows, columns).

    Each grid covers the unit square, from its bottom row up. They are all traced at once, stacked one above
    the other, because for a small grid it takes longer to begin than to trace.
    """
    count, rows, columns = grids.shape
    # A spare row over each grid is masked, so that no line leads from one grid into the next.
    stacked = np.full((count, rows + 1, columns), -1.0)
    stacked[:, :rows] = grids
    values = stacked.reshape(-1, columns)
    wanted = _rows_around_the_positive(values)
    if np.count_nonzero(wanted) < 2:
        return np.empty((0, 2))
    x, y = _unit_grid(rows, columns)
    row_in_its_grid = np.flatnonzero(wanted) % (rows + 1)
    is_spare = np.repeat(row_in_its_grid[:, None] == rows, columns, axis=1)
    # The first page draws no contours, so the launch does not wait for this import.
    import contourpy

    # The generator is built directly, since contourpy's factory takes longer to check a small grid than to
    # trace it.
    generator = contourpy.SerialContourGenerator(
        x[row_in_its_grid],
        y[row_in_its_grid],
        values[wanted],
        is_spare,
        corner_mask=False,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
        line_type=contourpy.LineType.ChunkCombinedNan,
        fill_type=contourpy.FillType.OuterOffset,
    )
    points = generator.lines(0)[0][0]
    if points is None:
        return np.empty((0, 2))
    return np.concatenate([np.asarray(points), _PEN_UP])


def _rows_around_the_positive(values: Floats) -> Flags:
    """The rows in which a line can lie: those with a positive value, and their neighbours.

    Where rows are left out, the two that then meet have no positive value, so no line runs between them.
    """
    has_positive = np.asarray((values > 0).any(axis=1))
    wanted: Flags = np.array(has_positive)
    wanted[1:] |= has_positive[:-1]
    wanted[:-1] |= has_positive[1:]
    return wanted


@lru_cache(maxsize=4)
def _unit_grid(rows: int, columns: int) -> tuple[Floats, Floats]:
    """The x and the y of each place of a grid over the unit square, with one spare row above it."""
    x, y = np.meshgrid(np.linspace(0, 1, columns), np.arange(rows + 1) / (rows - 1))
    return x, y
