"""A Jupyter notebook as Markdown. Its code is shown with the outputs that were saved, and is never run."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from explorer.lessons.notes.lines import Line, as_code, check_lines, numbered
from explorer.lessons.notes.pictures import Pictures
from explorer.messages import InputError

# A text is stored whole, or as a list of its lines.
_Source = str | list[str]
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/svg+xml", "image/gif")
# A training log can have thousands of lines, and a slide needs only its start and its end.
_OUTPUT_LINES_AT_EACH_END = 6
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


class _Output(Struct):
    """What a code cell printed or displayed when it was last run."""

    # The name of the stream that `text` was printed to.
    name: str = ""
    text: _Source = ""
    # The same result in several forms, by their MIME types.
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Slideshow(Struct):
    slide_type: str = ""


class _CellMetadata(Struct):
    slideshow: _Slideshow = msgspec.field(default_factory=_Slideshow)
    tags: list[str] = []


class _Cell(Struct):
    cell_type: str
    source: _Source = ""
    metadata: _CellMetadata = msgspec.field(default_factory=_CellMetadata)
    attachments: dict[str, dict[str, Any]] | None = None
    outputs: list[_Output] = []


class _Notebook(Struct):
    cells: list[_Cell]


def notebook_cells(text: str, pictures: Pictures) -> list[list[Line]]:
    """The Markdown for each cell of a notebook. The pictures inside the notebook are given to `pictures`."""
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(
            "This is not a notebook of version 4, or it is damaged: {cause}", cause=error
        ) from error
    check_lines(len(notebook.cells))
    return [_cell_lines(cell, number, pictures) for number, cell in enumerate(notebook.cells, 1)]


def _cell_lines(cell: _Cell, number: int, pictures: Pictures) -> list[Line]:
    slide_type = cell.metadata.slideshow.slide_type
    tags = {tag.replace("_", "-") for tag in cell.metadata.tags}
    if slide_type == "skip" or "remove-cell" in tags:
        return []
    source = "".join(cell.source).rstrip()
    start = Line("", 1, number)
    lines: list[Line] = []
    if cell.cell_type == "markdown":
        lines = numbered(_with_attachments(source, cell, pictures), number)
    elif cell.cell_type == "raw" and number == 1 and source.startswith("---"):
        # Quarto keeps a notebook's front matter in such a cell.
        return numbered(source, number)
    elif cell.cell_type == "code":
        if "remove-input" not in tags:
            lines = as_code(numbered(source, number), "{python}")
        if "remove-output" not in tags:
            for output in cell.outputs:
                lines += [start, *_output_lines(output, start, pictures)]
    if slide_type == "notes":
        return [*start.saying("::: notes"), *lines, *start.saying(":::")]
    return lines


def _with_attachments(source: str, cell: _Cell, pictures: Pictures) -> str:
    """The cell's text, with a name for each attached picture that no other cell's picture has."""
    attachments = cell.attachments or {}
    # The longest comes first, since one name may begin with another.
    for name in sorted(attachments, key=len, reverse=True):
        if stored := _stored_picture(attachments[name], pictures):
            for spelling in (name, name.replace(" ", "%20")):
                source = source.replace(f"attachment:{spelling}", stored)
    return source


def _stored_picture(forms: dict[str, Any], pictures: Pictures) -> str:
    """The name under which the picture among these forms is now stored. It is empty if there is none."""
    for kind in _PICTURE_TYPES:
        content = _text_of(forms.get(kind))
        if content.lstrip().startswith("<"):
            return pictures.add_embedded(content.encode())
        if content:
            return pictures.add_base64(content)
    return ""


def _text_of(value: object) -> str:
    if isinstance(value, list):
        return "".join(map(str, value))
    return value if isinstance(value, str) else ""


def _output_lines(output: _Output, place: Line, pictures: Pictures) -> list[Line]:
    if name := _stored_picture(output.data, pictures):
        return place.saying(f"![]({name})")
    if typeset := _text_of(output.data.get("text/latex")):
        return place.saying(*typeset.splitlines())
    if output.ename:
        text = f"{output.ename}: {output.evalue}"
    elif output.name == "stderr":
        # Warnings and progress bars are no part of what the notebook teaches.
        return []
    else:
        text = "".join(output.text) or _text_of(output.data.get("text/plain"))
    return as_code(place.saying(*_shortened(text)), "output")


def _shortened(output: str) -> list[str]:
    """The lines of an output as a terminal would leave them, without the middle of a long one."""
    plain = _TERMINAL_COLOURS.sub("", output).rstrip()
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in plain.split("\n")]
    kept = _OUTPUT_LINES_AT_EACH_END
    if len(lines) > 2 * kept + 1:
        return [*lines[:kept], "⋮", *lines[-kept:]]
    return lines
