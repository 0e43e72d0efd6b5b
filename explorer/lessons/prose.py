"""A scene's text: Markdown with $LaTeX$, pauses, and live numbers such as {{probability 0}}."""

import re
from collections.abc import Callable

MAX_PROSE = 10_000
PAUSE = ". . ."
RESULTS = "{{results}}"
_PAUSE_OR_CODE = re.compile(r"^```.*?^```|^ *\. \. \. *$", re.MULTILINE | re.DOTALL)
LIVE_NUMBER = re.compile(r"\{\{ *([a-z][a-z-]+)(?: +(\d{1,3}))? *\}\}")


def parts_of(text: str) -> list[str]:
    """A line of three spaced dots waits for a click."""
    parts, start = [], 0
    for match in _PAUSE_OR_CODE.finditer(text):
        if match[0].strip() == PAUSE:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def last_code(parts: list[str]) -> str:
    blocks = re.findall(r"^```.*?\n(.*?)^```", "\n".join(parts), re.MULTILINE | re.DOTALL)
    return str(blocks[-1]) if blocks else ""


def live_number(name: str, index: int | None) -> str:
    return "{{" + name + ("" if index is None else f" {index}") + "}}"


def with_numbers(text: str, spell: Callable[[str, int], str | None]) -> str:
    """As plain text. A name that `spell` does not know stays as it was written."""
    return LIVE_NUMBER.sub(lambda match: spell(match[1], int(match[2] or 0)) or match[0], text)
