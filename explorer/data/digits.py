"""Handwritten digits as small grey pictures, and drawings turned into pictures of the same kind."""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.data.dataset import Dataset
from explorer.notation.symbols import input_symbols
from explorer.resources import ASSETS

SIDE = 14
GREYS = 16
# As shares of the frame. MNIST's digits were framed like this, and a model knows no other kind.
_DIGIT_SIZE, _PEN_WIDTH = 20 / 28, 0.1
# Ink is laid on a grid twice as fine as the picture.
_FINE = 2 * SIDE
_CENTRES = ((np.indices((_FINE, _FINE))[::-1].reshape(2, -1).T + 0.5) / _FINE).astype(np.float32)


def load_digits() -> tuple[Dataset, Flags]:
    """Each pixel is a feature, from 0 for paper to 1 for ink. The flags mark the test digits."""
    with np.load(ASSETS / "data" / "digits.npz") as file:
        pixels, labels = file["greys"] / (GREYS - 1), file["labels"].astype(np.intp)
        return Dataset(pixels, labels, tuple("0123456789"), input_symbols(SIDE**2)), file["is_test"]


def as_picture(strokes: Sequence[Floats]) -> Floats:
    """Strokes of (x, y) points, with y downwards: cropped, scaled, drawn with one pen, and centred."""
    if not strokes:
        return np.zeros((SIDE, SIDE))
    points = np.vstack(strokes)
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max()
    scale = (_DIGIT_SIZE - _PEN_WIDTH) / max(size, 1e-9)
    framed = [(stroke - middle) * scale + 0.5 for stroke in strokes]
    ink = _ink(framed)
    centre_of_mass = ink @ _CENTRES / ink.sum()
    return halved(_ink([stroke - centre_of_mass + 0.5 for stroke in framed]).reshape(_FINE, _FINE))


def halved(picture: Floats) -> Floats:
    return np.asarray(picture.reshape(SIDE, 2, SIDE, 2).mean(axis=(1, 3), dtype=float))


def _ink(strokes: Sequence[Floats]) -> Floats:
    """How much of each fine pixel the pen covers, from its distance to the nearest piece of a stroke."""
    starts = np.vstack(strokes).astype(np.float32)
    # Each stroke ends in a piece of no length, so a single dot is drawn too.
    dx, dy = np.vstack(
        [np.diff(stroke, axis=0, append=stroke[-1:]) for stroke in strokes], dtype=np.float32
    ).T
    x, y = _CENTRES[:, :1] - starts[:, 0], _CENTRES[:, 1:] - starts[:, 1]
    along = ((x * dx + y * dy) / np.maximum(dx**2 + dy**2, 1e-12)).clip(0, 1)
    distance = np.sqrt(((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=1))
    return np.asarray(((_PEN_WIDTH / 2 - distance) * _FINE + 0.5).clip(0, 1))
