"""Which sheet of a workbook is read, and what becomes of its dates, truth values and merged cells."""

import io
import re
import subprocess
import sys
import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt

from explorer.data.tables import cells
from explorer.data.tables.workbook import workbook_cells
from explorer.messages import InputError

NUMBERS = [[1, 2], [3, 4]]
NOTES = [["Some"], ["notes"], ["in", 2024], ["or", 2025], [1, 2]]


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def xlsx(sheets, hidden=(), merged=()):
    """A workbook with these rows in each sheet. A merged cell is (top, bottom, column), counted from 0."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for top, bottom, column in merged:
            sheet.merge_cells(None, top + 1, column + 1, bottom + 1, column + 1)
    return saved(book)


def xls(sheets, hidden=(), merged=()):
    """The same workbook in the old format."""
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for top, bottom, column in merged:
            sheet.merged_ranges.append((top, bottom, column, column))
        for line, row in enumerate(rows):
            for place, value in enumerate(row):
                style = "YYYY-MM-DD" if isinstance(value, datetime) else "General"
                sheet.write(line, place, value, xlwt.easyxf(num_format_str=style))
    return saved(book)


both_formats = pytest.mark.parametrize("workbook", [xlsx, xls])


@both_formats
@pytest.mark.parametrize(
    ("sheets", "hidden", "asked", "found"),
    [
        ({"a": NOTES, "b": NUMBERS, "c": NUMBERS}, "", None, "b"),
        ({"a": NOTES, "b": NUMBERS, "c": NUMBERS}, "b", None, "c"),
        ({"a": NOTES, "b": NUMBERS}, "b", "B", "b"),
        ({"a": NOTES[:1], "b": NOTES, "c": NOTES}, "", None, "b"),
        ({"a": []}, "", None, "a"),
    ],
)
def test_the_sheet_is_the_first_visible_one_with_numbers_or_else_the_longest(
    workbook, sheets, hidden, asked, found
):
    read = workbook_cells(workbook(sheets, hidden), asked)
    assert (read.sheet, read.sheets) == (found, tuple(sheets))


@both_formats
def test_values_are_spelt_as_the_sheet_shows_them_on_the_lines_where_it_has_them(workbook):
    row = [datetime(2024, 5, 6, 7, 8), True, 2.0, 1.234, "oak"]
    assert workbook_cells(workbook({"a": [[], row]}), None).rows == [
        (2, ["2024-05-06 07:08:00", "True", "2", "1.2340", "oak"])
    ]


def test_an_error_in_an_old_workbook_is_a_missing_value_and_not_its_code():
    book = xlwt.Workbook()
    row = book.add_sheet("a").row(0)
    row.set_cell_error(0, "#DIV/0!")
    row.write(1, 5)
    assert workbook_cells(saved(book), None).rows == [(1, ["", "5"])]


@both_formats
def test_a_merged_cell_fills_the_rows_that_it_spans_and_no_others(workbook):
    rows = [[1, 2, "ash"], [3, 4, "oak"], [5], [7, 8], [9, 10, "elm"]]
    found = workbook_cells(workbook({"a": rows}, merged=[(0, 0, 0), (1, 3, 2)]), None)
    assert [",".join(row) for _, row in found.rows] == ["1,2,ash", "3,4,oak", "5,,oak", "7,8,oak", "9,10,elm"]


def test_a_merged_cell_with_no_value_and_one_below_the_last_row_fill_nothing():
    content = xls({"a": [[1, "oak"], [2], [3]]}, merged=[(1, 2, 1), (7, 8, 0), (1, 2, 0)])
    assert [row[0] for _, row in workbook_cells(content, None).rows] == ["1", "2", "2"]


@both_formats
def test_cells_that_are_merged_within_one_row_do_not_keep_others_from_being_filled(workbook):
    rows = [["Trees"], [1, "oak"], [2], ["The end"]]
    content = workbook({"a": rows}, merged=[(0, 0, 0), (1, 2, 1), (3, 3, 0)])
    assert workbook_cells(content, None).rows[2] == (3, ["2", "oak"])


def test_one_long_row_of_an_old_workbook_does_not_make_the_others_count_as_long(monkeypatch):
    monkeypatch.setattr(cells, "MAX_CELLS", 9)
    assert len(workbook_cells(xls({"a": [*NUMBERS, [1, 2, 3, 4, 5]]}), None).rows) == 3


def test_an_old_workbook_with_a_harmless_flaw_prints_nothing_among_the_results():
    code = (
        "import sys; from explorer.data.tables.workbook import workbook_cells; "
        "print(len(workbook_cells(sys.stdin.buffer.read(), None).rows))"
    )
    padded = xls({"a": NUMBERS}) + b"\0"
    assert subprocess.check_output([sys.executable, "-c", code], input=padded).strip() == b"2"


def test_the_cells_that_merging_fills_count_towards_the_limit(monkeypatch):
    content = xls({"a": [["oak"], [""], [""]]}, merged=[(0, 2, 0)] * 2)
    monkeypatch.setattr(cells, "MAX_CELLS", 4)
    assert len(workbook_cells(content, None).rows) == 3
    monkeypatch.setattr(cells, "MAX_CELLS", 3)
    with pytest.raises(InputError, match="spans more cells"):
        workbook_cells(content, None)


def test_a_formula_is_reported_only_if_its_value_was_not_saved():
    content = xlsx({"a": [[1, "=A1*2"]]})
    assert workbook_cells(content, None).has_unsaved_formulas
    calculated = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(calculated, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", old.read(name)))
    found = workbook_cells(calculated.getvalue(), None)
    assert (found.rows, found.has_unsaved_formulas) == ([(1, ["1", "2"])], False)


def test_a_workbook_whose_sheets_are_all_hidden_is_still_read():
    assert workbook_cells(xls({"a": NUMBERS}, hidden="a"), None).sheet == "a"


def test_an_old_mac_s_workbook_counts_its_days_from_1904():
    book = xlwt.Workbook()
    book.dates_1904 = True
    book.add_sheet("a").write(0, 0, 1, xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    assert workbook_cells(saved(book), None).rows == [(1, ["1904-01-02 00:00:00"])]


def test_a_date_that_no_calendar_has_is_a_missing_value():
    book = xlwt.Workbook()
    row = book.add_sheet("a").row(0)
    row.write(0, 1e9, xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    row.write(1, 5)
    assert workbook_cells(saved(book), None).rows == [(1, ["", "5"])]


def test_a_stray_value_in_a_far_corner_counts_all_the_cells_up_to_it(monkeypatch):
    content = xlsx({"a": [[], [], {"AB": 1}]})
    monkeypatch.setattr(cells, "MAX_CELLS", 3 * 28)
    assert len(workbook_cells(content, None).rows) == 1
    monkeypatch.setattr(cells, "MAX_CELLS", 3 * 28 - 1)
    with pytest.raises(InputError, match="spans more cells"):
        workbook_cells(content, None)


@pytest.mark.parametrize(
    ("content", "name", "options", "cause"),
    [
        (b"1,2,oak\n3,4,elm", "table.XLSX", {}, "workbook is damaged.*zip"),
        (b"1,2,oak\n3,4,elm", "table.csv", {"sheet": "a"}, r"\bsheet\b.*table.csv|table.csv.*\bsheet\b"),
        (None, "table.xlsx", {"separator": ","}, "separator.*table.xlsx|table.xlsx.*separator"),
        (None, "table.xlsx", {"sheet": "b"}, "no 'b' to use as sheet[.]"),
    ],
)
def test_what_does_not_suit_the_kind_of_file_is_refused(read, content, name, options, cause):
    with pytest.raises(InputError, match=cause):
        read(content or xlsx({"a": NUMBERS}), name, **options)
