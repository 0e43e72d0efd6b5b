"""A card's plain line, in which each term of the glossary is underlined and can be clicked."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QTextLayout

from explorer.lessons.glossary import mentions
from explorer.text import Text
from explorer.ui.style import fonts
from explorer.ui.style.canvas import TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label


@lru_cache(maxsize=128)
def _places(text: str, language: str, size: int, width: float) -> list[tuple[str, QRectF]]:
    """A term that is broken over two lines has two."""
    layout, places, top = QTextLayout(text.replace("\n", "\u2028"), fonts.font(size)), [], 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first, last = line.textStart(), line.textStart() + line.textLength()
        for term, start, end in mentions(text, language):
            if start < last and end > first:
                left, right = (line.cursorToX(at)[0] for at in (max(start, first), min(end, last)))  # type: ignore[index]
                places.append((term, QRectF(left, top, right - left, line.ascent() + size * 0.16)))
        top += fonts.metrics(size).lineSpacing()
    layout.endLayout()
    return places


class TermLine(Label):
    def __init__(self, look: Look, text: Text, lines: int, look_up: Callable[[str], object]) -> None:
        super().__init__(look, text, look.tiny, look.colours.muted, lines=lines, align=TOP_LEFT)
        self._look_up = look_up
        self.setMouseTracking(True)

    def terms(self) -> list[tuple[str, QRectF]]:
        """The room is not meant to click, and neither is the reader of a figure."""
        if self.look.figure or self.look.presenting:
            return []
        box = self.contentsRect()
        text, size = fonts.fitted(self.text(), box.width(), box.height(), self._size, False, self._wrap)
        return _places(text, self.look.language.code, size, box.width() if self._wrap else 1e6)

    def _term_at(self, point: QPointF) -> str:
        return next((term for term, place in self.terms() if place.contains(point)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_term = self._term_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_term else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (term := self._term_at(event.position())):
            self._look_up(term)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if places := self.terms():
            with Canvas(self, self.look) as canvas:
                for _, place in places:
                    canvas.rule(place.left(), place.right(), place.bottom() - 1, self.look.colours.faint)
