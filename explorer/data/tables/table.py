"""Finding the header and the columns among rows of cells."""

import marshal
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from explorer.data.tables.cells import Cells, Row, Spelling, resembles_data, unsaved_formulas_error
from explorer.data.tables.names import is_a_label_name, is_an_id_name
from explorer.data.tables.numbers import decimal_marks, is_missing, is_number
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

_SAMPLE = 300
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
# Fewer words than this among a column's numbers are slips of the keyboard.
_FEWEST_CODES = 2
_SMALLEST_SHARE_OF_CODES = 0.02
# With numbers in fewer of its rows than this, a table is one of text.
_SMALLEST_SHARE_OF_NUMERIC_ROWS = 0.2


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    header: str
    length: int
    # As separate strings, millions of cells stall the window when they are collected, and again when freed.
    packed: bytes
    spelling: Spelling
    is_declared_as_text: bool

    @property
    def cells(self) -> list[str]:
        cells: list[str] = marshal.loads(self.packed)
        return cells

    @property
    def name(self) -> str:
        return self.header or Message("column {index}", index=self.index)

    @property
    def title(self) -> str:
        """Its name within a sentence."""
        return quoted(self.header) if self.header else self.name

    @property
    def is_named_as_an_id(self) -> bool:
        return is_an_id_name(self.header)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def sample(self) -> list[str]:
        """Cells that hold something, from the whole length of the column."""
        present = [cell for cell in self.cells if cell]
        spread = present[:: 1 + len(present) // _SAMPLE]
        if self.is_declared_as_text:
            return spread
        return [cell for cell in spread if not is_missing(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        return self._is_mostly_numbers and not self.mixes_in_codes

    @cached_property
    def mixes_in_codes(self) -> bool:
        """Whether it is mostly numbers, but the other cells show these to be codes, as in 608, KX 331."""
        if not self._is_mostly_numbers:
            return False
        enough = max(_FEWEST_CODES, _SMALLEST_SHARE_OF_CODES * len(self.sample))
        # The header comes again where two files were joined.
        words = [cell for cell in self._words if cell != self.header]
        if len(words) < enough:
            return False
        codes = [word for word in words if _LETTER.search(word) and _DIGIT.search(word)]
        if not all(cell.isdecimal() for cell in self.sample if is_number(cell)):
            # Among decimals, "1.5 kg" is a measurement with its unit, but "V57" is a code.
            return len([code for code in codes if _LETTER.match(code)]) >= enough
        # A few values that recur, such as 2, 4 and "more", are categories.
        values = set(self.sample)
        is_a_category = len(values) <= MAX_SHOWN_CLASSES and len(set(words)) < len(words)
        return len(codes) >= enough or is_a_category

    @cached_property
    def _words(self) -> list[str]:
        """The cells of the sample that are no numbers."""
        return [cell for cell in self.sample if not is_number(cell)]

    @property
    def _is_mostly_numbers(self) -> bool:
        return not self.is_declared_as_text and len(self._words) < len(self.sample) / 2


@dataclass(frozen=True)
class Table:
    source: Cells
    columns: list[Column]
    lines: list[int]
    has_header: bool

    @cached_property
    def decimal_marks(self) -> set[str]:
        marks = decimal_marks(cell for column in self.columns if column.is_numeric for cell in column.sample)
        # Spreadsheets separate with semicolons because the comma is taken.
        commas = self.source.separator == ";" and any(
            "," in "".join(c.sample) for c in self.columns if c.is_numeric
        )
        return marks or ({","} if commas else set())


def find_table(source: Cells) -> Table:
    is_declared = source.header is not None
    header, body = (
        (source.header or [], source.rows) if is_declared else _split_header(_without_counts(source.rows))
    )
    if not body and source.has_unsaved_formulas:
        raise unsaved_formulas_error()
    if not body:
        raise InputError("The table has no rows of data")
    with_numbers = [row for row in body[:_SAMPLE] if any(map(is_number, row[1]))]
    usual = _usual_width(with_numbers or body)
    header = header if is_declared else _aligned(header, body, usual)
    _check_widths(source, header, body, usual)
    named, blank = zip_longest(header, _columns_of(body)), marshal.dumps([""] * len(body))
    columns = [
        Column(
            i,
            unguarded(" ".join((name or "").split())),
            len(body),
            column or blank,
            source.spelling,
            i in source.text_columns,
        )
        for i, (name, column) in enumerate(named)
    ]
    # The columns now hold the cells. 100,000 leftover rows would stall the next garbage collection.
    return Table(replace(source, rows=[]), columns, [line for line, _ in body], bool(header))


def _columns_of(body: list[Row]) -> list[bytes]:
    """A few hundred rows at a time, so that a wide table does not keep the window's thread waiting."""
    columns: list[list[str]] = [[] for _ in range(max(len(cells) for _, cells in body))]
    for start in range(0, len(body), _SAMPLE):
        rows = [cells for _, cells in body[start : start + _SAMPLE]]
        parts = zip_longest(*rows, fillvalue="")
        for column in columns:
            column += next(parts, ("",) * len(rows))
        for cells in rows:
            cells.clear()
    return [marshal.dumps(columns.pop(0)) for _ in range(len(columns))]


def _width(cells: list[str]) -> int:
    return len(cells) if cells[-1] else max(index for index, cell in enumerate(cells) if cell) + 1


def _usual_width(rows: list[Row]) -> int:
    return Counter(_width(cells) for _, cells in rows[:_SAMPLE]).most_common(1)[0][0]


def _aligned(header: list[str], body: list[Row], usual: int) -> list[str]:
    """Without numpy's comment sign, and with each name over its own column."""
    if header and header[0].startswith("#") and header[0] != "#":
        header = [header[0].lstrip("# "), *header[1:]]
    elif header[:1] == ["#"] and len(header) > usual:
        header = header[1:]
    return ["", *header] if header and _has_row_names(header, body, usual) else header


def _has_row_names(header: list[str], body: list[Row], usual: int) -> bool:
    """R and pandas can write a name or a number before each row, and nothing for it in the header."""
    firsts = [cells[0] for _, cells in body]
    counts_up = all(map(str.isdecimal, firsts)) and firsts[:2] in (["0", "1"], ["1", "2"])
    distinct = len(set(firsts)) == len(firsts)
    return len(header) == usual - 1 and distinct and (counts_up or not any(map(is_number, firsts)))


def _check_widths(source: Cells, header: list[str], body: list[Row], usual: int) -> None:
    """Cells that have slid into the wrong column would be misread silently."""
    if source.sheet:
        return
    allowed = len(header) or Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    if header and all(_width(cells) > allowed for _, cells in body if any(cells)) and len(body) > 1:
        raise InputError(
            "The header names {expected} columns, but line {line} has {found} cells. Name every column, "
            "and put quotation marks around values that contain the separator",
            line=body[0][0],
            found=_width(body[0][1]),
            expected=allowed,
        )
    has_measurements = any(sum(map(is_number, cells)) > 1 for _, cells in body[:_SAMPLE])
    for line, cells in body:
        is_too_long = len(cells) > allowed and _width(cells) > allowed
        # Among rows of numbers, a long row of words is a remark, and is skipped later.
        if is_too_long and (sum(map(is_number, cells)) > 1 or not has_measurements):
            raise InputError(
                "Line {line} has {found} cells where {expected} are expected. "
                "Put quotation marks around values that contain the separator",
                line=line,
                found=_width(cells),
                expected=allowed,
            )
        # Without a visible separator, nothing says which of a short row's cells is the missing one.
        if source.separator == " " and len(cells) < usual:
            cells[:] = [""]


def _without_counts(rows: list[Row]) -> list[Row]:
    """Some files begin with their numbers of rows and of columns, and then perhaps the classes' names."""
    if len(rows) < 3 or rows[0][1][0] != str(len(rows) - 1):
        return rows
    first, others = [cell for cell in rows[0][1] if cell], [cells for _, cells in rows[1:_SAMPLE]]
    width = _width(others[-1]) if any(others[-1]) else 0
    looks_like_data = (
        len(first) == width and all(cells[0].isdecimal() for cells in others) and all(map(is_number, first))
    )
    return rows[1:] if first[1:2] in ([], [str(width - 1)], [str(width)]) and not looks_like_data else rows


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header, if there is one, and the rows below it. Titles above it are left out."""
    numeric = _numeric_positions(rows)
    if not numeric:
        return _split_header_of_text(rows)

    def count(cells: list[str]) -> tuple[int, int]:
        present = [cells[i] for i in numeric if i < len(cells) and not is_missing(cells[i])]
        numbers = sum(map(is_number, present))
        return numbers, len(present) - numbers

    def is_data(cells: list[str]) -> bool:
        numbers, words = count(cells)
        return numbers >= min(2, len(numeric)) and numbers > words and not cells[0].startswith("# ")

    start = next((index for index, (_, cells) in enumerate(rows) if is_data(cells)), len(rows))
    if _is_numeric_header(rows[start:]):
        return rows[start][1], rows[start + 1 :]
    usual = sum(map(bool, rows[start][1])) if start < len(rows) else 0
    candidates = [
        (-max(abs(sum(map(bool, cells)) - usual) - (cells[0] in ("", "#")), 0), index)
        for index, (_, cells) in enumerate(rows[:start])
        if count(cells)[1] > count(cells)[0]
        and sum(map(bool, cells)) >= max(2, usual / 2)
        and not resembles_data(cells, rows)
    ]
    if candidates:
        index = max(candidates)[1]
        return rows[index][1], rows[index + 1 :]
    for index, (_, cells) in enumerate(rows[:start]):
        if count(cells)[0] or resembles_data(cells, rows):
            return [], rows[index:]
    return [], rows[start:]


def _split_header_of_text(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header and the body of a table without numbers, where only repetition tells data from names."""
    if not rows:
        return [], []
    fewest_cells = min(2, _usual_width(rows[len(rows) // 2 :]))
    start = next((k for k, (_, cells) in enumerate(rows) if sum(map(bool, cells)) >= fewest_cells), 0)
    first = rows[start][1]
    if resembles_data(first, rows[start:]):
        return [], rows[start:]
    return first, rows[start + 1 :]


def _numeric_positions(rows: list[Row]) -> list[int]:
    sample = [cells for _, cells in rows[:: 1 + len(rows) // _SAMPLE] if any(map(is_number, cells))]
    if len(sample) < _SMALLEST_SHARE_OF_NUMERIC_ROWS * min(len(rows), _SAMPLE / 2):
        return []
    columns = zip_longest(*sample, fillvalue="")
    return [index for index, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) > len(sample)]


def _is_numeric_header(rows: list[Row]) -> bool:
    """Headers made of numbers: pandas's 0,1,2, or 2023,2024,label."""
    if len(rows) < 2:
        return False
    first, others = rows[0][1], [cells for _, cells in rows[1:_SAMPLE]]
    names = first[1:] if first[0] == "" else first
    if names == [str(index) for index in range(len(names))]:
        return not all(cell.lstrip("-").isdecimal() for cells in others for cell in cells)
    return any(is_a_label_name(cell) and all(cell not in cells for cells in others) for cell in first)
