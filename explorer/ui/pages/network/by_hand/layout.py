"""Where everything goes on the picture of the example by hand.

Each weight and bias has a row of its own, and a unit's three rows stand just before it. A row has three
cells: the number itself, and two for what is worked out from it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from explorer.topics.network.by_hand.state import BIAS, SIZES, Parameter

# Places and widths are given for a picture of this width, and are stretched to the real one.
_DESIGN_WIDTH = 1230
# The middle of the inputs, of the hidden units and of the logits.
_UNIT_X = (41, 478, 938)
# The left edge of each layer's rows.
_ROWS_X = (148, 618)
_CELL_WIDTHS = (80, 78, 86)
_CELL_GAP = 2
_BAR_X = 992
_BAR_WIDTH = 124
_ERROR_X = 1124
_LARGEST_RADIUS = 36
# An edge runs level for this long before its row, which leaves room to name the bias below it.
_LEAD_IN = 16
# The gap between two units' rows, in units of a row's height.
_GAP_BETWEEN_UNITS = 0.4
_ROWS_OF_A_UNIT = BIAS + 1
# The two inputs and the two hidden units are this share of the height away from the middle.
_PAIR_OFFSET = 0.24
_TALLEST_CELL = 32


class Unit(NamedTuple):
    """A circle on the picture. Depth 0 holds the inputs, 1 the hidden units and 2 the logits."""

    depth: int
    number: int


@dataclass(frozen=True)
class Layout:
    """The places of all things on a picture of one size, whose headings end at the height `top`."""

    width: int
    height: int
    top: float

    def across(self, length: float) -> float:
        """A length on the design, stretched to this picture."""
        return length * self.width / _DESIGN_WIDTH

    @property
    def row_height(self) -> float:
        outputs = SIZES[-1]
        return (self.height - self.top) / (outputs * _ROWS_OF_A_UNIT + (outputs - 1) * _GAP_BETWEEN_UNITS)

    @property
    def radius(self) -> float:
        return min(self.across(_LARGEST_RADIUS), 1.2 * self.row_height)

    def centre(self, unit: Unit) -> QPointF:
        count = SIZES[unit.depth]
        if count == SIZES[-1]:
            spacing = (_ROWS_OF_A_UNIT + _GAP_BETWEEN_UNITS) * self.row_height
        else:
            spacing = 2 * _PAIR_OFFSET * (self.height - self.top)
        middle = (self.top + self.height) / 2
        return QPointF(self.across(_UNIT_X[unit.depth]), middle + (unit.number - (count - 1) / 2) * spacing)

    def circle(self, unit: Unit) -> QRectF:
        """The square around a unit's circle."""
        reach = QPointF(self.radius, self.radius)
        return QRectF(self.centre(unit) - reach, self.centre(unit) + reach)

    def input_box(self, number: int) -> QRectF:
        """The box in which an input is typed."""
        box = QRectF(0, 0, self.across(_CELL_WIDTHS[0]), 1.4 * self.radius)
        box.moveCenter(self.centre(Unit(0, number)))
        return box

    def cell(self, parameter: Parameter, place: int = 0) -> QRectF:
        """One of the three cells in a weight's row."""
        left = _ROWS_X[parameter.layer] + sum(_CELL_WIDTHS[:place]) + place * _CELL_GAP
        middle = self.centre(target_of(parameter)).y() + (parameter.column - 1) * self.row_height
        height = min(self.row_height - 2, self.across(_TALLEST_CELL))
        return QRectF(self.across(left), middle - height / 2, self.across(_CELL_WIDTHS[place]), height)

    def row(self, parameter: Parameter, cells: int) -> QRectF:
        """The first so many cells of a weight's row, as one rectangle."""
        return self.cell(parameter).united(self.cell(parameter, cells - 1))

    def bias_name(self, parameter: Parameter) -> QRectF:
        cell = self.cell(parameter)
        return QRectF(cell.left() - self.across(_LEAD_IN), cell.top(), self.across(_LEAD_IN), cell.height())

    def edge(self, parameter: Parameter, cells: int) -> QPainterPath:
        """The line from a weight's source, behind the `cells` that its row shows, to its unit.

        A bias has no source, so its line begins at its row.
        """
        row = self.row(parameter, cells)
        y = row.center().y()
        if parameter.is_bias:
            path = QPainterPath(QPointF(row.left(), y))
        else:
            source = self.centre(Unit(parameter.layer, parameter.column))
            path = QPainterPath(source + QPointF(self.radius - 1, 0))
            _curve_to(path, QPointF(row.left() - self.across(_LEAD_IN), y))
        path.lineTo(row.right(), y)
        _curve_to(path, self.centre(target_of(parameter)) - QPointF(self.radius - 1, 0))
        return path

    def bar(self, number: int) -> QRectF:
        """The track of a class's probability."""
        height = min(self.row_height, self.across(_TALLEST_CELL))
        middle = self.centre(Unit(2, number)).y()
        return QRectF(self.across(_BAR_X), middle - height / 2, self.across(_BAR_WIDTH), height)

    def class_name(self, number: int) -> QRectF:
        """The box above a class's bar, which may reach over its error too."""
        bar = self.bar(number)
        return QRectF(bar.left(), bar.top() - bar.height() - 2, self.width - bar.left(), bar.height())

    def error(self, number: int) -> QRectF:
        bar = self.bar(number)
        left = self.across(_ERROR_X)
        return QRectF(left, bar.top(), self.width - left, bar.height())


def target_of(parameter: Parameter) -> Unit:
    """The unit that a weight or a bias leads into."""
    return Unit(parameter.layer + 1, parameter.unit)


def _curve_to(path: QPainterPath, end: QPointF) -> None:
    """Go on with an S-shaped curve, which is level at both ends."""
    start = path.currentPosition()
    pull = QPointF(0.4 * (end.x() - start.x()), 0)
    path.cubicTo(start + pull, end - pull, end)
