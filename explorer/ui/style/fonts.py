"""Fonts, and measuring text in them."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetrics

_WRAP = int(Qt.TextFlag.TextWordWrap)
# The sizes of type that a text may shrink to, and that a shortened text has.
_SMALLEST = 9
_SHORTENED_SIZE = 13
# The least height of a line, in units of its type size.
_LINE_HEIGHT = 1.05
# Wrapping at spaces fills about this much of a line.
_WRAPPED_LINE_SHARE = 0.8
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
def _fallback_families() -> list[str]:
    """The installed fonts to try for a letter that the main one lacks."""
    return [name for name in (chinese_family(), *_SIGNS) if QFontDatabase.hasFamily(name)]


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
    families = [QFontInfo(result).family(), *_fallback_families()]
    if serif:
        families = [*_SERIF, *families]
    result.setFamilies(families)
    result.setPixelSize(max(size, 1))
    result.setBold(bold)
    result.setItalic(italic)
    return result


@cache
def metrics(size: int, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold, serif))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False, serif: bool = False) -> int:
    """The width of a text's longest line, in pixels."""
    return max(map(metrics(size, bold, serif).horizontalAdvance, text.split("\n")))


@lru_cache(maxsize=1024)
def elided(text: str, width: float, size: int, bold: bool = False) -> str:
    """The text, cut short with "…" if it is wider than this."""
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, int(width))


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


def _fits(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> bool:
    if not wrap and "\n" not in text:
        return text_width(text, size, bold) <= width
    flags = _WRAP if wrap else 0
    needed = metrics(size, bold).boundingRect(QRect(0, 0, width, height), flags, text)
    # The blank space above and below the letters may stick out.
    return needed.width() <= width and needed.height() <= height + size // 4
