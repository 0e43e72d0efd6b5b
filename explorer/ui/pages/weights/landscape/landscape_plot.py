"""The plot of the cost over the plane of w and b, with the paths that descend it."""

import math
from functools import cache

import numpy as np
from pyqtgraph.functions import arrayToQPath
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QTransform
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.weights.landscape.framing import (
    contours_within,
    cut_to_view,
    drawn_steps,
    first_step_outside,
    shows_the_minimum,
    view_for,
)
from explorer.topics.weights.landscape.model import STANDARDISED, Feature, contours, minimum
from explorer.topics.weights.landscape.readings import Landscape, Pin
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.layer import Layer
from explorer.ui.charts.plot import Plot
from explorer.ui.pages.weights.landscape.clear_labels import ClearLabels
from explorer.ui.pages.weights.landscape.path_list import Note, paint_path_list
from explorer.ui.pages.weights.landscape.trail import Trail
from explorer.ui.pages.weights.tip_handle import TipHandle
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look, mixed
from explorer.ui.style.markers import marker_shape
from explorer.ui.style.motion import Glide, Motion

# The shades of the lowest cost and of the highest. In both themes, darker costs more.
_LIGHT_SHADES = ("#f8f9fb", "#8793ad")
_DARK_SHADES = ("#66728e", "#0d1015")
# Indices into the palette and the markers, apart from those of the two species.
_PURPLE = 3
_ORANGE = 6
_STAR = 6
_SMALL_CONTOURS = 8
# The widths of a path that lies ahead, and of one that has been walked.
_THIN = 1.3
_THICK = 2.9
_FEWEST_TICKS = 5
# Labels keep clear of this many of the path's first steps.
_STEPS_TO_AVOID = 8
# The list of paths keeps off the coming step's arrow, which counts for as much as so many steps.
_PLACES_ON_THE_ARROW = 100


@cache
def _standardised_outlines() -> list[QPainterPath]:
    """The contours from the innermost outwards. The small ones need only half their corners."""
    outlines = list(contours(STANDARDISED))
    outlines[:_SMALL_CONTOURS] = [outline[::2] for outline in outlines[:_SMALL_CONTOURS]]
    return [arrayToQPath(*outline.T) for outline in outlines]


def _start_of(reading: Landscape) -> tuple[float, float]:
    return reading.descent.start_w, reading.descent.start_b


def _drawn_paths(reading: Landscape) -> list[Floats]:
    """The points of the present path, and those of each pinned path that lies on this landscape."""
    pinned = [pin.drawn_points() for pin in reading.pins if pin.path is not None]
    return [reading.path.points[: reading.last_drawn + 1], *pinned]


class LandscapePlot(Plot):
    """Shaded contours of the cost. The path is thick as far as it has been walked, and thin from there on.

    The start can be dragged, and a press anywhere else brings it there.
    """

    is_graph = False

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("The cost of every w and b"))
        self._reading: Landscape | None = None
        self._ground = Layer(self)
        self._is_pressed = False
        # Whether any drag is under way, here or on another card.
        self._is_dragged = False
        self._is_reframing = False
        self._feature = Glide(self, motion, self._show_the_ground)
        # The present point, and then the one where the coming step lands.
        self._step = Glide(self, motion, self.update)
        self.start = TipHandle(self, Message("Start (w, b)"))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.show_titles(Message("weight w"), Message("bias b"))

    def show_landscape(self, reading: Landscape, is_playing: bool, is_dragged: bool) -> None:
        self._is_dragged = is_dragged
        before = self._reading
        self._reading = reading
        descent = reading.descent
        if before is None or descent.feature != before.descent.feature:
            self._feature.to(descent.feature)
        self._frame()
        if reading != before:
            step = reading.path.points[descent.steps : descent.steps + 2]
            self._step.to(step.ravel().tolist(), at_once=is_playing)
            self.update()
        if before is None or _start_of(before) != _start_of(reading):
            self._place_the_handle()

    def departure(self) -> Text:
        """Says when the path leaves the plot. It is empty if the path stays on it."""
        if self._reading is None:
            return ""
        points = self._reading.path.points[: self._reading.last_drawn + 1]
        step = first_step_outside(points, self.bounds)
        if not step:
            return ""
        if self._reading.last_drawn >= (self._reading.path.arrival or math.inf):
            return Message("The path leaves the plot at step {step}, and comes back.", step=step)
        return Message("The path leaves the plot at step {step}.", step=step)

    # What is in view

    def _show_the_ground(self) -> None:
        self._frame()
        self.update()

    def _frame(self) -> None:
        """Choose the bounds, with a unit as long across as up.

        They hold still while the start is held. In any other drag they do so while the minimum is in view,
        so that the bowl is seen to change and not the axes.
        """
        if self._reading is None or self.start.is_held or self._is_pressed:
            return
        if self._is_dragged and shows_the_minimum(Feature(*self._feature.values), self.bounds):
            return
        descent = self._reading.descent
        aspect = self.area.width() / self.area.height()
        bounds = view_for(Feature(*self._feature.values), (descent.start_w, descent.start_b), aspect)
        if bounds != self.wanted_bounds():
            self.show_bounds(bounds)

    def arrange(self) -> None:
        """Longer numbers on the axis narrow the plot, and its bounds must then follow its new shape."""
        area = self.area
        super().arrange()
        if self.area != area and not self._is_reframing:
            self._is_reframing = True
            self._frame()
            self._is_reframing = False

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, max(count, _FEWEST_TICKS))

    def view_changed(self) -> None:
        self._place_the_handle()

    def _place_the_handle(self) -> None:
        if self._reading is not None:
            start = _start_of(self._reading)
            x, y = to_pixels(start, self.bounds, self.area).tolist()
            self.start.show_point(start, x, y)

    # The mouse

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            # A graphics view would wait for these to come through its viewport.
            return QWidget.event(self, event)
        return bool(super().event(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and self.start.isVisible() and self.area.contains(event.position()):
            self._is_pressed = True
            self.start.setFocus(Qt.FocusReason.MouseFocusReason)
            self.start.pressed.emit()
            self.start.move_to_pixel(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_pressed:
            self.start.move_to_pixel(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_pressed:
            self._is_pressed = False
            self.start.released.emit()

    # Painting

    def paint_under(self, ink: Ink) -> None:
        if self._reading is None:
            return
        feature = Feature(*self._feature.values)
        with ink.clipped():
            self._ground.paint(
                ink.canvas, self._paint_ground, feature, self._reading.pins, ink.bounds, ink.rect
            )

    def _paint_ground(
        self, canvas: Canvas, feature: Feature, pins: tuple[Pin, ...], bounds: Bounds, rect: QRectF
    ) -> None:
        """Paint the contours and the pinned paths. They change less often than the present path does."""
        ink = Ink(canvas, bounds, rect)
        self._paint_contours(ink, feature)
        pinned = {index: pin.drawn_points() for index, pin in enumerate(pins) if pin.path is not None}
        # A path of many steps would hide one of few, so it goes underneath.
        for index, points in sorted(pinned.items(), key=lambda item: -len(item[1])):
            steps = drawn_steps(points, bounds, present=0)
            Trail(steps, points[1:], self._pin_colour(index), _THIN, is_hollow=True).paint(ink)

    def _paint_the_path(self, ink: Ink, reading: Landscape) -> None:
        """Paint what lies ahead, and then what has been walked."""
        now = reading.descent.steps
        points = reading.path.points[: reading.last_drawn + 1]
        steps = drawn_steps(points, ink.bounds, now)
        colour = self._present_colour(reading)
        Trail(steps[now:], points[now + 1 :], colour, _THIN, is_hollow=True).paint(ink)
        Trail(steps[:now], points[1 : now + 1], colour, _THICK, is_hollow=False).paint(ink)

    def _paint_contours(self, ink: Ink, feature: Feature) -> None:
        """Fill each contour in a lighter shade than the one around it."""
        lowest, highest = map(QColor, _DARK_SHADES if self.look.dark else _LIGHT_SHADES)
        canvas = ink.canvas
        outlines = _standardised_outlines()
        in_view = contours_within(feature, ink.bounds)
        # Every feature has the same contours, only sheared and stretched, so the painter moves them.
        axes = feature.same_models(np.array([(0, 0), (1, 0), (0, 1)]))
        origin, along_w, along_b = (ink.at(w, b) for w, b in axes.tolist())
        canvas.fillRect(ink.rect, mixed(lowest, highest, in_view / len(outlines)))
        with ink.clipped():
            per_w = along_w - origin
            per_b = along_b - origin
            canvas.setTransform(
                QTransform(per_w.x(), per_w.y(), per_b.x(), per_b.y(), origin.x(), origin.y()), combine=True
            )
            # Neighbouring shades are so alike that smoothing their edges would only take time.
            canvas.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for level in reversed(range(in_view)):
                canvas.fillPath(outlines[level], mixed(lowest, highest, level / len(outlines)))

    def paint_over(self, ink: Ink) -> None:
        reading = self._reading
        if reading is None:
            return
        look = self.look
        colours = look.colours
        self._paint_the_path(ink, reading)
        labels = ClearLabels(ink)
        for points in _drawn_paths(reading):
            labels.avoid_line(points[: _STEPS_TO_AVOID + 1])
        star = ink.at(*minimum(Feature(*self._feature.values)))
        ink.canvas.setPen(ink.canvas.stroke(colours.card, 1))
        ink.canvas.setBrush(colours.positive)
        ink.canvas.drawPath(marker_shape(_STAR, look.px(15)).translated(star))
        labels.avoid_dot(star, 9)
        start = ink.at(*_start_of(reading))
        self.start.paint_knob(ink.canvas, start, 11, colours.negative)
        labels.avoid_dot(start, 10)
        self._paint_notes(ink, labels, reading)
        self._paint_the_present(ink, labels, reading)
        labels.write_beside(start, Message("start"), look.small, colours.ink)

    def _paint_the_present(self, ink: Ink, labels: ClearLabels, reading: Landscape) -> None:
        """Paint the present point with its cost, and the coming step as an arrow."""
        look = self.look
        colours = look.colours
        step = np.reshape(self._step.values, (2, 2))
        in_view = cut_to_view(step, ink.bounds)[0]
        if reading.last_drawn > reading.descent.steps and np.isfinite(in_view).all():
            tail, tip = (ink.at(w, b) for w, b in in_view.tolist())
            ink.canvas.arrow(tail, tip, colours.ink, 3)
            labels.avoid_segment(tail, tip)
        if ink.shows(*step[0]):
            centre = ink.dot(step[0, 0], step[0, 1], None, 17)
            labels.avoid_dot(centre, 8)
            if reading.cost_text:
                cost = Message("cost {cost}", cost=reading.cost_text)
                labels.write_beside(centre, cost, look.value, colours.ink, bold=True)

    def _paint_notes(self, ink: Ink, labels: ClearLabels, reading: Landscape) -> None:
        """Say if the path leaves the plot, and list the pinned paths."""
        look = self.look
        notes = []
        if departure := self.departure():
            notes.append(Note(look.say(departure), self._present_colour(reading)))
        for index, pin in enumerate(reading.pins):
            entry = look.tr("{name}: {cause}", name=pin.name, cause=pin.steps_text)
            # A path that lies on another feature's landscape is not drawn, so it has no colour here.
            notes.append(Note(entry, self._pin_colour(index) if pin.path else None))
        if notes:
            now = reading.descent.steps
            tail, tip = reading.path.points[now : now + 2]
            along_the_arrow = np.linspace(tail, tip, _PLACES_ON_THE_ARROW)
            paint_path_list(ink, labels, notes, np.vstack([*_drawn_paths(reading), along_the_arrow]))

    def _present_colour(self, reading: Landscape) -> QColor:
        """The present path's colour. Once it is pinned, that is the one which the list gives it."""
        for index, pin in enumerate(reading.pins):
            if pin.is_present:
                return self._pin_colour(index)
        return self.look.colours.negative

    def _pin_colour(self, index: int) -> QColor:
        look = self.look
        return (look.classes[_PURPLE], look.classes[_ORANGE], look.colours.positive)[index]
