"""From a file or pasted text to rows of text cells, each with its line number."""

import csv
import io
import re
import string
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from explorer.data.dataset import too_many_points
from explorer.data.tables.numbers import is_number
from explorer.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_POINTS
from explorer.messages import InputError, quoted

Row = tuple[int, list[str]]
ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_SEPARATORS = ("\t", ";", ",", "|", "，", " ")
_SAMPLE_ROWS = 200
# Chinese keyboards type full-width digits and letters.
_NARROW = {ord(narrow) + 0xFEE0: narrow for narrow in string.ascii_letters + string.digits + ".+-"}
# Room for titles, a header and some rows that will be skipped.
_MAX_ROWS = MAX_POINTS + 10_000
_MAX_SHEET_CELLS = 20_000_000


@dataclass(frozen=True)
class Cells:
    rows: list[Row]
    separator: str = ""
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def read_limited(path: Path) -> bytes:
    """The bytes of a table or a lesson."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}", path=path, cause=error.strerror) from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError("The file is larger than the limit of {limit} MB", limit=MAX_FILE_BYTES // 10**6)


def read_cells(path: Path, sheet: str | int | None = None, encoding: str | None = None) -> Cells:
    content = read_limited(path)
    if content.startswith(b"PK\x03\x04") or path.suffix.lower() == ".xlsx":
        return _workbook_cells(content, sheet)
    if sheet is not None:
        raise InputError(
            "{option}={value} does not apply to {data}", option="sheet", value=sheet, data=path.name
        )
    return split_text(*_decode(content, encoding))


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return content.decode(encoding), encoding
        except (LookupError, ValueError) as error:
            raise InputError(
                "The file cannot be read as {encoding}: {cause}", encoding=encoding, cause=error
            ) from error
    from charset_normalizer import from_bytes

    # The default threshold expects prose, and takes many lists of Chinese class names for noise.
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()
    if match is None:
        raise InputError(
            "The file is not text in a known encoding. Save it as UTF-8 or xlsx, or name its encoding"
        )
    return str(match), match.encoding


def split_text(text: str, encoding: str = "") -> Cells:
    check_size(len(text))
    # Excel's "sep=;" line only names the separator.
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text.lstrip("\ufeff").rstrip("\x1a"))
    sample = text[:100_000]
    separator = max(_SEPARATORS, key=lambda candidate: _fitness(sample, candidate))
    return Cells(_filled(_split(text, separator, strict=True)), separator, encoding)


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """The right separator sets the most numbers free, and leaves no other separator beside them."""
    rows = [
        cells for _, cells in islice(_split(sample, separator, strict=False), _SAMPLE_ROWS) if len(cells) > 1
    ]
    if separator == " ":
        # Spaces split words too, so they count only where nothing else is dividing the line.
        rows = [cells for cells in rows if not re.search(r"[;|，]|,(?!\d)|(?<!\d),", " ".join(cells))]
    return sum(is_number(cell.strip()) for cells in rows for cell in cells), len(rows)


def _split(text: str, separator: str, strict: bool) -> Iterator[Row]:
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif '" ' in text:
        padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
        lines = (padding.sub('"', line) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                "Line {line} cannot be read; check its quotation marks ({cause})", line=line, cause=error
            ) from error


def _filled(rows: Iterable[Row]) -> list[Row]:
    """Trim the cells and leave out blank rows, stopping as soon as a limit is passed."""
    kept: list[Row] = []
    for line, raw in rows:
        cells = [(cell if cell.isascii() else cell.translate(_NARROW)).strip() for cell in raw]
        if not any(cells):
            continue
        if any(cells[MAX_COLUMNS:]):
            raise InputError(
                "Line {line} has more columns than the limit of {limit}", line=line, limit=MAX_COLUMNS
            )
        kept.append((line, cells[:MAX_COLUMNS]))
        if len(kept) > _MAX_ROWS:
            raise too_many_points()
    return kept


def _workbook_cells(content: bytes, sheet: str | int | None) -> Cells:
    from python_calamine import CalamineWorkbook

    try:
        _check_unpacked(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = tuple(workbook.sheet_names)
        found = Cells([], sheets=names)
        for name in names if sheet is None else [names[find_index(names, sheet, "sheet")]]:
            values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = _filled((line, list(map(_cell_text, row))) for line, row in enumerate(values, 1))
            found = Cells(rows, sheet=name, sheets=names)
            # A cover sheet often comes before the one with the numbers.
            if sum(sum(map(is_number, cells)) > 1 for _, cells in rows[:_SAMPLE_ROWS]) > 1:
                break
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own ways to say "damaged"
        raise InputError("The workbook is damaged or is not xlsx ({cause})", cause=quoted(error)) from error
    return found


def _check_unpacked(content: bytes) -> None:
    """A small archive can unpack to gigabytes, and one stray far-off cell makes a sheet as large."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            cells = re.findall(rb' r="([A-Z]+)(\d+)"', archive.read(member)) if "sheet" in member else []
            columns = [
                sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                for letters in {letters for letters, _ in cells}
            ]
            if cells and max(columns) * max(int(row) for _, row in cells) > _MAX_SHEET_CELLS:
                raise InputError(
                    "A sheet spans more cells than the limit of {limit}", limit=format(_MAX_SHEET_CELLS, ",")
                )


def _cell_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def find_index(names: tuple[str, ...], choice: str | int, option: str) -> int:
    """A column or a sheet, from its name or else its index."""
    if isinstance(choice, str):
        exact = [index for index, name in enumerate(names) if name == choice.strip()]
        matches = exact or [i for i, name in enumerate(names) if name.casefold() == choice.strip().casefold()]
        if len(matches) > 1:
            raise InputError("Several columns are named {name}; choose one by its index", name=quoted(choice))
        if matches:
            return matches[0]
    if re.fullmatch(r"\d{1,9}", str(choice)) and int(choice) < len(names):
        return int(choice)
    raise InputError(
        "There is no {choice} to use as {option}. Choose from: {names}",
        choice=quoted(choice),
        option=option,
        names=", ".join(map(quoted, names[:20])),
    )
