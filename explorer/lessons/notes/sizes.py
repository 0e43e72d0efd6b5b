"""How much room some Markdown takes on a slide, estimated without a font.

An estimate is quick, and it is the same on every computer, so the same notes always make the same scenes.
It is for the widest font that the app uses. Lengths are in ems: multiples of the size of the type.
"""

import math
import re
import struct
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from explorer.notation.latex.tokens import DEFINING

# The height of a line of text or of a table's row, with the space under it.
LINE = 1.3
_CHINESE_LINE = 1.6
CODE_LINE = 1.05
# The space under a paragraph, a list, a table or some code, and under an item of a list.
BLOCK_GAP = 0.5
ITEM_GAP = 0.25
# A list's items and a quotation are indented by so much.
INDENT = 1.4
# The space on both sides of a table's cell.
CELL_PADDING = 1.1
_LETTER = 0.56
_WIDE_LETTER = 1.0
_CODE_LETTER = 0.6
_SMALLEST_CODE_LETTER = 0.43
_SMALLEST_CODE_LINE = 0.85
# Rows end at spaces, so a wrapped line may take more of them than its length says.
_RAGGED_ROWS = 0.3
_FORMULA_SYMBOL = 0.55
# A displayed formula has a height for each row. One with a fraction or with limits is taller.
_FORMULA_ROW = 2.1
_TALL_FORMULA_ROW = 3.9
_TALL_COMMANDS = re.compile(r"\\(?:d?frac|sum|prod|int|binom|underbrace|overbrace|lim)")
# A formula within a line hangs below it, and pushes the lines of its paragraph apart.
_TALL_IN_A_LINE = re.compile(r"\\(?:d?frac|begin|displaystyle|limits)")
_LINE_WITH_FORMULAS = 1.36
_LINE_WITH_TALL_FORMULAS = 1.7
# The share of the room's height that a picture takes at most.
_PICTURE_SHARE = 0.7
_PNG_SIZE = struct.Struct(">16xII")
_UNSEEN_IN_A_FORMULA = re.compile(
    r"\\(?:math\w+|text\w*|operatorname|bold\w+|left|right|hat|bar|d?frac)|[{}^_$\s]"
)
_UNSEEN_IN_WORDS = re.compile(r"\]\([^()\s]*\)|[*\[]")


class Room(NamedTuple):
    """The room for a scene's text in ems, and the size of an em in pixels."""

    width: float
    height: float
    type_size: int
    # How many lists and quotations the text is inside.
    nesting: int = 0

    def indented(self) -> "Room":
        return self._replace(width=max(self.width - INDENT, INDENT), nesting=self.nesting + 1)


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")


def words_width(markdown: str) -> float:
    """The width of some words on one line. The marks of emphasis and the addresses of links take no room."""
    words = _UNSEEN_IN_WORDS.sub("", markdown)
    if words.isascii():
        return len(words) * _LETTER
    wide = sum(map(_is_wide, words))
    return wide * _WIDE_LETTER + (len(words) - wide) * _LETTER


def code_width(code: str) -> float:
    """The width of some code within a line of text."""
    return len(code) * _CODE_LETTER


def code_line_height(line: str, room: Room) -> float:
    """The height of a line in a block of code. A long one is set in smaller type, and then wraps."""
    letters = len(line.expandtabs(4)) + sum(map(_is_wide, line))
    rows = math.ceil(letters * _SMALLEST_CODE_LETTER / room.width)
    return CODE_LINE if rows <= 1 else (rows + _RAGGED_ROWS) * _SMALLEST_CODE_LINE


def formula_width(latex: str) -> float:
    """The width of a formula within a line. A command such as \\alpha counts as two symbols."""
    symbols = re.sub(r"\\[a-zA-Z]+", "xx", _UNSEEN_IN_A_FORMULA.sub("", latex))
    return len(symbols) * _FORMULA_SYMBOL


def formula_height(latex: str) -> float:
    """The height of a displayed formula."""
    if any(command in latex for command in DEFINING):
        return 0
    rows = latex.split("\\\\")
    return sum(_TALL_FORMULA_ROW if _TALL_COMMANDS.search(row) else _FORMULA_ROW for row in rows)


def line_height(words: str, formulas: list[str]) -> float:
    """The height of a line in a text that has these words, and these formulas among them."""
    if any(_TALL_IN_A_LINE.search(latex) for latex in formulas):
        return _LINE_WITH_TALL_FORMULAS
    if any(map(_is_wide, words)):
        return _CHINESE_LINE
    return _LINE_WITH_FORMULAS if formulas else LINE


def picture_height(name: str, pictures: Mapping[str, bytes], room: Room) -> float:
    """The height of a picture. One that is missing leaves a mark of up to two lines."""
    content = pictures.get(name)
    if content is None:
        return 2 * LINE
    tallest = room.height * _PICTURE_SHARE
    if not content.startswith(b"\x89PNG") or len(content) < _PNG_SIZE.size:
        return tallest
    width, height = _PNG_SIZE.unpack_from(content)
    return float(min(height / room.type_size, room.width * height / max(width, 1), tallest))
