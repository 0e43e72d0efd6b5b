"""The boxes that a formula is laid out in. Measures are in units of the type size, and y grows downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainterPath, QPolygonF, QTransform

from explorer.ui.widgets.math_font import Glyph, constant, glyph, sizes_of, text_font

# Text is measured at this size in pixels.
_MEASURING_SIZE = 200
# A live number is as tall as this whatever it says, so that nothing moves when it changes.
_DIGIT_HEIGHT = 0.68


class Writing(NamedTuple):
    """Plain text, which Qt draws."""

    text: str
    scale: float


@dataclass
class Box:
    """A rectangle on a baseline, with what is drawn in it. Its origin is the baseline's left end."""

    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0
    mark: QPainterPath | Writing | None = None
    # Each with the place of its origin.
    children: list[tuple[float, float, "Box"]] = field(default_factory=list)
    # The name of a colour, which the children have too unless they name their own.
    colour: str = ""
    # The part of the width by which its last letter leans out. A subscript tucks in under that.
    lean: float = 0.0
    accent_centre: float | None = None
    # Where its first equals sign or other relation begins.
    relation_at: float | None = None

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def put(self, child: "Box", x: float, y: float = 0.0) -> None:
        """Put another box in this one, which grows to hold it."""
        self.children.append((x, y, child))
        self.width = max(self.width, x + child.width)
        self.ascent = max(self.ascent, child.ascent - y)
        self.descent = max(self.descent, child.descent + y)


def centred(parts: Iterable[tuple[Box, float]], margin: float = 0.0) -> Box:
    """Boxes one above another, each with the height of its baseline, and a margin on both sides."""
    parts = list(parts)
    result = Box(max(box.width for box, _ in parts) + 2 * margin)
    for box, y in parts:
        result.put(box, (result.width - box.width) / 2, y)
    return result


def on_the_axis(box: Box, scale: float) -> Box:
    """A box with its middle at the height of a minus sign."""
    result = Box(lean=box.lean)
    result.put(box, 0, (box.ascent - box.descent) / 2 - constant("axisHeight") * scale)
    return result


def glyph_box(shape: Glyph, scale: float, taller: float = 1.0, wider: float = 1.0) -> Box:
    """A glyph at a scale, perhaps stretched."""
    across = scale * wider
    down = scale * taller
    return Box(
        width=(shape.advance + shape.italic_correction) * across,
        ascent=-shape.bounds.top() * down,
        descent=shape.bounds.bottom() * down,
        mark=QTransform.fromScale(across, down).map(shape.outline),
        lean=shape.italic_correction * across,
        accent_centre=shape.accent_centre * across,
    )


def character_box(character: str, scale: float) -> Box:
    shape = glyph(character)
    return words_box(character, scale) if shape is None else glyph_box(shape, scale)


def words_box(text: str, scale: float) -> Box:
    width, ascent, descent = _measured(text)
    return Box(width * scale, ascent * scale, descent * scale, Writing(text, scale))


@lru_cache(maxsize=1024)
def _measured(text: str) -> tuple[float, float, float]:
    """A text's width, ascent and descent."""
    metrics = QFontMetricsF(text_font(_MEASURING_SIZE))
    width = metrics.horizontalAdvance(text) / _MEASURING_SIZE
    if not any(letter.isalpha() for letter in text):
        return width, _DIGIT_HEIGHT, 0.0
    bounds = metrics.tightBoundingRect(text)
    return width, -bounds.top() / _MEASURING_SIZE, max(bounds.bottom(), 0) / _MEASURING_SIZE


def tall_box(character: str, height: float, scale: float) -> Box:
    """The smallest form of a bracket that has this height. Past the font's tallest, that one is stretched."""
    forms = sizes_of(character, upright=True)
    for form in forms:
        if form.bounds.height() * scale >= height:
            return glyph_box(form, scale)
    return glyph_box(forms[-1], scale, taller=height / (forms[-1].bounds.height() * scale))


def wide_box(character: str, width: float, scale: float) -> Box:
    """A brace or an accent that is stretched to a width, from the form that is nearest to that."""
    forms = sizes_of(character, upright=False)
    form = min(forms, key=lambda each: abs(each.bounds.width() * scale - width))
    wider = width / (form.bounds.width() * scale)
    result = Box()
    result.put(glyph_box(form, scale, wider=wider), -form.bounds.left() * scale * wider)
    # A mark's own extent counts, even where it lies wholly above or below the baseline.
    result.width = width
    result.ascent = -form.bounds.top() * scale
    result.descent = form.bounds.bottom() * scale
    return result


def rule_box(width: float, height: float) -> Box:
    """A filled rectangle that stands on the baseline."""
    path = QPainterPath()
    path.addRect(QRectF(0, -height, width, height))
    return Box(width, height, 0.0, path)


def slash_box(width: float, height: float, thickness: float) -> Box:
    """A stroke that rises from the origin."""
    corners = ((0, 0), (width - thickness, -height), (width, -height + thickness), (thickness, thickness))
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return Box(width, height, thickness, path)
