"""Orange's tables: separated text whose header gives each column a type and a role.

The header has one of three forms. Here a numeric column `beam` stands beside the label `boat`:

    beam        boat          beam   boat          C#beam   cD#boat
    continuous  discrete      C      cD
                class
"""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from explorer.data.tables.cells import WEIGHTS_IGNORED, Cells, Row, Spelling, resembles_data
from explorer.data.tables.numbers import is_number

_MISSING = frozenset({"?", "~", ".", "NA", "nan"})
_NUMERIC_TYPES = frozenset({"c", "continuous", "n", "numeric", "t", "time"})
_DISCRETE_TYPES = frozenset({"d", "discrete", "categorical"})
_STRING_TYPES = frozenset({"s", "string", "text"})
_TYPES = _NUMERIC_TYPES | _DISCRETE_TYPES | _STRING_TYPES
# Each role can also be written as its first letter.
_ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
# The short form of both: a capital letter for the type, and a small one for the role.
_FLAGS = re.compile(r"[cmiw][CDST]?|[CDST][cmiw]?")


@dataclass(frozen=True)
class _Variable:
    """A column, as the header declares it. Its type and its role may be left unsaid."""

    name: str
    type: str = ""
    roles: frozenset[str] = frozenset()

    @property
    def is_text(self) -> bool:
        # A discrete column may list its values, with spaces between them, in place of its type.
        return bool(self.type) and self.type not in _NUMERIC_TYPES

    @property
    def is_a_feature(self) -> bool:
        return not self.roles and self.type not in _STRING_TYPES


def with_orange_header(cells: Cells) -> Cells | None:
    """The cells as Orange would read them, or None if they have none of its headers."""
    if len(cells.rows) < 2 or any(map(is_number, cells.rows[0][1])):
        return None
    for read_header in (_one_line_header, _three_line_header, _two_line_header):
        if found := read_header(cells.rows):
            variables, body = found
            return _declared(cells, variables, body)
    return None


def _one_line_header(rows: list[Row]) -> tuple[list[_Variable], list[Row]] | None:
    """Names with their flags in front, such as cD#boat."""
    variables = []
    for cell in rows[0][1]:
        flags, _, name = cell.partition("#")
        if name and _FLAGS.fullmatch(flags):
            variables.append(_from_flags(name, flags))
        else:
            variables.append(_Variable(cell))
    if not any(variable.type or variable.roles for variable in variables):
        return None
    return variables, rows[1:]


def _three_line_header(rows: list[Row]) -> tuple[list[_Variable], list[Row]] | None:
    """Names, types and roles. The types or the roles may be blank, and then their line is not in `rows`."""
    first_line, names = rows[0]
    by_line = dict(rows[:3])
    types = by_line.get(first_line + 1, [])
    roles = by_line.get(first_line + 2, [])
    body = [row for row in rows if row[0] > first_line + 2]
    if not all(map(_is_a_type, types)) or not all(map(_is_a_list_of_roles, roles)):
        return None
    if not _TYPES.intersection(types) and not any(map(_roles_in, roles)):
        return None
    if resembles_data(types or roles, body):
        return None
    declarations = zip_longest(names, types[: len(names)], roles[: len(names)], fillvalue="")
    return [_Variable(name, kind, _roles_in(role)) for name, kind, role in declarations], body


def _two_line_header(rows: list[Row]) -> tuple[list[_Variable], list[Row]] | None:
    """Names, and below them either flags such as cD, or types with the line of roles left out."""
    names = rows[0][1]
    second = rows[1][1]
    body = rows[2:]
    if resembles_data(second, body):
        return None
    declarations = zip_longest(names, second[: len(names)], fillvalue="")
    if _TYPES.intersection(second) and all(map(_is_a_type, second)):
        return [_Variable(name, kind) for name, kind in declarations], body
    if all(_FLAGS.fullmatch(cell) for cell in second if cell):
        return [_from_flags(name, flags) for name, flags in declarations], body
    return None


def _from_flags(name: str, flags: str) -> _Variable:
    kind = "".join(filter(str.isupper, flags)).lower()
    role = "".join(filter(str.islower, flags))
    return _Variable(name, kind, _roles_in(role))


def _is_a_type(cell: str) -> bool:
    return not cell or cell in _TYPES or " " in cell


def _words_of(cell: str) -> list[str]:
    """The words of a cell, in which a space after a backslash belongs to its word."""
    return cell.replace("\\ ", "_").split()


def _is_a_list_of_roles(cell: str) -> bool:
    """Whether a cell holds only roles, and annotations of the form key=value."""
    return all(word in _ROLES or word in _ROLES.values() or "=" in word for word in _words_of(cell))


def _roles_in(cell: str) -> frozenset[str]:
    return frozenset(_ROLES[word[0]] for word in _words_of(cell) if "=" not in word)


def _declared(cells: Cells, variables: list[_Variable], body: list[Row]) -> Cells:
    """The cells with all that the header says about them, and with Orange's missing values emptied."""
    for _, row in body:
        if not _MISSING.isdisjoint(row):
            row[:] = ["" if cell in _MISSING else cell for cell in row]
    label = next((k for k, variable in enumerate(variables) if "class" in variable.roles), None)
    no_features = {k for k, variable in enumerate(variables) if not variable.is_a_feature}
    has_weights = any("weight" in variable.roles for variable in variables)
    return replace(
        cells,
        rows=[(line, row) for line, row in body if any(row)],
        header=[variable.name for variable in variables],
        label=label,
        ignored=frozenset(k for k in no_features if k != label),
        text_columns=frozenset(k for k, variable in enumerate(variables) if variable.is_text),
        spelling=Spelling.VERBATIM,
        notes=(WEIGHTS_IGNORED,) if has_weights else (),
    )
