"""A path on the landscape's plot: a line for each step, and a dot where it lands."""

import numpy as np
from PySide6.QtGui import QBrush, QColor, QPen

from explorer.arrays import Floats
from explorer.topics.weights.landscape.framing import are_inside
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve, Scatter
from explorer.ui.style.markers import marker_shape

# Steps that land closer together than this many pixels share a dot.
_DOT_SPACING = 6
# These are in pixels. pyqtgraph takes a dot and its edge as shares of a square symbol that holds both.
_DOT_SIZE = 7
_EDGE_WIDTH = 1.2
_SYMBOL_SIZE = 10


class Trail:
    """The plot's items for one stretch of a path. A hollow dot is a step that has not been taken."""

    def __init__(self, plot: Plot, colour: QColor, width: float, hollow: bool) -> None:
        look = plot.look
        self._plot = plot
        self._dot_points = NO_POINTS
        self._line = plot.add(Curve(look, colour, width))
        self._dots = plot.add(Scatter(look))
        self._dots.hide()
        self._dots.setSize(look.px(_SYMBOL_SIZE))
        self._dots.setSymbol(marker_shape(0, _DOT_SIZE / _SYMBOL_SIZE))
        self._dots.setBrush(QBrush(look.colours.card if hollow else colour))
        self._dots.setPen(QPen(colour, _EDGE_WIDTH / _SYMBOL_SIZE))

    def show_steps(self, steps: Floats, landings: Floats) -> None:
        """Show steps as `drawn_steps` gives them. `landings` has the point at which each one ends."""
        if len(landings) == 0:
            self.clear()
            return
        steps = steps[np.isfinite(steps).all(axis=(1, 2))]
        pen_up = np.full((len(steps), 1, 2), np.nan)
        self._line.show_points(np.concatenate([steps, pen_up], axis=1).reshape(-1, 2))
        dots = self._thinned(landings)
        if not np.array_equal(dots, self._dot_points):
            self._dot_points = dots
            self._dots.setData(pos=dots)
            self._dots.setVisible(len(dots) > 0)

    def clear(self) -> None:
        self._line.show_points(NO_POINTS)
        self._dot_points = NO_POINTS
        self._dots.hide()

    def _thinned(self, points: Floats) -> Floats:
        """The points that are in view, with only the first of those that fall on the same few pixels."""
        bounds = self._plot.bounds
        points = points[are_inside(points, bounds)]
        pixel = (bounds.right - bounds.left) / self._plot.area.width()
        cells = np.round(points / (pixel * self._plot.look.px(_DOT_SPACING)))
        _, firsts = np.unique(cells[:, 0] + 1j * cells[:, 1], return_index=True)
        return points[np.sort(firsts)]
