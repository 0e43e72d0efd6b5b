"""Excel workbooks, old and new."""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from explorer.data.tables.cells import (
    SAMPLE_ROWS,
    Cells,
    Row,
    check_cell_count,
    check_size,
    filled,
    find_index,
    unsaved_formulas_error,
)
from explorer.data.tables.numbers import is_number
from explorer.messages import InputError, quoted

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell that only has a format is closed at once.
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,9})(\d{1,12})"[^<>]*(?<!/)>(?!\s*</)')
# A formula that is followed by no value. Only a cell of the type "str" can have an empty text as its result.
_UNSAVED_FORMULA = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*>\s*<f\b[^<>]*(?:/>|>[^<]*</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>'
)
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


class _Sheet(NamedTuple):
    values: list[list[Any]]
    # Each merged range's first and last row, and its first column.
    merged: list[tuple[int, int, int]]


class _Workbook(NamedTuple):
    # Whether each sheet is shown, by its name.
    sheets: dict[str, bool]
    read: Callable[[str], _Sheet]
    has_unsaved_formulas: bool = False


def workbook_cells(content: bytes, sheet: str | int | None) -> Cells:
    try:
        workbook = _open_xls(content) if content.startswith(XLS) else _open_xlsx(content)
        names = tuple(workbook.sheets)
        shown, found = [name for name in names if workbook.sheets[name]], Cells([], sheets=names)
        for name in (shown or names) if sheet is None else [names[find_index(names, sheet, "sheet")]]:
            cells = Cells(_rows_of(workbook.read(name)), sheet=name, sheets=names)
            # A cover sheet often comes before the one with the numbers.
            if sum(sum(map(is_number, row)) > 1 for _, row in cells.rows[:SAMPLE_ROWS]) > 1:
                found = cells
                break
            # If no sheet has numbers, the longest is the table.
            if not found.sheet or len(cells.rows) > len(found.rows):
                found = cells
    except InputError:
        raise
    except Exception as error:  # each library has its own ways to say "damaged"
        raise InputError(
            "The workbook is damaged, or is neither xlsx nor xls ({cause})", cause=quoted(error)
        ) from error
    if workbook.has_unsaved_formulas:
        return replace(found, has_unsaved_formulas=True, notes=(unsaved_formulas_error().message,))
    return found


def _open_xlsx(content: bytes) -> _Workbook:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    _check_unpacked(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def read(name: str) -> _Sheet:
        sheet = book.get_sheet_by_name(name)
        merged = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
        return _Sheet(sheet.to_python(skip_empty_area=False), merged)

    return _Workbook(
        {each.name: each.visible == SheetVisibleEnum.Visible for each in book.sheets_metadata},
        read,
        _has_unsaved_formulas(content),
    )


def _has_unsaved_formulas(content: bytes) -> bool:
    """Whether some formula has no result beside it, as when a program wrote the file and none opened it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sheets = (archive.read(member) for member in archive.namelist() if "sheet" in member)
        return any(b"<f" in sheet and _UNSAVED_FORMULA.search(sheet) for sheet in sheets)


def _open_xls(content: bytes) -> _Workbook:
    """calamine reads these too, but panics on a damaged one."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
    )

    def as_date(days: float) -> object:
        try:
            return xlrd.xldate_as_datetime(days, book.datemode)
        except (OverflowError, ValueError):
            # Excel cannot show such a date either, so it is a missing value.
            return ""

    # It gives dates, truth values and errors as plain numbers.
    spellings: dict[int, Callable[[Any], Any]] = {
        xlrd.XL_CELL_DATE: as_date,
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_ERROR: lambda _: "",
    }

    def read(name: str) -> _Sheet:
        sheet = book.sheet_by_name(name)
        values = [
            [spellings[c.ctype](c.value) if c.ctype in spellings else c.value for c in row] for row in sheet
        ]
        return _Sheet(values, [(top, end - 1, left) for top, end, left, _ in sheet.merged_cells])

    return _Workbook({sheet.name: sheet.visibility == 0 for sheet in book.sheets()}, read)


def _rows_of(sheet: _Sheet) -> list[Row]:
    values, count = sheet.values, 0
    for top, bottom, left in sheet.merged:
        below = values[top + 1 : bottom + 1]
        check_cell_count(count := count + len(below))
        for row in below if below and left < len(values[top]) else ():
            row += [""] * (left + 1 - len(row))
            row[left] = values[top][left]
    return filled((line, list(map(_cell_text, row))) for line, row in enumerate(values, 1))


def _check_unpacked(content: bytes) -> None:
    """A small archive can unpack to gigabytes, and one stray far-off value makes a sheet as large."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            cells = _FILLED_CELL.findall(archive.read(member)) if "sheet" in member else []
            columns = [
                sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                for letters in {letters for letters, _ in cells}
            ]
            check_cell_count(max(columns, default=0) * max((int(row) for _, row in cells), default=0))


def _cell_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    # A fourth decimal keeps the number 1.234 from ever being taken for a thousand and more.
    text = str(value).removesuffix(".0")
    return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
