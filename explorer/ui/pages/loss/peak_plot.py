"""The plot of the likelihood or the cost, with its best value marked."""

from PySide6.QtCore import QPointF

from explorer.text import Text
from explorer.topics.loss.likelihood import CAT_SHARE
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.curve import DraggedCurve
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion


class PeakPlot(DraggedCurve):
    """A curve against the probability of cat, with a dashed line at the true share of cats."""

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name, motion)
        # The line's label. While it is empty, the line is left out too.
        self.best_label: Text = ""
        self._line = self.add(Curve(look, look.colours.positive, 2, dashed=True))
        self._line.setZValue(-1)

    def prepare(self) -> None:
        if self.best_label:
            self._line.show_points([(CAT_SHARE, 0), (CAT_SHARE, self.bounds.top)])
        else:
            self._line.show_points(NO_POINTS)

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        if self.best_label:
            look = self.look
            place = ink.at(CAT_SHARE, ink.bounds.top) + QPointF(-look.px(6), look.small * 0.7)
            labels.write(self.best_label, look.small, [place], look.colours.positive, bold=True, side=-1)
