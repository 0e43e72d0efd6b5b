"""Tracing the lines along which a grid of values is zero.

A line is an array of points (x, y), and a row of NaN stands between one line and the next.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats

_PEN_UP: Floats = np.full((1, 2), np.nan)


def zero_lines(values: NDArray[Any]) -> Floats:
    """Where a grid of values crosses zero. The grid covers the unit square, from its bottom row up."""
    part = _around_the_positive(values)
    if part is None:
        return np.empty((0, 2))
    x, y = _unit_grid(*values.shape)
    # The first page draws no contours, so the launch does not wait for this import.
    import contourpy

    # The generator is built directly, since contourpy's factory takes longer to check a small grid than to
    # trace it.
    generator = contourpy.SerialContourGenerator(
        x[part],
        y[part],
        values[part],
        np.ma.nomask,  # type: ignore[arg-type]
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


def _around_the_positive(values: NDArray[Any]) -> tuple[slice, slice] | None:
    """The rows and columns in which a line can lie: those with a positive value, and their neighbours."""
    is_positive = values > 0
    rows = np.flatnonzero(is_positive.any(axis=1))
    columns = np.flatnonzero(is_positive.any(axis=0))
    if len(rows) == 0:
        return None
    return slice(max(rows[0] - 1, 0), rows[-1] + 2), slice(max(columns[0] - 1, 0), columns[-1] + 2)


@lru_cache(maxsize=3)
def _unit_grid(rows: int, columns: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    x, y = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    return x, y
