"""A line of mathematics as a plain value, for a widget to draw or a screen reader to say."""

from collections.abc import Callable

from explorer.text import Text
from explorer.values import Record

# The text of a number that a lesson has not come to yet. To know whether one is absent, ask the `Cover`.
ABSENT = ""


class Variable(Record, frozen=True):
    """A letter that stands for a number, such as z. It is set in italics."""

    text: str


class Sub(Record, frozen=True):
    """A subscript of the part before it."""

    # A class's name may come in several languages.
    text: Text


class Sup(Record, frozen=True):
    """A superscript of the part before it."""

    text: str
    italic: bool = False


class Grey(Record, frozen=True):
    """Text that matters less, and is set in a paler colour."""

    text: str


class Fraction(Record, frozen=True):
    """One line above another, with a bar between them."""

    above: "Line"
    below: "Line"


# A plain string is set upright, as numbers and signs are.
Part = str | Variable | Sub | Sup | Grey | Fraction
Line = tuple[Part, ...]


def as_text(line: Line, say: Callable[[Text], str]) -> str:
    """The line as plain text, such as "e^z_cat". `say` picks the language of a text that has several."""
    return "".join(_part_as_text(part, say) for part in line)


def _part_as_text(part: Part, say: Callable[[Text], str]) -> str:
    match part:
        case str():
            return part
        case Fraction(above, below):
            return f"({as_text(above, say)})/({as_text(below, say)})"
        case Sub(subscript):
            return "_" + say(subscript)
        case Sup(superscript):
            return "^" + say(superscript)
        case Variable(text) | Grey(text):
            return say(text)
