"""What a prompt or a sentence may be, before the model reads it."""

from functools import cache

from explorer.messages import InputError, Message
from explorer.topics.next_word.tokens import vocabulary

# In bytes of UTF-8, which no number of tokens can exceed.
MAX_PROMPT = 200
# The space, the tab, the two no-break spaces, and the wide space of a Chinese keyboard.
_SPACES = " \t\u00a0\u202f\u3000"
# A digit is a token without a space, so this stored example ends in one on purpose.
_STORED_SUM = "2 + 2 = "


def without_trailing_space(text: str) -> str:
    """The text as the model is given it.

    A word's token begins with its space. After a text that ends in a space, the model could offer only
    pieces of words. A line break is a token of its own, and stays.
    """
    if text == _STORED_SUM:
        return text
    return text.rstrip(_SPACES)


def check_text_length(text: str) -> None:
    """Refuse a prompt or a sentence that is empty or too long."""
    if not text.strip():
        raise InputError("Type a few words first")
    if len(text.encode(errors="replace")) > MAX_PROMPT:
        raise InputError(
            "The text is longer than the limit of {limit} letters. An accented letter counts as two, "
            "and a Chinese character as three",
            limit=MAX_PROMPT,
        )


def check_readable(text: str) -> None:
    """Refuse a text with a character that the model's tokenizer would silently drop."""
    for character in text:
        if not _has_tokens(character):
            code = f"U+{ord(character):04X}"
            raise InputError(
                "The model has no token for the character {code}. Remove it from the text", code=code
            )


def why_unreadable(text: str) -> Message | None:
    """Why the model cannot read this text, or None if it can. Only a file can bring in such a text."""
    try:
        check_readable(text)
    except InputError as error:
        return error.message
    return None


def _has_tokens(character: str) -> bool:
    """Whether each of the character's bytes is a token. Half of a surrogate pair has no bytes."""
    encoded = character.encode(errors="ignore")
    return bool(encoded) and set(encoded) <= _bytes_with_a_token()


@cache
def _bytes_with_a_token() -> set[int]:
    return {token[0] for token in vocabulary() if len(token) == 1}
