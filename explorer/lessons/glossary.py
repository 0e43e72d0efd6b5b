"""The glossary. It is stored as a lesson, with a scene for each term."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from explorer.lessons.library import built_in
from explorer.lessons.sources import term_spellings
from explorer.text import Text


class Term(NamedTuple):
    """One entry of the glossary, with the page and the view that show what it means."""

    name: Text
    # The ways in which a text writes it, separated by commas.
    spellings: Text
    definition: Text
    page: str
    view: str


class Mention(NamedTuple):
    """A place where a text uses a term: the term's id, and the span of its characters in the text."""

    term: str
    start: int
    end: int


@cache
def terms() -> dict[str, Term]:
    """Every term, by its id."""
    return {
        scene.id: Term(
            name=scene.title, spellings=scene.note, definition=scene.text, page=scene.page, view=scene.view
        )
        for scene in built_in("glossary").scenes
    }


@cache
def _ids_by_spelling(language: str) -> dict[str, str]:
    """The id of the term that each spelling in this language stands for. Spellings are in lower case."""
    ids = {}
    for term_id, spellings in term_spellings(language).items():
        for spelling in spellings.split(","):
            ids[spelling.strip().lower()] = term_id
    return ids


def _pattern_for(spellings: list[str], language: str) -> re.Pattern[str]:
    """A pattern that matches any of these spellings."""
    # The longest come first, so that "cross-entropy" is not found as "entropy".
    longest_first = sorted(spellings, key=len, reverse=True)
    pattern = "|".join(re.escape(spelling) for spelling in longest_first)
    # Only whole words count, except in Chinese, which has no gaps between its words.
    if language != "zh":
        pattern = rf"\b(?:{pattern})\b"
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=256)
def mentions(text: str, language: str) -> tuple[Mention, ...]:
    """The first mention of each term that a text uses, in the order of the text."""
    ids = _ids_by_spelling(language)
    # A pattern for the whole glossary takes long enough to compile that it would slow the launch.
    lower_case = text.lower()
    candidates = [spelling for spelling in ids if spelling in lower_case]
    if not candidates:
        return ()
    first_mentions: dict[str, Mention] = {}
    for match in _pattern_for(candidates, language).finditer(text):
        term_id = ids.get(match[0].lower())
        if term_id and term_id not in first_mentions:
            first_mentions[term_id] = Mention(term_id, match.start(), match.end())
    return tuple(first_mentions.values())
