"""Finding the header among a file's first rows, which may also hold titles, counts or nothing but data."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from explorer.data.tables.cells import SAMPLE_SIZE, Row, count_filled, evenly_sampled, recurring_places
from explorer.data.tables.names import is_a_label_name
from explorer.data.tables.numbers import count_numbers, is_missing, is_number

# With numbers in fewer of its rows than this, a table is one of text.
_SMALLEST_SHARE_OF_NUMERIC_ROWS = 0.2
# Files that were joined have their header again, but a row that is more common than this is data.
_LARGEST_SHARE_OF_HEADERS = 0.1


class HeaderAndBody(NamedTuple):
    """The columns' names, of which there may be none, and the rows of data."""

    header: list[str]
    body: list[Row]


def find_header(rows: list[Row]) -> HeaderAndBody:
    """Split rows into the header and the body, leaving out whatever stands above the header."""
    if not rows:
        return HeaderAndBody([], [])
    if _begins_with_counts(rows):
        rows = rows[1:]
    if numeric_columns := _numeric_columns(rows):
        header, body = _split_numeric_table(rows, numeric_columns)
    else:
        header, body = _split_text_table(rows)
    if header and body:
        header = _aligned(header, body)
    return HeaderAndBody(header, body)


def width(cells: list[str]) -> int:
    """The length of a row without the empty cells at its end."""
    length = len(cells)
    while length > 0 and not cells[length - 1]:
        length -= 1
    return length


def usual_width(body: list[Row]) -> int:
    """The most common width among the first rows. If some of them hold numbers, only those count."""
    return _most_common_width(_with_numbers(body) or body)


def _with_numbers(rows: list[Row]) -> list[Row]:
    """Those of the first rows that hold a number. A remark has none, nor has the header of a joined file."""
    return [(line, cells) for line, cells in rows[:SAMPLE_SIZE] if any(map(is_number, cells))]


def _most_common_width(rows: list[Row]) -> int:
    widths = Counter(width(cells) for _, cells in rows[:SAMPLE_SIZE])
    return max(widths, key=lambda each: widths[each])


def _count_values(cells: list[str], rows: list[Row]) -> int:
    """How many of a row's cells are more like values than names: they recur, or stand for a missing value."""
    missing = {index for index, cell in enumerate(cells) if cell and is_missing(cell)}
    return len(missing | recurring_places(cells, rows))


def _is_mostly_values(cells: list[str], rows: list[Row]) -> bool:
    return _count_values(cells, rows) > count_filled(cells) / 2


def _below(rows: list[Row], header_index: int) -> HeaderAndBody:
    """The split that makes the row at `header_index` the header."""
    _, header = rows[header_index]
    return HeaderAndBody(header, rows[header_index + 1 :])


def _begins_with_counts(rows: list[Row]) -> bool:
    """Whether the first row gives the numbers of rows and of columns, and then perhaps the classes' names."""
    _, first_row = rows[0]
    if len(rows) < 3 or first_row[0] != str(len(rows) - 1):
        return False
    counts = [cell for cell in first_row if cell]
    others = [cells for _, cells in rows[1:SAMPLE_SIZE]]
    columns = width(others[-1])
    # The number of columns may or may not include the label.
    if len(counts) > 1 and counts[1] not in (str(columns), str(columns - 1)):
        return False
    is_like_the_others = (
        len(counts) == columns
        and all(map(is_number, counts))
        and all(cells[0].isdecimal() for cells in others)
    )
    return not is_like_the_others


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The indices of the columns that hold a number in most of the rows that have any."""
    sample = [cells for _, cells in evenly_sampled(rows) if any(map(is_number, cells))]
    # An even sample of a long table has at least half of the full size.
    rows_sampled = min(len(rows), SAMPLE_SIZE / 2)
    if len(sample) < _SMALLEST_SHARE_OF_NUMERIC_ROWS * rows_sampled:
        return []
    columns = zip_longest(*sample, fillvalue="")
    return [index for index, cells in enumerate(columns) if count_numbers(cells) > len(sample) / 2]


def _split_text_table(rows: list[Row]) -> HeaderAndBody:
    """Split a table without numbers, in which only repetition tells data from names."""
    # A title has one cell. The lower half of the table shows whether its rows have more.
    fewest_cells = min(2, _most_common_width(rows[len(rows) // 2 :]))
    start = next((k for k, (_, cells) in enumerate(rows) if count_filled(cells) >= fewest_cells), 0)
    _, first_row = rows[start]
    copies = [cells for _, cells in rows[start + 1 :]].count(first_row)
    is_common = copies > max(1, _LARGEST_SHARE_OF_HEADERS * len(rows))
    if is_common or _is_mostly_values(first_row, rows[start:]):
        return HeaderAndBody([], rows[start:])
    return _below(rows, start)


class _Tally(NamedTuple):
    """How many numbers and how many words a row has in the table's numeric columns."""

    numbers: int
    words: int


def _tally(cells: list[str], numeric_columns: list[int]) -> _Tally:
    present = [cells[k] for k in numeric_columns if k < len(cells) and not is_missing(cells[k])]
    numbers = count_numbers(present)
    return _Tally(numbers, words=len(present) - numbers)


def _split_numeric_table(rows: list[Row], numeric_columns: list[int]) -> HeaderAndBody:
    """Split a table with numbers, whose header has words where the rows below it have numbers."""
    start = _first_row_of_data(rows, _first_row_of_numbers(rows, numeric_columns))
    if _begins_with_a_numeric_header(rows[start:]):
        return _below(rows, start)
    examples = _with_numbers(rows[start:])
    header_index = _best_header_above(start, rows, examples, numeric_columns)
    if header_index is not None:
        return _below(rows, header_index)
    # There is no header. The data may begin earlier, with rows in which some numbers are missing.
    for index, (_, cells) in enumerate(rows[:start]):
        if _tally(cells, numeric_columns).numbers or _is_data(cells, examples, numeric_columns):
            return HeaderAndBody([], rows[index:])
    return HeaderAndBody([], rows[start:])


def _is_data(cells: list[str], examples: list[Row], numeric_columns: list[int]) -> bool:
    """Whether a row with few numbers or none is data all the same, as ?,?,oak and unknown,unknown,oak are."""
    if _is_mostly_values(cells, examples):
        return True
    # One word in the place of every number is a code for a missing value. Names would differ.
    words = [cells[k] for k in numeric_columns if k < len(cells) and cells[k] and not is_number(cells[k])]
    return len(words) > 1 and len(set(words)) == 1 and not any(map(is_a_label_name, cells))


def _first_row_of_numbers(rows: list[Row], numeric_columns: list[int]) -> int:
    """The index of the first row that is surely data, or the number of rows if none is."""
    enough = min(2, len(numeric_columns))
    for index, (_, cells) in enumerate(rows):
        tally = _tally(cells, numeric_columns)
        is_a_comment = cells[0].startswith("# ")
        if tally.numbers >= enough and tally.numbers > tally.words and not is_a_comment:
            return index
    return len(rows)


def _first_row_of_data(rows: list[Row], first_with_numbers: int) -> int:
    """The index at which the data begins. That is above the numbers if a column starts with codes like K7.

    Such rows give themselves away by having a word, such as a label, that comes again in its column below.
    """
    below = [cells for _, cells in _with_numbers(rows[first_with_numbers:])]
    values = {(place, cell) for cells in below for place, cell in enumerate(cells)}
    alike = [
        index
        for index, (_, cells) in enumerate(rows[:first_with_numbers])
        if _has_a_word_among(cells, values) and width(cells) == width(below[0])
    ]
    # One such row could still be the header.
    return alike[0] if len(alike) > 1 else first_with_numbers


def _has_a_word_among(cells: list[str], values: set[tuple[int, str]]) -> bool:
    """Whether a row has a word that is one of the `values`, each of which is a column's index and a cell."""
    shared = values.intersection(enumerate(cells))
    return any(not is_number(cell) and not is_missing(cell) for _, cell in shared)


def _begins_with_a_numeric_header(rows: list[Row]) -> bool:
    """Whether the first row is a header although it has numbers: pandas's 0,1,2, or 2023,2024,label."""
    if len(rows) < 2:
        return False
    _, first_row = rows[0]
    cells_below = {cell for _, cells in rows[1:SAMPLE_SIZE] for cell in cells}
    # pandas leaves the cell above its index empty.
    names = first_row[1:] if first_row[0] == "" else first_row
    # A column that was added to such a frame, as in 0,1,2,y, has a word that the rows below do not.
    if len(names) > 2 and names[-1] and not is_number(names[-1]) and names[-1] not in cells_below:
        has_fractions = any(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in cells_below)
        if has_fractions and names[:-1] == [str(index) for index in range(len(names) - 1)]:
            return True
    if names == [str(index) for index in range(len(names))]:
        return not all(cell.lstrip("-").isdecimal() for cell in cells_below)
    return any(is_a_label_name(cell) and cell not in cells_below for cell in first_row)


def _best_header_above(
    start: int, rows: list[Row], examples: list[Row], numeric_columns: list[int]
) -> int | None:
    """The index of the row of words above `start` that is most nearly as wide as the data, if any is."""
    data_cells = count_filled(rows[start][1]) if start < len(rows) else 0
    misfits = {}
    for index, (_, cells) in enumerate(rows[:start]):
        tally = _tally(cells, numeric_columns)
        is_wide_enough = count_filled(cells) >= max(2, data_cells / 2)
        if tally.words > tally.numbers and is_wide_enough and not _is_data(cells, examples, numeric_columns):
            misfits[index] = (_misfit(cells, data_cells), _count_values(cells, examples))
    # Of rows that fit equally well, the one least like data is taken, and of those the lowest.
    return min(reversed(misfits), key=lambda index: misfits[index], default=None)


def _misfit(header: list[str], data_cells: int) -> int:
    """By how many cells a possible header differs from the rows of data."""
    difference = abs(count_filled(header) - data_cells)
    # An index with no name, or numpy's comment sign, explains a difference of one.
    if header[0] in ("", "#"):
        return max(difference - 1, 0)
    return difference


def _aligned(header: list[str], body: list[Row]) -> list[str]:
    """The header without numpy's comment sign, and with each name above its own column."""
    columns = usual_width(body)
    if header[0] == "#":
        # On its own, the sign may also be the name of a column of row numbers.
        if len(header) > columns:
            header = header[1:]
    elif header[0].startswith("#"):
        header = [header[0].lstrip("# "), *header[1:]]
    if header and len(header) == columns - 1 and _has_row_names(body):
        return ["", *header]
    return header


def _has_row_names(body: list[Row]) -> bool:
    """Whether each row begins with a name or a number of its own, for which R and pandas write no header."""
    firsts = [cells[0] for _, cells in body]
    if len(set(firsts)) < len(firsts):
        return False
    counts_up = all(map(str.isdecimal, firsts)) and firsts[:2] in (["0", "1"], ["1", "2"])
    return counts_up or not any(map(is_number, firsts))
