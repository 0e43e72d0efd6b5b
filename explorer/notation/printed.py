"""Reading a matrix as Python prints it: `tensor([[…], […]])`, `array([[…], […]])` or nested lists."""

import re

from explorer.messages import InputError
from explorer.notation.typed import parse_number

_ROW = re.compile(r"\[([^\[\]]*)\]")
# A matrix runs from its first [[ to its last ]]. A tensor's shape, its type or its grad_fn may stand outside.
_MATRIX = re.compile(r"\[\s*\[.*\][\s,]*\]", re.DOTALL)
_LONGEST_TEXT = 100_000


def parse_printed_rows(text: str) -> list[list[float]] | None:
    """The rows of a printed matrix, or None if the text has no matrix of several rows."""
    if "[" not in text:
        return None
    if len(text) > _LONGEST_TEXT:
        raise InputError("That is too long to be pasted here. Open it as a file of logits instead")
    start = re.search(r"\[\s*\[", text)
    matrix = _MATRIX.match(text, start.start()) if start else None
    rows = _ROW.findall(matrix[0]) if matrix else []
    if matrix is None or len(rows) < 2:
        return None
    if "..." in matrix[0]:
        raise InputError("Python left out some numbers, where it printed “...”. Print fewer rows")
    if matrix[0].count("[") != len(rows) + 1:
        raise InputError("That array has more than two dimensions. Print one matrix of it")
    numbers = [[parse_number(item) for item in row.replace(",", " ").split()] for row in rows]
    if len({len(row) for row in numbers}) > 1:
        raise InputError("The rows are not all of the same length")
    return numbers
