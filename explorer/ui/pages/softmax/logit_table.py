"""A table in which each class's row has the controls for its name, its logit and its place."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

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
from explorer.ui.style.fonts import text_width
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.table import Cell, Column, NumberTable

# The width of a column that is not shown. It stays in the table, so that the others keep their indices.
NO_WIDTH = 0.01
# A field grows to fit a long logit, and takes the room from its slider, up to these limits.
_WIDEST_FIELD = 160
_NARROWEST_SLIDER = 40
_WIDEST_NAME_COLUMN = 180
# The room that the radio button, the marker and the margins take in a name's column.
_BESIDE_A_NAME = 72
_LONGEST_NAME = 200


class ControlWidths(NamedTuple):
    """The widths of the columns that hold a class's name, its slider and its typed logit."""

    name: float
    slider: float
    field: float


class _ControlCells(NamedTuple):
    """The cells of one row in which its controls lie."""

    name: QRectF
    reorder: QRectF
    slider: QRectF
    field: QRectF


class _TrueClassButton(Button):
    """The radio button that makes a class the true one, with the class's marker beside it."""

    def __init__(self, panel: Panel, index: int) -> None:
        choose = partial(edit_logits, panel.store, lambda logits: logits.with_target(index))
        name = Message("Make class {number} the true class", number=index + 1)
        super().__init__(panel.look, "", choose, name)
        self.mark = index
        self.setCheckable(True)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        middle = rect.center().y()
        centre = QPointF(rect.width() * 0.28, middle)
        if self.isChecked():
            canvas.disc(centre, 8, colours.card, canvas.stroke(colours.ink, 2))
            canvas.disc(centre, 4.5, colours.ink)
        elif not self.look.figure:
            edge = colours.ink if self.underMouse() else colours.faint
            canvas.disc(centre, 8, colours.card, canvas.stroke(edge, 2))
        canvas.marker(QPointF(rect.width() * 0.8, middle), self.mark, self.look.px(15))


class _ClassControls(Panel):
    """The controls of one class. The panel itself is never shown: the table lays its widgets over a row."""

    def __init__(self, context: Context, index: int) -> None:
        super().__init__(context)
        look = self.look
        self._index = index
        number = index + 1
        name_label = Message("Name of class {number}", number=number)
        logit_label = Message("Logit of class {number}", number=number)
        self.choice = _TrueClassButton(self, index)
        self.name = Field(look, name_label, self._rename, look.body, boxed=False)
        self.name.setMaxLength(_LONGEST_NAME)
        self.slider = Slider(self, logit_label, logit(index), LOGIT_STOPS, self._spell)
        self.field = typed_field(self, logit_label, logit(index), self._spell, parse_number, look.body)
        self.up = Button(look, "↑", partial(self._move, -1), Message("Move class {number} up", number=number))
        self.down = Button(
            look, "↓", partial(self._move, 1), Message("Move class {number} down", number=number)
        )
        # Each widget's role is the start of its objectName.
        self.widgets: dict[str, QWidget] = {
            "target": self.choice,
            "name": self.name,
            "logit": self.slider,
            "typed": self.field,
            "up": self.up,
            "down": self.down,
        }
        for role, widget in self.widgets.items():
            widget.setObjectName(f"{role}-{index}")
        mark_as_logit_control(self.slider, index)
        mark_as_logit_control(self.field, index)

    def draw(self, scene: Scene) -> None:
        classes = scene[LOGITS].classes()
        self.name.show_text(self.look.say(classes.names[self._index]))
        self.choice.setChecked(classes.target == self._index)
        self.up.setEnabled(self._index > 0)
        self.down.setEnabled(self._index < len(classes) - 1)
        self._show_mark(classes.marks[self._index])

    def _show_mark(self, mark: int) -> None:
        """Give the button and the slider the class's marker and colour."""
        colour = self.look.classes[mark]
        if self.slider.colour != colour:
            self.choice.mark = mark
            self.slider.colour = colour
            self.choice.update()
            self.slider.update()

    def place(self, cells: _ControlCells) -> None:
        """Lay the widgets over these cells."""
        px = self.look.px
        gap = px(4)
        # A field whose text is too long for its cell reaches into the slider's.
        field = cells.field.adjusted(0, 0, -gap, 0)
        field.setLeft(min(field.left(), field.right() - self.field.sizeHint().width()))
        slider = QRectF(cells.slider)
        slider.setRight(min(slider.right(), field.left()) - gap)
        choice = QRectF(cells.name)
        choice.setWidth(px(50))
        half = cells.reorder.width() / 2
        rects: dict[QWidget, QRectF] = {
            self.choice: choice,
            self.name: cells.name.adjusted(choice.width(), 0, 0, 0),
            self.slider: slider,
            self.field: field,
            self.up: cells.reorder.adjusted(0, 0, -half - 1, 0),
            self.down: cells.reorder.adjusted(half + 1, 0, 0, 0),
        }
        margin = max(cells.name.height() - px(34), 2) / 2
        for widget, rect in rects.items():
            widget.setGeometry(rect.adjusted(0, margin, 0, -margin).toRect())

    def show_widgets(self, is_used: bool, can_reorder: bool) -> None:
        """Show the widgets that apply, or none if the row is not used. A figure has no slider."""
        for widget in (self.choice, self.name, self.field):
            widget.setVisible(is_used)
        self.slider.setVisible(is_used and not self.look.figure)
        self.up.setVisible(is_used and can_reorder)
        self.down.setVisible(is_used and can_reorder)

    def _spell(self, z: float) -> str:
        return self.store.scene.cover.text(SCORES, show_logit(z))

    def _rename(self, text: str) -> bool:
        return edit_logits(self.store, lambda logits: logits.with_name(self._index, text), self.name)

    def _move(self, by: int) -> None:
        edit_logits(self.store, lambda logits: logits.swapped(self._index, self._index + by))


class LogitTable(NumberTable):
    """A table of numbers whose first columns hold each class's controls."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Logits"), tallest_row=128)
        self._panel = panel
        # The controls of a class that has been removed are kept, hidden, in case it comes back.
        self._rows: list[_ClassControls] = []
        self._class_count = 0
        self._slider_column = 0
        # All that decided the controls' places when they were last laid out.
        self._arrangement: object = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def _used_rows(self) -> list[_ClassControls]:
        return self._rows[: self._class_count]

    def show_logits(
        self, widths: ControlWidths, columns: Sequence[Column], footer: Text, between: Sequence[Column]
    ) -> None:
        """Show the scene's classes and logits, followed by these columns. `footer` names the last row.

        The columns `between` the names and the logits start with an empty one, for the buttons that reorder.
        """
        logits = self._panel.store.scene[LOGITS]
        self._class_count = len(logits.names)
        self._slider_column = 1 + len(between)
        while len(self._rows) < self._class_count:
            self._add_row()
        for controls in self._used_rows:
            controls.refresh()
        names = [Cell(copy=one_line(name)) for name in logits.names]
        names.append(Cell(footer, muted=True))
        name_column = Column(Message("True class"), names, self._name_width(widths, logits.names), LEFT)
        true_row = -1 if logits.target is None else logits.target
        self.show_columns(
            [name_column, *between, *self._logit_columns(widths), *columns], footer=1, highlight=true_row
        )
        self._arrange()

    def _name_width(self, widths: ControlWidths, names: Sequence[Text]) -> float:
        """The width of the first column, which grows for long names."""
        look = self.look
        longest = max(text_width(look.say(one_line(name)), look.small) for name in names) / look.scale
        return max(widths.name, min(longest + _BESIDE_A_NAME, _WIDEST_NAME_COLUMN))

    def _logit_columns(self, widths: ControlWidths) -> list[Column]:
        """The column for the sliders, and the column for the typed logits."""
        fields = [controls.field for controls in self._used_rows]
        needed = max(field.sizeHint().width() for field in fields) / self.look.scale + 8
        field_width = max(widths.field, min(needed, _WIDEST_FIELD))
        slider_width = max(widths.slider + widths.field - field_width, _NARROWEST_SLIDER)
        if self.look.figure:
            slider_width = NO_WIDTH
        return [
            Column(Message("Logit z"), [], slider_width, LEFT),
            Column(None, [Cell(copy=field.text()) for field in fields], field_width),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_row(self) -> None:
        controls = _ClassControls(self._panel.context, len(self._rows))
        controls.setParent(self)
        controls.hide()
        for widget in controls.widgets.values():
            widget.setParent(self)
        controls.field.textEdited.connect(self._arrange)
        self._rows.append(controls)

    def _control_cells(self, row: int) -> _ControlCells:
        return _ControlCells(
            name=self.cell_rect(row, 0),
            reorder=self.cell_rect(row, 1),
            slider=self.cell_rect(row, self._slider_column),
            field=self.cell_rect(row, self._slider_column + 1),
        )

    def _arrange(self) -> None:
        """Lay each class's controls over its row, unless they are already in place."""
        if not self.columns:
            return
        can_reorder = self._panel.offers(self._panel.store.scene, "classes")
        field_widths = [controls.field.sizeHint().width() for controls in self._used_rows]
        # The second row's cells move whenever any row's do.
        arrangement = (can_reorder, field_widths, self._control_cells(1))
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        for row, controls in enumerate(self._rows):
            controls.place(self._control_cells(row))
            controls.show_widgets(row < self._class_count, can_reorder)
