"""Formats that the app does not read. Each is refused by its name, with the way to make a CSV file of it."""

import re
from pathlib import Path

from explorer.data.tables.cells import SAMPLE_CHARACTERS
from explorer.messages import InputError, Message

_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{])')
_JSON_LINES = re.compile(r"\s*\{.*\}\s*\n\s*\{")
_MARKUP = re.compile(r"(?i)\s*<(\?xml|!doctype|html|table)\b")
# The line of dashes below the header of a Markdown table, such as |---|--:|.
_MARKDOWN_RULE = re.compile(r"(?m)^ *+\|? *+:?-{2,}+:? *+(\| *+:?-{2,}+:? *+)++\|? *+\r?$")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")


def refuse_foreign_file(path: Path, content: bytes) -> None:
    """Raise an error for a file that its first bytes or its suffix show to be in another format."""
    suffix = path.suffix.lower()
    if re.match(rb"MATLAB \d\.\d MAT-file", content) or (suffix == ".mat" and b"\0" in content):
        raise _refusal("MATLAB", _run("MATLAB", 'writematrix([X y], "table.csv")'))
    if content.startswith(b"PAR1") and content.endswith(b"PAR1"):
        raise _refusal("Parquet", _with_pandas("read_parquet(FILE)"))
    if content.startswith(b"\x93NUMPY") or suffix == ".npz":
        raise _refusal("NumPy", _run("Python", 'numpy.savetxt("table.csv", array, delimiter=",")'))
    if content.startswith(b"\x1f\x8b") or suffix == ".zip":
        raise InputError("This is a compressed archive. Unpack it, and open the table that is inside")
    if content.startswith(b"%PDF-"):
        raise _refusal("PDF", _through_a_spreadsheet())
    if suffix in _MARKDOWN_SUFFIXES:
        raise _refusal("Markdown", _through_a_spreadsheet())


def refuse_foreign_text(text: str) -> None:
    """Raise an error for text that is in another format, whether it came from a file or was pasted."""
    sample = text[:SAMPLE_CHARACTERS]
    if _JSON.match(sample):
        if _JSON_LINES.match(sample):
            raise _refusal("JSON Lines", _with_pandas("read_json(FILE, lines=True)"))
        raise _refusal("JSON", _with_excel_or_pandas("read_json(FILE)"))
    if _MARKUP.match(sample):
        raise _refusal("HTML/XML", _through_a_spreadsheet())
    if _MARKDOWN_RULE.search(sample):
        raise _refusal("Markdown", _through_a_spreadsheet())


def _refusal(name: str, way_to_csv: Message) -> InputError:
    return InputError(
        "The {format} format cannot be read as a table. {advice}", format=name, advice=way_to_csv
    )


def _run(program: str, command: str) -> Message:
    return Message("Save it as CSV first. In {program}: {command}", program=program, command=command)


def _with_pandas(read: str) -> Message:
    return Message(
        "Download or export it as CSV from where it came. Or, in Python: {command}",
        command=_pandas_command(read),
    )


def _with_excel_or_pandas(read: str) -> Message:
    return Message(
        "Download it as CSV if you can, or import it into Excel with Data › Get Data and save it as CSV. "
        "Or, in Python: {command}",
        command=_pandas_command(read),
    )


def _pandas_command(read: str) -> str:
    return f'pandas.{read}.to_csv("table.csv", index=False)'


def _through_a_spreadsheet() -> Message:
    return Message("Copy its table into a spreadsheet, and save that as CSV")
