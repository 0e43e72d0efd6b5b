"""The plot of the likelihood or the cost, with its best value marked."""

from PySide6.QtCore import QPointF

from explorer.text import Text
from explorer.topics.loss.likelihood import CAT_SHARE
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.curve import DraggedCurve
from explorer.ui.charts.ink import Ink


class PeakPlot(DraggedCurve):
    extreme: Text = ""

    def draw_under(self, ink: Ink, labels: Labels) -> None:
        look = self.look
        if not self.extreme:
            return
        ink.curve([CAT_SHARE] * 2, [0, ink.bounds.top], look.colours.positive, 2, dashed=True)
        top = ink.at(CAT_SHARE, ink.bounds.top) - QPointF(look.px(6), -look.small * 0.7)
        labels.write(self.extreme, look.small, [top], look.colours.positive, bold=True, side=-1)
