"""The view's two curves: the loss against the temperature, and accuracy against the share answered."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_percent
from explorer.text import Text
from explorer.topics.loss.confidence.readings import Declining, TemperatureFit
from explorer.topics.readings import Axis
from explorer.ui.charts.axes import Tick
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

_KNOB_RADIUS = 10
_CURVE_WIDTH = 3.5
_TEMPERATURE_TICKS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
# The curve is cut off at this many times the height of the plot, since it can rise to any height.
_CURVE_CEILING = 50


class _KnobPlot(Plot):
    """A curve with a knob on it. Dragging across the plot moves `handle`."""

    def __init__(self, look: Look, name: Text, handle_name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._curve = self.add(Curve(look, look.colours.ink, _CURVE_WIDTH))
        # The knob's x and y, or nothing while there is no knob.
        self._knob = Glide(self, motion, self.update)
        self.handle = Handle(self, look, handle_name, self._share_across, upright=False)

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def paint_over(self, ink: Ink) -> None:
        if not self._knob.values:
            return
        x, y = self._knob.values
        colours = self.look.colours
        # A knob that has left the plot waits at its edge, and is pale.
        colour = colours.ink if ink.shows(x, y) else colours.faint
        centre = ink.at(x, min(max(y, self.bounds.bottom), self.bounds.top))
        self.handle.paint_knob(ink.canvas, centre, _KNOB_RADIUS, colour)

    def _share_across(self, pixel: QPointF) -> float:
        return (pixel.x() - self.area.left()) / self.area.width()


class TemperaturePlot(_KnobPlot):
    """The loss at each temperature. Its x, and so its handle's value, is log₁₀ T."""

    has_still_curves = True
    headroom = 1.0

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name, Message("Temperature on the curve"), motion)
        self._best = self.add(Curve(look, look.colours.positive, 2, dashed=True))
        self._best.setZValue(-1)
        self.show_titles(Message("temperature T"), Message("loss"))

    def show_fit(self, fit: TemperatureFit) -> None:
        x = np.log10(fit.curve[:, 0])
        y = np.minimum(fit.curve[:, 1], _CURVE_CEILING * fit.top)
        self._curve.show_points(np.column_stack([x, y]) if fit.shows_curve else NO_POINTS)
        if fit.best is None:
            self._best.show_points(NO_POINTS)
        else:
            self._best.show_values([math.log10(fit.best)] * 2, [0, fit.top])
        now = math.log10(fit.temperature)
        self._knob.to([now, min(fit.loss, _CURVE_CEILING * fit.top)])
        self.handle.show_value(now, Axis(x[0], x[-1], 1), show_exact(fit.temperature))
        self.show_bounds(Bounds(float(x[0]), float(x[-1]), 0, fit.top))

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        ticks = [Tick(math.log10(T), show_exact(T)) for T in _TEMPERATURE_TICKS]
        return [tick for tick in ticks if low <= tick.place <= high]


class DecliningPlot(_KnobPlot):
    """The accuracy of the answers against their share. Its handle's value is that share."""

    headroom = 1.0

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name, Message("Share answered"), motion)
        # This curve changes with every move of the temperature, and separate segments draw much faster.
        self._curve.setSegmentedLineMode("on")
        self.show_titles(Message("share answered"), Message("accuracy"))

    def show_declining(self, reading: Declining) -> None:
        self._curve.show_points(reading.curve)
        self._knob.to(reading.point or [])
        share = reading.point[0] if reading.point else 0.0
        self.handle.show_value(share, Axis(0, 1, 1), show_percent(share))
        self.show_bounds(Bounds(0, 1, reading.bottom, 1))
