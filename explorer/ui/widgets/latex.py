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

# What stands between these two is plain text.
OPEN, CLOSE = "\ue000", "\ue001"
MAX_FORMULA = 600
_EM, _INK = 100, "#010203"
_TOKEN = re.compile(
    rf"{OPEN}(.*?){CLOSE}|\\text\{{([^{{}}]*[\u2e80-\uffef][^{{}}]*)\}}|\\[a-zA-Z]+|\\?.", re.DOTALL
)
_OPENERS, _CLOSERS = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
# ziamath would space a number's sign as it does a subtraction.
_SIGN = re.compile(r"([(,=≈]|\\approx) *[-−]")
_STRETCH = re.compile(r"\\(left|right)(?![a-z])")


@dataclass(frozen=True)
class _Piece:
    """Its box is in units of the type size, with the baseline at 0."""

    box: QRectF
    svg: str = ""
    text: str = ""


@dataclass(frozen=True)
class Typeset:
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
    """None for a formula that cannot be set."""
    if len(source) > MAX_FORMULA:
        return None
    pieces = [_words(part) if is_text else _mathematics(part, display) for part, is_text in _split(source)]
    return Typeset(tuple(filter(None, pieces))) if pieces and all(pieces) else None


def culprit(source: str) -> str:
    """Of a formula that cannot be set: the command that is unknown, or else all of it."""
    commands = (
        c for c in re.findall(r"\\[a-zA-Z]+", source[:MAX_FORMULA]) if c not in (*_OPENERS, *_CLOSERS)
    )
    return next((str(each) for each in commands if not _mathematics(each + "{a}{b}", False)), source.strip())


def _split(source: str) -> Iterator[tuple[str, bool]]:
    """Only outside every brace can a formula be cut. Inside one, a number is set with the rest."""
    run, depth, lead = "", 0, ""
    for token in _TOKEN.finditer(source):
        words = token[1] if token[1] is not None else token[2]
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        if words is None:
            run += token[0]
        elif (
            depth
            or run.rstrip().endswith(("^", "_"))
            or source[token.end() :].lstrip().startswith(("^", "_"))
        ):
            run += rf"{{\text{{{words}}}}}"
        else:
            # The empty braces keep the space around a sign at either end.
            if run.strip():
                yield lead + run + "{}", False
            yield words, True
            run, lead = "", "{}"
    if run.strip():
        yield lead + run, False


@lru_cache(maxsize=512)
def _mathematics(source: str, display: bool) -> _Piece | None:
    import ziamath

    # Qt garbles SVG 2 without a word.
    ziamath.config.svg2 = False
    bare = re.sub(r"\\.", "", source)
    if bare.count("{") != bare.count("}") or re.search(
        r"[\u2e80-\uffef]|\\(def|let|(re)?new[a-z]+|tag)\b", source
    ):
        return None
    try:
        formula = ziamath.Latex(_SIGN.sub(r"\1{-}", source), size=_EM, inline=not display, color=_INK)
        # An unknown command would be printed as it was typed.
        if "\\" in "".join(formula.mathml.itertext()):
            return None
        svg, (left, top, width, height) = (
            formula.svg(),
            map(float, formula.svgxml().attrib["viewBox"].split()),
        )
    except Exception:  # its parser and its layout each fail in many ways
        return None
    # ziamath stretches a bracket that is taller than its font's tallest to ten times the height.
    if height > 8 * _EM and "\\begin" not in source and (plain := _STRETCH.sub(r"\\bigg", source)) != source:
        return _mathematics(plain, display)
    is_sane = 0 <= width < 200 * _EM and 0 <= height < 40 * _EM
    return _Piece(QRectF(left / _EM, top / _EM, width / _EM, height / _EM), svg) if is_sane else None


def _words(text: str) -> _Piece:
    return _Piece(QRectF(0, -0.72, QFontMetricsF(_font(_EM)).horizontalAdvance(text) / _EM, 0.8), text=text)


@lru_cache(maxsize=512)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(_INK, colour).encode()))


@cache
def _font(size: int) -> QFont:
    font = QFont([*_math_families(), *filter(None, [chinese_family()])])
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _math_families() -> list[str]:
    file = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(file.read_bytes()))
