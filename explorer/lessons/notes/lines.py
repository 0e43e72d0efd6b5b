"""Lines of Markdown that remember where their author wrote them, so that an error can say so."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from explorer.lessons.markdown.places import PlacedError
from explorer.messages import InputError, in_thousands

# Either is more than the most scenes could show. The characters of the lesson format's blocks do not count.
MAX_LINES = 50_000
MAX_CHARACTERS = 500_000


class Line(NamedTuple):
    """A line of text, its number in the file or in its notebook cell, and the number of that cell if any."""

    text: str
    number: int
    cell: int | None = None

    def saying(self, *texts: str) -> list["Line"]:
        """Other lines, which stand in this one's place."""
        return [self._replace(text=text) for text in texts]

    def error(self, file_name: str, cause: object) -> PlacedError:
        """An error that names the place of this line."""
        if self.cell is None:
            return PlacedError("{file}, line {line}: {cause}", file=file_name, line=self.number, cause=cause)
        return PlacedError(
            "{file}, cell {cell}, line {line}: {cause}",
            file=file_name,
            cell=self.cell,
            line=self.number,
            cause=cause,
        )


def numbered(text: str, cell: int | None = None) -> list[Line]:
    """The lines of a text, whichever system's line ends it has."""
    check_lines(max(text.count("\n"), text.count("\r")))
    return [Line(each, number, cell) for number, each in enumerate(re.split(r"\r\n?|\n", text), 1)]


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise InputError("The notes have more lines than the limit of {limit}", limit=in_thousands(MAX_LINES))


def check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise InputError(
            "The notes have more characters than the limit of {limit}", limit=in_thousands(MAX_CHARACTERS)
        )


def joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def as_code(lines: list[Line], language: str = "") -> list[Line]:
    """Some lines as a block of code, in a fence that is longer than any inside them."""
    if not any(line.text.strip() for line in lines):
        return []
    fence = "```"
    for run in re.findall("`{3,}", joined(lines)):
        fence = max(fence, run + "`")
    return [*lines[0].saying(fence + language), *lines, *lines[-1].saying(fence)]
