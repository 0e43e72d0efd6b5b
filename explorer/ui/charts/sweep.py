"""Plots of the probabilities, and of the loss, as one logit moves. The dot can be dragged along them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.formula import Line
from explorer.notation.numbers import show, show_loss, show_share
from explorer.text import Text
from explorer.topics.softmax.sweep import Curve as Function
from explorer.topics.softmax.sweep import Sweep
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.charts.readout import CurveValue, Readout
from explorer.ui.charts.zoomable_plot import ZoomablePlot
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.formula import draw_line, line_width

# Of the classes that stay where they are, only the likeliest are named and read out.
_MOST_NAMED = 4


class SweepPlot(ZoomablePlot):
    """A function of one logit, with a dot at the logit's present value and hardmax as a dashed step.

    A subclass says which function it is.
    """

    headroom = 1.0
    has_still_curves = True
    # Any deeper, the straight pieces between a sweep's samples would show.
    deepest_zoom = 16

    def __init__(self, look: Look, name: Text, motion: Motion, top: float) -> None:
        super().__init__(look, name)
        self._top = top
        self._sweep: Sweep | None = None
        self.formula: Line = ()
        self._step = self.add(Curve(look, look.colours.muted, 2, dashed=True))
        self._curve = self.add(Curve(look, look.colours.ink, 4.5))
        self._dot = Glide(self, motion, self.update)
        self.handle = Handle(self, look, name, self._share_of_the_sweep, False)
        self.zoom_through(self.handle)

    def function(self, sweep: Sweep) -> Function | None:
        """The function that the plot shows, or None while that is covered."""
        raise NotImplementedError

    def dot_mark(self, sweep: Sweep) -> int:
        """The class whose marker the dot has."""
        raise NotImplementedError

    def curve_colour(self, sweep: Sweep) -> QColor:
        raise NotImplementedError

    def hardmax_rises(self, sweep: Sweep) -> bool:
        """Whether the dashed step goes from 0 to 1, rather than from 1 to 0."""
        raise NotImplementedError

    def name_the_lines(self, ink: Ink, labels: Labels, sweep: Sweep) -> None:
        raise NotImplementedError

    def values_at(self, sweep: Sweep, sample: int) -> list[CurveValue]:
        """What is read out at one of the sweep's samples."""
        raise NotImplementedError

    def show_sweep(self, sweep: Sweep, y_title: Text, formula: Line = (), with_x_title: bool = True) -> None:
        self._sweep = sweep
        self.formula = formula
        self._show_the_step(sweep)
        function = self.function(sweep)
        if function is None:
            self._curve.show_points(NO_POINTS)
            self._dot.to([sweep.now, 0])
        else:
            self._curve.set_colour(self.curve_colour(sweep))
            # A loss can be infinite, and the line must still be seen to leave the plot.
            self._curve.show_values(sweep.x, function.values.clip(max=2 * self._top))
            self._dot.to([sweep.now, function.now])
        self.handle.show_value(sweep.now, sweep.axis, sweep.now_text)
        self.show_titles(sweep.x_title if with_x_title else "", y_title)
        old_home = self.home
        self.show_bounds(Bounds(sweep.axis.low, sweep.axis.high, 0, self._top))
        if self.home != old_home:
            # The logit has moved far away, so a zoom would show nothing of it.
            self.reset_zoom()

    def _show_the_step(self, sweep: Sweep) -> None:
        if sweep.jump is None:
            self._step.show_points(NO_POINTS)
            return
        heights = [0, 0, 1, 1] if self.hardmax_rises(sweep) else [1, 1, 0, 0]
        self._step.show_values([sweep.axis.low, sweep.jump, sweep.jump, sweep.axis.high], heights)

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def pointer_moved(self) -> None:
        self.update()

    def _share_of_the_sweep(self, pixel: QPointF) -> float:
        """How far along the whole sweep a pixel is, even when only a part of it is in view."""
        x, _ = self.point_at(pixel)
        return (x - self.home.left) / (self.home.right - self.home.left)

    def paint_over(self, ink: Ink) -> None:
        super().paint_over(ink)
        sweep = self._sweep
        function = self.function(sweep) if sweep else None
        if sweep is None or function is None:
            return
        labels = Labels(ink.canvas, QRectF(ink.rect.left(), 0, ink.rect.width(), ink.rect.bottom()))
        if self.is_zoomed:
            # The formula and the names have their places in the gaps of the whole picture.
            labels.taken.append(QRectF(self.reset_button.geometry()))
            if ink.shows(*self._dot.values):
                self._paint_the_dot(ink, labels, sweep, function)
        else:
            self._write_the_formula(ink, labels, function)
            self._paint_the_dot(ink, labels, sweep, function)
            self.name_the_lines(ink, labels, sweep)
        if self.pointer is not None:
            self._read_out(ink, sweep, self.pointer)

    def _paint_the_dot(self, ink: Ink, labels: Labels, sweep: Sweep, function: Function) -> None:
        look = self.look
        x, y = self._dot.values
        centre = ink.dot(x, y, self.dot_mark(sweep), 24)
        self.handle.paint_focus_around_dot(ink.canvas, centre, 13)
        above = centre + QPointF(look.px(16), -look.px(20))
        below = centre + QPointF(look.px(16), look.px(20))
        places = [above, below] if _falls(function) else [below, above]
        labels.write(function.text, look.px(22), places, bold=True, side=1)

    def _write_the_formula(self, ink: Ink, labels: Labels, function: Function) -> None:
        """Write it in the upper corner that the curve leaves free."""
        if not self.formula:
            return
        size = self.look.px(20)
        width = line_width(self.look, self.formula, size)
        rises = function.values[0] < function.values[-1]
        left = ink.rect.left() + size / 2 if rises else ink.rect.right() - width
        labels.taken.append(QRectF(left, ink.rect.top(), width, 3 * size))
        draw_line(ink.canvas, self.formula, left, ink.rect.top() + 1.7 * size, size)

    def _read_out(self, ink: Ink, sweep: Sweep, pointer: QPointF) -> None:
        """Show the values at the sample that is nearest to the pointer."""
        pointed_x, _ = self.point_at(pointer)
        sample = int(np.abs(sweep.x - pointed_x).argmin())
        x = float(sweep.x[sample])
        if ink.shows(x, ink.bounds.top):
            heading = _named(sweep.x_title, show(round(x, 12)))
            Readout(x, heading, self.values_at(sweep, sample)).paint(ink, pointer)


class ProbabilitySweepPlot(SweepPlot):
    """The moved class's probability. Without a formula, the other classes' probabilities are there too."""

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name, motion, top=1)
        self._other_curves: list[Curve] = []

    def function(self, sweep: Sweep) -> Function | None:
        return sweep.probability

    def dot_mark(self, sweep: Sweep) -> int:
        return sweep.classes.marks[sweep.moved]

    def curve_colour(self, sweep: Sweep) -> QColor:
        return self.look.classes[self.dot_mark(sweep)]

    def hardmax_rises(self, sweep: Sweep) -> bool:
        return True

    def show_sweep(self, sweep: Sweep, y_title: Text, formula: Line = (), with_x_title: bool = True) -> None:
        super().show_sweep(sweep, y_title, formula, with_x_title)
        others = [] if formula else list(sweep.others)
        while len(self._other_curves) < len(others):
            curve = self.add(Curve(self.look, self.look.colours.ink, 2.5))
            curve.setZValue(-1)
            self._other_curves.append(curve)
        for curve, index in zip(self._other_curves, others, strict=False):
            curve.set_colour(self._other_colour(sweep, index))
            curve.show_values(sweep.x, sweep.others[index])
        for curve in self._other_curves[len(others) :]:
            curve.show_points(NO_POINTS)

    def name_the_lines(self, ink: Ink, labels: Labels, sweep: Sweep) -> None:
        look = self.look
        if self.formula:
            if sweep.jump is not None:
                place = ink.at(sweep.jump, 0.12) + QPointF(6, 0)
                labels.write(Message("hardmax"), look.tiny, [place], look.colours.muted, side=1)
            return
        moved_name = sweep.classes.short_name(sweep.moved)
        labels.write(moved_name, look.value, [ink.at(sweep.axis.high, 0.9)], bold=True, side=-1)
        if sweep.jump is not None:
            place = ink.at(sweep.jump, 0.93) - QPointF(look.px(8), 0)
            labels.write(Message("hardmax"), look.value, [place], look.colours.muted, side=-1)
        lift = QPointF(0, -look.value * 0.75)
        for index in self._named_others(sweep):
            start = sweep.others[index][0]
            places = [ink.at(sweep.axis.at(along), start) + lift for along in (0.01, 0.12)]
            written = labels.write(sweep.classes.short_name(index), look.value, places, side=1)
            if written:
                beside = QPointF(written.right() + look.px(10), written.center().y())
                ink.canvas.marker(beside, sweep.classes.marks[index], look.px(12))

    def values_at(self, sweep: Sweep, sample: int) -> list[CurveValue]:
        assert sweep.probability is not None
        curves = [(sweep.moved, sweep.probability.values, self.curve_colour(sweep))]
        for index in self._named_others(sweep):
            curves.append((index, sweep.others[index], self._other_colour(sweep, index)))
        values = []
        for index, probabilities, colour in curves:
            a = float(probabilities[sample])
            text = _named(sweep.classes.short_name(index), show_share(a, exact=False))
            values.append(CurveValue(a, colour, text))
        return values

    def _named_others(self, sweep: Sweep) -> list[int]:
        if self.formula:
            return []
        likeliest_first = sorted(sweep.others, key=lambda index: -sweep.others[index][0])
        return likeliest_first[:_MOST_NAMED]

    def _other_colour(self, sweep: Sweep, index: int) -> QColor:
        return self.look.pale(self.look.classes[sweep.classes.marks[index]], 0.8)


class LossSweepPlot(SweepPlot):
    """The loss, up to the height `top`. The dashed step is hardmax's error."""

    def function(self, sweep: Sweep) -> Function | None:
        return sweep.loss

    def dot_mark(self, sweep: Sweep) -> int:
        return sweep.classes.marks[sweep.classes.target or 0]

    def curve_colour(self, sweep: Sweep) -> QColor:
        return self.look.colours.ink

    def hardmax_rises(self, sweep: Sweep) -> bool:
        return sweep.moved != sweep.classes.target

    def name_the_lines(self, ink: Ink, labels: Labels, sweep: Sweep) -> None:
        if not self.formula or sweep.jump is None or sweep.loss is None:
            return
        look = self.look
        # The name stands on the end of the step at which the error is 1.
        along, side = (0.02, 1) if _falls(sweep.loss) else (0.98, -1)
        place = ink.at(sweep.axis.at(along), 1) - QPointF(0, look.tiny * 0.7)
        labels.write(Message("hardmax's error"), look.tiny, [place], look.colours.muted, side=side)

    def values_at(self, sweep: Sweep, sample: int) -> list[CurveValue]:
        assert sweep.loss is not None
        loss = float(sweep.loss.values[sample])
        return [CurveValue(loss, self.curve_colour(sweep), _named(Message("loss"), show_loss(loss)))]


def _falls(function: Function) -> bool:
    return bool(function.values[0] > function.values[-1])


def _named(name: Text, value: str) -> Message:
    return Message("{name}: {value}", name=name, value=value)
