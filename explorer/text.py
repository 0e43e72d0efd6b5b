"""Text that a lesson can give once, or once for each language."""

Text = str | dict[str, str]
LANGUAGES = {"en": "English", "es": "Español", "zh": "中文"}
MAX_TEXT = 1000


def in_language(text: Text, language: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


def rewritten(text: Text, language: str, new: str) -> Text:
    """Change the text in one language and keep the others."""
    if new == in_language(text, language):
        return text
    return {**text, language: new} if isinstance(text, dict) and new else new
