"""A scene's text: Markdown with $LaTeX$, pauses, and live numbers such as {{probability 0}}."""

import re
from collections.abc import Callable

# The most characters that a scene's text may have.
MAX_PROSE = 10_000
# On a line of its own, this keeps the rest of the text back until the next click.
PAUSE = ". . ."
# This stands for the table of the student's results.
RESULTS = "{{results}}"
# Its groups are the name of a quantity, and the index of a class or prediction, which may be left out.
LIVE_NUMBER = re.compile(r"\{\{ *([a-z][a-z0-9-]+)(?: +(\d{1,3}))? *\}\}")
# A block of code is matched whole, so that dots inside it are not taken for a pause.
_PAUSE_OR_CODE = re.compile(r"^ *(`{3,}(?=[^`\n]*$)|~{3,}).*?^ *\1|^ *\. \. \. *$", re.MULTILINE | re.DOTALL)
_CODE_BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def parts_of(text: str) -> list[str]:
    """The parts into which a text's pauses divide it. Each part after the first waits for a click."""
    parts = []
    start = 0
    for match in _PAUSE_OR_CODE.finditer(text):
        if match[0].strip() == PAUSE:
            parts.append(text[start : match.start()])
            start = match.end()
    parts.append(text[start:])
    return parts


def last_code(parts: list[str]) -> str:
    """The code in the last fenced block of these parts that is no output, or else the empty string."""
    fenced: list[tuple[str, str]] = _CODE_BLOCK.findall("\n".join(parts))
    blocks = [code for language, code in fenced if language.strip() != "output"]
    return blocks[-1] if blocks else ""


def live_number(name: str, index: int | None) -> str:
    """A live number as an author writes it, such as {{loss}} or {{probability 0}}."""
    if index is None:
        return "{{" + name + "}}"
    return "{{" + f"{name} {index}" + "}}"


def with_numbers(text: str, spell: Callable[[str, int], str | None]) -> str:
    """The text with each live number replaced by what `spell` gives for its name and index.

    A name that `spell` does not know stays as it was written.
    """

    def spelt(match: re.Match[str]) -> str:
        name, index = match.groups(default="0")
        return spell(name, int(index)) or match[0]

    return LIVE_NUMBER.sub(spelt, text)
