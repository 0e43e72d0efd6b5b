"""Referring to a class by its name, as in `true-class: dog` or `find: probability dog`."""

import re
from collections.abc import Sequence

from explorer.lessons.markdown.places import Place
from explorer.messages import Message
from explorer.text import Text, in_language

# An index counts from 0. In square brackets it is an index even where a class has that number as its name.
_INDEX = re.compile(r"(\d{1,6})|\[(\d{1,6})\]")
_PLAIN_NAME = re.compile(r"\w+(?:[ '-]\w+)*")


def index_of(word: str, names: Sequence[Text], place: Place) -> int:
    """The index of the class that a word refers to, by its name in any language or else by its index."""
    index = _find(word, names)
    if index is None:
        raise place.unknown(word, [spelling for name in names for spelling in _spellings(name)])
    if index >= len(names):
        raise place.error(
            Message(
                "There is no number {index} here: the {count} are counted from 0",
                index=index,
                count=len(names),
            )
        )
    return index


def word_for(index: int, names: Sequence[Text], language: str) -> str | int:
    """The most readable way to refer to the class at an index."""
    if index < len(names) and not isinstance(names[index], Message):
        name = in_language(names[index], language)
        if _PLAIN_NAME.fullmatch(name) and _find(name, names) == index:
            return str.__str__(name)
    return index if _find(str(index), names) == index else f"[{index}]"


def _find(word: str, names: Sequence[Text]) -> int | None:
    match = _INDEX.fullmatch(word)
    if match and match[2]:
        return int(match[2])
    for index, name in enumerate(names):
        if word in _spellings(name):
            return index
    return int(match[1]) if match else None


def _spellings(name: Text) -> list[str]:
    return [name] if isinstance(name, str) else list(name.values())
