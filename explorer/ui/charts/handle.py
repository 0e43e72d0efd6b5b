"""A place on a chart that can be dragged. The chart paints it; this takes the mouse and the keys."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from explorer.text import Text
from explorer.topics.readings import Axis
from explorer.ui.style.look import Look
from explorer.ui.widgets.slider import BaseSlider
from explorer.ui.widgets.spoken import announce

_KEYS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_Left: -1}
# Programs drive it as a QSlider whose position is in tenths.
_TENTHS, _USUAL_REACH, _LARGEST = 10, 100, 2_000_000_000


class Handle(BaseSlider):
    moved = Signal(float)
    # It has gained or lost the focus.
    noticed = Signal()
    entered = Signal()

    def __init__(
        self, chart: QWidget, look: Look, name: Text, share_at: Callable[[QPointF], float], upright: bool
    ) -> None:
        """`share_at` says how far along the axis a pixel of the chart is."""
        super().__init__(look, name, Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal)
        self.setParent(chart)
        self._share_at, self._axis, self._value = share_at, Axis(0, 1, 1), 0.0
        self._grip: float | None = None
        self._wheel = 0
        self.by_keyboard = False
        self.setCursor(Qt.CursorShape.SizeVerCursor if upright else Qt.CursorShape.SizeHorCursor)
        self.valueChanged.connect(lambda position: self.moved.emit(position / _TENTHS))

    def show_value(self, value: float, axis: Axis, text: str) -> None:
        self._value, self._axis, self.true_value = value, axis, lambda: text
        first, position, last = (
            round(min(max(each * _TENTHS, -_LARGEST), _LARGEST)) for each in (axis.low, value, axis.high)
        )
        self.show_position(position, max(last, _USUAL_REACH), min(first, -_USUAL_REACH))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.by_keyboard = False
            self.setSliderDown(True)
            # Taken by the handle itself, it stays put until the mouse moves. Elsewhere it jumps.
            offset = self._axis.share(self._value) - self._share(event)
            self._grip = offset if abs(offset) < 0.05 else None
            if self._grip is None:
                self.mouseMoveEvent(event)
            self.noticed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self._move_to(self._axis.at(min(max(self._share(event) + (self._grip or 0), 0), 1)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.by_keyboard = True
        if event.key() in _KEYS:
            self._nudge(
                _KEYS[event.key()] * (10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            )
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self.hasFocus())
        if self.hasFocus():
            self._wheel += event.angleDelta().y()
            if notches := int(self._wheel / 120):
                self._wheel -= 120 * notches
                self._nudge(notches)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.by_keyboard = event.reason() != Qt.FocusReason.MouseFocusReason
        self.noticed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.noticed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The chart has painted it."""

    def _share(self, event: QMouseEvent) -> float:
        return self._share_at(QPointF(self.pos()) + event.position())

    def _nudge(self, steps: int) -> None:
        start = self._value if math.isfinite(self._value) else self._axis.low
        self._move_to(start + steps * self._axis.step)

    def _move_to(self, value: float) -> None:
        self.moved.emit(round(value, -round(math.log10(self._axis.step))) + 0.0)
        announce(self)
