"""A column for each class over a vertical axis, with the classes named underneath."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from explorer.messages import Message
from explorer.notation.numbers import show_tick
from explorer.topics.classes import Classes
from explorer.topics.readings import Axis
from explorer.ui.charts.chart import Labels
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look


def tick_labels(axis: Axis) -> list[tuple[float, str]]:
    return [(value, show_tick(value, axis.spacing)) for value in axis.ticks()]


def gutter(look: Look, axis: Axis) -> float:
    """The room that its labels need."""
    return max(text_width(text, look.tiny) for _, text in [(0, "−2"), *tick_labels(axis)]) + look.px(8)


def names_height(look: Look) -> float:
    return look.px(38) + 2.3 * look.value


@dataclass(frozen=True)
class Columns:
    look: Look
    area: QRectF
    axis: Axis
    classes: Classes

    @property
    def width(self) -> float:
        return self.area.width() / len(self.classes)

    def x(self, index: int) -> float:
        return self.area.left() + (index + 0.5) * self.width

    def y(self, value: float) -> float:
        """A value beyond the axis waits at its end."""
        return self.area.bottom() - min(max(self.axis.share(value), 0), 1) * self.area.height()

    def bar(self, index: int, value: float, share: float = 0.72) -> QRectF:
        width, (top, bottom) = min(self.width * share, self.look.px(110)), sorted((self.y(value), self.y(0)))
        return QRectF(round(self.x(index) - width / 2), top, round(width), bottom - top)

    def name_box(self, index: int) -> QRectF:
        top = self.area.bottom() + self.look.px(10)
        return QRectF(
            self.x(index) - self.width / 2, top, self.width, names_height(self.look) - self.look.px(11)
        )

    def by_importance(
        self, widths: Iterable[float], in_hand: int | None = None, sparing: bool = False
    ) -> list[int]:
        """The classes to label. Where there are many and their labels are wide: the three that matter."""
        first = [k for k in (in_hand, self.classes.winner, self.classes.target) if k is not None]
        crowded = (sparing or len(self.classes) > 6) and max(widths) > self.width * 0.9 - 2
        return list(dict.fromkeys(first if crowded else [*first, *range(len(self.classes))]))

    def paint_grid(self, canvas: Canvas, marks: Axis | None = None, labelled: bool = True) -> None:
        """`marks` is the axis whose ticks to show, while this one is still gliding towards it."""
        look, area = self.look, self.area
        for value, text in tick_labels(marks or self.axis):
            if -1e-9 <= self.axis.share(value) <= 1 + 1e-9:
                y = self.y(value)
                canvas.rule(area.left(), area.right(), y, look.colours.track if value else look.colours.faint)
                if labelled:
                    box = QRectF(-look.px(20), y - look.tiny, area.left() + look.px(14), 2 * look.tiny)
                    canvas.write(box, text, look.tiny, look.colours.muted, RIGHT)

    def paint_markers(self, canvas: Canvas) -> None:
        size = min(self.look.px(14), self.width * 0.7)
        for index, mark in enumerate(self.classes.marks):
            canvas.marker(QPointF(self.x(index), self.area.bottom() + self.look.px(24)), mark, size)

    def paint_names(self, canvas: Canvas, in_hand: int | None = None, named: bool = True) -> None:
        """The true class has a frame. Wide names take two lines, and then only some are shown."""
        look, target = self.look, self.classes.target
        names = [look.say(self.classes.short_name(k, 40)) for k in range(len(self.classes))]
        widths = [text_width(name, look.value, k == target) + 8 for k, name in enumerate(names)]
        true_word = look.say(Message("true"))
        roomy = named and max(*widths, text_width(true_word, look.tiny) + 6) <= self.width
        first_line = self.area.bottom() + look.px(35) + look.value * 0.55
        if target is not None:
            frame = self.name_box(target)
            spare = max(frame.width() - max(widths[target] + look.px(16), look.px(72)), 0) / 2
            frame = frame.adjusted(spare, 0, -spare, 0)
            if not roomy:
                frame.setHeight(look.px(26))
            canvas.box(frame, None, canvas.stroke(look.colours.ink, 1.5))
            if roomy:
                word = QRectF(frame.left(), first_line + look.value * 0.55, frame.width(), look.tiny * 1.15)
                canvas.write(word, true_word, look.tiny, look.colours.muted, CENTRE)
        self.paint_markers(canvas)
        if not named:
            return
        labels = Labels(canvas, QRectF(0, self.area.bottom(), self.area.right(), names_height(look)))
        lines = (
            [first_line] if roomy else [first_line + look.px(2), first_line + look.px(2) + look.value * 1.16]
        )
        for k in self.by_importance(widths, in_hand):
            # On alternate lines a name has two columns to itself, or one and a half at either end.
            room = self.width * (1.5 if k in (0, len(names) - 1) else 2) - look.px(10)
            name = elided(
                names[k], room if len(names) <= 6 else max(room, look.px(110)), look.value, k == target
            )
            ordered = lines[::-1] if k % 2 and not roomy and max(widths) > self.width else lines
            labels.write(name, look.value, [QPointF(self.x(k), y) for y in ordered], bold=k == target)
