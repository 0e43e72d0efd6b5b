"""A table: rows of cells turned into named columns of equal length."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from explorer.data.tables.cells import (
    SAMPLE_SIZE,
    Cells,
    Row,
    count_filled,
    recurring_places,
    unsaved_formulas_error,
)
from explorer.data.tables.column import Column, pack
from explorer.data.tables.header import find_header, usual_width, width
from explorer.data.tables.numbers import count_numbers, decimal_marks, is_number
from explorer.messages import InputError
from explorer.notation.tables import unguarded

# Rows become columns this many at a time, so that a wide table does not keep the window's thread waiting.
_ROWS_AT_A_TIME = 300
# Other words for a missing value can be true names, as Na is for sodium.
_SURELY_MISSING = frozenset({"?", "NA", "N/A", "n/a", "NaN", "nan"})


@dataclass(frozen=True)
class Table:
    """The columns of a file, before any of them has been given a role."""

    # How the file was read. Its rows have been moved into the columns.
    source: Cells
    columns: list[Column]
    # The line of the file that each row came from.
    lines: list[int]
    has_header: bool
    # The lines above the header and the data, such as titles, which were left out.
    lines_above: list[int]
    # The header's line, if one of its names looks like a value, so that it could be data.
    doubtful_header_line: int | None

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks, "." or ",", that the table's numbers show to be decimal."""
        cells = [cell for column in self.columns if column.is_numeric for cell in column.sample]
        if proven := decimal_marks(cells):
            return proven
        # Spreadsheets separate with semicolons because the comma is taken.
        if self.source.separator == ";" and any("," in cell for cell in cells):
            return {","}
        return set()


def find_table(source: Cells) -> Table:
    """Find the header and the columns. This empties the rows of `source`, to save memory."""
    if source.header is None:
        header, body = find_header(source.rows)
    else:
        header = source.header
        body = source.rows
    if not body and source.has_unsaved_formulas:
        raise unsaved_formulas_error()
    if not body:
        raise InputError("The table has no rows of data")
    # In a workbook a cell cannot slide into the wrong column.
    if not source.sheet:
        _refuse_long_rows(header, body)
    if source.separator == " ":
        _empty_short_rows(body)
    lines_above = [line for line, _ in source.rows[: len(source.rows) - len(body)]]
    doubtful_header_line = None
    if header and source.header is None:
        header_line = lines_above.pop()
        _empty_repeated_headers(header, body)
        if _has_a_value_as_a_name(header, body):
            doubtful_header_line = header_line
    lines = [line for line, _ in body]
    columns = _make_columns(source, header, body)
    # 100,000 leftover rows would stall the next garbage collection.
    return Table(replace(source, rows=[]), columns, lines, bool(header), lines_above, doubtful_header_line)


def _empty_repeated_headers(header: list[str], body: list[Row]) -> None:
    """Empty the rows that repeat most of the header, as happens where two files were joined."""
    last = width(header) - 1
    # Numbers as names cannot be told from data.
    if is_number(header[last]):
        return
    for _, cells in body:
        # One cell rules out nearly every row, which is far quicker than comparing them all.
        if last < len(cells) and cells[last] == header[last]:
            repeated = [cell for cell, name in zip(cells, header, strict=False) if cell == name]
            if count_filled(repeated) > count_filled(header) / 2:
                cells[:] = [""]


def _has_a_value_as_a_name(header: list[str], body: list[Row]) -> bool:
    """Whether a word of the header stands for a missing value, or comes again in its column.

    Numbers do not count, because names such as pandas's 0,1,2 often come again.
    """
    if not _SURELY_MISSING.isdisjoint(header):
        return True
    return any(not is_number(header[index]) for index in recurring_places(header, body))


def _refuse_long_rows(header: list[str], body: list[Row]) -> None:
    """Raise an error for a row with too many cells, since some of them must be in the wrong column."""
    if header and len(body) > 1 and all(width(cells) > len(header) for _, cells in body if any(cells)):
        line, cells = body[0]
        raise InputError(
            "The header names {expected} columns, but line {line} has {found} cells. Name every column, "
            "and put quotation marks around values that contain the separator",
            line=line,
            found=width(cells),
            expected=len(header),
        )
    expected = len(header) or _most_common_length(body)
    has_measurements = any(count_numbers(cells) > 1 for _, cells in body[:SAMPLE_SIZE])
    for line, cells in body:
        if len(cells) <= expected or width(cells) <= expected:
            continue
        # Among rows of numbers, a long row of words is a remark, and is skipped later.
        if has_measurements and count_numbers(cells) <= 1:
            continue
        raise InputError(
            "Line {line} has {found} cells where {expected} are expected. "
            "Put quotation marks around values that contain the separator",
            line=line,
            found=width(cells),
            expected=expected,
        )


def _most_common_length(body: list[Row]) -> int:
    lengths = Counter(len(cells) for _, cells in body)
    return max(lengths, key=lambda length: lengths[length])


def _empty_short_rows(body: list[Row]) -> None:
    """Empty the rows that lack a cell. Between spaces, nothing shows which cell is the missing one."""
    columns = usual_width(body)
    for _, cells in body:
        if len(cells) < columns:
            cells[:] = [""]


def _make_columns(source: Cells, header: list[str], body: list[Row]) -> list[Column]:
    count = max(len(header), max(len(cells) for _, cells in body))
    names = [unguarded(" ".join(name.split())) for name in header]
    names += [""] * (count - len(names))
    cells_by_column = _move_into_columns(body, count)
    columns = []
    for index, name in enumerate(names):
        # Taking each list away as it is packed frees its strings a column at a time.
        packed_cells = pack(cells_by_column.pop(0))
        is_text = index in source.text_columns
        columns.append(Column(index, name, len(body), packed_cells, source.spelling, is_text))
    return columns


def _move_into_columns(body: list[Row], count: int) -> list[list[str]]:
    """Take the cells out of the rows and into `count` columns. Short rows are filled up with empty cells."""
    columns: list[list[str]] = [[] for _ in range(count)]
    for start in range(0, len(body), _ROWS_AT_A_TIME):
        rows = [cells for _, cells in body[start : start + _ROWS_AT_A_TIME]]
        parts = zip_longest(*rows, fillvalue="")
        empty_part = ("",) * len(rows)
        for column in columns:
            column.extend(next(parts, empty_part))
        for cells in rows:
            cells.clear()
    return columns
