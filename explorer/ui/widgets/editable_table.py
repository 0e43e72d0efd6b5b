"""A number table whose cells can be chosen and typed into, by mouse or by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from explorer.text import Text
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.spoken import announce
from explorer.ui.widgets.table import NumberTable

# For each arrow key, how far it moves down and across.
MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class EditableTable(NumberTable):
    """A table with a current cell, over which a field opens if the cell is editable.

    `choose` is given the row and the column of each cell that is moved to. `enter` is given those and the
    typed text, and says whether the text was taken.
    """

    def __init__(
        self,
        look: Look,
        name: Text,
        choose: Callable[[int, int], object] = lambda row, column: None,
        enter: Callable[[int, int, str], bool] = lambda row, column, text: False,
        size: int | None = None,
        tallest_row: int = 76,
    ) -> None:
        super().__init__(look, name, size=size, tallest_row=tallest_row)
        self._choose = choose
        self._enter = enter
        self.current = (0, 1)
        self._edited = self.current
        # Whether the current cell is marked even while the table lacks the focus.
        self.marks_current = False
        self.editor = Field(look, name, self._accept, size or look.body, numeric=True)
        self.editor.setParent(self)
        self.editor.hide()
        self.editor.ended.connect(self._close_editor)
        self.editor.textChanged.connect(self._place_editor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def spoken_value(self) -> str:
        row, column = self.current
        row_name = self.cell(row, 0).text if column > 0 else ""
        parts = (row_name, self._title_over(column), self.cell(row, column).text)
        return ", ".join(self.look.say(part) for part in parts if part)

    def _title_over(self, column: int) -> Text:
        """A column's own title, or the one that it shares."""
        for each in reversed(self.columns[: column + 1]):
            if each.title is not None:
                return each.title
        return ""

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        for row in range(self.row_count):
            for column in range(len(self.columns)):
                if self.cell_rect(row, column).contains(point):
                    return row, column
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        clicked = self._cell_at(event.position())
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            self._move_to(*clicked)
            # The table's owner may have moved the choice on to another cell.
            if self.current == clicked:
                self.open_editor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVES and self.columns:
            row, column = self.current
            down, across = MOVES[event.key()]
            row = min(max(row + down, 0), self.row_count - 1)
            column = min(max(column + across, 0), len(self.columns) - 1)
            self._move_to(row, column)
        # No other key starts an edit: one that was meant for a map or for Play must not change a number.
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._move_to(*self.current)
            self.open_editor()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_editor()

    def paint_over(self, canvas: Canvas) -> None:
        row, column = self.current
        is_marked = self.hasFocus() or (self.marks_current and not self.look.figure)
        if is_marked and row < self.row_count and column < len(self.columns):
            edge = canvas.stroke(self.look.colours.positive, 2, dashed=not self.hasFocus())
            canvas.box(self.cell_rect(row, column), None, edge, 5)

    def open_editor(self) -> None:
        """Begin typing in the current cell, if it is editable."""
        value = self.cell(*self.current).editable
        if value is not None:
            self._edited = self.current
            self.editor.show_text(value)
            self._place_editor()
            self.editor.show()
            self.editor.setFocus()
            self.editor.selectAll()

    def _move_to(self, row: int, column: int) -> None:
        self.current = row, column
        self._choose(row, column)
        self.update()
        announce(self)

    def _place_editor(self) -> None:
        """Centre the field on its cell. It grows with its text, but stays within the table."""
        if self._edited[1] < len(self.columns):
            cell = self.cell_rect(*self._edited).toRect()
            width = min(max(cell.width(), self.editor.sizeHint().width()), self.width())
            rect = QRect(0, 0, width, min(cell.height(), self.look.px(38)))
            rect.moveCenter(cell.center())
            rect.moveLeft(min(max(rect.left(), 0), self.width() - width))
            self.editor.setGeometry(rect)

    def _close_editor(self) -> None:
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()

    def _accept(self, text: str) -> bool:
        return self.cell(*self._edited).editable is not None and self._enter(*self._edited, text)
