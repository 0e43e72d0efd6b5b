"""The −ln curve with one dot for each prediction. The dots can be dragged."""

from PySide6.QtCore import QPointF, QRectF

from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.topics.loss.readings import Cost, squared_band
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion


class CostPlot(LossPlot):
    """With the line past which the true class must win, the squared losses, and a handle on each dot."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, motion)
        self._cost: tuple[Cost, int, bool] | None = None
        self.handles = [self._handle(example) for example in range(MAX_PREDICTIONS)]

    def _handle(self, example: int) -> Handle:
        name = Message("True class in prediction {number}", number=example + 1)
        handle = Handle(
            self, self.look, name, lambda at: (at.x() - self.area.left()) / self.area.width(), False
        )
        handle.noticed.connect(self.update)
        return handle

    def show_cost(self, cost: Cost, classes: int, squared: bool) -> None:
        self._cost = cost, classes, squared
        self.show_curve(cost.curve)
        self.resized()
        self.update()

    def resized(self) -> None:
        dots, reach = self._cost[0].curve.dots if self._cost else (), self.look.px(16)
        for index, handle in enumerate(self.handles):
            handle.setVisible(index < len(dots) and dots[index].mark is not None)
            if index < len(dots):
                handle.show_value(dots[index].probability, SHARES, dots[index].probability_text)
                x, y = to_pixels(
                    [dots[index].probability, min(dots[index].loss, self.bounds.top)], self.bounds, self.area
                )
                handle.setGeometry(QRectF(x - reach, y - reach, 2 * reach, 2 * reach).toRect())

    def draw_under(self, ink: Ink, labels: Labels) -> None:
        if self._cost is None:
            return
        (cost, classes, squared), look, c = self._cost, self.look, self.look.colours
        if squared:
            a, least, most = squared_band(classes)
            ink.canvas.polygon(
                [ink.at(*p) for p in (*zip(a, most, strict=True), *zip(a[::-1], least[::-1], strict=True))],
                look.pale(c.positive, 0.2),
            )
            ink.curve(a, most, c.positive, 3)
            for dot, value in zip(cost.curve.dots, cost.squared, strict=False):
                ink.canvas.disc(
                    ink.at(dot.probability, min(value, ink.bounds.top)),
                    6,
                    c.card,
                    ink.canvas.stroke(c.positive, 3),
                )
            labels.write(
                Message("half squared loss: the wrong classes count too"),
                look.small,
                [ink.at(0.01, 0) - QPointF(0, look.small)],
                c.positive,
                side=1,
            )
        if all(dot.mark is not None for dot in cost.curve.dots) and ink.rect.width() > look.px(330):
            ink.curve([0.5, 0.5], [0, ink.bounds.top], c.faint, 2)
            for line, text in enumerate(look.tr("past 0.5 the true\nclass always wins").splitlines()):
                place = ink.at(0.5, ink.bounds.top) + QPointF(look.px(6), look.tiny * (1 + 1.2 * line))
                labels.write(text, look.tiny, [place], c.muted, side=1)
        for handle in self.handles:
            if handle.hasFocus() and handle.by_keyboard:
                ink.canvas.focus_ring(QRectF(handle.geometry()).adjusted(-3, -3, 3, 3), 20)
