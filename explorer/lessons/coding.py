"""The course's last exercise: a notebook and a script in which the student writes the digit reader.

Both are made from the files in assets/notebook, whose README explains their marks.
"""

import itertools
import json
import re
import shutil
import tomllib
from pathlib import Path
from typing import NamedTuple

from explorer.messages import InputError
from explorer.resources import ASSETS

_SOURCES = ASSETS / "notebook"
_FOLDER_NAME = "digit-reader"
_CELL_START = re.compile(r"^# %% (\w+)\n", re.MULTILINE)
# An assignment whose value the student must write, or must mend.
_MARKED_LINE = re.compile(
    r"^(?P<target> *\w+ = )(?P<solution>.*)  # (?:blank|bug: (?P<bug>.*))$", re.MULTILINE
)


class Step(NamedTuple):
    """One step of the exercise: its Markdown text, and the code under it."""

    id: str
    text: str
    code: str


def _steps(texts: dict[str, str], solved: bool) -> list[Step]:
    def unmarked(line: re.Match[str]) -> str:
        if solved:
            return line["target"] + line["solution"]
        return line["target"] + (line["bug"] or "...")

    source = (_SOURCES / "steps.py").read_text(encoding="utf-8")
    _, *pieces = _CELL_START.split(_MARKED_LINE.sub(unmarked, source))
    cells = zip(pieces[::2], pieces[1::2], strict=True)
    return [Step(name, texts[name].strip(), code.strip()) for name, code in cells]


def _as_script(steps: list[Step]) -> str:
    """The steps as Python, with their texts as comments. Many editors take `# %%` for the start of a cell."""
    cells = []
    for step in steps:
        comment = "\n".join(f"# {line}".rstrip() for line in step.text.splitlines())
        cells.append(f"# %% [markdown]\n{comment}\n\n# %%\n{step.code}\n")
    return "\n\n".join(cells)


def _as_notebook(steps: list[Step]) -> str:
    """The steps as a Jupyter notebook, in version 4.5 of its format."""
    cells: list[dict[str, object]] = []
    for step in steps:
        text = {"cell_type": "markdown", "id": f"{step.id}-text", "source": step.text}
        code = {"cell_type": "code", "id": step.id, "source": step.code}
        cells.append({**text, "metadata": {}})
        cells.append({**code, "metadata": {}, "execution_count": None, "outputs": []})
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    return _as_json({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def exercise_files(language: str) -> dict[str, bytes]:
    """The contents of each file that the student gets, by its name."""
    words = tomllib.loads((_SOURCES / f"{language}.toml").read_text(encoding="utf-8"))
    blank = _steps(words["steps"], solved=False)
    solution = _steps(words["steps"], solved=True)
    texts = {
        "digit_reader.ipynb": _as_notebook(blank),
        "digit_reader.py": _as_script(blank),
        "solution.ipynb": _as_notebook(solution),
        "solution.py": _as_script(solution),
        "messages.json": _as_json(words["messages"]),
        "CREDITS.txt": words["credit"],
    }
    files = {name: text.encode() for name, text in texts.items()}
    files["checks.py"] = (_SOURCES / "checks.py").read_bytes()
    files["digits.npz"] = (ASSETS / "data" / "digits.npz").read_bytes()
    return files


def save_exercise(parent: Path, language: str) -> Path:
    """Save the exercise in a new folder inside `parent`, and return that folder. Nothing is overwritten."""
    files = exercise_files(language)
    folder = None
    try:
        folder = _make_new_folder(parent)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        raise InputError("Cannot write {path}: {cause}", path=parent, cause=error.strerror) from error
    return folder


def _make_new_folder(parent: Path) -> Path:
    """Make the first of digit-reader, digit-reader-2 and so on that does not exist yet."""
    folder = parent / _FOLDER_NAME
    numbers = itertools.count(2)
    while True:
        try:
            folder.mkdir()
        except FileExistsError:
            folder = parent / f"{_FOLDER_NAME}-{next(numbers)}"
        else:
            return folder
