"""Bars that can be dragged."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QResizeEvent

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.readings import Bars
from explorer.ui.charts.bars import SHARES, BarChart
from explorer.ui.charts.columns import Columns
from explorer.ui.charts.handle import Handle
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion


class HandledBars(BarChart):
    """Where there is a true class, the others are pale."""

    def __init__(self, look: Look, name: Text, motion: Motion, take: Callable[[int, Handle], object]) -> None:
        super().__init__(look, name, motion)
        self._take, self._name = take, name
        self._bars: Bars | None = None
        self._handles: list[Handle] = []
        self.grip = look.px(7)

    def show_handles(self, bars: Bars) -> None:
        self._bars = bars
        while len(self._handles) < len(bars.classes):
            name = Message("{chart}: class {number}", chart=self._name, number=len(self._handles) + 1)
            handle = Handle(self, self.look, name, self._share_at, upright=True)
            handle.noticed.connect(self._redraw)
            self._take(len(self._handles), handle)
            self._handles.append(handle)
        for handle, height, text in zip(self._handles, bars.heights, bars.texts, strict=False):
            handle.show_value(height, SHARES, text)
        self._redraw()

    def _redraw(self) -> None:
        if self._bars is None:
            return
        count = len(self._bars.classes)
        self.show_bars(
            self._bars, in_hand=next((k for k in range(count) if self._handles[k].hasFocus()), None)
        )
        columns = self.columns()
        for k, handle in enumerate(self._handles):
            handle.setVisible(k < count)
            lane = QRectF(
                columns.x(k) - columns.width / 2, 0, columns.width, columns.area.bottom() + self.grip
            )
            handle.setGeometry(lane.toRect())
        self.update()

    def _share_at(self, pixel: QPointF) -> float:
        area = self.columns().area
        return (area.bottom() - pixel.y()) / area.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        look, handle, bar = self.look, self._handles[index], columns.bar(index, height)
        colour: QColor = look.classes[columns.classes.marks[index]]
        counts = columns.classes.target in (None, index)
        canvas.fillRect(bar, colour if counts else look.pale(colour, 0.38))
        reach = min(look.px(3), (columns.width - bar.width()) / 2)
        grip = QRectF(bar.left() - reach, bar.top() - self.grip, bar.width() + 2 * reach, 2 * self.grip)
        if not look.figure:
            handle.paint_grip(canvas, grip, colour, width=3.5 if counts else 1.5, radius=7)
