"""A bar for each class, with its value on top."""

import math
from collections.abc import Iterator
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF

from explorer.text import Text
from explorer.topics.readings import Axis, Bars
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.columns import Columns, gutter, names_height
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.values import Record

SHARES = Axis(0, 1, 0.5)
# The height in pixels of the lowest bar, so that a tiny value can be told from 0, which has no bar.
_SLIVER = 2
# A value may move up to clear the bars of this many classes on each side.
_NEIGHBOURS = 2


class _Contents(Record, frozen=True):
    """All that a bar chart has been asked to show."""

    bars: Bars
    # The heights before a drag, or nothing.
    before: tuple[float, ...]
    in_hand: int | None
    axis: Axis
    caption: Text
    named: bool


class BarChart(HasParts, LayeredChart):
    """A chart with a bar for each class.

    With `on_shared_axis` it leaves the ticks and the names to the chart on its left, and has a caption.
    """

    # What a lesson may call a bar, besides its class.
    part_kinds: ClassVar[tuple[str, ...]] = ("probability",)

    def __init__(self, look: Look, name: Text, motion: Motion, on_shared_axis: bool = False) -> None:
        super().__init__(look, name)
        # A compact chart has no ticks, and values only for the classes that matter.
        self.compact = False
        # Whether the classes have their names under them, as well as their markers.
        self.named = True
        # The room to leave between a bar and its value, for a subclass that puts a grip there.
        self.grip_reach = 0
        self._on_shared_axis = on_shared_axis
        self._contents: _Contents | None = None
        self._heights = Glide(self, motion, self.update)

    def show_bars(
        self,
        bars: Bars,
        before: Bars | None = None,
        in_hand: int | None = None,
        axis: Axis = SHARES,
        caption: Text = "",
    ) -> None:
        """Show these bars. The bars as they were `before` a drag are drawn pale behind them."""
        earlier_heights: tuple[float, ...] = ()
        if before and len(before.heights) == len(bars.heights):
            earlier_heights = before.heights
        contents = _Contents(bars, earlier_heights, in_hand, axis, caption, self.named)
        if contents != self._contents:
            self._contents = contents
            self._heights.to(bars.heights or (0.0,) * len(bars.classes))
            self.update()

    @property
    def _has_ticks(self) -> bool:
        return not (self._on_shared_axis or self.compact)

    def columns(self) -> Columns:
        """Where the bars stand, at the chart's present size."""
        assert self._contents is not None
        look = self.look
        left = gutter(look, self._contents.axis) if self._has_ticks else 0
        top = look.value * 1.5 + self.grip_reach
        below = names_height(look) if self.named else look.px(38)
        area = QRectF(left, top, self.width() - left, self.height() - top - below)
        return Columns(look, area, self._contents.axis, self._contents.bars.classes)

    def patches(self) -> Iterator[Patch]:
        if self._contents is None:
            return
        columns = self.columns()
        if self._on_shared_axis:
            # The caption below the markers belongs to no one class.
            yield from columns.patches((), 0, columns.area.bottom() + self.look.px(35))
        else:
            yield from columns.patches(self.part_kinds, 0, self.height())

    def paint(self, canvas: Canvas) -> None:
        contents = self._contents
        if contents is None:
            return
        columns = self.columns()
        if self._on_shared_axis:
            self.background.paint(canvas, _paint_grid_and_caption, columns, contents.caption)
        else:
            self.background.paint(
                canvas, _paint_grid_and_names, columns, self._has_ticks, contents.in_hand, self.named
            )
        if contents.bars.heights:
            for index, height in enumerate(self._heights.values):
                before = contents.before[index] if contents.before else math.nan
                self.paint_bar(canvas, columns, index, height, before)
        self._paint_values(canvas, columns, contents.bars, contents.in_hand)

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        """Paint one bar, over a pale one of the height `before` unless that is NaN."""
        look = self.look
        if math.isnan(height):
            warning = look.colours.warning
            edge = canvas.stroke(warning, 1.5, dashed=True)
            canvas.box(columns.bar(index, 1), look.pale(warning, 0.08), edge, radius=0)
            return
        colour = look.classes[columns.classes.marks[index]]
        if math.isfinite(before):
            canvas.fillRect(columns.bar(index, before), look.pale(colour, 0.22))
        bar = columns.bar(index, height)
        if height != 0 and bar.height() < _SLIVER:
            bar.setTop(bar.bottom() - _SLIVER)
        canvas.fillRect(bar, colour)
        if 0 < before < height and columns.y(before) - bar.top() > 2:
            # The bar has grown over the pale one, so a line marks where that ended.
            canvas.rule(bar.left(), bar.right(), columns.y(before), look.pale(colour, 0.22))

    def label_height(self, columns: Columns, index: int, height: float) -> float:
        """The value on the axis above which a bar's label goes."""
        return 0.5 if math.isnan(height) else max(height, 0)

    def _paint_values(self, canvas: Canvas, columns: Columns, bars: Bars, in_hand: int | None) -> None:
        look = self.look
        heights = self._heights.values
        labels = Labels(canvas, QRectF(columns.area.left(), 0, columns.area.width(), columns.area.bottom()))
        # A wide value must not lie over its neighbours' bars.
        labels.taken += [columns.bar(k, height) for k, height in enumerate(heights) if not math.isnan(height)]
        tops = [
            columns.y(self.label_height(columns, k, height)) - self.grip_reach
            for k, height in enumerate(heights)
        ]
        widths = [text_width(text, look.value, bold=True) + 4 for text in bars.texts]
        for k in columns.by_importance([*widths, look.px(40)], in_hand, self.compact):
            colour = None if 0 <= heights[k] <= 1 else look.colours.warning
            places = self._places_for_value(columns, k, tops)
            rect = labels.write(bars.texts[k], look.value, places, colour, bold=True)
            if rect and tops[k] - rect.bottom() > look.value:
                # The value is far from its bar, so a line joins them.
                x = columns.x(k)
                canvas.line(QPointF(x, rect.bottom()), QPointF(x, tops[k] - 2), look.colours.faint)

    def _places_for_value(self, columns: Columns, index: int, tops: list[float]) -> Iterator[QPointF]:
        """The places to try, the best first: above its own bar, and then above taller ones nearby."""
        size = self.look.value
        x = columns.x(index)
        height = self._heights.values[index]
        yield QPointF(x, tops[index] - size * 0.75)
        if height < 0:
            yield QPointF(x, columns.y(height) + size * 0.75)
        yield QPointF(x, tops[index] - size * 1.91)
        nearby = tops[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        for top in sorted(nearby, reverse=True):
            if top < tops[index]:
                yield QPointF(x, top - size * 0.75)
                yield QPointF(x, top - size * 1.91)


def _paint_grid_and_names(
    canvas: Canvas, columns: Columns, has_ticks: bool, in_hand: int | None, named: bool
) -> None:
    columns.paint_grid(canvas, labelled=has_ticks)
    columns.paint_names(canvas, in_hand, named)


def _paint_grid_and_caption(canvas: Canvas, columns: Columns, caption: Text) -> None:
    look = canvas.look
    columns.paint_grid(canvas, labelled=False)
    columns.paint_markers(canvas)
    box = QRectF(0, columns.area.bottom() + look.px(35), columns.area.right(), 2.3 * look.value)
    canvas.write(box, caption, look.value, align=CENTRE, wrap=True)
