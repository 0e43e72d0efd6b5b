"""Reading a file of notes as a lesson.

The file becomes plain Markdown, which is read as any lesson is. Then its long sections flow on.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from explorer.data.tables.cells import read_limited
from explorer.data.tables.sources import decode
from explorer.lessons.lesson import Lesson
from explorer.lessons.markdown.places import PlacedError
from explorer.lessons.markdown.reader import FRONT_MATTER_KEYS, read_markdown
from explorer.lessons.notes import NOTEBOOK_SUFFIX
from explorer.lessons.notes.dialects import plain_markdown
from explorer.lessons.notes.flow import flowed
from explorer.lessons.notes.inline import Inline
from explorer.lessons.notes.lines import Line, check_lines, joined, numbered
from explorer.lessons.notes.notebook import notebook_cells
from explorer.lessons.notes.pictures import Pictures
from explorer.lessons.notes.spans import picture_addresses, with_pictures_renamed
from explorer.lessons.notes.titles import with_titles
from explorer.lessons.prose import MAX_PROSE
from explorer.messages import InputError
from explorer.text import check_text
from explorer.values import replace

# With this line in the front matter, nothing is rewritten and no section flows on.
VERBATIM = "verbatim: true"
_PLAIN_WORDS = re.compile(r"\w[^`{}\\]{0,90}")
# Quarto would put a date in place of these.
_COMPUTED_DATES = ("today", "now", "last-modified")
_KEY = re.compile(r"""["']?(\w[\w -]*?)["']? *:(?= |$)""")
_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?:#.*\n)*[\w\"'-]+ *:(?:.*\n)+?(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)


def read_notes(path: Path) -> Lesson:
    """The lesson in a Markdown, Quarto or Jupyter file, with its pictures."""
    content = read_limited(path)
    try:
        text, _ = decode(content)
        return lesson_in(text, path.name, Pictures(path.absolute().parent))
    except PlacedError:
        raise
    except InputError as error:
        raise InputError("{name}: {cause}", name=path.name, cause=error.message) from error


def lesson_in(text: str, file_name: str, pictures: Pictures) -> Lesson:
    """The lesson in the text of a file with this name."""
    text = text.removeprefix("\ufeff")
    if file_name.lower().endswith(NOTEBOOK_SUFFIX):
        cells = notebook_cells(pictures.with_data_taken_out(text), pictures)
    else:
        cells = [numbered(pictures.with_data_taken_out(text))]
    check_lines(sum(map(len, cells)))
    front_matter = _take_front_matter(cells)
    is_verbatim = any(line.text.strip() == VERBATIM for line in front_matter)
    lines = list(_without_others_values(front_matter))
    if is_verbatim:
        lines += [line for cell in cells for line in cell]
        names = {address: pictures.name_for(address) for address in picture_addresses(joined(lines))}
        lines = [line._replace(text=with_pictures_renamed(line.text, names)) for line in lines]
    else:
        lines += _rewritten(cells, file_name, pictures)
    lesson = replace(_read(lines, file_name), pictures=pictures.by_name)
    lesson = replace(lesson, byline=lesson.byline or _byline(front_matter))
    if not is_verbatim:
        lesson = flowed(with_titles(lesson, file_name))
    for scene in lesson.scenes:
        try:
            check_text(scene.text, MAX_PROSE)
        except InputError as error:
            raise InputError("{name}: {cause}", name=scene.title, cause=error.message) from error
    return lesson


def _take_front_matter(cells: list[list[Line]]) -> list[Line]:
    """Remove the front matter from the first cell, and return its lines."""
    match = _FRONT_MATTER.match(joined(cells[0])) if cells else None
    if match is None:
        return []
    count = match[0].count("\n") + 1
    front_matter = cells[0][:count]
    del cells[0][:count]
    return front_matter


def _byline(front_matter: list[Line]) -> str:
    """The author and the date, of which each counts only if it is plain words on its key's line."""
    values = []
    for key in ("author", "date"):
        found = re.search(rf"^{key}: +(.+)", joined(front_matter), re.MULTILINE)
        value = found[1].strip(" \t\"'") if found else ""
        if _PLAIN_WORDS.fullmatch(value) and value not in _COMPUTED_DATES:
            values.append(value)
    return " · ".join(values)


def _without_others_values(front_matter: list[Line]) -> Iterator[Line]:
    """The front matter with only the names of other programs' keys. Their values may use any YAML."""
    is_ours = True
    for line in front_matter[:-1]:
        if key := _KEY.match(line.text):
            is_ours = key[1] in FRONT_MATTER_KEYS
        if is_ours:
            yield line
        elif key:
            yield line._replace(text=key[0])
    yield from front_matter[-1:]


def _rewritten(cells: list[list[Line]], file_name: str, pictures: Pictures) -> list[Line]:
    """The cells as plain Markdown. Nothing that one leaves open goes on into the next."""
    inline = Inline(file_name, "\n".join(map(joined, cells)), pictures.name_for)
    lines: list[Line] = []
    for cell in filter(None, cells):
        lines += plain_markdown(cell, inline) + cell[-1].saying("")
    return lines


def _read(lines: list[Line], file_name: str) -> Lesson:
    """The lesson in some plain Markdown. An error names the place in the file that its author wrote."""
    try:
        return read_markdown(joined(lines), file_name)
    except PlacedError as error:
        number = error.message.arguments["line"]
        if not (lines and isinstance(number, int)):
            raise
        line = lines[min(number, len(lines)) - 1]
        raise line.error(file_name, error.message.arguments["cause"]) from error
