"""A path on the landscape's plot: a line for each step, and a dot where it lands.

It is painted with ink. As pyqtgraph items, its few lines and dots took a tenth of each frame of a drag.
"""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.topics.weights.landscape.framing import are_inside
from explorer.ui.charts.circles import Circle, paint_circles
from explorer.ui.charts.ink import Ink
from explorer.values import Record

# Steps that land closer together than this many pixels share a dot.
_DOT_SPACING = 6
_DOT_RADIUS = 3.5
_EDGE_WIDTH = 1.2


class Trail(Record, frozen=True, eq=False):
    """One stretch of a path. A hollow dot is a step that has not been taken."""

    # The steps as `drawn_steps` gives them, and the point at which each one ends.
    steps: Floats
    landings: Floats
    colour: QColor
    width: float
    is_hollow: bool

    def paint(self, ink: Ink) -> None:
        if len(self.landings) == 0:
            return
        canvas = ink.canvas
        ends = ink.pixels(self.steps).reshape(-1, 4)
        fill = ink.look.colours.card if self.is_hollow else self.colour
        dot = Circle(_DOT_RADIUS, _EDGE_WIDTH, self.colour.rgb(), fill.rgb())
        with ink.clipped():
            canvas.setPen(canvas.stroke(self.colour, self.width))
            canvas.drawLines([QLineF(*line) for line in ends[np.isfinite(ends).all(axis=1)].tolist()])
            paint_circles(canvas, self._dots(ink), dot)

    def _dots(self, ink: Ink) -> list[tuple[float, float]]:
        """The pixels of the landings in view, with only the first of those that fall close together."""
        spacing = ink.look.px(_DOT_SPACING)
        in_view = self.landings[are_inside(self.landings, ink.bounds)]
        first_in_cell: dict[tuple[int, int], tuple[float, float]] = {}
        for x, y in ink.pixels(in_view).tolist():
            first_in_cell.setdefault((round(x / spacing), round(y / spacing)), (x, y))
        return list(first_in_cell.values())
