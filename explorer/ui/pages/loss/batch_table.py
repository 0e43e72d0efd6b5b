"""The Loss page's K×m matrix: a prediction in each column, with its verdict and its losses below."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_logit
from explorer.notation.prediction import Prediction
from explorer.notation.typed import parse_number
from explorer.text import Text
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.readings import is_right
from explorer.topics.loss.state import (
    CROSS_ENTROPY,
    CROSS_ENTROPY_NAME,
    LOSS_OPTIONS,
    SQUARED,
    VERDICT,
    chosen_class,
    chosen_example,
)
from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.table import Cell, Column, class_column
from explorer.values import replace

# With more predictions than this, a column has room only for a number as its title and one in each cell.
_MOST_WIDE_COLUMNS = 3


def _with_cell_chosen(scene: Scene, row: int, column: int) -> Scene:
    """The scene after a click on a cell. The names are in column 0, and the footer is below the classes."""
    example = max(column - 1, 0)
    k = min(row, len(scene[BATCH].names) - 1)
    return scene.having(LOSS_OPTIONS, replace(scene[LOSS_OPTIONS], example=example, row=k))


def _with_cell_typed(scene: Scene, row: int, column: int, text: str) -> Scene:
    """The scene after a number has been typed in a cell."""
    batch = scene[BATCH]
    example = column - 1
    # Adding zero turns −0.0 into 0.0.
    number = parse_number(text) + 0.0
    if scene[LOSS_OPTIONS].edit_targets:
        return scene.having(BATCH, batch.with_target_weight(example, row, number))
    return scene.having(BATCH, batch.with_value(example, row, number))


class BatchTable(EditableTable):
    """The batch as a table, with a row for each class and a column for each prediction."""

    def __init__(self, panel: Panel) -> None:
        look = panel.look
        size = min(look.body, look.px(21))
        super().__init__(
            look, Message("Predictions"), self._choose_cell, self._type_in_cell, size=size, tallest_row=72
        )
        self._store = panel.store
        # The row and the column of each cell that an arrow points to.
        self._true_cells: list[tuple[int, int]] = []
        self.marks_current = True

    def _choose_cell(self, row: int, column: int) -> bool:
        return self._store.edit(lambda scene: _with_cell_chosen(scene, row, column), self, repeats=True)

    def _type_in_cell(self, row: int, column: int, text: str) -> bool:
        return self._store.edit(lambda scene: _with_cell_typed(scene, row, column, text), self.editor)

    def show_batch(self, scene: Scene, predictions: list[Prediction]) -> None:
        current = (chosen_class(scene.states), chosen_example(scene.states) + 1)
        if self.current != current:
            self.current = current
            self.update()
        footer = self._footer(scene, predictions)
        names_width = max(0.3 * len(predictions), 0.45)
        columns = [class_column(_name_of_entries(scene), scene[BATCH].names, names_width, list(footer))]
        for example, prediction in enumerate(predictions):
            cells = _entry_cells(scene, prediction, example)
            cells += [row[example] for row in footer.values()]
            title: Text = str(example + 1)
            if len(predictions) <= _MOST_WIDE_COLUMNS:
                title = Message("Prediction {number}", number=example + 1)
            columns.append(Column(title, cells))
        self.show_columns(columns, footer=len(footer))
        true_cells = [(k, example + 1) for example, k in np.argwhere(scene[BATCH].targets.values).tolist()]
        if true_cells != self._true_cells:
            self._true_cells = true_cells
            # The lanes lie outside the columns, which are all that the table repaints by itself.
            self.update()

    def _footer(self, scene: Scene, predictions: list[Prediction]) -> dict[Text, list[Cell]]:
        """The rows under the classes, by name. Each has a cell for each prediction."""
        cover = scene.cover
        rows: dict[Text, list[Cell]] = {}
        if not all(each.normalised for each in predictions):
            rows[Message("Sum")] = [self._sum_cell(each) for each in predictions]
        rows[VERDICT.label] = [self._verdict_cell(scene, each) for each in predictions]
        rows[CROSS_ENTROPY_NAME] = [
            Cell(cover.text(CROSS_ENTROPY, each.loss_text), bold=True) for each in predictions
        ]
        if SQUARED.id not in scene.script.absent:
            rows[SQUARED.label] = [Cell(cover.text(SQUARED, each.half_squared_text)) for each in predictions]
        return rows

    def _sum_cell(self, prediction: Prediction) -> Cell:
        colour = None if prediction.normalised else self.look.colours.warning
        return Cell(show_exact(float(prediction.a.sum()), 10), colour=colour)

    def _verdict_cell(self, scene: Scene, prediction: Prediction) -> Cell:
        if scene.cover.hides(VERDICT):
            return Cell(scene.cover.text(VERDICT, ""))
        if not prediction.y.any():
            return Cell("—")
        right = is_right(prediction)
        if right is None:
            return Cell(Message("tie"))
        if right:
            return Cell("✓ " + self.look.tr("right"), colour=self.look.colours.good)
        return Cell("✗ " + self.look.tr("wrong"), colour=self.look.colours.warning)

    def column_span(self, column: int, width: float) -> tuple[float, float]:
        """A prediction's cells leave a lane free on their left, for the arrow from its label."""
        left, whole_width = super().column_span(column, width)
        if column == 0:
            return left, whole_width
        return left + self._lane_width, whole_width - self._lane_width

    @property
    def _lane_width(self) -> int:
        has_wide_columns = len(self.columns) - 1 <= _MOST_WIDE_COLUMNS
        return self.look.px(30 if has_wide_columns else 13)

    def lane_left(self, column: int, width: float) -> float:
        """Where a column begins with its lane, in a table as wide as this."""
        left, _ = super().column_span(column, width)
        return left

    def paint_over(self, canvas: Canvas) -> None:
        for row, column in self._true_cells:
            self._paint_arrow(canvas, self.cell_rect(row, column))
        super().paint_over(canvas)

    def _paint_arrow(self, canvas: Canvas, cell: QRectF) -> None:
        """Paint an arrow from the label above the table, down its lane, and into the cell that it picks."""
        ink = self.look.colours.ink
        x = cell.left() - self._lane_width * 0.6
        bend = QPointF(x, cell.center().y())
        tip = QPointF(cell.left() + self.look.px(2), bend.y())
        canvas.setPen(canvas.stroke(ink, 2.5))
        canvas.drawPolyline([QPointF(x, 0), bend, bend + QPointF(self.look.px(4), 0)])
        canvas.arrow(bend, tip, ink, 2.5)


def _name_of_entries(scene: Scene) -> Message:
    if scene[LOSS_OPTIONS].edit_targets:
        return Message("Target y")
    if scene[BATCH].kind == "logits":
        return Message("Logit z")
    return Message("Probability a")


def _entry_cells(scene: Scene, prediction: Prediction, example: int) -> list[Cell]:
    """One prediction's cells, one for each class. A true class is framed, and the winner has a pointer."""
    batch = scene[BATCH]
    values = batch.values.values[example].tolist()
    cells = []
    for k, y in enumerate(prediction.y.tolist()):
        value = values[k]
        share = float(prediction.a[k])
        if scene[LOSS_OPTIONS].edit_targets:
            value = y
            share = y
            text = show_exact(y, 6)
        elif batch.kind == "logits":
            text = min(show_logit(value), show(value), key=len)
            if batch.example_count <= _MOST_WIDE_COLUMNS:
                text += f" → {prediction.probability_texts[k]}"
        else:
            text = prediction.probability_texts[k]
        is_true = y > 0
        cell = Cell(
            text,
            bars=((share, k),),
            framed=is_true,
            bold=is_true,
            muted=not is_true,
            pointed=k in prediction.winners and not scene.cover.hides(VERDICT),
            editable=show_exact(value),
        )
        cells.append(cell)
    return cells
