"""From a file or pasted text to cells, whatever its format."""

import locale
import logging
import re
from dataclasses import replace
from pathlib import Path

from explorer.data.builtin import refuse_options
from explorer.data.tables.cells import Cells, Spelling, check_size, filled, read_limited
from explorer.data.tables.exported import exported_cells
from explorer.data.tables.foreign import refuse_foreign_file, refuse_foreign_text
from explorer.data.tables.libsvm import libsvm_cells
from explorer.data.tables.orange import with_orange_header
from explorer.data.tables.separated import (
    likeliest_separator,
    named_separator,
    split,
    without_doubled_tabs,
    without_quotes_around_lines,
)
from explorer.data.tables.weka import weka_cells
from explorer.data.tables.workbook import XLS, XLSX, workbook_cells
from explorer.messages import InputError

# The first that fits is taken. Almost any bytes fit cp1252, so the system's own code page comes before it.
ENCODINGS = ["utf-8", "gb2312", locale.getencoding().lower(), "cp1252", "gb18030"]
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
# Excel accepts a first line such as "sep=;", which is no part of the table.
_SEPARATOR_LINE = re.compile(r'\A"?sep=."?(?=[\r\n])')

# Without a handler, the decoder would print a warning beside our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_cells(
    path: Path, sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None
) -> Cells:
    """The cells of a file. Its content, not its suffix, says which format it has."""
    content = read_limited(path)
    refuse_foreign_file(path, content)
    if content.startswith((XLSX, XLS)) or path.suffix.lower() == ".xlsx":
        refuse_options(path.name, separator=separator)
        return workbook_cells(content, sheet)
    refuse_options(path.name, sheet=sheet)
    if encoding is not None:
        return replace(text_cells(_decode_as(content, encoding), separator), encoding=encoding)
    text, found_encoding = decode(content)
    # Only Unicode's own encodings can be told for sure: by a byte order mark, or by being valid UTF-8.
    is_a_guess = bool(text) and not found_encoding.startswith("utf")
    cells = text_cells(text, separator, Spelling.UNCERTAIN if is_a_guess else Spelling.TYPED)
    return replace(cells, encoding=found_encoding, encoding_is_a_guess=is_a_guess)


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            "The file cannot be read as {encoding}: {cause}", encoding=encoding, cause=error
        ) from error


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was taken to have."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=ENCODINGS)
    if decoded.unicode_markup and decoded.contains_replacement_characters:
        raise InputError(
            "The file is not text in a known encoding. Save it as UTF-8 or xlsx, or name its encoding"
        )
    return decoded.unicode_markup or "", decoded.original_encoding or ""


def text_cells(text: str, separator: str | None = None, spelling: Spelling = Spelling.TYPED) -> Cells:
    """The cells of some text. If a separator is named, the text is taken to be separated by it."""
    check_size(len(text))
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    # Files that were joined each bring their own mark.
    text = text.replace("\n" + _BYTE_ORDER_MARK, "\n")
    text = _SEPARATOR_LINE.sub("", text)
    if separator is not None:
        return _separated_cells(without_quotes_around_lines(text), named_separator(separator), spelling)
    if cells := weka_cells(text) or libsvm_cells(text) or exported_cells(text):
        return cells
    refuse_foreign_text(text)
    text = without_quotes_around_lines(text)
    return _separated_cells(text, likeliest_separator(text), spelling)


def _separated_cells(text: str, separator: str, spelling: Spelling) -> Cells:
    cells = Cells(filled(split(text, separator), spelling), separator, spelling=spelling)
    if orange := with_orange_header(cells):
        return orange
    if separator == "\t":
        return replace(cells, rows=without_doubled_tabs(cells.rows))
    return cells
