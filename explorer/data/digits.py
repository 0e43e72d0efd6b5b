"""Handwritten digits as small grey pictures, and drawings turned into pictures of the same kind.

A stroke is an array of (x, y) points with y downwards. The frame of a picture runs from 0 to 1 both ways.
"""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.data.dataset import Dataset
from explorer.notation.symbols import input_symbols
from explorer.resources import ASSETS

# A picture has SIDE × SIDE pixels, and the stored ones have this many levels of grey.
SIDE = 14
GREYS = 16
# These are shares of the frame. MNIST's digits were framed like this, and a model knows no other kind.
_DIGIT_SIZE = 20 / 28
_PEN_WIDTH = 0.1
_FRAME_CENTRE = 0.5
# Ink is laid on a grid twice as fine as the picture.
_FINE_SIDE = 2 * SIDE
# These keep a single dot, which has no size and no length, from causing a division by zero.
_SMALLEST_SIZE = 1e-9
_SMALLEST_SQUARED_LENGTH = 1e-12


def _fine_pixel_centres() -> Floats:
    """The (x, y) of each pixel of the fine grid, row by row."""
    rows, columns = np.indices((_FINE_SIDE, _FINE_SIDE))
    corners = np.stack([columns.ravel(), rows.ravel()]).T
    return ((corners + 0.5) / _FINE_SIDE).astype(np.float32)


_PIXEL_CENTRES = _fine_pixel_centres()


def load_digits() -> tuple[Dataset, Flags]:
    """The digits, and flags that mark the test digits. Each pixel is a feature: 0 is paper and 1 is ink."""
    with np.load(ASSETS / "data" / "digits.npz") as file:
        pixels = file["greys"] / (GREYS - 1)
        labels = file["labels"].astype(np.intp)
        is_test = file["is_test"]
    return Dataset(pixels, labels, tuple("0123456789"), input_symbols(SIDE**2)), is_test


def as_picture(strokes: Sequence[Floats]) -> Floats:
    """A drawing as a picture of shape (SIDE, SIDE): cropped, scaled, drawn with one pen, and centred."""
    if not strokes:
        return np.zeros((SIDE, SIDE))
    framed = _framed(strokes)
    ink = _ink(framed)
    centre_of_mass = ink @ _PIXEL_CENTRES / ink.sum()
    centred = [stroke - centre_of_mass + _FRAME_CENTRE for stroke in framed]
    return halved(_ink(centred).reshape(_FINE_SIDE, _FINE_SIDE))


def halved(picture: Floats) -> Floats:
    """A picture of twice the side, shrunk to (SIDE, SIDE) by averaging each square of four pixels."""
    squares = picture.reshape(SIDE, 2, SIDE, 2)
    return np.asarray(squares.mean(axis=(1, 3), dtype=float))


def _framed(strokes: Sequence[Floats]) -> list[Floats]:
    """The strokes, moved to the middle of the frame and scaled to the size of a digit."""
    points = np.vstack(strokes)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    longer_side = np.ptp(points, axis=0).max()
    scale = (_DIGIT_SIZE - _PEN_WIDTH) / max(longer_side, _SMALLEST_SIZE)
    return [(stroke - middle) * scale + _FRAME_CENTRE for stroke in strokes]


def _ink(strokes: Sequence[Floats]) -> Floats:
    """How much of each fine pixel the pen covers, from 0 to 1."""
    pixels_inside_edge = (_PEN_WIDTH / 2 - _distances_to(strokes)) * _FINE_SIDE
    # A pixel whose centre is on the very edge of the pen's line is half covered.
    return np.asarray((pixels_inside_edge + 0.5).clip(0, 1))


def _distances_to(strokes: Sequence[Floats]) -> Floats:
    """The distance from each fine pixel to the nearest segment of any stroke."""
    starts = np.vstack(strokes).astype(np.float32)
    # Each stroke ends in a segment of no length, so a single dot is drawn too.
    segments = [np.diff(stroke, axis=0, append=stroke[-1:]) for stroke in strokes]
    dx, dy = np.vstack(segments, dtype=np.float32).T
    # From here on, an array has a row for each pixel and a column for each segment.
    x = _PIXEL_CENTRES[:, :1] - starts[:, 0]
    y = _PIXEL_CENTRES[:, 1:] - starts[:, 1]
    squared_lengths = np.maximum(dx**2 + dy**2, _SMALLEST_SQUARED_LENGTH)
    # The point of a segment that is nearest to the pixel lies this share of the way along it.
    along = ((x * dx + y * dy) / squared_lengths).clip(0, 1)
    squared_distances = (x - along * dx) ** 2 + (y - along * dy) ** 2
    return np.asarray(np.sqrt(squared_distances.min(axis=1)))
