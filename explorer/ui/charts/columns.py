"""A column for each class over a vertical axis, with the classes named underneath."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF, QRectF

from explorer.messages import Message
from explorer.notation.numbers import show_tick
from explorer.topics.classes import Classes
from explorer.topics.parts import part
from explorer.topics.readings import Axis
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.patches import Patch
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import fitted_name, text_width
from explorer.ui.style.look import Look

# With more classes than this, only some of them may be labelled.
_FEW_CLASSES = 6
# A tick at the end of an axis may miss it by this share, through rounding.
_ROUNDING = 1e-9
_TRUE = Message("true")


@lru_cache(maxsize=64)
def tick_labels(axis: Axis) -> tuple[tuple[float, str], ...]:
    """Each of an axis's ticks, with its text."""
    return tuple((value, show_tick(value, axis.spacing)) for value in axis.ticks())


def gutter(look: Look, axis: Axis) -> float:
    """The width that an axis's labels need. It has room for a sign, so it need not grow when one appears."""
    texts = ["−2", *(text for _, text in tick_labels(axis))]
    return max(text_width(text, look.tiny) for text in texts) + look.px(8)


def names_height(look: Look) -> float:
    """The height that the markers and names under the columns need."""
    return look.px(38) + 2.3 * look.value


@dataclass(frozen=True)
class Columns:
    """Where the classes' columns lie on a chart. It also paints the grid behind them and the names below."""

    look: Look
    # The part of the chart that the axis spans.
    area: QRectF
    axis: Axis
    classes: Classes

    @cached_property
    def width(self) -> float:
        """The width of one column."""
        return self.area.width() / len(self.classes)

    def x(self, index: int) -> float:
        """The middle of a class's column."""
        return self.area.left() + (index + 0.5) * self.width

    def y(self, value: float) -> float:
        """The height of a value. One beyond the axis waits at its end."""
        share = min(max(self.axis.share(value), 0), 1)
        return self.area.bottom() - share * self.area.height()

    @cached_property
    def _zero(self) -> float:
        return self.y(0)

    def bar(self, index: int, value: float, share: float = 0.72) -> QRectF:
        """The bar from 0 to a value, which takes this share of its column's width."""
        width = min(self.width * share, self.look.px(110))
        end = self.y(value)
        return QRectF(
            round(self.x(index) - width / 2), min(end, self._zero), round(width), abs(end - self._zero)
        )

    def lane(self, index: int, top: float, bottom: float) -> QRectF:
        """The whole width of a class's column, between two heights."""
        return QRectF(self.x(index) - self.width / 2, top, self.width, bottom - top)

    def patches(self, kinds: Iterable[str], top: float, bottom: float) -> Iterator[Patch]:
        """Each class's lane between two heights, as that class and as these other kinds of part."""
        for index in range(len(self.classes)):
            yield Patch(self.lane(index, top, bottom), [part(kind, index) for kind in ("class", *kinds)])

    def name_box(self, index: int) -> QRectF:
        """The space under a column, which holds its class's marker and name."""
        floor = self.area.bottom()
        return self.lane(index, floor + self.look.px(10), floor + names_height(self.look) - self.look.px(1))

    def by_importance(
        self, widths: Iterable[float], in_hand: int | None = None, sparing: bool = False
    ) -> list[int]:
        """The classes to label, the most important first, given the widths of their labels.

        If the labels are too wide, and there are many classes or the chart is `sparing`, only three are left:
        the class in hand, the winner and the true class.
        """
        chosen = [k for k in (in_hand, self.classes.winner, self.classes.target) if k is not None]
        may_leave_out = sparing or len(self.classes) > _FEW_CLASSES
        is_crowded = may_leave_out and max(widths) > self.width * 0.9 - 2
        if not is_crowded:
            chosen += range(len(self.classes))
        return list(dict.fromkeys(chosen))

    def paint_grid(self, canvas: Canvas, marks: Axis | None = None, labelled: bool = True) -> None:
        """Paint a line at each tick. `marks` has the ticks to show, while the axis is still gliding to it."""
        look = self.look
        area = self.area
        for value, text in tick_labels(marks or self.axis):
            if not -_ROUNDING <= self.axis.share(value) <= 1 + _ROUNDING:
                continue
            y = self.y(value)
            canvas.rule(
                area.left(), area.right(), y, look.colours.faint if value == 0 else look.colours.track
            )
            if labelled:
                box = QRectF(-look.px(20), y - look.tiny, area.left() + look.px(14), 2 * look.tiny)
                canvas.write(box, text, look.tiny, look.colours.muted, RIGHT)

    def paint_markers(self, canvas: Canvas) -> None:
        """Paint each class's marker under its column."""
        size = min(self.look.px(14), self.width * 0.7)
        for index, mark in enumerate(self.classes.marks):
            canvas.marker(QPointF(self.x(index), self.area.bottom() + self.look.px(24)), mark, size)

    def paint_names(self, canvas: Canvas, in_hand: int | None = None, named: bool = True) -> None:
        """Paint the markers, a frame around the true class's, and the names if the chart is `named`."""
        look = self.look
        target = self.classes.target
        names = [look.say(self.classes.short_name(k, 40)) for k in range(len(self.classes))]
        widths = [text_width(name, look.value, bold=k == target) + 8 for k, name in enumerate(names)]
        true_width = text_width(look.say(_TRUE), look.tiny) + 6
        is_roomy = named and max(*widths, true_width) <= self.width
        if target is not None:
            self._paint_true_frame(canvas, target, widths[target], is_roomy)
        self.paint_markers(canvas)
        if not named:
            return
        labels = Labels(canvas, QRectF(0, self.area.bottom(), self.area.right(), names_height(look)))
        for k in self.by_importance(widths, in_hand):
            name, size = fitted_name(names[k], self._room_for_name(k), look.value, look.tiny, k == target)
            lines = self._name_lines(is_roomy)
            if k % 2 == 1 and max(widths) > self.width:
                # Names that are wider than their columns take the two lines in turn.
                lines.reverse()
            labels.write(name, size, [QPointF(self.x(k), y) for y in lines], bold=k == target)

    def _name_lines(self, is_roomy: bool) -> list[float]:
        """The heights at which a name can be written. There is only one if every name fits its column."""
        look = self.look
        first = self.area.bottom() + look.px(35) + look.value * 0.55
        if is_roomy:
            return [first]
        return [first + look.px(2), first + look.px(2) + look.value * 1.16]

    def _room_for_name(self, index: int) -> float:
        """On alternate lines a name has two columns to itself, as far as the chart reaches."""
        left = max(self.x(index) - self.width, 0)
        right = min(self.x(index) + self.width, self.area.right())
        room = right - left - self.look.px(6)
        if len(self.classes) > _FEW_CLASSES:
            # Most of the other names will be left out.
            return max(room, self.look.px(110))
        return room

    def _paint_true_frame(self, canvas: Canvas, target: int, name_width: float, is_roomy: bool) -> None:
        """Frame the true class's marker. If there is room, the frame holds its name and "true" as well."""
        look = self.look
        frame = self.name_box(target)
        wanted_width = max(name_width + look.px(16), look.px(72))
        spare = max(frame.width() - wanted_width, 0) / 2
        frame.adjust(spare, 0, -spare, 0)
        if not is_roomy:
            frame.setHeight(look.px(26))
        canvas.box(frame, None, canvas.stroke(look.colours.ink, 1.5))
        if is_roomy:
            [name_line] = self._name_lines(is_roomy)
            box = QRectF(frame.left(), name_line + look.value * 0.55, frame.width(), look.tiny * 1.15)
            canvas.write(box, _TRUE, look.tiny, look.colours.muted, CENTRE)
