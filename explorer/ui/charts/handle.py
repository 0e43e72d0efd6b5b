"""The draggable part of a chart: it takes the mouse, the wheel and the keys, and shows the focus."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from explorer.text import Text
from explorer.topics.readings import Axis
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.slider import BaseSlider
from explorer.ui.widgets.spoken import announce

_KEY_DIRECTIONS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Left: -1,
}
_STEPS_WITH_SHIFT = 10
# Qt measures the wheel in eighths of a degree, and one notch is 15 degrees.
_WHEEL_NOTCH = 120
# A press this near the value, as a share of the axis, takes hold of it. A press further away makes it jump.
_GRAB_DISTANCE = 0.05
# Programs drive a handle as a QSlider whose position is in tenths, and which reaches at least from −10 to 10.
_POSITIONS_PER_UNIT = 10
_USUAL_REACH = 100
_LARGEST_POSITION = 2_000_000_000
# The space between what is dragged and its focus ring.
_GAP_AROUND_DOT = 6
_GAP_AROUND_GRIP = 4


class Handle(BaseSlider):
    """An invisible slider that lies over the part of a chart that can be dragged.

    The chart places it, and calls one of its `paint_…` methods where the value is. The chart is painted again
    whenever the handle is pressed, or gains or loses the focus.
    """

    # The value that the person asks for.
    moved = Signal(float)
    # It has been pressed or released, or has gained or lost the focus.
    state_changed = Signal()
    # Enter has been pressed.
    entered = Signal()

    def __init__(
        self, chart: QWidget, look: Look, name: Text, share_at: Callable[[QPointF], float], upright: bool
    ) -> None:
        """`share_at` says how far along the axis a pixel of the chart is, from 0 to 1."""
        if upright:
            super().__init__(look, name, Qt.Orientation.Vertical)
            self.setCursor(Qt.CursorShape.SizeVerCursor)
        else:
            super().__init__(look, name, Qt.Orientation.Horizontal)
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setParent(chart)
        # The chart paints the handle, so Qt need not ask the handle to.
        self.setUpdatesEnabled(False)
        self._share_at = share_at
        self._axis = Axis(0, 1, 1)
        self._value = 0.0
        # From the mouse to the value, as a share of the axis.
        self._grab_offset = 0.0
        self._wheel_angle = 0
        self._used_by_keyboard = False
        self.valueChanged.connect(lambda position: self.moved.emit(position / _POSITIONS_PER_UNIT))
        self.sliderPressed.connect(self.state_changed)
        self.sliderReleased.connect(self.state_changed)
        self.state_changed.connect(chart.update)

    def show_value(self, value: float, axis: Axis, text: str) -> None:
        """Tell the handle its value, the axis that it moves along, and what a screen reader should say."""
        self._value = value
        self._axis = axis
        self.true_value = lambda: text
        first = min(_position_of(axis.low), -_USUAL_REACH)
        last = max(_position_of(axis.high), _USUAL_REACH)
        self.show_position(_position_of(value), last, first)

    @property
    def shows_focus(self) -> bool:
        """Whether it has a focus ring. Those who use the mouse need none."""
        return self._used_by_keyboard and self.hasFocus()

    @property
    def is_in_use(self) -> bool:
        """Whether it is held or has the focus. Otherwise it always looks the same."""
        return self.isSliderDown() or self.hasFocus()

    def paint_knob(self, canvas: Canvas, centre: QPointF, radius: float, colour: QColor) -> None:
        """Paint the handle as a ring, which fills while it is held."""
        canvas.disc(centre, radius, self._fill(colour), canvas.stroke(colour, 4))
        self.paint_focus_around_dot(canvas, centre, radius)

    def paint_grip(self, canvas: Canvas, rect: QRectF, colour: QColor, width: float, radius: float) -> None:
        """Paint the handle as a rounded bar with an edge of this width. It fills while it is held."""
        canvas.box(rect, self._fill(colour), canvas.stroke(colour, width), radius)
        if self.shows_focus:
            gap = self.look.px(_GAP_AROUND_GRIP)
            canvas.focus_ring(rect.adjusted(-gap, -gap, gap, gap), radius + _GAP_AROUND_GRIP)

    def paint_focus_around_dot(self, canvas: Canvas, centre: QPointF, radius: float) -> None:
        """Paint only the focus ring, for a chart that has painted a dot of this radius itself."""
        if self.shows_focus:
            canvas.focus_circle(centre, radius + _GAP_AROUND_DOT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._used_by_keyboard = False
        self.setSliderDown(True)
        self._grab_offset = self._axis.share(self._value) - self._share_under(event)
        is_near = abs(self._grab_offset) < _GRAB_DISTANCE
        if not is_near:
            self._grab_offset = 0.0
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = self._share_under(event) + self._grab_offset
            self._move_to(self._axis.at(min(max(share, 0), 1)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._used_by_keyboard:
            self._used_by_keyboard = True
            self.state_changed.emit()
        if event.key() in _KEY_DIRECTIONS:
            steps = _KEY_DIRECTIONS[event.key()]
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                steps *= _STEPS_WITH_SHIFT
            self._nudge(steps)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.hasFocus():
            event.ignore()
            return
        event.accept()
        # A touchpad sends fractions of a notch, which add up.
        self._wheel_angle += event.angleDelta().y()
        notches = int(self._wheel_angle / _WHEEL_NOTCH)
        if notches:
            self._wheel_angle -= notches * _WHEEL_NOTCH
            self._nudge(notches)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Coming back from another window or a menu says nothing about how the handle is being used.
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._used_by_keyboard = event.reason() != Qt.FocusReason.MouseFocusReason
        self.state_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.state_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint nothing, since the chart has painted the handle."""

    def _fill(self, colour: QColor) -> QColor:
        return colour if self.isSliderDown() else self.look.colours.card

    def _share_under(self, event: QMouseEvent) -> float:
        return self._share_at(QPointF(self.pos()) + event.position())

    def _nudge(self, steps: int) -> None:
        start = self._value if math.isfinite(self._value) else self._axis.low
        self._move_to(start + steps * self._axis.step)

    def _move_to(self, value: float) -> None:
        decimals = -round(math.log10(self._axis.step))
        # Adding 0.0 turns −0.0 into 0.0.
        self.moved.emit(round(value, decimals) + 0.0)
        announce(self)


def _position_of(value: float) -> int:
    """The QSlider position that stands for a value, which may be infinite."""
    return round(min(max(value * _POSITIONS_PER_UNIT, -_LARGEST_POSITION), _LARGEST_POSITION))
