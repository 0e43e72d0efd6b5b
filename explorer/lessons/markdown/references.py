"""Checking the ids inside a text: the glossary's terms that it links to, and its live numbers."""

import re
from collections.abc import Iterable

from explorer.lessons.markdown.places import similar_word
from explorer.lessons.markdown.sections import Line
from explorer.lessons.prose import LIVE_NUMBER, RESULTS
from explorer.lessons.sources import term_spellings
from explorer.topics.registry import QUANTITIES

_TERM_LINK = re.compile(r"\]\(term:([^()\s]*)\)")
_INLINE_CODE = re.compile(r"`[^`]*`")
# LaTeX and templates use double braces too, so only a word that is nearly one of ours counts as misspelt.
_MISSPELT_QUANTITY = 0.8
_SHORTEST_QUANTITY = 4


def check_references(lines: Iterable[Line]) -> None:
    """Refuse a link to a term that the glossary does not have, and a misspelt live number."""
    term_ids = term_spellings("en")
    live_names = (*QUANTITIES, RESULTS.strip("{}"))
    for line in lines:
        if line.is_code:
            continue
        text = _INLINE_CODE.sub("", line.text)
        for term in _TERM_LINK.findall(text):
            if term not in term_ids:
                raise line.place.unknown(term, term_ids)
        for name, _ in LIVE_NUMBER.findall(text):
            is_unknown = name not in live_names and len(name) >= _SHORTEST_QUANTITY
            if is_unknown and similar_word(name, live_names, _MISSPELT_QUANTITY):
                raise line.place.unknown(name, live_names)
