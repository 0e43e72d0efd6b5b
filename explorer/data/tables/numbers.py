"""Numbers as tables spell them: with a decimal point or a decimal comma, and perhaps grouped thousands."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from explorer.arrays import Floats
from explorer.messages import InputError, quoted

# These stand for a missing value anywhere, even among the names of classes.
MISSING_LABELS = frozenset({"", "na", "n/a", "#n/a", "#n/d", "<na>", "nan", "null", "?"})
# These could name a class, but among numbers they are missing too.
_MISSING_NUMBERS = MISSING_LABELS | {"none", "-", "--", "–", "—", ".", "n.a.", "nd", "n/d", "missing"}
_NOT_FINITE = ("inf", "infinity", "∞", "nan")
_SPREADSHEET_ERROR = re.compile("#.+[!?]")
# Typeset tables have a true minus sign, and word processors turn a hyphen into an en dash.
_MINUS_SIGNS = "−–"
# Three kinds of space and two of apostrophe group thousands, whichever the decimal mark is.
_GROUPING_MARKS = " \u00a0\u202f'’"


class _Notation:
    """One way to write numbers: with a decimal point, or with a decimal comma."""

    def __init__(self, decimal_mark: str, thousands_mark: str) -> None:
        grouping_marks = thousands_mark + _GROUPING_MARKS
        sign = f"[-+{_MINUS_SIGNS}]?"
        whole_part = rf"(\d+|[1-9]\d{{0,2}}([{grouping_marks}]\d{{3}})+)"
        digits = rf"({whole_part}([{decimal_mark}]\d*)?|[{decimal_mark}]\d+)"
        exponent = rf"([eE]{sign}\d+)?"
        # Accounts write a negative number as (2.25) or as 2.25-.
        self.pattern = re.compile(rf"{sign}{digits}{exponent}|\({digits}\)|{digits}[-{_MINUS_SIGNS}]")
        replacements = {decimal_mark: "."}
        replacements |= dict.fromkeys(_MINUS_SIGNS, "-")
        replacements |= dict.fromkeys(grouping_marks, "")
        self._to_python = str.maketrans(replacements)

    def value(self, cell: str) -> float:
        """The value of a cell that matches the pattern."""
        text = cell.translate(self._to_python)
        if text.endswith((")", "-")):
            return -float(text.strip("()-"))
        return float(text)


# The two notations, by their decimal marks.
_NOTATIONS = {".": _Notation(".", thousands_mark=","), ",": _Notation(",", thousands_mark=".")}


def is_number(cell: str) -> bool:
    """Whether the cell is a finite number in either notation."""
    return any(notation.pattern.fullmatch(cell) for notation in _NOTATIONS.values())


def is_negative_as_in_accounts(cell: str) -> bool:
    """Whether the cell is a number in brackets, or one with its minus sign at the end."""
    return cell.endswith((")", "-", *_MINUS_SIGNS)) and is_number(cell)


def count_numbers(cells: Iterable[str]) -> int:
    return len([cell for cell in cells if is_number(cell)])


def with_plain_minus(cell: str) -> str:
    """The cell with a hyphen for each other kind of minus sign."""
    return re.sub(f"[{_MINUS_SIGNS}]", "-", cell)


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, a word such as NA, not finite, or a spreadsheet's error such as #DIV/0!."""
    text = cell.lower()
    if text in _MISSING_NUMBERS or text.lstrip("+-−") in _NOT_FINITE:
        return True
    return bool(_SPREADSHEET_ERROR.fullmatch(text))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some cell proves to be decimal: 4,39 proves a comma, but 4,390 proves nothing."""
    return _proven_marks(map(_possible_marks, cells))


def _possible_marks(cell: str) -> list[str]:
    """The decimal marks with which the cell would be a number: none, one or both."""
    return [mark for mark, notation in _NOTATIONS.items() if notation.pattern.fullmatch(cell)]


def _proven_marks(possible_marks: Iterable[list[str]]) -> set[str]:
    return {marks[0] for marks in possible_marks if len(marks) == 1}


def read_column(cells: Sequence[str], lines: Sequence[int], table_marks: set[str]) -> Floats:
    """The column's numbers, with NaN for each cell that holds none.

    `table_marks` are the decimal marks of the whole table, and `lines` are only for an error's message.
    """
    # Most columns are spelt as Python spells numbers, which is far quicker. But Python also reads 1_000.
    if "," not in table_marks and "_" not in "".join(cells):
        with suppress(ValueError):
            return np.array([float(cell or "nan") for cell in cells])
    possible_marks = {cell: _possible_marks(cell) for cell in set(cells)}
    column_marks = _proven_marks(possible_marks.values())
    values = []
    for line, cell in zip(lines, cells, strict=True):
        marks = possible_marks[cell]
        if not marks:
            values.append(np.nan)
            continue
        has_two_values = len(marks) == 2 and ("." in cell or "," in cell)
        mark = _settle_mark(cell, line, column_marks, table_marks) if has_two_values else marks[0]
        values.append(_NOTATIONS[mark].value(cell))
    return np.array(values)


def _settle_mark(cell: str, line: int, column_marks: set[str], table_marks: set[str]) -> str:
    """The decimal mark for a cell like 1,234, from the evidence of its column or else of the table."""
    if len(column_marks) == 1:
        return next(iter(column_marks))
    own_mark = "," if "," in cell else "."
    # With no evidence at all, a point is taken to be decimal, but a comma is not.
    expected_marks = table_marks or {"."}
    if not column_marks and expected_marks == {own_mark}:
        return own_mark
    raise InputError(
        "Line {line}: {value} could be a decimal or a number of thousands. "
        "Save the table with decimal points and no thousands separators",
        line=line,
        value=quoted(cell),
    )
