"""Which class each cell of a label column stands for."""

import re
import unicodedata
from collections import Counter

from explorer.data.tables.cells import Spelling
from explorer.data.tables.column import Column
from explorer.data.tables.numbers import MISSING_LABELS, is_missing, with_plain_minus
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import InputError, Message, quoted
from explorer.notation.tables import unguarded

# Past this many different values, there is no need to know how many.
MANY = 10 * MAX_SHOWN_CLASSES
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,18}")
_DECIMAL_NUMBER = re.compile(r"[-+]?\d+[.,]\d*([eE][-+]?\d+)?")
# In Chinese and Japanese encodings, a character's second byte can look like a letter. So under a wrong
# guess only these capitals are sure to be capitals: the ASCII ones that follow no other kind of character.
_SURE_CAPITAL = re.compile(r"(?<![^\x00-\x7f])[A-Z]")


class TooManyClassesError(InputError):
    """The label has more classes than the app has colours for."""


def class_names(column: Column, keep_case: bool = False, enough: float = MANY) -> dict[str, str]:
    """The class of each distinct cell that is not missing. It stops once it has more than `enough` classes.

    Where several spellings make one class, the most common one names it.
    """
    class_of: dict[str, str] = {}
    name_by_key: dict[str, str] = {}
    for cell, _ in column.counts.most_common():
        name = _tidy_name(cell, column)
        if not name:
            continue
        class_of[cell] = name_by_key.setdefault(_merging_key(name, column, keep_case), name)
        if len(name_by_key) > enough:
            break
    return class_of


def distinct_classes(column: Column, keep_case: bool = False) -> set[str]:
    """The names of the column's classes, or just over `MANY` of them."""
    return set(class_names(column, keep_case).values())


def _tidy_name(cell: str, column: Column) -> str:
    """The cell as the name of a class, or an empty string if it is missing."""
    if column.is_numeric:
        return _number_name(unguarded(cell))
    if column.spelling is Spelling.VERBATIM:
        return cell
    if column.spelling is Spelling.UNCERTAIN and not cell.isascii():
        return unguarded(cell)
    name = unguarded(" ".join(unicodedata.normalize("NFC", cell).split()))
    if name.lower() in MISSING_LABELS:
        return ""
    return name


def _number_name(cell: str) -> str:
    """A numeric label in its shortest form, so that 1.000e+00 is the class 1."""
    if is_missing(cell):
        return ""
    name = with_plain_minus(cell)
    if not _DECIMAL_NUMBER.fullmatch(name):
        return name
    # Adding 0 turns -0.0 into 0.0.
    value = float(name.replace(",", ".")) + 0.0
    return repr(value).removesuffix(".0")


def _merging_key(name: str, column: Column, keep_case: bool) -> str:
    """What two names have in common if they are the same class, such as +1 and 1, or Cat and cat."""
    if column.is_numeric and _WHOLE_NUMBER.fullmatch(name):
        return str(int(name))
    if keep_case or column.spelling is Spelling.VERBATIM:
        return name
    if column.spelling is Spelling.UNCERTAIN:
        return _SURE_CAPITAL.sub(lambda capital: capital[0].lower(), name)
    return name.casefold()


def with_small_classes_grouped(class_of: dict[str, str], column: Column) -> dict[str, str]:
    """The same classes if they are within the limit; else the largest, and one that takes in the rest."""
    sizes = Counter[str]()
    for cell, name in class_of.items():
        sizes[name] += column.counts[cell]
    if len(sizes) <= MAX_SHOWN_CLASSES:
        return class_of
    largest = dict(sizes.most_common(MAX_SHOWN_CLASSES - 1))
    the_rest = Message("all the rest")
    return {cell: name if name in largest else the_rest for cell, name in class_of.items()}


def check_classes(column: Column, names: set[str]) -> None:
    """Raise an error if the label has only one class, or too many."""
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


def is_a_code_of(column: Column, label: Column) -> bool:
    """Whether a column only says again, in its own way, which class each row has."""
    if len(column.counts) > MANY or column.length < 2 * len(column.counts):
        return False
    class_of = class_names(label)
    class_by_code: dict[str, str] = {}
    for code, label_cell in zip(column.cells, label.cells, strict=True):
        name = class_of.get(label_cell)
        if name is None or class_by_code.get(code) == name or is_missing(code):
            continue
        if code in class_by_code or name in class_by_code.values():
            return False
        class_by_code[code] = name
    return len(class_by_code) > 1
