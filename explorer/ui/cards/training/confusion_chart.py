"""The confusion matrix as a painted table, in which a cell can be chosen."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.parts import part, parts_of_cell
from explorer.topics.training.errors import Confusion
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import fitted_name, text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# A true class, and a predicted one.
MatrixCell = tuple[int, int]
# From this many classes on, their names are cut short and the counts are smaller.
_MANY_CLASSES = 6
# In a box narrower than this, an ellipsis would leave no room for the name.
_ROOM_FOR_AN_ELLIPSIS = 40
# The height of the row of precisions, as a multiple of the size of their type.
_PRECISION_HEIGHT = 1.5


class ConfusionChart(HasParts, Chart):
    """A row for each true class and a column for each predicted one, with recalls and precisions at their
    ends.
    """

    # The cell that a click has chosen, or None if the click has put the choice away.
    clicked = Signal(object)
    # The cell to which an arrow key has moved.
    stepped = Signal(object)

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._confusion: Confusion | None = None
        self._marked: MatrixCell | None = None
        self._names: list[str] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_confusion(self, confusion: Confusion, marked: MatrixCell | None) -> None:
        classes = confusion.classes
        if marked and max(marked) >= len(classes):
            marked = None
        old = self._confusion
        if old and _written_in(old) == _written_in(confusion) and marked == self._marked:
            return
        self._confusion = confusion
        self._marked = marked
        self._names = [self.look.say(classes.short_name(index)) for index in range(len(classes))]
        self.update()

    def spoken_value(self) -> str:
        if self._confusion is None or self._marked is None:
            return ""
        truth, guess = self._marked
        return f"{self._names[truth]} → {self._names[guess]}: {self._confusion.counts[truth][guess]}"

    def cell(self, truth: int, guess: int) -> QRectF:
        return _moved(self._first_cell(), truth, guess)

    def _first_cell(self) -> QRectF:
        look = self.look
        count = len(self._names)
        widest_name = max(text_width(name, look.value) for name in self._names)
        name_room = min(widest_name, look.px(110 if count < _MANY_CLASSES else 24))
        title_room = look.tiny * 1.5
        recall_room = max(look.value * 3.8, text_width(look.tr("recall"), look.tiny))
        precision_room = text_width(look.tr("precision"), look.tiny) + look.px(6)
        left = max(title_room + name_room + look.px(26), precision_room)
        top = title_room + look.value * 1.3 + look.px(22)
        width = (self.width() - left - recall_room) / count
        height = min(
            (self.height() - top - look.value * _PRECISION_HEIGHT) / count, max(width, look.value * 1.8)
        )
        return QRectF(left, top, width, height)

    def _cell_at(self, pixel: QPointF) -> MatrixCell | None:
        for truth in range(len(self._names)):
            for guess in range(len(self._names)):
                if self.cell(truth, guess).contains(pixel):
                    return truth, guess
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            cell = self._cell_at(event.position())
            self.clicked.emit(None if cell == self._marked else cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES or not self._names:
            event.ignore()
            return
        if self._marked is None:
            self.stepped.emit((0, 0))
        else:
            down, across = MOVES[event.key()]
            truth, guess = self._marked
            count = len(self._names)
            self.stepped.emit(((truth + down) % count, (guess + across) % count))
        announce(self)

    def patches(self) -> Iterator[Patch]:
        """The cells. A row has its recall too, and a column its precision."""
        count = len(self._names)
        if count == 0:
            return
        first = self._first_cell()
        for index in range(count):
            for guess in range(count):
                yield Patch(_moved(first, index, guess), parts_of_cell(index, guess))
            recall = _moved(first, index, count)
            recall.setRight(self.width())
            yield Patch(recall, [part("row", index)])
            precision = _moved(first, count, index)
            precision.setHeight(self.look.value * _PRECISION_HEIGHT)
            yield Patch(precision, [part("column", index)])

    def paint(self, canvas: Canvas) -> None:
        confusion = self._confusion
        if confusion is None:
            return
        count = len(self._names)
        first = self._first_cell()
        matrix = QRectF(first.topLeft(), first.size() * count)
        self._write_the_titles(canvas, matrix)
        for index in range(count):
            row = _moved(first, index, 0)
            self._name_a_class(canvas, index, row, _moved(first, 0, index))
            recall = QRectF(matrix.right(), row.top(), self.width() - matrix.right(), row.height())
            canvas.write(recall, confusion.recalls[index], self.look.value, align=RIGHT, bold=True)
            self._write_a_precision(canvas, confusion.precisions[index], _moved(first, count, index))
            for guess in range(count):
                self._paint_cell(canvas, confusion, (index, guess), _moved(first, index, guess))
        self._frame_the_choice(canvas, matrix)

    def _write_the_titles(self, canvas: Canvas, matrix: QRectF) -> None:
        size = self.look.tiny
        muted = self.look.colours.muted
        line = size * 1.4
        above = QRectF(matrix.left(), 0, matrix.width(), line)
        canvas.write(above, Message("predicted class"), size, muted, CENTRE)
        canvas.save()
        canvas.rotate(-90)
        beside = QRectF(-matrix.bottom(), 0, matrix.height(), line)
        canvas.write(beside, Message("true class"), size, muted, CENTRE)
        canvas.restore()
        over_recalls = QRectF(
            matrix.right(), matrix.top() - 2 * line, self.width() - matrix.right(), 2 * line
        )
        canvas.write(over_recalls, Message("recall"), size, muted, RIGHT)
        under = QRectF(
            0, matrix.bottom(), matrix.left() - self.look.px(4), self.look.value * _PRECISION_HEIGHT
        )
        canvas.write(under, Message("precision"), size, muted, RIGHT)

    def _write_a_precision(self, canvas: Canvas, precision: str, under: QRectF) -> None:
        """Write a column's precision under it. In a narrow column, only the number has room."""
        size = self.look.value
        under.setHeight(size * _PRECISION_HEIGHT)
        if text_width("100%", size, True) > under.width():
            precision = precision.removesuffix("%")
        canvas.write(under, precision, size, align=CENTRE, bold=text_width("100", size, True) < under.width())

    def _name_a_class(self, canvas: Canvas, index: int, row: QRectF, column: QRectF) -> None:
        """Put a class's marker and name before its row and over its column, given their first cells."""
        look = self.look
        canvas.marker(QPointF(row.left() - look.px(11), row.center().y()), index, look.px(14))
        canvas.marker(QPointF(column.center().x(), column.top() - look.px(11)), index, look.px(14))
        left = look.tiny * 1.4
        height = look.value * 1.3
        beside = QRectF(left, row.top(), row.left() - left - look.px(22), row.height())
        above = QRectF(column.left(), column.top() - look.px(20) - height, column.width(), height)
        for box, align in ((beside, RIGHT), (above, CENTRE)):
            name, size = fitted_name(self._names[index], box.width(), look.value, look.tiny)
            if box.width() < look.px(_ROOM_FOR_AN_ELLIPSIS):
                name = name.strip("…")
            canvas.write(box, name, size, align=align)

    def _paint_cell(self, canvas: Canvas, confusion: Confusion, cell: MatrixCell, rect: QRectF) -> None:
        """Paint a count on green if it is of right answers and on red if not, darker for a larger share."""
        look = self.look
        colours = look.colours
        truth, guess = cell
        rect = rect.adjusted(1, 1, -1, -1)
        count = confusion.counts[truth][guess]
        share = float(confusion.shares[truth, guess])
        size = look.px(24) if len(self._names) < _MANY_CLASSES else look.value
        if share == 0:
            canvas.fillRect(rect, colours.ground)
            canvas.write(rect, count, size, colours.muted, CENTRE)
        else:
            colour = colours.good if truth == guess else colours.warning
            canvas.fillRect(rect, look.pale(colour, 0.05 + 0.42 * share**0.5))
            canvas.write(rect, count, size, colours.ink, CENTRE, bold=True)

    def _frame_the_choice(self, canvas: Canvas, matrix: QRectF) -> None:
        framed = self.cell(*self._marked) if self._marked else matrix
        if self.hasFocus():
            canvas.focus_ring(framed, 3)
        elif self._marked:
            canvas.box(framed, None, canvas.stroke(self.look.colours.ink, 3), 3)


def _moved(first_cell: QRectF, truth: int, guess: int) -> QRectF:
    return first_cell.translated(guess * first_cell.width(), truth * first_cell.height())


def _written_in(confusion: Confusion) -> tuple[object, ...]:
    """All that the chart writes. A lesson can cover the margins while the counts stay the same."""
    return confusion.classes, confusion.counts, confusion.recalls, confusion.precisions
