"""The colours of a model's regions, and of a unit's activations."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from explorer.arrays import Floats
from explorer.topics.training.regions import Regions
from explorer.ui.style.look import Look

# An array whose last axis is red, green, blue and alpha.
Colours = NDArray[np.uint8]
# How many tints of each colour there are.
_LEVELS = 64
# How much of a class's colour the faintest and the strongest tints have.
_FAINTEST = 0.05
_STRONGEST_AMONG_CLASSES = 0.42
_STRONGEST_ALONE = 0.75


def region_colours(look: Look, regions: Regions, one_class: bool = False) -> Colours:
    """A colour for each place of the regions' grid. One class by itself can have stronger tints."""
    if regions.classes is None:
        return _activation_colours(look, regions.strengths)
    strongest = _STRONGEST_ALONE if one_class else _STRONGEST_AMONG_CLASSES
    levels = (regions.strengths * (_LEVELS - 1)).astype(np.intp)
    return _class_tints(look, strongest).take(regions.classes * _LEVELS + levels, axis=0)


def activation_image(look: Look, shares: Floats) -> QImage:
    """A picture of a grid of values from −1 to 1. The grid's first row is the bottom of the picture."""
    rows, columns = shares.shape
    colours = _activation_colours(look, shares[::-1])
    image = QImage(colours.tobytes(), columns, rows, QImage.Format.Format_RGBX8888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def activation_images(look: Look, grids: Floats) -> list[QImage]:
    """The same for several grids at once, which is much quicker than for each by itself."""
    count, rows, columns = grids.shape
    # The last grid goes at the bottom of one tall picture, so that the first is at its top.
    tall = activation_image(look, grids[::-1].reshape(count * rows, columns))
    return [tall.copy(0, index * rows, columns, rows) for index in range(count)]


def _activation_colours(look: Look, shares: Floats) -> Colours:
    levels = ((shares + 1) * _LEVELS + 0.5).astype(np.intp)
    return _signed_tints(look).take(levels, axis=0)


@lru_cache(maxsize=8)
def _class_tints(look: Look, strongest: float) -> Colours:
    """The tints of the first class from faint to strong, then those of the second, and so on."""
    shares = np.linspace(_FAINTEST, strongest, _LEVELS)
    return _as_table([look.pale(colour, share) for colour in look.classes for share in shares])


@lru_cache(maxsize=4)
def _signed_tints(look: Look) -> Colours:
    """The tints from the most negative value, through zero, to the most positive."""
    shares = np.linspace(-_STRONGEST_ALONE, _STRONGEST_ALONE, 2 * _LEVELS + 1)
    return _as_table([look.signed_tint(share) for share in shares])


def _as_table(colours: list[QColor]) -> Colours:
    return np.array([colour.getRgb() for colour in colours], np.uint8)
