"""Excel workbooks: the old xls format and the newer xlsx, which is a zip archive of XML files."""

import io
import re
import zipfile
from collections.abc import Iterator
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
from explorer.data.tables.numbers import count_numbers
from explorer.messages import InputError, quoted

# The bytes with which each format begins.
XLSX = b"PK\x03\x04"
XLS = b"\xd0\xcf\x11\xe0"
# A cell's column letters and row number, in a sheet's XML. One that only has a format is closed at once.
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,9})(\d{1,12})"[^<>]*(?<!/)>(?!\s*</)')
# A formula that is followed by no value. Only a cell of the type "str" can have an empty text as its result.
_UNSAVED_FORMULA = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*>\s*<f\b[^<>]*(?:/>|>[^<]*</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>'
)
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_LETTERS_IN_THE_ALPHABET = 26


class _MergedCell(NamedTuple):
    """A cell that spans several rows. Only its top left corner holds the value."""

    first_row: int
    last_row: int
    column: int


class _Sheet(NamedTuple):
    """A sheet's values, row by row, and its merged cells."""

    values: list[list[Any]]
    merged_cells: list[_MergedCell]


class _XlsxWorkbook:
    """An xlsx file, read with calamine."""

    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        self.has_unsaved_formulas = False
        for xml in _unpacked_sheets(content):
            _check_extent(xml)
            if b"<f" in xml and _UNSAVED_FORMULA.search(xml):
                self.has_unsaved_formulas = True
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = self._book.sheets_metadata
        self.is_visible = {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}

    def read(self, name: str) -> _Sheet:
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        ranges = sheet.merged_cell_ranges or ()
        merged_cells = [_MergedCell(top, bottom, left) for (top, left), (bottom, _) in ranges]
        return _Sheet(sheet.to_python(skip_empty_area=False), merged_cells)


class _XlsWorkbook:
    """An xls file, read with xlrd. calamine reads these too, but it panics on a damaged one."""

    has_unsaved_formulas = False

    def __init__(self, content: bytes) -> None:
        import xlrd

        self._book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        self.is_visible = {sheet.name: sheet.visibility == 0 for sheet in self._book.sheets()}

    def read(self, name: str) -> _Sheet:
        sheet = self._book.sheet_by_name(name)
        values = [self._values(row) for row in sheet]
        merged_cells = [_MergedCell(top, end - 1, left) for top, end, left, _ in sheet.merged_cells]
        return _Sheet(values, merged_cells)

    def _values(self, row: list[Any]) -> list[object]:
        """The values of a row's cells. xlrd itself gives dates, truth values and errors as plain numbers."""
        import xlrd

        values: list[object] = []
        for cell in row:
            if cell.ctype == xlrd.XL_CELL_DATE:
                values.append(self._date(cell.value))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                values.append(bool(cell.value))
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                values.append("")
            else:
                values.append(cell.value)
        return values

    def _date(self, days: float) -> object:
        import xlrd

        try:
            return xlrd.xldate_as_datetime(days, self._book.datemode)
        except (OverflowError, ValueError):
            # Excel cannot show such a date either, so it is a missing value.
            return ""


def workbook_cells(content: bytes, sheet: str | int | None) -> Cells:
    """The cells of the given sheet, or else of the one that holds the table."""
    try:
        workbook = _XlsWorkbook(content) if content.startswith(XLS) else _XlsxWorkbook(content)
        cells = _chosen_sheet(workbook, sheet)
    except InputError:
        raise
    except Exception as error:
        # Each library has its own ways to say that a file is damaged.
        raise InputError(
            "The workbook is damaged, or is neither xlsx nor xls ({cause})", cause=quoted(error)
        ) from error
    if workbook.has_unsaved_formulas:
        return replace(cells, has_unsaved_formulas=True, notes=(unsaved_formulas_error().message,))
    return cells


def _chosen_sheet(workbook: _XlsWorkbook | _XlsxWorkbook, sheet: str | int | None) -> Cells:
    """The given sheet; or else the first visible one with numbers; or else the longest visible one."""
    names = tuple(workbook.is_visible)
    if sheet is None:
        candidates = [name for name in names if workbook.is_visible[name]] or list(names)
    else:
        candidates = [names[find_index(names, sheet, "sheet")]]
    longest = Cells([])
    for name in candidates:
        cells = Cells(_rows_of(workbook.read(name)), sheet=name, sheets=names)
        rows_of_numbers = [row for _, row in cells.rows[:SAMPLE_ROWS] if count_numbers(row) > 1]
        if len(rows_of_numbers) > 1:
            return cells
        if not longest.sheet or len(cells.rows) > len(longest.rows):
            longest = cells
    return longest


def _rows_of(sheet: _Sheet) -> list[Row]:
    _fill_merged_cells(sheet)
    rows = ((line, [_cell_text(value) for value in row]) for line, row in enumerate(sheet.values, start=1))
    return filled(rows)


def _fill_merged_cells(sheet: _Sheet) -> None:
    """Copy each merged cell's value into the other rows that it spans."""
    copies = 0
    for first_row, last_row, column in sheet.merged_cells:
        rows_below = sheet.values[first_row + 1 : last_row + 1]
        copies += len(rows_below)
        check_cell_count(copies)
        if not rows_below or column >= len(sheet.values[first_row]):
            continue
        for row in rows_below:
            row.extend([""] * (column + 1 - len(row)))
            row[column] = sheet.values[first_row][column]


def _cell_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = str(value).removesuffix(".0")
    # A fourth decimal keeps the number 1.234 from ever being taken for 1,234.
    if _LIKE_THOUSANDS.fullmatch(text):
        return text + "0"
    return text


def _unpacked_sheets(content: bytes) -> Iterator[bytes]:
    """The XML of each sheet. The size is checked first, because a small archive can unpack to gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "sheet" in name:
                yield archive.read(name)


def _check_extent(xml: bytes) -> None:
    """Raise an error if a sheet spans too many cells, as one stray value in a far corner can make it."""
    cells = _FILLED_CELL.findall(xml)
    columns = max(map(_column_number, {letters for letters, _ in cells}), default=0)
    rows = max((int(row) for _, row in cells), default=0)
    check_cell_count(columns * rows)


def _column_number(letters: bytes) -> int:
    """1 for the column A, 26 for Z, and 27 for AA."""
    number = 0
    for letter in letters:
        number = number * _LETTERS_IN_THE_ALPHABET + letter - ord("A") + 1
    return number
