"""From a file or pasted text to cells, whatever its format."""

import locale
import logging
import re
from dataclasses import replace
from pathlib import Path

from explorer.data.builtin import refuse_options
from explorer.data.tables.cells import Cells, check_size, filled, read_limited
from explorer.data.tables.formats import exported_cells, libsvm_cells, weka_cells, with_orange_header
from explorer.data.tables.separated import likeliest_separator, named_separator, split, without_doubled_tabs
from explorer.data.tables.workbook import XLS, XLSX, workbook_cells
from explorer.messages import InputError

# The first that fits is taken. Almost any bytes fit cp1252, so the system's own code page comes before it.
ENCODINGS = ["utf-8", "gb2312", locale.getencoding().lower(), "cp1252", "gb18030"]
# It would print a warning beside our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_cells(
    path: Path, sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None
) -> Cells:
    content = read_limited(path)
    if content.startswith((XLSX, XLS)) or path.suffix.lower() == ".xlsx":
        refuse_options(path.name, separator=separator)
        return workbook_cells(content, sheet)
    refuse_options(path.name, sheet=sheet)
    text, encoding = _decode(content, encoding)
    return replace(text_cells(text, separator), encoding=encoding)


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return content.decode(encoding), encoding
        except (LookupError, ValueError) as error:
            raise InputError(
                "The file cannot be read as {encoding}: {cause}", encoding=encoding, cause=error
            ) from error
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=ENCODINGS)
    if decoded.unicode_markup and decoded.contains_replacement_characters:
        raise InputError(
            "The file is not text in a known encoding. Save it as UTF-8 or xlsx, or name its encoding"
        )
    return decoded.unicode_markup or "", decoded.original_encoding or ""


def text_cells(text: str, separator: str | None = None) -> Cells:
    check_size(len(text))
    # Excel's "sep=;" line only names the separator.
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text.lstrip("\ufeff").rstrip("\x1a"))
    if separator is None and (known := weka_cells(text) or libsvm_cells(text) or exported_cells(text)):
        return known
    separator = likeliest_separator(text) if separator is None else named_separator(separator)
    cells = Cells(filled(split(text, separator)), separator)
    if orange := with_orange_header(cells):
        return orange
    return replace(cells, rows=without_doubled_tabs(cells.rows)) if separator == "\t" else cells
