"""What a formula is made of. As in TeX, it is a row of atoms, and each atom is a body with its scripts."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Kind(Enum):
    """What an atom is to its neighbours, which decides the space between them."""

    ORDINARY = auto()
    OPERATOR = auto()
    BINARY = auto()
    RELATION = auto()
    OPENING = auto()
    CLOSING = auto()
    PUNCTUATION = auto()
    INNER = auto()


class Style(IntEnum):
    """How large a part of a formula is set, from a line of its own down to a script's script."""

    DISPLAY = 0
    TEXT = 1
    SCRIPT = 2
    SCRIPT_SCRIPT = 3


@dataclass(frozen=True)
class Symbol:
    """One character of mathematics."""

    character: str
    # Whether it grows in a displayed formula, as ∑ does.
    is_large: bool = False


@dataclass(frozen=True)
class Words:
    """Plain text, such as a live number or what stands in \\text{…}."""

    text: str


@dataclass(frozen=True)
class Space:
    """A gap, in units of the type size."""

    width: float


@dataclass(frozen=True)
class Group:
    """A row that counts as one atom. It may have a style of its own."""

    row: "Row"
    style: Style | None = None


@dataclass(frozen=True)
class Fraction:
    """One row over another."""

    numerator: "Row"
    denominator: "Row"
    has_rule: bool = True


@dataclass(frozen=True)
class Root:
    """A square root, or with an index any other root."""

    row: "Row"
    index: "Row"


@dataclass(frozen=True)
class Bracket:
    """A bracket of a given height. With no height, it is as tall as the `Fenced` row that it is in."""

    character: str
    height: float | None = None


@dataclass(frozen=True)
class Fenced:
    """A row from \\left to \\right, with those brackets as its first and last atoms."""

    row: "Row"


@dataclass(frozen=True)
class Accent:
    """A row with a mark over or under it. A wide mark stretches along the row."""

    row: "Row"
    mark: str
    is_wide: bool = False
    is_under: bool = False


@dataclass(frozen=True)
class Decorated:
    """A row that is underlined, boxed, struck out or hidden. `how` is the command, without its backslash."""

    row: "Row"
    how: str


@dataclass(frozen=True)
class Table:
    """A matrix, or the lines of an environment such as aligned or cases."""

    lines: tuple[tuple["Row", ...], ...]
    # "l", "c" or "r" for each column, and the gap after each.
    alignments: str
    gaps: tuple[float, ...]
    style: Style
    # The lines that have a rule above them, and the columns that have one on their left.
    rules_above: frozenset[int] = frozenset()
    rules_before: frozenset[int] = frozenset()


Body = Symbol | Words | Space | Group | Fraction | Root | Bracket | Fenced | Accent | Decorated | Table


@dataclass(frozen=True)
class Atom:
    """One item of a row."""

    body: Body
    kind: Kind = Kind.ORDINARY
    # The name of the body's colour. It is empty for the colour of the text.
    colour: str = ""
    subscript: "Row | None" = None
    superscript: "Row | None" = None
    # The smallest style in which the scripts stand under and over the body. With None, they never do.
    limits_down_to: Style | None = None


Row = tuple[Atom, ...]
