"""Tables of text alone, columns of mixed codes, and text whose encoding is a guess."""

import random

import pytest

from tests.data.boats import NAMES, POINTS, labels_of, table, workbook

ONE_HOT = [[1, 0, 1, 0, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1], [0, 1, 1, 0, 0]]
TEXT_TABLES = {
    "with a header": ("{hull},{sail},{name}", "hull,sail,boat"),
    "without one": ("{hull},{sail},{name}",),
    "below a title": ("{hull};{sail};{name}", "Boats of the harbour", "", "hull;sail;boat"),
    "with row numbers": ("{k},{hull},{sail},{name}", "n,hull,sail,boat"),
    "with a name for each row": ("B{k}\t{hull}\t{sail}\t{name}", "name\thull\tsail\tboat"),
}


@pytest.mark.parametrize("features", [None, "all"])
@pytest.mark.parametrize("kind", TEXT_TABLES)
def test_a_table_of_text_alone_is_one_hot(read, kind, features):
    dataset = read(table(*TEXT_TABLES[kind], sail=["gaff", "lug", "none"]), features=features)
    assert (dataset.points[:4].tolist(), labels_of(dataset)) == (ONE_HOT, NAMES)


@pytest.mark.parametrize("head", [(), ("hull,crew,boat",)])
def test_no_row_of_text_is_lost_above_the_first_number(read, head):
    dataset = read(table("{hull},{crew},{name}", *head, crew=["more", "more", "2", "4", "2", "4"]))
    assert (dataset.points.shape, labels_of(dataset)) == ((12, 5), NAMES)


def test_a_misspelt_value_of_a_one_hot_feature_is_pointed_out(read):
    dataset = read(table("{hull},{name}", "hull,class") + b"oak.,punt\n")
    assert dataset.notes[-1] == "Values that only one row has: 'hull = oak.'."


def test_a_row_of_text_with_an_extra_tab_and_a_gap_is_skipped(read):
    dataset = read(table("{hull}{tabs}{sail}\t{name}", "hull\tsail\tboat", sail="abc") + b"oak\t\t\tpunt\n")
    assert (labels_of(dataset), dataset.skipped_lines) == (NAMES, (14,))


def test_letters_that_happen_to_be_oranges_types_are_data(read):
    dataset = read(table("{a},{b},{c}", "cap,stalk,class", a="cs", b="nnd", c="cccd"))
    assert len(dataset.labels) == 12


def test_a_row_of_text_with_too_many_cells_is_refused(read):
    with pytest.raises(ValueError, match="Line 14 has 4 cells where 3"):
        read(table("{hull},{k}th,{name}", "hull,place,boat") + b"oak,red,1st,punt\n")


@pytest.mark.parametrize("row", ["{x} m,{y} m,{hull},{name}", "${x},{y}%,{hull},{name}"])
def test_numbers_with_units_are_not_taken_for_categories(read, row):
    with pytest.raises(ValueError, match="'beam' has a unit in its cells"):
        read(table(row, "beam,draught,hull,boat"))


def test_a_sheet_of_text_is_preferred_to_an_empty_one(read):
    def change(book, sheet):
        for row in range(2, 14):
            sheet.cell(row, 1, ("wide", "narrow")[row % 2])
            sheet.cell(row, 2, ("deep", "deep", "shallow")[row % 3])
        book.create_sheet("Cover", 0).append(["Read me"])
        book.create_sheet("Empty")

    assert labels_of(read(workbook(change))) == NAMES


@pytest.mark.parametrize("tags", [["608", "KX 331", "575", "784"], ["250.1", "V57", "414", "38.9"]])
def test_a_column_of_mixed_codes_is_text_and_costs_no_rows(read, tags):
    content = table("{tag}{k},{x},{y},{name}", "tag,beam,draught,class", tag=tags)
    for features in (None, "all"):
        dataset = read(content, features=features)
        assert dataset.points.tolist() == POINTS
        assert "'tag' is taken for text" in dataset.notes[1]


def test_a_slip_among_whole_numbers_costs_only_its_row(read):
    dataset = read(table("1{k}3,{y},{name}", "crew,draught,boat") + b"1O,2.5,punt\n")
    assert (dataset.axis_names, dataset.skipped_lines) == (("crew", "draught"), (14,))


def test_only_a_guessed_encoding_is_called_a_guess(read):
    text = table("{x},{y},{name}", "tamaño,peso,barco").decode()
    assert "encoding cp1252 is a guess" in read(text.encode("cp1252")).notes[1]
    assert read(text.encode("cp1252"), encoding="cp1252").notes[1] == "The text was read as cp1252."
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert len(read(text.encode(encoding)).notes) == 1


def test_a_guessed_encoding_never_merges_two_classes(read):
    # Read as Windows-1252, each pair differs only in letter case, or in where a no-break space is.
    pairs = [(b"\xba\xce", b"\xba\xee"), (b"\x86A", b"\x86a"), (b"\xa0\xb0", b"\xb0\xa0")]
    rng = random.Random(0)
    for _ in range(60):
        lead, trail = rng.randrange(0x82, 0xFE), rng.choice([*range(0x41, 0x5B), *range(0xC0, 0xDF)])
        pairs.append((bytes([lead, trail]), bytes([lead, trail + 0x20])))
    for first, second in pairs:
        rows = b"".join(b"1.5,2.5,%b\n" % name for name in (first, second, b"\x86\xb4"))
        assert len(read(b"x,y,label\n" + rows * 3).class_names) == 3


def test_a_plain_capital_is_merged_under_any_encoding(read):
    content = table("{x},{y},{kind}", kind=["pájaro", "gato", "pájaro", "Pájaro"]).decode().encode("cp1252")
    assert read(content).class_names == ("gato", "pájaro")
