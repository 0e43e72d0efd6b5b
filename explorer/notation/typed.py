"""Reading the numbers that people type or paste. Every number field uses this one grammar."""

import math
import re
import unicodedata

from explorer.messages import InputError, quoted

_NUMBER = re.compile(
    r"""
    (?P<number> [+-]? (?: (?P<mantissa> \d+\.?\d* | \.\d+ ) (?: e[+-]?\d+ )? | inf | infinity ))
    \s* (?P<percent> %? )
    """,
    re.VERBOSE,
)
# A whole number up to this length is read digit by digit, so that a large seed is not rounded to a float.
_MAX_EXACT_DIGITS = 29
_LIST_SIGNS = "[,; \t\n"

# Unicode files these under mathematics or symbols, and not with the dashes.
_MINUS_SIGNS = "−˗➖"
_DASH_CATEGORY = "Pd"
# Marks of direction and other invisible characters, which come along with pasted text.
_INVISIBLE_CATEGORY = "Cf"
# A Chinese input method turns the full stop into the first of these.
_OTHER_SPELLINGS = {"。": ".", "｡": ".", "∞": "inf"}
# In Spain, 0'5 is a usual way to write 0,5. In an exponent, a dead key has raised the first digit.
_DECIMAL_APOSTROPHE = re.compile(r"(?<=[\d⁰¹²³⁴-⁹])['’‘´](?=\d)")


def parse_number(text: str) -> float:
    """The number that `text` spells. A comma is a decimal comma, and 5% is 0.05."""
    match = _NUMBER.fullmatch(plain(text).replace(",", "."))
    if not match:
        raise InputError("{text} is not a number", text=quoted(text))
    value = float(match["number"])
    if match["mantissa"]:
        has_underflowed = value == 0 and float(match["mantissa"]) != 0
        if math.isinf(value) or has_underflowed:
            raise InputError("{text} is beyond the range of float64", text=quoted(text))
    if match["percent"]:
        return value / 100
    return value


def parse_whole(text: str) -> int:
    """The whole number that `text` spells, such as 12 or 1e3."""
    typed = plain(text)
    if typed.removeprefix("+").isdecimal() and len(typed) <= _MAX_EXACT_DIGITS:
        return int(typed)
    value = parse_number(text)
    # 1,000 and 1.000 are a thousand to some people and one to others.
    if not value.is_integer() or "," in typed or "." in typed:
        raise InputError("{text} is not a whole number", text=quoted(text))
    return int(value)


def is_list(text: str) -> bool:
    """Whether pasted text is meant as several numbers."""
    try:
        parse_number(text)
    except InputError:
        typed = plain(text)
        return any(sign in typed for sign in _LIST_SIGNS)
    return False


def parse_numbers(text: str) -> list[float]:
    """The numbers of a pasted list: `[2, 1, 0.1]`, a printed numpy array, or cells of a spreadsheet."""
    items = _without_brackets(plain(text)).strip(", \t\r\n")
    # Commas are decimal commas when something else already separates the numbers.
    if re.search(r"[;\s]", items) and not re.search(r",\s|\s,", items):
        parts = re.split(r"[;\s]+", items)
    else:
        parts = re.split(r"\s*,\s*|[;\s]+", items)
    return [parse_number(part) for part in parts if part]


def _without_brackets(typed: str) -> str:
    """What is inside the brackets of a list with one row, such as `array([[2, 1]])`."""
    has_one_row = typed.count("]") == typed.count("]]") + 1
    row = re.search(r"\[([^\[\]]*)\]", typed)
    if row and has_one_row:
        return row[1]
    return typed.strip("()[]{}")


def plain(text: str) -> str:
    """`text` in lower case, with each keyboard's digits, dashes and decimal marks turned into ASCII."""
    typed = "".join(map(_plain_character, text)).strip().lower()
    return _DECIMAL_APOSTROPHE.sub(",", typed)


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == _DASH_CATEGORY or character in _MINUS_SIGNS:
        return "-"
    if category == _INVISIBLE_CATEGORY:
        return ""
    # Only the full-width forms of Chinese keyboards are normalised, since "2²" must not become 22.
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return _OTHER_SPELLINGS.get(character, character)
