"""A handle that is dragged in two directions, such as the tip of an arrow."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QAccessible, QColor, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.topics.weights.linear import Point
from explorer.ui.charts.circles import Circle, paint_circle
from explorer.ui.charts.plot import Plot
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.spoken import Spoken, announce

_KEY_DIRECTIONS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}
# A handle moves in tenths, so that its numbers are easy to calculate with.
_STEP = 0.1
_STEP_WITH_SHIFT = 1.0
_SIDE = 32
_FOCUS_GAP = 6
_RING_WIDTH = 3.5


class TipHandle(Spoken, QWidget):
    """An invisible widget over a point of a plot.

    It takes the mouse and the arrow keys; the plot paints it.
    """

    spoken_role = QAccessible.Role.Slider
    # The point that the person asks for.
    moved = Signal(float, float)
    pressed = Signal()
    released = Signal()

    def __init__(self, plot: Plot, name: Text) -> None:
        super().__init__(plot)
        self._plot = plot
        self._point: Point = (0.0, 0.0)
        # From the mouse to the handle's centre, while it is held.
        self._grab_offset: QPointF | None = None
        self._by_keyboard = False
        self.setAccessibleName(plot.look.say(name))
        self._side = plot.look.px(_SIDE)
        self.setFixedSize(self._side, self._side)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # It has nothing of its own to paint, so Qt need not ask it to.
        self.setUpdatesEnabled(False)

    @property
    def is_held(self) -> bool:
        return self._grab_offset is not None

    def show_point(self, point: Point, x: float, y: float) -> None:
        """Tell the handle the point that it stands for, and at which pixel of the plot that is."""
        self._point = point
        self.move(round(x - self._side / 2), round(y - self._side / 2))

    def spoken_value(self) -> str:
        return ", ".join(show_exact(round(coordinate, 3)) for coordinate in self._point)

    def paint_knob(self, canvas: Canvas, centre: QPointF, radius: float, colour: QColor) -> None:
        """Paint the handle as a ring, which fills while it is held."""
        fill = colour if self.is_held else canvas.look.colours.card
        paint_circle(canvas, centre, Circle(radius, _RING_WIDTH, colour.rgb(), fill.rgb()))
        self.paint_focus(canvas, centre, radius)

    def paint_focus(self, canvas: Canvas, centre: QPointF, radius: float) -> None:
        """Paint a focus ring, for those who use the keyboard."""
        if self._by_keyboard and self.hasFocus():
            canvas.focus_circle(centre, radius + _FOCUS_GAP)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._by_keyboard = False
            self._grab_offset = QPointF(self.width() / 2, self.height() / 2) - event.position()
            self.pressed.emit()
            self._plot.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab_offset is not None:
            self.move_to_pixel(QPointF(self.pos()) + event.position() + self._grab_offset)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_held:
            self._grab_offset = None
            self.released.emit()
            self._plot.update()

    def move_to_pixel(self, pixel: QPointF) -> None:
        """Ask for the point at a pixel of the plot, or for the nearest that is in view."""
        area = self._plot.area
        x = min(max(pixel.x(), area.left()), area.right())
        y = min(max(pixel.y(), area.top()), area.bottom())
        self._ask_for(*self._plot.point_at(QPointF(x, y)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _KEY_DIRECTIONS:
            event.ignore()
            return
        self._by_keyboard = True
        across, up = _KEY_DIRECTIONS[event.key()]
        step = _STEP_WITH_SHIFT if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _STEP
        x, y = self._point
        self._ask_for(x + across * step, y + up * step)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() != Qt.FocusReason.MouseFocusReason
        self._plot.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._plot.update()

    def _ask_for(self, x: float, y: float) -> None:
        # Adding 0.0 turns −0.0 into 0.0.
        self.moved.emit(round(x, 1) + 0.0, round(y, 1) + 0.0)
        announce(self)
