"""A path on the landscape's plot: a line for each step, and a dot where it lands."""

import numpy as np
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.topics.weights.landscape.framing import are_inside
from explorer.ui.charts.circles import Circle, paint_circles
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve

# Steps that land closer together than this many pixels share a dot.
_DOT_SPACING = 6
_DOT_RADIUS = 3.5
_EDGE_WIDTH = 1.2


class Trail:
    """One stretch of a path on a plot. A hollow dot is a step that has not been taken."""

    def __init__(self, plot: Plot, colour: QColor, width: float, hollow: bool) -> None:
        look = plot.look
        self._plot = plot
        self._line = plot.add(Curve(look, colour, width))
        fill = look.colours.card if hollow else colour
        self._dot = Circle(_DOT_RADIUS, _EDGE_WIDTH, colour.rgb(), fill.rgb())
        self._dot_points = NO_POINTS

    def show_steps(self, steps: Floats, landings: Floats) -> None:
        """Show steps as `drawn_steps` gives them. `landings` has the point at which each one ends."""
        if len(landings) == 0:
            self.clear()
            return
        # Each step has its two ends, and then a row that lifts the pen.
        points = np.full((len(steps), 3, 2), np.nan)
        points[:, :2] = steps
        self._line.show_points(points[np.isfinite(steps).all(axis=(1, 2))].reshape(-1, 2))
        self._dot_points = self._thinned(landings)

    def clear(self) -> None:
        self._line.show_points(NO_POINTS)
        self._dot_points = NO_POINTS

    def paint_dots(self, ink: Ink) -> None:
        if len(self._dot_points):
            with ink.clipped():
                paint_circles(ink.canvas, ink.pixels(self._dot_points), self._dot)

    def _thinned(self, points: Floats) -> Floats:
        """The points that are in view, with only the first of those that fall on the same few pixels."""
        bounds = self._plot.bounds
        pixel = (bounds.right - bounds.left) / self._plot.area.width()
        spacing = pixel * self._plot.look.px(_DOT_SPACING)
        first_in_cell: dict[tuple[int, int], tuple[float, float]] = {}
        for w, b in points[are_inside(points, bounds)].tolist():
            first_in_cell.setdefault((round(w / spacing), round(b / spacing)), (w, b))
        return np.array(list(first_in_cell.values()))
