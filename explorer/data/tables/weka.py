"""Weka's ARFF format: a list of attributes, and then a line for each example.

@relation boats
@attribute beam numeric
@attribute boat {punt, skiff}
@data
1.5, punt
{0 2.5, 1 skiff}
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.data.tables.cells import (
    WEIGHTS_IGNORED,
    Cells,
    Row,
    Spelling,
    filled,
    invalid_line,
    numbered_lines,
    too_many_columns,
)
from explorer.data.tables.names import is_a_label_name
from explorer.limits import MAX_COLUMNS

_BEGINNING = re.compile(r"(?i)(?>\s+|%[^\r\n]*)*+@relation")
_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_BEFORE_COMMENT = re.compile(rf"""(?:{_QUOTED}|[^%'"]+)*+""")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+(?P<name>{_QUOTED}|[^\s{{]++)\s*+(?P<type>.+)")
_NUMERIC_TYPE = re.compile(r"(?i)(numeric|real|integer)\b")
_TEXT_TYPE = re.compile(r"(?i)(string|date)\b")
_WEIGHT = re.compile(r"\{\s*[-+.\deE]+\s*\}$")
_VALUE_BETWEEN_SPACES = re.compile(rf"""{_QUOTED}|[^\s,'"]+""")
_VALUE_BETWEEN_COMMAS = re.compile(rf"""{_QUOTED}|[^\s,'"][^\t,'"]*""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class _NotArffError(Exception):
    """A line breaks the format. Whoever knows the line's number turns this into a message."""


@dataclass(frozen=True)
class _Attribute:
    """A column, as its @attribute line declares it."""

    name: str
    is_numeric: bool
    # What a sparse row means by leaving the attribute out.
    omitted_value: str
    # The values that a nominal attribute can take. Other kinds have none.
    values: frozenset[str] = frozenset()


def weka_cells(text: str) -> Cells | None:
    """The cells of an ARFF file, or None if the text is not ARFF."""
    if not _BEGINNING.match(text):
        return None
    lines = numbered_lines(text)
    attributes = _read_attributes(lines)
    examples = _Examples(attributes)
    rows = filled(examples.read(lines), Spelling.VERBATIM)
    return Cells(
        rows,
        header=[attribute.name for attribute in attributes],
        label=_label_index(attributes),
        text_columns=frozenset(k for k, attribute in enumerate(attributes) if not attribute.is_numeric),
        spelling=Spelling.VERBATIM,
        notes=(WEIGHTS_IGNORED,) if examples.have_weights else (),
    )


def _label_index(attributes: list[_Attribute]) -> int | None:
    """The last attribute, by Weka's custom, unless it is not nominal or another is named as the label."""
    if not attributes or not attributes[-1].values:
        return None
    if any(attribute.values and is_a_label_name(attribute.name) for attribute in attributes[:-1]):
        return None
    return len(attributes) - 1


def _read_attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Read the header, up to and including its @data line."""
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@attribute"):
            continue
        try:
            attributes.append(_attribute(_without_comment(line)))
        except _NotArffError:
            raise invalid_line(number, "ARFF", line) from None
        if len(attributes) > MAX_COLUMNS:
            raise too_many_columns(number)
    return attributes


def _attribute(declaration: str) -> _Attribute:
    match = _ATTRIBUTE.fullmatch(declaration)
    if not match:
        raise _NotArffError
    name = _unquoted(match["name"])
    kind = match["type"]
    # To Weka, "integer" and "real" are only other words for "numeric".
    if _NUMERIC_TYPE.match(kind):
        return _Attribute(name, is_numeric=True, omitted_value="0")
    if _TEXT_TYPE.match(kind):
        return _Attribute(name, is_numeric=False, omitted_value="")
    if not (kind.startswith("{") and kind.endswith("}")):
        raise _NotArffError
    values = [_unquoted(value) for value in _split_values(kind[1:-1])]
    if not values:
        raise _NotArffError
    return _Attribute(name, is_numeric=False, omitted_value=values[0], values=frozenset(values))


class _Examples:
    """The reader of the lines below @data."""

    def __init__(self, attributes: list[_Attribute]) -> None:
        self._attributes = attributes
        self.have_weights = False

    def read(self, lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
        """A row for each example, with an empty cell where a value is missing."""
        for number, line in lines:
            try:
                if example := _without_comment(line):
                    yield number, self._cells(example)
            except _NotArffError:
                raise invalid_line(number, "ARFF", line) from None

    def _cells(self, example: str) -> list[str]:
        if weight := _WEIGHT.search(example):
            self.have_weights = True
            example = example[: weight.start()].rstrip(", \t")
        if example.startswith("{") and example.endswith("}"):
            return self._sparse_cells(example[1:-1])
        values = _split_values(example)
        if len(values) != len(self._attributes):
            raise _NotArffError
        return [_cell(value, attribute) for value, attribute in zip(values, self._attributes, strict=True)]

    def _sparse_cells(self, pairs: str) -> list[str]:
        """The cells of a row that lists only some values, each after its attribute's index."""
        cells = [attribute.omitted_value for attribute in self._attributes]
        words = _VALUE_BETWEEN_SPACES.findall(pairs)
        try:
            for index, value in zip(words[::2], words[1::2], strict=True):
                if not index.isdecimal():
                    raise _NotArffError
                cells[int(index)] = _cell(value, self._attributes[int(index)])
        except (ValueError, IndexError):
            raise _NotArffError from None
        return cells


def _cell(value: str, attribute: _Attribute) -> str:
    # Only a bare question mark is missing. NA, or a question mark in quotes, is a value like any other.
    if value == "?":
        return ""
    cell = _unquoted(value)
    if attribute.values and cell not in attribute.values:
        raise _NotArffError
    return cell


def _without_comment(line: str) -> str:
    """The line up to its first % outside quotation marks."""
    match = _BEFORE_COMMENT.match(line)
    assert match is not None
    rest = line[match.end() :]
    if rest and not rest.startswith("%"):
        # A quotation mark was opened and never closed.
        raise _NotArffError
    return match[0].rstrip()


def _split_values(text: str) -> list[str]:
    """Values between commas or tabs, or between spaces if there are neither. They keep their quotes."""
    outside_quotes = re.sub(_QUOTED, "", text)
    if "," in outside_quotes or "\t" in outside_quotes:
        return [value.rstrip() for value in _VALUE_BETWEEN_COMMAS.findall(text)]
    return _VALUE_BETWEEN_SPACES.findall(text)


def _unquoted(value: str) -> str:
    """A value without its quotation marks, and with its backslash escapes resolved."""
    if not value.startswith(("'", '"')):
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1])
