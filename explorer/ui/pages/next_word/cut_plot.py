"""The plot of how much probability the likeliest tokens hold, with a ring where the cut falls."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.messages import Message, in_thousands
from explorer.text import Text
from explorer.topics.next_word.choice import Cut
from explorer.topics.next_word.tokens import VOCABULARY
from explorer.ui.charts.axes import Tick
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion


class CutPlot(Plot):
    """The total probability of the likeliest tokens. Its x is the logarithm to base 10 of their number."""

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._cut: Cut | None = None
        self._curve = self.add(Curve(look, look.colours.ink, 2.9))
        self._ring = Glide(self, motion, self.update)
        self.handle = Handle(self, look, Message("The cut"), lambda pixel: self.point_at(pixel)[1], True)
        self.show_titles(Message("tokens kept, likeliest first"))
        self.show_bounds(Bounds(0, math.log10(VOCABULARY) + 0.15, 0, 1))

    def show_cut(self, cut: Cut | None) -> None:
        self._cut = cut
        if cut is None:
            self._curve.show_points(NO_POINTS)
        else:
            self._curve.show_values(np.log10(cut.counts), cut.totals)
            self._ring.to([math.log10(cut.kept), cut.held])
        self.update()

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return [Tick(power, in_thousands(10**power)) for power in range(math.floor(high) + 1)]

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def paint_under(self, ink: Ink) -> None:
        """Shade the tokens that are kept."""
        if self._cut:
            kept = QRectF(ink.rect.topLeft(), ink.at(self._ring.values[0], 0))
            ink.canvas.fillRect(kept, self.look.pale(self.look.classes[0], 0.15))
            self.axes.paint_grid(ink)

    def paint_over(self, ink: Ink) -> None:
        if self._cut is None:
            return
        look = self.look
        ring = ink.at(*self._ring.values)
        self.handle.paint_knob(ink.canvas, ring, 9, look.classes[0])
        place = self._place_of_the_label(ink, self._cut, ring)
        Labels(ink.canvas, ink.rect).write(self._cut.label, look.value, [place], bold=True, side=1)

    def _place_of_the_label(self, ink: Ink, cut: Cut, ring: QPointF) -> QPointF:
        """Where the label begins: under the rising curve, or over it if there is no room there."""
        look = self.look

        def curve_height(pixel_x: float) -> float:
            x, _ = self.point_at(QPointF(pixel_x, 0))
            return ink.at(x, np.interp(x, np.log10(cut.counts), cut.totals).item()).y()

        width = text_width(look.say(cut.label), look.value, True)
        left = min(ring.x() + look.px(8), ink.rect.right() - width)
        below = max(curve_height(left), ring.y()) + look.px(26)
        if below < ink.rect.bottom() - look.value:
            return QPointF(left, below)
        return QPointF(left, min(curve_height(left + width), ring.y()) - look.px(26))
