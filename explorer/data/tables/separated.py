"""Text whose cells are divided by a separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from explorer.checks import require
from explorer.data.tables.cells import SAMPLE_CHARACTERS, SAMPLE_ROWS, Row, numbered_lines
from explorer.data.tables.numbers import is_number
from explorer.messages import InputError, Message

SEPARATORS = ("\t", ";", ",", "|", "，", " ")
_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*+)"')


def named_separator(name: str) -> str:
    separator = _NAMED.get(name.lower(), name) if isinstance(name, str) else ""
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
    sample = text[:100_000]
    candidates = [each for each in SEPARATORS if each != " " or not _is_tab_separated(sample)]
    return max(candidates, key=lambda candidate: _fitness(sample, candidate))


def _sampled(sample: str, separator: str) -> list[list[str]]:
    rows = islice(split(sample, separator, strict=False), SAMPLE_ROWS)
    return [present for _, cells in rows if (present := [cell.strip() for cell in cells if cell.strip()])]


def _is_tab_separated(sample: str) -> bool:
    """Unless it is only aligned by a mixture, so that tabs alone would leave its numbers stuck together."""
    rows = _sampled(sample, "\t")
    stuck = [
        cells
        for cells in rows
        if sum(map(is_number, cells)) < 2
        and any(not is_number(cell) and sum(map(is_number, cell.split())) > 1 for cell in cells)
    ]
    return 2 * sum(len(cells) > 1 for cells in rows) > len(rows) > 2 * len(stuck)


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """The right separator sets the most numbers free, and leaves no other separator beside them."""
    rows = [
        cells for _, cells in islice(split(sample, separator, strict=False), SAMPLE_ROWS) if len(cells) > 1
    ]
    if separator == " ":
        # Spaces split words too, so they count only where nothing else is dividing the line.
        rows = [cells for cells in rows if not re.search(r"[;|，]|,(?!\d)|(?<!\d),", " ".join(cells))]
    return sum(is_number(cell.strip()) for cells in rows for cell in cells), len(rows)


def split(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    # StringIO would copy it all at four bytes a character, and hold up the window's thread meanwhile.
    content = io.BytesIO(text.encode(errors="surrogatepass"))
    lines: Iterable[str] = io.TextIOWrapper(content, "utf-8", "surrogatepass")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif '" ' in text:
        padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
        lines = (padding.sub('"', line) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                "Line {line} cannot be read; check its quotation marks ({cause})", line=line, cause=error
            ) from error


def without_doubled_tabs(rows: list[Row]) -> list[Row]:
    """A row that is too long by its empty cells was aligned by eye. Other empty cells are missing values."""
    full = max((sum(map(bool, cells)) for _, cells in rows), default=0)
    shapes = {
        tuple(k for k, cell in enumerate(cells) if cell) for _, cells in rows if sum(map(bool, cells)) == full
    }
    if len(shapes) < 2 or len({len(cells) for _, cells in rows}) == 1:
        return rows

    def closed_up(cells: list[str]) -> list[str]:
        present = [cell for cell in cells if cell]
        # With a value missing as well, nothing says which one it is.
        return present if len(present) == full else [""] if any(cells[full:]) else cells

    return [(line, closed_up(cells)) for line, cells in rows]
