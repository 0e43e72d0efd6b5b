"""A bar for each of a few tokens."""

from collections.abc import Callable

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


class TokenBars(Chart):
    """With `pick`, a row can be chosen by the mouse or the keys."""

    def __init__(
        self, look: Look, name: Text, motion: Motion, slots: int, pick: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(look, name)
        self._slots, self._pick, self._cursor = slots, pick, 0
        self._shown, self._words = TokenRows(), ""
        self._heights = Glide(self, motion, self.update)
        if pick:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_rows(self, rows: TokenRows, instead: Text = "") -> None:
        """`instead` is written where there are no rows."""
        if (rows, self.look.say(instead)) != (self._shown, self._words):
            self._shown, self._words = rows, self.look.say(instead)
            self._heights.to([*(row.height for row in rows.rows), *[0.0] * self._slots][: self._slots])
            self.update()

    def line(self, index: int) -> QRectF:
        top = self.look.tiny * 1.5
        height = min((self.height() - top) / self._slots, self.look.px(64))
        return QRectF(0, top + index * height, self.width(), height)

    def _edges(self) -> tuple[float, float, float]:
        """Where the names end, and where the bars start and can end."""
        look, rows = self.look, self._shown.rows
        widest = max(text_width(look.say(row.name), look.body, True) for row in rows) + look.px(20)
        names = min(max(widest, look.px(150 if rows[0].logit else 100)), self.width() * 0.36)
        start = names + (look.value * 4.4 if rows[0].logit else 0)
        return names, start, self.width() - look.value * (10 if self._shown.samples else 5)

    def paint(self, canvas: Canvas) -> None:
        look, c, rows = self.look, self.look.colours, self._shown.rows
        if not rows:
            canvas.write(QRectF(self.rect()), self._words, look.body, c.muted, CENTRE, wrap=True)
            return
        names, start, end = self._edges()
        top = QRectF(0, 0, self.width(), look.tiny * 1.4)
        canvas.write(top.adjusted(start, 0, 0, 0), Message("probability a"), look.tiny, c.muted)
        if rows[0].logit:
            canvas.write(
                QRectF(0, 0, start - look.px(14), top.height()), Message("logit z"), look.tiny, c.muted, RIGHT
            )
        if self._shown.samples:
            tally = Message("▮ times drawn, of {count}", count=in_thousands(self._shown.samples))
            canvas.write(top, tally, look.tiny, c.ink, RIGHT)
        for index, row in enumerate(rows):
            self._paint_row(canvas, index, row, names, start, end)

    def _paint_row(
        self, canvas: Canvas, index: int, row: TokenRow, names: float, start: float, end: float
    ) -> None:
        look, c, line, gap = self.look, self.look.colours, self.line(index), self.look.px(7)
        if row.is_chosen:
            canvas.box(line, c.track)
        if self.hasFocus() and index == self._cursor:
            canvas.focus_ring(line)

        def between(left: float, right: float) -> QRectF:
            return QRectF(left, line.top(), right - left, line.height())

        ink, name = c.muted if row.is_cut or row.is_group else c.ink, look.say(row.name)
        canvas.write(
            between(gap, names - gap),
            elided(name, (names - gap) * 1.3, look.body, True),
            look.body,
            ink,
            bold=row.is_chosen,
        )
        if row.logit:
            canvas.write(between(names, start - 2 * gap), row.logit, look.value, c.muted, RIGHT)
        unit = (end - start) / max(*self._heights.values, _LEAST_FULL)
        bar = between(start, start + max(unit * self._heights.values[index], 2))
        bar.adjust(0, line.height() * 0.13, 0, -line.height() * 0.13)
        if row.is_cut:
            canvas.box(bar, None, canvas.stroke(c.muted, 1.5, True), 0)
        else:
            canvas.fillRect(bar, look.pale(look.classes[0], 0.45) if row.is_group else look.classes[0])
        reached = bar.right()
        if row.drawn is not None:
            x = min(start + unit * row.drawn / self._shown.samples, end + look.value * 5)
            canvas.line(QPointF(x, line.top() + 1), QPointF(x, line.bottom() - 1), c.ink, 4)
            canvas.write(between(end, self.width() - gap), in_thousands(row.drawn), look.value, c.ink, RIGHT)
            # The value stays beside its bar, unless the mark would run through it.
            reached = (
                x if 0 < x - reached < text_width(look.say(row.text), look.value, True) + 2 * gap else reached
            )
        fits = reached + gap + text_width(look.say(row.text), look.value) < self.width()
        canvas.write(
            between(reached + gap if fits else start + gap, self.width()),
            row.text,
            look.value,
            c.muted if row.is_cut else c.ink,
            bold=not row.is_cut,
        )

    def spoken_value(self) -> str:
        rows = self._shown.rows[self._cursor : self._cursor + 1] if self._pick else ()
        return "".join(f"{self.look.say(row.name)}, {self.look.say(row.text)}" for row in rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in range(len(self._shown.rows[:RIVALS]) if self._pick else 0):
            if (
                self._pick
                and event.button() == Qt.MouseButton.LeftButton
                and self.line(index).contains(event.position())
            ):
                self._pick(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self._shown.rows[:RIVALS])
        if count and event.key() in MOVES:
            self._cursor = (self._cursor + sum(MOVES[event.key()])) % count
            self.update()
            announce(self)
        elif self._pick and self._cursor < count and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self._cursor)
        else:
            event.ignore()
