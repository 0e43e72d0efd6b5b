"""The Loss page's K×m matrix: a prediction in each column, with its verdict and its losses below."""

from PySide6.QtCore import QPointF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_logit
from explorer.notation.prediction import Prediction
from explorer.notation.typed import parse_number
from explorer.topics.loss.batch import BATCH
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


def _choosing(scene: Scene, row: int, column: int) -> Scene:
    row = min(row, len(scene[BATCH].names) - 1)
    return scene.having(LOSS_OPTIONS, replace(scene[LOSS_OPTIONS], example=max(column - 1, 0), row=row))


def _entering(scene: Scene, row: int, column: int, text: str) -> Scene:
    batch = scene[BATCH]
    change = batch.with_target_weight if scene[LOSS_OPTIONS].edit_targets else batch.with_value
    return scene.having(BATCH, change(column - 1, row, parse_number(text) + 0.0))


class BatchTable(EditableTable):
    def __init__(self, panel: Panel) -> None:
        look, edit = panel.look, panel.store.edit
        super().__init__(
            look,
            Message("Predictions"),
            lambda row, column: edit(lambda scene: _choosing(scene, row, column), self, repeats=True),
            lambda row, column, text: edit(lambda scene: _entering(scene, row, column, text), self.editor),
            size=min(look.body, look.px(21)),
            tallest_row=72,
        )
        self.marks_current = True

    def show_batch(self, scene: Scene, predictions: list[Prediction]) -> None:
        (example, row), batch, count = (
            (chosen_example(scene.states), chosen_class(scene.states)),
            scene[BATCH],
            len(predictions),
        )
        if self.current != (row, example + 1):
            self.current = row, example + 1
            self.update()
        uneven = not all(prediction.normalised for prediction in predictions)
        has_squared = SQUARED.id not in scene.script.absent
        footer = (
            [Message("Sum")] * uneven + [VERDICT.label, CROSS_ENTROPY_NAME] + [SQUARED.label] * has_squared
        )
        title = Message("Logit z") if batch.kind == "logits" else Message("Probability a")
        title = Message("Target y") if scene[LOSS_OPTIONS].edit_targets else title
        columns = [class_column(title, batch.names, max(count * 0.3, 0.45), footer)]
        for index, prediction in enumerate(predictions):
            colour = None if prediction.normalised else self.look.colours.warning
            cells = [
                *_entries(scene, prediction, index),
                *[Cell(show_exact(float(prediction.a.sum()), 10), colour=colour)] * uneven,
                self._verdict(scene, prediction),
                Cell(scene.cover.text(CROSS_ENTROPY, prediction.loss_text), bold=True),
                *[Cell(scene.cover.text(SQUARED, prediction.half_squared_text))] * has_squared,
            ]
            columns.append(
                Column(
                    Message("Prediction {number}", number=index + 1) if count < 4 else str(index + 1), cells
                )
            )
        self.show_columns(columns, footer=len(footer))

    def paint_over(self, canvas: Canvas) -> None:
        """An arrow from each label down to the cell that it picks."""
        for column, each in enumerate(self.columns):
            for row in (row for row, cell in enumerate(each.cells) if cell.framed):
                cell = self.cell_rect(row, column)
                x, top = (
                    cell.left() + min(self.look.px(34), cell.width() / 5),
                    cell.center().y() - min(cell.height() / 2, self.look.px(19)),
                )
                canvas.arrow(QPointF(x, 0), QPointF(x, top), self.look.colours.ink, 2.5)
        super().paint_over(canvas)

    def _verdict(self, scene: Scene, prediction: Prediction) -> Cell:
        if scene.cover.hides(VERDICT):
            return Cell(scene.cover.text(VERDICT, ""))
        if not prediction.y.any():
            return Cell("—")
        if len(prediction.winners) > 1:
            return Cell(Message("tie"))
        if prediction.y[prediction.winners[0]] == prediction.y.max():
            return Cell("✓ " + self.look.tr("right"), colour=self.look.colours.good)
        return Cell("✗ " + self.look.tr("wrong"), colour=self.look.colours.warning)


def _entries(scene: Scene, prediction: Prediction, example: int) -> list[Cell]:
    batch, cells = scene[BATCH], []
    for k, (value, y) in enumerate(
        zip(batch.values.values[example].tolist(), prediction.y.tolist(), strict=True)
    ):
        share, text = float(prediction.a[k]), prediction.probability_texts[k]
        if scene[LOSS_OPTIONS].edit_targets:
            value = share = y
            text = show_exact(y, 6)
        elif batch.kind == "logits":
            text = min(show_logit(value), show(value), key=len) + f" → {text}" * (len(batch.values) <= 3)
        pointed = k in prediction.winners and not scene.cover.hides(VERDICT)
        cells.append(
            Cell(
                text,
                ((share, k),),
                framed=y > 0,
                bold=y > 0,
                muted=y == 0,
                pointed=pointed,
                editable=show_exact(value),
            )
        )
    return cells
