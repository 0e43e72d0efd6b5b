"""Sliders that jump to a click, and whose whole drag is one undo step."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from explorer.scenes.scene import Scene
from explorer.ui.drawing import box, painter_on, pen
from explorer.ui.panel import Binding, Panel
from explorer.ui.store import Store
from explorer.ui.theme import colours, px


def evenly(low: float, high: float, step: float) -> list[float]:
    return [round(low + i * step, 6) for i in range(round((high - low) / step) + 1)]


class Track(QSlider):
    def __init__(self, store: Store, name: str, colour: QColor | None = None) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._colour = colour or colours().ink
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.sliderPressed.connect(store.begin_gesture)
        self.sliderReleased.connect(store.end_gesture)

    def show_position(self, position: int, last: int | None = None) -> None:
        self.blockSignals(True)
        if last is not None:
            self.setMaximum(last)
        self.setValue(position)
        self.blockSignals(False)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(28))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(28))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self._radius) / max(self.width() - 2 * self._radius, 1)
            self.setValue(round(self.minimum() + min(max(share, 0), 1) * (self.maximum() - self.minimum())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    @property
    def _radius(self) -> float:
        return min(px(12), self.height() / 2)

    def _x(self, position: int) -> float:
        share = (position - self.minimum()) / max(self.maximum() - self.minimum(), 1)
        return self._radius + share * (self.width() - 2 * self._radius)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, middle, thick = colours(), self.height() / 2, px(6)
        zero, handle = self._x(0), self._x(self.value())
        with painter_on(self) as painter:
            box(painter, QRectF(px(4), middle - thick / 2, self.width() - px(8), thick), c.line, radius=3)
            if self.minimum() < 0:
                painter.fillRect(QRectF(zero - 1, middle - px(8), 2, px(16)), c.faint)
            box(
                painter,
                QRectF(min(zero, handle), middle - thick / 2, abs(handle - zero), thick),
                self._colour,
                radius=3,
            )
            painter.setPen(pen(self._colour, 3))
            painter.setBrush(self._colour if self.hasFocus() else c.card)
            painter.drawEllipse(QPointF(handle, middle), self._radius - px(2), self._radius - px(2))


class Slider(Track):
    """It moves through the `stops`. A value that is typed may lie between them or beyond them."""

    def __init__(
        self,
        panel: Panel,
        name: str,
        binding: Binding[float],
        stops: Sequence[float],
        colour: QColor | None = None,
    ) -> None:
        super().__init__(panel.store, name, colour)
        self._stops, self._binding = stops, binding
        self._shown = math.nan
        # Position 0 is the value 0, where the filled part starts.
        first = -sum(stop < 0 for stop in stops)
        self.setRange(first, first + len(stops) - 1)
        self.valueChanged.connect(lambda position: self._move(panel, stops[position - first]))
        panel.watch(self._show)

    def _move(self, panel: Panel, value: float) -> None:
        self._shown = math.nan
        panel.change(self._binding, value, self)

    def _show(self, scene: Scene) -> None:
        value = min(max(self._binding.get(scene), self._stops[0]), self._stops[-1])
        if value != self._shown:
            self._shown = value
            distances = [abs(stop - value) for stop in self._stops]
            self.show_position(self.minimum() + distances.index(min(distances)))
