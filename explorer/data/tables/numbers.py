"""Numbers as tables spell them: with a decimal point or a decimal comma, and perhaps grouped thousands."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.messages import InputError, quoted

MISSING_LABELS = frozenset({"", "na", "n/a", "#n/a", "#n/d", "<na>", "nan", "null", "?"})
_MISSING = MISSING_LABELS | {"none", "-", "--", "–", "—", ".", "n.a.", "nd", "n/d", "missing"}
# Typeset tables have a true minus sign, and word processors turn a hyphen into an en dash.
_MINUS_SIGNS = "−–"
_GROUPING = " \u00a0\u202f'’"
# The spellings that are possible if the decimal mark is the key.
_SPELLINGS = {
    mark: re.compile(
        rf"[-+{_MINUS_SIGNS}]?((\d+|[1-9]\d{{0,2}}([{other}{_GROUPING}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
        rf"([eE][-+{_MINUS_SIGNS}]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_TO_PLAIN = {
    mark: str.maketrans({mark: ".", **dict.fromkeys(_MINUS_SIGNS, "-"), **dict.fromkeys(other + _GROUPING)})
    for mark, other in (".,", ",.")
}


def is_number(cell: str) -> bool:
    return any(spelling.fullmatch(cell) for spelling in _SPELLINGS.values())


def with_plain_minus(cell: str) -> str:
    """The cell with a hyphen for each other kind of minus sign."""
    return re.sub(f"[{_MINUS_SIGNS}]", "-", cell)


def is_missing(cell: str) -> bool:
    """Empty, not finite, or a spreadsheet's error such as #DIV/0!."""
    text = cell.lower()
    return (
        text in _MISSING
        or text.lstrip("+-−") in ("inf", "infinity", "∞", "nan")
        or bool(re.fullmatch("#.+[!?]", text))
    )


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some cell proves to be decimal: 4,39 proves a comma, but 4,390 proves nothing."""
    return {marks[0] for marks in map(_possible_marks, cells) if len(marks) == 1}


def _possible_marks(cell: str) -> list[str]:
    return [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(cell)]


def read_column(cells: Sequence[str], lines: Sequence[int], table_marks: set[str]) -> Floats:
    """The column's numbers, with NaN for each cell that holds none."""
    if "," not in table_marks and "_" not in "".join(cells):
        try:
            return np.array([float(cell or "nan") for cell in cells])
        except ValueError:
            pass
    readings = {cell: _possible_marks(cell) for cell in set(cells)}
    proven = {marks[0] for marks in readings.values() if len(marks) == 1}
    values = []
    for line, cell in zip(lines, cells, strict=True):
        marks = readings[cell]
        if len(marks) == 2 and ("." in cell or "," in cell):
            marks = [_settle(cell, line, proven, table_marks)]
        values.append(float(cell.translate(_TO_PLAIN[marks[0]])) if marks else np.nan)
    return np.array(values)


def _settle(cell: str, line: int, column_marks: set[str], table_marks: set[str]) -> str:
    """The decimal mark for a cell like 1,234, from the evidence of its column or else of the table."""
    own = "," if "," in cell else "."
    if len(column_marks) == 1:
        return next(iter(column_marks))
    if not column_marks and (table_marks or {"."}) == {own}:
        return own
    raise InputError(
        "Line {line}: {value} could be a decimal or a number of thousands. "
        "Save the table with decimal points and no thousands separators",
        line=line,
        value=quoted(cell),
    )
