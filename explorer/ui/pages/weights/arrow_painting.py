"""The marks on a map of arrows: the regions' colours, the names of the tips, and a boundary's right angle."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.maths.softmax import softmax
from explorer.notation.formula import Line
from explorer.topics.weights.linear import BIAS, INPUTS, logits, tie_line
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.regions import Colours
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import draw_line, line_width

# The colours are worked out at so many places along each side, and stretched smoothly between them.
_GRID_SIDE = 56
_REGION_TINT = 0.3
_NAME_SIZE = 23
_NAME_GAP = 18
# The angles by which a name may turn away from its best direction, to find a free place.
_TURNS = [math.radians(degrees) for degrees in (0, 45, -45, 90, -90, 135, -135)]
_RIGHT_ANGLE_SIDE = 14


def probability_colours(look: Look, model: Floats, bounds: Bounds) -> Colours:
    """A grid of colours, in which each place mixes the classes' tints by their probabilities."""
    A = softmax(logits(model, bounds.grid(_GRID_SIDE, _GRID_SIDE).T), axis=0)
    tints = np.array([look.pale(colour, _REGION_TINT).getRgb() for colour in look.classes[: len(model)]])
    colours: Colours = (A.T @ tints + 0.5).astype(np.uint8)
    return colours.reshape(_GRID_SIDE, _GRID_SIDE, -1)


def length_of(vector: QPointF) -> float:
    return math.hypot(vector.x(), vector.y())


def square_around(centre: QPointF, reach: float) -> QRectF:
    return QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)


def squares_along(start: QPointF, end: QPointF, reach: float) -> list[QRectF]:
    """A few small squares on a line, which keep names off it."""
    return [square_around(start + (end - start) * share, reach) for share in (0.25, 0.5, 0.75, 1)]


def write_name(ink: Ink, labels: Labels, name: Line, point: QPointF, direction: QPointF) -> None:
    """Write a name beside a pixel, as nearly in the given direction as there is room."""
    look = ink.look
    size = look.px(_NAME_SIZE)
    width = line_width(look, name, size)
    height = size * 1.1
    best_angle = math.atan2(direction.y(), direction.x())
    places = _places_around(point, best_angle, width, height, look.px(_NAME_GAP))
    # A margin at each end keeps two names from reading as one.
    margin = size / 5
    rect = labels.place(width + 2 * margin, height, places)
    if rect:
        draw_line(ink.canvas, name, rect.left() + margin, rect.center().y() - size / 8, size)


def _places_around(point: QPointF, angle: float, width: float, height: float, gap: int) -> Iterable[QPointF]:
    for distance in (gap, 2 * gap):
        for turn in _TURNS:
            across = math.cos(angle + turn)
            down = math.sin(angle + turn)
            # This stretches the direction until it meets the edge of a box around the point.
            stretch = 1 / max(abs(across), abs(down))
            yield point + QPointF(across * (width / 2 + distance), down * (height / 2 + distance)) * stretch


def paint_right_angle(ink: Ink, model: Floats, pair: tuple[int, int]) -> None:
    """Show that the line through two tips meets the line on which their logits are equal at a right angle."""
    first, second = model[list(pair)]
    ends = tie_line(first.tolist(), second.tolist(), [], ink.bounds)
    if ends is None:
        return
    colour = ink.look.colours.ink
    ink.lines(ends, colour, 1.5, dashed=True)
    difference = (first - second)[:INPUTS]
    # The foot is the point of the line through both tips at which the two logits are equal.
    lead_at_tip = difference @ second[:INPUTS] + first[BIAS] - second[BIAS]
    foot = second[:INPUTS] - difference * lead_at_tip / (difference @ difference)
    if not ink.shows(*foot):
        return
    ink.lines([second[:INPUTS], foot], colour, 1.5, dashed=True)
    corner = ink.at(*foot)
    across = QPointF(difference[0], -difference[1])
    across *= ink.look.px(_RIGHT_ANGLE_SIDE) / length_of(across)
    along = QPointF(across.y(), -across.x())
    square = [corner, corner + across, corner + across + along, corner + along]
    ink.canvas.polygon(square, ink.look.colours.card, ink.canvas.stroke(colour, 2))


def distance_to_segment(point: QPointF, start: QPointF, end: QPointF) -> float:
    """How far a pixel is from the straight piece between two others."""
    along = end - start
    squared_length = QPointF.dotProduct(along, along)
    if squared_length == 0:
        return length_of(point - start)
    share = min(max(QPointF.dotProduct(point - start, along) / squared_length, 0), 1)
    return length_of(point - start - along * share)
