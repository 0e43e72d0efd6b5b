"""Which column is the label, and which class each of its cells stands for."""

import re
import unicodedata
from collections import Counter

from explorer.data.tables.numbers import MISSING_LABELS, is_missing
from explorer.data.tables.table import LABEL_NAMES, Column
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

# Past this many, there is no need to know how many.
MANY = 10 * MAX_SHOWN_CLASSES


class TooManyClassesError(InputError):
    pass


def class_names(column: Column, keep_case: bool, enough: float = MANY) -> dict[str, str]:
    """The class that each distinct cell stands for. Its most common spelling names a merged class."""
    names: dict[str, str] = {}
    first_spelling: dict[str, str] = {}
    for cell, count in column.counts.most_common():
        name = unguarded(" ".join(unicodedata.normalize("NFC", cell).split()))
        if name.lower() in MISSING_LABELS or (column.is_numeric and is_missing(name)):
            continue
        if column.is_numeric and re.fullmatch(r"[-+]?\d+[.,]\d*([eE][-+]?\d+)?", name):
            name = repr(float(name.replace(",", ".")) + 0.0).removesuffix(".0")
        # A header repeated further down, as when two files are joined, is no class.
        if name != column.header or count > column.length / 10 or column.length < 3:
            names[cell] = first_spelling.setdefault(name if keep_case else name.casefold(), name)
        if len(first_spelling) > enough:
            break
    return names


def grouped(class_of: dict[str, str], column: Column) -> dict[str, str]:
    """The largest classes stay, and one more takes in all the others."""
    sizes = Counter[str]()
    for cell, name in class_of.items():
        sizes[name] += column.counts[cell]
    if len(sizes) <= MAX_SHOWN_CLASSES:
        return class_of
    largest = dict(sizes.most_common(MAX_SHOWN_CLASSES - 1))
    return {cell: name if name in largest else Message("all the rest") for cell, name in class_of.items()}


def check_classes(column: Column, names: set[str]) -> None:
    if len(names) == 1:
        raise InputError(
            "{name} has only one class, {label}; at least 2 are needed",
            name=column.title,
            label=quoted(min(names)),
        )
    if len(names) > MAX_SHOWN_CLASSES:
        raise TooManyClassesError(
            "{name} has more classes than the limit of {limit}. "
            "The window's preview can keep the largest and group the rest",
            name=column.title,
            limit=MAX_SHOWN_CLASSES,
        )


def _could_be_the_label(column: Column, keep_case: bool) -> bool:
    names = set(class_names(column, keep_case).values())
    is_whole = not column.is_numeric or all(name.lstrip("+-").isdecimal() for name in names)
    return MIN_CLASSES <= len(names) <= MAX_SHOWN_CLASSES and is_whole


def _repeats(column: Column) -> bool:
    return column.length >= 3 * len(column.counts)


def default_label(columns: list[Column], keep_case: bool) -> Column:
    """If no column will do, the likeliest is returned all the same, for its fault to be named."""
    text = [column for column in columns if column.sample and not column.is_numeric]
    numeric = [column for column in reversed(columns) if column.is_numeric]
    candidates = (
        *text,
        *(column for column in numeric if not column.is_named_as_an_id),
        *(column for column in numeric if column.is_named_as_an_id and _repeats(column)),
    )
    for column in columns:
        if column.header.lower() in LABEL_NAMES:
            return column
    for column in candidates:
        if _could_be_the_label(column, keep_case):
            return column
    too_many = [column for column in numeric[:1] if _repeats(column) and "".join(column.sample).isdecimal()]
    for column in (text[-1:] + too_many)[:1]:
        if class_names(column, keep_case):
            return column
    raise InputError("No column has 2 to 10 distinct labels to use as classes")


def is_a_code(column: Column, labels: Column) -> bool:
    """Whether it only says again, in its own way, which class each row has."""
    if len(column.counts) > MANY or column.length < 2 * len(column.counts):
        return False
    class_of = class_names(labels, keep_case=False)
    pairs = {
        (cell, class_of[label])
        for cell, label in set(zip(column.cells, labels.cells, strict=True))
        if label in class_of and not is_missing(cell)
    }
    return len(pairs) == len(dict(pairs)) == len({name for _, name in pairs}) > 1


def rivals_of(labels: Column, others: list[Column], keep_case: bool) -> list[Column]:
    """Columns that could as well be the label. A number is one only at either end of the table."""
    ends = [column for column in others[-1:] if column.index > labels.index]
    if labels.header.lower() not in LABEL_NAMES:
        ends += [column for column in others[:1] if column.index == 0]
        ends += [column for column in reversed(others) if not column.is_numeric]
    return [
        column
        for column in {column.index: column for column in ends}.values()
        if _repeats(column) and _could_be_the_label(column, keep_case) and not is_a_code(column, labels)
    ]
