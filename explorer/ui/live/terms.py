"""A card's line or a control's name, in which each term of the glossary is underlined and can be clicked."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent

from explorer.lessons.glossary import mentions
from explorer.text import Text
from explorer.ui.live.panel import Panel
from explorer.ui.style import fonts
from explorer.ui.style.canvas import CENTRE, LEFT, TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label

# How far below the letters a term is underlined, in units of the type size.
_UNDERLINE_DROP = 0.16


@lru_cache(maxsize=128)
def _term_boxes(text: str, language: str, size: int, wrap_at: int | None) -> list[tuple[str, QRectF]]:
    """Each term in a text, with its box. A term that is broken over two lines has two."""
    metrics = fonts.metrics(size)
    height = metrics.ascent() + size * _UNDERLINE_DROP
    boxes = []
    line_end = 0
    for number, line in enumerate(fonts.lines_of(text, size, False, wrap_at)):
        line_start = text.index(line.text, line_end)
        line_end = line_start + len(line.text)
        for term, start, end in mentions(text, language):
            if start < line_end and end > line_start:
                left = fonts.text_width(text[line_start:start], size)
                right = fonts.text_width(text[line_start : min(end, line_end)], size)
                boxes.append((term, QRectF(left, number * metrics.height(), right - left, height)))
    return boxes


class TermLine(Label):
    """A label whose terms are underlined. A click on one passes its id to `look_up`."""

    def __init__(
        self,
        look: Look,
        text: Text,
        lines: int,
        look_up: Callable[[str], object],
        size: int | None = None,
        align: int = TOP_LEFT,
    ) -> None:
        super().__init__(look, text, size or look.tiny, look.colours.muted, lines=lines, align=align)
        self._look_up = look_up
        self.setMouseTracking(True)

    def terms(self) -> list[tuple[str, QRectF]]:
        """Each underlined term, with its box. A projector or a figure has none, as nobody clicks there."""
        if self.look.figure or self.look.presenting:
            return []
        box = self.contentsRect()
        text, size = fonts.fitted(self.text(), box.width(), box.height(), self._size, False, self._wrap)
        wrap_at = box.width() if self._wrap else None
        boxes = _term_boxes(text, self.look.language.code, size, wrap_at)
        if self._align != CENTRE:
            return boxes
        # Only a single line is ever centred.
        indent = (box.width() - fonts.text_width(text, size)) / 2
        drop = (box.height() - fonts.metrics(size).height()) / 2
        return [(term, place.translated(indent, drop)) for term, place in boxes]

    def _term_at(self, point: QPointF) -> str:
        return next((term for term, place in self.terms() if place.contains(point)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_term = bool(self._term_at(event.position()))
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


def control_name(panel: Panel, name: Text) -> TermLine:
    """The name beside a control. If it is a term, such as the learning rate, it opens the glossary."""
    return TermLine(panel.look, name, 1, panel.store.term_requested.emit, panel.look.control, LEFT)
