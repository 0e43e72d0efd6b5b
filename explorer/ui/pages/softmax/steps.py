"""Handles under the curve of e^z, their heights stacked, and the stack rescaled to 1."""

import math
from collections.abc import Callable
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QResizeEvent

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import Line, Sup, Variable
from explorer.notation.numbers import show_exact, show_tick
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.steps import Steps, read_steps
from explorer.ui.cards.card import Card, Heading
from explorer.ui.cards.scores import held_logits, take_handle
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.in_hand import mark_as_logit_control
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.formula import draw_line, line_width
from explorer.ui.widgets.layout import column

# Where the second and the third step begin, in percent of the width.
_ADD_UP, _DIVIDE = 53, 74
# The share of the height that the rescaled stack has.
_ONE = 0.68
_STAGES = (
    (Message("2  Add up"), Message("Stack the heights")),
    (Message("3  Divide"), Message("Rescale the stack to 1")),
)


class StepsChart(LayeredChart):
    """Softmax in three steps from left to right: the exponentials, their stack, and the stack rescaled."""

    def __init__(self, look: Look, motion: Motion, take: Callable[[int, Handle], object]) -> None:
        super().__init__(look, Message("Step by step"))
        self._take = take
        self._steps: Steps | None = None
        self._handles: list[Handle] = []
        self._bars: list[QRectF] = []
        self._places, self._heights, self._shares = (Glide(self, motion, self._arrange) for _ in range(3))

    def show_steps(self, steps: Steps) -> None:
        if steps == self._steps:
            return
        self._steps, scores = steps, steps.scores
        while len(self._handles) < len(scores.classes):
            self._add_handle(len(self._handles))
        values = scores.values or (0.0,) * len(scores.classes)
        for handle, value, text in zip(self._handles, values, scores.texts, strict=False):
            handle.show_value(value, steps.axis, text)
        self._places.to([min(max(steps.axis.share(value), 0), 1) for value in values])
        self._heights.to(steps.exponentials.heights)
        self._shares.to(steps.softmax.heights)
        self._arrange()

    @property
    def area(self) -> QRectF:
        """Of the curve. The stacks stand on the same floor."""
        look = self.look
        left, top = look.tiny * 3.6, look.value * 1.6
        return QRectF(
            left,
            top,
            self.width() * (_ADD_UP - 4) / 100 - left,
            self.height() - top - look.px(24) - 2.5 * look.value,
        )

    def stack(self, percent: int) -> QRectF:
        return QRectF(self.width() * percent / 100, self.area.top(), self.width() * 0.095, self.area.height())

    def _add_handle(self, index: int) -> None:
        name = Message("Logit of class {number}", number=index + 1)
        handle = Handle(
            self, self.look, name, lambda at: (at.x() - self.area.left()) / self.area.width(), upright=False
        )
        handle.setObjectName(f"logit-{index}")
        mark_as_logit_control(handle, index)
        self._take(index, handle)
        self._handles.append(handle)

    def _lay_out_bars(self) -> list[QRectF]:
        """Each class's bar, from its handle up to the curve. Bars that would hide one another are nested."""
        px = self.look.px
        area = self.area
        xs = [area.left() + place * area.width() for place in self._places.values]
        full_width = px(30 if len(xs) < 7 else 18)
        nearby = px(5)
        bars = []
        for index, x in enumerate(xs):
            behind = [other for other in xs[:index] if abs(other - x) < nearby]
            width = full_width * 0.62 ** len(behind)
            height = self._heights.values[index] * area.height() if self._heights.values else 0
            bars.append(QRectF(x - width / 2, area.bottom() - height, width, height))
        return bars

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Work out where the bars are, and lay each handle over its bar."""
        px = self.look.px
        self._bars = self._lay_out_bars()
        for index, handle in enumerate(self._handles):
            handle.setVisible(index < len(self._bars))
        for handle, bar in zip(self._handles, self._bars, strict=False):
            reach = max(px(13) - bar.width() / 2, 0) if bar.width() >= px(18) else px(2)
            handle.setGeometry(bar.adjusted(-reach, -px(14), reach, px(40)).toRect())
        self.update()

    def _by_importance(self, steps: Steps) -> list[int]:
        classes = steps.scores.classes
        held = [k for k in range(len(classes)) if self._handles[k].hasFocus()]
        first = [k for k in (*held, classes.winner, classes.target) if k is not None]
        return list(dict.fromkeys([*first, *range(len(classes) if len(classes) < 7 else 0)]))

    def paint(self, canvas: Canvas) -> None:
        if (steps := self._steps) is not None:
            self._paint_curve(canvas, steps)
            self._paint_handles(canvas, steps)
            self._paint_stacks(canvas, steps)
            self._paint_formulas(canvas, steps)

    def _colour(self, index: int) -> QColor:
        assert self._steps is not None
        return self.look.classes[self._steps.scores.classes.marks[index]]

    def _paint_curve(self, canvas: Canvas, steps: Steps) -> None:
        look, c, area = self.look, self.look.colours, self.area
        self.background.paint(canvas, _paint_grid, area, steps.height_ticks)
        if steps.temperature == 0:
            words = Message(
                "At temperature 0 there are no exponentials, only their limit: the winner takes all."
            )
            canvas.write(area, words, look.body, c.muted, CENTRE, wrap=True)
            return
        for index in range(len(self._heights.values)):
            canvas.fillRect(self._bars[index], self._colour(index))
        ink, curve = Ink(canvas, Bounds(0, 1, 0, 1), area), steps.curve()
        ink.lines(curve, c.ink, 3)
        name, end = _exponential(steps), ink.at(*curve[-1])
        draw_line(
            canvas,
            name,
            end.x() - line_width(look, name, look.key) - look.px(14),
            end.y() + look.px(6),
            look.key,
        )
        labels = Labels(canvas, QRectF(area.left(), 0, area.width(), area.bottom()))
        labels.taken += [self._bars[index] for index in range(len(self._heights.values))]
        for index in self._by_importance(steps) if steps.scores.values else ():
            bar = self._bars[index]
            top = QPointF(bar.center().x(), bar.top())
            places = [top - QPointF(look.px(4), look.px(20) + line * look.value * 1.2) for line in range(4)]
            rect = labels.write(steps.exponentials.texts[index], look.value, places, bold=True, side=-1)
            if rect:
                labels.taken.append(rect.adjusted(-look.px(12), 0, look.px(12), 0))
                canvas.line(rect.bottomRight() - QPointF(look.px(8), 0), top, c.faint, 1.5)

    def _paint_handles(self, canvas: Canvas, steps: Steps) -> None:
        look, area, scores = self.look, self.area, steps.scores
        labels = Labels(
            canvas, QRectF(0, area.bottom(), area.right() + look.px(36), self.height() - area.bottom())
        )
        first_line = area.bottom() + look.px(20) + look.value * 0.5
        for index in range(len(scores.values)):
            bar = self._bars[index]
            foot = QPointF(bar.center().x(), area.bottom())
            radius = max(min(bar.width() / look.scale * 0.45, 12), 5)
            self._handles[index].paint_knob(canvas, foot, radius, self._colour(index))
        for index in self._by_importance(steps) if scores.values else ():
            texts = scores.texts[index], look.say(scores.classes.short_name(index, 12))
            width, x = (
                max(text_width(text, look.value) for text in texts) + look.px(6),
                self._bars[index].center().x(),
            )
            places = [
                QPointF(x + shift * width, first_line + look.value * 0.6)
                for shift in (0, -0.2, 0.2, -0.45, 0.45)
            ]
            if rect := labels.place(width, look.value * 2.4, places):
                canvas.write(rect, "\n".join(texts), look.value, align=CENTRE)
        labels.write(
            Message("score z"),
            look.tiny,
            [QPointF(area.right(), first_line + look.value * 1.2)],
            look.colours.muted,
        )
        for value in (steps.axis.low, steps.axis.high):
            place = QPointF(area.left() + steps.axis.share(value) * area.width(), first_line - 2)
            labels.write(show_tick(value, steps.axis.spacing), look.tiny, [place], look.colours.muted)

    def _slices(self, percent: int, heights: list[float]) -> list[QRectF]:
        stack = self.stack(percent)
        tops = [stack.bottom() - level * stack.height() for level in accumulate(heights)]
        return [
            QRectF(stack.left(), top, stack.width(), h * stack.height())
            for top, h in zip(tops, heights, strict=True)
        ]

    def _paint_stacks(self, canvas: Canvas, steps: Steps) -> None:
        look = self.look
        summed = self._slices(_ADD_UP, self._heights.values) if steps.stacked else []
        divided = self._slices(_DIVIDE, [share * _ONE for share in self._shares.values])
        seam = canvas.stroke(look.colours.card, 1.5)
        for index, (left, right) in enumerate(zip(summed, divided, strict=False)):
            corners = [left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()]
            canvas.polygon(corners, look.pale(self._colour(index), 0.2), seam if left.height() > 5 else None)
        for slices in (summed, divided):
            for index, rect in enumerate(slices):
                canvas.fillRect(rect.adjusted(0, min(rect.height() / 4, 1.5), 0, 0), self._colour(index))
        for index, rect in enumerate(summed):
            text = steps.exponentials.texts[index]
            if rect.height() > look.value * 1.15 and text_width(text, look.value, True) < rect.width():
                canvas.write(rect, text, look.value, _legible_on(self._colour(index)), CENTRE, bold=True)
        for percent, slices, total in (
            (_ADD_UP, summed, steps.exponentials.total),
            (_DIVIDE, divided, steps.softmax.total),
        ):
            stack = self.stack(percent)
            top = slices[-1].top() if slices else stack.bottom() - stack.height() / 3
            box = QRectF(
                stack.left() - stack.width() / 3,
                top - look.value * 1.6,
                stack.width() * 5 / 3,
                look.value * 1.5,
            )
            canvas.write(box, total, round(look.value * 1.3), align=CENTRE, bold=True)
        self._name_the_shares(canvas, steps, divided)

    def _name_the_shares(self, canvas: Canvas, steps: Steps, slices: list[QRectF]) -> None:
        look, left = self.look, self.stack(_DIVIDE).right() + self.look.px(6)
        room = self.width() - left
        labels = Labels(None, QRectF(left, 0, room, self.area.bottom() + look.value))
        chosen = sorted(self._by_importance(steps)) if slices else []
        lowest = math.inf
        for index in chosen:
            # From the floor up, each as near its slice as the one below allows.
            middle = min(slices[index].center().y(), lowest - look.value * 0.62)
            if rect := labels.place(room, look.value * 1.2, [QPointF(left + room / 2, middle)]):
                lowest, text = rect.top(), steps.softmax.texts[index]
                mark = steps.scores.classes.marks[index]
                canvas.marker(QPointF(rect.left() + look.px(7), rect.center().y()), mark, look.px(12))
                rest = rect.adjusted(look.px(18), 0, 0, 0)
                canvas.write(rest, text, look.value, bold=True)
                rest.setLeft(rest.left() + text_width(text, look.value, True) + look.px(12))
                name = elided(look.say(steps.scores.classes.short_name(index)), rest.width() - 2, look.value)
                canvas.write(rest, name, look.value)

    def _paint_formulas(self, canvas: Canvas, steps: Steps) -> None:
        look, middle = self.look, self.area.bottom() + self.look.px(14) + self.look.value * 1.3
        total: Line = ("Σ ", *_exponential(steps))
        share: Line = (Variable("a"), " = ", *_exponential(steps), " / ", *total)
        size, summed, divided = look.px(26), self.stack(_ADD_UP), self.stack(_DIVIDE)
        if steps.shows_sum:
            draw_line(canvas, total, summed.center().x() - line_width(look, total, size) / 2, middle, size)
        if not steps.shows_division:
            return
        draw_line(canvas, share, divided.left() + look.px(8), middle, size)
        between = QRectF(
            summed.right() - look.px(14),
            middle - size,
            divided.left() - summed.right() + look.px(16),
            2 * size,
        )
        if steps.stacked:
            canvas.write(between, f"÷ {steps.exponentials.total}", look.value, look.colours.muted, CENTRE)


def _paint_grid(canvas: Canvas, area: QRectF, ticks: tuple[tuple[float, float], ...]) -> None:
    """Paint the floor and the lines above it. Each tick is a value of e^z and its share of the height."""
    look = canvas.look
    spacing = ticks[1][0] if len(ticks) > 1 else 1
    for value, share in ticks or ((0, 0),):
        y = area.bottom() - share * area.height()
        canvas.rule(area.left(), area.right(), y, look.colours.track if value else look.colours.muted)
        box = QRectF(-look.px(14), y - look.tiny, area.left() + look.px(4), 2 * look.tiny)
        canvas.write(box, show_tick(value, spacing), look.tiny, look.colours.muted, RIGHT)


def _exponential(steps: Steps) -> Line:
    return Variable("e"), Sup("z" if steps.temperature == 1 else "z/T", italic=True)


def _legible_on(colour: QColor) -> QColor:
    light = 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue() > 140
    return QColor("#1c2330" if light else "white")


class StepsCard(Card):
    id, width_wanted = "steps", 1200
    full_title = Message("Step by step")
    title = Message("1  Exponentiate")
    zoom = 1.0

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self.chart = StepsChart(
            self.look, context.motion, lambda index, handle: take_handle(self, index, handle)
        )
        add_up, divide = self._stages = [Heading(self.look, *words) for words in _STAGES]
        self.lay_out(column(self.chart), more_headings=((add_up, _DIVIDE - _ADD_UP), (divide, 100 - _DIVIDE)))

    def draw(self, scene: Scene) -> None:
        steps = self._read(scene)
        self.chart.show_steps(steps)
        for heading, (title, words), is_shown in zip(
            self._stages, _STAGES, (steps.shows_sum, steps.shows_division), strict=True
        ):
            heading.title.show_text(title if is_shown else "")
            heading.line.show_text(words if is_shown else "")
        if steps.temperature == 1:
            line = Message("Every score becomes a positive height. Drag a handle.")
        else:
            line = Message(
                "Each score is first divided by the temperature, T = {value}.",
                value=show_exact(steps.temperature),
            )
        self.heading.line.show_text(line)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Steps:
        return read_steps(
            scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover, held_logits(self.store)
        )
