"""A path on the landscape's plot: a line for each step, and a dot where it lands."""

import numpy as np
from PySide6.QtGui import QBrush, QColor, QPen

from explorer.arrays import Floats
from explorer.topics.weights.landscape.framing import are_inside
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve, Scatter

# Steps that land closer together than this many pixels share a dot.
_DOT_SPACING = 6


class Trail:
    """The plot's items for one stretch of a path. A hollow dot is a step that has not been taken."""

    def __init__(self, plot: Plot, colour: QColor, width: float, hollow: bool) -> None:
        look = plot.look
        self._plot = plot
        self._dot_points = NO_POINTS
        self._line = plot.add(Curve(look, colour, width))
        self._dots = plot.add(Scatter(look))
        self._dots.hide()
        self._dots.setSize(look.px(7))
        self._dots.setBrush(QBrush(look.colours.card if hollow else colour))
        edge = QPen(colour, 1.2 * look.scale)
        edge.setCosmetic(True)
        self._dots.setPen(edge)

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
