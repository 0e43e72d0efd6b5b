"""From a table and some choices to a data set. The window, the command line and the API all end here."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.data.dataset import Dataset, check_points, check_table_size, sorted_names
from explorer.data.tables import notes
from explorer.data.tables.cells import unsaved_formulas_error
from explorer.data.tables.choices import Choices, ColumnChooser
from explorer.data.tables.classes import MANY, check_classes, class_names, with_small_classes_grouped
from explorer.data.tables.column import Column
from explorer.data.tables.features import Feature
from explorer.data.tables.labels import LabelChoice
from explorer.data.tables.table import Table
from explorer.limits import MAX_POINTS, MIN_CLASSES
from explorer.messages import InputError


@dataclass(frozen=True)
class TableReading:
    """A data set, and the columns that it came from."""

    dataset: Dataset
    features: list[Feature]
    label: LabelChoice


def read_table(table: Table, choices: Choices) -> TableReading:
    """Make a data set of a table, with defaults for whatever `choices` leaves open."""
    chooser = ColumnChooser(table, choices)
    try:
        label = chooser.label()
        class_of = _classes(label.column, choices)
        features = chooser.features(label)
        return TableReading(_dataset(table, features, label, class_of), features, label)
    except InputError as error:
        # Columns of formulas without values look empty, and any other complaint would hide that cause.
        if table.source.has_unsaved_formulas and not all(column.sample for column in table.columns):
            raise unsaved_formulas_error() from error
        raise


def _classes(label: Column, choices: Choices) -> dict[str, str]:
    """The class of each distinct cell of the label's column."""
    if choices.group:
        return with_small_classes_grouped(class_names(label, choices.keep_case, enough=math.inf), label)
    class_of = class_names(label, choices.keep_case)
    names = set(class_of.values())
    # A few classes too many may yet go with the rows that are skipped, so those are checked later.
    if not MIN_CLASSES <= len(names) <= MANY:
        check_classes(label, names)
    return class_of


def _dataset(table: Table, features: list[Feature], label: LabelChoice, class_of: dict[str, str]) -> Dataset:
    """The rows that have a label and a value for every feature, with notes on how they were read."""
    axis_names = tuple(name for feature in features for name in feature.input_names())
    check_table_size(min(len(table.lines), MAX_POINTS), len(axis_names))
    inputs = np.hstack([feature.inputs(table) for feature in features])
    row_classes = [class_of.get(cell) for cell in label.column.cells]
    has_a_label = np.array([name is not None for name in row_classes])
    is_usable = np.isfinite(inputs).all(axis=1) & has_a_label
    if not is_usable.any():
        raise InputError("No row has a number for every feature, and a label")

    kept_classes = [name for name, is_kept in zip(row_classes, is_usable, strict=True) if name and is_kept]
    names = sorted_names(set(kept_classes))
    check_classes(label.column, set(names))
    labels = [names.index(name) for name in kept_classes]
    points = inputs[is_usable]
    check_points(points)

    skipped_rows = np.flatnonzero(~is_usable).tolist()
    remarks = (
        *notes.column_notes(features, label, len(axis_names)),
        *notes.source_notes(table.source),
        *notes.header_notes(table),
        *notes.mixed_code_notes(table, label.column),
        *notes.negative_notes([feature.column for feature in features if not feature.is_one_hot]),
        *notes.merging_notes(class_of),
        *notes.skipping_notes(table, features, skipped_rows),
        *notes.first_line_notes(table, label.column, skipped_rows),
        *notes.lonely_class_notes(names, labels),
        *notes.lonely_value_notes(features, points),
    )
    skipped_lines = tuple(table.lines[row] for row in skipped_rows)
    return Dataset(points, np.array(labels, dtype=np.intp), names, axis_names, skipped_lines, remarks)
