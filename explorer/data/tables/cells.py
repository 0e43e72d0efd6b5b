"""Rows of text cells, each with its line number: what every format is read into."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from explorer.data.dataset import too_many_points
from explorer.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_POINTS
from explorer.messages import InputError, in_thousands, quoted

Row = tuple[int, list[str]]
SAMPLE_ROWS = 200
MAX_CELLS = 20_000_000
# Chinese keyboards type full-width digits and letters.
_NARROW = {ord(narrow) + 0xFEE0: narrow for narrow in string.ascii_letters + string.digits + ".+-"}
# Room for titles, a header and some rows that will be skipped.
_MAX_ROWS = MAX_POINTS + 10_000


@dataclass(frozen=True)
class Cells:
    rows: list[Row]
    separator: str = ""
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    # What the format itself says, if it does: the columns' names, the label, and what is no feature.
    header: list[str] | None = None
    label: int | None = None
    ignored: frozenset[int] = frozenset()
    # In the app's own exports nothing is a slip to be mended.
    exact: bool = False


def read_limited(path: Path) -> bytes:
    """The bytes of a table or a lesson."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}", path=path, cause=error.strerror) from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError("The file is larger than the limit of {limit} MB", limit=MAX_FILE_BYTES // 10**6)


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            "The table spans more cells than the limit of {limit}", limit=in_thousands(MAX_CELLS)
        )


def too_many_columns(line: int) -> InputError:
    return InputError("Line {line} has more columns than the limit of {limit}", line=line, limit=MAX_COLUMNS)


def filled(rows: Iterable[Row], exact: bool = False) -> list[Row]:
    """Trim the cells and leave out blank rows, stopping as soon as a limit is passed."""
    kept: list[Row] = []
    count = 0
    for line, raw in rows:
        cells = raw if exact else [(c if c.isascii() else c.translate(_NARROW)).strip() for c in raw]
        if not any(cells):
            continue
        if any(cells[MAX_COLUMNS:]):
            raise too_many_columns(line)
        kept.append((line, cells[:MAX_COLUMNS]))
        if len(kept) > _MAX_ROWS:
            raise too_many_points()
        check_cell_count(count := count + len(kept[-1][1]))
    return kept


def find_index(names: tuple[str, ...], choice: str | int, option: str) -> int:
    """A column or a sheet, from its name or else its index."""
    if isinstance(choice, str):
        exact = [index for index, name in enumerate(names) if name == choice.strip()]
        matches = exact or [i for i, name in enumerate(names) if name.casefold() == choice.strip().casefold()]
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
        names=", ".join(map(quoted, names[:20])),
    )
