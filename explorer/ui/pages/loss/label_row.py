"""The row of labels above the batch's matrix. Each picks one cell from its column."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent

from explorer.lessons.scene import Scene
from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.shares import true_class
from explorer.ui.live.binding import Binding, bind
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.table import NumberTable


def _label(example: int) -> Binding[int | None]:
    return bind(
        BATCH,
        lambda batch: true_class(batch.targets.values[min(example, len(batch.values) - 1)]),
        lambda batch, index: batch.with_true_class(example, index or 0),
    )


def _names(scene: Scene) -> dict[int | None, Text]:
    return dict(
        enumerate(one_line(name, 12 if len(scene[BATCH].values) < 6 else 4) for name in scene[BATCH].names)
    )


class LabelRow(Panel):
    def __init__(self, context: Context, table: NumberTable) -> None:
        super().__init__(context)
        self._table, self._title = table, caption(self.look, Message("True class"))
        self._choices = [
            Choice(self, Message("True class of prediction {number}", number=k + 1), _label(k), _names, 30)
            for k in range(MAX_PREDICTIONS)
        ]
        for widget in (self._title, *self._choices):
            widget.setParent(self)
        self.setFixedHeight(self.look.px(30))

    def draw(self, scene: Scene) -> None:
        count = len(self._table.columns) - 1
        for index, widget in enumerate((self._title, *self._choices)):
            widget.setVisible(index <= count)
            if index <= count:
                left, width = self._table.column_span(index, self.width())
                widget.setGeometry(
                    QRectF(left + 2, 0, min(width - 4, self.look.px(150)), self.height()).toRect()
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw(self.store.scene)
