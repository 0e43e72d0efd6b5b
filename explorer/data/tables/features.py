"""Which columns are the features, and the numbers that they give the models."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.data.dataset import sorted_names
from explorer.data.tables.classes import MANY, class_names, distinct_classes, is_a_code_of
from explorer.data.tables.column import Column
from explorer.data.tables.names import may_be_an_id_name
from explorer.data.tables.numbers import count_numbers, is_missing, is_number, read_column
from explorer.data.tables.table import Table
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import InputError, quoted

_COUNTING_NUMBER = re.compile(r"\d{1,17}")
_WHOLE_NUMBER = re.compile(r"[-+]?\d+(\.0)?")
# A number with something before or after it, as in 1.5 cm, 12%, <0.1, -$3 or ($3).
_QUANTITY = re.compile(
    r"[-+−(]?(?P<prefix>[$€£¥￥<>≤≥~]?)\s*+[-+−(]?[\d.,]*\d\)?\s?(?P<unit>[^\d\s)]{0,6})\)?"
)
# Numbers that rise from row to row are more surely ids, so they need fewer digits to be taken for them.
_SMALLEST_SORTED_ID = 10_000
_SMALLEST_UNSORTED_ID = 100_000
_SHARE_OF_DISTINCT_IDS = 0.85
_FEWEST_IDS = 5


@dataclass(frozen=True)
class Feature:
    """A column that the models read: as a number, or one-hot, with an input for each of its values."""

    column: Column
    is_one_hot: bool = False

    def input_names(self) -> tuple[str, ...]:
        """The column's name; or, if it is one-hot, a name such as "hull = oak" for each value."""
        if not self.is_one_hot:
            return (self.column.name,)
        if not can_be_one_hot(self.column):
            raise InputError(
                "{name} is text, and needs 2 to {limit} different values to be a one-hot feature",
                name=self.column.title,
                limit=MANY,
            )
        values = sorted_names(distinct_classes(self.column))
        return tuple(f"{self.column.name} = {value}" for value in values)

    def inputs(self, table: Table) -> Floats:
        """An array of shape (rows, inputs), with NaN where a value is missing."""
        if self.is_one_hot:
            return _one_hot(self.column)
        if not any(map(is_number, self.column.sample)):
            raise InputError("{name} holds no numbers", name=self.column.title)
        return read_column(self.column.cells, table.lines, table.decimal_marks)[:, None]


def _one_hot(column: Column) -> Floats:
    value_of = class_names(column)
    values = sorted_names(set(value_of.values()))
    row_of = {cell: values.index(value) for cell, value in value_of.items()}
    # Each value has its row of the identity matrix. The row of NaN below them stands for a missing value.
    encodings = np.vstack([np.eye(len(values)), np.full(len(values), np.nan)])
    missing_row = len(values)
    return encodings[[row_of.get(cell, missing_row) for cell in column.cells]]


def can_be_one_hot(column: Column) -> bool:
    return not column.is_numeric and 2 <= len(distinct_classes(column)) <= MANY


def category_columns(columns: list[Column], label: Column, table: Table) -> list[Column]:
    """The text columns that are worth learning from: their values repeat, and do not give the label away."""
    categories = [
        column
        for column in columns
        if column.index not in table.source.ignored
        and not column.is_named_as_an_id
        and can_be_one_hot(column)
        and len(column.counts) < column.length
    ]
    return [column for column in categories if not is_a_code_of(column, label)] or categories


def quantities_in(column: Column) -> list[str]:
    """Cells such as 1.5 cm, if they make text of a column that would otherwise hold measurements."""
    if column.is_numeric or column.is_declared_as_text or column.is_named_as_an_id:
        return []
    quantities = [cell for cell in column.sample if not is_number(cell) and _QUANTITY.fullmatch(cell)]
    if len(quantities) + count_numbers(column.sample) <= len(column.sample) / 2:
        return []
    # A few whole sizes, such as 16 GB and 32 GB, are categories.
    has_decimals = any("." in cell or "," in cell for cell in quantities)
    if has_decimals or len(set(quantities)) > MAX_SHOWN_CLASSES:
        return quantities
    return []


def refuse_units(columns: list[Column]) -> None:
    """Raise an error for a column such as 1.5 cm, 2.25 cm, which would otherwise pass for categories."""
    for column in columns:
        quantities = quantities_in(column)
        units = Counter(
            match.group("prefix", "unit") for match in map(_QUANTITY.fullmatch, quantities) if match
        )
        if any(count > len(column.sample) / 2 for count in units.values()):
            raise InputError(
                "{name} has a unit in its cells, as in {value}. Leave only the numbers there",
                name=column.title,
                value=quoted(quantities[0]),
            )


def measured_columns(columns: list[Column], label: Column, table: Table) -> list[Column]:
    """The numeric columns, without ids and codes of the label."""
    numeric = [column for column in columns if column.is_numeric and column.index not in table.source.ignored]
    if table.source.is_our_export:
        return numeric
    numeric = [column for column in numeric if not _is_an_id(column, table)]
    return [column for column in numeric if not _numbers_the_classes(column, label)] or numeric


def plottable_columns(columns: list[Column], label: Column, table: Table) -> list[Column]:
    """The columns that could be x or y, in order of preference."""
    measured = measured_columns(columns, label, table)
    if table.source.is_our_export:
        return measured
    varying = [column for column in measured if not _is_constant(column)]
    # A column that counts 1, 2, 3 is plotted only if there is nothing else.
    return sorted(varying, key=counts_rows)


def counts_rows(column: Column) -> bool:
    """Whether each cell is 1 more than the one above it."""
    cells = [cell for cell in column.cells if cell]
    if len(cells) < 3:
        return False
    for first, second in pairwise(cells):
        if not (_COUNTING_NUMBER.fullmatch(first) and _COUNTING_NUMBER.fullmatch(second)):
            return False
        if int(second) != int(first) + 1:
            return False
    return True


def _is_an_id(column: Column, table: Table) -> bool:
    """Whether a numeric column identifies rows, going by its name or, for the first column, its numbers."""
    if column.is_named_as_an_id:
        return True
    if column.index > 0:
        return False
    if column.header:
        return may_be_an_id_name(column.header) and _holds_serial_numbers(column)
    # pandas and R write their index with no name above it.
    return table.has_header or _holds_serial_numbers(column)


def _holds_serial_numbers(column: Column) -> bool:
    """Whether its numbers are long and seldom repeat."""
    if not all(map(_COUNTING_NUMBER.fullmatch, column.sample)):
        return False
    numbers = [int(cell) for cell in column.sample]
    smallest = _SMALLEST_SORTED_ID if numbers == sorted(numbers) else _SMALLEST_UNSORTED_ID
    # Prices and wages are long too, but round.
    long_numbers = [number for number in numbers if number >= smallest and number % 100 != 0]
    if len(long_numbers) <= len(numbers) / 2:
        return False
    return len(set(numbers)) >= max(_SHARE_OF_DISTINCT_IDS * len(numbers), _FEWEST_IDS)


def _is_named_as_an_axis(column: Column) -> bool:
    """Whether it is called x or y, which shows that it is meant to be drawn whatever it holds."""
    return column.header.lower() in ("x", "y")


def _is_constant(column: Column) -> bool:
    # The sample rules out most columns without counting all their cells.
    if _is_named_as_an_axis(column) or len(set(column.sample)) > 3:
        return False
    values = {cell.removesuffix(".0") for cell in column.counts if not is_missing(cell)}
    return len(values) == 1


def _numbers_the_classes(column: Column, label: Column) -> bool:
    if _is_named_as_an_axis(column) or not all(map(_WHOLE_NUMBER.fullmatch, set(column.sample))):
        return False
    return is_a_code_of(column, label)
