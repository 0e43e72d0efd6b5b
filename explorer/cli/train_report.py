"""What the train command prints: each model's loss and accuracy, as a table or as JSON."""

import json
import math

from explorer.notation.numbers import show_model_loss, show_percent
from explorer.runs.snapshot import Snapshot

# One model's figures by name, such as "test_loss". A figure is None if there are no points to measure it on.
_Figures = dict[str, float | None]
_NAME_WIDTH = 6
_FIGURE_WIDTH = 16


def report_as_json(snapshot: Snapshot) -> str:
    """The result as one JSON object, for scripts."""
    dataset = snapshot.data.dataset
    report: dict[str, object] = {
        "points": len(snapshot.data),
        "classes": dataset.class_names,
        "skipped_lines": dataset.skipped_lines,
    }
    for model, figures in _figures_by_model(snapshot).items():
        report[model] = {name: _finite_or_none(value) for name, value in figures.items()}
    return json.dumps(report, allow_nan=False)


def report_as_table(snapshot: Snapshot) -> str:
    """The result as a heading and a table with a row for each model, for people."""
    figures_by_model = _figures_by_model(snapshot)
    titles = [name.replace("_", " ") for name in figures_by_model["linear"]]
    lines = [
        f"{len(snapshot.data)} points, {snapshot.data.classes} classes, {snapshot.epoch} epochs",
        _table_row("", titles),
    ]
    for model, figures in figures_by_model.items():
        cells = [_show_figure(name, value) for name, value in figures.items()]
        lines.append(_table_row(model, cells))
    return "\n".join(lines)


def _figures_by_model(snapshot: Snapshot) -> dict[str, _Figures]:
    assert snapshot.scores is not None
    figures_by_model: dict[str, _Figures] = {}
    for model, scores in snapshot.scores.items():
        figures_by_model[model] = {
            "train_loss": scores.loss(snapshot.encoded.train),
            "train_accuracy": scores.accuracy(snapshot.encoded.train),
            "test_loss": scores.loss(snapshot.encoded.test),
            "test_accuracy": scores.accuracy(snapshot.encoded.test),
        }
    return figures_by_model


def _finite_or_none(value: float | None) -> float | None:
    """`value` as JSON can hold it, since JSON has no NaN and no infinity."""
    if value is None or not math.isfinite(value):
        return None
    return value


def _show_figure(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    if name.endswith("loss"):
        return show_model_loss(value)
    return show_percent(value)


def _table_row(name: str, cells: list[str]) -> str:
    return name.ljust(_NAME_WIDTH) + "".join(cell.rjust(_FIGURE_WIDTH) for cell in cells)
