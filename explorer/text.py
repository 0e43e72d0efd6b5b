"""Text that a lesson can give once, or once for each language."""

import re

from explorer.messages import InputError, Message

# One string for every language, or a version for each language code.
Text = str | dict[str, str]
LANGUAGES = {"en": "English", "es": "Español", "zh": "中文"}
MAX_TEXT = 1000
_UNDRAWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def in_language(text: Text, language: str) -> str:
    """The version to show in `language`. If there is none, it is the English one, or else the first."""
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


def drawable(text: str) -> str:
    """`text` with a mark in place of each control character, which no font has and no SVG may hold."""
    if text.isprintable():
        return text
    return _UNDRAWABLE.sub("\ufffd", text)


def own_version(text: Text, language: str) -> str:
    """The text as it was written for this language. It is empty if only other languages have one."""
    return text if isinstance(text, str) else text.get(language, "")


def language_of(text: Text, language: str) -> str:
    """The language of the version that a reader of this language is shown."""
    if isinstance(text, str) or text.get(language):
        return language
    return "en" if text.get("en") else next(iter(text), language)


def rewritten(text: Text, language: str, new: str) -> Text:
    """The text with a new version in one language. The other languages stay, even if the new one is empty."""
    if isinstance(text, str):
        return new
    if new:
        return text | {language: new}
    return {other: version for other, version in text.items() if other != language}


def one_line(text: Text, length: int = MAX_TEXT) -> Text:
    """`text` without line breaks, and cut to at most `length` characters in each language."""
    if isinstance(text, dict):
        return {language: str(one_line(version, length)) for language, version in text.items()}
    if isinstance(text, Message):
        # Changing it would lose the template by which it is translated.
        return text
    line = " ".join(text.split())
    if len(line) > length:
        return line[: length - 1] + "…"
    return line


def check_text(text: Text, limit: int = MAX_TEXT) -> None:
    """Raises InputError if any version of `text` has more than `limit` characters."""
    versions = [text] if isinstance(text, str) else text.values()
    for version in versions:
        if len(version) > limit:
            raise InputError("A text is longer than the limit of {limit} characters", limit=limit)
