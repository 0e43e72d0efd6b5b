"""What the formula sheet says: sections of formulas, each with a caption in every language."""

import tomllib
from functools import cache
from typing import NamedTuple

from explorer.resources import ASSETS
from explorer.text import LANGUAGES, Text


class Entry(NamedTuple):
    """A caption in Markdown, over a formula in LaTeX. A caption that stands alone has no id or formula."""

    id: str
    caption: Text
    formula: str


class Section(NamedTuple):
    """Some entries under one title. Columns are counted from 1, through all the pages."""

    title: Text
    column: int
    entries: list[Entry]


@cache
def sections() -> list[Section]:
    """The sheet's sections, in the order of reading."""
    source = tomllib.loads((ASSETS / "lessons" / "formulas.toml").read_text(encoding="utf-8"))
    return [
        Section(section["title"], section["column"], [_entry(fields) for fields in section["entries"]])
        for section in source["sections"]
    ]


def _entry(fields: dict[str, str]) -> Entry:
    caption = {language: fields[language] for language in LANGUAGES}
    return Entry(fields.get("id", ""), caption, fields.get("formula", ""))
