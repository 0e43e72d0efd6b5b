"""The plot of how much probability the likeliest tokens hold, with a ring where the cut falls."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.messages import Message, in_thousands
from explorer.text import Text
from explorer.topics.next_word.choice import Cut
from explorer.topics.next_word.tokens import VOCABULARY
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion


class CutPlot(Plot):
    """Across, the logarithm of the number of tokens."""

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name, Message("tokens kept, likeliest first"))
        self._cut: Cut | None = None
        self._ring = Glide(self, motion, self.update)
        self.handle = Handle(
            self,
            look,
            Message("The cut"),
            lambda at: (self.area.bottom() - at.y()) / self.area.height(),
            True,
        )
        self.handle.noticed.connect(self.update)
        self.show_bounds(Bounds(0, math.log10(VOCABULARY) + 0.15, 0, 1))

    def x_ticks(self, count: float) -> list[tuple[float, str]]:
        return [(power, in_thousands(10**power)) for power in range(5)]

    def show_cut(self, cut: Cut | None) -> None:
        self._cut = cut
        if cut:
            self._ring.to([math.log10(cut.kept), cut.held])
        self.update()

    def resized(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def draw(self, ink: Ink) -> None:
        look, c, cut = self.look, self.look.colours, self._cut
        if cut:
            kept = QRectF(ink.rect.topLeft(), ink.at(self._ring.values[0], 0))
            ink.canvas.fillRect(kept, look.pale(look.classes[0], 0.15))
        self.draw_grid(ink)
        if cut is None:
            return
        ink.curve(np.log10(cut.counts), cut.totals, c.ink, 2.9)
        ring = ink.at(*self._ring.values)
        focused = self.handle.hasFocus() and self.handle.by_keyboard
        ink.canvas.disc(ring, 9, c.card, ink.canvas.stroke(c.positive if focused else look.classes[0], 4))
        label_width = text_width(look.say(cut.label), look.value, True)
        left = min(ring.x() + look.px(8), ink.rect.right() - label_width)
        on_curve = np.interp(
            (left - ink.rect.left()) / ink.rect.width() * ink.bounds.right, np.log10(cut.counts), cut.totals
        )
        right = (left + label_width - ink.rect.left()) / ink.rect.width() * ink.bounds.right
        below = ink.at(0, min(float(on_curve), self._ring.values[1])).y() + look.px(26)
        above = min(
            ink.at(0, float(np.interp(right, np.log10(cut.counts), cut.totals))).y(), ring.y()
        ) - look.px(26)
        place = QPointF(left, below if below < ink.rect.bottom() - look.value else above)
        Labels(ink.canvas, ink.rect).write(cut.label, look.value, [place], bold=True, side=1)
