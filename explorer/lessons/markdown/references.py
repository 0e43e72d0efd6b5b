"""Checking the ids inside a text: the glossary's terms that it links to, and its live numbers."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from explorer.lessons.markdown.places import similar_word
from explorer.lessons.markdown.sections import Line, outline_of
from explorer.lessons.prose import LIVE_NUMBER, RESULTS
from explorer.resources import ASSETS
from explorer.topics.registry import QUANTITIES

_TERM_LINK = re.compile(r"\]\(term:([^()\s]*)\)")
_INLINE_CODE = re.compile(r"`[^`]*`")
# LaTeX and templates use double braces too, so only a word that is nearly one of ours counts as misspelt.
_MISSPELT_QUANTITY = 0.8
_SHORTEST_QUANTITY = 4


def files_of(name: str, language: str) -> list[Path]:
    """The files of a built-in lesson in one language: those in its folder by name, or its single file."""
    folder = ASSETS / "lessons" / language
    if (folder / name).is_dir():
        return sorted((folder / name).glob("*.md"))
    return [folder / f"{name}.md"]


@cache
def term_ids() -> tuple[str, ...]:
    """The ids of the glossary's terms, which are those of its headings."""
    outlines = (outline_of(file.read_text("utf-8"), file.name) for file in files_of("glossary", "en"))
    return tuple(section.id for outline in outlines for section in outline.sections if section.id)


def check_references(lines: Iterable[Line]) -> None:
    """Refuse a link to a term that the glossary does not have, and a misspelt live number."""
    live_names = (*QUANTITIES, RESULTS.strip("{}"))
    for line in lines:
        if line.is_code:
            continue
        text = _INLINE_CODE.sub("", line.text)
        for term in _TERM_LINK.findall(text):
            if term not in term_ids():
                raise line.place.unknown(term, term_ids())
        for name, _ in LIVE_NUMBER.findall(text):
            is_unknown = name not in live_names and len(name) >= _SHORTEST_QUANTITY
            if is_unknown and similar_word(name, live_names, _MISSPELT_QUANTITY):
                raise line.place.unknown(name, live_names)
