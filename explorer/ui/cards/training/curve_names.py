"""Writing a curve's name near its end, where no curve runs through it."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import RIGHT
from explorer.ui.style.fonts import text_width

# How far above or below the curve's end a name may stand, as multiples of the size of its type.
_GAPS = (0.15, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8)
# How far to the side of the end it may stand, in the same units.
_INDENTS = (0.6, 2, 4)
_LINE_HEIGHT = 1.2
# The places along a name, as shares of its width, at which it is checked for curves.
_CHECKS = np.linspace(0, 1, 24)


class CurveName(NamedTuple):
    """A name in two parts, which go on one line if they can and otherwise on two."""

    first_part: str
    second_part: str
    # The pixel at which the curve ends.
    end: QPointF
    colour: QColor
    size: int
    bold: bool


class _Place(NamedTuple):
    box: QRectF
    text: str
    # How many of the checks along the box meet a curve.
    crossings: int


def write_name(ink: Ink, labels: Labels, name: CurveName, curves: list[Floats]) -> None:
    """Write a name at the nearest free place that none of the curves, given in pixels, runs through.

    If there is no such place, it takes the least crossed one and hides the curves behind it.
    """
    crossed: list[_Place] = []
    for lines in ([f"{name.first_part} {name.second_part}"], [name.first_part, name.second_part]):
        for place in _places(name, lines, ink.rect, curves):
            if place.crossings:
                crossed.append(place)
            elif _write_if_free(ink, labels, name, place):
                return
    for place in sorted(crossed, key=lambda place: place.crossings):
        if _write_if_free(ink, labels, name, place):
            return


def _write_if_free(ink: Ink, labels: Labels, name: CurveName, place: _Place) -> bool:
    box = place.box
    if not labels.place(box.width(), box.height(), [box.center()]):
        return False
    if place.crossings:
        ink.canvas.box(box, ink.look.colours.card, radius=3)
    ink.canvas.write(box, place.text, name.size, name.colour, RIGHT, name.bold)
    return True


def _places(name: CurveName, lines: list[str], within: QRectF, curves: list[Floats]) -> Iterator[_Place]:
    """Boxes for these lines beside the curve's end, above and below it, the nearest first."""
    width = max(text_width(line, name.size, name.bold) for line in lines) + 4
    height = name.size * _LINE_HEIGHT * len(lines)
    before_the_end = name.end.x() - width - name.size * _INDENTS[0]
    is_early = before_the_end < within.left()
    lefts = [before_the_end]
    if is_early:
        # Early in a run there is no room before the end, so the name goes after it.
        last_left = max(within.right() - width, within.left())
        lefts = [min(name.end.x() + indent * name.size, last_left) for indent in _INDENTS]
        lefts.append(within.left())
    spans = {left: _spans_of(curves, left, width) for left in lefts}
    for gap in _GAPS:
        above = name.end.y() - gap * name.size - height
        below = name.end.y() + gap * name.size
        tops = (below, above) if is_early else (above, below)
        for top, (left, (curve_top, curve_bottom)) in product(tops, spans.items()):
            if 0 <= top <= within.bottom() - height:
                crossings = np.count_nonzero((top < curve_bottom) & (curve_top < top + height))
                yield _Place(QRectF(left, top, width, height), "\n".join(lines), int(crossings))


def _spans_of(curves: list[Floats], left: float, width: float) -> tuple[Floats, Floats]:
    """The top and the bottom of each curve between one check and the next. They are NaN beyond its ends.

    A steep curve can pass through a name between two checks, so its height at the checks is not enough.
    """
    checked_x = left + width * _CHECKS
    y = np.array([np.interp(checked_x, curve[:, 0], curve[:, 1], math.nan, math.nan) for curve in curves])
    return np.fmin(y[:, :-1], y[:, 1:]), np.fmax(y[:, :-1], y[:, 1:])
