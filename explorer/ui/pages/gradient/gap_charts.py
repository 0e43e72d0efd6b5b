"""The two charts of the gap a − y: each probability against its target, and the gaps added up."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.topics.gradient.push import Push
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.columns import Columns
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# A taller bar of the true class leaves no room for the word under its target.
_TALLEST_UNDER_THE_WORD = 0.85


class GapChart(BarChart):
    """The probabilities as bars, each with a line at its target. What the true class lacks of 1 is pale."""

    part_kinds = ("probability", "error")

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        true = columns.classes.target
        if index == true:
            super().paint_bar(canvas, columns, index, height, before=1.0)
            self._paint_target(canvas, columns, index, target=1)
            if height < _TALLEST_UNDER_THE_WORD:
                self._name_the_target(canvas, columns, index)
        else:
            super().paint_bar(canvas, columns, index, height, before)
            if true is not None:
                self._paint_target(canvas, columns, index, target=0)

    def _paint_target(self, canvas: Canvas, columns: Columns, index: int, target: float) -> None:
        x = columns.x(index)
        y = columns.y(target)
        reach = min(columns.bar(index, 1).width() / 2 + self.look.px(6), columns.width / 2 - 1)
        canvas.line(QPointF(x - reach, y), QPointF(x + reach, y), self.look.colours.ink, 4)

    def _name_the_target(self, canvas: Canvas, columns: Columns, index: int) -> None:
        look = self.look
        word = look.tr("target")
        if text_width(word, look.tiny) < columns.width:
            top = columns.y(1) + 3
            box = columns.lane(index, top, top + look.tiny * 1.4)
            canvas.write(box, word, look.tiny, look.colours.muted, CENTRE)

    def label_height(self, columns: Columns, index: int, height: float) -> float:
        return 1 if index == columns.classes.target else height


class BalanceChart(Chart):
    """Two bars of equal length: the wrong classes' gaps end to end, and under them the true class's."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("The derivatives add up to 0"))
        self._push: Push | None = None
        self._gaps = Glide(self, motion, self.update)
        self._caption_height = look.tiny * 1.4
        self._row_height = look.value * 1.25
        self.setFixedHeight(round(self._caption_height + 2 * self._row_height))

    def show_push(self, push: Push) -> None:
        self._push = push
        self._gaps.to(push.gradient)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        push = self._push
        if push is None or not push.gradient:
            return
        look = self.look
        caption = QRectF(0, 0, self.width(), self._caption_height)
        canvas.write(
            caption, Message("Unrounded, the derivatives add up to 0."), look.tiny, look.colours.muted
        )
        classes = push.bars.classes
        wrong_parts = []
        true_parts = []
        for k, gap in enumerate(self._gaps.values):
            colour = look.classes[classes.marks[k]]
            if k == classes.target:
                true_parts.append((gap, look.pale(colour, 0.35)))
            else:
                wrong_parts.append((gap, colour))
        self._paint_row(canvas, caption.bottom(), wrong_parts, push.wrong_sum_text)
        self._paint_row(canvas, caption.bottom() + self._row_height, true_parts, push.true_text)

    def _paint_row(self, canvas: Canvas, top: float, parts: list[tuple[float, QColor]], total: str) -> None:
        """Paint some gaps end to end, each in its colour, and write their total after them."""
        look = self.look
        # A gap of 1 is this long, which leaves room for the total.
        unit = self.width() - look.value * 5
        left = 0.0
        for gap, colour in parts:
            bar = QRectF(left, top + 2, abs(gap) * unit, self._row_height - 4)
            canvas.fillRect(bar, colour)
            left = bar.right()
        box = QRectF(left + look.px(6), top, self.width() - left, self._row_height)
        canvas.write(box, total, look.value, bold=True)
