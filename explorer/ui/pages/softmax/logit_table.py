"""A table with each class's controls in its row."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_logit
from explorer.notation.typed import parse_number
from explorer.text import Text, one_line
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SCORES
from explorer.ui.cards.scores import LOGIT_STOPS, edit_logits, logit
from explorer.ui.charts.in_hand import mark_as_logit_control
from explorer.ui.live.controls import Slider, typed_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import LEFT, Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.table import Cell, Column, NumberTable


class _TrueClass(Button):
    """A radio button, with the class's marker beside it."""

    def __init__(self, panel: Panel, index: int) -> None:
        choose = partial(edit_logits, panel.store, lambda logits: logits.with_target(index))
        super().__init__(
            panel.look, "", choose, Message("Make class {number} the true class", number=index + 1)
        )
        self.mark = index
        self.setCheckable(True)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        c, centre = self.look.colours, QPointF(rect.width() * 0.28, rect.center().y())
        if self.isChecked() or not self.look.figure:
            canvas.disc(
                centre,
                8,
                c.card,
                canvas.stroke(c.ink if self.isChecked() or self.underMouse() else c.faint, 2),
            )
        if self.isChecked():
            canvas.disc(centre, 4.5, c.ink)
        canvas.marker(QPointF(rect.width() * 0.8, centre.y()), self.mark, self.look.px(15))


class _ClassControls(Panel):
    """Never shown itself: it lends its widgets to a row of the table."""

    def __init__(self, context: Context, index: int) -> None:
        super().__init__(context)
        look, self._index, number = self.look, index, index + 1
        label = Message("Logit of class {number}", number=number)
        self.choice = _TrueClass(self, index)
        self.name = Field(
            look, Message("Name of class {number}", number=number), self._rename, look.body, boxed=False
        )
        self.name.setMaxLength(200)
        self.slider = Slider(self, label, logit(index), LOGIT_STOPS, self._spell)
        self.field = typed_field(self, label, logit(index), self._spell, parse_number, look.body)
        self.up = Button(look, "↑", partial(self._move, -1), Message("Move class {number} up", number=number))
        self.down = Button(
            look, "↓", partial(self._move, 1), Message("Move class {number} down", number=number)
        )
        roles = ("target", "name", "logit", "typed", "up", "down")
        self.widgets: tuple[QWidget, ...] = (
            self.choice,
            self.name,
            self.slider,
            self.field,
            self.up,
            self.down,
        )
        for widget, role in zip(self.widgets, roles, strict=True):
            widget.setObjectName(f"{role}-{index}")
        mark_as_logit_control(self.slider, index)
        mark_as_logit_control(self.field, index)

    def draw(self, scene: Scene) -> None:
        classes = scene[LOGITS].classes()
        self.name.show_text(self.look.say(classes.names[self._index]))
        self.choice.setChecked(classes.target == self._index)
        self.up.setEnabled(self._index > 0)
        self.down.setEnabled(self._index < len(classes) - 1)
        if self.choice.mark != classes.marks[self._index] or self.slider.colour is self.look.colours.ink:
            self.choice.mark = classes.marks[self._index]
            self.slider.colour = self.look.classes[self.choice.mark]
            self.choice.update()
            self.slider.update()

    def _spell(self, z: float) -> str:
        return self.store.scene.cover.text(SCORES, show_logit(z))

    def _rename(self, text: str) -> bool:
        return edit_logits(self.store, lambda logits: logits.with_name(self._index, text), self.name)

    def _move(self, by: int) -> None:
        edit_logits(self.store, lambda logits: logits.swapped(self._index, self._index + by))


class LogitTable(NumberTable):
    def __init__(self, panel: Panel, header_lines: int = 1) -> None:
        super().__init__(panel.look, Message("Logits"), header_lines, tallest_row=128)
        self._panel = panel
        self._rows: list[_ClassControls] = []
        self._count = self._between = 0
        self._arranged: object = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_logits(
        self,
        widths: tuple[float, float, float],
        columns: Sequence[Column],
        footer: Text = "",
        between: Sequence[Column] = (),
    ) -> None:
        """`widths` are those of the name, the slider and the typed logit.

        Columns `between` the name and the slider start with one for the buttons that reorder the classes.
        """
        logits = self._panel.store.scene[LOGITS]
        self._count, self._between = len(logits.names), len(between)
        while len(self._rows) < self._count:
            self._add_row()
        for controls in self._rows[: self._count]:
            controls.refresh()
        fields = [controls.field for controls in self._rows[: self._count]]
        names = [Cell(copy=one_line(name)) for name in logits.names] + [Cell(footer, muted=True)] * bool(
            footer
        )
        needed = max(field.sizeHint().width() for field in fields) / self.look.scale + 8
        typed = max(widths[2], min(needed, 160))
        own = [
            Column(Message("True class"), names, widths[0], LEFT),
            *between,
            Column(
                Message("Logit z"), [], 0.01 if self.look.figure else max(sum(widths[1:]) - typed, 40), LEFT
            ),
            Column(None, [Cell(copy=field.text()) for field in fields], typed),
        ]
        self.show_columns(
            [*own, *columns], footer=bool(footer), highlight=logits.followed if logits.has_truth else -1
        )
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_row(self) -> None:
        controls = _ClassControls(self._panel.context, len(self._rows))
        controls.setParent(self)
        controls.hide()
        for widget in controls.widgets:
            widget.setParent(self)
        controls.field.textEdited.connect(self._arrange)
        self._rows.append(controls)

    def _arrange(self) -> None:
        if not self.columns:
            return
        rows, px = self._rows[: self._count], self.look.px
        reorders = self._between > 0 and self._panel.offers(self._panel.store.scene, "classes")
        places = (0, 1, self._between + 1, self._between + 2)
        wanted = [controls.field.sizeHint().width() for controls in rows]
        arrangement = reorders, wanted, [self.cell_rect(1, column) for column in places]
        if arrangement == self._arranged:
            return
        self._arranged = arrangement
        for row, controls in enumerate(self._rows):
            name, order, slider, field = (self.cell_rect(row, column) for column in places)
            field.setLeft(min(field.left(), field.right() - px(4) - controls.field.sizeHint().width()))
            half, spare = order.width() / 2, max(name.height() - px(34), 2) / 2
            rects = (
                QRectF(name.left(), name.top(), px(50), name.height()),
                name.adjusted(px(50), 0, 0, 0),
                slider.adjusted(0, 0, min(field.left() - slider.right(), 0) - px(4), 0),
                field.adjusted(0, 0, -px(4), 0),
                order.adjusted(0, 0, -half - 1, 0),
                order.adjusted(half + 1, 0, 0, 0),
            )
            shown = (True, True, not self.look.figure, True, reorders, reorders)
            for widget, rect, is_shown in zip(controls.widgets, rects, shown, strict=True):
                widget.setGeometry(rect.adjusted(0, spare, 0, -spare).toRect())
                widget.setVisible(row < self._count and is_shown)
