"""Finding the header and the columns among rows of cells."""

import marshal
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from explorer.data.tables.cells import Cells, Row
from explorer.data.tables.numbers import decimal_marks, is_missing, is_number
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

LABEL_NAMES = frozenset(
    {
        "label",
        "labels",
        "class",
        "classes",
        "target",
        "category",
        "clase",
        "etiqueta",
        "categoría",
        "categoria",
    }
    | {"类别", "标签", "分类"}
)
_ID_NAME = re.compile(
    r"(?i:#|id|idx|index|row|row[ _]?(number|names?|id)|no\.?|n[º°o]\.?|nr|unnamed: 0"
    r"|índice|indice|fila|序号|编号|学号|.*[ _.-]id|id[ _.-].*)|.*[a-z]I[dD]"
)
_SAMPLE = 300


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    length: int
    # As separate strings, millions of cells stall the window when they are collected, and again when freed.
    packed: bytes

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
        return bool(_ID_NAME.fullmatch(self.header))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def sample(self) -> list[str]:
        """Cells that hold something, from the whole length of the column."""
        present = [cell for cell in self.cells if cell]
        return [cell for cell in present[:: 1 + len(present) // _SAMPLE] if not is_missing(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_number, self.sample)) > len(self.sample)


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
    if not body:
        raise InputError("The table has no rows of data")
    width = Counter(_width(cells) for _, cells in body[:_SAMPLE] if any(map(is_number, cells))).most_common(1)
    usual = width[0][0] if width else 0
    header = header if is_declared else _aligned(header, body, usual)
    _check_widths(source, header, body, usual)
    named, blank = zip_longest(header, _columns_of(body)), marshal.dumps([""] * len(body))
    columns = [
        Column(i, unguarded(" ".join((name or "").split())), len(body), column or blank)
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


def _aligned(header: list[str], body: list[Row], usual: int) -> list[str]:
    """Without numpy's comment sign, and with each name over its own column."""
    if header and header[0].startswith("#") and header[0] != "#":
        header = [header[0].lstrip("# "), *header[1:]]
    elif header[:1] == ["#"] and len(header) > usual:
        header = header[1:]
    return ["", *header] if header and _has_row_names(header, body, usual) else header


def _has_row_names(header: list[str], body: list[Row], usual: int) -> bool:
    """R writes a name before each row, and nothing for it in the header."""
    firsts = [cells[0] for _, cells in body]
    counts_up = all(map(str.isdecimal, firsts)) and firsts[:2] == ["1", "2"]
    distinct = len(set(firsts)) == len(firsts)
    return len(header) == usual - 1 and distinct and (counts_up or not any(map(is_number, firsts)))


def _check_widths(source: Cells, header: list[str], body: list[Row], usual: int) -> None:
    """Cells that have slid into the wrong column would be misread silently."""
    if source.sheet:
        return
    allowed = len(header) or Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    for line, cells in body:
        if len(cells) > allowed and _width(cells) > allowed and sum(map(is_number, cells)) > 1:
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
        return (rows[0][1], rows[1:]) if rows else ([], [])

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
        if count(cells)[1] > count(cells)[0] and sum(map(bool, cells)) >= max(2, usual / 2)
    ]
    if candidates:
        index = max(candidates)[1]
        return rows[index][1], rows[index + 1 :]
    first = next((index for index, (_, cells) in enumerate(rows[:start]) if count(cells)[0]), start)
    return [], rows[first:]


def _numeric_positions(rows: list[Row]) -> list[int]:
    sample = [cells for _, cells in rows[:: 1 + len(rows) // _SAMPLE] if any(map(is_number, cells))]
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
    return any(cell.lower() in LABEL_NAMES and all(cell not in cells for cells in others) for cell in first)
