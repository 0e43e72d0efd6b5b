"""A formula that is set and ready to paint, and the colours that its terms can take."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from explorer.notation.latex.atoms import Style
from explorer.notation.latex.parser import parse
from explorer.notation.latex.symbols import CLASS_COLOURS
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.math_boxes import Box, Writing
from explorer.ui.widgets.math_font import text_font
from explorer.ui.widgets.math_layout import lay_out

# The least contrast with the background that WCAG asks of large type.
_LEAST_CONTRAST = 3.0
_MIXING_STEPS = 20


@dataclass(frozen=True)
class Typeset:
    """A formula that is ready to paint. Its measures are in units of the type size."""

    width: float
    ascent: float
    descent: float
    # Where its first equals sign or other relation begins, if it has one.
    relation_at: float | None
    # The outlines that are filled in each colour, and each piece of plain text with its place and colour.
    outlines: dict[str, QPainterPath]
    writings: list[tuple[Writing, QPointF, str]]

    def paint(self, painter: QPainter, look: Look, baseline: QPointF, size: float, ink: QColor) -> None:
        """Paint the formula with the left end of its baseline at this point."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(baseline)
        for writing, place, name in self.writings:
            painter.setPen(term_colour(look, name) if name else ink)
            _write(painter, writing.text, place * size, writing.scale * size)
        painter.scale(size, size)
        for name, outline in self.outlines.items():
            painter.fillPath(outline, term_colour(look, name) if name else ink)
        painter.restore()


def _write(painter: QPainter, text: str, place: QPointF, size: float) -> None:
    """Draw text at a size that need not be a whole number of pixels, as that of a font must be."""
    whole_size = max(round(size), 1)
    painter.save()
    painter.translate(place)
    painter.scale(size / whole_size, size / whole_size)
    painter.setFont(text_font(whole_size))
    painter.drawText(QPointF(0, 0), text)
    painter.restore()


@lru_cache(maxsize=512)
def typeset(
    source: str, display: bool, definitions: tuple[str, ...] = (), widest: float | None = None
) -> Typeset:
    """Set some LaTeX, or raise an `InputError` that says why it cannot be set.

    With `display` it is set for a line of its own. If it is wider than `widest`, it takes several lines.
    """
    box = lay_out(parse(source, definitions), Style.DISPLAY if display else Style.TEXT, widest)
    formula = Typeset(max(box.width, 0), max(box.ascent, 0), max(box.descent, 0), box.relation_at, {}, [])
    _collect_marks(formula, box, 0.0, 0.0, "")
    return formula


def _collect_marks(formula: Typeset, box: Box, x: float, y: float, colour: str) -> None:
    colour = box.colour or colour
    if isinstance(box.mark, Writing):
        formula.writings.append((box.mark, QPointF(x, y), colour))
    elif box.mark is not None:
        if colour not in formula.outlines:
            formula.outlines[colour] = QPainterPath()
            formula.outlines[colour].setFillRule(Qt.FillRule.WindingFill)
        formula.outlines[colour].addPath(box.mark.translated(x, y))
    for across, down, child in box.children:
        _collect_marks(formula, child, x + across, y + down, colour)


def term_colour(look: Look, name: str) -> QColor:
    """The colour that \\textcolor gives a term: that of the cards, made just strong enough to be read."""
    colours = look.colours
    roles = {
        "target": colours.positive,
        "loss": colours.ink,
        "gradient": colours.negative,
        "weight": colours.positive,
        "positive": colours.positive,
        "negative": colours.negative,
        "muted": colours.muted,
        "black": colours.ink,
    }
    if name in CLASS_COLOURS:
        wanted = look.classes[CLASS_COLOURS.index(name)]
    else:
        wanted = roles.get(name) or QColor(name)
    for step in range(_MIXING_STEPS):
        colour = mixed(wanted, colours.ink, step / _MIXING_STEPS)
        if _contrast(colour, colours.card) >= _LEAST_CONTRAST:
            return colour
    return colours.ink


def _contrast(first: QColor, second: QColor) -> float:
    """WCAG's ratio of contrast, from 1 for equal colours to 21 for black and white."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    return float(
        0.2126 * colour.redF() ** 2.2 + 0.7152 * colour.greenF() ** 2.2 + 0.0722 * colour.blueF() ** 2.2
    )
