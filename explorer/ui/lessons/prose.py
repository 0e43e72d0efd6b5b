"""A scene's text on screen: as large as fits, up to the last pause that has been passed."""

import math
import re
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QResizeEvent

from explorer.lessons.exercises import live_text
from explorer.lessons.prose import RESULTS, parts_of, with_numbers
from explorer.lessons.text_faults import lesson_definitions
from explorer.messages import Message
from explorer.notation.latex.tokens import CLOSE, OPEN
from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.lessons.results import results_table
from explorer.ui.lessons.wording import as_plain_text
from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.markdown import COMMAND_LINKS, TERM, Block
from explorer.ui.widgets.text_setting import Setting, alignment_of

# In pixels.
_SMALLEST_TYPE = 9
_NARROWEST_COLUMN = 40
# In multiples of the size of the type.
_COLUMN_GAP = 1.5
_LEAST_WIDTH_FOR_COLUMNS = 45
_GAP_BETWEEN_PARTS = 0.9
_GAP_BETWEEN_PARTS_IN_A_BAND = 0.25
_HIGHLIGHT_MARGIN = 0.45

_MOST_COLUMNS = 3
# The share of the height that a picture may take while the type has its full size.
_PICTURE_SHARE = 0.7
# The command that colours a term, which would only be noise to a screen reader.
_COLOUR = re.compile(r"\\(?:text)?color\{[^{}]*\}")


class Prose(Chart):
    """A widget that shows Markdown with formulas and live numbers, in the largest type that fits.

    Pauses divide the text into parts, and each part is laid out as one `Block`. The type is at most `size`.
    With `most_height`, the widget is a band that is only as tall as its text, and never taller than that.
    Otherwise it takes the room that it is given.
    """

    spoken_role = QAccessible.Role.StaticText

    def __init__(self, panel: Panel, name: str, size: int, most_height: int = 0) -> None:
        super().__init__(panel.look, Message("Text"))
        self._panel = panel
        self._largest_type = size
        self._most_height = most_height
        # Whether a text that is no band takes only the height that its largest type needs.
        self.leaves_spare_height = False
        # The parts as they were written, the same with their live numbers filled in, and how many are shown.
        self._parts: list[str] = []
        self._filled_parts: list[str] = []
        self._shown_count = 0
        # The size and the width at which the blocks are laid out. It is None while they need laying out.
        self._setting: Setting | None = None
        self._blocks: list[Block] = []
        self._columns = 1
        # The index of the glossary term that the keyboard is on.
        self._focused_term = 0
        self.setObjectName(name)
        self.setMouseTracking(True)

    # The text

    def show_text(self, text: Text, lines_to_come: int = 0) -> None:
        """Show a text, except for its last `lines_to_come` parts. The first part is always shown."""
        parts = parts_of(self._with_results(self.look.say(text)))
        filled_parts = [self._with_numbers(part) for part in parts]
        shown_count = max(len(parts) - lines_to_come, 1)
        if parts != self._parts or self._has_new_pictures():
            self._parts = parts
            self._setting = None
            self._focused_term = 0
            self._limit_height()
        elif filled_parts == self._filled_parts and shown_count == self._shown_count:
            return
        elif self._setting:
            # The type keeps its size while numbers change, and only the parts that hold them are set again.
            for index, part in enumerate(parts):
                if filled_parts[index] != self._filled_parts[index]:
                    self._blocks[index] = Block(part, self._setting)
        self._filled_parts = filled_parts
        self._shown_count = shown_count
        has_terms = any(
            f"]({link}" in part for part in parts[:shown_count] for link in (TERM, *COMMAND_LINKS)
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_terms else Qt.FocusPolicy.NoFocus)
        if self._is_band:
            self._fit_band_to_text()
        self.update()

    def _with_results(self, text: str) -> str:
        """The text with the table of the student's results, if it asks for that."""
        if RESULTS not in text:
            return text
        # A table needs lines of its own, even if it was asked for in the middle of one.
        return text.replace(RESULTS, f"\n\n{results_table(self.look, self._panel.store.document)}\n\n")

    def _with_numbers(self, text: str) -> str:
        """The text with the present value of each live number, between the marks OPEN and CLOSE."""

        def spell(name: str, index: int) -> str | None:
            number = live_text(self._panel.store.document, self._panel.player.shown_snapshot, name, index)
            return OPEN + number + CLOSE if number else None

        return with_numbers(text, spell)

    def _has_new_pictures(self) -> bool:
        """Whether the lesson has other pictures than those with which the blocks were laid out."""
        pictures = self._panel.store.document.lesson.pictures
        return bool(pictures) and self._setting is not None and self._setting.pictures is not pictures

    def spoken_description(self) -> str:
        shown = "\n".join(part.strip() for part in self._filled_parts[: self._shown_count])
        return as_plain_text(_COLOUR.sub("", shown).replace(OPEN, "").replace(CLOSE, ""))

    # The layout

    @property
    def type_size(self) -> int:
        """The size of type at which the text fits."""
        return self._laid_out().size

    @property
    def blocks(self) -> list[Block]:
        """A block for each part, whether it is shown yet or not."""
        self._laid_out()
        return self._blocks

    @property
    def _is_band(self) -> bool:
        return self._most_height > 0

    @property
    def _room(self) -> int:
        """The height that the text may take."""
        return self._most_height if self._is_band else self.height()

    @property
    def _inset(self) -> int:
        return 0 if self._is_band else self.look.px(14)

    def _laid_out(self) -> Setting:
        """The setting of the blocks, which are laid out first if they need it."""
        if self._setting is None:
            self._setting = self._lay_out_to_fit()
        return self._setting

    def _lay_out_to_fit(self) -> Setting:
        """Lay the blocks out in ever smaller type until they fit, and return the setting at which they did.

        The whole text counts, so that nothing moves when a further part appears.
        """
        size = self._largest_type
        while True:
            for columns in range(1, self._most_columns() + 1):
                setting = self._setting_for(size, columns)
                self._columns = columns
                self._blocks = [Block(part, setting) for part in self._parts]
                fullness = self._text_height(size) / max(self._room, 1)
                fits = fullness <= 1 and not any(block.is_too_wide for block in self._blocks)
                if fits or size <= _SMALLEST_TYPE:
                    return setting
            # A text's area grows with the square of its type, which tells roughly what size will fit.
            likely_size = int(size / math.sqrt(max(fullness, 1))) + 1
            size = max(min(size - 1, likely_size), _SMALLEST_TYPE)

    def _most_columns(self) -> int:
        """How many columns may be tried.

        A wide, low band is better filled with columns than with tiny type.
        """
        is_wide = self.width() > _LEAST_WIDTH_FOR_COLUMNS * self._largest_type
        if self._is_band and is_wide and self._parts:
            return min(len(self._parts), _MOST_COLUMNS)
        return 1

    def _setting_for(self, size: int, columns: int) -> Setting:
        gaps = (columns - 1) * size * _COLUMN_GAP
        column_width = (self.width() - 2 * self._inset - gaps) / columns
        lesson = self._panel.store.document.lesson
        setting = Setting(
            look=self.look,
            size=size,
            width=max(int(column_width), _NARROWEST_COLUMN),
            picture_height=round(self._room * _PICTURE_SHARE * size / self._largest_type),
            pictures=lesson.pictures,
            with_numbers=self._with_numbers,
            definitions=lesson_definitions(lesson, self.look.language.code),
        )
        if columns > 1:
            return setting
        return replace(setting, alignment=alignment_of(self._parts, setting))

    def _placed_blocks(self, size: int) -> list[tuple[Block, QPointF]]:
        """Each block with its top left corner. The blocks run down one column and then down the next."""
        gap = size * (_GAP_BETWEEN_PARTS_IN_A_BAND if self._is_band else _GAP_BETWEEN_PARTS)
        column_pitch = (self.width() + size * _COLUMN_GAP) / self._columns
        placed = []
        column = 0
        top = float(self._inset)
        for block in self._blocks:
            overflows = top > 0 and top + block.height > self._most_height
            if overflows and column + 1 < self._columns:
                column += 1
                top = 0
            placed.append((block, QPointF(self._inset + column * column_pitch, top)))
            if block.height:
                top += block.height + gap
        return placed

    def _shown_blocks(self) -> list[tuple[Block, QPointF]]:
        return self._placed_blocks(self.type_size)[: self._shown_count]

    def _text_height(self, size: int) -> float:
        """The height of the whole text, with the inset above and below it."""
        bottoms = [corner.y() + block.height for block, corner in self._placed_blocks(size) if block.height]
        return max(bottoms, default=0) + self._inset

    def _fit_band_to_text(self) -> None:
        self.setFixedHeight(min(math.ceil(self._text_height(self.type_size)), self._most_height))

    def _limit_height(self) -> None:
        """Leave the height that the text cannot use to what is under it, if that is wanted."""
        if not self.leaves_spare_height:
            return
        size = self._largest_type
        setting = replace(self._setting_for(size, 1), picture_height=self.window().height())
        heights = [Block(part, setting).height for part in self._parts]
        gaps = (len(heights) - 1) * size * _GAP_BETWEEN_PARTS
        self.setMaximumHeight(math.ceil(sum(heights) + gaps) + 2 * self._inset)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._is_band:
            self._setting = None
            if event.size().width() != event.oldSize().width():
                self._limit_height()
        elif event.size().width() != event.oldSize().width():
            # A band sets its own height, so only a new width calls for a new layout.
            self._setting = None
            self._fit_band_to_text()

    # Painting

    def paint(self, canvas: Canvas) -> None:
        colours = self.look.colours
        # A text that is too long even for the smallest type is scaled down, so that it is still shown whole.
        shrink = min((self.height() + 1) / max(self._text_height(self.type_size), 1), 1)
        canvas.scale(shrink, shrink)
        shown = self._shown_blocks()
        for index, (block, corner) in enumerate(shown):
            # In a derivation, the newest line stands out and the earlier lines fade.
            is_newest = index == len(shown) - 1
            if block.is_derivation and is_newest and index > 0 and not self._is_band:
                self._paint_highlight(canvas, block, corner)
            is_faded = block.is_derivation and not is_newest
            canvas.save()
            canvas.translate(corner)
            block.paint(canvas, colours.muted if is_faded else colours.ink, colours.ink)
            canvas.restore()
        if self.hasFocus() and (terms := self._terms()):
            _, box = terms[self._focused_term % len(terms)]
            canvas.focus_ring(box, 4)

    def _paint_highlight(self, canvas: Canvas, block: Block, corner: QPointF) -> None:
        margin = self.type_size * _HIGHLIGHT_MARGIN
        box = QRectF(0, corner.y(), self.width(), block.height)
        canvas.box(box.adjusted(0, -margin, 0, margin), self.look.colours.track, radius=9)

    # Links to the glossary

    def _terms(self) -> list[tuple[str, QRectF]]:
        """The id and the box of each glossary term in the parts that are shown."""
        return [
            (term, box.translated(corner))
            for block, corner in self._shown_blocks()
            for term, box in block.terms()
        ]

    def _term_at(self, position: QPointF) -> str:
        """The id of the term at a position. It is empty if there is none."""
        for block, corner in self._shown_blocks():
            within_block = position - corner
            if 0 <= within_block.y() <= block.height and (term := block.term_at(within_block)):
                return term
        return ""

    def _follow(self, link: str) -> None:
        """Run the command that a link names, or else look its term up."""
        if link in COMMAND_LINKS:
            _, command = link.split(":")
            self._panel.store.requested.emit(command)
        else:
            self._panel.store.term_requested.emit(link)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._term_at(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (term := self._term_at(event.position())):
            self._follow(term)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys go from term to term, and Enter looks one up."""
        terms = self._terms()
        if terms and event.key() in MOVES:
            down, across = MOVES[event.key()]
            self._focused_term = (self._focused_term + down + across) % len(terms)
            self.update()
        elif terms and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            term, _ = terms[self._focused_term % len(terms)]
            self._follow(term)
        else:
            event.ignore()
