"""Leaving out the corners of a line that are too slight to see.

A traced boundary or a finely sampled curve is mostly straight. Each corner takes time to draw, and many tiny
pieces look rougher than a few long ones. pyqtgraph's own downsampling would lose corners that do show.
"""

import numpy as np

from explorer.arrays import Floats, Indices

# How far, in pixels, a corner must stand out to be kept.
_SLIGHT = 0.1
# Each pass can drop every other corner.
_PASSES = 4


def visible_corners(pixels: Floats) -> Indices:
    """The indices of the points of a line that must be drawn. A row of NaN, which lifts the pen, is kept."""
    points = pixels[:, 0] + 1j * pixels[:, 1]
    indices = np.arange(len(points))
    for _ in range(_PASSES):
        before, corner, after = points[:-2:2], points[1:-1:2], points[2::2]
        # The imaginary part is twice the triangle's area. The real part is positive if the line goes on.
        turn = (corner - before).conj() * (after - corner)
        is_slight = (np.abs(turn.imag) <= _SLIGHT * np.abs(after - before)) & (turn.real >= 0)
        kept = np.ones(len(points), dtype=bool)
        kept[1:-1:2] = ~is_slight
        points = points[kept]
        indices = indices[kept]
    return indices
