"""The row of labels above the batch's matrix. Each picks one cell from its column."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.topics.loss.batch import BATCH, Batch
from explorer.ui.live.binding import Binding, bind
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.loss.batch_table import BatchTable
from explorer.ui.widgets.label import caption

# From this many predictions up, the columns are narrow and the names are cut short.
_MANY_PREDICTIONS = 6
_HEIGHT = 30


def _true_class_binding(example: int) -> Binding[int | None]:
    """A control's link to one prediction's true class."""

    def get(batch: Batch) -> int | None:
        # The controls of predictions that do not exist are hidden, but they are still asked.
        return batch.true_class_of(min(example, batch.example_count - 1))

    return bind(BATCH, get, lambda batch, k: batch.with_true_class(example, k or 0))


def _class_names(scene: Scene) -> dict[int | None, Text]:
    batch = scene[BATCH]
    longest = 12 if batch.example_count < _MANY_PREDICTIONS else 4
    return {k: one_line(name, longest) for k, name in enumerate(batch.names)}


class LabelRow(Panel):
    """A menu of the true class for each prediction, lined up over the columns of a table."""

    def __init__(self, context: Context, table: BatchTable) -> None:
        super().__init__(context)
        self._table = table
        # There is one for each column of the table. The first is a caption, over the classes' names.
        self._widgets: list[QWidget] = [caption(self.look, Message("True class"))]
        for example in range(MAX_PREDICTIONS):
            name = Message("True class of prediction {number}", number=example + 1)
            self._widgets.append(Choice(self, name, _true_class_binding(example), _class_names, _HEIGHT))
        for widget in self._widgets:
            widget.setParent(self)
        self.setFixedHeight(self.look.px(_HEIGHT))

    def draw(self, scene: Scene) -> None:
        for column, widget in enumerate(self._widgets):
            has_column = column < len(self._table.columns)
            widget.setVisible(has_column)
            if has_column:
                # The lane is the gap to the left of a column, down which the arrow to the true class runs.
                # A menu begins over it, so that the arrow is seen to come from the menu.
                left = self._table.lane_left(column, self.width())
                column_left, column_width = self._table.column_span(column, self.width())
                right = column_left + column_width
                width = min(right - left - 4, self.look.px(150))
                widget.setGeometry(QRectF(left + 2, 0, width, self.height()).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw(self.store.scene)
