"""The glossary. It is stored as a lesson, with a scene for each term."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from explorer.lessons.library import built_in
from explorer.text import Text, in_language


class Term(NamedTuple):
    name: Text
    # The ways in which a text writes it, separated by commas.
    spellings: Text
    definition: Text
    page: str
    view: str


class Mention(NamedTuple):
    term: str
    start: int
    end: int


@cache
def terms() -> dict[str, Term]:
    scenes = built_in("glossary").scenes
    return {s.example: Term(s.title, s.note, s.text, s.page, s.view) for s in scenes}


@cache
def _spellings(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    known = {
        spelling.strip().lower(): name
        for name, term in terms().items()
        for spelling in in_language(term.spellings, language).split(",")
    }
    # The longest first, so that "cross-entropy" is not found as "entropy". Chinese has no gaps between words.
    choices = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return known, re.compile(choices if language == "zh" else rf"\b(?:{choices})\b", re.IGNORECASE)


@lru_cache(maxsize=256)
def mentions(text: str, language: str) -> tuple[Mention, ...]:
    """The first of each term."""
    known, pattern = _spellings(language)
    found: dict[str, Mention] = {}
    for match in pattern.finditer(text):
        if term := known.get(match[0].lower()):
            found.setdefault(term, Mention(term, *match.span()))
    return tuple(found.values())
