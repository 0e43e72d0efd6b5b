"""The −ln curve with one dot for each prediction. The dots can be dragged."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.topics.loss.readings import Cost, squared_band
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion

# A narrower plot has no room to explain the line at a probability of one half.
_WIDTH_FOR_THE_HALF = 330


class CostPlot(LossPlot):
    """The loss curve with a handle on each dot, and perhaps the squared loss to compare with."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, motion)
        self._cost: Cost | None = None
        # For each probability, the largest squared loss, and then back along the smallest.
        self._squared_band = NO_POINTS
        self._squared_curve = self.add(Curve(look, look.colours.positive, 3))
        self._squared_curve.setZValue(-1)
        self.handles = [self._new_handle(example) for example in range(MAX_PREDICTIONS)]

    def _new_handle(self, example: int) -> Handle:
        name = Message("True class in prediction {number}", number=example + 1)
        return Handle(self, self.look, name, lambda pixel: self.point_at(pixel)[0], upright=False)

    def show_cost(self, cost: Cost, class_count: int, squared: bool) -> None:
        """Show a batch's losses. With `squared`, the band of possible squared losses lies under them."""
        self._cost = cost
        if squared:
            a, least, most = squared_band(class_count)
            upper_edge = np.column_stack([a, most])
            lower_edge = np.column_stack([a, least])
            self._squared_band = np.vstack([upper_edge, lower_edge[::-1]])
            self._squared_curve.show_points(upper_edge)
        else:
            self._squared_band = NO_POINTS
            self._squared_curve.show_points(NO_POINTS)
        self.show_curve(cost.curve)
        self._curve.setVisible(cost.shows_the_curve)
        self._place_the_handles()
        self.update()

    def view_changed(self) -> None:
        self._place_the_handles()

    def _place_the_handles(self) -> None:
        dots = self._cost.curve.dots if self._cost else ()
        reach = self.look.px(16)
        for handle, dot in zip(self.handles, dots, strict=False):
            handle.setVisible(dot.mark is not None)
            handle.show_value(dot.probability, SHARES, dot.probability_text)
            x, y = to_pixels([dot.probability, min(dot.loss, self.bounds.top)], self.bounds, self.area)
            handle.setGeometry(QRectF(x - reach, y - reach, 2 * reach, 2 * reach).toRect())
        for handle in self.handles[len(dots) :]:
            handle.hide()

    def _shows_the_half(self) -> bool:
        """Whether to mark the probability past which the true class must win."""
        if self._cost is None or self.area.width() <= self.look.px(_WIDTH_FOR_THE_HALF):
            return False
        return all(dot.mark is not None for dot in self._cost.curve.dots)

    def paint_under(self, ink: Ink) -> None:
        look = self.look
        if len(self._squared_band):
            corners = [QPointF(x, y) for x, y in ink.pixels(self._squared_band).tolist()]
            ink.canvas.polygon(corners, look.pale(look.colours.positive, 0.2))
        if self._shows_the_half():
            ink.lines([(0.5, 0), (0.5, ink.bounds.top)], look.colours.faint, 2)
        super().paint_under(ink)

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        look = self.look
        if self._cost and len(self._squared_band):
            self._mark_the_squared_losses(ink, labels, self._cost)
        if self._cost:
            self._mark_the_waiting_dots(ink, labels, self._cost)
        if self._shows_the_half():
            lines = look.tr("Above 0.5, the true\nclass is predicted.").splitlines()
            for number, text in enumerate(lines):
                place = ink.at(0.5, ink.bounds.top) + QPointF(look.px(6), look.tiny * (1 + 1.2 * number))
                labels.write(text, look.tiny, [place], look.colours.muted, side=1)

    def _mark_the_waiting_dots(self, ink: Ink, labels: Labels, cost: Cost) -> None:
        """Put each prediction whose loss is covered on the horizontal axis, under its probability."""
        look = self.look
        for dot in cost.waiting_dots:
            if dot.mark is not None:
                centre = ink.dot(dot.probability, 0, dot.mark, 20)
                side = 1 if dot.probability < 0.5 else -1
                places = [centre - QPointF(0, look.px(up)) for up in (26, 48)]
                labels.write(dot.probability_text, look.value, places, bold=True, side=side)

    def _mark_the_squared_losses(self, ink: Ink, labels: Labels, cost: Cost) -> None:
        look = self.look
        edge = ink.canvas.stroke(look.colours.positive, 3)
        for dot, loss in zip(cost.curve.dots, cost.squared_losses, strict=False):
            ink.canvas.disc(ink.at(dot.probability, min(loss, ink.bounds.top)), 6, look.colours.card, edge)
        # The label lies over the left end of the band, and under the curve of the cross-entropy.
        start = ink.at(0.01, 1)
        places = [start - QPointF(0, look.tiny * height) for height in (0.8, 2)]
        labels.write(Message("squared loss"), look.tiny, places, look.colours.positive, side=1)

    def paint_over(self, ink: Ink) -> None:
        super().paint_over(ink)
        for handle in self.handles:
            handle.paint_focus_around_dot(ink.canvas, QRectF(handle.geometry()).center(), 11)
