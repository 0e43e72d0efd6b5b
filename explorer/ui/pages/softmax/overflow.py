"""Lift every score by the same c, and watch the naive formula break while the stable one stands still."""

from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.readings import Axis, Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.overflow import Computed, Lift, read_lift, read_naive, read_stable
from explorer.topics.softmax.state import LOSS, SOFTMAX_OPTIONS, Precision
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import Columns, gutter
from explorer.ui.charts.handle import Handle
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.label import Label, control_label, small_print
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly

_SHIFT = option(SOFTMAX_OPTIONS, lambda options: options.shift)
_GAUGE = Axis(-1200, 1200, 500)


def shift_strip(panel: Panel) -> QWidget:
    look = panel.look
    shift = slider_with_field(panel, Message("Add c to every logit"), _SHIFT, evenly(-1000, 1000, 10))
    types: dict[Precision, str] = {"float32": "float32", "float64": "float64"}
    precision = segmented(panel, option(SOFTMAX_OPTIONS, lambda options: options.precision), types)
    numbers = row(control_label(look, Message("The computer's numbers")), precision)
    return panel.control(Plate(look, row((shift, 1), numbers, gap=30), across=18, height=56))


class LiftChart(Chart):
    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Lifted scores"))
        self._lift: Lift | None = None
        self._values = Glide(self, motion, self.update)
        self.handle = Handle(self, look, Message("Lifted scores"), self._share_at, upright=True)

    def show_lift(self, lift: Lift) -> None:
        if lift != self._lift:
            self._lift = lift
            self._values.to([lift.floor, lift.ceiling, *lift.shifted.values])
            self.handle.show_value(lift.highest, _GAUGE, f"c = {show_exact(lift.shift)}")
            self.update()

    def columns(self) -> Columns:
        assert self._lift is not None
        left = gutter(self.look, _GAUGE)
        return Columns(
            self.look, QRectF(left, 0, self.width() - left, self.height()), _GAUGE, self._lift.shifted.classes
        )

    def _share_at(self, pixel: QPointF) -> float:
        return 1 - pixel.y() / self.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.handle.setGeometry(self.rect())

    def paint(self, canvas: Canvas) -> None:
        if self._lift is None:
            return
        lift, look, c, columns = self._lift, self.look, self.look.colours, self.columns()
        area, (floor, ceiling, *values) = columns.area, self._values.values
        labels = Labels(canvas, area)
        columns.paint_grid(canvas)
        for limit, end in ((ceiling, area.top()), (floor, area.bottom())):
            zone = QRectF(QPointF(area.left(), columns.y(limit)), QPointF(area.right(), end)).normalized()
            canvas.fillRect(zone, look.pale(c.warning, 0.13))
            canvas.line(
                QPointF(area.left(), columns.y(limit)),
                QPointF(area.right(), columns.y(limit)),
                c.warning,
                1.5,
            )
        if values:
            y = min(max(columns.y(max(values)), look.px(13)), area.bottom() - look.px(13))
            lift_car = QRectF(area.left(), y - look.px(13), area.width(), look.px(26))
            canvas.box(lift_car, c.card, canvas.stroke(c.ink, 3), 13)
            if self.handle.shows_focus:
                canvas.focus_ring(lift_car, 13)
            for k, value in enumerate(values):
                x = lift_car.left() + look.px(8) + (k + 0.5) * (area.width() - look.px(16)) / len(values)
                canvas.marker(
                    QPointF(x, y + columns.y(value) - columns.y(max(values))),
                    lift.shifted.classes.marks[k],
                    min(look.px(14), columns.width * 0.7),
                )
            labels.taken.append(lift_car)
            places = [
                QPointF(area.center().x(), y + side * (look.px(15) + look.value * 0.6)) for side in (-1, 1)
            ]
            labels.write(f"c = {show_exact(lift.shift)}", look.value, places, bold=True)
        for text, limit, side in (("eᶻ = inf", ceiling, -1), ("eᶻ = 0", floor, 1)):
            places = [
                QPointF(area.center().x(), columns.y(limit) + side * look.value * lines)
                for lines in (0.8, -0.8, -3.2)
            ]
            labels.write(text, look.value, places, c.warning)


class LiftCard(Card):
    id, width_wanted = "lift", 260
    title = Message("Lift by c")

    def __init__(self, context: Context) -> None:
        line = (
            Message("All together")
            if context.look.presenting
            else Message("All scores rise together. Drag them up.")
        )
        super().__init__(context, line, lines=2)
        self.chart = LiftChart(self.look, context.motion)
        as_one_step(self.store, self.chart.handle)
        self.chart.handle.moved.connect(self._lift_to)
        self.lay_out(column(self.chart))

    def _lift_to(self, height: float) -> None:
        self.change(_SHIFT, self._read(self.store.scene).shift_for(height), self, repeats=True)

    def draw(self, scene: Scene) -> None:
        self.chart.show_lift(self._read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Lift:
        return read_lift(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)


class _ComputedCard(Card):
    stable: ClassVar[bool]
    line: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        look = self.look
        self.chart = BarChart(look, self.title, context.motion)
        self.total = Label(look, size=look.value, bold=True)
        self.loss = Label(look, size=look.value, bold=True, name="loss" if self.stable else "naive-loss")
        self.verdict = Label(look, size=look.small, lines=3 if look.presenting else 2, align=TOP_LEFT)
        self.exponents = Label(look, size=look.small)
        loss = self.when(lambda scene: not scene.cover.leaves_out(LOSS), small_print(look, Message("Loss")))
        readouts = row(small_print(look, "Σ eᶻ"), (self.total, 1), loss, self.loss, gap=6)
        self.lay_out(column(self.exponents, readouts, (self.chart, 1), self.verdict, gap=4))

    def draw(self, scene: Scene) -> None:
        computed, c = self._read(scene), self.look.colours
        colour = c.ink if computed.works else c.warning
        self.chart.show_bars(computed.bars, in_hand=in_hand(self))
        for label, text in (
            (self.total, computed.exponentials[-1]),
            (self.loss, computed.loss),
            (self.verdict, computed.verdict),
        ):
            label.show_text(text, colour)
        self.loss.fit_text()
        self.exponents.show_text(computed.summary)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Computed:
        read = read_stable if self.stable else read_naive
        return read(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)


class NaiveCard(_ComputedCard):
    id = "naive"
    title = Message("Naive softmax")
    line = Message("The formula, exactly as written")
    stable = False


class StableCard(_ComputedCard):
    id = "stable"
    title = Message("Stable softmax")
    line = Message("Subtract the largest score first")
    stable = True
