"""A target that can be dragged, the prediction, and their cross-entropy as entropy plus KL divergence."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss import targets
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.distributions import Split, read_split
from explorer.topics.loss.readings import read_cost
from explorer.topics.loss.state import LOSS_OPTIONS, chosen_example
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.handled_bars import HandledBars
from explorer.ui.live.binding import Binding, across, option
from explorer.ui.live.controls import Choice, OnOffSwitch, as_one_step, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.label import Label, control_label, headline_number
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

_EXAMPLE: Binding[int] = Binding(
    lambda scene: chosen_example(scene.states), option(LOSS_OPTIONS, lambda o: o.example).set
)


def _read(scene: Scene) -> Split:
    return read_split(scene[BATCH], _EXAMPLE.get(scene), scene.cover)


def _predictions(scene: Scene) -> dict[int, Text]:
    return {k: Message("Prediction {number}", number=k + 1) for k in range(len(scene[BATCH].values))}


def target_strip(panel: Panel) -> QWidget:
    look, cost = panel.look, Label(panel.look, size=panel.look.value, bold=True, room="8.8e-88", name="cost")
    panel.watch(lambda scene: cost.show_text(read_cost(scene[BATCH], scene.cover).text))
    smoothing = across(targets.smoothing_of, targets.with_smoothing)
    several = across(targets.has_several_labels, targets.with_several_labels)
    batch = group(
        panel.control(Choice(panel, Message("Predictions"), _EXAMPLE, _predictions)),
        control_label(look, Message("Cost J")),
        cost,
        gap=10,
    )
    layout = row(
        (
            panel.control(
                slider_with_field(panel, Message("Label smoothing ε"), smoothing, evenly(0, 0.9, 0.01))
            ),
            1,
        ),
        panel.control(OnOffSwitch(panel, Message("Several labels"), several)),
        panel.when(lambda scene: len(scene[BATCH].values) > 1, batch),
        gap=28,
    )
    return panel.when(
        lambda scene: not look.figure or len(scene[BATCH].values) > 1,
        Plate(look, layout, across=18, height=56),
    )


class TargetCard(Card):
    id = "target"
    title = Message("Target y")

    def __init__(self, context: Context, line: Message | None = None) -> None:
        super().__init__(
            context, line or Message("The truth, which need not be certain. Drag a bar."), lines=2
        )
        self.chart = HandledBars(self.look, self.title, context.motion, self._take)
        self.lay_out(column(self.chart))

    def _take(self, index: int, handle: Handle) -> None:
        as_one_step(self.store, handle)
        handle.moved.connect(
            lambda share: self.store.edit(partial(self.dragged, index, share), handle, repeats=True)
        )

    def dragged(self, index: int, share: float, scene: Scene) -> Scene:
        return scene.edited(lambda states: targets.with_target_share(states, index, share))

    def draw(self, scene: Scene) -> None:
        self.chart.show_handles(_read(scene).target)

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).by_class()


class GuessCard(TargetCard):
    id = "guess"
    title = Message("Prediction a")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("What the model says. Drag it to match the target."))

    def dragged(self, index: int, share: float, scene: Scene) -> Scene:
        return scene.having(BATCH, scene[BATCH].dragged(_EXAMPLE.get(scene), index, share, keep_truth=False))

    def draw(self, scene: Scene) -> None:
        self.chart.show_handles(_read(scene).prediction)


class _SplitChart(Chart):
    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Entropy plus KL divergence"))
        self._split: Split | None = None
        self._parts = Glide(self, motion, self.update)

    def show_split(self, split: Split) -> None:
        self._split = split
        self._parts.to([min(max(part, 0), 1e6) for part in split.parts])
        self.update()

    def paint(self, canvas: Canvas) -> None:
        if self._split is None or not self._split.parts:
            return
        look, c, floor = self.look, self.look.colours, self.height() - 2
        # A loss of 1 fills it, until the loss is larger than that.
        unit = (floor - look.px(4)) / max(math.fsum(self._parts.values), 1)
        width, bottom = min(self.width() * 0.26, look.px(150)), float(floor)
        canvas.rule(0, width + look.px(8), floor, c.faint)
        names = (
            (Message("entropy"), Message("the target's own doubt")),
            (Message("KL divergence"), Message("the model's mismatch")),
        )
        label_height, lowest = look.value * 2.5 + look.tiny * 1.3, float(floor)
        for part, text, (name, words), colour in zip(
            self._parts.values,
            (self._split.entropy_text, self._split.divergence_text),
            names,
            (c.muted, c.negative),
            strict=True,
        ):
            bar = QRectF(0, bottom - part * unit, width, part * unit)
            canvas.fillRect(bar.adjusted(0, 1, 0, 0) if bar.height() > 3 else bar, colour)
            highest = (label_height + look.px(16)) * (colour is c.muted)
            top = max(min(bar.center().y() - label_height / 2, lowest - label_height), highest)
            box = QRectF(width + look.px(26), top, self.width() - width - look.px(26), look.value * 1.3)
            level = min(max(bar.center().y(), 1), floor - 1)
            canvas.line(
                QPointF(width, level), QPointF(box.left() - look.px(4), box.center().y()), colour, 1.5
            )
            canvas.write(box, text, look.px(22), colour, bold=True)
            canvas.write(box.translated(0, look.value * 1.25), name, look.value, colour)
            canvas.write(box.translated(0, look.value * 2.35), words, look.tiny, c.muted)
            bottom, lowest = bar.top(), top - look.px(16)


class SplitCard(Card):
    id = "split"
    title = Message("Cross-entropy")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("The sum of two parts"))
        look = self.look
        self.total, self.chart = headline_number(look, "cross-entropy", 40), _SplitChart(look, context.motion)
        self.remark = Label(look, size=look.small, lines=3 + look.presenting, align=TOP_LEFT)
        self.lay_out(column(self.total, (self.chart, 1), self.remark, gap=6))

    def draw(self, scene: Scene) -> None:
        split = _read(scene)
        self.total.show_text(split.total_text)
        self.chart.show_split(split)
        self.remark.show_text(split.remark)

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()
