"""A plot that can be zoomed and panned with the wheel, a pinch, a drag or the keys."""

from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.text import Text
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button

# Which way each arrow key points on the screen.
ARROW_KEYS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
# What the visible range is multiplied by, for a key and for each eighth of a degree that the wheel turns.
_ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_WHEEL_FACTOR = 0.999
_KEY_PAN_PIXELS = 36
# A press that has moved less than this many pixels is a click.
_CLICK_SLACK = 4
# A range that is narrower than this, as a share of the size of its numbers, is rounding noise.
_FINEST_SHARE = 1e-13
_MOUSE_EVENTS = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonRelease,
}
_POINTER_EVENTS = {*_MOUSE_EVENTS, QEvent.Type.Wheel, QEvent.Type.ContextMenu}
Range = tuple[float, float]


class ZoomablePlot(Plot):
    """A plot whose range a person can change. It turns their input into calls of its ViewBox.

    `show_bounds` sets the `home`: the rectangle that is in view until they zoom, and again when they press
    the key 0 or the button that appears.
    """

    # A person has zoomed or panned to these Bounds, or has gone back home, for None.
    navigated = Signal(object)
    # How many times larger than at home things can be made.
    deepest_zoom: ClassVar[float] = 1000
    # How far the view can go beyond each side of its home, as a multiple of the home's size.
    roaming: ClassVar[float] = 0

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self.home = self.bounds
        # The pixel that the mouse points at, while it is over the plot and no button is down.
        self.pointer: QPointF | None = None
        self._linked: list[ZoomablePlot] = []
        self._subject: object = None
        self._pressed_at = QPointF()
        self._dragged_to: QPointF | None = None
        self._focus_is_from_keyboard = False
        self.reset_button = Button(look, Message("Reset zoom"), self.reset_zoom, height=28)
        self.reset_button.setParent(self)
        self.reset_button.hide()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def is_zoomed(self) -> bool:
        """Whether the view has left its home, by zooming or by panning."""
        wanted = self.wanted_bounds()
        return not (_same(_x(wanted), _x(self.home)) and _same(_y(wanted), _y(self.home)))

    def show_bounds(self, bounds: Bounds) -> None:
        """Make this rectangle the home, and redraw. An axis that a person has zoomed stays where it is."""
        home = bounds.roomy()
        if home != self.home:
            wanted = self.wanted_bounds()
            x_range = _x(home) if _same(_x(wanted), _x(self.home)) else _x(wanted)
            y_range = _y(home) if _same(_y(wanted), _y(self.home)) else _y(wanted)
            self.home = home
            for other in self._linked:
                other._take_home_x_of(self)
            self.show_zoom(Bounds(*x_range, *y_range))
        self.update()

    def show_zoom(self, bounds: Bounds | None) -> None:
        """Bring this rectangle into view, or the home for None, and leave the home as it is."""
        with self.arranging_once():
            self._limit_the_roaming()
            super().show_bounds(bounds or self.home)

    def _limit_the_roaming(self) -> None:
        x_min, x_max = _widened(_x(self.home), self.roaming)
        y_min, y_max = _widened(_y(self.home), self.roaming)
        self.view_box.setLimits(xMin=x_min, xMax=x_max, yMin=y_min, yMax=y_max)

    def set_subject(self, subject: object) -> None:
        """Say what the plot is of. A zoom into one subject is dropped when another takes its place."""
        if subject != self._subject:
            self._subject = subject
            if self.is_zoomed:
                self.show_zoom(None)

    def share_x_axis(self, other: "ZoomablePlot") -> None:
        """From now on, both plots show the same stretch of x, and they go back home together."""
        self._take_home_x_of(other)
        self.view_box.setXLink(other.view_box)
        self._linked.append(other)
        other._linked.append(self)

    def _take_home_x_of(self, other: "ZoomablePlot") -> None:
        """Linked plots have one home along x, even while one of them is hidden and is not drawn."""
        if _x(self.home) != _x(other.home):
            with self.arranging_once():
                self.home = Bounds(*_x(other.home), *_y(self.home))
                self._limit_the_roaming()

    def reset_zoom(self) -> None:
        if self.reset_button.hasFocus():
            self.setFocus()
        for plot in (self, *self._linked):
            plot.show_zoom(None)
        self.navigated.emit(None)

    def zoom(self, factor: float, about: QPointF) -> None:
        """Multiply the visible range by `factor`, holding still what lies at the pixel `about`."""
        wanted = self.wanted_bounds()
        for now, home in ((_x(wanted), _x(self.home)), (_y(wanted), _y(self.home))):
            narrowest = max(_length(home) / self.deepest_zoom, _FINEST_SHARE * abs(now[0]))
            factor = max(factor, min(narrowest / _length(now), 1))
        self.view_box.scaleBy((factor, factor), center=self.point_at(about))
        self._announce_the_view()

    def pan(self, pixels: QPointF) -> None:
        """Move the view by so many pixels. What it shows moves the other way."""
        across = pixels.x() / self.area.width() * _length(_x(self.bounds))
        up = -pixels.y() / self.area.height() * _length(_y(self.bounds))
        self.view_box.translateBy(x=across, y=up)
        self._announce_the_view()

    def _announce_the_view(self) -> None:
        if self.is_zoomed and not self.isAncestorOf(self.window().focusWidget() or self.window()):
            # The key 0 must reach the plot that has just been zoomed.
            self._focus_is_from_keyboard = False
            self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.navigated.emit(self.wanted_bounds() if self.is_zoomed else None)

    def key_zoom_centre(self) -> QPointF:
        """The pixel that holds still when the keys zoom."""
        return self.area.center()

    def pointer_moved(self) -> None:
        """Called when `pointer` has changed, for a subclass that reads out what it points at."""

    def arrange(self) -> None:
        super().arrange()
        button = self.reset_button
        button.setVisible(self.is_zoomed and not self.look.figure)
        if not button.isHidden():
            gap = self.look.px(6)
            button.resize(button.sizeHint())
            button.move(round(self.area.right()) - button.width() - gap, round(self.area.top()) + gap)
            button.raise_()

    def paint_over(self, ink: Ink) -> None:
        if self.hasFocus() and self._focus_is_from_keyboard:
            ink.canvas.focus_ring(ink.rect, 0)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in _POINTER_EVENTS:
            # A graphics view would wait for these to come through its viewport.
            return QWidget.event(self, event)
        if isinstance(event, QNativeGestureEvent):
            return self._pinch(event)
        if kind == QEvent.Type.Leave:
            self._point_at(None)
        return bool(super().event(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._focus_is_from_keyboard = True
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update()

    def _pinch(self, event: QNativeGestureEvent) -> bool:
        if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
            return False
        magnification = max(1 + event.value(), 0.1)
        self.zoom(1 / magnification, self.mapFromGlobal(event.globalPosition()))
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(event, event.position())

    def _scroll(self, event: QWheelEvent, pixel: QPointF) -> None:
        """A wheel zooms. Two fingers on a trackpad, whose scrolling has phases, pan."""
        # Some systems report a pinch as the wheel with Ctrl held.
        is_pinch = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.phase() == Qt.ScrollPhase.NoScrollPhase or is_pinch:
            self.zoom(_WHEEL_FACTOR ** event.angleDelta().y(), pixel)
        elif not event.pixelDelta().isNull():
            self.pan(-QPointF(event.pixelDelta()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        self._dragged_to = event.position()
        self._focus_is_from_keyboard = False
        self._point_at(None)
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is None:
            self._point_at(event.position())
        else:
            self.pan(self._dragged_to - event.position())
            self._dragged_to = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_to = None
        is_click = (event.position() - self._pressed_at).manhattanLength() < _CLICK_SLACK
        if is_click and event.button() == Qt.MouseButton.RightButton:
            place = event.position().toPoint()
            menu = QContextMenuEvent(QContextMenuEvent.Reason.Other, place, self.mapToGlobal(place))
            QApplication.sendEvent(self, menu)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so the card's menu waits for a release with no drag."""
        event.setAccepted(event.reason() == QContextMenuEvent.Reason.Mouse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROW_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(ARROW_KEYS[key] * self.look.px(_KEY_PAN_PIXELS))
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key], self.key_zoom_centre())
        elif key == Qt.Key.Key_0:
            self.reset_zoom()
        else:
            event.ignore()
            return
        self.show_keyboard_focus()

    def show_keyboard_focus(self) -> None:
        """Frame the plot while it has the focus, since a key has been used on it."""
        self._focus_is_from_keyboard = True
        self.update()

    def zoom_through(self, handle: QWidget) -> None:
        """Let the plot be zoomed, panned and pointed at under a handle. The left button still drags that."""
        handle.setMouseTracking(True)
        handle.installEventFilter(self)

    def eventFilter(self, handle: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and isinstance(handle, QWidget):
            self._scroll(event, handle.mapToParent(event.position()))
            return True
        if not isinstance(event, QMouseEvent):
            return False
        left = Qt.MouseButton.LeftButton
        if event.button() == left or event.buttons() & left:
            self._point_at(None)
            return False
        # Qt offers an ignored event to the parent, which is this plot.
        event.ignore()
        return True

    def _point_at(self, pixel: QPointF | None) -> None:
        if pixel is not None and not self.area.contains(pixel):
            pixel = None
        if pixel is not None or self.pointer is not None:
            self.pointer = pixel
            self.pointer_moved()


def _x(bounds: Bounds) -> Range:
    return bounds.left, bounds.right


def _y(bounds: Bounds) -> Range:
    return bounds.bottom, bounds.top


def _length(stretch: Range) -> float:
    low, high = stretch
    return high - low


def _widened(stretch: Range, times: float) -> Range:
    """The range with `times` its length added at each end."""
    low, high = stretch
    extra = times * _length(stretch)
    return low - extra, high + extra


def _same(first: Range, second: Range) -> bool:
    """Whether two ranges differ by far less than a pixel."""
    slack = 1e-5 * _length(second)
    return abs(first[0] - second[0]) <= slack and abs(first[1] - second[1]) <= slack
