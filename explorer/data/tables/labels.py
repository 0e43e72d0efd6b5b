"""Which column is the label, when neither a person nor the file has said.

A *candidate* is a column that could be the label: it has 2 to 10 different values, which are words or whole
numbers, and they repeat. A candidate with a telling name is the label, and otherwise the last one is.
The other candidates are its *rivals*, and a person is told about them.
"""

from collections import Counter
from dataclasses import dataclass

from explorer.data.tables.classes import MANY, distinct_classes, is_a_code_of
from explorer.data.tables.column import Column
from explorer.data.tables.features import plottable_columns
from explorer.data.tables.names import LABEL_NAMES, OUTCOME_NAMES
from explorer.data.tables.table import Table
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import InputError

# A small table has few values in any column. Whole numbers pass for classes with this many rows to a value.
_ROWS_PER_CLASS = 3
_ROWS_PER_CLASS_IN_LAST_COLUMN = 2
# So many columns on the same scale, such as 1 to 5, are ratings.
_FEWEST_RATING_COLUMNS = 3


@dataclass(frozen=True)
class LabelChoice:
    """The label's column, and the columns that could as well have been the label."""

    column: Column
    rivals: tuple[Column, ...] = ()


def default_label(table: Table, free: list[Column], keep_case: bool, axes_needed: int) -> LabelChoice:
    """Choose the label among the `free` columns, of which `axes_needed` are still wanted for x and y."""
    columns = [column for column in free if column.index not in table.source.ignored]
    filled = [column for column in columns if column.sample]
    candidates = _candidates(filled, keep_case)
    likely = _likely(candidates)
    named = _named_label(columns, candidates)
    label = named or _last_of(likely or candidates) or _last_resort(filled, keep_case)

    # A table's last column is where a label is expected, so it is a rival even if it is unlikely.
    rivals = [column for column in candidates if column in likely or column is filled[-1]]
    if not named and _has_too_many_classes(filled[-1]):
        rivals.append(filled[-1])
    rivals = [column for column in rivals if column is not label and not is_a_code_of(column, label)]
    if named and not any(column is filled[-1] or _has_a_telling_name(column) for column in rivals):
        return LabelChoice(label)
    if any(column.is_numeric for column in rivals):
        plottable = plottable_columns([column for column in columns if column is not label], label, table)
        rivals = _without_needed_axes(rivals, plottable, axes_needed)
    return LabelChoice(label, tuple(rivals))


def _candidates(columns: list[Column], keep_case: bool) -> list[Column]:
    has_an_x = any(column.header.lower() == "x" for column in columns)
    candidates = []
    for column in columns:
        name = column.header.lower()
        # A column called y is often the label, but beside one called x it is an axis.
        if column.is_numeric and has_an_x and name in ("x", "y"):
            continue
        if _has_few_values(column, keep_case) and _repeats(column, is_last=column is columns[-1]):
            candidates.append(column)
    return candidates


def _has_few_values(column: Column, keep_case: bool) -> bool:
    """Whether the column holds 2 to 10 different words or whole numbers."""
    # The sample rules out most columns of measurements without counting all their cells.
    if len(set(column.sample)) > MANY:
        return False
    names = distinct_classes(column, keep_case)
    if column.is_numeric and not all(name.strip("+-()").isdecimal() for name in names):
        return False
    return MIN_CLASSES <= len(names) <= MAX_SHOWN_CLASSES


def _repeats(column: Column, is_last: bool = False) -> bool:
    """Whether its values recur as classes do. Those of an id do not, nor those of an occasional remark."""
    filled_rows = column.length - column.counts[""]
    if filled_rows <= column.length / 2:
        return False
    values = len(column.counts.keys() - {""})
    if not column.is_numeric:
        return filled_rows > values
    if is_last:
        return filled_rows >= _ROWS_PER_CLASS_IN_LAST_COLUMN * values
    return filled_rows >= _ROWS_PER_CLASS * values


def _likely(candidates: list[Column]) -> list[Column]:
    """The candidates that are neither named as an id nor one of several ratings on the same scale."""
    scales = {column.index: frozenset(distinct_classes(column)) for column in candidates if column.is_numeric}
    columns_on_scale = Counter(scales.values())

    def is_a_rating(column: Column) -> bool:
        scale = scales.get(column.index, frozenset())
        return len(scale) > 2 and columns_on_scale[scale] >= _FEWEST_RATING_COLUMNS

    return [column for column in candidates if not column.is_named_as_an_id and not is_a_rating(column)]


def _has_a_telling_name(column: Column) -> bool:
    return column.header.lower() in LABEL_NAMES + OUTCOME_NAMES


def _named_label(columns: list[Column], candidates: list[Column]) -> Column | None:
    """The column whose name most surely makes it the label, if there is one."""
    for names, eligible in ((LABEL_NAMES, columns), (OUTCOME_NAMES, candidates)):
        for name in names:
            for column in eligible:
                if column.header.lower() == name:
                    return column
    return None


def _last_of(candidates: list[Column]) -> Column | None:
    """The last candidate; or, if that only numbers the classes of another, the one with their names."""
    if not candidates:
        return None
    last = candidates[-1]
    if last.is_numeric:
        for column in candidates:
            if not column.is_numeric and is_a_code_of(last, column):
                return column
    return last


def _last_resort(columns: list[Column], keep_case: bool) -> Column:
    """The label of a table without candidates: one too small to repeat, or one whose fault is to be named."""
    text = [column for column in reversed(columns) if not column.is_numeric]
    numeric = [column for column in reversed(columns) if column.is_numeric]
    for column in text + [column for column in numeric if not column.is_named_as_an_id]:
        if _has_few_values(column, keep_case):
            return column
    if text:
        return text[0]
    if numeric and _repeats(numeric[0]) and "".join(numeric[0].sample).isdecimal():
        return numeric[0]
    raise InputError("No column has 2 to 10 distinct labels to use as classes")


def _has_too_many_classes(column: Column) -> bool:
    """Whether it is a text column that could be the label once its small classes were grouped."""
    if column.is_numeric:
        return False
    classes = len(distinct_classes(column))
    return MAX_SHOWN_CLASSES < classes <= min(MANY, column.length / _ROWS_PER_CLASS)


def _without_needed_axes(rivals: list[Column], plottable: list[Column], axes_needed: int) -> list[Column]:
    """The rivals, less those that must be measurements, because the table has no others for x and y."""
    if len(plottable) < axes_needed:
        return rivals
    contested = [column for column in plottable if column in rivals]
    shortfall = max(axes_needed - (len(plottable) - len(contested)), 0)
    # A column of two values is the least like a measurement, so it is given up last.
    contested.sort(key=lambda column: len(distinct_classes(column)) == 2)
    return [column for column in rivals if column not in contested[:shortfall]]
