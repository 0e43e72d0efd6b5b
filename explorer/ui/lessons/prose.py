"""A scene's text on screen: as large as fits, up to the last pause that has been passed."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QResizeEvent

from explorer.lessons.exercises import live_text
from explorer.lessons.prose import RESULTS, parts_of, with_numbers
from explorer.messages import Message
from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.lessons.results import results_table
from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.latex import CLOSE, OPEN
from explorer.ui.widgets.markdown import TERM, Block, Setting

_SMALLEST = 9


class Prose(Chart):
    """With `most_height` it is only as tall as its text. Otherwise it takes the room that it is given."""

    spoken_role = QAccessible.Role.StaticText

    def __init__(self, panel: Panel, name: str, size: int, most_height: int = 0) -> None:
        super().__init__(panel.look, Message("Text"))
        self._panel, self._largest, self._most_height = panel, size, most_height
        self._parts: list[str] = []
        self._filled: list[str] = []
        self._blocks: list[Block] = []
        self._setting: Setting | None = None
        self._shown, self._term, self._columns = 0, 0, 1
        self.setObjectName(name)
        self.setMouseTracking(True)

    def show_text(self, text: Text, lines_to_come: int = 0) -> None:
        said, document = self.look.say(text), self._panel.store.document
        said = said.replace(RESULTS, results_table(self.look, document)) if RESULTS in said else said
        parts, pictures = parts_of(said), document.lesson.pictures
        filled, shown = list(map(self._with_numbers, parts)), max(len(parts) - lines_to_come, 1)
        if parts != self._parts or (self._setting and self._setting.pictures is not pictures and pictures):
            self._parts, self._setting, self._term = parts, None, 0
        elif (filled, shown) == (self._filled, self._shown):
            return
        elif self._setting:
            # The type keeps its size while numbers change, and only their parts are set again.
            same = zip(self._blocks, parts, filled, self._filled, strict=True)
            self._blocks = [old if now == was else Block(part, self._setting) for old, part, now, was in same]
        self._filled, self._shown = filled, shown
        has_terms = any(f"]({TERM}" in part for part in parts[:shown])
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_terms else Qt.FocusPolicy.NoFocus)
        if self._most_height:
            self.setFixedHeight(min(math.ceil(self._height(self.blocks)), self._most_height))
        self.update()

    def _with_numbers(self, text: str) -> str:
        def spell(name: str, index: int) -> str | None:
            number = live_text(self._panel.store.document, self._panel.player.shown_snapshot, name, index)
            return number and OPEN + number + CLOSE

        return with_numbers(text, spell)

    @property
    def type_size(self) -> int:
        return self._setting.size if self.blocks and self._setting else self._largest

    @property
    def blocks(self) -> list[Block]:
        """The whole text decides the size, so that nothing moves when a line appears."""
        size, room = self._largest, self._most_height or self.height()
        # A wide, low band is better filled with columns than with tiny type.
        most_columns = min(len(self._parts), 3) if self._most_height and self.width() > 45 * size else 1
        while self._setting is None:
            for columns in range(1, max(most_columns, 1) + 1):
                setting = self._setting_for(size, columns, room)
                self._columns, self._blocks = columns, [Block(part, setting) for part in self._parts]
                excess = self._height(self._blocks, size) / max(room, 1)
                if size <= _SMALLEST or (excess <= 1 and not any(each.is_too_wide for each in self._blocks)):
                    self._setting = setting
                    break
            size = max(min(size - 1, int(size / max(excess, 1) ** 0.5) + 1), _SMALLEST)
        return self._blocks

    def _setting_for(self, size: int, columns: int, room: int) -> Setting:
        width = (self.width() - 2 * self._inset - (columns - 1) * size * 1.5) / columns
        picture_height, pictures = (
            room * 0.7 * size / self._largest,
            self._panel.store.document.lesson.pictures,
        )
        return Setting(
            self.look, size, max(int(width), 40), round(picture_height), pictures, self._with_numbers
        )

    @property
    def _inset(self) -> int:
        return 0 if self._most_height else self.look.px(14)

    def _gap(self, size: int) -> float:
        return size * (0.25 if self._most_height else 0.9)

    def _corners(self, blocks: list[Block], size: int) -> Iterator[QPointF]:
        column, top = 0, float(self._inset)
        for block in blocks:
            if top and top + block.height > self._most_height and column + 1 < self._columns:
                column, top = column + 1, 0
            yield QPointF(self._inset + column * (self.width() + size * 1.5) / self._columns, top)
            top += block.height + self._gap(size) * bool(block.height)

    def _height(self, blocks: list[Block], size: int = 0) -> float:
        placed = zip(blocks, self._corners(blocks, size or self.type_size), strict=True)
        return max((at.y() + block.height for block, at in placed if block.height), default=0) + self._inset

    def _placed(self) -> Iterator[tuple[Block, QPointF]]:
        return zip(self.blocks[: self._shown], self._corners(self.blocks, self.type_size), strict=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._most_height or event.size().width() != event.oldSize().width():
            self._setting = None
            if self._most_height:
                self.setFixedHeight(min(math.ceil(self._height(self.blocks)), self._most_height))

    def paint(self, canvas: Canvas) -> None:
        c, placed = self.look.colours, list(self._placed())
        # A text too long for the smallest type is still shown whole.
        shrink = min((self.height() + 1) / max(self._height(self.blocks), 1), 1)
        canvas.scale(shrink, shrink)
        for number, (block, corner) in enumerate(placed, 1):
            is_newest = number == len(placed)
            if block.is_derivation and is_newest and number > 1 and self._inset:
                box = QRectF(0, corner.y(), self.width(), block.height)
                canvas.box(
                    box.adjusted(0, -self.type_size * 0.45, 0, self.type_size * 0.45), c.track, radius=9
                )
            canvas.save()
            canvas.translate(corner)
            block.paint(canvas, c.muted if block.is_derivation and not is_newest else c.ink, c.ink)
            canvas.restore()
        if self.hasFocus() and (terms := self._terms()):
            canvas.focus_ring(terms[self._term % len(terms)][1], 4)

    def _terms(self) -> list[tuple[str, QRectF]]:
        return [
            (term, box.translated(corner)) for block, corner in self._placed() for term, box in block.terms()
        ]

    def _term_at(self, event: QMouseEvent) -> str:
        inside = [(block, event.position() - corner) for block, corner in self._placed()]
        return "".join(block.term_at(at) for block, at in inside if 0 <= at.y() <= block.height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self._term_at(event) else Qt.CursorShape.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (term := self._term_at(event)):
            self._panel.store.term_requested.emit(term)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        terms = self._terms()
        if terms and event.key() in MOVES:
            self._term = (self._term + sum(MOVES[event.key()])) % len(terms)
            self.update()
        elif terms and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._panel.store.term_requested.emit(terms[self._term % len(terms)][0])
        else:
            event.ignore()

    def spoken_description(self) -> str:
        return (
            "\n".join(part.strip() for part in self._filled[: self._shown])
            .replace(OPEN, "")
            .replace(CLOSE, "")
        )
