"""The environments that set lines and columns, such as aligned, cases and bmatrix."""

from typing import NamedTuple

from explorer.messages import InputError
from explorer.notation.latex.atoms import Atom, Bracket, Fenced, Group, Kind, Row, Style, Table

# The largest table, in a formula or in Markdown.
MAX_COLUMNS = 20
MAX_ROWS = 50


class Environment(NamedTuple):
    """How an environment is laid out. The alignments and the gaps repeat from column to column."""

    alignments: str = "c"
    gaps: tuple[float, ...] = (0.9,)
    style: Style = Style.TEXT
    left: str = ""
    right: str = ""


ALIGNED = Environment("rl", (0.0, 1.5), Style.DISPLAY)
STACKED = Environment(style=Style.SCRIPT)
ENVIRONMENTS = {
    **dict.fromkeys(("align", "aligned", "alignat", "alignedat", "flalign", "split"), ALIGNED),
    **dict.fromkeys(("equation", "displaymath", "multline"), ALIGNED),
    **dict.fromkeys(("gather", "gathered"), Environment(style=Style.DISPLAY)),
    "eqnarray": Environment("rcl", (5 / 18,), Style.DISPLAY),
    "array": Environment(),
    "subarray": STACKED,
    "smallmatrix": Environment(gaps=(0.4,), style=Style.SCRIPT),
    "matrix": Environment(),
    "pmatrix": Environment(left="(", right=")"),
    "bmatrix": Environment(left="[", right="]"),
    "Bmatrix": Environment(left="{", right="}"),
    "vmatrix": Environment(left="|", right="|"),
    "Vmatrix": Environment(left="‖", right="‖"),
    "cases": Environment("l", left="{"),
    "dcases": Environment("l", style=Style.DISPLAY, left="{"),
    "rcases": Environment("l", right="}"),
}


def check_table_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            "a table can have at most {rows} rows and {columns} columns", rows=MAX_ROWS, columns=MAX_COLUMNS
        )


def fenced(left: str, row: Row, right: str) -> Fenced:
    """A row between two brackets that are as tall as it is. Either may be empty."""
    return Fenced((Atom(Bracket(left), Kind.OPENING), *row, Atom(Bracket(right), Kind.CLOSING)))


def table(
    environment: Environment, lines: list[list[Row]], rules_above: set[int], columns: str = ""
) -> Table | Fenced:
    """An environment's cells as a table. `columns` is what an array says of them, such as "cc|r"."""
    count = max(map(len, lines))
    alignments = (columns.replace("|", "") + environment.alignments * count)[:count]
    if environment == ALIGNED:
        if count == 1:
            alignments = "l"
        # An empty group before each right half keeps the space around the sign that begins it.
        for line in lines:
            line[1::2] = [(Atom(Group(())), *cell) for cell in line[1::2]]
    rules_before = {len(columns[:at].replace("|", "")) for at, sign in enumerate(columns) if sign == "|"}
    result = Table(
        lines=tuple(map(tuple, lines)),
        alignments=alignments,
        gaps=(environment.gaps * count)[:count],
        style=environment.style,
        rules_above=frozenset(rules_above),
        rules_before=frozenset(rules_before),
    )
    if environment.left or environment.right:
        return fenced(environment.left, (Atom(result),), environment.right)
    return result
