"""Reading an answer as people write it: a number, or arithmetic such as e^2+e+1 or 0,5(1−0,5).

Some entries mean different things to different people. Each entry is therefore parsed under every
`Convention`, and each distinct value that comes out is one reading.
"""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.messages import InputError, quoted
from explorer.notation.answer_grammar import Convention, parse
from explorer.notation.answer_spelling import standard_spelling
from explorer.notation.answer_tree import Expression, evaluate, write


@dataclass(frozen=True)
class Reading:
    """One way to understand an entry. `text` spells it out so that it can be read in no other way."""

    text: str
    value: float

    @property
    def is_plain_number(self) -> bool:
        """Whether there is nothing in it to work out."""
        return re.fullmatch(r"NaN|−?(∞|[\d.]+(e-?\d+)?)", self.text) is not None


def parse_answer(text: str) -> float:
    """The value of an answer. Raises InputError if it has none, or if it can be read in several ways."""
    first, *others = readings_of(text)
    if others:
        raise InputError(
            "{text} could mean {first} or {second}",
            text=quoted(text),
            first=first.text,
            second=others[0].text,
        )
    return first.value


def readings_of(text: str, decimal_comma: bool = False) -> list[Reading]:
    """The readings of `text` that differ in value. Raises InputError, with the cause, if there is none.

    `decimal_comma` says that the writer's language has one, so that 1,386 needs no second reading.
    """
    spelling = standard_spelling(text)
    if spelling == "nan":
        # It is what a program gives after an overflow, so it is an answer, though never a right one.
        return [Reading("NaN", math.nan)]
    if "log" in spelling:
        raise InputError("Write ln for the natural logarithm: log can mean several things")

    readings: dict[float, Reading] = {}
    errors: list[InputError] = []
    for tree in _trees(spelling, decimal_comma):
        try:
            value = _value_of(tree, text)
        except InputError as error:
            errors.append(error)
        else:
            readings.setdefault(value, Reading(write(tree), value))
    if not readings:
        raise errors[0]
    return list(readings.values())


def _trees(spelling: str, decimal_comma: bool) -> list[Expression]:
    """The distinct trees that the conventions give. Raises InputError if none gives one."""
    trees: list[Expression] = []
    errors: list[InputError] = []
    for convention in _conventions(spelling, decimal_comma):
        try:
            tree = parse(spelling, convention)
        except InputError as error:
            errors.append(error)
        else:
            if tree not in trees:
                trees.append(tree)
    if not trees:
        raise errors[0]
    return trees


def _conventions(spelling: str, decimal_comma: bool) -> Iterator[Convention]:
    """Every convention that the writer of `spelling` may have had in mind."""
    thousands_marks: list[str | None] = [None]
    if not decimal_comma or _suggests_thousands(spelling, ","):
        thousands_marks.append(",")
    # The window shows a decimal point in every language, so 1.386 is not taken for 1386 without a reason.
    if _suggests_thousands(spelling, "."):
        thousands_marks.append(".")
    either_way = (False, True)
    for choices in itertools.product(thousands_marks, either_way, either_way, either_way):
        yield Convention(*choices)


def _suggests_thousands(spelling: str, mark: str) -> bool:
    """Whether `mark` is in a round divisor, as in 3/1.000, or in a number with two marks, as in 1.234,5."""
    return re.search(rf"/\s*\d+[{mark}]000(?!\d)|\d[{mark}]\d{{3}}[.,]\d", spelling) is not None


def _value_of(tree: Expression, text: str) -> float:
    try:
        exact = evaluate(tree)
    except ArithmeticError as error:
        raise InputError("{text} has no value that can be worked out", text=quoted(text)) from error
    value = float(exact)
    if math.isinf(value) and exact.is_finite():
        raise InputError("{text} is beyond the range of float64", text=quoted(text))
    return value
