"""The Loss page's K×m matrix: a prediction in each column, with its verdict and its losses below."""

import numpy as np

from explorer.arrays import Floats
from explorer.notation.numbers import show, show_exact, show_logit
from explorer.notation.prediction import Prediction
from explorer.scenes.batch import chosen_cell
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.editable_table import EditableTable
from explorer.ui.controls.table import Cell, Column, class_column
from explorer.ui.language import tr
from explorer.ui.pages.common import names_of
from explorer.ui.panel import veiled
from explorer.ui.store import Store
from explorer.ui.theme import colours, look, px
from explorer.values import replace


def true_class(y: Floats) -> int | None:
    """None for a soft target, or for several labels."""
    return int(y.argmax()) if y.sum() == y.max() == 1 else None


def _choose(scene: Scene, row: int, column: int) -> Scene:
    return changed(scene, "loss", example=max(column - 1, 0), row=min(row, len(scene.batch.names) - 1))


def _enter(scene: Scene, row: int, column: int, value: float) -> Scene:
    change = scene.batch.with_target_weight if scene.loss.edit_targets else scene.batch.with_value
    return replace(scene, batch=change(column - 1, row, value + 0.0))


class BatchTable(EditableTable):
    def __init__(self, store: Store) -> None:
        super().__init__(
            store, tr("Predictions"), _choose, _enter, size=min(look().body, px(21)), tallest_row=72
        )
        self.marks_current = True

    def show_batch(self, scene: Scene, predictions: list[Prediction]) -> None:
        example, row = chosen_cell(scene.batch, scene.loss)
        if self.current != (row, example + 1):
            self.current = row, example + 1
            self.update()
        uneven = not all(prediction.normalised for prediction in predictions)
        footer = [tr("Sum")] * uneven + [tr("Verdict"), tr("Cross-entropy"), tr("Half squared loss")]
        title = (
            tr("Target y")
            if scene.loss.edit_targets
            else tr("Logit z")
            if scene.batch.kind == "logits"
            else tr("Probability a")
        )
        columns = [
            class_column(title, names_of(scene.batch.names), max(len(predictions) * 0.3, 0.45), footer)
        ]
        for index, prediction in enumerate(predictions):
            total = Cell(
                show_exact(float(prediction.a.sum()), 10),
                colour=None if prediction.normalised else colours().warning,
            )
            losses = [
                Cell(veiled(scene, "loss", prediction.loss_text), bold=True),
                Cell(veiled(scene, "squared", prediction.half_squared_text)),
            ]
            cells = [
                *_entries(scene, prediction, index),
                *[total] * uneven,
                _verdict(scene, prediction),
                *losses,
            ]
            columns.append(
                Column(
                    tr("Prediction {number}", number=index + 1) if len(predictions) < 6 else str(index + 1),
                    cells,
                )
            )
        self.show_columns(columns, footer=len(footer))


def _entries(scene: Scene, prediction: Prediction, example: int) -> list[Cell]:
    batch, cells = scene.batch, []
    for index, (value, y) in enumerate(
        zip(batch.values.values[example].tolist(), prediction.y.tolist(), strict=True)
    ):
        share, text = float(prediction.a[index]), show(value)
        if scene.loss.edit_targets:
            value = share = y
            text = show_exact(y, 6)
        elif batch.kind == "logits":
            text = min(show_logit(value), show(value), key=len)
            text += f" → {prediction.probability_texts[index]}" * (len(batch.values) <= 3)
        pointed = index in prediction.winners and "verdict" not in scene.script.covered
        cells.append(
            Cell(
                text,
                bars=((share, index),),
                framed=y > 0,
                bold=y > 0,
                pointed=pointed,
                editable=show_exact(value),
            )
        )
    return cells


def _verdict(scene: Scene, prediction: Prediction) -> Cell:
    if "verdict" in scene.script.covered:
        return Cell("?")
    if not prediction.y.any():
        return Cell("—")
    if len(prediction.winners) > 1:
        return Cell(tr("tie"))
    if prediction.y[prediction.winners[0]] == np.max(prediction.y):
        return Cell("✓ " + tr("right"), colour=colours().good)
    return Cell("✗ " + tr("wrong"), colour=colours().warning)
