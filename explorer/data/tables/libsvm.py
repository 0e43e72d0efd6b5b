"""The LIBSVM format: on each line a label, and then index:value pairs. A pair that is left out is 0.

+1 1:0.5 3:2.25
-1 2:1.5
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explorer.data.tables.cells import (
    SAMPLE_CHARACTERS,
    Cells,
    Row,
    check_cell_count,
    filled,
    invalid_line,
    numbered_lines,
    too_many_columns,
)
from explorer.limits import MAX_COLUMNS

_LINES_TO_RECOGNISE = 20
_TYPICAL_LINE = re.compile(r"[-+]?[\d.]+\s+(qid:\d+\s+)?\d+:\S+(\s+\d+:\S+)*\s*(#|$)")
_VALID_LINE = re.compile(r"(?P<label>[-+]?\d+(?:\.\d*)?)(?P<pairs>(?:[ \t]+(?:\d{1,9}|qid):[^\s:]+)*)")


class _Example(NamedTuple):
    """One line of the file."""

    line: int
    label: str
    values: dict[int, str]


def libsvm_cells(text: str) -> Cells | None:
    """The cells of a LIBSVM file, with the label first, or None if the text is not LIBSVM."""
    if not _looks_like_libsvm(text):
        return None
    examples = []
    # Indices usually count from 1, but some programs write them from 0.
    first_index = 1
    last_index = 0
    for example in _examples(text):
        examples.append(example)
        first_index = min([first_index, *example.values])
        last_index = max([last_index, *example.values])
        features = last_index - first_index + 1
        columns = features + 1
        if columns > MAX_COLUMNS:
            raise too_many_columns(example.line)
        check_cell_count(len(examples) * columns)
    indices = range(first_index, last_index + 1)
    return Cells(filled(_full_row(example, indices) for example in examples), header=[], label=0)


def _looks_like_libsvm(text: str) -> bool:
    lines = [line for _, line in numbered_lines(text[:SAMPLE_CHARACTERS]) if line[:1] not in ("", "#")]
    sample = lines[:_LINES_TO_RECOGNISE]
    typical = [line for line in sample if _TYPICAL_LINE.match(line)]
    return len(typical) > len(sample) / 2


def _examples(text: str) -> Iterator[_Example]:
    for number, line in numbered_lines(text):
        content = line.partition("#")[0].rstrip()
        if not content:
            continue
        match = _VALID_LINE.fullmatch(content)
        if not match:
            raise invalid_line(number, "LIBSVM", line)
        pairs = (pair.split(":") for pair in match["pairs"].split())
        # A qid groups the examples for ranking, and is no feature.
        values = {int(index): value for index, value in pairs if index != "qid"}
        yield _Example(number, match["label"], values)


def _full_row(example: _Example, indices: range) -> Row:
    values = [example.values.get(index, "0") for index in indices]
    return example.line, [example.label, *values]
