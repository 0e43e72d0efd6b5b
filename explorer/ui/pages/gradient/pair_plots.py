"""The two plots of a pair: its loss, and its derivative beside its error a − y."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.notation.numbers import show_logit
from explorer.topics.gradient.pairs import PAIR_AXIS, Pair
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.curve import DraggedCurve
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot_items import Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

_BAR_WIDTH = 7
# However short a plot is, it is asked for this many ticks, so that it has one besides 0.
_FEWEST_LOSS_TICKS = 2
_FEWEST_DERIVATIVE_TICKS = 3


class PairLossPlot(DraggedCurve):
    """The loss against the logit, with its present value written at the top, where no curve runs."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Loss"), motion)
        self._loss_text = ""

    def show_pair(self, pair: Pair) -> None:
        self._loss_text = f"L = {pair.loss_text}"
        self.show_curve(pair.logits, pair.losses, (pair.z, pair.loss), show_logit(pair.z), PAIR_AXIS)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, max(count, _FEWEST_LOSS_TICKS))

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        place = ink.at(0, self.bounds.top) + QPointF(0, self.look.value * 0.2)
        labels.write(self._loss_text, self.look.value, [place], bold=True)


class DerivativePlot(DraggedCurve):
    """The output a and the derivative ∂L/∂z against the logit, on one axis, with a dashed line at the target.

    One bar reaches from the target to the output, and another from 0 to the derivative. When the output and
    the loss match, the two bars are equally long.
    """

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Derivative"), motion)
        self._target_line = self.add(Curve(look, look.colours.muted, 2, dashed=True))
        # With a target of 0 the derivative can lie exactly on the output. So the output's curve and its dot
        # are the larger, and lie underneath.
        self._output_curve = self.add(Curve(look, look.colours.positive, 7))
        self._target_line.setZValue(-2)
        self._output_curve.setZValue(-1)
        self._target = 0
        # The present logit, output and derivative.
        self._present = Glide(self, motion, self.update)

    def show_pair(self, pair: Pair) -> None:
        self._target = pair.y
        self._target_line.show_points([(PAIR_AXIS.low, pair.y), (PAIR_AXIS.high, pair.y)])
        self._output_curve.show_values(pair.logits, pair.outputs)
        self._present.to([pair.z, pair.a, pair.derivative])
        dot = (pair.z, pair.derivative)
        self.show_curve(pair.logits, pair.derivatives, dot, show_logit(pair.z), PAIR_AXIS)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, max(count, _FEWEST_DERIVATIVE_TICKS))

    def paint_over(self, ink: Ink) -> None:
        if self._present.values:
            colours = self.look.colours
            z, a, derivative = self._present.values
            output = self._pixel_on_plot(ink, z, a)
            _paint_bar(ink, self._pixel_on_plot(ink, z, self._target), output, colours.negative, side=-1)
            zero = self._pixel_on_plot(ink, z, 0)
            _paint_bar(ink, zero, self._pixel_on_plot(ink, z, derivative), colours.ink, side=1)
            radius = 13 if self._target == 0 else 9
            ink.canvas.disc(output, radius, colours.positive, ink.canvas.stroke(colours.card, 1.5))
        super().paint_over(ink)

    def _pixel_on_plot(self, ink: Ink, z: float, value: float) -> QPointF:
        """The pixel of a point. One that is out of view waits at the edge of the plot."""
        bounds = self.bounds
        return ink.at(min(max(z, bounds.left), bounds.right), min(max(value, bounds.bottom), bounds.top))

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        look = self.look
        # At the left end, no curve runs above a target of 1 or just below a target of 0.
        shift = -look.tiny * 0.8 if self._target == 1 else look.tiny * 1.2
        place = ink.at(PAIR_AXIS.low, self._target) + QPointF(0, shift)
        labels.write(Message("target y"), look.tiny, [place], look.colours.muted, side=1)


def _paint_bar(ink: Ink, start: QPointF, end: QPointF, colour: QColor, side: int) -> None:
    """Paint an upright bar just to the left of two points (`side` −1) or just to their right (1)."""
    shift = QPointF(side * ink.look.px(_BAR_WIDTH) / 2, 0)
    ink.canvas.line(start + shift, end + shift, colour, _BAR_WIDTH)
