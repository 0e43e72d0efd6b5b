"""Fonts, and measuring text in them."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetrics

_WRAP = int(Qt.TextFlag.TextWordWrap)
_SMALLEST = 9
_SERIF = ("DejaVu Serif", "Cambria", "Times New Roman")
_SANS = ("Segoe UI", "Helvetica Neue", "DejaVu Sans", "Arial")
_CHINESE = (
    *("Microsoft YaHei UI", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
    *("Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei", "SimHei"),
)
# For the signs on buttons, such as ▾ and ✕, which many fonts for text lack.
_SIGNS = ("Segoe UI Symbol", "Apple Symbols", "DejaVu Sans")
# In English, since the Chinese could not be read.
NO_CHINESE_FONT = (
    "No Chinese font is installed, so Chinese shows as boxes. Install one, such as Noto Sans CJK SC."
)


@cache
def chinese_family() -> str:
    """Unless one is named, Windows may draw Chinese in a Japanese font. Empty if there is none."""
    installed = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    return next((name for name in (*_CHINESE, *installed) if QFontDatabase.hasFamily(name)), "")


@cache
def _fallbacks() -> tuple[str, ...]:
    return tuple(filter(QFontDatabase.hasFamily, (chinese_family(), *_SIGNS)))


def css_families(first: str) -> str:
    """With those that can stand in for it on other computers."""
    others, kind = (_SERIF, "serif") if first in _SERIF or "STIX" in first else (_SANS, "sans-serif")
    return ", ".join([*(f"'{name}'" for name in dict.fromkeys((first, *others, *_CHINESE))), kind])


@cache
def font(size: int, bold: bool = False, serif: bool = False, italic: bool = False) -> QFont:
    result = QFont()
    first = _SERIF if serif else ()
    result.setFamilies([*first, QFontInfo(result).family(), *_fallbacks()])
    result.setPixelSize(max(size, 1))
    result.setBold(bold)
    result.setItalic(italic)
    return result


def elided(text: str, width: float, size: int, bold: bool = False) -> str:
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, int(width))


@cache
def metrics(size: int, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold, serif))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False, serif: bool = False) -> int:
    return max(metrics(size, bold, serif).horizontalAdvance(line) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def fitted(text: str, width: int, height: int, size: int, bold: bool, wrap: bool) -> tuple[str, int]:
    """The largest size, up to `size`, at which the text fits. Only what is still too long is shortened."""
    size = max(min(size, int(height / 1.05)), _SMALLEST)
    for trial in range(size, _SMALLEST - 1, -1):
        if wrap or "\n" in text:
            box = metrics(trial, bold).boundingRect(QRect(0, 0, width, height), _WRAP if wrap else 0, text)
            if box.width() <= width and box.height() <= height + trial // 4:
                return text, trial
        elif text_width(text, trial, bold) <= width:
            return text, trial
    size = min(size, 13)
    lines = max(height // metrics(size, bold).height(), 1) if wrap else 1
    room = int(width * (1 + 0.8 * (lines - 1)))
    return metrics(size, bold).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room), size
