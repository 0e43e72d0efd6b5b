"""Sliders that jump to a click, and leave the wheel alone until they have the focus."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from explorer.text import Text
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import Spoken


def evenly(low: float, high: float, step: float) -> list[float]:
    return [round(low + i * step, 6) for i in range(round((high - low) / step) + 1)]


class BaseSlider(Spoken, QSlider):
    spoken_role = QAccessible.Role.Slider

    def __init__(
        self, look: Look, name: Text, orientation: Qt.Orientation = Qt.Orientation.Horizontal
    ) -> None:
        super().__init__(orientation)
        self.look = look
        self.true_value: Callable[[], str] = lambda: str(self.value())
        self.setAccessibleName(look.say(name))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def spoken_value(self) -> str:
        return self.true_value()

    def show_position(self, position: int, last: int | None = None, first: int | None = None) -> None:
        self.blockSignals(True)
        self.setRange(self.minimum() if first is None else first, self.maximum() if last is None else last)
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
    def __init__(self, look: Look, name: Text, colour: QColor | None = None) -> None:
        super().__init__(look, name)
        self.colour = colour or look.colours.ink
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(120), self.look.px(28))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.look.px(60), self.look.px(28))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = self.position_at(event.position().x())
            self.setValue(round(self.minimum() + min(max(share, 0), 1) * (self.maximum() - self.minimum())))

    def position_at(self, x: float) -> float:
        """From 0 at the left end to 1 at the right."""
        return (x - self._radius) / max(self.width() - 2 * self._radius, 1)

    @property
    def _radius(self) -> float:
        return min(self.look.px(12), self.height() / 2)

    def _x(self, position: int) -> float:
        share = (position - self.minimum()) / max(self.maximum() - self.minimum(), 1)
        return self._radius + share * (self.width() - 2 * self._radius)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, px, middle = self.look.colours, self.look.px, self.height() / 2
        zero, handle, top = self._x(0), self._x(self.value()), middle - px(6) / 2
        with Canvas(self, self.look) as canvas:
            canvas.box(QRectF(px(4), top, self.width() - px(8), px(6)), c.line, radius=3)
            if self.minimum() < 0:
                canvas.fillRect(QRectF(zero - 1, middle - px(8), 2, px(16)), c.faint)
            canvas.box(QRectF(min(zero, handle), top, abs(handle - zero), px(6)), self.colour, radius=3)
            fill = self.colour if self.hasFocus() else c.card
            canvas.disc(
                QPointF(handle, middle),
                self._radius / self.look.scale - 2,
                fill,
                canvas.stroke(self.colour, 3),
            )
