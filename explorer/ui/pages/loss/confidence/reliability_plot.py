"""The reliability diagram: for each bin of confidence, a bar as high as the share that is right."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from explorer.maths.calibration import BIN_COUNT, BIN_EDGES
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.confidence.readings import Bar, Reliability
from explorer.topics.parts import part
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.charts.plot import Plot
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.spoken import announce

_KEY_DIRECTIONS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
# The space on each side of a bar, in units of confidence.
_BAR_MARGIN = 0.005
# How strong the colour of a thin bin's bar is, and that of a gap.
_THIN_TINT = 0.35
_GAP_TINT = 0.3
# The diagonal's name is centred at this confidence, where there are seldom any bars.
_NAME_PLACE = 0.14


def _short_count(count: int) -> str:
    """A count in at most four characters, such as 831 or 25k."""
    if count < 10_000:
        return str(count)
    if count < 999_500:
        return f"{round(count / 1000)}k"
    return f"{count / 1_000_000:.1f}M"


class ReliabilityLegend(Chart):
    """The line that says what the diagram's colours and whiskers mean."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Legend"))
        self.setFixedHeight(round(look.tiny * 1.4))
        names = (Message("accuracy"), Message("confidence"), Message("gap"), Message("95% interval"))
        self._names = [look.say(name) for name in names]

    def spoken_description(self) -> str:
        return ", ".join(self._names)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        colours = look.colours
        side = look.tiny * 0.8
        widths = [text_width(name, look.tiny) + 2.2 * side for name in self._names]
        shrink = min(self.width() / sum(widths), 1)
        canvas.translate((self.width() - shrink * sum(widths)) / 2, 0)
        canvas.scale(shrink, shrink)
        swatches = []
        left = 0.0
        for name, width in zip(self._names, widths, strict=True):
            swatches.append(QRectF(left, (self.height() - side) / 2, side, side))
            canvas.write(QRectF(left + 1.3 * side, 0, width, self.height()), name, look.tiny, colours.muted)
            left += width
        accuracy, confidence, gap, interval = swatches
        canvas.fillRect(accuracy, look.classes[0])
        middle = QPointF(0, side / 2)
        canvas.line(confidence.topLeft() + middle, confidence.topRight() + middle, colours.negative, 2)
        canvas.fillRect(gap, mixed(colours.card, colours.negative, _GAP_TINT))
        _paint_whisker(canvas, interval)


def _paint_whisker(canvas: Canvas, box: QRectF) -> None:
    """Paint an upright line through the middle of a box, with a cap at each end."""
    colour = canvas.look.colours.muted
    x = box.center().x()
    cap = canvas.look.px(4)
    canvas.line(QPointF(x, box.top()), QPointF(x, box.bottom()), colour, 1.5)
    for y in (box.top(), box.bottom()):
        canvas.line(QPointF(x - cap, y), QPointF(x + cap, y), colour, 1.5)


class ReliabilityPlot(HasParts, Plot):
    """The bars, their gaps from a calibrated model, and their counts. A click or an arrow key chooses one."""

    # It carries the index of a bin, or None for no bin.
    chosen = Signal(object)
    # The counts are written above the axes.
    headroom = 2.0

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._reading: Reliability | None = None
        # For each bin in turn, the height of its bar and that of its mean confidence.
        self._heights = Glide(self, motion, self.update)
        self._shows_focus = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_titles(Message("confidence: the largest probability"), Message("accuracy"))

    def show_reliability(self, reading: Reliability) -> None:
        self._reading = reading
        heights = [0.0] * (2 * BIN_COUNT)
        for bar in reading.bars:
            heights[2 * bar.index] = bar.accuracy if reading.shows_accuracy else 0.0
            heights[2 * bar.index + 1] = bar.confidence
        self._heights.to(heights)
        self.update()

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, min(count, 5))

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, 2)

    def patches(self) -> list[Patch]:
        return [Patch(self._column(index, 0, 1), [part("column", index)]) for index in range(BIN_COUNT)]

    def paint_over(self, ink: Ink) -> None:
        reading = self._reading
        if reading is None:
            return
        if reading.chosen is not None:
            self._paint_choice(ink, reading.chosen)
        for bar in reading.bars:
            self._paint_bar(ink, bar, reading.shows_accuracy)
        self._paint_diagonal(ink, reading)
        self._write_counts(ink, reading)
        if self._shows_focus:
            ink.canvas.focus_ring(QRectF(self.rect()))

    def _column(self, index: int, low: float, high: float) -> QRectF:
        """The rectangle of a bin between two heights, in pixels."""
        corners = [(BIN_EDGES[index] + _BAR_MARGIN, low), (BIN_EDGES[index + 1] - _BAR_MARGIN, high)]
        first, second = to_pixels(corners, self.bounds, self.area).tolist()
        return QRectF(QPointF(*first), QPointF(*second)).normalized()

    def _paint_choice(self, ink: Ink, index: int) -> None:
        colours = self.look.colours
        margin = self.look.px(3)
        frame = self._column(index, 0, 1).adjusted(-margin, 0, margin, margin)
        frame.setTop(0)
        ink.canvas.box(frame, colours.track, ink.canvas.stroke(colours.ink, 2), 4)

    def _paint_bar(self, ink: Ink, bar: Bar, shows_accuracy: bool) -> None:
        look = self.look
        colours = look.colours
        canvas = ink.canvas
        accuracy, confidence = self._heights.values[2 * bar.index : 2 * bar.index + 2]
        blue = look.pale(look.classes[0], _THIN_TINT) if bar.is_thin else look.classes[0]
        canvas.fillRect(self._column(bar.index, 0, accuracy), blue)
        if shows_accuracy:
            # Where the model is right more often than it claims, the gap lies over the bar.
            ground = blue if accuracy > confidence else colours.card
            tint = _GAP_TINT / 2 if bar.is_thin else _GAP_TINT
            gap = self._column(bar.index, accuracy, confidence)
            canvas.fillRect(gap, mixed(ground, colours.negative, tint))
            _paint_whisker(canvas, self._column(bar.index, *bar.interval))
        claim = self._column(bar.index, confidence, confidence)
        canvas.line(claim.topLeft(), claim.topRight(), colours.negative, 2)

    def _paint_diagonal(self, ink: Ink, reading: Reliability) -> None:
        look = self.look
        canvas = ink.canvas
        ink.lines([(0, 0), (1, 1)], look.colours.ink, 2, dashed=True)
        if any(BIN_EDGES[bar.index] < _NAME_PLACE for bar in reading.bars):
            return
        name = look.tr("calibrated")
        width = text_width(name, look.tiny) + 2
        canvas.save()
        canvas.translate(ink.at(_NAME_PLACE, _NAME_PLACE))
        canvas.rotate(-math.degrees(math.atan2(self.area.height(), self.area.width())))
        canvas.write(
            QRectF(-width / 2, -1.5 * look.tiny, width, 1.4 * look.tiny), name, look.tiny, align=CENTRE
        )
        canvas.restore()

    def _write_counts(self, ink: Ink, reading: Reliability) -> None:
        look = self.look
        height = self.area.top() - look.px(4)
        width = self.area.width() / BIN_COUNT
        for bar in reading.bars:
            box = QRectF(self.area.left() + bar.index * width, 0, width, height)
            colour = look.colours.muted if bar.is_thin else look.colours.ink
            ink.canvas.write(box, _short_count(bar.count), look.tiny, colour, CENTRE, bold=not bar.is_thin)
        before_the_first = self.area.left() + reading.bars[0].index * width - look.px(4)
        box = QRectF(0, 0, before_the_first, height)
        ink.canvas.write(box, Message("rows"), look.tiny, look.colours.muted, RIGHT)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            # A graphics view would wait for these to come through its viewport.
            assert isinstance(event, QMouseEvent)
            self._choose_by_mouse(event)
            return True
        return bool(super().event(event))

    def _choose_by_mouse(self, event: QMouseEvent) -> None:
        """Choose the bin under the pointer. A second click, or one beside the bars, chooses none."""
        if self._reading is None or event.button() != Qt.MouseButton.LeftButton:
            return
        x, _ = self.point_at(event.position())
        index = math.floor(x * BIN_COUNT)
        has_a_bar = any(bar.index == index for bar in self._reading.bars)
        self.chosen.emit(index if has_a_bar and index != self._reading.chosen else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._reading is None:
            return
        indices = [bar.index for bar in self._reading.bars]
        chosen = self._reading.chosen
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(indices[-1] if chosen is None else None)
        elif event.key() not in _KEY_DIRECTIONS:
            event.ignore()
            return
        elif chosen in indices:
            place = indices.index(chosen) + _KEY_DIRECTIONS[event.key()]
            self.chosen.emit(indices[min(max(place, 0), len(indices) - 1)])
        else:
            self.chosen.emit(indices[-1])
        announce(self)

    def spoken_value(self) -> str:
        """The chosen bin's row of numbers."""
        if self._reading is None:
            return ""
        header, *rows = self._reading.numbers
        for bar, cells in zip(self._reading.bars, rows, strict=False):
            if bar.index == self._reading.chosen:
                pairs = zip(header, cells, strict=True)
                return ", ".join(f"{self.look.say(title)} {self.look.say(cell)}" for title, cell in pairs)
        return ""

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = True
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = False
        self.update()
