"""One small table, saved in the ways that people really save it."""

import random
import zipfile

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from explorer import make_dataset, read_dataset
from explorer.data.dataset import stratified_split
from explorer.messages import InputError

ROWS = [
    (1.5, -2.25, "oak"),
    (0.125, 3.5, "elm"),
    (4.75, 1.0, "oak"),
    (-3.5, 0.75, "ash"),
    (2.0, 8.5, "elm"),
    (6.25, -1.5, "ash"),
]


def lines(template, header="", rows=ROWS, end="\n"):
    body = [template.format(x=x, y=y, label=label, n=n, m=n + 1) for n, (x, y, label) in enumerate(rows)]
    return end.join([header] * bool(header) + body) + end


CLEAN = lines("{x},{y},{label}", "width,height,tree")
VARIANTS = {
    "clean": CLEAN.encode(),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": lines("{x};{y};{label}", "anchura;tamaño;árbol").replace(".", ",").encode("cp1252"),
    "quoted decimal commas": lines('"{x}","{y}",{label}', "a,b,c").replace(".", ",").encode(),
    "chinese": lines("{x},{y},{label}", "宽度,高度,类别").encode("gb18030"),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "full-width": CLEAN.replace("1.5,-2.25,oak", "１．５,－２．２５,ｏａｋ").encode(),
    "no header": lines("{x},{y},{label}").encode(),
    "aligned": lines("  {x:8.3f}   {y:8.3f}  {label}", "# width height tree").encode(),
    "typed": lines("{x} ,  {y},{label} ", "width, height, tree").encode(),
    "title and gaps": ("Trees of the park,,\n,,\n" + CLEAN.replace("elm\n", "elm\n\n") + ",,\n").encode(),
    "pandas index": lines("{n},{x},{y},{label}", ",width,height,tree").encode(),
    "r row names": lines('"{m}" {x} {y} "{label}"', '"width" "height" "tree"').encode(),
    "id and label first": lines("{m}7,{label},{x},{y}", "id,tree,width,height").encode(),
    "trailing separator": lines("{x},{y},{label},", "width,height,tree,").encode(),
}


def assert_is_the_table(dataset):
    assert_array_equal(dataset.points, [row[:2] for row in ROWS])
    assert [dataset.class_names[k] for k in dataset.labels] == [row[2] for row in ROWS]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_way_of_saving_reads_the_same(read, variant):
    dataset = read(VARIANTS[variant])
    assert_is_the_table(dataset)
    assert dataset.skipped_lines == ()
    assert "the label is" in dataset.notes[0]


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Trees")
    for row in [("width", "height", "tree"), *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_workbooks(workbook):
    assert_is_the_table(read_dataset(workbook))
    assert_is_the_table(read_dataset(workbook, sheet="Trees"))
    with pytest.raises(ValueError, match="Trees"):
        read_dataset(workbook, sheet="Shrubs")


def test_bad_rows_are_skipped_by_line(read):
    dataset = read(CLEAN + ",1,oak\n2,NaN,elm\n\n3,inf,ash\n4,5,\nlots,5,oak\n")
    assert_is_the_table(dataset)
    assert dataset.skipped_lines == (8, 9, 11, 12, 13)


@pytest.mark.parametrize("minus", ["−", "–", "－"])
@pytest.mark.parametrize("decimal_mark", ".,")
def test_every_minus_sign_makes_a_number_negative(read, minus, decimal_mark):
    text = "a;b;label\n-1.5;2.5e-2;-1\n3.5;-4.25;1\n".replace("-", minus).replace(".", decimal_mark)
    dataset = read(text)
    assert dataset.points.tolist() == [[-1.5, 0.025], [3.5, -4.25]]
    assert [dataset.class_names[k] for k in dataset.labels] == ["-1", "1"]


def test_letter_case_is_merged_unless_kept(read):
    text = "x,y,label\n1,2.5,AA\n5,3,Aa\n2,4,aa\n9,5,B\n7,1,AA\n"
    merged = read(text)
    assert merged.class_names == ("AA", "B")
    assert "letter case" in " ".join(merged.notes)
    assert read(text, keep_case=True).class_names == ("AA", "Aa", "B", "aa")


def test_one_character_class_names_in_gb18030(read):
    content = ("x,y,label\n" + "1.5,2,猫\n3,4.5,狗\n" * 10).encode("gb18030")
    assert set(read(content).class_names) == {"猫", "狗"}


def test_what_might_be_a_misreading_is_noted(read):
    assert "gb2312" in " ".join(read(VARIANTS["chinese"]).notes)
    assert read(CLEAN + "1,2,oak.\n").notes[-1] == "Classes with only one point: 'oak.'."


def test_columns_by_name_or_index_and_numeric_classes(read):
    text = "a,b,c,group\n1.5,2,3.5,10\n4.5,5,6.5,2\n7.5,1,9.5,10\n"
    dataset = read(text, x="c", y=0)
    assert (dataset.axis_names, dataset.class_names) == (("c", "a"), ("2", "10"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("x,y,label\n", "no rows"),
        ("Survey\n\nx,y,label\n", "no rows of data"),
        ("x,y,label\n1.5,2,a\n3,4.5,a\n", "one class"),
        ("x,label\n1.5,a\n2.5,b\n", "Two numeric columns"),
        ("x,y,z\n1.5,2.5,3.5\n4.5,5.5,6.5\n", "No column"),
        ("x,y,label\n1.5,2,a\n1,5,2,b\n3.5,4,b\n", "Line 3"),
        ("x,y\n1.5,2.5,a\n3.5,4.5,b\n", "header names 2 columns, but line 2 has 3"),
        ('x,y,label\n"1,234",2.5,a\n"2,345",4.5,b\n', "thousands"),
        ("x,y,label\n" + "".join(f"{k}.5,2.5,c{k}\n" for k in range(11)), "limit of 10"),
        ("x,y,label\n" + "1.5,2.5,a\n3.5,1.5,b\n" * 50_001, "100,000"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_oversized_files_are_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(50_000_001)
    with zipfile.ZipFile(tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(50_000_001))
    for name in ("large.csv", "large.xlsx"):
        with pytest.raises(ValueError, match="50 MB"):
            read_dataset(tmp_path / name)


def test_mutated_tables_are_read_or_clearly_refused(read, workbook):
    rng, outcomes = random.Random(0), set()
    for _ in range(1500):
        content = bytearray(rng.choice([*VARIANTS.values(), workbook.read_bytes()]))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.randint(0, 6)] = rng.choice(
                [b"", b",", b'"', b"\n", b"\0", b"e999", b";", rng.randbytes(2)]
            )
        try:
            dataset = read(bytes(content))
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert np.isfinite(dataset.points).all()
            assert set(dataset.labels) == set(range(len(dataset.class_names)))
    assert outcomes == {"read", "refused"}


def test_the_split_is_stratified_and_seeded():
    labels = np.array([0] * 40 + [1] * 8 + [2])
    is_test = stratified_split(labels, 0.25, seed=3)
    assert np.bincount(labels[is_test], minlength=3).tolist() == [10, 2, 0]
    assert_array_equal(is_test, stratified_split(labels, 0.25, seed=3))
    assert (is_test != stratified_split(labels, 0.25, seed=4)).any()


def test_real_sets_are_in_their_own_units_and_credited():
    iris, penguins = make_dataset("iris", x="sepal_length", y="sepal_width"), make_dataset("penguins")
    assert iris.points.mean(axis=0) == pytest.approx([5.843, 3.057], abs=0.001)
    assert np.bincount(penguins.labels).tolist() == [151, 68, 123]
    assert "CC0" in penguins.notes[0]


@pytest.mark.parametrize("negative", ["({})", "{}-", "{}−"])
@pytest.mark.parametrize("header", ["", "a;b;tree\n"])
@pytest.mark.parametrize(("large", "small"), [("1,234.5", "2.25"), ("1.234,5", "2,25")])
def test_negative_numbers_may_be_written_as_in_accounts(read, negative, header, large, small):
    first, second, third = map(negative.format, (large, small, 7))
    dataset = read(f"{header}{first};{second};oak\n{third};{small};elm\n{third};{large};oak\n")
    assert dataset.points.tolist() == [[-1234.5, -2.25], [-7, 2.25], [-7, 1234.5]]
    name = "'a'" if header else "column 0"
    assert dataset.notes[1:-1] == (f"Values such as '{first}' in {name} were read as negative numbers.",)


@pytest.mark.parametrize("cell", ["(2", "2)", "(-2)", "-2-", "(2)-", "()", "2-3"])
def test_a_sign_that_is_doubled_or_incomplete_makes_no_number(read, cell):
    assert read(f"{CLEAN}{cell},1,oak\n").notes[1:] == (
        "Lines skipped for a missing or non-finite value (1): 8.",
        f"Line 8: '{cell}' is not a number.",
    )
