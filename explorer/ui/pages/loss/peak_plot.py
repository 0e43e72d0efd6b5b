"""The plot of the likelihood or the cost, with its best value marked."""

from PySide6.QtCore import QPointF

from explorer.text import Text
from explorer.topics.loss.likelihood import CAT_SHARE
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.curve import DraggedCurve
from explorer.ui.charts.ink import Ink


class PeakPlot(DraggedCurve):
    """A curve against the probability of cat, with a dashed line at the true share of cats."""

    # The line's label. While it is empty, the line is left out too.
    extreme: Text = ""

    def paint_under(self, ink: Ink) -> None:
        if self.extreme:
            line = [(CAT_SHARE, 0), (CAT_SHARE, ink.bounds.top)]
            ink.lines(line, self.look.colours.positive, 2, dashed=True)

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        if self.extreme:
            look = self.look
            place = ink.at(CAT_SHARE, ink.bounds.top) + QPointF(-look.px(6), look.small * 0.7)
            labels.write(self.extreme, look.small, [place], look.colours.positive, bold=True, side=-1)
