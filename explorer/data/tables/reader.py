"""From a table and some choices to a data set: the one reader behind every way in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.arrays import Flags
from explorer.checks import require
from explorer.data.dataset import Dataset, check_points, check_table_size, sorted_names
from explorer.data.tables.cells import find_index
from explorer.data.tables.features import all_features, default_features, inputs_from, numbers_of
from explorer.data.tables.labels import MANY, check_classes, class_names, default_label, grouped, rivals_of
from explorer.data.tables.numbers import is_missing, is_number
from explorer.data.tables.table import Column, Table
from explorer.limits import MAX_POINTS
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

Choice = str | int | None
# "all", or some columns. None is two: x and y.
Features = str | Sequence[str | int] | None


@dataclass(frozen=True)
class Choices:
    x: Choice = None
    y: Choice = None
    label: Choice = None
    features: Features = None
    keep_case: bool = False
    # Whether classes past the limit are gathered into one.
    group: bool = False


@dataclass(frozen=True)
class ChosenColumns:
    """A data set, and the indices of the columns that it came from."""

    dataset: Dataset
    features: tuple[int, ...]
    label: int
    # Whether another column could as well have been the label.
    is_a_guess: bool


def read_table(table: Table, choices: Choices) -> ChosenColumns:
    given = _given_columns(table, choices)
    taken = {column.index for column in given.values()}
    free = [column for column in table.columns if column.index not in taken]
    declared = next((column for column in free if column.index == table.source.label), None)
    labels = given.get("label") or declared or default_label(free, choices.keep_case)
    class_of = _classes(table, labels, choices)
    others = [column for column in free if column is not labels]
    if choices.features is None:
        spare = default_features(others, labels, table, 2 - len(given.keys() & {"x", "y"}))
        features = [given.get(axis) or spare.pop(0) for axis in ("x", "y")]
    elif choices.features == "all":
        features = all_features(others, labels, table)
    else:
        features = [column for option, column in given.items() if option != "label"]
    rivals = [] if "label" in given or declared else rivals_of(labels, others, choices.keep_case)
    dataset = _dataset(table, features, choices.features is not None, labels, class_of, rivals)
    return ChosenColumns(dataset, tuple(column.index for column in features), labels.index, bool(rivals))


def _given_columns(table: Table, choices: Choices) -> dict[str, Column]:
    names, features = tuple(column.name for column in table.columns), choices.features
    numbers = (column.is_numeric or any(map(is_number, column.cells)) for column in table.columns)
    if features in (None, "all") and not any(numbers):
        raise InputError("The table has no rows with numbers")
    given = {
        option: table.columns[find_index(names, choice, option)]
        for option, choice in (("x", choices.x), ("y", choices.y), ("label", choices.label))
        if choice is not None
    }
    if features is not None and (choices.x, choices.y) != (None, None):
        raise InputError("Choose either x and y, or features")
    if features is not None and features != "all":
        require(len(features), "features", features, Message("at least one column"))
        given |= {
            f"feature {k}": table.columns[find_index(names, choice, "features")]
            for k, choice in enumerate(features)
        }
    if len({column.index for column in given.values()}) < len(given):
        if features is None:
            raise InputError("x, y and the label must be three different columns")
        raise InputError("The features and the label must all be different columns")
    return given


def _classes(table: Table, labels: Column, choices: Choices) -> dict[str, str]:
    if table.source.exact:
        class_of = {cell: unguarded(cell) for cell in labels.counts if cell}
    else:
        class_of = class_names(labels, choices.keep_case, math.inf if choices.group else MANY)
    if choices.group:
        return grouped(class_of, labels)
    if not 1 < len(names := set(class_of.values())) <= MANY:
        check_classes(labels, names)
    return class_of


def _dataset(
    table: Table,
    features: list[Column],
    takes_text: bool,
    labels: Column,
    class_of: dict[str, str],
    rivals: list[Column],
) -> Dataset:
    kinds = [(column, takes_text and not column.is_numeric) for column in features]
    axis_names = tuple(name for column, as_text in kinds for name in inputs_from(column, as_text))
    check_table_size(min(len(table.lines), MAX_POINTS), len(axis_names))
    points = np.hstack([numbers_of(column, table, as_text) for column, as_text in kinds])
    usable = np.isfinite(points).all(axis=1) & np.array([cell in class_of for cell in labels.cells])
    if not usable.any():
        raise InputError("No row has a number for every feature, and a label")
    cells = [cell for cell, keep in zip(labels.cells, usable, strict=True) if keep]
    names = sorted_names({class_of[cell] for cell in set(cells)})
    check_classes(labels, set(names))
    check_points(points[usable])
    indices = np.array([names.index(class_of[cell]) for cell in cells], dtype=np.intp)
    skipped = tuple(np.array(table.lines)[~usable].tolist())
    notes = [_roles(features, labels)]
    if rivals:
        named = {"first": rivals[0].title, "others": "".join(f", {each.title}" for each in rivals[1:4])}
        notes.append(Message("The label could as well be {first}{others}.", **named))
    notes += _notes(table, features, labels, class_of, usable)
    # In a table of any size, a class of one is often a misspelling.
    lonely = [quoted(name) for name, count in zip(names, np.bincount(indices), strict=True) if count == 1]
    if lonely:
        notes.append(Message("Classes with only one point: {names}.", names=", ".join(lonely)))
    return Dataset(points[usable], indices, names, axis_names, skipped, tuple(notes))


def _roles(features: list[Column], labels: Column) -> Message:
    if len(features) == 2:
        x, y = (column.title for column in features)
        return Message("x is {x}, y is {y} and the label is {label}.", x=x, y=y, label=labels.title)
    first, last = features[0].title, features[-1].title
    return Message(
        "Features: {count}, from {first} to {last}. The label is {label}.",
        count=len(features),
        first=first,
        last=last,
        label=labels.title,
    )


def _cells_at(column: Column, rows: list[int]) -> list[str]:
    cells = column.cells
    return [cells[row] for row in rows]


def _notes(
    table: Table, features: list[Column], labels: Column, class_of: dict[str, str], usable: Flags
) -> list[Message]:
    notes = []
    if len(table.source.sheets) > 1:
        notes.append(Message("The sheet is {sheet}.", sheet=quoted(table.source.sheet)))
    if table.source.encoding not in ("", "utf-8", "utf_8", "utf_16", "utf-16le", "utf-16be"):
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
    first = rows[: 1 + MAX_POINTS * 2 // len(features)].tolist()
    skipped = (_cells_at(column, first) for column in features if first and column.is_numeric)
    words = (
        (row, cell)
        for row, *cells in zip(first, *skipped, strict=True)
        for cell in cells
        if not is_missing(cell)
    )
    for row, cell in islice(((row, cell) for row, cell in words if not is_number(cell)), 3):
        notes.append(
            Message("Line {line}: {value} is not a number.", line=table.lines[row], value=quoted(cell))
        )
    if not table.has_header and usable[0] and labels.cells.count(labels.cells[0]) == 1:
        notes.append(Message("Line {line} was read as data, not as a header.", line=table.lines[0]))
    return notes
