"""What Weka's and Orange's formats say, workbooks with faults, and the formats that are refused."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
import scipy.io
import xlwt

from tests.data.boats import DIGITS, NAMES, POINTS, labels_of, table, workbook


def arff(row, *attributes, **more):
    declarations = [f"@attribute {attribute}" for attribute in attributes]
    return table(row, "@relation boats", *declarations, "@data", **more)


SIZES = ("beam numeric", "draught numeric")
BOAT = "boat {punt,skiff,yawl}"
READ_AS_THE_BOATS = {
    "integer means numeric": arff("{x},{y},{name}", "beam integer", "draught INTEGER", BOAT),
    "tabs": arff("{x}\t{y}\t {name}", *SIZES, BOAT),
    "spaces": arff("{x} {y} {name}", *SIZES, "boat {punt skiff yawl}"),
    "comments": arff("{x},{y},{name} % it's {k}", "beam real % m", "draught real", BOAT + " % the class"),
    "weights": arff("{x},{y},{name}, {{2.5}}", *SIZES, BOAT),
    "sparse weights": arff("{{0 {x}, 1 {y}, 2 {name}}}, {{2}}", *SIZES, BOAT),
    "nominal codes": arff("{zip},{x},{y},{name}", "zip {1,2,3}", *SIZES, BOAT, zip="123"),
    "digits in a string": arff("{id},{x},{y},{name}", "phone string", *SIZES, BOAT),
    "quoted signs": arff(r"'5% {{a}}, it\'s',{x},{y},{name}", "'a b' string", *SIZES, BOAT),
    "ranges": arff("{x}, {y}, {name}", "beam real [1, 9]", "draught real[1,9]", "boat{punt, skiff, yawl}"),
    "the class first": arff("{name},{x},{y},{hull}", "class {punt,skiff,yawl}", *SIZES, "h {oak,red pine}"),
    "orange without types": table("{x}\t{y}\t{name}\t{hull}", "b\td\tboat\thull", "\t\t\t", "\t\tclass\t"),
    "orange in two rows": table("{x}\t{y}\t{name}\t{hull}", "b\td\tboat\thull", "C\tC\tcD\tD"),
    "orange with a weight": table("{k}.5\t{x}\t{y}\t{name}", "wC#w\tC#b\tC#d\tcD#boat"),
    "orange with discrete digits": table(
        "{z}\t{x}\t{y}\t{name}", "zip\tb\td\tboat", "1 2 3\tc\tc\td", "\t\t\tclass", z="123"
    ),
    "orange with no class": table(
        "{x}\t{y}\t{name}\t{hull}", "b\td\tboat\thull", "c\tc\td\td", "\t\t\tmeta colour=sea\\ blue"
    ),
}


@pytest.mark.parametrize("case", READ_AS_THE_BOATS)
def test_the_formats_own_rules_are_followed(read, case):
    dataset = read(READ_AS_THE_BOATS[case])
    assert (dataset.points.tolist(), labels_of(dataset), dataset.skipped_lines) == (POINTS, NAMES, ())
    assert ("weights are ignored" in " ".join(dataset.notes)) == ("weight" in case)


def test_in_arff_only_a_bare_question_mark_is_missing_and_case_counts(read):
    content = arff("{x},{y},{c}", *SIZES, "c {NA,na,'?',c}", c=["NA", "na", "'?'", "c", "NA", "?"])
    dataset = read(content)
    assert (dataset.class_names, dataset.skipped_lines) == (("?", "NA", "c", "na"), (11, 17))


def test_a_sparse_row_leaves_out_zeros_and_first_values(read):
    dataset = read(arff("{{0 {x}, 1 {y}, 2 {name}}}", *SIZES, BOAT) + b"{1 2.5}\n")
    assert (dataset.points[-1].tolist(), labels_of(dataset)[-1]) == ([0, 2.5], "punt")


def test_nominal_codes_can_be_one_hot(read):
    dataset = read(READ_AS_THE_BOATS["nominal codes"], features=["zip"])
    assert dataset.axis_names == ("zip = 1", "zip = 2", "zip = 3")


@pytest.mark.parametrize("line", ["1,2", "1,2,punt,3", "1,2,'punt", "{3 1}", "{-1 punt}", "{0}"])
def test_a_bad_line_of_arff_is_named(read, line):
    with pytest.raises(ValueError, match="Line 18 is not valid ARFF"):
        read(arff("{x},{y},{name}", *SIZES, BOAT) + line.encode())


def test_oranges_missing_values_are_no_classes(read):
    kinds = ["~", "a", ".", "A", "?", "null"]
    dataset = read(table("{x}\t{y}\t{kind}", "b\td\tkind", "c\tc\td", "\t\tclass", kind=kinds))
    assert (dataset.class_names, len(dataset.labels)) == (("A", "a", "null"), 6)


@pytest.mark.parametrize("days", [1e9, -1e9, float("inf"), float("nan")])
def test_a_bad_date_in_an_unused_column_does_no_harm(read, days):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Boats")
    as_date = xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for k, (x, y) in enumerate(POINTS):
        sheet.write(k, 0, days if k == 5 else 45_000 + k, as_date)
        for place, value in enumerate((x, y, DIGITS[k]), start=1):
            sheet.write(k, place, value)
    content = io.BytesIO()
    book.save(content)
    dataset = read(content.getvalue())
    assert (dataset.points.tolist(), labels_of(dataset)) == (POINTS, DIGITS)


def test_formulas_without_values_are_named(read):
    def formulas_in(letter):
        def change(_, sheet):
            for row in range(2, 14):
                sheet[f"{letter}{row}"] = f"=A{row}*2"

        return workbook(change)

    with pytest.raises(ValueError, match="formulas with no saved values"):
        read(formulas_in("B"))
    unused = read(formulas_in("D"))
    assert unused.points.tolist() == POINTS
    assert "formulas with no saved values" in unused.notes[1]


def saved_by(save):
    content = io.BytesIO()
    save(content)
    return content.getvalue()


FRAME = pd.DataFrame(POINTS, columns=["beam", "draught"]).assign(boat=NAMES)
FOREIGN = [
    ("JSON", "table.dat", FRAME.to_json()),
    ("JSON", "table.dat", FRAME.to_json(orient="records", indent=2)),
    ("JSON", "table.dat", FRAME.to_json(orient="values")),
    ("JSON Lines", "table.dat", FRAME.to_json(orient="records", lines=True)),
    ("MATLAB", "table.dat", saved_by(lambda file: scipy.io.savemat(file, {"X": POINTS}))),
    ("MATLAB", "old.mat", saved_by(lambda file: scipy.io.savemat(file, {"X": POINTS}, format="4"))),
    ("Parquet", "table.dat", b"PAR1\x15\x04\x15\x10\x00\x00PAR1"),
    ("NumPy", "table.dat", saved_by(lambda file: np.save(file, POINTS))),
    ("NumPy", "table.npz", saved_by(lambda file: np.savez(file, X=POINTS))),
    ("PDF", "table.dat", b"%PDF-1.7\n"),
    ("HTML/XML", "table.xls", FRAME.to_html()),
    ("Markdown", "table.dat", table("| {x} | {y} | {name} |", "| a | b | c |", "|--:|--:|:--|")),
    ("Markdown", "notes.md", table("{k}. Buy {x} m of rope", "# Notes")),
]


@pytest.mark.parametrize(("format_name", "file_name", "content"), FOREIGN, ids=range(len(FOREIGN)))
def test_a_format_that_is_not_read_is_refused_by_its_name(read, format_name, file_name, content):
    with pytest.raises(ValueError, match=f"The {format_name} format cannot be read.* as CSV"):
        read(content, name=file_name)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"MATLAB 5.0 MAT-file", 'In MATLAB: writematrix([X y], "table.csv")'),
        (b"\x93NUMPY", 'In Python: numpy.savetxt("table.csv", array, delimiter=",")'),
        (b"PAR1 PAR1", 'Python: pandas.read_parquet(FILE).to_csv("table.csv", index=False)'),
        (
            b'{"a": 1}\n{"a": 2}',
            'Python: pandas.read_json(FILE, lines=True).to_csv("table.csv", index=False)',
        ),
    ],
)
def test_a_refusal_ends_with_the_command_that_makes_a_csv_file(read, content, advice):
    with pytest.raises(ValueError, match="cannot be read") as refusal:
        read(content)
    assert str(refusal.value).endswith(advice)


def test_json_has_a_way_to_csv_that_needs_no_programming(read):
    with pytest.raises(ValueError, match=r"import it into Excel.*pandas\.read_json"):
        read(FRAME.to_json(), name="table.json")


def test_an_archive_is_to_be_unpacked(read):
    with pytest.raises(ValueError, match="Unpack it"):
        read(gzip.compress(table("{x},{y},{name}")))
    with pytest.raises(ValueError, match="Unpack it"):
        read(b"PK\x03\x04", name="tables.ZIP")


def test_text_that_is_only_named_like_matlab_s_format_is_read(read):
    assert read(table("{x} {y} {name}"), name="table.mat").points.tolist() == POINTS


@pytest.mark.parametrize("header", ["PAR1,PAR2,class", "[m],[kg],class", "MATLAB,Python,class"])
def test_a_header_that_begins_like_another_format_is_read(read, header):
    assert read(table("{x},{y},{name}", header)).points.tolist() == POINTS
