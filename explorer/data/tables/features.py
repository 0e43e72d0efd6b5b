"""Which columns are the features, and their numbers."""

import math
import re
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.data.dataset import sorted_names
from explorer.data.tables.labels import MANY, class_names, is_a_code
from explorer.data.tables.numbers import is_missing, is_number, read_column
from explorer.data.tables.table import Column, Table
from explorer.messages import InputError, Message, quoted

_NUMBER_OF_A_THING = re.compile(r"(?i).*\b(code|number|no|serial|key|sample|record|código|número)\b.*|.*号")


class TooFewNumbersError(InputError):
    # Columns that would do, with a text column among them.
    way_out: tuple[int, ...] = ()


def can_be_one_hot(column: Column) -> bool:
    return not column.is_numeric and 2 <= len(set(class_names(column, False).values())) <= MANY


def _is_an_id(column: Column, table: Table) -> bool:
    """By its name; or a first column of long numbers that seldom repeat, unless its name says otherwise."""
    if column.is_named_as_an_id or (column.index == 0 and table.has_header and not column.header):
        return True
    if column.index > 0 or (
        column.header and not _NUMBER_OF_A_THING.fullmatch(column.header.replace("_", " "))
    ):
        return False
    if not all(cell.isdecimal() and len(cell) < 18 for cell in column.sample):
        return False
    ids = list(map(int, column.sample))
    shortest = 10_000 if ids == sorted(ids) else 100_000
    # Prices and wages are long too, but round.
    is_long = 2 * sum(each >= shortest and each % 100 != 0 for each in ids) > len(ids)
    return is_long and len(set(ids)) >= max(0.85 * len(ids), 5)


def _counts_rows(column: Column) -> bool:
    cells = [cell for cell in column.cells if cell]
    numbers = (int(cell) if cell.isdecimal() and len(cell) < 18 else math.nan for cell in cells)
    return len(cells) >= 3 and all(second - first == 1 for first, second in pairwise(numbers))


def _is_constant(column: Column) -> bool:
    # Whoever calls a column x or y means it to be drawn.
    if column.header.lower() in ("x", "y") or len(set(column.sample)) > 3:
        return False
    return len({cell.removesuffix(".0") for cell in column.counts if not is_missing(cell)}) == 1


def _measurements(columns: list[Column], labels: Column, table: Table) -> list[Column]:
    numeric = [column for column in columns if column.is_numeric and column.index not in table.source.ignored]
    if table.source.exact:
        return numeric
    numeric = [column for column in numeric if not _is_an_id(column, table)]

    def says_the_class(column: Column) -> bool:
        is_whole = all(re.fullmatch(r"[-+]?\d+(\.0)?", cell) for cell in set(column.sample))
        return is_whole and column.header.lower() not in ("x", "y") and is_a_code(column, labels)

    return [column for column in numeric if not says_the_class(column)] or numeric


def all_features(columns: list[Column], labels: Column, table: Table) -> list[Column]:
    numeric = _measurements(columns, labels, table)
    if not numeric:
        raise InputError("There is no numeric column besides the label and any row numbers")
    return [column for column in numeric if table.source.exact or not _counts_rows(column)] or numeric


def default_features(columns: list[Column], labels: Column, table: Table, needed: int) -> list[Column]:
    numeric = _measurements(columns, labels, table)
    if not table.source.exact:
        # A column that counts 1, 2, 3 is a row number, unless there is nothing else to plot.
        numeric = sorted((column for column in numeric if not _is_constant(column)), key=_counts_rows)
    if len(numeric) >= needed:
        return sorted(numeric[:needed], key=lambda column: column.index)
    text = [
        column for column in columns if column.index not in table.source.ignored and can_be_one_hot(column)
    ]
    text = [column for column in text if len(column.counts) < column.length]
    advice = Message("Choose the features yourself, in the preview or with --features")
    if text:
        advice = Message(
            "{advice}: the text column {name} can be one, as one-hot inputs",
            advice=advice,
            name=text[0].title,
        )
    error = TooFewNumbersError(
        "Two numeric columns are needed besides the label, ids and constants. "
        "The columns are: {names}. {advice}",
        names=", ".join(quoted(column.name) for column in table.columns[:20]),
        advice=advice,
    )
    error.way_out = tuple(sorted(column.index for column in numeric + text))
    raise error


def inputs_from(column: Column, as_text: bool) -> tuple[str, ...]:
    """Its name; or for a text column, one for each of its values."""
    if not as_text:
        return (column.name,)
    values = sorted_names(set(class_names(column, False).values()))
    if not can_be_one_hot(column):
        raise InputError(
            "{name} is text, and needs 2 to {limit} different values to be a one-hot feature",
            name=column.title,
            limit=MANY,
        )
    return tuple(f"{column.name} = {value}" for value in values)


def numbers_of(column: Column, table: Table, as_text: bool) -> Floats:
    """A row for each of the table's, with NaN where the value is missing."""
    if not as_text:
        if not any(map(is_number, column.sample)):
            raise InputError("{name} holds no numbers", name=column.title)
        return read_column(column.cells, table.lines, table.decimal_marks)[:, None]
    value_of = class_names(column, False)
    values = sorted_names(set(value_of.values()))
    place_of = {cell: values.index(value) for cell, value in value_of.items()}
    one_hot = np.vstack([np.eye(len(values)), np.full(len(values), np.nan)])
    return one_hot[[place_of.get(cell, -1) for cell in column.cells]]
