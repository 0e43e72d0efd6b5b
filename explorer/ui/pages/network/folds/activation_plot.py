"""The graph of the activation function, and of its derivative."""

import numpy as np
from PySide6.QtCore import QPointF

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.nn.activations import ACTIVATIONS
from explorer.notation.numbers import show
from explorer.ui.charts.axes import Tick
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Curve
from explorer.ui.style.look import Look

_REACH = 3
# The room that an axis usually gives one tick can hold this many that are one line of type apart.
_UNITS_PER_TICK = 3.2
# ReLU's derivative jumps at 0, so there is a place just beside it.
_SUMS = np.sort(np.append(np.linspace(-_REACH, _REACH, 61), 1e-9))
_HEIGHTS = {"relu": (-0.3, 2.3), "tanh": (-1.1, 1.9), "sigmoid": (-0.1, 1.3), "none": (-3, 3)}
# For each activation, a height at the left edge and one at the right where no curve or name runs.
_FREE_HEIGHTS = {"relu": (0.5, 0.4), "tanh": (-0.35, -0.55), "sigmoid": (0.6, 0.5), "none": (0, -0.9)}


class ActivationPlot(Plot):
    """h = f(s) as a thick line and f′(s) as a dashed one, with a dot for one unit at the selected point."""

    has_still_curves = True

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("The activation and its derivative"))
        self._activation = ""
        self._sum: float | None = None
        self.derivative = self.add(Curve(look, look.colours.negative, 2.5, dashed=True))
        self.function = self.add(Curve(look, look.colours.ink, 3))
        self.show_titles(Message("weighted sum s = w · x + b"))

    def show_activation(self, activation: str, weighted_sum: float | None) -> None:
        """Show an activation function, with a dot at a weighted sum if one is given."""
        if weighted_sum != self._sum:
            self._sum = weighted_sum
            self.update()
        if activation == self._activation:
            return
        self._activation = activation
        h = ACTIVATIONS[activation].function(_SUMS)
        self.function.show_values(_SUMS, h)
        self.derivative.show_values(_SUMS, ACTIVATIONS[activation].derivative(h).astype(float))
        self.show_bounds(Bounds(-_REACH, _REACH, *_HEIGHTS[activation]))

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        """Ticks at 0 and at 1, which are the heights to read, or only at 0 if they would touch."""
        if high - low > count * _UNITS_PER_TICK:
            return [Tick(0, "0")]
        return [Tick(0, "0"), Tick(1, "1")]

    def paint_still(self, ink: Ink) -> None:
        if not self._activation:
            return
        look = self.look
        labels = Labels(ink.canvas, ink.rect)
        first = ink.rect.topLeft() + QPointF(look.px(4), look.tiny * 0.6)
        second = first + QPointF(0, look.tiny * 1.2)
        if self._activation == "none":
            # Its derivative runs through that place, and the opposite corner is empty.
            second = ink.rect.bottomRight()
        labels.write(Message("activation h"), look.tiny, [first], look.colours.ink, bold=True, side=1)
        labels.write(Message("derivative"), look.tiny, [second], look.colours.negative, side=1)

    def paint_over(self, ink: Ink) -> None:
        if self._sum is None:
            return
        h = float(ACTIVATIONS[self._activation].function(np.array(self._sum)))
        ink.ring(self._sum, h, radius=6)
        self._write_the_sum(ink, self._sum, is_in_view=ink.shows(self._sum, h))

    def _write_the_sum(self, ink: Ink, weighted_sum: float, is_in_view: bool) -> None:
        """Write the sum on its side of the plot. The axes hold still, so an arrow says if it lies beyond."""
        left_height, right_height = _FREE_HEIGHTS[self._activation]
        labels = Labels(ink.canvas, ink.rect)
        size = self.look.tiny
        text = f"s = {show(weighted_sum)}"
        if weighted_sum > 0:
            text = text if is_in_view else f"{text} →"
            labels.write(text, size, [ink.at(_REACH, right_height)], bold=True, side=-1)
        else:
            text = text if is_in_view else f"← {text}"
            labels.write(text, size, [ink.at(-_REACH, left_height)], bold=True, side=1)
