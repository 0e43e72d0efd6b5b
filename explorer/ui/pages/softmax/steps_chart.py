"""The picture Step by step: handles under the curve of e^z, and the stacks that their heights make."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QResizeEvent

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.numbers import show_tick
from explorer.topics.parts import part
from explorer.topics.softmax.steps import HeightTick, Steps
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.in_hand import mark_as_logit_control
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.patches import HasParts, Patch, disc
from explorer.ui.pages.softmax.stacks import ADD_UP_AT, Stacks, exponential_formula
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.formula import draw_line, line_width

# With this many classes or more, the bars are narrow and only the classes that matter have labels.
_MANY_CLASSES = 7
# A bar that would hide another is this many times as wide, so that both are seen.
_NESTED_WIDTH = 0.62
# The curve ends this far across the picture, in percent of its width.
_CURVE_ENDS_AT = ADD_UP_AT - 4


class StepsChart(HasParts, LayeredChart):
    """Softmax in three steps from left to right: the exponentials, their stack, and the stack rescaled.

    `connect_handle` is given each new handle, with the index of the class whose logit it should move.
    """

    def __init__(self, look: Look, motion: Motion, connect_handle: Callable[[int, Handle], object]) -> None:
        super().__init__(look, Message("Step by step"))
        self._connect_handle = connect_handle
        self._steps: Steps | None = None
        self._handles: list[Handle] = []
        self._bars: list[QRectF] = []
        # Where the labels found room when they were last painted.
        self._label_patches: list[Patch] = []
        # Each class's place along the axis, the height of its exponential, and its probability.
        self._places = Glide(self, motion, self._arrange)
        self._heights = Glide(self, motion, self._arrange)
        self._shares = Glide(self, motion, self._arrange)

    def show_steps(self, steps: Steps) -> None:
        if steps == self._steps:
            return
        self._steps = steps
        scores = steps.scores
        while len(self._handles) < len(scores.classes):
            self._add_handle(len(self._handles))
        # While the logits are covered, their handles wait at 0.
        logits = scores.values or (0.0,) * len(scores.classes)
        for handle, logit, text in zip(self._handles, logits, scores.texts, strict=False):
            handle.show_value(logit, steps.axis, text)
        self._places.to([min(max(steps.axis.share(logit), 0), 1) for logit in logits])
        self._heights.to(steps.exponentials.heights)
        self._shares.to(steps.softmax.heights)
        self._arrange()

    @property
    def area(self) -> QRectF:
        """The rectangle in which the curve is drawn. The stacks stand on the same floor."""
        look = self.look
        left = look.tiny * 3.6
        top = look.value * 1.6
        width = self.width() * _CURVE_ENDS_AT / 100 - left
        height = self.height() - top - look.px(24) - 2.5 * look.value
        return QRectF(left, top, width, height)

    def _add_handle(self, index: int) -> None:
        name = Message("Logit of class {number}", number=index + 1)
        handle = Handle(self, self.look, name, self._share_at, upright=False)
        handle.setObjectName(f"logit-{index}")
        mark_as_logit_control(handle, index)
        self._connect_handle(index, handle)
        self._handles.append(handle)

    def _share_at(self, pixel: QPointF) -> float:
        """How far along the axis of the logits a pixel is, from 0 to 1."""
        area = self.area
        return (pixel.x() - area.left()) / area.width()

    def _lay_out_bars(self) -> list[QRectF]:
        """Each class's bar, from its handle up to the curve. Bars that would hide one another are nested."""
        px = self.look.px
        area = self.area
        xs = [area.left() + place * area.width() for place in self._places.values]
        heights = self._heights.values or [0.0] * len(xs)
        full_width = px(30 if len(xs) < _MANY_CLASSES else 18)
        nearby = px(5)
        bars = []
        for index, x in enumerate(xs):
            behind = [other for other in xs[:index] if abs(other - x) < nearby]
            width = full_width * _NESTED_WIDTH ** len(behind)
            height = heights[index] * area.height()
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
            margin = max(px(13) - bar.width() / 2, 0)
            if bar.width() < px(18):
                # A nested bar's handle stays narrow, so that the one behind it can still be reached.
                margin = px(2)
            handle.setGeometry(bar.adjusted(-margin, -px(14), margin, px(40)).toRect())
        self.update()

    def _labelled_classes(self, steps: Steps) -> list[int]:
        """The classes that get labels.

        The one with the focus comes first, then the winner and the true one.
        """
        classes = steps.scores.classes
        indices = range(len(classes))
        labelled = [index for index in indices if self._handles[index].hasFocus()]
        labelled += [index for index in (classes.winner, classes.target) if index is not None]
        if len(classes) < _MANY_CLASSES:
            labelled += indices
        # A dict keeps only the first mention of each.
        return list(dict.fromkeys(labelled))

    def paint(self, canvas: Canvas) -> None:
        steps = self._steps
        if steps is None:
            return
        area = self.area
        labelled = self._labelled_classes(steps)
        self._label_patches = []
        self.background.paint(canvas, _paint_grid, area, steps.height_ticks)
        if steps.temperature == 0:
            words = Message(
                "At temperature 0 there are no exponentials, only their limit: the winner takes all."
            )
            canvas.write(area, words, self.look.body, self.look.colours.muted, CENTRE, wrap=True)
        else:
            self._paint_exponentials(canvas, steps, labelled)
        self._paint_logits(canvas, steps, labelled)
        self._label_patches += self._stacks(steps).paint(canvas, labelled)

    def _stacks(self, steps: Steps) -> Stacks:
        return Stacks(self.look, steps, self.area, self.width(), self._heights.values, self._shares.values)

    def patches(self) -> Iterator[Patch]:
        if self._steps is None:
            return
        yield Patch(QRectF(self.rect()).adjusted(self.area.left() - self.look.px(8), 0, 0, 0))
        for index, bar in enumerate(self._bars):
            yield Patch(bar, [part("class", index), part("exponential", index)])
            knob = disc(QPointF(bar.center().x(), bar.bottom()), self.look.px(14))
            yield Patch(knob, [part("class", index), part("logit", index)])
        yield from self._stacks(self._steps).patches(self.height())
        yield from self._label_patches

    def _colour(self, steps: Steps, index: int) -> QColor:
        return self.look.classes[steps.scores.classes.marks[index]]

    def _paint_exponentials(self, canvas: Canvas, steps: Steps, labelled: list[int]) -> None:
        """Paint what is above the floor: the bars, the curve, and the bars' values."""
        area = self.area
        # While the exponentials are covered, they have no heights and no bars.
        bars = self._bars if self._heights.values else []
        for index, bar in enumerate(bars):
            canvas.fillRect(bar, self._colour(steps, index))
        self._paint_curve(canvas, steps)
        if steps.scores.values:
            labels = Labels(canvas, QRectF(area.left(), 0, area.width(), area.bottom()))
            labels.taken += bars
            for index in labelled:
                self._write_exponential(canvas, labels, steps.exponentials.texts[index], index)

    def _paint_curve(self, canvas: Canvas, steps: Steps) -> None:
        """Paint the curve of e^z, with its formula to the left of its upper end."""
        look = self.look
        ink = Ink(canvas, Bounds(0, 1, 0, 1), self.area)
        curve = steps.curve()
        ink.lines(curve, look.colours.ink, 3)
        formula = exponential_formula(steps)
        end = ink.at(*curve[-1])
        left = end.x() - line_width(look, formula, look.key) - look.px(14)
        draw_line(canvas, formula, left, end.y() + look.px(6), look.key)

    def _write_exponential(self, canvas: Canvas, labels: Labels, text: str, index: int) -> None:
        """Write a bar's value on the first free line above it, and join the two."""
        look = self.look
        bar = self._bars[index]
        top = QPointF(bar.center().x(), bar.top())
        places = [top - QPointF(look.px(4), look.px(20) + line * look.value * 1.2) for line in range(4)]
        rect = labels.write(text, look.value, places, bold=True, side=-1)
        if rect:
            self._label_patches.append(Patch(rect, [part("class", index), part("exponential", index)]))
            labels.taken.append(rect.adjusted(-look.px(12), 0, look.px(12), 0))
            canvas.line(rect.bottomRight() - QPointF(look.px(8), 0), top, look.colours.faint, 1.5)

    def _paint_logits(self, canvas: Canvas, steps: Steps, labelled: list[int]) -> None:
        """Paint the knobs on the floor, their labels below it, and the axis where there is room."""
        look = self.look
        area = self.area
        below = QRectF(0, area.bottom(), area.right() + look.px(36), self.height() - area.bottom())
        labels = Labels(canvas, below)
        first_line = area.bottom() + look.px(20) + look.value * 0.5
        if steps.scores.values:
            self._paint_knobs(canvas, steps)
            for index in labelled:
                self._write_logit(canvas, labels, steps, index, first_line + look.value * 0.6)
        title_place = QPointF(area.right(), first_line + look.value * 1.2)
        labels.write(Message("score z"), look.tiny, [title_place], look.colours.muted)
        for end in (steps.axis.low, steps.axis.high):
            place = QPointF(area.left() + steps.axis.share(end) * area.width(), first_line - 2)
            labels.write(show_tick(end, steps.axis.spacing), look.tiny, [place], look.colours.muted)

    def _paint_knobs(self, canvas: Canvas, steps: Steps) -> None:
        """Paint a knob at the foot of each bar. A narrower bar has a smaller knob."""
        floor = self.area.bottom()
        for index, bar in enumerate(self._bars):
            radius = max(min(bar.width() / self.look.scale * 0.45, 12), 5)
            foot = QPointF(bar.center().x(), floor)
            self._handles[index].paint_knob(canvas, foot, radius, self._colour(steps, index))

    def _write_logit(self, canvas: Canvas, labels: Labels, steps: Steps, index: int, y: float) -> None:
        """Write a class's logit over its name, under its knob or else a little to one side."""
        look = self.look
        logit = steps.scores.texts[index]
        name = look.say(steps.scores.classes.short_name(index, 12))
        width = max(text_width(logit, look.value), text_width(name, look.value)) + look.px(6)
        x = self._bars[index].center().x()
        places = [QPointF(x + shift * width, y) for shift in (0, -0.2, 0.2, -0.45, 0.45)]
        if rect := labels.place(width, look.value * 2.4, places):
            canvas.write(rect, f"{logit}\n{name}", look.value, align=CENTRE)
            self._label_patches.append(Patch(rect, [part("class", index), part("logit", index)]))


def _paint_grid(canvas: Canvas, area: QRectF, ticks: tuple[HeightTick, ...]) -> None:
    """Paint the floor and a line at each tick above it, with their values."""
    look = canvas.look
    spacing = ticks[1].value if len(ticks) > 1 else 1
    for tick in ticks or (HeightTick(0, 0),):
        y = area.bottom() - tick.share * area.height()
        colour = look.colours.muted if tick.value == 0 else look.colours.track
        canvas.rule(area.left(), area.right(), y, colour)
        box = QRectF(-look.px(14), y - look.tiny, area.left() + look.px(4), 2 * look.tiny)
        canvas.write(box, show_tick(tick.value, spacing), look.tiny, look.colours.muted, RIGHT)
