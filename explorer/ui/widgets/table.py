"""A table of numbers and bars that fills its space, so that it never scrolls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.text import Text, one_line
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import fitted_name, text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.layout import OwnGround
from explorer.ui.widgets.spoken import Spoken

# A column of plain text asks for no more than this width, in units of the type size.
_WIDEST_COLUMN = 12


@dataclass(slots=True)
class Cell:
    """What one cell of a table shows."""

    text: Text = ""
    # Shares of the width, each with its class. Under text they are drawn as a pale tint.
    bars: tuple[tuple[float, int], ...] | None = None
    # The class whose marker comes before the text, and whether that is only an outline.
    marker: int | None = None
    hollow: bool = False
    # A name that is too long is cut short, where a number would go on shrinking.
    is_name: bool = False
    bold: bool = False
    muted: bool = False
    colour: QColor | None = None
    fill: QColor | None = None
    # The truth has a frame, and the prediction has a pointer.
    framed: bool = False
    pointed: bool = False
    # The full value to start from, in a cell that can be edited.
    editable: str | None = None
    # What a copy of the table holds, where something other than the text shows it.
    copy: Text | None = field(default=None, compare=False)


@dataclass(slots=True)
class Column:
    """One column of a table. With no title of its own, it shares that of the column before it."""

    title: Text | None
    cells: Sequence[Cell]
    # In proportion to the other columns' widths.
    width: float = 1.0
    align: int = RIGHT
    # The class whose marker is shown in place of the title.
    marker: int | None = None
    # A smaller type for a crowded column, so that its cells do not each shrink to a size of their own.
    size: int | None = None


def class_column(
    title: Text, names: Sequence[Text], width: float = 1.0, footer: Sequence[Text] = ()
) -> Column:
    """A first column, with each class's marker and name, and then the names of the footer's rows."""
    cells = [Cell(one_line(name), marker=index) for index, name in enumerate(names)]
    cells += [Cell(text, muted=True) for text in footer]
    return Column(title, cells, width, LEFT)


def spoken_rows(rows: Sequence[Sequence[str]]) -> str:
    """A header and its rows as speech: a line for each row, with each number after its column's title."""
    if not rows:
        return ""
    titles, *body = rows
    lines = []
    for cells in body:
        phrases = [f"{title} {cell}".strip() for title, cell in zip(titles, cells, strict=True) if cell]
        lines.append(", ".join(phrases))
    return "\n".join(lines)


class NumberTable(Spoken, QWidget):
    """A painted table. It is given whole columns, and paints again only the run of those that changed."""

    def __init__(
        self, look: Look, name: Text, header_lines: int = 1, size: int | None = None, tallest_row: int = 76
    ) -> None:
        super().__init__()
        self.look = look
        self.columns: Sequence[Column] = ()
        self.row_count = 0
        self._size = size or look.body
        self._tallest_row = look.px(tallest_row)
        self._header_height = 0
        if header_lines:
            self._header_height = round(look.small * 1.2 * header_lines) + look.px(6)
        self._wraps_titles = header_lines > 1
        self._footer_rows = 0
        self._highlighted_row = -1
        # Where each column begins and the last one ends, as shares of the width.
        self._edges: list[float] = []
        self._plain_rows: Sequence[Sequence[str]] = ()
        self._ground = OwnGround(self, look)
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_columns(self, columns: Sequence[Column], footer: int = 0, highlight: int = -1) -> None:
        """Show these columns. The last `footer` rows sit below a rule, and the row `highlight` is shaded."""
        old_columns = self.columns
        old_outline = self._outline()
        self.columns = columns
        self.row_count = max((len(column.cells) for column in columns), default=0)
        self._edges = _edges_of(columns)
        self._footer_rows = footer
        self._highlighted_row = highlight
        if self._outline() != old_outline:
            self.update()
            return
        changed = [index for index, column in enumerate(columns) if column != old_columns[index]]
        if changed:
            # Qt paints one rectangle much faster than several.
            span = self._column_rect(changed[0]).united(self._column_rect(changed[-1]))
            self._ground.update(span.adjusted(0, self._header_height, 0, 0))

    def _outline(self) -> object:
        """All that is painted across more than one column."""
        titles = [(column.title, column.marker, column.align) for column in self.columns]
        return titles, self._edges, self.row_count, self._footer_rows, self._highlighted_row

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Show a header and plain rows, in one size of type. Each column is as wide as what it holds."""
        texts_by_column = list(zip(*rows, strict=True))
        widths = [self._width_needed(title, texts) for title, *texts in texts_by_column]
        fitting_size = int(self._size * self.width() / max(sum(widths), 1))
        size = min(self._size, max(fitting_size, self.look.px(12)))
        columns = []
        for index, (title, *texts) in enumerate(texts_by_column):
            align = LEFT if index == 0 else RIGHT
            columns.append(Column(title, [Cell(text) for text in texts], widths[index], align, size=size))
        self.show_columns(columns)
        self._plain_rows = rows

    def _width_needed(self, title: str, texts: list[str]) -> int:
        """The width of a column's widest text or word of its title, with a gap."""
        widths = [text_width(word, self.look.small) for word in title.split()]
        widths += [text_width(text, self._size) for text in texts]
        return min(max([self._size, *widths]), _WIDEST_COLUMN * self._size) + self._size

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._plain_rows:
            self.show_rows(self._plain_rows)

    def spoken_description(self) -> str:
        return spoken_rows(self.rows_of_text())

    def cell(self, row: int, column: int) -> Cell:
        """The cell at this place, or an empty one if there is none."""
        if column < len(self.columns) and row < len(self.columns[column].cells):
            return self.columns[column].cells[row]
        return Cell()

    def rows_of_text(self) -> list[list[str]]:
        """The header and the rows, without the columns that hold no text."""
        kept = []
        title = ""
        for index, column in enumerate(self.columns):
            if column.title is not None:
                title = " ".join(self.look.say(column.title).split())
            cells = [self.cell(row, index) for row in range(self.row_count)]
            texts = [self.look.say(cell.text if cell.copy is None else cell.copy) for cell in cells]
            if any(texts):
                kept.append([title, *texts])
        return [list(row) for row in zip(*kept, strict=True)]

    @property
    def _row_height(self) -> float:
        return min((self.height() - self._header_height) / max(self.row_count, 1), self._tallest_row)

    def _row_top(self, row: int) -> float:
        return self._header_height + row * self._row_height

    def column_span(self, column: int, width: float) -> tuple[float, float]:
        """A column's left edge and its width, in a table as wide as this."""
        left, right = self._edges[column : column + 2]
        return left * width, (right - left) * width

    def cell_rect(self, row: int, column: int) -> QRectF:
        left, width = self.column_span(column, self.width())
        return QRectF(left, self._row_top(row), width, self._row_height)

    def _column_rect(self, column: int) -> QRect:
        """The pixels of a column, from the top of the table to its bottom."""
        left, width = self.column_span(column, self.width())
        return QRect(round(left), 0, round(left + width) - round(left), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            self._ground.paint(canvas)
            if not self.columns:
                return
            self._paint_rows(canvas)
            part = event.rect()
            width = self.width()
            for index, (left, right) in enumerate(pairwise(self._edges)):
                if part.top() < self._header_height:
                    self._paint_title(canvas, index)
                if round(left * width) <= part.right() and part.left() < round(right * width):
                    self._paint_column(canvas, index)
            self.paint_over(canvas)

    def paint_over(self, canvas: Canvas) -> None:
        """Paint what a subclass adds, on top of the cells."""

    def _paint_rows(self, canvas: Canvas) -> None:
        """Paint the shade behind the highlighted row, and the rule above the footer."""
        colours = self.look.colours
        if self._highlighted_row >= 0:
            row = QRectF(0, self._row_top(self._highlighted_row), self.width(), self._row_height)
            canvas.box(row, colours.ground)
        if self._footer_rows:
            top = round(self._row_top(self.row_count - self._footer_rows))
            canvas.fillRect(QRectF(0, top, self.width(), 1), colours.line)

    def _paint_title(self, canvas: Canvas, index: int) -> None:
        look = self.look
        column = self.columns[index]
        if column.title is None or not self._header_height:
            return
        end = index + 1
        while end < len(self.columns) and self.columns[end].title is None:
            end += 1
        left = self._edges[index] * self.width()
        right = self._edges[end] * self.width()
        rect = QRectF(left + look.px(4), 0, right - left - look.px(8), self._header_height - look.px(2))
        if column.marker is None:
            canvas.write(
                rect, column.title, look.small, look.colours.muted, column.align, wrap=self._wraps_titles
            )
        else:
            canvas.marker(rect.center(), column.marker, look.px(14))

    def _paint_column(self, canvas: Canvas, index: int) -> None:
        column = self.columns[index]
        left, width = self.column_span(index, self.width())
        row_height = self._row_height
        gap = self.look.px(2)
        # In a tall row, bars and frames keep close to their text. Only a fill takes the whole height.
        full_height = round(row_height - gap)
        usual_height = min(full_height, round(max(self.look.px(36), 1.6 * self._size, row_height / 2)))
        for row, cell in enumerate(column.cells):
            height = full_height if cell.fill else usual_height
            top = round(self._header_height + row * row_height + (row_height - height) / 2)
            rect = QRectF(round(left) + gap, top, round(width) - 2 * gap, height)
            self._paint_cell_ground(canvas, rect, cell)
            self._paint_cell_contents(canvas, rect, cell, column)

    def _paint_cell_ground(self, canvas: Canvas, rect: QRectF, cell: Cell) -> None:
        """Paint a cell's fill, its bars and its frame."""
        colours = self.look.colours
        if cell.fill:
            canvas.fillRect(rect, cell.fill)
        if cell.bars is not None:
            _paint_bars(canvas, rect, cell.bars, pale=bool(cell.text))
        if cell.framed:
            canvas.box(rect, None, canvas.stroke(colours.ink, 2.5), 4)
        elif cell.editable is not None and cell.bars is None and not self.look.figure:
            canvas.box(rect, None, canvas.stroke(colours.line), 4)

    def _paint_cell_contents(self, canvas: Canvas, rect: QRectF, cell: Cell, column: Column) -> None:
        """Paint a cell's marker, its pointer and its text, from left to right."""
        look = self.look
        margin = look.px(3)
        if cell.bars is not None:
            margin += margin // 2 * 2
        inside = rect.adjusted(margin, 0, -margin, 0)
        if cell.marker is not None:
            centre = inside.center()
            if cell.text or column.align != CENTRE:
                centre.setX(inside.left() + look.px(9))
            canvas.marker(centre, cell.marker, look.px(15), hollow=cell.hollow)
            inside.setLeft(inside.left() + look.px(24))
        if cell.pointed:
            canvas.write(inside, "▸", self._size, look.colours.ink, LEFT)
            inside.setLeft(inside.left() + self._size / 2)
        colour = look.colours.muted if cell.muted else cell.colour
        text = look.say(cell.text)
        size = column.size or self._size
        if cell.is_name:
            text, size = fitted_name(text, inside.width(), size, look.tiny, cell.bold)
        canvas.write(inside, text, size, colour, column.align, cell.bold)


def _edges_of(columns: Sequence[Column]) -> list[float]:
    if not columns:
        return []
    widths = [column.width for column in columns]
    total = sum(widths)
    return [edge / total for edge in accumulate(widths, initial=0.0)]


def _paint_bars(canvas: Canvas, rect: QRectF, bars: tuple[tuple[float, int], ...], pale: bool) -> None:
    """Paint some classes' shares end to end, on a track."""
    look = canvas.look
    canvas.fillRect(rect, look.colours.track)
    left = rect.left()
    for share, index in bars:
        if share > 0:
            colour = look.classes[index]
            if pale:
                colour = mixed(look.colours.card, colour, 0.5)
            width = min(share * rect.width(), rect.right() - left)
            canvas.fillRect(QRectF(left, rect.top(), width, rect.height()), colour)
            left += width
