"""Text that a lesson can give once, or once for each language."""

import re

from explorer.messages import InputError, Message

Text = str | dict[str, str]
LANGUAGES = {"en": "English", "es": "Español", "zh": "中文"}
MAX_TEXT = 1000
_UNDRAWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def in_language(text: Text, language: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


def drawable(text: str) -> str:
    """With a mark in place of each control character, which no font has and no SVG may hold."""
    return text if text.isprintable() else _UNDRAWABLE.sub("\ufffd", text)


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
    """Without line breaks, and shortened if it is longer."""
    if isinstance(text, dict):
        return {language: str(one_line(version, length)) for language, version in text.items()}
    if isinstance(text, Message):
        return text
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def check_text(text: Text, limit: int = MAX_TEXT) -> None:
    for version in [text] if isinstance(text, str) else text.values():
        if len(version) > limit:
            raise InputError("A text is longer than the limit of {limit} characters", limit=limit)
