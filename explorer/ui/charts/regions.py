"""A model's regions, or a unit's activation, as a picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from explorer.arrays import Floats
from explorer.topics.training.regions import Regions
from explorer.ui.style.look import Look

_LEVELS = 64
Pixels = NDArray[np.uint32]


def regions_image(look: Look, regions: Regions, strong: bool = False) -> QImage:
    """One class's probability is `strong`, having no others to be told from."""
    if regions.classes is None:
        return activation_image(look, regions.strengths)
    levels = regions.classes * _LEVELS + (regions.strengths * (_LEVELS - 1)).astype(np.intp)
    return _as_image(_class_tints(look, 0.75 if strong else 0.42).take(levels))


def activation_image(look: Look, shares: Floats) -> QImage:
    return _as_image(_signed_tints(look).take(((shares + 1) * _LEVELS + 0.5).astype(np.intp)))


def _as_image(pixels: Pixels) -> QImage:
    """The first row of the grid is the bottom of the picture."""
    rows, columns = pixels.shape
    return QImage(pixels[::-1].tobytes(), columns, rows, 4 * columns, QImage.Format.Format_RGB32).copy()


@lru_cache(maxsize=8)
def _class_tints(look: Look, strongest: float) -> Pixels:
    shares = np.linspace(0.05, strongest, _LEVELS)
    return np.array(
        [[look.pale(colour, share).rgb() for share in shares] for colour in look.classes], np.uint32
    )


@lru_cache(maxsize=4)
def _signed_tints(look: Look) -> Pixels:
    return np.array([look.signed_tint(s).rgb() for s in np.linspace(-0.75, 0.75, 2 * _LEVELS + 1)], np.uint32)
