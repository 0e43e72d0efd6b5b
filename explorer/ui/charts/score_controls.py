"""The widgets by which one class is edited on the chart of the logits."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.readings import Axis
from explorer.ui.charts.columns import Columns
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.in_hand import mark_as_logit_control
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.values import Record


class ScoreEdits(Record, frozen=True):
    """What the controls do. Each function is given a class's index first."""

    # Connects a new handle.
    take: Callable[[int, Handle], object]
    # Is given a field and its typed text, and says whether the text was taken.
    type: Callable[[int, QWidget, str], bool]
    make_true: Callable[[int], object]


class _ClassButton(Button):
    """An invisible button over a class's name, which the chart paints."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        if self.underMouse() and not self.isChecked():
            canvas.box(rect, None, canvas.stroke(self.look.colours.faint, 1.5, dashed=True))


class ScoreControls:
    """One class's handle, its field, and the button that makes it the true class.

    They are children of the chart. A drag changes only one class, so each method does nothing if it can.
    """

    def __init__(
        self, chart: QWidget, look: Look, index: int, share_at: Callable[[QPointF], float], edits: ScoreEdits
    ) -> None:
        self._look = look
        name = Message("Logit of class {number}", number=index + 1)
        self.handle = Handle(chart, look, name, share_at, upright=True)
        self.field: Field = Field(
            look, name, lambda text: edits.type(index, self.field, text), look.value, numeric=True
        )
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        button_name = Message("Make class {number} the true class", number=index + 1)
        self._button = _ClassButton(look, "", partial(edits.make_true, index), button_name)
        self._button.setCheckable(True)
        self._button.setAutoExclusive(True)
        for widget, role in ((self.handle, "logit"), (self.field, "typed"), (self._button, "target")):
            widget.setParent(chart)
            widget.setObjectName(f"{role}-{index}")
        mark_as_logit_control(self.handle, index)
        mark_as_logit_control(self.field, index)
        edits.take(index, self.handle)
        self.handle.entered.connect(partial(self.field.setFocus, Qt.FocusReason.TabFocusReason))
        # The size that the field wants for its present text.
        self.field_size = self.field.sizeHint()
        self.field.textChanged.connect(self._measure_field)
        self._logit: tuple[float, str, Axis] | None = None
        self._name: Text | None = None
        self._lane = QRect()
        # The fields that lie over the lane.
        self._holes: list[QRect] | None = None

    def _measure_field(self) -> None:
        self.field_size = self.field.sizeHint()

    def show_logit(self, logit: float, text: str, axis: Axis) -> None:
        if (logit, text, axis) != self._logit:
            self._logit = (logit, text, axis)
            self.handle.show_value(logit, axis, text)
            self.field.show_text(text)

    def show_class(self, name: Text, is_true: bool) -> None:
        self._button.setChecked(is_true)
        if name is not self._name:
            self._name = name
            self._button.setAccessibleDescription(self._look.say(name))

    def place_on(self, columns: Columns, index: int) -> None:
        """Lay the handle and the button over a column, or hide everything if the class has gone."""
        exists = index < len(columns.classes)
        if exists:
            margin = self._look.px(8)
            self._lane = columns.lane(
                index, columns.area.top() - margin, columns.area.bottom() + margin
            ).toRect()
            self._holes = None
            self.handle.setGeometry(self._lane)
            self._button.setGeometry(columns.name_box(index).toRect())
        else:
            self.field.hide()
        self.handle.setVisible(exists)
        self._button.setVisible(exists and not self._look.figure)

    def place_field(self, box: QRect | None) -> None:
        """Move the field to a box. With no box it is hidden, unless it is being typed in."""
        if box is not None:
            self.field.setGeometry(box)
        self.field.setVisible(box is not None or self.field.hasFocus())

    def make_way_for(self, fields: Iterable[QRect]) -> None:
        """Cut holes in the handle, so that a wide field over its lane still gets its own clicks."""
        holes = list(filter(self._lane.intersects, fields))
        if holes == self._holes:
            return
        self._holes = holes
        mask = QRegion(self._lane)
        for hole in holes:
            mask -= QRegion(hole)
        self.handle.setMask(mask.translated(-self._lane.topLeft()))
