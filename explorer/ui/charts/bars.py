"""A bar for each class, with its value on top."""

import math

from PySide6.QtCore import QPointF, QRectF

from explorer.text import Text
from explorer.topics.readings import Axis, Bars
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import Columns, gutter, names_height
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

SHARES = Axis(0, 1, 0.5)


class BarChart(Chart):
    """With `on_shared_axis` it leaves the ticks and the names to the chart on its left, and has a caption."""

    def __init__(self, look: Look, name: Text, motion: Motion, on_shared_axis: bool = False) -> None:
        super().__init__(look, name)
        self._on_shared_axis = on_shared_axis
        # A compact one has no ticks, and values only for the classes that matter.
        self.compact, self.named, self.grip = False, True, 0
        self._shown: tuple[Bars, tuple[float, ...], int | None, Axis, Text] | None = None
        self._heights = Glide(self, motion, self.update)

    def show_bars(
        self,
        bars: Bars,
        before: Bars | None = None,
        in_hand: int | None = None,
        axis: Axis = SHARES,
        caption: Text = "",
    ) -> None:
        """`before` is drawn pale."""
        shown = (
            bars,
            before.heights if before and len(before.heights) == len(bars.heights) else (),
            in_hand,
            axis,
            caption,
        )
        if shown != self._shown:
            self._shown = shown
            self._heights.to(bars.heights or (0.0,) * len(bars.classes))
            self.update()

    def columns(self) -> Columns:
        assert self._shown is not None
        bars, _, _, axis, _ = self._shown
        left, top = (
            0 if self._on_shared_axis or self.compact else gutter(self.look, axis),
            self.look.value * 1.5 + self.grip,
        )
        below = names_height(self.look) if self.named else self.look.px(38)
        area = QRectF(left, top, self.width() - left, self.height() - top - below)
        return Columns(self.look, area, axis, bars.classes)

    def paint(self, canvas: Canvas) -> None:
        if self._shown is None:
            return
        (bars, before, in_hand, _, caption), look, columns = self._shown, self.look, self.columns()
        columns.paint_grid(canvas, labelled=not (self._on_shared_axis or self.compact))
        for index, height in enumerate(self._heights.values if bars.heights else ()):
            self.paint_bar(canvas, columns, index, height, before[index] if before else math.nan)
        if self._on_shared_axis:
            columns.paint_markers(canvas)
            box = QRectF(0, columns.area.bottom() + look.px(35), self.width(), 2.3 * look.value)
            canvas.write(box, caption, look.value, align=CENTRE, wrap=True)
        else:
            columns.paint_names(canvas, in_hand, self.named)
        self._paint_values(canvas, columns, bars, in_hand)

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        look, colour = self.look, self.look.classes[columns.classes.marks[index]]
        if math.isnan(height):
            whole = columns.bar(index, 1)
            canvas.box(
                whole,
                look.pale(look.colours.warning, 0.08),
                canvas.stroke(look.colours.warning, 1.5, True),
                0,
            )
            return
        if math.isfinite(before):
            canvas.fillRect(columns.bar(index, before), look.pale(colour, 0.22))
        bar = columns.bar(index, height)
        if bar.height() < 2:
            # A sliver, so that every class is seen to be there.
            bar.setTop(bar.bottom() - 2)
        canvas.fillRect(bar, colour)
        if 0 < before < height and columns.y(before) - bar.top() > 2:
            canvas.rule(bar.left(), bar.right(), columns.y(before), look.pale(colour, 0.22))

    def label_height(self, columns: Columns, index: int, height: float) -> float:
        return 0.5 if math.isnan(height) else max(height, 0)

    def _paint_values(self, canvas: Canvas, columns: Columns, bars: Bars, in_hand: int | None) -> None:
        look, size, heights = self.look, self.look.value, self._heights.values
        labels = Labels(canvas, QRectF(columns.area.left(), 0, columns.area.width(), columns.area.bottom()))
        # A wide value must not lie over its neighbours' bars.
        labels.taken += [columns.bar(k, height) for k, height in enumerate(heights) if not math.isnan(height)]
        tops = [
            columns.y(self.label_height(columns, k, height)) - self.grip for k, height in enumerate(heights)
        ]
        widths = [text_width(text, size, True) + 4 for text in bars.texts]
        for k in columns.by_importance([*widths, look.px(40)], in_hand, self.compact):
            clear_of = [
                tops[k],
                *sorted((top for top in tops[max(k - 2, 0) : k + 3] if top < tops[k]), reverse=True),
            ]
            places = [
                QPointF(columns.x(k), top - size * (0.75 + 1.16 * line))
                for top in clear_of
                for line in (0, 1)
            ]
            if heights[k] < 0:
                places.insert(1, QPointF(columns.x(k), columns.y(heights[k]) + size * 0.75))
            broken = not 0 <= heights[k] <= 1
            rect = labels.write(
                bars.texts[k], size, places, look.colours.warning if broken else None, bold=True
            )
            if rect and tops[k] - rect.bottom() > size:
                canvas.line(
                    QPointF(columns.x(k), rect.bottom()),
                    QPointF(columns.x(k), tops[k] - 2),
                    look.colours.faint,
                )
