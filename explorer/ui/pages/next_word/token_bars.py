"""A bar for each of a few tokens."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.messages import Message, in_thousands
from explorer.text import Text
from explorer.topics.next_word.choice import TokenRow, TokenRows
from explorer.topics.next_word.state import RIVALS
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# The longest bar fills the width, unless it is below this.
_LEAST_FULL = 0.4


class _Edges(NamedTuple):
    """The x at which the names end, and those between which the bars lie."""

    names_end: float
    bars_start: float
    bars_end: float


class TokenBars(Chart):
    """A chart with room for `slots` rows of tokens. With `pick`, the mouse or the keys can choose a row."""

    def __init__(
        self, look: Look, name: Text, motion: Motion, slots: int, pick: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(look, name)
        self._slots = slots
        self._pick = pick
        # The row that the keys are on.
        self._cursor = 0
        self._shown = TokenRows()
        self._instead: Text = ""
        self._heights = Glide(self, motion, self.update)
        if pick:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_rows(self, rows: TokenRows, instead: Text = "") -> None:
        """Show some rows. If there are none, `instead` is written in their place."""
        if (rows, instead) == (self._shown, self._instead):
            return
        self._shown = rows
        self._instead = instead
        heights = [row.height for row in rows.rows]
        self._heights.to(heights + [0.0] * (self._slots - len(heights)))
        self.update()

    def line(self, index: int) -> QRectF:
        """The rectangle of one row."""
        top = self.look.tiny * 1.5
        height = min((self.height() - top) / self._slots, self.look.px(64))
        return QRectF(0, top + index * height, self.width(), height)

    @property
    def _gap(self) -> int:
        return self.look.px(7)

    def _edges(self) -> _Edges:
        look = self.look
        widest = max(text_width(look.say(row.name), look.body, True) for row in self._shown.rows)
        least = look.px(150) if self._shown.has_logits else look.px(100)
        names_end = min(max(widest + look.px(20), least), self.width() * 0.36)
        bars_start = names_end
        if self._shown.has_logits:
            bars_start += look.value * 4.4
        # After the bars there is room for a probability, and then for a count of samples.
        bars_end = self.width() - look.value * 5
        if self._shown.samples:
            bars_end -= look.value * 5
        return _Edges(names_end, bars_start, bars_end)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        if not self._shown.rows:
            canvas.write(QRectF(self.rect()), self._instead, look.body, look.colours.muted, CENTRE, wrap=True)
            return
        edges = self._edges()
        self._paint_headings(canvas, edges)
        for index, row in enumerate(self._shown.rows):
            line = self.line(index)
            if row.is_chosen:
                canvas.box(line, look.colours.track)
            if self.hasFocus() and index == self._cursor:
                canvas.focus_ring(line)
            self._paint_name(canvas, line, row, edges)
            self._paint_bar(canvas, line, row, edges, self._heights.values[index])

    def _paint_headings(self, canvas: Canvas, edges: _Edges) -> None:
        look = self.look
        muted = look.colours.muted
        top = QRectF(0, 0, self.width(), look.tiny * 1.4)
        canvas.write(_part(top, edges.bars_start, self.width()), Message("probability a"), look.tiny, muted)
        if self._shown.has_logits:
            over_logits = _part(top, 0, edges.bars_start - look.px(14))
            canvas.write(over_logits, Message("logit z"), look.tiny, muted, RIGHT)
        if self._shown.samples:
            tally = Message("▮ times sampled, of {count}", count=in_thousands(self._shown.samples))
            canvas.write(top, tally, look.tiny, look.colours.ink, RIGHT)

    def _paint_name(self, canvas: Canvas, line: QRectF, row: TokenRow, edges: _Edges) -> None:
        """Write a row's name and its logit."""
        look = self.look
        gap = self._gap
        colour = look.colours.muted if row.is_cut or row.is_group else look.colours.ink
        # A name that is only a little too long is written smaller instead of being shortened.
        name = elided(look.say(row.name), (edges.names_end - gap) * 1.3, look.body, True)
        canvas.write(_part(line, gap, edges.names_end - gap), name, look.body, colour, bold=row.is_chosen)
        logit_box = _part(line, edges.names_end, edges.bars_start - 2 * gap)
        canvas.write(logit_box, row.logit, look.value, look.colours.muted, RIGHT)

    def _paint_bar(self, canvas: Canvas, line: QRectF, row: TokenRow, edges: _Edges, height: float) -> None:
        """Paint a row's bar, the mark of its share of the samples, and its probability."""
        look = self.look
        ink = look.colours.ink
        gap = self._gap
        # The length of a bar for a probability of 1.
        unit = (edges.bars_end - edges.bars_start) / max(*self._heights.values, _LEAST_FULL)
        bar = _part(line, edges.bars_start, edges.bars_start + max(unit * height, 2))
        bar.adjust(0, line.height() * 0.13, 0, -line.height() * 0.13)
        if row.is_cut:
            canvas.box(bar, None, canvas.stroke(look.colours.muted, 1.5, True), 0)
        elif row.is_group:
            canvas.fillRect(bar, look.pale(look.classes[0], 0.45))
        else:
            canvas.fillRect(bar, look.classes[0])

        text = look.say(row.text)
        text_left = bar.right() + gap
        if row.drawn is not None:
            mark = edges.bars_start + unit * row.drawn / self._shown.samples
            mark = min(mark, edges.bars_end + look.value * 5)
            canvas.line(QPointF(mark, line.top() + 1), QPointF(mark, line.bottom() - 1), ink, 4)
            count_box = _part(line, edges.bars_end, self.width() - gap)
            canvas.write(count_box, in_thousands(row.drawn), look.value, ink, RIGHT)
            # The probability stays beside its bar, unless the mark would run through it.
            if 0 < mark - bar.right() < text_width(text, look.value, True) + 2 * gap:
                text_left = mark + gap
        if text_left + text_width(text, look.value) >= self.width():
            text_left = edges.bars_start + gap
        colour = look.colours.muted if row.is_cut else ink
        canvas.write(_part(line, text_left, self.width()), row.text, look.value, colour, bold=not row.is_cut)

    def spoken_value(self) -> str:
        if self._pick is None or self._cursor >= len(self._shown.rows):
            return ""
        row = self._shown.rows[self._cursor]
        return f"{self.look.say(row.name)}, {self.look.say(row.text)}"

    @property
    def _rival_count(self) -> int:
        """How many rows can be picked. A row after the rivals is the token that stands there already."""
        return min(len(self._shown.rows), RIVALS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pick is None or event.button() != Qt.MouseButton.LeftButton:
            return
        for index in range(self._rival_count):
            if self.line(index).contains(event.position()):
                self._pick(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = self._rival_count
        if count and event.key() in MOVES:
            down, across = MOVES[event.key()]
            self._cursor = (self._cursor + down + across) % count
            self.update()
            announce(self)
        elif self._pick and self._cursor < count and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self._cursor)
        else:
            event.ignore()


def _part(line: QRectF, left: float, right: float) -> QRectF:
    """The part of a line between two values of x."""
    return QRectF(left, line.top(), right - left, line.height())
