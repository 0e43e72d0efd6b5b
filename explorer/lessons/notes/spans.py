"""Patterns for the spans of Markdown that must be kept whole: code, formulas and pictures.

Each gives up after a stated length, so that a mark which is never closed costs little time.
"""

import re

_ENVIRONMENTS = r"(?:align(?:at|ed)?|array|cases|eqnarray|equation|gather|multline|split|[pbBvV]?matrix)\*?"
FENCED_CODE = r"^[ >]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:\n[ >]*(?P=fence)[`~]* *$|\Z)"
CODE_SPAN = r"(?<!`)(?P<ticks>`{1,3})(?!`)(?:(?!\n\n)[\s\S]){1,500}?(?<!`)(?P=ticks)(?!`)"
DISPLAYED_FORMULA = (
    r"\$\$[\s\S]{1,5000}?\$\$"
    r"|\\\[(?:\\[^\[\]]|[^\\]){1,5000}+\\\]"
    rf"|\\begin\{{(?P<environment>{_ENVIRONMENTS})\}}"
    r"(?:(?!\\(?:begin|end)\{(?P=environment)\})[\s\S]){1,5000}+\\end\{(?P=environment)\}"
    r"|^\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b.*"
)
INLINE_FORMULA = r"\$(?:(?!\n\n)[^$`]){1,1000}\$(?!\d)|\\\((?:(?!\\\()[^`]){1,1000}?\\\)"
FORMULA = f"{DISPLAYED_FORMULA}|{INLINE_FORMULA}"
PICTURE = (
    r"!\[(?P<description>(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,2000})\]"
    r"""\(\s*(?P<address><[^<>\n]{1,1000}>|(?:[^()\n]|\([^()\n]{0,100}\)){1,1000}?)(?:\s+["'][^\n]{0,500}?["'])?\s*\)"""
)


def picture_markup(description: str, address: str) -> str:
    """The Markdown for a picture. An address with spaces or brackets needs angle brackets around it."""
    if re.search(r"[\s()]", address):
        address = f"<{' '.join(address.split())}>"
    return f"![{description}]({address})"


def picture_addresses(markdown: str) -> set[str]:
    """The address of each picture in some Markdown."""
    return {picture["address"].strip("<>") for picture in re.finditer(PICTURE, markdown)}


def with_pictures_renamed(markdown: str, new_names: dict[str, str]) -> str:
    def renamed(picture: re.Match[str]) -> str:
        address = picture["address"].strip("<>")
        if new_names.get(address, address) == address:
            return picture[0]
        return picture_markup(picture["description"], new_names[address])

    return re.sub(PICTURE, renamed, markdown)
