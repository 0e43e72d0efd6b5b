"""Sliders that jump to a click, and leave the wheel alone until they have the focus."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from explorer.text import Text
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.layout import OwnGround
from explorer.ui.widgets.spoken import Spoken


def evenly(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced stops for a slider, with both ends included."""
    count = round((high - low) / step) + 1
    return [round(low + index * step, 6) for index in range(count)]


class BaseSlider(Spoken, QSlider):
    """What all sliders share. A subclass paints itself, and says what a move of the mouse does."""

    spoken_role = QAccessible.Role.Slider

    def __init__(
        self, look: Look, name: Text, orientation: Qt.Orientation = Qt.Orientation.Horizontal
    ) -> None:
        super().__init__(orientation)
        self.look = look
        # Gives the value that its position stands for, as a screen reader should say it.
        self.true_value: Callable[[], str] = lambda: str(self.value())
        self.setAccessibleName(look.say(name))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def spoken_value(self) -> str:
        return self.true_value()

    def show_position(self, position: int, last: int | None = None, first: int | None = None) -> None:
        """Move to a position, and to a new range if one is given, without sending any signal."""
        if first is None:
            first = self.minimum()
        if last is None:
            last = self.maximum()
        self.blockSignals(True)
        self.setRange(first, last)
        self.setValue(position)
        self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Track(BaseSlider):
    """An ordinary horizontal slider: a knob on a rail, which is filled from position 0 to the knob."""

    def __init__(self, look: Look, name: Text, colour: QColor | None = None) -> None:
        super().__init__(look, name)
        self.colour = colour or look.colours.ink
        self._ground = OwnGround(self, look)
        self.sliderPressed.connect(self._ground.update)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(120), self.look.px(28))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.look.px(60), self.look.px(28))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = min(max(self.share_at(event.position().x()), 0), 1)
            self.setValue(round(self.minimum() + share * (self.maximum() - self.minimum())))

    def share_at(self, x: float) -> float:
        """How far along the rail a pixel is, from 0 at the left end to 1 at the right."""
        return (x - self._radius) / max(self.width() - 2 * self._radius, 1)

    @property
    def _radius(self) -> float:
        return min(self.look.px(12), self.height() / 2)

    def _x(self, position: int) -> float:
        share = (position - self.minimum()) / max(self.maximum() - self.minimum(), 1)
        return self._radius + share * (self.width() - 2 * self._radius)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.look.colours
        px = self.look.px
        middle = self.height() / 2
        top = middle - px(6) / 2
        zero = self._x(0)
        knob = self._x(self.value())
        with Canvas(self, self.look) as canvas:
            self._ground.paint(canvas)
            canvas.box(QRectF(px(4), top, self.width() - px(8), px(6)), colours.line, radius=3)
            if self.minimum() < 0:
                canvas.fillRect(QRectF(zero - 1, middle - px(8), 2, px(16)), colours.faint)
            canvas.box(QRectF(min(zero, knob), top, abs(knob - zero), px(6)), self.colour, radius=3)
            fill = self.colour if self.hasFocus() else colours.card
            radius = self._radius / self.look.scale - 2
            canvas.disc(QPointF(knob, middle), radius, fill, canvas.stroke(self.colour, 3))
