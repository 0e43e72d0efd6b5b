"""Which of a file's first rows is the header, and which rows cannot be trusted to be in their columns."""

import pytest

from explorer.data.tables.header import usual_width, width
from explorer.data.tables.sources import text_cells
from explorer.data.tables.table import find_table
from explorer.messages import InputError

BODY = ["1.5,2.5,oak", "3.5,4.5,elm", "5.5,6.5,oak"]
WHOLE = ["7,8,1", "5,6,0", "3,4,1"]
WORDS = ["red,oak", "red,elm", "blue,oak", "blue,elm"]
NO_NAMES = ",,"


def table_of(lines, separator=","):
    return find_table(text_cells("\n".join(lines), separator))


def rows_of(table):
    return [",".join(row) for row in zip(*(column.cells for column in table.columns), strict=True)]


@pytest.mark.parametrize(
    ("head", "body", "names"),
    [
        # Counts of rows and columns, with or without the label's.
        (["3"], BODY, NO_NAMES),
        (["3,2"], BODY, NO_NAMES),
        (["3,3,,"], WHOLE, NO_NAMES),
        (["3,2,oak,elm"], BODY, NO_NAMES),
        (["3,2,oak"], WHOLE, NO_NAMES),
        (["3,2,1"], BODY, NO_NAMES),
        (["2,2"], BODY[:2], NO_NAMES),
        ([], ["3,2,1", *WHOLE], NO_NAMES),
        ([], ["3,9,oak", *BODY], NO_NAMES),
        ([], ["3,9,", *BODY], NO_NAMES),
        ([], ["3,2,1", "7,8.5,1", *WHOLE[1:]], NO_NAMES),
        (["3,2,1"], ["7.5,8,1", *WHOLE[1:]], NO_NAMES),
        (["3,3"], ["1.5,2.5,", "3.5,4.5,", BODY[0]], NO_NAMES),
        ([], ["1,2,oak", BODY[0]], NO_NAMES),
        # Titles, remarks and units.
        (["Trees,of the park", "a,b,c"], BODY, "a,b,c"),
        (["a,b,c"], ["in metres,roughly,", *BODY], "a,b,c"),
        (["a,b,c", "d,e,f"], BODY, "d,e,f"),
        (["Trees"], BODY, NO_NAMES),
        (["# 12,34,56", "a,b,c"], BODY, "a,b,c"),
        (["# sizes,12,34", "a,b,c"], ["p,1.5,2.5", "q,3.5,4.5"], "a,b,c"),
        (["Run,7,8,done", "a,b,c,d"], ["1,2,3,4", "5,6,7,8"], "a,b,c,d"),
        (["a,b,c,d"], [",,e,f", "1,2,3,oak", "5,6,7,elm"], "a,b,c,d"),
        ([], ["# oak,1", "# elm,2"], ","),
        (["Year,2024,", "a,b,c"], BODY, "a,b,c"),
        ([",b,c"], ["d,e,", *BODY], ",b,c"),
        (["a,b,c", ",e,f"], BODY, ",e,f"),
        (["a,b,c", "#,d,e,f"], BODY, "d,e,f"),
        (["Trees,of the park"], ["1,2,3,4,oak", "5,6,7,8,elm"], ",,,,"),
        (["a,b,,"], ["1,2,3,oak", "5,6,7,elm"], "a,b,,"),
        # A first row with gaps is still data.
        ([], ["?,2.5,ash", *BODY], NO_NAMES),
        ([], [",,oak", *BODY], NO_NAMES),
        ([], ["oops,2.5,ash", *BODY], NO_NAMES),
        ([], ["?,?,oak", *BODY], NO_NAMES),
        ([], ["?,?,ash", *BODY], NO_NAMES),
        ([], ["NA,NA,NA", *BODY], NO_NAMES),
        ([], ["lost,?,oak", *BODY], NO_NAMES),
        ([], ["lost,lost,ash", *BODY], NO_NAMES),
        ([], ["lost,lost,1", *WHOLE], NO_NAMES),
        ([], ["lost,,lost,ash", "1,2,3,oak", "5,6,7,elm"], ",,,"),
        ([], ["?,oak", *WORDS], ","),
        (["Trees"], ["?,?,oak", *BODY], NO_NAMES),
        (["a,b,c"], ["lost,lost,ash", *BODY], "a,b,c"),
        (["a,b,c"], ["lost,?,ash", *BODY], "a,b,c"),
        (["a,b,c"], ["<1,<2,oak", *BODY], "a,b,c"),
        # Names that only look like gaps.
        (["K,Na,c"], BODY, "K,Na,c"),
        (["size,size,label"], BODY, "size,size,label"),
        (["a,a,b,c"], ["1,2,3,oak", "5,6,7,elm"], "a,a,b,c"),
        # Numbers as names.
        (["0,1,2"], ["3,4,X1", "5,6,X2"], "0,1,2"),
        (["0,1,2"], BODY, "0,1,2"),
        (["0,1,y"], BODY, "0,1,y"),
        ([",0,1,y"], [f"{k},{row}" for k, row in enumerate(BODY)], ",0,1,y"),
        (["2023,2024,Label"], BODY[:1], "2023,2024,Label"),
        ([], ["0,1,2", "-7,8,1", *WHOLE], NO_NAMES),
        ([], ["0,1,oak", *BODY], NO_NAMES),
        ([], ["0,1,ash", "-2,3,oak", "4,5,elm"], NO_NAMES),
        ([], ["0,1,7", *BODY], NO_NAMES),
        ([], ["0,1,", *BODY], NO_NAMES),
        ([], ["0,2,ash", *BODY], NO_NAMES),
        ([], ["0,ash", "1.5,oak", "2.5,elm"], ","),
        ([], ["1,2,target", "3,4,target", *BODY], NO_NAMES),
        # numpy's comment sign, and names for the rows.
        (["#a,b,c"], BODY, "a,b,c"),
        (["# X,b,c"], BODY, "X,b,c"),
        (["#,b,c"], BODY, "#,b,c"),
        (["a,b"], ["p,1.5,2.5", "q,3.5,4.5"], ",a,b"),
        (["a,b"], ["0,1.5,2.5", "1,3.5,4.5"], ",a,b"),
        (["a,b"], ["1,1.5,2.5", "2,3.5,4.5"], ",a,b"),
        # Codes above the only row with a number.
        ([], ["K1,oak", "K2,oak", "3,oak"], ","),
        # Words alone.
        ([], ["red,oak", "blue,elm"] * 3, ","),
        (["colour,tree"], WORDS, "colour,tree"),
        (["Trees,", "colour,tree"], WORDS, "colour,tree"),
        (["Trees"], WORDS, ","),
        (["colour,tree,"], [f"{row},old" for row in WORDS], "colour,tree,"),
        ([",tree"], [",oak", ",elm", ",oak"], ",tree"),
        (["tree"], ["oak", "elm", "oak"], "tree"),
        (["colour,tree"], [*WORDS, *WORDS, "7,oak"], "colour,tree"),
    ],
)
def test_the_header_is_found_and_every_row_of_data_is_kept(head, body, names):
    table = table_of([*head, *body])
    assert ",".join(column.header for column in table.columns) == names
    assert rows_of(table) == body
    assert table.has_header == bool(names.strip(","))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["a,b", *BODY], "names 2 columns, but line 2 has 3 cells"),
        (["a,b", "p,1,2", "p,3,4"], "names 2 columns"),
        (["a,b", "7,1,2", "8,3,4"], "names 2 columns"),
        (["a,b", "0,7,2", "1,3,4", "2.5,5,6"], "names 2 columns"),
        (["a,b", BODY[0]], "Line 2 has 3 cells where 2 are expected"),
        ([*BODY, "1,2,red,oak,"], "Line 4 has 4 cells where 3 are expected"),
        (["colour,tree", *WORDS, "dark,red,oak"], "Line 6 has 3 cells where 2 are expected"),
        (["age,tree", "1,oak", "2,elm", "3,red,oak"], "Line 4 has 3 cells where 2 are expected"),
        (["a,b,c"], "no rows of data"),
        ([], "no rows of data"),
    ],
)
def test_a_row_with_cells_that_no_column_could_hold_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        table_of(lines)


def test_a_remark_among_the_numbers_may_be_long_but_hides_no_later_fault():
    lines = ["a,b,c", *BODY, "measured,in,May,2024", "1,2,oak,,"]
    assert table_of(lines).lines == [2, 3, 4, 5, 6]
    with pytest.raises(InputError, match="Line 7"):
        table_of([*lines, "1,2,red,oak"])


def test_a_long_table_with_numbers_in_only_a_few_rows_is_one_of_words():
    rows = [f"K{k},oak" for k in range(269)] + [f"{k},elm" for k in range(29)]
    assert rows_of(table_of(["ticket,tree", *rows])) == rows


@pytest.mark.parametrize("head", [[], ["name,ticket,tree"], ["Trees", "name,ticket,tree"]])
@pytest.mark.parametrize("codes", [2, 6])
def test_rows_with_codes_above_the_first_row_with_a_number_are_data(head, codes):
    tickets = [f"K{k}" if k < codes else str(k) for k in range(12)]
    rows = [f"n{k},{ticket},{('oak', 'elm')[k % 2]}" for k, ticket in enumerate(tickets)]
    table = table_of([*head, *rows])
    assert (rows_of(table), table.has_header) == (rows, bool(head))


def test_titles_whose_empty_cells_come_again_below_are_not_data():
    body = ["1.5,,2.5,oak", "3.5,,4.5,elm"]
    assert rows_of(table_of(["Trees,,,2024", "a,,b,c", *body])) == body


def test_a_header_may_have_one_of_its_column_s_values_as_a_name():
    assert rows_of(table_of(["a,b,oak", *BODY])) == BODY


def test_words_between_spaces_do_not_set_the_width_of_a_table_of_numbers():
    lines = ["1 2 oak", "3 4 elm", *["these were measured later"] * 3]
    assert usual_width(text_cells("\n".join(lines), " ").rows) == 3
    assert [width(cells) for cells in ([], ["", ""], ["a", ""])] == [0, 0, 1]


def test_a_short_row_is_emptied_only_between_spaces():
    lines = [*BODY, "7.5,8.5"]
    assert rows_of(table_of(lines))[-1] == "7.5,8.5,"
    assert rows_of(table_of([line.replace(",", " ") for line in lines], " ")) == [*BODY, ",,"]


def test_a_long_table_keeps_its_rows_in_order_and_its_short_rows_in_step():
    body = [f"{k},{k}.5" for k in range(301)]
    table = table_of(["first  name,b,c", *body])
    assert [column.name for column in table.columns] == ["first name", "b", "c"]
    assert rows_of(table) == [f"{row}," for row in body]
    assert table.source.rows == []


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("1,234;2;oak", {","}),
        ("1,234\t2\toak", set()),
        ("1.234;2;oak", set()),
        ("1,234;2.5;oak", {"."}),
        ("1;2;oak\n3;4;elm\n5;6;7,5", set()),
    ],
)
def test_semicolons_suggest_decimal_commas_unless_the_numbers_say_otherwise(text, marks):
    assert table_of([text], ";" if ";" in text else "\t").decimal_marks == marks


@pytest.mark.parametrize(("with_numbers", "header"), [(29, "a"), (30, "e")])
def test_of_two_rows_of_names_a_table_of_words_takes_the_upper_and_one_of_numbers_the_lower(
    with_numbers, header
):
    rows = [f"{k},oak" if k < with_numbers else f"K{k},oak" for k in range(297)]
    assert table_of(["a,b", "e,f", *rows]).columns[0].header == header


@pytest.mark.parametrize(("with_numbers", "has_header"), [(3, False), (4, True)])
def test_words_are_names_above_columns_with_numbers_in_more_than_half_of_the_rows(with_numbers, has_header):
    rows = [f"{k},1.5,2.5" if k < with_numbers else f"{k},p{k},q{k}" for k in range(5)]
    assert table_of(["2024,b,c", *rows]).has_header is has_header


@pytest.mark.parametrize(
    ("copies", "rows", "has_header"), [(1, 6, True), (2, 19, False), (2, 20, True), (3, 20, False)]
)
@pytest.mark.parametrize("title", [[], ["Trees"]])
def test_a_first_row_of_words_is_data_if_it_comes_again_in_over_a_tenth_of_the_rows(
    title, copies, rows, has_header
):
    lines = [*title, *["pink,ash"] * (1 + copies), *WORDS * 5][:rows]
    assert table_of(lines).has_header is has_header


@pytest.mark.parametrize(
    ("header", "row", "is_emptied"),
    [
        ("a,b,c", "a,b,c", True),
        ("a,b,c", "A,b,c", True),
        ("a,b,c,", "a,b,c", True),
        ("a,b,c", "a,b", False),
        ("a,b,c", "1,2,c", False),
        ("a,b,c,d", "1,2,c,d", False),
        ("a,b,,c", "1,2,,c", False),
        ("0,1,2", "0,1,2", False),
    ],
)
def test_a_row_that_repeats_the_header_is_emptied(header, row, is_emptied):
    assert (rows_of(table_of([header, *BODY, row]))[-1].strip(",") == "") is is_emptied


@pytest.mark.parametrize("labels", [("oak", "elm"), ("0", "1")])
def test_three_files_that_were_joined_give_all_their_rows_and_no_class_for_their_header(read, labels):
    dataset = read("a,b,c\n1.5,2.5,{}\n3.5,4.5,{}\n".format(*labels) * 3)
    assert (len(dataset.points), dataset.skipped_lines) == (6, (4, 7))
    assert dataset.class_names == tuple(sorted(labels))


def test_a_rare_class_that_has_its_column_s_name_is_kept(read):
    dataset = read("a,b,spam\n" + "1.5,2.5,ham\n2.5,3.5,ham\n" * 10 + "3.5,4.5,spam\n")
    assert (dataset.class_names, dataset.skipped_lines) == (("ham", "spam"), ())


@pytest.mark.parametrize(
    ("head", "notes"),
    [
        (["a,b,c"], []),
        (["K,Na,c"], []),
        (["0,1,2", "0,1,oak"], []),
        (["?,?,oak"], ["Lines skipped for a missing or non-finite value (1): 1."]),
        (
            ["lost,lost,oak"],
            ["Lines skipped for a missing or non-finite value (1): 1.", "Line 1: 'lost' is not a number."],
        ),
        ([",,ash"], ["Lines left out above the table (1): 1."]),
        (["6,2,oak"], ["Lines left out above the table (1): 1."]),
        (["Trees", "", "of the park", "a,b,c"], ["Lines left out above the table (2): 1, 3."]),
        (["unk,?,ash"], ["Line 1 was read as the header. If it is data, add a line of names above it."]),
        (["", "<1,<2,oak"], ["Line 2 was read as the header. If it is data, add a line of names above it."]),
    ],
)
def test_no_line_at_the_top_that_could_be_data_is_lost_without_a_note(read, head, notes):
    assert list(read("\n".join([*head, *BODY, *BODY])).notes[1:]) == notes


def test_joined_tables_of_words_may_each_have_a_byte_order_mark(read):
    dataset = read("\n".join(['\ufeff"colour",tree', *WORDS, ""]) * 2)
    assert (dataset.axis_names, dataset.skipped_lines) == (("colour = blue", "colour = red"), (6,))
