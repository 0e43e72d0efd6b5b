"""The card with the cost along the coming step, and the tangent that the step trusts."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.readings import Axis, Numbers
from explorer.topics.weights.landscape.coming_step import ComingStep, read_coming_step
from explorer.topics.weights.landscape.state import DESCENT, MAX_RATE, MIN_RATE
from explorer.ui.cards.card import Card
from explorer.ui.charts.axes import Tick, round_ticks, steady_limit
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.pages.weights.landscape.clear_labels import ClearLabels
from explorer.ui.pages.weights.landscape.controls import RATE
from explorer.ui.pages.weights.landscape.named_value import NamedValue
from explorer.ui.pages.weights.landscape.pacing import horizon
from explorer.ui.style.canvas import CENTRE
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column

# The curve starts this share of its reach behind the present point, to show the tangent touching it.
_BEHIND = 0.1
_SHARES_OF_THE_REACH = np.linspace(-_BEHIND, 1, 50)
# The room under the curve, for the step's arrow, and above it, as shares of the curve's height.
_ROOM_BELOW = 0.36
_ROOM_ABOVE = 0.1
# During a drag, an axis is chosen anew only if the curve leaves it or fills less than this share of it.
_LEAST_FILLED = 0.4
# It is then given this much room to move, as a share of its height: under the curve, and above it.
_SPARE_BELOW = 0.2
_SPARE_ABOVE = 0.45
_SHARE_WITHOUT_TICKS = 0.2
_FEWEST_TICKS = 4
# At the minimum the curve is all but flat, and a smaller range of costs would make it look steep.
_SMALLEST_RANGE = 0.01
# The height of the step's arrow above the axis, in pixels.
_ARROW_HEIGHT = 10
# The tangent's name tries these places, as shares of the way along it.
_PLACES_OF_THE_NAME = (1, 0.8, 0.6)


def _range_of_costs(lowest: float, highest: float) -> tuple[float, float]:
    """The ends of the axis for a curve with these costs."""
    height = max(highest - lowest, _SMALLEST_RANGE)
    return lowest - _ROOM_BELOW * height, lowest + (1 + _ROOM_ABOVE) * height


def _steadied(bottom: float, top: float, shown: Bounds) -> tuple[float, float]:
    """The range that is shown, if it still suits this one. Otherwise this one, with some room to move."""
    height = top - bottom
    if shown.bottom <= bottom and top <= shown.top and height >= _LEAST_FILLED * (shown.top - shown.bottom):
        return shown.bottom, shown.top
    return bottom - _SPARE_BELOW * height, top + _SPARE_ABOVE * height


class SlicePlot(Plot):
    """The cost after the coming step, against the learning rate. Dragging on it chooses that rate."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Along this step"))
        self._step: ComingStep | None = None
        self._axis = Axis(0, 1, 1)
        self._curve_points = NO_POINTS
        self._curve = self.add(Curve(look, look.colours.ink, 2.9))
        self._rate = Glide(self, motion, self.update)
        self.handle = Handle(
            self, look, Message("Learning rate of the step"), self._share_across, upright=False
        )
        self.show_titles(Message("learning rate"), Message("cost J"))

    def show_step(self, step: ComingStep, is_dragged: bool) -> None:
        self._step = step
        # The axes hold still under the hand. In any other drag, they do so for as long as they serve.
        still_serves = is_dragged and _LEAST_FILLED * self._axis.high <= step.reach <= self._axis.high
        if not (self.handle.isSliderDown() or still_serves):
            self._axis = Axis(0, steady_limit(step.reach), step.reach)
        reach = self._axis.high
        rates = reach * _SHARES_OF_THE_REACH
        costs = step.slice.costs(rates)
        self._curve_points = np.column_stack([rates, costs])
        self._curve.show_points(self._curve_points if step.shows_costs else NO_POINTS)
        self._rate.to([step.rate])
        self.handle.show_value(step.rate, self._axis, show_exact(step.rate))
        bottom, top = _range_of_costs(float(costs.min()), float(costs.max()))
        if is_dragged:
            bottom, top = _steadied(bottom, top, self.wanted_bounds())
        if not step.shows_costs:
            # The numbers on the axis would give the cost away.
            bottom, top = 0.0, 1.0
        self.show_bounds(Bounds(-_BEHIND * reach, reach, bottom, top))

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        """The ticks end above the step's arrow, so that no grid line crosses its name."""
        return round_ticks(low + _SHARE_WITHOUT_TICKS * (high - low), high, max(count, _FEWEST_TICKS))

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect())

    def paint_over(self, ink: Ink) -> None:
        step = self._step
        if step is None:
            return
        rate = min(self._rate.values[0], ink.bounds.right)
        labels = ClearLabels(ink)
        self._paint_arrow(ink, labels, step, rate)
        if not step.shows_costs:
            labels.write(step.cost_text, self.look.key, [ink.rect.center()], bold=True)
            return
        colours = self.look.colours
        labels.avoid_line(self._curve_points)
        tangent = self._paint_tangent(ink, labels, step) if step.shows_tangent else []
        present = ink.dot(0, step.cost, None, 19)
        labels.avoid_dot(present, 8)
        if step.shows_landing:
            is_gliding = rate != step.rate
            cost = float(step.slice.costs(np.array([rate]))[0]) if is_gliding else step.next_cost
            landing = ink.at(rate, cost)
            self.handle.paint_knob(ink.canvas, landing, 7, colours.negative)
            labels.avoid_dot(landing, 9)
            labels.write_beside(landing, step.next_cost_text, self.look.value, colours.negative, bold=True)
        labels.write_beside(present, step.cost_text, self.look.value, colours.ink, bold=True)
        labels.write_under(tangent, Message("tangent"), self.look.tiny, colours.positive)

    def _paint_arrow(self, ink: Ink, labels: ClearLabels, step: ComingStep, rate: float) -> None:
        """Paint the step as an arrow along the axis, with its name above it."""
        look = self.look
        y = ink.rect.bottom() - look.px(_ARROW_HEIGHT)
        start = QPointF(ink.at(0, 0).x(), y)
        end = QPointF(ink.at(rate, 0).x(), y)
        ink.canvas.arrow(start, end, look.colours.ink, 3)
        labels.taken.append(
            QRectF(ink.rect.bottomLeft(), QPointF(ink.rect.right(), y - look.px(6))).normalized()
        )
        above = start - QPointF(0, look.px(7) + 0.6 * look.tiny)
        labels.write(step.step_name, look.tiny, [above], look.colours.muted, side=1)

    def _paint_tangent(self, ink: Ink, labels: ClearLabels, step: ComingStep) -> list[QPointF]:
        """Paint the tangent until it is well under the curve. Returns places where its name could go."""
        derivative = step.derivative
        end = ink.bounds.right
        if derivative < 0:
            floor = (ink.bounds.bottom + 2 * self._curve_points[:, 1].min()) / 3
            end = min(end, (floor - step.cost) / derivative)
        ends = [(rate, step.cost + derivative * rate) for rate in (ink.bounds.left, end)]
        line = QLineF(*ink.pixels(ends).ravel().tolist())
        with ink.clipped():
            ink.canvas.line(line.p1(), line.p2(), self.look.colours.positive, 2, dashed=True)
        labels.avoid_segment(line.p1(), line.p2())
        return list(filter(ink.rect.contains, map(line.pointAt, _PLACES_OF_THE_NAME)))

    def _share_across(self, pixel: QPointF) -> float:
        rate, _ = self.point_at(pixel)
        return self._axis.share(rate)


class StepCard(Card):
    id = "landscape-slice"
    title = Message("Along this step")
    full_title = Message("The cost along the coming step")
    width_wanted = 350

    def __init__(self, context: Context) -> None:
        line = Message("The gradient gives the tangent, which is right only nearby.")
        super().__init__(context, line, lines=2)
        look = self.look
        self.plot = SlicePlot(look, context.motion)
        self.plot.handle.moved.connect(self._choose_rate)
        as_one_step(self.store, self.plot.handle)
        self.control(self.plot.handle, "learning-rate")
        self._verdict = Label(look, size=look.small, align=CENTRE, name="landscape-verdict")
        self._point = NamedValue(look, Message("now (w, b)"), "landscape-now")
        self._gradient = NamedValue(look, Message("gradient"), "landscape-gradient")
        self._next_point = NamedValue(look, Message("next (w, b)"), "landscape-next")
        self.lay_out(
            column((self.plot, 1), self._verdict, self._point, self._gradient, self._next_point, gap=0)
        )

    def draw(self, scene: Scene) -> None:
        step = read_coming_step(scene[DESCENT], scene.cover, horizon(self.store))
        self.plot.show_step(step, is_dragged=self.store.before_drag is not None)
        self._verdict.show_text(step.verdict)
        self._point.show_text(step.point_text)
        self._gradient.show_text(step.gradient_text)
        self._next_point.show_text(step.next_point_text)

    def numbers(self, scene: Scene) -> Numbers:
        return read_coming_step(scene[DESCENT], scene.cover).numbers()

    def _choose_rate(self, rate: float) -> None:
        # The axis begins at 0, which is no rate, so the last one is kept there.
        if MIN_RATE <= rate <= MAX_RATE:
            self.change(RATE, rate, self.plot.handle, repeats=True)
