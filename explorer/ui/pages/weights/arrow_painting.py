"""The marks on a map of arrows: the regions' colours, and a boundary's right angle."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QTransform

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.maths.softmax import softmax
from explorer.topics.weights.linear import BIAS, INPUTS, tie_line
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.regions import Colours
from explorer.ui.pages.weights.arrow_names import Names
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

# The colours are worked out at so many places along each side, and stretched smoothly between them.
_GRID_SIDE = 36
# An exponential of less than this would not show, and is slow in float32.
_LOWEST_EXPONENT = -30
_REGION_TINT = 0.3
_DARK_REGION_TINT = 0.13
_RIGHT_ANGLE_SIDE = 14
_SHORTEST_ARROW = 3
# An arrow's head is this many times as long as its shaft is wide. Half its width is this share of its length.
_HEAD_LENGTH = 4
_HEAD_SPREAD = 0.55


def probability_colours(look: Look, model: Floats, bounds: Bounds) -> Colours:
    """A grid of colours, in which each place mixes the classes' tints by their probabilities."""
    Z = model @ _grid_with_ones(bounds)
    # Float32 is enough for colours, and its exponentials are many times quicker.
    shifted = np.maximum(Z - Z.max(axis=0), _LOWEST_EXPONENT).astype(np.float32)
    A = softmax(shifted, axis=0)
    colours: Colours = (A.T @ _tints(look)[: len(model)] + 0.5).astype(np.uint8)
    return colours.reshape(_GRID_SIDE, _GRID_SIDE, -1)


@lru_cache(maxsize=2)
def _grid_with_ones(bounds: Bounds) -> Floats:
    """A column (x₁, x₂, 1) for each place of the grid, so that [W b] times it is that place's logits."""
    X = bounds.grid(_GRID_SIDE, _GRID_SIDE).T
    return np.vstack([X, np.ones(X.shape[1])])


@lru_cache(maxsize=2)
def _tints(look: Look) -> Floats:
    """A row of red, green, blue and alpha for each class."""
    share = _DARK_REGION_TINT if look.dark else _REGION_TINT
    return np.array([look.pale(colour, share).getRgb() for colour in look.classes], np.float32)


def paint_arrow(canvas: Canvas, start: QPointF, end: QPointF, colour: QColor, width: float) -> None:
    """Paint an arrow as one filled shape, which is quicker than a line and a head."""
    line = QLineF(start, end)
    length = line.length()
    if length < _SHORTEST_ARROW:
        return
    # An arrow of about this length is turned, stretched to the exact length, and moved into its place.
    rough_length = round(length)
    thickness = width * canvas.look.scale
    dx = line.dx()
    dy = line.dy()
    placing = QTransform(
        dx / rough_length, dy / rough_length, -dy / length, dx / length, start.x(), start.y()
    )
    canvas.fillPath(placing.map(_arrow_along_x(rough_length, thickness)), colour)


@lru_cache(maxsize=1024)
def _arrow_along_x(length: int, thickness: float) -> QPainterPath:
    """The outline of an arrow from the origin along the x axis. A short one is all head."""
    head = min(_HEAD_LENGTH * thickness, length)
    neck = length - head
    one_side = [QPointF(0, thickness / 2), QPointF(neck, thickness / 2), QPointF(neck, head * _HEAD_SPREAD)]
    other_side = [QPointF(corner.x(), -corner.y()) for corner in reversed(one_side)]
    outline = QPainterPath()
    outline.addPolygon([*one_side, QPointF(length, 0), *other_side])
    return outline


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
    if rect.contains(end):
        return end
    share = 1.0
    along = end - start
    if along.x():
        edge = rect.right() if along.x() > 0 else rect.left()
        share = min(share, (edge - start.x()) / along.x())
    if along.y():
        edge = rect.bottom() if along.y() > 0 else rect.top()
        share = min(share, (edge - start.y()) / along.y())
    return start + along * max(share, 0)
