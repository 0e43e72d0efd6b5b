"""The one grammar for numbers that people type or paste."""

import math
import re
import unicodedata

from explorer.messages import InputError, quoted

_NUMBER = re.compile(r"([+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|infinity))\s*(%?)")


def parse_number(text: str) -> float:
    """A comma is a decimal comma, and 5% is 0.05."""
    match = _NUMBER.fullmatch(plain(text).replace(",", "."))
    if not match:
        raise InputError("{text} is not a number", text=quoted(text))
    digits, percent = match.groups()
    value, mantissa = float(digits), digits.partition("e")[0]
    if "inf" not in digits and (math.isinf(value) or (value == 0 and float(mantissa) != 0)):
        raise InputError("{text} is beyond the range of float64", text=quoted(text))
    return value / 100 if percent else value


def parse_whole(text: str) -> int:
    typed = plain(text)
    if typed.removeprefix("+").isdecimal() and len(typed) < 30:
        return int(typed)
    value = parse_number(text)
    # 1,000 and 1.000 are a thousand to some people and one to others.
    if not value.is_integer() or any(mark in typed for mark in ",."):
        raise InputError("{text} is not a whole number", text=quoted(text))
    return int(value)


def is_list(text: str) -> bool:
    """Whether pasted text is meant as several numbers."""
    try:
        parse_number(text)
    except InputError:
        return any(separator in plain(text) for separator in "[,; \t\n")
    return False


def parse_numbers(text: str) -> list[float]:
    """A pasted list: `[2, 1, 0.1]`, a printed numpy array, or cells copied from a spreadsheet."""
    typed = plain(text)
    inside = re.search(r"\[([^\[\]]*)\]", typed) if typed.count("]") == typed.count("]]") + 1 else None
    typed = (inside[1] if inside else typed.strip("()[]{}")).strip(", \t\r\n")
    # Commas are decimal commas when something else already separates the numbers.
    separated = re.search(r"[;\s]", typed) and not re.search(r",\s|\s,", typed)
    return [
        parse_number(part) for part in re.split(r"[;\s]+" if separated else r"\s*,\s*|[;\s]+", typed) if part
    ]


def plain(text: str) -> str:
    # Full-width forms come from Chinese keyboards; "2²" must not become 22.
    narrow = (unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
    return "".join(narrow).strip().lower().replace("−", "-").replace("∞", "inf").replace("。", ".")
