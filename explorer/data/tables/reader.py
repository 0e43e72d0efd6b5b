"""Choosing the features and the label among a table's columns: the one reader behind every way in."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.checks import require
from explorer.data.dataset import Dataset, check_points, check_table_size, sorted_names
from explorer.data.tables.cells import find_index
from explorer.data.tables.numbers import MISSING_LABELS, is_missing, is_number, read_column
from explorer.data.tables.table import LABEL_NAMES, Column, Table
from explorer.limits import MAX_POINTS, MIN_CLASSES
from explorer.messages import InputError, Message, quoted

Choice = str | int | None
# "all", or some columns. None is two: x and y.
Features = str | Sequence[str | int] | None
# A column with more distinct values than this is not taken for the label unless it is named as one.
_LIKELY_CLASSES = 10
_ID_NAME = re.compile(
    r"(?i:#|id|idx|index|row|row[ _]?(number|names?|id)|no\.?|n[º°o]\.?|nr|unnamed: 0"
    r"|índice|indice|fila|序号|编号|学号|.*[ _.-]id|id[ _.-].*)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class ChosenColumns:
    """A data set, and the indices of the columns that it came from."""

    dataset: Dataset
    features: tuple[int, ...]
    label: int


def read_table(
    table: Table,
    x: Choice,
    y: Choice,
    label: Choice,
    keep_case: bool,
    most_classes: int,
    features: Features = None,
) -> ChosenColumns:
    rows = zip(*(column.cells for column in table.columns), strict=True)
    if not any(is_number(cell) for row in rows for cell in row):
        raise InputError("The table has no rows with numbers")
    names = tuple(column.name for column in table.columns)
    given = {
        option: table.columns[find_index(names, choice, option)]
        for option, choice in (("x", x), ("y", y), ("label", label))
        if choice is not None
    }
    if features is not None and (x, y) != (None, None):
        raise InputError("Choose either x and y, or features")
    if features is not None and features != "all":
        require(len(features), "features", features, Message("at least one column"))
        given |= {
            f"feature {k}": table.columns[find_index(names, choice, "features")]
            for k, choice in enumerate(features)
        }
    taken = {column.index for column in given.values()}
    free = [column for column in table.columns if column.index not in taken]
    if len(free) + len(given) != len(table.columns):
        if features is None:
            raise InputError("x, y and the label must be three different columns")
        raise InputError("The features and the label must all be different columns")
    labels = given.get("label") or _default_label(free, keep_case, most_classes)
    others = [column for column in free if column is not labels]
    if features is None:
        chosen = _default_features(others, table, given)
    elif features == "all":
        chosen = _all_features(others, table)
    else:
        chosen = [column for option, column in given.items() if option != "label"]
    check_table_size(min(len(table.lines), MAX_POINTS), len(chosen))
    dataset = _dataset(table, chosen, labels, keep_case, most_classes)
    return ChosenColumns(dataset, tuple(column.index for column in chosen), labels.index)


def _class_names(column: Column, keep_case: bool, most_classes: int) -> dict[str, str]:
    """The class that each distinct cell stands for. Its most common spelling names a merged class."""
    names: dict[str, str] = {}
    first_spelling: dict[str, str] = {}
    for cell, _ in Counter(column.cells).most_common():
        name = " ".join(unicodedata.normalize("NFC", cell).split())
        if name.lower() in MISSING_LABELS or (column.is_numeric and is_missing(name)):
            continue
        if column.is_numeric and re.fullmatch(r"[-+]?\d+[.,]\d*([eE][-+]?\d+)?", name):
            name = repr(float(name.replace(",", ".")) + 0.0).removesuffix(".0")
        # A header repeated further down, as when two files are joined, is no class.
        if (
            name != column.header
            or column.cells.count(cell) > len(column.cells) / 10
            or len(column.cells) < 3
        ):
            names[cell] = first_spelling.setdefault(name if keep_case else name.casefold(), name)
        if len(first_spelling) > 10 * most_classes:
            break
    return names


def _default_label(columns: list[Column], keep_case: bool, most_classes: int) -> Column:
    for column in columns:
        if column.header.lower() in LABEL_NAMES:
            return column

    def classes(column: Column) -> set[str]:
        return set(_class_names(column, keep_case, most_classes).values())

    text = [column for column in columns if column.sample and not column.is_numeric]
    for column in text:
        if MIN_CLASSES <= len(classes(column)) <= _LIKELY_CLASSES:
            return column
    for column in reversed(columns):
        names = classes(column) if column.is_numeric and not _ID_NAME.fullmatch(column.header) else set()
        if MIN_CLASSES <= len(names) <= _LIKELY_CLASSES and all(
            name.lstrip("+-").isdecimal() for name in names
        ):
            return column
    if text:
        _check_classes(text[-1], classes(text[-1]), most_classes)
    raise InputError("No column has 2 to 10 distinct labels to use as classes")


def _check_classes(column: Column, names: set[str], most_classes: int) -> None:
    if len(names) == 1:
        raise InputError(
            "{name} has only one class, {label}; at least 2 are needed",
            name=_title(column),
            label=quoted(min(names)),
        )
    if len(names) > most_classes:
        raise InputError(
            "{name} has more classes than the limit of {limit}", name=_title(column), limit=most_classes
        )


def _numeric_columns(columns: list[Column], table: Table) -> list[Column]:
    """Without those that are named as ids, or that are an index with no name."""
    numeric = [column for column in columns if column.is_numeric and not _ID_NAME.fullmatch(column.header)]
    return [column for column in numeric if column.header or column.index > 0 or not table.has_header]


def _all_features(columns: list[Column], table: Table) -> list[Column]:
    numeric = _numeric_columns(columns, table)
    if not numeric:
        raise InputError("There is no numeric column besides the label and any row numbers")
    return [column for column in numeric if not _counts_rows(column)] or numeric


def _default_features(columns: list[Column], table: Table, given: dict[str, Column]) -> list[Column]:
    numeric = _numeric_columns(columns, table)
    # A column that counts 1, 2, 3 is a row number, unless there is nothing else to plot.
    counters = [column for column in numeric if _counts_rows(column)]
    measured = [column for column in numeric if not _counts_rows(column)]
    needed = 2 - len(given.keys() & {"x", "y"})
    spare = sorted((measured + counters)[:needed], key=lambda column: column.index)
    if len(spare) < needed:
        raise InputError(
            "Two numeric columns are needed besides the label and any row numbers. The columns are: {names}",
            names=", ".join(quoted(column.name) for column in table.columns[:20]),
        )
    return [given.get(axis) or spare.pop(0) for axis in ("x", "y")]


def _counts_rows(column: Column) -> bool:
    cells = [cell for cell in column.cells if cell]
    numbers = (int(cell) if cell.isdecimal() and len(cell) < 18 else math.nan for cell in cells)
    return len(cells) >= 3 and all(second - first == 1 for first, second in pairwise(numbers))


def _dataset(
    table: Table, features: list[Column], labels: Column, keep_case: bool, most_classes: int
) -> Dataset:
    points = np.column_stack([_numbers(table, column) for column in features])
    class_of = _class_names(labels, keep_case, most_classes)
    if len(set(class_of.values())) > 10 * most_classes:
        _check_classes(labels, set(class_of.values()), most_classes)
    usable = np.isfinite(points).all(axis=1) & np.array([cell in class_of for cell in labels.cells])
    if not usable.any():
        raise InputError("No row has a number for every feature, and a label")
    cells = [cell for cell, keep in zip(labels.cells, usable, strict=True) if keep]
    names = sorted_names({class_of[cell] for cell in set(cells)})
    _check_classes(labels, set(names), most_classes)
    check_points(points[usable])
    indices = np.array([names.index(class_of[cell]) for cell in cells], dtype=np.intp)
    skipped = tuple(np.array(table.lines)[~usable].tolist())
    notes = [
        _roles(features, labels),
        *_notes(table, features, labels, class_of, usable),
    ]
    # In a table of any size, a class of one is often a misspelling.
    lonely = [quoted(name) for name, count in zip(names, np.bincount(indices), strict=True) if count == 1]
    if lonely:
        notes.append(Message("Classes with only one point: {names}.", names=", ".join(lonely)))
    return Dataset(
        points[usable], indices, names, tuple(feature.name for feature in features), skipped, tuple(notes)
    )


def _roles(features: list[Column], labels: Column) -> Message:
    if len(features) == 2:
        x, y = map(_title, features)
        return Message("x is {x}, y is {y} and the label is {label}.", x=x, y=y, label=_title(labels))
    first, last = _title(features[0]), _title(features[-1])
    return Message(
        "Features: {count}, from {first} to {last}. The label is {label}.",
        count=len(features),
        first=first,
        last=last,
        label=_title(labels),
    )


def _numbers(table: Table, column: Column) -> Floats:
    if not any(map(is_number, column.sample)):
        raise InputError("{name} holds no numbers", name=_title(column))
    return read_column(column.cells, table.lines, table.decimal_marks)


def _title(column: Column) -> str:
    return quoted(column.header) if column.header else column.name


def _notes(
    table: Table, features: list[Column], labels: Column, class_of: dict[str, str], usable: Flags
) -> list[Message]:
    notes = []
    if len(table.source.sheets) > 1:
        notes.append(Message("The sheet is {sheet}.", sheet=quoted(table.source.sheet)))
    if table.source.encoding not in ("", "utf_8", "utf_16"):
        notes.append(Message("The text was read as {encoding}.", encoding=table.source.encoding))
    merged = sorted(
        cell for cell, name in class_of.items() if cell != name and cell.casefold() == name.casefold()
    )
    if merged:
        pairs = ", ".join(f"{cell} → {class_of[cell]}" for cell in merged[:10])
        notes.append(Message("Labels that differ only in letter case were merged: {labels}.", labels=pairs))
    rows = np.flatnonzero(~usable)
    if len(rows):
        lines = ", ".join(str(table.lines[row]) for row in rows[:20]) + (", …" if len(rows) > 20 else "")
        notes.append(
            Message(
                "Lines skipped for a missing or non-finite value ({count}): {lines}.",
                count=len(rows),
                lines=lines,
            )
        )
    words = (
        (row, c.cells[row])
        for row in rows[: 1 + MAX_POINTS * 2 // len(features)]
        for c in features
        if not is_missing(c.cells[row])
    )
    for row, cell in islice(((row, cell) for row, cell in words if not is_number(cell)), 3):
        notes.append(
            Message("Line {line}: {value} is not a number.", line=table.lines[row], value=quoted(cell))
        )
    if not table.has_header and usable[0] and labels.cells.count(labels.cells[0]) == 1:
        notes.append(Message("Line {line} was read as data, not as a header.", line=table.lines[0]))
    return notes
