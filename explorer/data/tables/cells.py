"""Rows of text cells, each with its line number. Every format is read into these."""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

from explorer.data.dataset import too_many_points
from explorer.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_POINTS
from explorer.messages import InputError, Message, in_thousands, quoted

# A line's number, counting from 1, and its cells.
Row = tuple[int, list[str]]
_Item = TypeVar("_Item")
# How much of a file's beginning is looked at to tell what kind of table it is.
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 100_000
# How many rows or cells are looked at to find the header and the kind of each column.
SAMPLE_SIZE = 300
MAX_CELLS = 20_000_000
NAMES_IN_A_MESSAGE = 20
WEIGHTS_IGNORED = Message("The file's weights are ignored: every row counts the same.")
# This leaves room for titles, a header and some rows that will be skipped.
_MAX_ROWS = MAX_POINTS + 10_000
# Chinese keyboards type full-width digits and letters, which lie this far above the ASCII ones in Unicode.
_FULL_WIDTH_OFFSET = 0xFEE0
_TO_NARROW = {
    ord(narrow) + _FULL_WIDTH_OFFSET: narrow for narrow in string.ascii_letters + string.digits + ".+-"
}


class Spelling(Enum):
    """How far the text of a cell may be tidied."""

    # A person may have typed it, so stray spaces and capitals are slips, and NA is a missing value.
    TYPED = auto()
    # The same, but the encoding was guessed, so nothing is known about the characters outside ASCII.
    UNCERTAIN = auto()
    # The format says that every character counts. Only an empty cell is missing.
    VERBATIM = auto()


@dataclass(frozen=True)
class Cells:
    """The rows of a file, how they were read, and whatever its format says about the columns."""

    rows: list[Row]
    separator: str = ""
    encoding: str = ""
    encoding_is_a_guess: bool = False
    spelling: Spelling = Spelling.TYPED
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    # Whether a workbook has formulas whose results were never saved, so that their cells look empty.
    has_unsaved_formulas: bool = False
    # The columns' names, or None if the header is still to be found among the rows.
    header: list[str] | None = None
    # By their indices: the label, the columns that are no features, and those that are text even if
    # they hold digits.
    label: int | None = None
    ignored: frozenset[int] = frozenset()
    text_columns: frozenset[int] = frozenset()
    # In the app's own exports every numeric column is a feature, whatever it looks like.
    is_our_export: bool = False
    notes: tuple[Message, ...] = ()


def read_limited(path: Path) -> bytes:
    """The bytes of a table or a lesson, unless the file is too large."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}", path=path, cause=error.strerror) from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    """Raise an error if a file of `size` bytes is past the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError("The file is larger than the limit of {limit} MB", limit=MAX_FILE_BYTES // 10**6)


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            "The table spans more cells than the limit of {limit}", limit=in_thousands(MAX_CELLS)
        )


def too_many_columns(line: int) -> InputError:
    return InputError("Line {line} has more columns than the limit of {limit}", line=line, limit=MAX_COLUMNS)


def invalid_line(line: int, format_name: str, text: str) -> InputError:
    return InputError(
        "Line {line} is not valid {format}: {text}", line=line, format=format_name, text=quoted(text)
    )


def unsaved_formulas_error() -> InputError:
    return InputError(
        "The workbook has formulas with no saved values, so their cells look empty. "
        "Open it in a spreadsheet program and save it again."
    )


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number, counting from 1, and the line without the spaces around it."""
    lines = re.split(r"\r\n?|\n", text)
    return enumerate(map(str.strip, lines), start=1)


def filled(rows: Iterable[Row], spelling: Spelling = Spelling.TYPED) -> list[Row]:
    """The rows that are not blank, with their cells trimmed. It stops as soon as a limit is passed."""
    kept: list[Row] = []
    cell_count = 0
    for line, raw_cells in rows:
        cells = _trimmed_cells(raw_cells, spelling)
        if not any(cells):
            continue
        if any(cells[MAX_COLUMNS:]):
            raise too_many_columns(line)
        cells = cells[:MAX_COLUMNS]
        kept.append((line, cells))
        if len(kept) > _MAX_ROWS:
            raise too_many_points()
        cell_count += len(cells)
        check_cell_count(cell_count)
    return kept


def _trimmed_cells(cells: list[str], spelling: Spelling) -> list[str]:
    if spelling is Spelling.VERBATIM:
        return cells
    # Most rows need no more than this, and it is much faster.
    whole_row = "".join(cells)
    if whole_row.isascii() and "'" not in whole_row:
        return [cell.strip() for cell in cells]
    return [_trimmed(cell, spelling) for cell in cells]


def _trimmed(cell: str, spelling: Spelling) -> str:
    """A cell without spaces or single quotation marks around it, and without full-width characters."""
    trimmed = cell.translate(_TO_NARROW).strip()
    if spelling is Spelling.UNCERTAIN and not trimmed.isascii():
        # Under a wrong guess, what looks like a no-break space is half of some other character.
        trimmed = cell.strip(string.whitespace)
    if len(trimmed) >= 2 and trimmed.startswith("'") and trimmed.endswith("'"):
        return trimmed[1:-1]
    return trimmed


def evenly_sampled(items: list[_Item]) -> list[_Item]:
    """At most `SAMPLE_SIZE` of the items, at even steps from the first to the end."""
    step = 1 + len(items) // SAMPLE_SIZE
    return items[::step]


def recurring_places(cells: list[str], rows: list[Row]) -> set[int]:
    """The indices of the cells that come again in their own columns of `rows`."""
    # An exact copy proves nothing, because two files that were joined have their header twice.
    others = [other for _, other in rows[:SAMPLE_ROWS] if other != cells]
    return {
        index
        for index, cell in enumerate(cells)
        if cell and any(index < len(row) and row[index] == cell for row in others)
    }


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def resembles_data(cells: list[str], rows: list[Row]) -> bool:
    """Whether most of some cells come again in their own columns of `rows`, as names of columns do not."""
    return len(recurring_places(cells, rows)) > count_filled(cells) / 2


def find_index(names: tuple[str, ...], choice: str | int, option: str) -> int:
    """The index of a column or a sheet, from its name or else from the index itself."""
    if isinstance(choice, str):
        matches = _indices_named(names, choice.strip())
        if len(matches) > 1:
            raise InputError("Several columns are named {name}; choose one by its index", name=quoted(choice))
        if matches:
            return matches[0]
    if re.fullmatch(r"\d{1,9}", str(choice)) and int(choice) < len(names):
        return int(choice)
    raise InputError(
        "There is no {choice} to use as {option}. Choose from: {names}",
        choice=quoted(choice),
        option=option,
        names=", ".join(map(quoted, names[:NAMES_IN_A_MESSAGE])),
    )


def _indices_named(names: tuple[str, ...], wanted: str) -> list[int]:
    """Where a name is found: as it is spelt, or failing that in any letter case."""
    exact = [index for index, name in enumerate(names) if name == wanted]
    return exact or [index for index, name in enumerate(names) if name.casefold() == wanted.casefold()]
