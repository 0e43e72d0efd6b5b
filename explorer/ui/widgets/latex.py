"""LaTeX, set by ziamath. Live numbers and Chinese words are Qt text between the pieces that it sets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from explorer.ui.style.fonts import chinese_family

# What stands between these two marks is plain text.
OPEN = "\ue000"
CLOSE = "\ue001"
MAX_FORMULA = 600
# Formulas are set at this size and in this colour. Both are changed when they are painted.
_EM = 100
_INK = "#010203"
_CHINESE = r"[\u2e80-\uffef]"
# A live number, some Chinese words in \text{…}, a command, or else one character.
_TOKEN = re.compile(
    rf"{OPEN}(?P<number>.*?){CLOSE}"
    rf"|\\text\{{(?P<chinese>[^{{}}]*{_CHINESE}[^{{}}]*)\}}"
    r"|\\[a-zA-Z]+"
    r"|\\?.",
    re.DOTALL,
)
_OPENERS = ("{", r"\left", r"\begin")
_CLOSERS = ("}", r"\right", r"\end")
_SCRIPT_SIGNS = ("^", "_")
# ziamath has no Chinese letters, and a lesson may not define commands or number its equations.
_REFUSED = re.compile(rf"{_CHINESE}|\\(def|let|(re)?new[a-z]+|tag)\b")
# ziamath would space a number's sign as it does a subtraction.
_SIGN = re.compile(r"([(,=≈]|\\approx) *[-−]")
_STRETCH = re.compile(r"\\(left|right)(?![a-z])")
# In units of the type size: the height that shows a bracket to be overstretched, and the largest formula.
_OVERSTRETCHED = 8
_WIDEST = 200
_TALLEST = 40


@dataclass(frozen=True)
class _Piece:
    """A part of a formula: either a drawing by ziamath, or plain text."""

    # In units of the type size, with the baseline at 0.
    box: QRectF
    svg: str = ""
    text: str = ""


@dataclass(frozen=True)
class Typeset:
    """A formula that is ready to paint. Its measures are in units of the type size."""

    pieces: tuple[_Piece, ...]

    @property
    def width(self) -> float:
        return sum(piece.box.right() for piece in self.pieces)

    @property
    def ascent(self) -> float:
        return max(-piece.box.top() for piece in self.pieces)

    @property
    def descent(self) -> float:
        return max(0, *(piece.box.bottom() for piece in self.pieces))

    def paint(self, painter: QPainter, baseline: QPointF, size: float, colour: QColor) -> None:
        """Paint the formula with the left end of its baseline at this point."""
        for piece in self.pieces:
            if piece.svg:
                place = QRectF(baseline + piece.box.topLeft() * size, piece.box.size() * size)
                _renderer(piece.svg, colour.name()).render(painter, place)
            else:
                painter.setFont(_font(max(round(size), 1)))
                painter.setPen(colour)
                painter.drawText(baseline, piece.text)
            baseline = baseline + QPointF(piece.box.right() * size, 0)


@lru_cache(maxsize=512)
def typeset(source: str, display: bool) -> Typeset | None:
    """Set some LaTeX, on a line of its own if `display` is true. The result is None if it cannot be set."""
    if len(source) > MAX_FORMULA:
        return None
    pieces = []
    for part, is_text in _split(source):
        piece = _set_text(part) if is_text else _set_mathematics(part, display)
        if piece is None:
            return None
        pieces.append(piece)
    return Typeset(tuple(pieces)) if pieces else None


def culprit(source: str) -> str:
    """The part of a formula that keeps it from being set: an unknown command, or else all of it."""
    commands: list[str] = re.findall(r"\\[a-zA-Z]+", source[:MAX_FORMULA])
    for command in commands:
        is_half_of_a_pair = command in _OPENERS or command in _CLOSERS
        if not is_half_of_a_pair and _set_mathematics(command + "{a}{b}", False) is None:
            return command
    return source.strip()


def _split(source: str) -> Iterator[tuple[str, bool]]:
    """Cut a formula into mathematics and plain text. Each part comes with whether it is text.

    It can be cut only outside every brace and script. Elsewhere, a number is set with the rest.
    """
    mathematics = ""
    depth = 0
    # Empty braces at a cut keep the space around a sign that stands there.
    before = ""
    for token in _TOKEN.finditer(source):
        if token[0] in _OPENERS:
            depth += 1
        elif token[0] in _CLOSERS:
            depth -= 1
        text = token["chinese"] or token["number"]
        if text is None:
            mathematics += token[0]
            continue
        is_a_script = mathematics.rstrip().endswith(_SCRIPT_SIGNS)
        has_a_script = source[token.end() :].lstrip().startswith(_SCRIPT_SIGNS)
        if depth or is_a_script or has_a_script:
            mathematics += rf"{{\text{{{text}}}}}"
            continue
        if mathematics.strip():
            yield before + mathematics + "{}", False
        yield text, True
        mathematics = ""
        before = "{}"
    if mathematics.strip():
        yield before + mathematics, False


@lru_cache(maxsize=512)
def _set_mathematics(source: str, display: bool) -> _Piece | None:
    """Have ziamath set some LaTeX. The result is None if it cannot."""
    import ziamath

    # Qt garbles SVG 2 without a word.
    ziamath.config.svg2 = False
    unescaped = re.sub(r"\\.", "", source)
    if unescaped.count("{") != unescaped.count("}") or _REFUSED.search(source):
        return None
    try:
        formula = ziamath.Latex(_SIGN.sub(r"\1{-}", source), size=_EM, inline=not display, color=_INK)
        # An unknown command would be printed as it was typed.
        if "\\" in "".join(formula.mathml.itertext()):
            return None
        svg = formula.svg()
        view_box = formula.svgxml().attrib["viewBox"].split()
        left, top, width, height = (float(number) / _EM for number in view_box)
    except Exception:  # Its parser and its layout each fail in many ways.
        return None
    # ziamath stretches a bracket that is taller than its font's tallest to ten times the height.
    if height > _OVERSTRETCHED and "\\begin" not in source and _STRETCH.search(source):
        return _set_mathematics(_STRETCH.sub(r"\\bigg", source), display)
    if not (0 <= width < _WIDEST and 0 <= height < _TALLEST):
        return None
    return _Piece(QRectF(left, top, width, height), svg)


def _set_text(text: str) -> _Piece:
    """A piece of plain text, in a box as tall as a digit."""
    width = QFontMetricsF(_font(_EM)).horizontalAdvance(text) / _EM
    return _Piece(QRectF(0, -0.72, width, 0.8), text=text)


@lru_cache(maxsize=512)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(_INK, colour).encode()))


@cache
def _font(size: int) -> QFont:
    """The font that ziamath uses, so that plain text matches the pieces around it."""
    families = list(_math_families())
    if chinese_family():
        families.append(chinese_family())
    font = QFont(families)
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _math_families() -> list[str]:
    """Load ziamath's font into Qt, and return the names that Qt gives it."""
    file = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(file.read_bytes()))
