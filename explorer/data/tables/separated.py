"""Text whose cells are divided by a separator, such as a comma or a tab."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from explorer.checks import require
from explorer.data.tables.cells import SAMPLE_CHARACTERS, SAMPLE_ROWS, Row, numbered_lines
from explorer.data.tables.numbers import count_numbers, is_number
from explorer.messages import InputError, Message

# Of two that fit equally well, the earlier is taken.
_SEPARATORS = ("\t", ";", ",", "|", "，", " ")
_SEPARATORS_BY_NAME = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
# A comma between two digits may be a decimal one, so it does not count.
_VISIBLE_SEPARATOR = re.compile(r"[;|，]|,(?!\d)|(?<!\d),")
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*+)"')


def named_separator(name: str) -> str:
    """The separator that a person means by a character, or by a word such as "tab"."""
    separator = _SEPARATORS_BY_NAME.get(name.lower(), name) if isinstance(name, str) else ""
    is_valid = len(separator) == 1 and separator not in '"\r\n'
    require(is_valid, "separator", name, Message("one character, or tab, space, comma or semicolon"))
    return separator


def without_quotes_around_lines(text: str) -> str:
    """The text with its lines unquoted, if they all are in quotation marks from end to end.

    A spreadsheet saves them so when it has read each whole line into its first column.
    """
    # The last line of the sample may be cut short.
    sample = [line for _, line in numbered_lines(text[:SAMPLE_CHARACTERS]) if line][:-1]
    if not sample or not all(map(_QUOTED_LINE.fullmatch, sample)):
        return text
    lines = []
    for _, line in numbered_lines(text):
        if quoted_line := _QUOTED_LINE.fullmatch(line):
            lines.append(quoted_line[1].replace('""', '"'))
        else:
            lines.append(line)
    return "\n".join(lines)


def likeliest_separator(text: str) -> str:
    """The separator that sets the most numbers free, or else the one that divides the most lines."""
    sample = text[:SAMPLE_CHARACTERS]
    candidates = list(_SEPARATORS)
    # Between tabs, a space is part of a cell.
    if _is_tab_separated(sample):
        candidates.remove(" ")
    return max(candidates, key=lambda separator: _fitness(sample, separator))


def _first_rows(sample: str, separator: str) -> list[list[str]]:
    return [cells for _, cells in islice(split(sample, separator, strict=False), SAMPLE_ROWS)]


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """How many numbers the separator sets free, and how many lines it divides."""
    divided = [cells for cells in _first_rows(sample, separator) if len(cells) > 1]
    if separator == " ":
        # Spaces split words too, so they count only where nothing else is dividing the line.
        divided = [cells for cells in divided if not _VISIBLE_SEPARATOR.search(" ".join(cells))]
    numbers = count_numbers(cell.strip() for cells in divided for cell in cells)
    return numbers, len(divided)


def _is_tab_separated(sample: str) -> bool:
    """Whether tabs alone divide most lines, rather than a mixture of tabs and spaces."""
    rows = []
    for cells in _first_rows(sample, "\t"):
        if present := [cell.strip() for cell in cells if cell.strip()]:
            rows.append(present)
    divided = [cells for cells in rows if len(cells) > 1]
    stuck = [cells for cells in rows if _has_numbers_stuck_together(cells)]
    return len(divided) > len(rows) / 2 and len(stuck) < len(rows) / 2


def _has_numbers_stuck_together(cells: list[str]) -> bool:
    """Whether a row's numbers share a cell, with spaces between them."""
    if count_numbers(cells) >= 2:
        return False
    return any(not is_number(cell) and count_numbers(cell.split()) > 1 for cell in cells)


def split(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    """The rows of the text. Bad quoting is an error only if `strict`."""
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            # A quoted cell can span several lines.
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                "Line {line} cannot be read; check its quotation marks ({cause})", line=line, cause=error
            ) from error


def _lines(text: str, separator: str) -> Iterable[str]:
    """The text's lines, without the padding that would mislead the csv module."""
    # StringIO would copy it all at four bytes a character, and hold up the window's thread meanwhile.
    content = io.BytesIO(text.encode(errors="surrogatepass"))
    lines = io.TextIOWrapper(content, "utf-8", "surrogatepass")
    if separator == " ":
        return (line.replace("\t", " ").strip() for line in lines)
    if '" ' in text:
        spaces_after_closing_quote = re.compile(rf'" +(?={re.escape(separator)}|$)')
        return (spaces_after_closing_quote.sub('"', line) for line in lines)
    return lines


def without_doubled_tabs(rows: list[Row]) -> list[Row]:
    """The rows without the extra tabs that aligned them by eye. Other empty cells are missing values."""
    columns = max((len(_filled_places(cells)) for _, cells in rows), default=0)
    # In a table that was aligned by eye, even the complete rows have their values in different places.
    layouts = {places for _, cells in rows if len(places := _filled_places(cells)) == columns}
    lengths = {len(cells) for _, cells in rows}
    if len(layouts) < 2 or len(lengths) == 1:
        return rows
    return [(line, _closed_up(cells, columns)) for line, cells in rows]


def _filled_places(cells: list[str]) -> tuple[int, ...]:
    return tuple(place for place, cell in enumerate(cells) if cell)


def _closed_up(cells: list[str], columns: int) -> list[str]:
    """A row without its empty cells, if that leaves a value for each column."""
    present = [cell for cell in cells if cell]
    if len(present) == columns:
        return present
    # With both an extra tab and a value missing, nothing says which value it is, so the row is emptied.
    if any(cells[columns:]):
        return [""]
    return cells
