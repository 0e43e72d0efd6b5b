"""The marks on a map of arrows: the regions' colours, and a boundary's right angle."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPixmap

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.maths.softmax import softmax
from explorer.topics.weights.linear import BIAS, INPUTS, logits, tie_line
from explorer.ui.charts.ink import Ink, clear_pixmap
from explorer.ui.charts.regions import Colours
from explorer.ui.pages.weights.arrow_names import Names
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

# The colours are worked out at so many places along each side, and stretched smoothly between them.
_GRID_SIDE = 44
_REGION_TINT = 0.3
_DARK_REGION_TINT = 0.13
_RIGHT_ANGLE_SIDE = 14
_CIRCLE_RADIUS = 10
_SHORTEST_ARROW = 3
# An arrow's head is this many times as long as its shaft is wide. Half its width is this share of its length.
_HEAD_LENGTH = 4
_HEAD_SPREAD = 0.55


def probability_colours(look: Look, model: Floats, bounds: Bounds) -> Colours:
    """A grid of colours, in which each place mixes the classes' tints by their probabilities."""
    A = softmax(logits(model, bounds.grid(_GRID_SIDE, _GRID_SIDE).T), axis=0)
    share = _DARK_REGION_TINT if look.dark else _REGION_TINT
    tints = np.array([look.pale(colour, share).getRgb() for colour in look.classes[: len(model)]])
    colours: Colours = (A.T @ tints + 0.5).astype(np.uint8)
    return colours.reshape(_GRID_SIDE, _GRID_SIDE, -1)


def paint_circles(canvas: Canvas, pixels: Floats) -> None:
    """Circle some pixels.

    On screen, copying a picture of the circle is many times quicker than drawing it.
    """
    look = canvas.look
    if look.figure:
        for x, y in pixels.tolist():
            _paint_circle(canvas, QPointF(x, y))
        return
    circle = _picture_of_a_circle(look, canvas.device().devicePixelRatioF())
    for left, top in np.rint(pixels - look.px(_CIRCLE_RADIUS + 2)).tolist():
        canvas.drawPixmap(QPointF(left, top), circle)


def _paint_circle(canvas: Canvas, centre: QPointF) -> None:
    canvas.disc(centre, _CIRCLE_RADIUS, None, canvas.stroke(canvas.look.colours.ink, 1.2))


@lru_cache(maxsize=2)
def _picture_of_a_circle(look: Look, density: float) -> QPixmap:
    reach = look.px(_CIRCLE_RADIUS + 2)
    picture = clear_pixmap(2 * reach, 2 * reach, density)
    with Canvas(picture, look) as canvas:
        _paint_circle(canvas, QPointF(reach, reach))
    return picture


def paint_arrow(canvas: Canvas, start: QPointF, end: QPointF, colour: QColor, width: float) -> None:
    """Paint an arrow as one filled shape, which is quicker than a line and a head.

    A short one is all head.
    """
    length = length_of(end - start)
    if length < _SHORTEST_ARROW:
        return
    forward = (end - start) * (width * canvas.look.scale / length)
    sideways = QPointF(-forward.y(), forward.x())
    head = min(_HEAD_LENGTH, length / (width * canvas.look.scale))
    neck = end - forward * head
    shaft = sideways / 2
    barb = sideways * (head * _HEAD_SPREAD)
    corners = [start + shaft, neck + shaft, neck + barb, end, neck - barb, neck - shaft, start - shaft]
    canvas.polygon(corners, colour)


def length_of(vector: QPointF) -> float:
    return math.hypot(vector.x(), vector.y())


def paint_right_angle(ink: Ink, model: Floats, pair: tuple[int, int], names: Names) -> None:
    """Show that the line through two tips meets the line on which their logits are equal at a right angle."""
    first, second = model[list(pair)]
    ends = tie_line(first.tolist(), second.tolist(), [], ink.bounds)
    if ends is None:
        return
    colour = ink.look.colours.ink
    ink.lines(ends, colour, 1.5, dashed=True)
    names.avoid_line(ink.at(*ends[0]), ink.at(*ends[1]))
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
    ink.canvas.polygon(square, None, ink.canvas.stroke(colour, 2))


def distance_to_segment(point: QPointF, start: QPointF, end: QPointF) -> float:
    """How far a pixel is from the straight piece between two others."""
    along = end - start
    squared_length = QPointF.dotProduct(along, along)
    if squared_length == 0:
        return length_of(point - start)
    share = min(max(QPointF.dotProduct(point - start, along) / squared_length, 0), 1)
    return length_of(point - start - along * share)


def cut_short(start: QPointF, end: QPointF, rect: QRectF) -> QPointF:
    """Where the line from a pixel within a rectangle to another pixel ends, or else leaves the rectangle."""
    share = 1.0
    along = end - start
    if along.x():
        edge = rect.right() if along.x() > 0 else rect.left()
        share = min(share, (edge - start.x()) / along.x())
    if along.y():
        edge = rect.bottom() if along.y() > 0 else rect.top()
        share = min(share, (edge - start.y()) / along.y())
    return start + along * max(share, 0)
