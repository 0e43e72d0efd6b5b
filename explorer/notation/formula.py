"""A line of mathematics as a plain value, for a widget to draw or a screen reader to say."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from explorer.text import Text

# Stands for a number that a lesson has not come to yet. It is a space too thin to see.
ABSENT = "\u200a"


@dataclass(frozen=True)
class Variable:
    text: str


@dataclass(frozen=True)
class Sub:
    # A class's name may come in several languages.
    text: Text


@dataclass(frozen=True)
class Sup:
    text: str
    italic: bool = False


@dataclass(frozen=True)
class Grey:
    text: str


@dataclass(frozen=True)
class Fraction:
    above: "Line"
    below: "Line"


Part = str | Variable | Sub | Sup | Grey | Fraction
Line = tuple[Part, ...]


def as_far_as_known(line: Line) -> Line:
    """Up to the last sign of equality before anything absent. With no such sign, nothing is left."""
    kept: Line = ()
    for place, part in enumerate(line):
        known = as_text((part,), str).partition(ABSENT)
        if isinstance(part, str) and (signs := [sign.start() for sign in re.finditer(" [=≈→] ", known[0])]):
            for cut in signs:
                head = (*line[:place], part[:cut])
                kept = head if re.search(" [=≈→←] ", as_text(head, str)) else kept
        if known[1]:
            return kept
    return line


def as_text(line: Line, say: Callable[[Text], str]) -> str:
    def spell(part: Part) -> str:
        if isinstance(part, Fraction):
            return f"({as_text(part.above, say)})/({as_text(part.below, say)})"
        prefix = "_" if isinstance(part, Sub) else "^" if isinstance(part, Sup) else ""
        return part if isinstance(part, str) else prefix + say(part.text)

    return "".join(map(spell, line))
