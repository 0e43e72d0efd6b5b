"""The model's classes are tokens: words, and pieces of words. Here is how each is spelt and shown."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from explorer.resources import ASSETS

VOCABULARY = 49_152
END_OF_TEXT = 0
Token = Annotated[int, Meta(ge=0, lt=VOCABULARY)]
# What stands for a character that would be invisible.
_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}


@cache
def vocabulary() -> list[bytes]:
    """Each token's bytes of UTF-8, by the token's number."""
    with np.load(ASSETS / "data" / "next-word.npz") as file:
        letters = file["letters"].tobytes()
        ends = file["lengths"].cumsum(dtype=int).tolist()
    return [letters[start:end] for start, end in pairwise([0, *ends])]


def spelt(tokens: Iterable[int]) -> str:
    """The text that these tokens make."""
    return b"".join(vocabulary()[token] for token in tokens).decode(errors="replace")


def token_name(token: int, before: str) -> str:
    """How a token is shown after the text `before`: a new word plainly, and the rest of a word as …ing."""
    # Part of a character has no text of its own, and is shown as its bytes.
    text = vocabulary()[token].decode(errors="surrogateescape")
    follows_a_word = bool(before) and not before[-1].isspace()
    if follows_a_word and text[0] == " " and text[1:2].isalnum():
        return _visible(text[1:])
    if follows_a_word and text[0].isalnum():
        return "…" + _visible(text)
    return _visible(text)


def _visible(text: str) -> str:
    return "".join(_visible_character(character) for character in text)


def _visible_character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if character.isprintable():
        return character
    return "".join(f"‹{byte:02x}›" for byte in character.encode(errors="surrogateescape"))
