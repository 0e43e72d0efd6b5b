"""Fonts, and measuring text in them."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

_WRAP = int(Qt.TextFlag.TextWordWrap)
_SMALLEST = 9


@cache
def font(size: int, bold: bool = False, serif: bool = False, italic: bool = False) -> QFont:
    result = QFont()
    if serif:
        result.setFamilies(["DejaVu Serif", "Cambria", "Times New Roman", result.family()])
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
