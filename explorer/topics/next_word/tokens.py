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
_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}


@cache
def vocabulary() -> list[bytes]:
    with np.load(ASSETS / "data" / "next-word.npz") as file:
        letters, ends = file["letters"].tobytes(), file["lengths"].cumsum(dtype=int).tolist()
    return [letters[start:end] for start, end in pairwise([0, *ends])]


def spelt(tokens: Iterable[int]) -> str:
    return b"".join(vocabulary()[token] for token in tokens).decode(errors="replace")


def token_name(token: int, before: str) -> str:
    """A new word is shown plainly, and the rest of one as …ing. Nothing in a token is invisible."""
    # Part of a character has no text of its own, and is shown as its bytes.
    text = vocabulary()[token].decode(errors="surrogateescape")
    follows_text = bool(before[-1:].strip())
    if follows_text and text[0] == " " and text[1:2].isalnum():
        return _visible(text[1:])
    return "…" * (follows_text and text[0].isalnum()) + _visible(text)


def _visible(text: str) -> str:
    def escaped(letter: str) -> str:
        return "".join(f"‹{byte:02x}›" for byte in letter.encode(errors="surrogateescape"))

    return "".join(
        _SIGNS.get(letter) or (letter if letter.isprintable() else escaped(letter)) for letter in text
    )
