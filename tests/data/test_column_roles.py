"""What each column is taken for, on either side of the rule that decides it, and what a person is told."""

import re

import pytest

from explorer.data.tables.cells import Cells, Spelling
from explorer.data.tables.choices import Choices, TooFewNumbersError
from explorer.data.tables.classes import class_names, is_a_code_of
from explorer.data.tables.features import can_be_one_hot, counts_rows, plottable_columns, refuse_units
from explorer.data.tables.labels import default_label
from explorer.data.tables.notes import alternatives
from explorer.data.tables.reader import read_table
from explorer.data.tables.table import find_table
from explorer.messages import InputError


def table_of(columns, **source):
    """A table with these columns, by their names. Its first row is on line 2."""
    rows = [[str(cell) for cell in row] for row in zip(*columns.values(), strict=True)]
    return find_table(Cells(list(enumerate(rows, start=2)), header=list(columns), **source))


def column_of(cells, name="name", **source):
    return table_of({name: cells}, **source).columns[0]


def measured(count=12):
    """Two columns of measurements."""
    return {"a": [k + 0.5 for k in range(count)], "b": [k * k + 0.25 for k in range(count)]}


def cycle(values, count=12):
    values = list(values)
    return [values[k % len(values)] for k in range(count)]


def words(count):
    return [f"w{chr(97 + k // 26)}{chr(97 + k % 26)}" for k in range(count)]


TREES = ["oak"] * 6 + ["elm"] * 6


@pytest.mark.parametrize(
    ("cells", "is_numeric"),
    [
        ([1, 2, "a"], True),
        ([1, 2, "a", "b"], False),
        ([1, 2, 3, "a", "b"], True),
        ([1, 2, 3, "more", "more"], False),
        ([*range(9), "more", "more"], False),
        ([*range(10), "more", "more"], True),
        ([1, 2, 3, "K1"], True),
        ([1, 2, 3, "K1", "2K"], False),
        ([1, 2, 3, "K1", "b"], True),
        ([1.5, 2, 3, "V1", "V2"], False),
        ([1.5, 2, 3, "1 kg", "2 kg"], True),
        ([*range(148), "K1", "K2"], True),
        ([*range(147), "K1", "K2", "K3"], False),
    ],
)
def test_a_few_words_among_numbers_are_slips_unless_they_are_codes_or_recur(cells, is_numeric):
    assert column_of(cells).is_numeric is is_numeric


@pytest.mark.parametrize(
    ("cells", "spelling", "classes"),
    [
        (["Oak", "oak", "oak", "NA", "Null"], Spelling.TYPED, {"oak": "oak", "Oak": "oak"}),
        (
            ["red  oak", "e\u0301", "'=x"],
            Spelling.TYPED,
            {"red  oak": "red oak", "e\u0301": "é", "'=x": "=x"},
        ),
        (["é", "É"], Spelling.TYPED, {"é": "é", "É": "é"}),
        (["é", "É", "é  a", "NA"], Spelling.UNCERTAIN, {"é": "é", "É": "É", "é  a": "é  a"}),
        (["aé", "Aé", "éa", "éA"], Spelling.UNCERTAIN, {"aé": "aé", "Aé": "aé", "éa": "éa", "éA": "éA"}),
        (["a", "A", "NA"], Spelling.VERBATIM, {"a": "a", "A": "A", "NA": "NA"}),
        (["1", "+1", "1,0", "−0.0", "?"], Spelling.TYPED, {"1": "1", "+1": "1", "1,0": "1", "−0.0": "0"}),
    ],
)
def test_spellings_make_one_class_only_where_they_surely_mean_the_same(cells, spelling, classes):
    assert class_names(column_of(cells, spelling=spelling)) == classes


@pytest.mark.parametrize(
    ("codes", "labels", "is_a_code"),
    [
        ("1122", "aabb", True),
        ("1?1222", "aaabb?", True),
        ("1112", "aabb", False),
        ("112233", "aabbbb", False),
        ("1111", "aaaa", False),
        ("112", "aab", False),
        ([*range(100)] * 2, words(100) * 2, True),
        ([*range(101)] * 2, words(101) * 2, False),
    ],
)
def test_a_code_of_the_label_has_one_value_for_each_class(codes, labels, is_a_code):
    assert is_a_code_of(*table_of({"code": codes, "label": labels}).columns) is is_a_code


@pytest.mark.parametrize(("values", "can"), [(1, False), (2, True), (100, True), (101, False)])
def test_a_one_hot_column_has_2_to_100_values(values, can):
    assert can_be_one_hot(column_of(words(values))) is can


@pytest.mark.parametrize(
    ("cells", "counts"),
    [([7, 8, "", 9], True), ([7, 8], False), ([7, 8, 10], False), ([7, 8, "x"], False)],
)
def test_a_column_counts_rows_from_three_numbers_on(cells, counts):
    assert counts_rows(table_of({"n": cells, "other": "a" * len(cells)}).columns[0]) is counts


@pytest.mark.parametrize(
    "cells",
    [
        ["1.5 cm", "2 cm", "tall"],
        ["$1,5", "$2"],
        ["($1.5)", "$2", "-$3", "$ (4)"],
        ["<0.1", "<0.2"],
        [f"{k} cm" for k in range(11)],
    ],
)
def test_measurements_with_a_unit_are_refused(cells):
    with pytest.raises(InputError, match=f"'size' has a unit in its cells, as in '{re.escape(cells[0])}'"):
        refuse_units([column_of([1]), column_of(cells, "size")])


@pytest.mark.parametrize(
    "column",
    [
        column_of(["1.5 cm", "2 cm", "tall", "short"]),
        column_of(["1.5 cm", "2 kg"]),
        column_of(["$1.5", "€2"]),
        column_of([f"{k} cm" for k in range(10)]),
        column_of(["1.5 cm"], "id"),
        column_of(["1.5 cm"], text_columns=frozenset({0})),
    ],
)
def test_sizes_that_could_be_categories_are_not_refused(column):
    assert refuse_units([column]) is None


RISING = [10_001 + 7 * k for k in range(12)]
SHUFFLED = [100_001 + 7 * (5 * k % 12) for k in range(12)]


@pytest.mark.parametrize(
    ("name", "cells", "is_plotted"),
    [
        ("sample", RISING, False),
        ("sample", RISING[::-1], True),
        ("sample", SHUFFLED, False),
        ("Sample_code", SHUFFLED, False),
        ("income", SHUFFLED, True),
        ("sample", [100 * number for number in SHUFFLED], True),
        ("sample", [*SHUFFLED[:6], 1, 2, 3, 4, 5, 7], True),
        ("sample", [*SHUFFLED[:7], 1, 2, 3, 4, 5], False),
        ("sample", cycle(SHUFFLED[:11]), False),
        ("sample", cycle(SHUFFLED[:10]), True),
        ("sample", [*SHUFFLED[:5], *[""] * 7], False),
        ("sample", [*SHUFFLED[:4], *[""] * 8], True),
        ("sample", [*SHUFFLED[:11], 0.5], True),
        ("", cycle([3, 1, 2]), False),
        ("size", cycle([5, "5.0", "?"]), False),
        ("X", cycle([5]), True),
        ("size", [0] * 6 + [1] * 6, False),
        ("size", [0.5] * 6 + [1.5] * 6, True),
        ("y", [0] * 6 + [1] * 6, True),
    ],
)
def test_ids_constants_and_codes_of_the_label_are_not_plotted(name, cells, is_plotted):
    table = table_of({name: cells} | measured() | {"tree": TREES})
    first, *others, label = table.columns
    assert (first in plottable_columns([first, *others], label, table)) is is_plotted


def test_serial_numbers_are_taken_for_ids_only_in_the_first_column():
    table = table_of({"a": measured()["a"], "sample": SHUFFLED, "tree": TREES})
    *others, label = table.columns
    assert plottable_columns(others, label, table) == others


def label_and_rivals(columns, keep_case=False):
    table = table_of(columns)
    choice = default_label(table, table.columns, keep_case, axes_needed=2)
    return [column.name for column in (choice.column, *choice.rivals)]


COLOURS = cycle(["red", "blue"])
RATINGS = {"q1": cycle([1, 2, 3]), "q2": cycle([1, 1, 2, 3]), "q3": cycle([3, 2, 2, 1, 1])}


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        # Whole numbers need two rows to a value in the last column, and three elsewhere.
        ({"tree": TREES, "n": cycle(range(6))}, ["n", "tree"]),
        ({"tree": TREES, "n": cycle(range(7))}, ["tree"]),
        ({"n": cycle(["-1", "+2", 3, 4]), "tree": TREES}, ["tree", "n"]),
        ({"n": cycle(range(5)), "tree": TREES}, ["tree"]),
        ({"tree": TREES, "n": cycle([0.5, 1])}, ["tree"]),
        ({"tree": TREES, "n": cycle(["(1)", "(2)"])}, ["n", "tree"]),
        ({"tree": TREES, "n": [*cycle([1, 2], 11), "X1"]}, ["tree"]),
        # Words need to repeat once, to fill most rows, and to be 10 at most.
        ({"tree": TREES, "w": cycle(words(10))}, ["w", "tree"]),
        ({"tree": TREES, "w": cycle(words(11))}, ["tree"]),
        ({"tree": TREES, "w": [*words(7), *[""] * 5]}, ["tree"]),
        ({"tree": TREES, "w": [*cycle(words(6), 7), *[""] * 5]}, ["w", "tree"]),
        ({"tree": TREES, "w": [*COLOURS[:6], *[""] * 6]}, ["tree"]),
        # Names.
        ({"Species": TREES, "colour": COLOURS, "c": measured()["a"]}, ["Species"]),
        ({"Species": TREES, "colour": COLOURS}, ["Species", "colour"]),
        ({"Class": TREES, "Species": COLOURS, "c": measured()["a"]}, ["Class", "Species"]),
        ({"tree": TREES, "X": cycle([1, 2, 3]), "Y": cycle([1, 2])}, ["tree"]),
        ({"tree": TREES, "y": cycle([1, 2])}, ["y", "tree"]),
        ({"tree": TREES, "x": measured()["a"], "y": COLOURS}, ["y", "tree"]),
        ({"tree": TREES, "shop id": cycle([1, 2])}, ["tree", "shop id"]),
        ({"shop id": cycle([1, 2]), "tree": TREES}, ["tree"]),
        # Three columns on one scale are ratings, unless the scale is yes or no.
        (RATINGS | {"tree": TREES}, ["tree"]),
        (RATINGS | {"q3": cycle([1, 2, 4]), "tree": TREES}, ["tree", "q1", "q2", "q3"]),
        ({"p": cycle([0, 1]), "q": cycle([0, 1, 1]), "r": cycle([0, 1, 1, 1])}, ["r", "p", "q"]),
        # A column that numbers the classes gives way to their names.
        ({"colour": COLOURS, "tree": TREES, "n": [0] * 6 + [1] * 6}, ["tree", "colour"]),
        ({"tree": TREES, "árbol": ["roble"] * 6 + ["olmo"] * 6}, ["árbol"]),
    ],
)
def test_the_default_label_and_its_rivals(columns, chosen):
    assert label_and_rivals(measured() | columns) == chosen


@pytest.mark.parametrize(
    ("rows", "values", "chosen"),
    [(33, 11, ["tree", "w"]), (300, 100, ["tree", "w"]), (32, 11, ["tree"]), (303, 101, ["tree"])],
)
def test_a_last_column_with_too_many_classes_is_a_rival_if_they_could_be_grouped(rows, values, chosen):
    columns = measured(rows) | {"tree": cycle(["oak", "elm"], rows), "w": cycle(words(values), rows)}
    assert label_and_rivals(columns) == chosen


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"p": cycle([0, 1]), "q": cycle([1, 2, 3])}, ["tree"]),
        ({"a": measured()["a"], "p": cycle([0, 1]), "q": cycle([1, 2, 3])}, ["tree", "p"]),
        ({"p": cycle([0, 1])}, ["tree", "p"]),
    ],
)
def test_a_column_that_is_needed_as_an_axis_is_no_rival(columns, chosen):
    assert label_and_rivals(columns | {"tree": TREES}) == chosen


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"u": ["oak", "elm"], "v": ["red", "blue"], "n": [1, 2]}, "v"),
        ({"m": [3, 4], "n": [1, 2], "id": [5, 6]}, "n"),
        ({"u": ["oak", "oak"], "v": ["red", "red"], "a": [0.5, 1.5]}, "v"),
        ({"a": measured(33)["a"], "n": cycle(range(11), 33)}, "n"),
    ],
)
def test_with_no_candidate_the_likeliest_column_is_still_found(columns, label):
    assert label_and_rivals(columns) == [label]


@pytest.mark.parametrize("last", [cycle([0.5, 1.5]), range(12)])
def test_a_table_of_measurements_has_no_label(last):
    with pytest.raises(InputError, match="No column has 2 to 10"):
        label_and_rivals(measured() | {"c": last})


@pytest.mark.parametrize("cases", [cycle(["a", "A"]), ["a", "A"]])
def test_letter_case_makes_a_label_only_when_it_is_kept(cases):
    columns = {"n": cycle([1, 1, 2][-len(cases) :], len(cases)), "case": cases}
    assert label_and_rivals(columns)[0] == "n"
    assert label_and_rivals(columns, keep_case=True)[0] == "case"
    reading = read_table(table_of(measured(len(cases)) | columns), Choices(keep_case=True))
    assert [each.column.name for each in (*reading.features, reading.label)] == ["a", "b", "case"]


def dataset_of(columns, source=None, **choices):
    return read_table(table_of(columns, **(source or {})), Choices(**choices)).dataset


COUNTER = {"n": range(12)}


@pytest.mark.parametrize(
    ("columns", "choices", "axes"),
    [
        (COUNTER | measured(), {}, ("a", "b")),
        (COUNTER | {"a": measured()["a"]}, {}, ("n", "a")),
        (measured(), {"x": "b"}, ("b", "a")),
        (measured(), {"y": "a"}, ("b", "a")),
        (COUNTER | measured(), {"features": "all"}, ("a", "b")),
        (COUNTER, {"features": "all"}, ("n",)),
        (COUNTER | {"c": COLOURS}, {"features": "all"}, ("c = blue", "c = red")),
        (COUNTER | {"c": COLOURS, "w": words(12), "id": COLOURS, "t": TREES}, {}, ("c = blue", "c = red")),
        ({"t": TREES}, {}, ("t = elm", "t = oak")),
    ],
)
def test_the_features_that_are_left_open(columns, choices, axes):
    assert dataset_of(columns | {"label": TREES}, **choices).axis_names == axes


@pytest.mark.parametrize("choices", [{}, {"features": "all"}])
def test_every_number_in_our_own_export_is_a_feature(choices):
    columns = {"id": range(12), "constant": cycle([5]), "remark": COLOURS, "label": TREES}
    assert dataset_of(columns, {"is_our_export": True}, **choices).axis_names == ("id", "constant")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"x": "a", "y": "a"}, "three different columns"),
        ({"features": ["a"], "label": "a"}, "must all be different"),
        ({"features": ["a"], "x": "b"}, "either x and y, or features"),
        ({"features": ["a"], "y": "b"}, "either x and y, or features"),
        ({"features": []}, r"\bfeatures\b.*at least one column.*\[\]"),
        ({"x": "z"}, "to use as x[.]"),
        ({"y": "z"}, "to use as y[.]"),
        ({"label": "z"}, "to use as label[.]"),
        ({"features": ["z"]}, "to use as features[.]"),
        ({"x": "same"}, "'same' holds no numbers"),
        ({"features": ["same"]}, "'same' is text, and needs 2 to 100"),
        ({"label": "same"}, "'same' has only one class, 'oak'"),
        ({"label": "a", "features": ["b"]}, "'a' has more classes than the limit of 10"),
    ],
)
def test_choices_that_cannot_be_followed_are_refused(choices, cause):
    with pytest.raises(InputError, match=cause):
        dataset_of(measured() | {"same": cycle(["oak"]), "tree": TREES}, **choices)


@pytest.mark.parametrize("choices", [{}, {"x": "a"}, {"y": "a"}])
def test_one_measurement_beside_a_category_is_refused_with_a_way_out(choices):
    advice = r"'a', 'c', 'tree'.* could as well be 'c'.*Choose the features.*column 'c' can"
    with pytest.raises(TooFewNumbersError, match=advice) as refusal:
        dataset_of({"a": measured()["a"], "c": COLOURS, "tree": TREES}, **choices)
    assert refusal.value.way_out == ((1,) if choices else (0, 1))


def test_with_the_features_given_no_column_is_needed_as_an_axis_so_each_may_be_a_rival():
    table = table_of({"a": measured()["a"], "p": cycle([0, 1]), "tree": TREES})
    assert [column.name for column in read_table(table, Choices(features=["a"])).label.rivals] == ["p"]


def test_only_a_workbook_s_empty_column_is_blamed_on_its_formulas():
    with pytest.raises(InputError, match="only one class"):
        dataset_of(measured() | {"label": cycle(["oak"]), "empty": cycle([""])})
    with pytest.raises(InputError, match="only one class"):
        dataset_of(measured() | {"label": cycle(["oak"])}, {"has_unsaved_formulas": True})


def test_a_hundred_classes_are_read_if_only_ten_are_left_after_skipping():
    columns = measured(100) | {"label": words(100)}
    columns["a"][10:] = ["?"] * 90
    assert dataset_of(columns).class_names == tuple(words(10))


def test_the_ten_classes_that_are_left_after_skipping_and_grouping_are_read():
    columns = measured(22) | {"label": cycle(words(11), 21) + words(1)}
    grouped = dataset_of(columns, group=True).class_names
    assert set(grouped) == {*words(9), "all the rest"}
    columns["a"][10] = "?"
    assert dataset_of(columns).class_names == tuple(words(10))
    ten = measured(22) | {"label": cycle(words(10), 22)}
    assert dataset_of(ten, group=True).class_names == tuple(words(10))


def test_grouping_counts_every_spelling_of_a_class_and_skips_no_row():
    labels = [*words(120), *words(8), "Oak", "oak"]
    dataset = dataset_of(measured(130) | {"label": labels}, group=True)
    assert (set(dataset.class_names), len(dataset.labels)) == ({*words(8), "Oak", "all the rest"}, 130)
    kept = dataset_of(measured(2) | {"label": ["Oak", "oak"]}, group=True, keep_case=True)
    assert len(kept.class_names) == 2


@pytest.mark.parametrize(
    ("features", "note"),
    [
        (["a", "b"], "x is 'a', y is 'b' and the label is 'label'."),
        (["a", "b", "n"], "Features: 3, from 'a' to 'n'. The label is 'label'."),
        (["c"], "The column 'c' gives 2 one-hot features. The label is 'label'."),
        (
            ["a", "c"],
            "2 columns, from 'a' to 'c', give 3 features, as text is one-hot. The label is 'label'.",
        ),
    ],
)
def test_the_first_note_names_the_columns_that_were_used(features, note):
    columns = measured() | COUNTER | {"c": COLOURS, "label": TREES}
    assert dataset_of(columns, features=features).notes[0] == note


def test_the_notes_name_all_that_was_skipped_merged_or_doubtful():
    columns = {
        "a": [1.5, "?", 2.5, "oops", 3.5, 4.5, 5.5, 6.5],
        "c": ["red", "red", "red", "red", "blue", "rde", "blue", "red"],
        "ticket": [1, 2, 3, 4, 5, 6, "K7", "K8"],
        "label": ["oak", "oak", "Oak", "oak", "OAK", "elm", "ash", "oak"],
    }
    source = {"sheet": "Trees", "sheets": ("Notes", "Trees"), "encoding": "cp850"}
    assert dataset_of(columns, source, features=["a", "c"]).notes[2:] == (
        "The sheet is 'Trees'.",
        "The text was read as cp850.",
        "'ticket' is taken for text, because it holds values such as 'K7'.",
        "Labels that differ only in letter case were merged: OAK → oak, Oak → oak.",
        "Lines skipped for a missing or non-finite value (2): 3, 5.",
        "Line 5: 'oops' is not a number.",
        "Classes with only one point: 'ash', 'elm'.",
        "Values that only one row has: 'c = rde'.",
    )


def test_a_label_of_numbers_and_words_needs_no_note_and_only_three_bad_numbers_get_one():
    columns = measured() | {"label": cycle([2, 4, "more"])}
    columns["a"][:4] = words(4)
    notes = " ".join(dataset_of(columns).notes)
    assert (notes.count("is not a number"), notes.count("taken for text")) == (3, 0)


def test_ten_classes_in_the_last_column_are_one_rival_and_not_two():
    columns = measured(30) | {"tree": cycle(["oak", "elm"], 30), "shop id": cycle(words(10), 30)}
    assert label_and_rivals(columns) == ["tree", "shop id"]


def test_a_column_with_no_header_is_called_by_its_index():
    assert column_of([1], name="").title == "column 0"


def test_a_clean_table_has_nothing_else_to_be_told():
    source = {"sheet": "Trees", "sheets": ("Trees",), "encoding": "UTF-8"}
    assert len(dataset_of(measured() | {"label": TREES}, source).notes) == 1


@pytest.mark.parametrize(("skipped", "ending"), [(20, "20, 21."), (21, "20, 21, ….")])
def test_only_the_first_twenty_skipped_lines_are_listed(skipped, ending):
    columns = measured(30) | {"label": ["?"] * skipped + cycle(["oak", "elm"], 30 - skipped)}
    assert dataset_of(columns).notes[1].endswith(ending)


@pytest.mark.parametrize(("first", "warns"), [("7,8,ash", True), ("7,8,oak", False), ("7,?,ash", False)])
def test_a_first_line_with_a_label_of_its_own_may_have_been_a_header(read, first, warns):
    notes = read(f"{first}\n1.5,2,oak\n2.5,3,oak\n3.5,5,elm\n4.5,4,elm\n").notes
    assert ("Line 1 was read as data, not as a header." in notes) is warns


@pytest.mark.parametrize(
    ("names", "listed"),
    [("a", "'a'"), ("abc", "'a', 'b' or 'c'"), ("abcd", "'a', 'b' or one of 2 more columns")],
)
def test_a_long_list_of_rivals_is_cut_short(names, listed):
    assert alternatives(table_of({name: [1] for name in names}).columns, most=3) == listed


@pytest.mark.parametrize(("spellings", "chosen"), [(100, ["w", "tree"]), (101, ["tree"])])
def test_a_candidate_may_spell_its_classes_in_a_hundred_ways(spellings, chosen):
    cells = [f"{('red', 'old')[k % 2]}{' ' * (k + 1)}pine" for k in range(spellings)]
    columns = measured(202) | {"tree": cycle(TREES, 202), "w": cycle(cells, 202)}
    assert label_and_rivals(columns) == chosen


@pytest.mark.parametrize(
    ("cells", "example"),
    [
        (["tall", "1.5 cm", "2 cm"], "1.5 cm"),
        (["12.5%", "7%"], "12.5%"),
        (["0.5", "<0.1"], "<0.1"),
        (["1.5 cm", "2 cm", "tall", "short"], None),
        (["16 GB", "32 GB"], None),
        ([0.5, 2, 3, "1.5 cm"], None),
    ],
)
def test_a_column_of_measurements_is_not_passed_over_in_silence_for_its_units(cells, example):
    notes = dataset_of(measured() | {"size": cycle(cells), "label": TREES}).notes[1:]
    expected = f"'size' is taken for text, because it holds values such as '{example}'."
    assert list(notes) == ([expected] if example else [])


def test_numbers_in_brackets_name_classes_and_categories_as_they_are_written():
    columns = {"c": cycle(["(1)", "red", "blue"]), "label": cycle(["(1)", "(2)"])}
    dataset = dataset_of(measured() | columns, features=["a", "c"])
    assert (dataset.class_names, dataset.axis_names[1]) == (("(1)", "(2)"), "c = (1)")
    assert "negative" not in " ".join(dataset.notes)
