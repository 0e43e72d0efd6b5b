"""A line of mathematics as a plain value, for a widget to draw or a screen reader to say."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.text import Text

# The text of a number that a lesson has not come to yet. To know whether one is absent, ask the `Cover`.
ABSENT = ""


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


def as_text(line: Line, say: Callable[[Text], str]) -> str:
    def spell(part: Part) -> str:
        if isinstance(part, Fraction):
            return f"({as_text(part.above, say)})/({as_text(part.below, say)})"
        prefix = "_" if isinstance(part, Sub) else "^" if isinstance(part, Sup) else ""
        return part if isinstance(part, str) else prefix + say(part.text)

    return "".join(map(spell, line))
