"""STIX Two Math, the font of formulas. Qt gives its outlines, and ziamath reads its table for mathematics."""

from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QFont, QPainterPath, QRawFont, QTransform

from explorer.ui.style.fonts import chinese_family, math_families, math_font_file

# The font's own measures are in thousandths of the type size.
_UNITS = 1000
_UNHINTED = QFont.HintingPreference.PreferNoHinting


class Glyph(NamedTuple):
    """A shape of the font. Its measures are in units of the type size, and y grows downwards."""

    outline: QPainterPath
    bounds: QRectF
    advance: float
    # How far a slanted letter leans out on its right, and where an accent is centred over it.
    italic_correction: float
    accent_centre: float


@cache
def _outlines() -> QRawFont:
    return QRawFont(QByteArray(math_font_file().read_bytes()), _UNITS, _UNHINTED)


@cache
def _math_table() -> Any:
    # Loading ziamath would slow every launch.
    from ziamath.mathfont import MathFont

    return MathFont(math_font_file()).math


@cache
def constant(name: str) -> float:
    """One of the font's measures for laying out formulas, by its name in OpenType, such as "axisHeight"."""
    return float(getattr(_math_table().consts, name)) / _UNITS


@cache
def _glyph_at(index: int) -> Glyph:
    outline = QTransform.fromScale(1 / _UNITS, 1 / _UNITS).map(_outlines().pathForGlyph(index))
    bounds = outline.boundingRect()
    (advance,) = _outlines().advancesForGlyphIndexes([index])
    correction = _math_table().italicsCorrection.getvalue(index) or 0
    centre = _math_table().topattachment(index)
    accent_centre = bounds.center().x() if centre is None else centre / _UNITS
    return Glyph(outline, bounds, advance.x() / _UNITS, correction / _UNITS, accent_centre)


def _index_of(character: str) -> int:
    """A character's place in the font. It is 0 if the font lacks it."""
    indices = _outlines().glyphIndexesForString(character)
    return indices[0] if indices else 0


def glyph(character: str) -> Glyph | None:
    """A character's glyph. It is None if the font has none, as for Chinese."""
    index = _index_of(character)
    return _glyph_at(index) if index else None


@cache
def sizes_of(character: str, upright: bool) -> list[Glyph]:
    """A glyph and its taller forms, or with `upright` false its wider ones, from the smallest up."""
    index = _index_of(character)
    variants = _math_table().listvariants(index, vert=upright)
    return [_glyph_at(each) for each in dict.fromkeys([index, *variants.values()])]


@cache
def text_font(size: int) -> QFont:
    """The same font for plain text, with another for Chinese."""
    families = list(math_families())
    if chinese_family():
        families.append(chinese_family())
    font = QFont(families)
    font.setPixelSize(size)
    font.setHintingPreference(_UNHINTED)
    return font
