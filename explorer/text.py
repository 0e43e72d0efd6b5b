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


def rewritten(text: Text, language: str, new: str) -> Text:
    """Change the text in one language and keep the others."""
    if new == in_language(text, language):
        return text
    return {**text, language: new} if isinstance(text, dict) and new else new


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
