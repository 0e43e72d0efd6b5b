"""The kinds of table that courses hand out, each made here from the same few boats."""

import io
import random

import numpy as np
import pytest
import xlwt
from numpy.testing import assert_array_equal
from openpyxl.styles import PatternFill

from explorer import Dataset
from explorer.cli import main
from explorer.data.split import TABLE, Recipe, SplitData
from explorer.data.tables.choices import Choices
from explorer.data.tables.reader import read_table
from explorer.data.tables.sources import text_cells
from explorer.data.tables.table import find_table
from explorer.messages import InputError
from explorer.runs.exports import points_csv
from tests.data.boats import DIGITS, NAMES, POINTS, labels_of, table, workbook


def hide_a_draft(book, _):
    draft = book.create_sheet("Draft", 0)
    for k in range(9):
        draft.append((k / 2, k / 3, "ab"[k % 2]))
    draft.sheet_state = "hidden"


def old_workbook(merged=False):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Boats")
    for k, (x, y) in enumerate(POINTS):
        sheet.write(k, 0, x), sheet.write(k, 1, y)
        if not merged:
            sheet.write(k, 2, NAMES[k])
        elif k % 4 == 0:
            sheet.write_merge(k, k + 3, 2, 2, NAMES[k])
    book.save(content)
    return content.getvalue()


WEKA = ["% Boats, 2 sizes", "@RELATION boats", "@attribute hull {oak,'red pine'}", "@ATTRIBUTE\tbeam\tREAL"]
WEKA += ["@attribute 'draught, m' numeric", "@attribute boat {punt, skiff, yawl}", "", "@data"]
KINDS = {
    "tabs with spaces": (table("{x}\t{hull} 2\t{y}\t{name}", "beam\thull 1\tat 3 knots\tclass"), NAMES),
    "doubled tabs": (table("{x}{tabs}{y}\t{code}"), DIGITS),
    "doubled tabs and spaces": (
        table("{x}{tabs}{y}\t{hull}\t{name}", "beam\tat 3 knots\thull\tclass"),
        NAMES,
    ),
    "tabs mixed with spaces": (table("{x}  {y}\t{name}"), NAMES),
    "counts and names first": (table("{x},{y},{code}", "12,2,punt,skiff,yawl"), DIGITS),
    "counts first": (table("{x} {y} {code}", "12 2 3"), DIGITS),
    "weka": (table("'{hull}',{x},{y},{name}", *WEKA), NAMES),
    "sparse weka": (table("{{1 {x}, 2 {y}, 3 {name}}}", *WEKA), NAMES),
    "weka with dates": (
        table("2020-01-01,{x},{y},{name}", *WEKA[:2], '@attribute day date "yyyy-MM-dd"', *WEKA[3:]),
        NAMES,
    ),
    "orange": (
        table("{k}.5\t{code}\t{hull}\t{x}\t{y}", "n\tboat\thull\tb\td", "c\td\td\tc\tc", "meta\tclass\t\t\t"),
        DIGITS,
    ),
    "orange in one row": (table("{k}.5\t{hull}\t{x}\t{y}\t{name}", "mC#n\tD#hull\tC#b\tC#d\tcD#boat"), NAMES),
    "libsvm": (table("{code} 1:{x} 2:{y} 7:1 # a comment"), DIGITS),
    "libsvm from 0": (table("{code} qid:1 0:{x} 1:{y}"), DIGITS),
    "ids without a header": (table("{id},{x},{y},{code}"), DIGITS),
    "ids by another name": (table("{id},{x},{y},{name}", "Sample code number,beam,draught,boat"), NAMES),
    "a constant": (table("{x},7.5,{y},{name}", "beam,tide,draught,boat"), NAMES),
    "a code of the label": (table("1{code},{name},{x},{y}", "kind,boat,beam,draught"), NAMES),
    "a label named like an index": (table("{x},{y},{code}", "beam,draught,idx"), DIGITS),
    "row names with a dot": (table("{k}7,{x},{y},{code}", "row.names,beam,draught,kind"), DIGITS),
    "an index with no name": (table("{k},{x},{y},{code}", "beam,draught,target"), DIGITS),
    "single quotes": (table("'{x}',{y},'{sign}'", sign=["-1", "1"]), ["-1", "1"] * 6),
    "quoted lines": (table('"{x},{y},""{name}"""', '"beam,draught,boat"'), NAMES),
    "plus one": (table("{sign} 1:{x} 2:{y}", sign=["+1", "-1", "1", "+1"]), ["+1", "-1", "+1", "+1"] * 3),
    "xls": (old_workbook(), NAMES),
    "merged in xls": (old_workbook(merged=True), NAMES),
    "hidden sheet": (workbook(hide_a_draft), NAMES),
    "merged": (workbook(lambda _, sheet: [sheet.merge_cells(f"C{k}:C{k + 3}") for k in (2, 6, 10)]), NAMES),
    "far format": (
        workbook(lambda _, sheet: setattr(sheet["XFD9000"], "fill", PatternFill("solid", "FF0000"))),
        NAMES,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read_rightly_by_default(read, kind):
    dataset = read(KINDS[kind][0])
    assert (dataset.points.tolist(), labels_of(dataset), dataset.skipped_lines) == (
        POINTS,
        KINDS[kind][1],
        (),
    )


def test_formats_give_their_own_names_and_gaps(read):
    assert read(KINDS["weka"][0]).axis_names == ("beam", "draught, m")
    assert read(KINDS["weka"][0] + b"% more\noak,?,1,punt\n").skipped_lines == (22,)
    assert read(KINDS["orange in one row"][0]).axis_names == ("b", "d")
    assert read(KINDS["libsvm"][0] + b"1 2:5\n", features="all").points[-1].tolist() == [0, 5, 0, 0, 0, 0, 0]


def test_an_empty_cell_between_tabs_is_a_missing_value(read):
    content = table("{x}\t{y}\t{name}", "beam\tdraught\tclass\tremark") + b"1\t\tpunt\t5\n"
    assert read(content).skipped_lines == (14,)
    assert read(KINDS["doubled tabs"][0] + b"1\t\t\t2\n").skipped_lines == (13,)


def test_wages_are_no_ids(read):
    assert read(table("1{k}50000,{x},{y},{name}")).axis_names == ("column 0", "column 1")
    assert read(table("{id},{x},{y},{name}", "population,beam,draught,boat")).axis_names[0] == "population"


def test_the_separator_can_be_named(read, tmp_path, capsys):
    assert read(table("{x}:{y}:{name}"), separator=":").points.tolist() == POINTS
    read(table("{x}\t{y}\t{name}"), separator="\\t")
    assert main(["train", str(tmp_path / "table.dat"), "--separator", "tab", "--epochs", "1", "--json"]) == 0
    assert '"points": 12' in capsys.readouterr().out
    for content, separator in ((table("{x}"), "ab"), (old_workbook(), ",")):
        with pytest.raises(ValueError, match="separator"):
            read(content, separator=separator)


@pytest.mark.parametrize("names", ["αβ", "≤≥", "ñé", "猫狗", "µ°"])
def test_valid_utf_8_is_read_as_utf_8(read, names):
    assert set(read(f"a,b,c\n1,4,{names[0]}\n5,2,{names[1]}\n".encode()).class_names) == set(names)


def test_a_number_in_a_workbook_is_never_ambiguous(read):
    def change(_, sheet):
        sheet["B2"] = "4,5"
        for row in range(2, 14):
            sheet[f"A{row}"] = 1.111 + row

    assert read(workbook(change)).points[0].tolist() == [3.111, 4.5]


def test_a_text_column_can_be_a_one_hot_feature(read):
    content = table("{hull},{x},{name}", "hull,beam,class")
    with pytest.raises(ValueError, match="'hull' can be one, as one-hot"):
        read(content)
    dataset = read(content + b",1,punt\n", features=["hull", "beam"])
    assert (dataset.axis_names, dataset.skipped_lines) == (("hull = oak", "hull = red pine", "beam"), (14,))
    assert dataset.points[:2].tolist() == [[1, 0, POINTS[0][0]], [0, 1, POINTS[1][0]]]


def test_the_nine_largest_classes_can_be_kept():
    text = "a,b,kind\n" + "".join(
        f"{k}.5,{n}.25,c{k}\n" for k in range(150) for n in range(1 + 3 * (k >= 141))
    )
    dataset = read_table(find_table(text_cells(text)), Choices(group=True)).dataset
    sizes = dict(zip(dataset.class_names, np.bincount(dataset.labels), strict=True))
    assert sizes == {"all the rest": 141} | {f"c{k}": 4 for k in range(141, 150)}


@pytest.mark.parametrize(
    "names",
    [
        ("=a", "'=a", "-", "@b"),
        ("AA", "Aa", "NA", "label"),
        ("+1", "1.0", "−1", "１"),
        ('a,"b"', "'", "猫", "?"),
    ],
)
def test_what_is_exported_is_read_back_the_same(read, names):
    dataset = Dataset(np.array(POINTS) * [1, 0] + [0, 1.234], np.arange(12) % 4, names, ("=id", "class"))
    text = points_csv(SplitData.split(dataset, Recipe(TABLE)))
    assert ",=" not in text and not text.startswith("=")
    again = read(text.encode("utf-8-sig"))
    assert (labels_of(again), again.axis_names) == (labels_of(dataset), dataset.axis_names)
    assert_array_equal(again.points, dataset.points)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (KINDS["weka"][0] + b"elm,1,2,punt\n", "Line 21 is not valid ARFF: 'elm"),
        (KINDS["libsvm"][0] + b"1 2=3\n", "Line 13 is not valid LIBSVM"),
        (KINDS["libsvm"][0] + b"1 999999999:3\n", "more columns than the limit"),
        (old_workbook()[:900], "damaged"),
        (workbook(lambda _, sheet: sheet.cell(9000, 16000, 1)), "more cells than the limit"),
    ],
    ids=range(5),
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_mutations_of_every_kind_are_read_or_clearly_refused(read):
    rng, outcomes = random.Random(0), set()
    pieces = [
        b"",
        b",",
        b"'",
        b"\n",
        b"\t",
        b":",
        b"{",
        b"}",
        b"@",
        b"%",
        b"?",
        b"#",
        b"\0",
        b"e999",
        b"\xff",
    ]
    for content, _ in [*KINDS.values()] * 60:
        mutated = bytearray(content)
        for _ in range(rng.randint(1, 4)):
            at, piece = rng.randrange(len(mutated)), rng.choice(pieces)
            mutated[at : at + (len(piece) if len(content) > 2000 else rng.randint(0, 6))] = piece
        try:
            assert np.isfinite(read(bytes(mutated), features=rng.choice([None, "all", [0, 1]])).points).all()
            outcomes.add("read")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
