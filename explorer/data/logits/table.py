"""Labelled logits from a table with a column for each class and a column of labels."""

import re

import numpy as np

from explorer.arrays import Floats
from explorer.data.logits.arrays import labelled
from explorer.data.logits.classes import label_name, match_by_name
from explorer.data.logits.labelled import LogitsReading, check_shape
from explorer.data.tables.column import Column
from explorer.data.tables.names import LABEL_NAMES
from explorer.data.tables.notes import header_notes, listed, negative_notes, source_notes
from explorer.data.tables.numbers import MISSING_LABELS, read_column
from explorer.data.tables.table import Table
from explorer.limits import MAX_LOGIT_CLASSES
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

# If a table has several columns with these names, the earliest here is the label.
_LABEL_NAMES = (
    *("y_true", "true", "truth", "true_label", "true_class", "ground_truth", "actual", "gold", "real"),
    *LABEL_NAMES,
    *("y", "y_test"),
)
# People save the prediction and its confidence beside the logits. Those are no classes.
_RESULT_NAME = re.compile(
    r"(?i)(y_?)?(pred|preds|predicted|prediction|hat)([ _](class|label))?|confidence|correct|loss"
)
_LOGIT_NAME = re.compile(r"(?i).*logit.*")
_MINUS_INFINITY = ("-inf", "-infinity", "−inf", "−∞", "-∞")
_COLUMNS_IN_A_NOTE = 5


def _header(column: Column) -> str:
    return column.header.lower().replace(" ", "_")


def _numbers_the_rows(column: Column) -> bool:
    cells = column.cells
    return cells[0] in ("0", "1") and cells == [str(int(cells[0]) + row) for row in range(len(cells))]


def _is_set_aside(column: Column) -> bool:
    """Whether a column is neither the label nor a class: it is empty, an id, or the model's prediction."""
    if column.is_named_as_an_id or _RESULT_NAME.fullmatch(column.header):
        return True
    return not any(column.cells) or _numbers_the_rows(column)


def _could_be_labels(column: Column) -> bool:
    """Whether a column holds words that repeat, or whole numbers."""
    if not column.is_numeric:
        return bool(column.sample) and len(column.counts) < column.length
    return all(label_name(cell).lstrip("-").isdecimal() for cell in column.sample)


def default_label_column(table: Table) -> Column:
    """The column of true labels: the one that is declared or named so, or else the only one that could be."""
    if table.source.label is not None:
        return table.columns[table.source.label]
    for name in _LABEL_NAMES:
        for column in table.columns:
            # With so plain a name, words are labels even if none of them repeats.
            has_words = bool(column.sample) and not column.is_numeric
            if _header(column) == name and (has_words or _could_be_labels(column)):
                return column
    candidates = [
        column for column in table.columns if _could_be_labels(column) and not _is_set_aside(column)
    ]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise InputError("No column holds the true labels. Add one, and name it “label”")
    raise InputError(
        "The true labels could be in {first} or in {second}. "
        "Name their column “label”, or choose it in the preview",
        first=candidates[0].title,
        second=candidates[-1].title,
    )


def _labels(column: Column) -> list[str]:
    return [unguarded(cell) for cell in column.cells]


def _class_columns(table: Table, label: Column) -> list[Column]:
    """The columns of logits. One that holds only −∞ has no numbers, but is a class all the same."""
    named = {label_name(cell).casefold() for cell in label.counts}
    numeric = [
        column
        for column in table.columns
        if column is not label and (column.is_numeric or not column.sample) and any(column.cells)
    ]
    classes = [
        column
        for column in numeric
        if column.header.casefold() in named or not (_is_set_aside(column) or _header(column) in _LABEL_NAMES)
    ]
    # A binary model's one logit may well be called its prediction.
    return classes or [column for column in numeric if _RESULT_NAME.fullmatch(column.header)][:1]


def looks_like_logits(table: Table) -> bool:
    """Whether the numeric columns are named after the labels, or are all called logits."""
    try:
        label = default_label_column(table)
    except InputError:
        return False
    if not table.has_header or len(label.counts) > MAX_LOGIT_CLASSES:
        return False
    headers = [column.header for column in table.columns if column is not label]
    labels = [unguarded(cell) for cell in label.counts]
    # Tables of points also number their columns, as in 0, 1, 2 or x1, x2, so only words prove anything.
    has_words = not all(label_name(name).isdecimal() for name in labels)
    if not has_words and not any(map(_LOGIT_NAME.fullmatch, headers)):
        return False
    headers = [column.header for column in _class_columns(table, label)]
    if headers and all(map(_LOGIT_NAME.fullmatch, headers)):
        return True
    return has_words and match_by_name(headers, labels) is not None


def logits_from_table(table: Table, label_index: int | None = None) -> LogitsReading:
    """Read a table. No row is skipped, since that would swap the even rows after it with the odd ones."""
    label = default_label_column(table) if label_index is None else table.columns[label_index]
    columns = _class_columns(table, label)
    check_shape(len(table.lines), len(columns))
    labels = _labels(label)
    for line, name in zip(table.lines, labels, strict=True):
        if name.lower() in MISSING_LABELS:
            raise InputError("Line {line} has no label", line=line)
    z = np.column_stack([_logits_in(column, table) for column in columns])
    headers = [column.header for column in columns] if table.has_header else []
    logits, notes = labelled(z, headers, np.array(labels))
    unused = [column for column in table.columns if column is not label and column not in columns]
    # Nobody will miss a column that has no name and is empty or numbers the rows.
    missed = [column for column in unused if column.header or not _is_set_aside(column)]
    if missed:
        notes += (Message("These columns are not used: {names}.", names=listed(missed[:_COLUMNS_IN_A_NOTE])),)
    notes += (*source_notes(table.source), *header_notes(table), *negative_notes(columns))
    return LogitsReading(logits, notes)


def _logits_in(column: Column, table: Table) -> Floats:
    cells = column.cells
    values = read_column(cells, table.lines, table.decimal_marks)
    for row in np.flatnonzero(np.isnan(values)).tolist():
        if cells[row].lower() not in _MINUS_INFINITY:
            raise InputError(
                "Line {line} has {value} in {name}, where a number is needed",
                line=table.lines[row],
                value=quoted(cells[row]),
                name=column.title,
            )
        values[row] = -np.inf
    return values
