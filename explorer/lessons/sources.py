"""The Markdown files of the built-in lessons, as far as they can be used without a parser."""

import re
from functools import cache
from pathlib import Path

from explorer.resources import ASSETS

# A heading's id, and the `note` in the block under that heading, as in:
#     ## Logit {#logit}
#     ...
#     note: logit, logits
_TERM = re.compile(r"^## .*\{#([\w-]+)\}\s*\n(?:[^#\n].*\n|\n)*?note: (.*)", re.MULTILINE)


def files_of(name: str, language: str) -> list[Path]:
    """The files of a built-in lesson in one language: those in its folder by name, or its single file."""
    folder = ASSETS / "lessons" / language
    if (folder / name).is_dir():
        return sorted((folder / name).glob("*.md"))
    return [folder / f"{name}.md"]


@cache
def term_spellings(language: str) -> dict[str, str]:
    """The spellings of each term of the glossary, separated by commas, by the term's id.

    The first window needs them, to underline the terms. Reading the whole glossary would delay it by a tenth
    of a second, so they are picked out of the text. A test checks that both ways agree.
    """
    text = "\n".join(file.read_text("utf-8") for file in files_of("glossary", language))
    return {term_id: spellings.strip() for term_id, spellings in _TERM.findall(text)}
