"""The logits as tall sliders on one axis."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.messages import Message
from explorer.topics.readings import Axis
from explorer.topics.softmax.readings import Scores
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import Columns, gutter, names_height
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.in_hand import class_in_hand, mark_as_logit_control
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field


@dataclass(frozen=True)
class ScoreEdits:
    """Each is given a class's index first."""

    take: Callable[[int, Handle], object]
    type: Callable[[int, QWidget, str], bool]
    make_true: Callable[[int], object]


class _ClassButton(Button):
    """It lies over a class's name, which the chart paints."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        if self.underMouse() and not self.isChecked():
            canvas.box(rect, None, canvas.stroke(self.look.colours.faint, 1.5, dashed=True))


class ScoresChart(Chart):
    def __init__(self, look: Look, motion: Motion, edits: ScoreEdits) -> None:
        super().__init__(look, Message("Logits"))
        self._edits = edits
        self._shown: tuple[Scores, Axis] | None = None
        self._controls: list[tuple[Handle, Field, Button]] = []
        # The ends of the axis, and then each logit.
        self._glide = Glide(self, motion, self._arrange)
        self._moves = Glide(self, motion, self.update)

    def show_scores(self, scores: Scores, axis: Axis) -> None:
        if (scores, axis) == self._shown:
            return
        self._shown = scores, axis
        while len(self._controls) < len(scores.classes):
            self._controls.append(self._make_controls(len(self._controls)))
        for index, (handle, field, button) in enumerate(self._controls[: len(scores.classes)]):
            handle.show_value(scores.values[index] if scores.values else 0, axis, scores.texts[index])
            field.show_text(scores.texts[index])
            button.setChecked(index == scores.classes.target)
            button.setAccessibleDescription(self.look.say(scores.classes.names[index]))
        self._glide.to([axis.low, axis.high, *(scores.values or (0,) * len(scores.classes))])
        self._arrange()

    def show_arrows(self, moves: tuple[float, ...]) -> None:
        """How far each score is about to move."""
        self._moves.to(moves)
        self._arrange()

    def columns(self) -> Columns:
        assert self._shown is not None
        (scores, axis), (low, high) = self._shown, self._glide.values[:2]
        left, top = gutter(self.look, axis), self.look.px(14)
        area = QRectF(left, top, self.width() - left, self.height() - top - names_height(self.look))
        return Columns(self.look, area, Axis(low, high, axis.spacing), scores.classes)

    @property
    def in_hand(self) -> int | None:
        assert self._shown is not None
        return class_in_hand(self, len(self._shown[0].classes))

    def _make_controls(self, index: int) -> tuple[Handle, Field, Button]:
        look, name = self.look, Message("Logit of class {number}", number=index + 1)
        handle = Handle(self, look, name, self._share_at, upright=True)
        field: Field = Field(
            look, name, lambda text: self._edits.type(index, field, text), look.value, numeric=True
        )
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        true_name = Message("Make class {number} the true class", number=index + 1)
        button = _ClassButton(look, "", partial(self._edits.make_true, index), true_name)
        button.setCheckable(True)
        button.setAutoExclusive(True)
        for widget, role in ((handle, "logit"), (field, "typed"), (button, "target")):
            widget.setParent(self)
            widget.setObjectName(f"{role}-{index}")
        mark_as_logit_control(handle, index)
        mark_as_logit_control(field, index)
        self._edits.take(index, handle)
        handle.noticed.connect(self._arrange)
        handle.entered.connect(partial(field.setFocus, Qt.FocusReason.TabFocusReason))
        field.textChanged.connect(lambda: self._arrange() if field.hasFocus() else None)
        return handle, field, button

    def _share_at(self, pixel: QPointF) -> float:
        area = self.columns().area
        return (area.bottom() - pixel.y()) / area.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if self._shown is None or len(self._glide.values) != len(self._shown[0].classes) + 2:
            return
        columns, px, values = self.columns(), self.look.px, self._glide.values[2:]
        area, labels = columns.area, Labels(None, QRectF(0, 0, self.width(), columns.area.bottom() + px(8)))
        labels.taken += [self._grip(columns, k, value) for k, value in enumerate(values)]
        sizes = [field.sizeHint() for _, field, _ in self._controls[: len(values)]]
        boxes = {}
        for k in columns.by_importance((size.width() for size in sizes), self.in_hand):
            width, height, y = sizes[k].width(), sizes[k].height(), columns.y(values[k])
            # Out of the way of an arrow.
            sides = (1, -1) if sum(self._moves.values[k : k + 1]) > 0 else (-1, 1)
            steps = [side * (px(10) + height * (0.5 + line)) for line in range(4) for side in sides]
            boxes[k] = labels.place(width, height, [QPointF(columns.x(k), y + step) for step in steps])
        fields = QRegion()
        for placed in filter(None, boxes.values()):
            fields += placed.toRect()
        for k, (handle, field, button) in enumerate(self._controls):
            if k < len(values):
                lane = QRectF(
                    columns.x(k) - columns.width / 2,
                    area.top() - px(8),
                    columns.width,
                    area.height() + px(16),
                )
                handle.setGeometry(lane.toRect())
                # A wide field reaches into its neighbours' lanes, and must still get its own clicks.
                handle.setMask(QRegion(handle.rect()) - fields.translated(-handle.pos()))
                button.setGeometry(columns.name_box(k).toRect())
            if box := boxes.get(k):
                field.setGeometry(box.toRect())
            handle.setVisible(k < len(values))
            button.setVisible(k < len(values) and not self.look.figure)
            field.setVisible(bool(box) or (field.hasFocus() and k < len(values)))
        self.update()

    def _grip(self, columns: Columns, index: int, value: float) -> QRectF:
        width, height = min(columns.width * 0.86, self.look.px(118)), self.look.px(17)
        return QRectF(columns.x(index) - width / 2, columns.y(value) - height / 2, width, height)

    def paint(self, canvas: Canvas) -> None:
        if self._shown is None:
            return
        (scores, axis), look, columns = self._shown, self.look, self.columns()
        columns.paint_grid(canvas, axis)
        for k, value in enumerate(self._glide.values[2:]):
            colour, handle = look.classes[scores.classes.marks[k]], self._controls[k][0]
            rail = QRectF(columns.x(k) - look.px(3), columns.area.top(), look.px(6), columns.area.height())
            canvas.box(rail, look.colours.track, radius=3)
            if not scores.values:
                continue
            # A bar that did not start from 0 would make a difference look like a ratio.
            if axis.low <= 0 <= axis.high and math.isfinite(value):
                canvas.fillRect(columns.bar(k, value), look.pale(colour, 0.42))
            handle.paint_grip(canvas, self._grip(columns, k, value), colour, width=3.5, radius=8)
        for k, (value, move) in enumerate(zip(self._glide.values[2:], self._moves.values, strict=False)):
            start = QPointF(columns.x(k), columns.y(value))
            canvas.arrow(start, QPointF(start.x(), columns.y(value + move)), look.colours.ink, 3.5)
        columns.paint_names(canvas, self.in_hand)
