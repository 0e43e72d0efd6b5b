"""A table of numbers and bars that fills its space, so that it never scrolls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.text import Text, one_line
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.spoken import Spoken


@dataclass(slots=True)
class Cell:
    text: Text = ""
    # Shares of the width, each with its class. Under text they are drawn as a pale tint.
    bars: tuple[tuple[float, int], ...] | None = None
    marker: int | None = None
    hollow: bool = False
    bold: bool = False
    muted: bool = False
    colour: QColor | None = None
    fill: QColor | None = None
    # The truth has a frame; the prediction has a pointer.
    framed: bool = False
    pointed: bool = False
    # The full value to start from, in a cell that can be edited.
    editable: str | None = None
    # What a copy of the table holds, where something other than the text shows it.
    copy: Text | None = field(default=None, compare=False)


@dataclass(slots=True)
class Column:
    """With no title of its own, it shares that of the column before it."""

    title: Text | None
    cells: Sequence[Cell]
    width: float = 1.0
    align: int = RIGHT
    marker: int | None = None
    # A smaller type for a crowded column, so that its cells do not each shrink to a size of their own.
    size: int | None = None


def class_column(
    title: Text, names: Sequence[Text], width: float = 1.0, footer: Sequence[Text] = ()
) -> Column:
    cells = [Cell(one_line(name), marker=index) for index, name in enumerate(names)]
    return Column(title, cells + [Cell(text, muted=True) for text in footer], width, LEFT)


def spoken_rows(rows: Sequence[Sequence[str]]) -> str:
    """A line for each row, with each number after its column's title."""
    titles, *body = rows or [[]]
    said = (
        [f"{title} {cell}".strip() for title, cell in zip(titles, cells, strict=True) if cell]
        for cells in body
    )
    return "\n".join(", ".join(cells) for cells in said)


class NumberTable(Spoken, QWidget):
    def __init__(
        self, look: Look, name: Text, header_lines: int = 1, size: int | None = None, tallest_row: int = 76
    ) -> None:
        super().__init__()
        self.look = look
        self.columns: Sequence[Column] = ()
        self._footer, self._highlight, self.row_count = 0, -1, 0
        self._size, self._tallest = size or self.look.body, self.look.px(tallest_row)
        self._header = round(self.look.small * 1.2 * header_lines) + self.look.px(6) if header_lines else 0
        self._wrap, self._margin = header_lines > 1, self.look.px(3)
        self._edges: list[float] = []
        self._plain_rows: Sequence[Sequence[str]] = ()
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_columns(self, columns: Sequence[Column], footer: int = 0, highlight: int = -1) -> None:
        """The last `footer` rows sit below a rule."""
        total = sum(column.width for column in columns)
        edges = (
            [edge / total for edge in accumulate((c.width for c in columns), initial=0.0)] if columns else []
        )
        shape = edges, footer, highlight, max((len(column.cells) for column in columns), default=0)
        if shape != (self._edges, self._footer, self._highlight, self.row_count):
            self.update()
        elif changes := [index for index, column in enumerate(columns) if column != self.columns[index]]:
            # Sparing the columns on the left spares the sliders and fields that sit on them.
            self.update(self.rect().adjusted(int(edges[changes[0]] * self.width()), 0, 0, 0))
        self.columns = columns
        self._edges, self._footer, self._highlight, self.row_count = shape

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """A header and plain rows. Each column is as wide as what it holds, and all have one size of type."""
        columns = list(zip(*rows, strict=True))
        widths = [max(self._needs(title, cells), self._size) + self._size for title, *cells in columns]
        size = min(self._size, max(int(self._size * self.width() / sum(widths or [1])), self.look.px(12)))
        self.show_columns(
            [
                Column(title, [Cell(text) for text in cells], width, RIGHT if index else LEFT, size=size)
                for index, ((title, *cells), width) in enumerate(zip(columns, widths, strict=True))
            ]
        )
        self._plain_rows = rows

    def _needs(self, title: str, cells: list[str]) -> int:
        words = [text_width(word, self.look.small) for word in title.split()]
        return min(
            max([*words, *(text_width(text, self._size) for text in cells)], default=0), 12 * self._size
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._plain_rows:
            self.show_rows(self._plain_rows)

    def spoken_description(self) -> str:
        return spoken_rows(self.rows_of_text())

    def cell(self, row: int, column: int) -> Cell:
        known = column < len(self.columns) and row < len(self.columns[column].cells)
        return self.columns[column].cells[row] if known else Cell()

    def rows_of_text(self) -> list[list[str]]:
        """The header and the rows, without the columns that hold only pictures."""
        kept, title = [], ""
        for index, column in enumerate(self.columns):
            title = title if column.title is None else " ".join(self.look.say(column.title).split())
            cells = [self.cell(row, index) for row in range(self.row_count)]
            texts = [self.look.say(cell.text if cell.copy is None else cell.copy) for cell in cells]
            if any(texts):
                kept.append([title, *texts])
        return [list(row) for row in zip(*kept, strict=True)]

    @property
    def _row_height(self) -> float:
        return min((self.height() - self._header) / max(self.row_count, 1), self._tallest)

    def column_span(self, column: int, width: float) -> tuple[float, float]:
        """Its left edge and its width, in a table as wide as this."""
        left, right = self._edges[column : column + 2]
        return left * width, (right - left) * width

    def cell_rect(self, row: int, column: int) -> QRectF:
        left, right = (edge * self.width() for edge in self._edges[column : column + 2])
        return QRectF(left, self._header + row * self._row_height, right - left, self._row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.columns:
            return
        c, height, gap = self.look.colours, self._row_height, self.look.px(2)
        with Canvas(self, self.look) as canvas:
            if self._highlight >= 0:
                canvas.box(
                    QRectF(0, self._header + self._highlight * height, self.width(), height),
                    c.ground,
                )
            if self._footer:
                y = round(self._header + (self.row_count - self._footer) * height)
                canvas.fillRect(QRectF(0, y, self.width(), 1), c.line)
            tall = round(min(height - gap, max(self.look.px(36), 1.6 * self._size, height / 2)))
            for index, column in enumerate(self.columns):
                self._paint_title(canvas, index)
                first = self.cell_rect(0, index)
                for row, cell in enumerate(column.cells if first.right() >= event.rect().left() else ()):
                    own = round(height - gap) if cell.fill else tall
                    top = round(first.top() + row * height + (height - own) / 2)
                    rect = QRectF(round(first.left()) + gap, top, round(first.width()) - 2 * gap, own)
                    self._paint_cell(canvas, rect, cell, column.align, column.size or self._size)
            self.paint_over(canvas)

    def paint_over(self, canvas: Canvas) -> None:
        """For subclasses."""

    def _paint_title(self, canvas: Canvas, index: int) -> None:
        column = self.columns[index]
        if column.title is None or not self._header:
            return
        end = next(
            (i for i in range(index + 1, len(self.columns)) if self.columns[i].title is not None),
            len(self.columns),
        )
        left, right = self._edges[index] * self.width(), self._edges[end] * self.width()
        rect = QRectF(
            left + self.look.px(4), 0, right - left - self.look.px(8), self._header - self.look.px(2)
        )
        if column.marker is not None:
            canvas.marker(rect.center(), column.marker, self.look.px(14))
        else:
            canvas.write(
                rect, column.title, self.look.small, self.look.colours.muted, column.align, wrap=self._wrap
            )

    def _paint_cell(self, canvas: Canvas, rect: QRectF, cell: Cell, align: int, size: int) -> None:
        c, margin = self.look.colours, self._margin + self._margin // 2 * 2 * (cell.bars is not None)
        if cell.fill:
            canvas.fillRect(rect, cell.fill)
        if cell.bars is not None:
            _paint_bars(canvas, rect, cell.bars, pale=bool(cell.text))
        if cell.framed or (cell.editable is not None and cell.bars is None and not self.look.figure):
            canvas.box(rect, None, canvas.stroke(c.ink, 2.5) if cell.framed else canvas.stroke(c.line), 4)
        inside = rect.adjusted(margin, 0, -margin, 0)
        if cell.marker is not None:
            at = QPointF(inside.left() + self.look.px(9), inside.center().y())
            canvas.marker(
                inside.center() if align == CENTRE and not cell.text else at,
                cell.marker,
                self.look.px(15),
                hollow=cell.hollow,
            )
            inside.setLeft(inside.left() + self.look.px(24))
        if cell.pointed:
            canvas.write(inside, "▸", self._size, c.ink, LEFT)
            inside.setLeft(inside.left() + self._size / 2)
        if cell.text:
            canvas.write(inside, cell.text, size, c.muted if cell.muted else cell.colour, align, cell.bold)


def _paint_bars(canvas: Canvas, rect: QRectF, bars: tuple[tuple[float, int], ...], pale: bool) -> None:
    canvas.fillRect(rect, canvas.look.colours.track)
    left = rect.left()
    for share, index in bars:
        colour = (
            mixed(canvas.look.colours.card, canvas.look.classes[index], 0.5)
            if pale
            else canvas.look.classes[index]
        )
        width = min(share * rect.width(), rect.right() - left) if share > 0 else 0
        canvas.fillRect(QRectF(left, rect.top(), width, rect.height()), colour)
        left += width
