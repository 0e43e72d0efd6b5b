"""Bars that can be dragged."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent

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
    """A bar chart with a grip on top of each bar. Where there is a true class, the other bars are pale.

    `take` is given each class's index and its handle when that is made, so that it can connect the handle.
    """

    def __init__(self, look: Look, name: Text, motion: Motion, take: Callable[[int, Handle], object]) -> None:
        super().__init__(look, name, motion)
        self.grip_reach = look.px(7)
        self._take = take
        self._name = name
        self._bars: Bars | None = None
        self._handles: list[Handle] = []
        # The columns over which the handles were last placed.
        self._placed_on: Columns | None = None

    def show_handles(self, bars: Bars) -> None:
        """Show these bars, each with its handle."""
        while len(self._handles) < len(bars.classes):
            self._add_handle()
        if bars != self._bars:
            for handle, height, text in zip(self._handles, bars.heights, bars.texts, strict=False):
                handle.show_value(height, SHARES, text)
        self._bars = bars
        self._arrange()

    def _add_handle(self) -> None:
        index = len(self._handles)
        name = Message("{chart}: class {number}", chart=self._name, number=index + 1)
        handle = Handle(self, self.look, name, self._share_at, upright=True)
        handle.state_changed.connect(self._arrange)
        self._take(index, handle)
        self._handles.append(handle)

    def _arrange(self) -> None:
        """Label the class in hand, and lay each handle over its column."""
        if self._bars is None:
            return
        count = len(self._bars.classes)
        in_hand = next((k for k in range(count) if self._handles[k].hasFocus()), None)
        self.show_bars(self._bars, in_hand=in_hand)
        columns = self.columns()
        if columns == self._placed_on:
            return
        self._placed_on = columns
        for k, handle in enumerate(self._handles):
            handle.setVisible(k < count)
            handle.setGeometry(columns.lane(k, 0, columns.area.bottom() + self.grip_reach).toRect())

    def _share_at(self, pixel: QPointF) -> float:
        area = self.columns().area
        return (area.bottom() - pixel.y()) / area.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        look = self.look
        bar = columns.bar(index, height)
        colour = look.classes[columns.classes.marks[index]]
        is_pale = columns.classes.target not in (None, index)
        canvas.fillRect(bar, look.pale(colour, 0.38) if is_pale else colour)
        if look.figure:
            return
        overhang = min(look.px(3), (columns.width - bar.width()) / 2)
        reach = self.grip_reach
        grip = QRectF(bar.left() - overhang, bar.top() - reach, bar.width() + 2 * overhang, 2 * reach)
        self._handles[index].paint_grip(canvas, grip, colour, width=1.5 if is_pale else 3.5, radius=7)
