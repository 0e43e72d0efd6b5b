"""From text to cells: separators, quotation marks, numbers, and the limits on a table's size."""

import math
import os
import re
import subprocess
import sys
import tracemalloc

import pytest

from explorer.data.tables import cells, libsvm, weka
from explorer.data.tables.cells import Spelling, evenly_sampled, filled, find_index, resembles_data
from explorer.data.tables.numbers import is_missing, read_column, with_plain_minus
from explorer.data.tables.separated import likeliest_separator, named_separator, without_doubled_tabs
from explorer.data.tables.sources import read_cells, text_cells
from explorer.messages import InputError


def rows_in(text, *how):
    return [row for _, row in text_cells(text, *how).rows]


def numbered(*rows):
    return list(enumerate(rows, start=1))


@pytest.mark.parametrize(
    ("cell", "spelling", "trimmed"),
    [
        (" 'oak' ", Spelling.TYPED, "oak"),
        ("''", Spelling.TYPED, ""),
        ("'", Spelling.TYPED, "'"),
        ("'tis", Spelling.TYPED, "'tis"),
        ("5'", Spelling.TYPED, "5'"),
        (" é\u00a0", Spelling.TYPED, "é"),
        (" é\u00a0", Spelling.UNCERTAIN, "é\u00a0"),
        ("１.５\u00a0", Spelling.UNCERTAIN, "1.5"),
        (" 'oak' ", Spelling.VERBATIM, " 'oak' "),
    ],
)
def test_a_cell_is_tidied_only_as_far_as_its_spelling_is_known(cell, spelling, trimmed):
    assert filled([(7, ["a", cell])], spelling) == [(7, ["a", trimmed])]


def test_a_table_may_reach_each_limit_but_not_pass_it(monkeypatch):
    monkeypatch.setattr(cells, "MAX_COLUMNS", 2)
    monkeypatch.setattr(cells, "_MAX_ROWS", 3)
    monkeypatch.setattr(cells, "MAX_CELLS", 4)
    assert filled(numbered(["a", "b", ""], ["c"], [""], ["d"])) == [(1, ["a", "b"]), (2, ["c"]), (4, ["d"])]
    with pytest.raises(InputError, match="Line 2 has more columns than the limit of 2"):
        filled(numbered(["a"], ["a", "b", "c"]))
    with pytest.raises(InputError, match="more points"):
        filled(numbered(["a"], ["b"], ["c"], ["d"]))
    with pytest.raises(InputError, match="more cells than the limit of 4"):
        filled(numbered(["a", "b"], ["c", "d"], ["e"]))


def test_a_file_may_reach_the_limit_but_is_never_read_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "MAX_FILE_BYTES", 10**6)
    path = tmp_path / "table.csv"
    path.write_bytes(bytes(10**6))
    assert len(cells.read_limited(path)) == 10**6
    path.write_bytes(bytes(10**6 + 1))
    with pytest.raises(InputError, match="the limit of 1 MB"):
        cells.read_limited(path)
    with pytest.raises(InputError, match=r"Cannot read .*gone\.csv: No such file"):
        cells.read_limited(tmp_path / "gone.csv")


def test_a_file_far_past_the_limit_is_refused_without_being_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "MAX_FILE_BYTES", 10**6)
    with (tmp_path / "table.csv").open("wb") as file:
        file.truncate(10**7)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="the limit of 1 MB"):
            cells.read_limited(tmp_path / "table.csv")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * 10**6


def test_a_sample_spans_a_long_column_and_is_the_whole_of_a_short_one():
    assert evenly_sampled(list(range(299))) == list(range(299))
    assert evenly_sampled(list(range(1000))) == list(range(0, 1000, 4))


@pytest.mark.parametrize(
    ("row", "is_data"),
    [
        (["red", "oak", "new"], True),
        (["red", "", ""], True),
        (["red", "new"], False),
        (["oak", "red", "new"], False),
        (["colour", "tree"], False),
    ],
)
def test_a_row_resembles_data_when_most_of_its_cells_recur_in_their_own_columns(row, is_data):
    assert resembles_data(row, numbered(["colour", "tree"], ["red", "oak"], ["blue"])) is is_data


NAMES = ("size", "Size", "Age", "0", "twin", "twin")


@pytest.mark.parametrize(("choice", "index"), [("Size", 1), (" age ", 2), ("0", 3), (0, 0), ("5", 5)])
def test_a_column_is_found_by_its_exact_name_then_in_any_case_then_by_its_index(choice, index):
    assert find_index(NAMES, choice, "label") == index


@pytest.mark.parametrize(
    ("choice", "cause"),
    [("twin", "Several columns are named 'twin'"), (6, "no 6 to use as label. Choose from: 'size', 'Size'")],
)
def test_a_choice_that_names_no_single_column_is_refused(choice, cause):
    with pytest.raises(InputError, match=cause):
        find_index(NAMES, choice, "label")


def test_infinities_of_either_sign_and_a_spreadsheet_s_errors_are_missing():
    assert all(map(is_missing, ["-inf", "+Infinity", "−∞", "#DIV/0!", "N/A"]))
    assert not any(map(is_missing, ["inf-", "xinf", "#3", "0"]))
    assert with_plain_minus("−1e–2") == "-1e-2"


@pytest.mark.parametrize(
    ("column", "table_marks", "values"),
    [
        (["1.234", "", "1_000"], set(), [1.234, math.nan, math.nan]),
        (["1.234", "?"], {"."}, [1.234, math.nan]),
        (["1,234"], {","}, [1.234]),
        (["1,234", "2.5"], {".", ","}, [1234, 2.5]),
        (["1.234", "2,5"], {".", ","}, [1234, 2.5]),
        (["1 234", "1'234.5", "–2e−1", "7"], {".", ","}, [1234, 1234.5, -0.2, 7]),
        (["1.5", "2,5"], {".", ","}, [1.5, 2.5]),
    ],
)
def test_a_number_s_mark_is_settled_by_its_column_and_then_by_its_table(column, table_marks, values):
    assert read_column(column, range(len(column)), table_marks) == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    ("column", "table_marks"),
    [
        (["1,234"], set()),
        (["1,234"], {"."}),
        (["1.234"], {","}),
        (["1.234"], {".", ","}),
        (["1,234", "1.5", "2,5"], {","}),
    ],
)
def test_a_number_that_could_be_either_is_refused_with_its_line(column, table_marks):
    with pytest.raises(InputError, match=f"Line 7: '{column[0]}' could be a decimal"):
        read_column(column, range(7, 7 + len(column)), table_marks)


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("New York,big\nLa Paz,high", ","),
        ("New York\tbig city\nLa Paz\thigh city", "\t"),
        ("1\t2\t3 4 5\n6\t7\t8 9 10", "\t"),
        ("1 000\t2 000\toak\n3 000\t4 000\telm", "\t"),
        ("1 2\toak\n3 4\telm", " "),
        ("1 2\toak\n3\t4\telm", " "),
        ("a\tb c\nd e f", " "),
        ("a\tb c\nd\te f\ng h i", "\t"),
        ("1 2\toak\n3\t4\telm\n5\t6\tash", "\t"),
        ("a\t1 b\nc\t2 d", "\t"),
        ("1,5 2,5 3,5 4,5\n1,5 2,5 3,5 4,5", " "),
        ('1,2,"open\n', ","),
    ],
)
def test_the_separator_is_the_one_that_makes_most_sense_of_the_lines(text, separator):
    assert likeliest_separator(text) == separator


@pytest.mark.parametrize(("words", "separator"), [(199, ";"), (200, ",")])
def test_the_separator_is_told_from_the_first_200_lines(words, separator):
    assert likeliest_separator("red,oak\n" * words + "1;2\n") == separator


def test_text_is_read_alike_on_a_system_whose_encoding_is_not_utf_8():
    code = r"from explorer.data.tables.separated import split; print(ascii(next(split('\xe9,1', ','))))"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=ascii_only, text=True)
    assert printed.strip() == ascii((1, ["é", "1"]))


def test_a_separator_is_named_by_a_word_or_by_itself():
    assert [named_separator(name) for name in ("Tab", "space", "X")] == ["\t", " ", "X"]


@pytest.mark.parametrize("name", ["", "::", '"', "\n", 5])
def test_what_cannot_separate_is_refused(name):
    with pytest.raises(InputError, match=rf"\bseparator\b.*one character.*{re.escape(repr(name))}"):
        named_separator(name)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('1,"oak"  ,2\n3,"elm" ,4', [["1", "oak", "2"], ["3", "elm", "4"]]),
        ('1, "a, b",2', [["1", "a, b", "2"]]),
        ('"1,""a,b"",2"\n"3,c,4"\n5,d,6', [["1", "a,b", "2"], ["3", "c", "4"], ["5", "d", "6"]]),
        ("\ufeffsep=;\nX;2\n3;X\x1a", [["X", "2"], ["3", "X"]]),
        ("1,2,\ud800", [["1", "2", "\ud800"]]),
    ],
)
@pytest.mark.parametrize("is_named", [False, True])
def test_quotation_marks_and_a_file_s_trimmings_are_no_part_of_the_cells(text, rows, is_named):
    separator = ";" if ";" in text else ","
    assert rows_in(text, separator if is_named else None) == rows


def test_lines_are_counted_through_a_cell_that_spans_two():
    assert [line for line, _ in text_cells('1,2,"a\nb"\n3,4,c').rows] == [1, 3]
    with pytest.raises(InputError, match=r"Line 3 cannot be read.*end of data"):
        text_cells('1,2,"a\nb"\n3,4,"c')


def test_a_named_separator_and_a_named_encoding_are_both_followed(tmp_path):
    path = tmp_path / "table.txt"
    path.write_bytes("1,5:é\u00a0\n".encode("cp850"))
    named = read_cells(path, encoding="cp850", separator=":")
    assert (named.rows, named.encoding, named.encoding_is_a_guess) == ([(1, ["1,5", "é"])], "cp850", False)
    path.write_bytes("1,5:é\u00a0\n".encode("cp1252"))
    guessed = read_cells(path, separator=":")
    assert (guessed.encoding_is_a_guess, guessed.spelling) == (True, Spelling.UNCERTAIN)
    assert guessed.rows[0][1][0] == "1,5"
    with pytest.raises(InputError, match=r"cannot be read as utf-8: .*position 4"):
        read_cells(path, encoding="utf-8")


@pytest.mark.parametrize(
    ("rows", "closed_up"),
    [
        # Aligned by eye. In the last two rows a value is missing as well.
        (
            [["a", "", "b"], ["c", "d"], ["e", ""], ["", "", "f"]],
            [["a", "b"], ["c", "d"], ["e", ""], [""]],
        ),
        # An empty column, and missing values in rows of one length.
        ([["a", "", "b"], ["c", "", "d"], ["e"]], None),
        ([["a", "", "b"], ["c", "d", ""]], None),
        ([], None),
    ],
)
def test_doubled_tabs_are_closed_up_only_in_a_table_that_was_aligned_by_eye(rows, closed_up):
    assert without_doubled_tabs(numbered(*rows)) == numbered(*(closed_up or rows))


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "é"), ("cp1252", "é\u00a0")])
@pytest.mark.parametrize("separator", [None, ","])
def test_cells_are_tidied_less_when_their_encoding_is_a_guess(tmp_path, encoding, name, separator):
    path = tmp_path / "table.txt"
    path.write_bytes("1,2,é\u00a0\n3,4,é!".encode(encoding))
    assert read_cells(path, separator=separator).rows[0] == (1, ["1", "2", name])


def test_an_empty_file_has_no_cells(tmp_path):
    (tmp_path / "table.txt").touch()
    assert read_cells(tmp_path / "table.txt").rows == []


def test_quotation_marks_around_only_the_first_line_make_it_one_cell():
    assert rows_in('"Trees, old"\n1,2\n3,4')[0] == ["Trees, old"]


def test_libsvm_may_have_comments_blank_lines_queries_and_an_index_0():
    text = "# One\n# Two\n# Three\n\n+1 qid:3 0:5 2:7 # a # b\n\n-1 1:6\n0\n"
    found = text_cells(text)
    assert found.rows == [(5, ["+1", "5", "0", "7"]), (7, ["-1", "0", "6", "0"]), (8, ["0", "0", "0", "0"])]
    assert (found.header, found.label) == ([], 0)
    assert rows_in("1 0:5\n0 0:6") == [["1", "5"], ["0", "6"]]
    assert rows_in("1 2:5\n0 2:6") == [["1", "0", "5"], ["0", "0", "6"]]


def test_libsvm_is_taken_for_such_only_if_most_lines_are():
    assert rows_in("1 10:30\nb 11:45") == [["1", "10:30"], ["b", "11:45"]]
    with pytest.raises(InputError, match="Line 3 is not valid LIBSVM: 'b 3:4'"):
        text_cells("1 1:2\n0 1:3\nb 3:4")


def test_libsvm_s_label_counts_towards_the_limits(monkeypatch):
    monkeypatch.setattr(libsvm, "MAX_COLUMNS", 3)
    assert rows_in("1 2:5") == [["1", "0", "5"]]
    monkeypatch.setattr(cells, "MAX_CELLS", 5)
    with pytest.raises(InputError, match="more cells"):
        text_cells("1 2:5\n1 2:5\nnever read")
    with pytest.raises(InputError, match="Line 2 has more columns"):
        text_cells("1 2:5\n1 3:5")


def arff(*lines):
    return text_cells("\n".join(["@relation r", *lines]))


def test_arff_s_values_keep_what_is_inside_their_quotation_marks():
    found = arff(
        "@attribute 'a b' string",
        "@attribute c date",
        "@data",
        r"""' it\'s\t', "1,2" """,
        "'3,4' five",
        "six seven \t eight",
        "{1 nine}",
        "ten, X, {2}",
    )
    assert (found.header, found.text_columns) == (["a b", "c"], {0, 1})
    assert [row for _, row in found.rows] == [
        [" it's\t", "1,2"],
        ["3,4", "five"],
        ["six seven", "eight"],
        ["", "nine"],
        ["ten", "X"],
    ]


@pytest.mark.parametrize(
    ("attributes", "label"),
    [
        (["a real", "b real", "c {p,q}"], 2),
        (["a {p,q}", "b {p,q}", "c real"], None),
        (["a real", "class {p,q}", "c {p,q}"], None),
        (["class real", "b {p,q}", "target {p,q}"], 2),
        ([], None),
    ],
)
def test_arff_s_label_is_its_last_attribute_if_that_is_nominal_and_no_other_is_named_so(attributes, label):
    assert arff(*(f"@attribute {attribute}" for attribute in attributes), "@data").label == label


@pytest.mark.parametrize("attribute", ["a", "a {p,q", "a p,q}", "a {}", "a relational"])
def test_a_bad_attribute_is_refused_with_its_line(attribute):
    with pytest.raises(InputError, match=f"Line 2 is not valid ARFF: '@attribute {re.escape(attribute)}'"):
        arff(f"@attribute {attribute}", "@data")


@pytest.mark.parametrize("line", ["{0 p, 1}", "{0 pq", "p, q 'r"])
def test_a_line_of_arff_that_is_left_unfinished_is_refused(line):
    with pytest.raises(InputError, match="Line 5 is not valid ARFF"):
        arff("@attribute a string", "@attribute b {p,q}", "@data", line)


def test_arff_may_reach_the_limit_on_columns_but_not_pass_it(monkeypatch):
    monkeypatch.setattr(weka, "MAX_COLUMNS", 1)
    assert arff("@attribute a real", "@data").header == ["a"]
    with pytest.raises(InputError, match="Line 3 has more columns"):
        arff("@attribute a real", "@attribute b real", "@data")


@pytest.mark.parametrize(
    ("head", "header", "label", "ignored", "text_columns"),
    [
        (["C#a,mS#b#2,cD#c"], ["a", "b#2", "c"], 2, {1}, {1, 2}),
        (["a,no#b,c#c"], ["a", "no#b", "c"], 2, set(), set()),
        (["a,C#,D#c"], ["a", "C#", "c"], None, set(), {2}),
        (["a,b,c", "continuous,string,discrete"], ["a", "b", "c"], None, {1}, {1, 2}),
        (["a,b,c", "c,,p q"], ["a", "b", "c"], None, set(), {2}),
        (["a,b,c", "iC,cD"], ["a", "b", "c"], 1, {0}, {1}),
        (["a,b,c", "c,c", ",m,class"], ["a", "b", "c"], 2, {1}, set()),
        (["a,b,c", "c,c,d", ""], ["a", "b", "c"], None, set(), {2}),
    ],
)
def test_each_of_orange_s_headers_gives_the_columns_their_roles(head, header, label, ignored, text_columns):
    found = text_cells("\n".join([*head, "1,2,p", "?,?,?"]))
    assert (found.header, found.label, found.ignored, found.text_columns) == (
        header,
        label,
        ignored,
        text_columns,
    )
    assert found.rows == [(len(head) + 1, ["1", "2", "p"])]


@pytest.mark.parametrize(
    "lines",
    [
        ["a,b", "c,d", "c,e", "f,d"],
        ["a,b", "c,d", "m,i", "c,e", "f,d"],
        ["a,b", "c,oak", "e,elm"],
        ["a,b", "red pine,old oak", "e,elm"],
        ["1,b", "c,d", "2,e"],
        ["C#a,D#b"],
    ],
)
def test_a_plain_table_that_looks_a_little_like_orange_s_keeps_all_its_rows(lines):
    assert rows_in("\n".join(lines), ",") == [line.split(",") for line in lines]


def test_orange_s_missing_value_leaves_the_rest_of_its_row():
    assert rows_in("C#a,D#b\n?,p") == [["", "p"]]


def test_blank_lines_below_a_header_are_not_orange_s_types_and_roles():
    assert text_cells("a,b\n\n\n1,oak").spelling is Spelling.TYPED


def test_our_own_export_is_read_exactly_as_it_was_written():
    found = text_cells("a,b,label,split\n1,2,'=NA ,train\n3,4\n")
    assert found.rows == [(2, ["1", "2", "=NA ", "train"]), (3, ["3", "4"])]
    assert (found.separator, found.label, found.ignored, found.text_columns) == (",", 2, {3}, {2})
    assert (found.spelling, found.is_our_export) == (Spelling.VERBATIM, True)
    assert found.notes == ("The column 'split' is not used: the test points are drawn anew.",)
