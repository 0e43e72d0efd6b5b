"""A lecturer's own notes as a lesson: Markdown, Quarto and Jupyter files, and the pictures beside them.

`reading.py` puts the steps together. Nothing here runs any code that the notes hold.
"""

from pathlib import Path

NOTEBOOK_SUFFIX = ".ipynb"
NOTES_SUFFIXES = (".md", ".qmd", NOTEBOOK_SUFFIX)


def is_notes(path: Path) -> bool:
    """Whether a file is, by its name, one that the app reads as notes and never writes to."""
    return path.suffix.lower() in NOTES_SUFFIXES
