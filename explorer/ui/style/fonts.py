"""Fonts, and measuring text in them."""

import math
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import digits
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetrics,
    QFontMetricsF,
    QTextLayout,
    QTextOption,
)

# The sizes of type that a text may shrink to, and that a shortened text has.
_SMALLEST = 9
_SHORTENED_SIZE = 13
# The least height of a line, in units of its type size.
_LINE_HEIGHT = 1.05
# Wrapping at spaces fills about this much of a line.
_WRAPPED_LINE_SHARE = 0.8
_DIGIT = re.compile("[1-9]")
_NUMBER = re.compile(r"[−+]?[0-9.]+(e-?[0-9]+)?%?")
_SERIF = ("DejaVu Serif", "Cambria", "Times New Roman")
_SANS = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "Arial")
_CHINESE = (
    *("Microsoft YaHei UI", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
    *("Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei", "SimHei"),
)
# For the signs on buttons, such as ▾ and ✕, which many fonts for text lack.
_SIGNS = ("Segoe UI Symbol", "Apple Symbols", "DejaVu Sans")
# This stays in English, since the Chinese could not be read.
NO_CHINESE_FONT = (
    "No Chinese font is installed, so Chinese shows as boxes. Install one, such as Noto Sans CJK SC."
)


@cache
def chinese_family() -> str:
    """The name of an installed Chinese font, or "" if there is none.

    Unless one is named, Windows may draw Chinese in a Japanese font.
    """
    installed = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    for name in (*_CHINESE, *installed):
        if QFontDatabase.hasFamily(name):
            return name
    return ""


@cache
def _system_family() -> str:
    """The name of the font that the system uses for its own windows."""
    return QFontInfo(QFont()).family()


@cache
def _fallback_families() -> list[str]:
    """The installed fonts to try for a letter that the main one lacks."""
    installed = [name for name in (chinese_family(), *_SIGNS) if QFontDatabase.hasFamily(name)]
    # Spanish sets the variables 𝑎 and 𝑦 in italic letters that few fonts have in bold.
    return [*installed, *math_families()]


def math_font_file() -> Path:
    """The file of STIX Two Math. It comes with ziamath, which is slow to import."""
    package = find_spec("ziamath")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


@cache
def math_families() -> list[str]:
    """Load the font of formulas into Qt, and return the names that Qt gives it."""
    number = QFontDatabase.addApplicationFont(str(math_font_file()))
    return QFontDatabase.applicationFontFamilies(number)


def css_families(first: str) -> str:
    """A CSS list of fonts: this one, and then those that can stand in for it on other computers."""
    if first in _SERIF or "STIX" in first:
        names = [first, *_SERIF, *_CHINESE]
        generic = "serif"
    else:
        names = [first, *_SANS, *_CHINESE]
        generic = "sans-serif"
    quoted = [f"'{name}'" for name in dict.fromkeys(names)]
    return ", ".join([*quoted, generic])


@cache
def font(size: int, bold: bool = False, serif: bool = False, italic: bool = False) -> QFont:
    """The app's font at a size in pixels. It is shared, so it must not be changed."""
    result = QFont()
    families = [_system_family(), *_fallback_families()]
    if serif:
        families = [*_SERIF, *families]
    result.setFamilies(families)
    result.setPixelSize(max(size, 1))
    result.setBold(bold)
    result.setItalic(italic)
    return result


@cache
def _font_for_numbers(size: int, bold: bool) -> QFont:
    """The app's font without ligatures or kerning. A number has neither, and is drawn sooner without."""
    result = QFont(font(size, bold))
    result.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return result


@cache
def metrics(size: int, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold, serif))


@cache
def _exact_metrics(size: int, bold: bool, serif: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold, serif))


@cache
def _has_even_digits(size: int, bold: bool, serif: bool) -> bool:
    """Whether all ten digits are equally wide, as they are in most fonts."""
    return len({_exact_metrics(size, bold, serif).horizontalAdvance(digit) for digit in digits}) == 1


def _with_zeros(text: str, size: int, bold: bool, serif: bool = False) -> str:
    """A text as wide as this one, with 0 for each digit if the font allows that.

    A number is new on every frame of a drag, but its pattern of zeros has been measured before.
    """
    if _has_even_digits(size, bold, serif):
        return _DIGIT.sub("0", text)
    return text


def _exact_width(line: str, size: int, bold: bool, serif: bool) -> float:
    """The width of one line, unrounded."""
    return _measured_width(_with_zeros(line, size, bold, serif), size, bold, serif)


@lru_cache(maxsize=4096)
def _measured_width(line: str, size: int, bold: bool, serif: bool) -> float:
    """Measuring is slow, so all widths come from here."""
    return _exact_metrics(size, bold, serif).horizontalAdvance(line)


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False, serif: bool = False) -> int:
    """The width of a text's longest line, in pixels."""
    widths = [_exact_width(line, size, bold, serif) for line in text.split("\n")]
    # Qt rounds a half upwards, where Python's `round` would go to the even number.
    return math.floor(max(widths) + 0.5)


@lru_cache(maxsize=1024)
def elided(text: str, width: float, size: int, bold: bool = False) -> str:
    """The text, cut short with "…" if it is wider than this."""
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def fitted_name(name: str, width: float, size: int, smallest: int, bold: bool = False) -> tuple[str, int]:
    """A name, and the size at which it fits this width. If even `smallest` is too large, it is cut."""
    smallest = min(smallest, size)
    for trial in range(size, smallest - 1, -1):
        if text_width(name, trial, bold) <= int(width):
            return name, trial
    return elided(name, width, smallest, bold), smallest


class Line(NamedTuple):
    """One line of a text, with its width in pixels."""

    text: str
    width: float


@lru_cache(maxsize=4096)
def lines_of(text: str, size: int, bold: bool = False, wrap_at: int | None = None) -> tuple[Line, ...]:
    """The lines of a text. With `wrap_at`, a line that is wider than that is broken between its words.

    Each line is to be given the main font's height. Qt would give it the height of the tallest font that it
    uses, and Noto Sans CJK leaves so much blank space around its letters that Chinese would not fit.
    """
    lines = text.split("\n")
    if wrap_at is not None:
        lines = [part for line in lines for part in _wrapped(line, font(size, bold), wrap_at)]
    trimmed = [line.rstrip(" ") for line in lines]
    return tuple(Line(line, _exact_width(line, size, bold, False)) for line in trimmed)


def _wrapped(paragraph: str, typeface: QFont, width: int) -> list[str]:
    layout = QTextLayout(paragraph, typeface)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WordWrap)
    layout.setTextOption(option)
    # Qt counts positions in UTF-16, which has two bytes to a unit.
    encoded = paragraph.encode("utf-16-le", "surrogatepass")
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        end = start + 2 * line.textLength()
        lines.append(encoded[start:end].decode("utf-16-le", "surrogatepass"))
    layout.endLayout()
    return lines


@lru_cache(maxsize=4096)
def fitted(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> tuple[str, int]:
    """The text, and the largest size up to `size` at which it fits in a box.

    A text that is too long even in the smallest type is shortened, and set in type that can be read.
    """
    size = max(min(size, int(height / _LINE_HEIGHT)), _SMALLEST)
    for trial in range(size, _SMALLEST - 1, -1):
        if _fits(text, width, height, trial, bold, wrap):
            return text, trial
    size = min(size, _SHORTENED_SIZE)
    further_lines = 0
    if wrap:
        further_lines = max(height // metrics(size, bold).height() - 1, 0)
    room = width * (1 + _WRAPPED_LINE_SHARE * further_lines)
    return elided(" ".join(text.split()), room, size, bold), size


class Block(NamedTuple):
    """A text that is ready to be drawn: its font, its lines and their heights in pixels."""

    font: QFont
    lines: tuple[Line, ...]
    line_height: int
    # How far the baseline is below the top of a line.
    ascent: int


@lru_cache(maxsize=4096)
def block_of(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> Block:
    """The text as it is drawn in a box, in the type that `fitted` chooses."""
    pattern = _with_zeros(text, size, bold)
    if pattern != text:
        alike = block_of(pattern, width, height, size, bold, wrap)
        first_line = alike.lines[0]
        # A pattern that was neither broken nor shortened shows how the text itself is drawn.
        if first_line.text == pattern:
            return Block(alike.font, (Line(text, first_line.width),), alike.line_height, alike.ascent)
    text, size = fitted(text, width, height, size, bold, wrap)
    lines = lines_of(text, size, bold, width if wrap else None)
    measure = metrics(size, bold)
    typeface = _font_for_numbers(size, bold) if _NUMBER.fullmatch(text) else font(size, bold)
    return Block(typeface, lines, measure.height(), measure.ascent())


def _fits(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> bool:
    if not wrap and "\n" not in text:
        return text_width(text, size, bold) <= width
    lines = lines_of(text, size, bold, width if wrap else None)
    needed_width = max(line.width for line in lines)
    needed_height = len(lines) * metrics(size, bold).height()
    # The blank space above and below the letters may stick out.
    return needed_width <= width and needed_height <= height + size // 4
