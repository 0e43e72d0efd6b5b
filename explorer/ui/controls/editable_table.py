"""A number table whose cells can be chosen and typed into, by mouse or by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from explorer.notation.typed import parse_number
from explorer.scenes.scene import Scene
from explorer.ui.controls.fields import Field
from explorer.ui.controls.table import NumberTable
from explorer.ui.drawing import box, pen
from explorer.ui.store import Store
from explorer.ui.theme import colours, look, px

MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class EditableTable(NumberTable):
    """`choose` and `enter` are given the scene, a row and a column, and return the scene that follows."""

    def __init__(
        self,
        store: Store,
        name: str,
        choose: Callable[[Scene, int, int], Scene] = lambda scene, row, column: scene,
        enter: Callable[[Scene, int, int, float], Scene] = lambda scene, row, column, value: scene,
        size: int | None = None,
        tallest_row: int = 76,
    ) -> None:
        super().__init__(name, size=size, tallest_row=tallest_row)
        self._store, self._choose, self._enter = store, choose, enter
        self.current = (0, 1)
        self.marks_current = False
        self.editor = Field(name, self._accept, size or look().body, numeric=True)
        self.editor.setParent(self)
        self.editor.hide()
        self.editor.ended.connect(self._close_editor)
        self._edited = self.current
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row in range(self.row_count):
            for column in range(len(self.columns)):
                if event.button() == Qt.MouseButton.LeftButton and self.cell_rect(row, column).contains(
                    event.position()
                ):
                    self._move_to(row, column)
                    if self.current == (row, column):
                        self._open_editor()
                    return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVES and self.columns:
            down, across = MOVES[event.key()]
            row, column = self.current[0] + down, self.current[1] + across
            self._move_to(min(max(row, 0), self.row_count - 1), min(max(column, 0), len(self.columns) - 1))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2, Qt.Key.Key_Space):
            self._move_to(*self.current)
            self._open_editor()
        elif event.text() and event.text() in "0123456789-+":
            self._open_editor()
            self.editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    def paint_over(self, painter: QPainter) -> None:
        row, column = self.current
        shown = self.hasFocus() or (self.marks_current and not look().figure)
        if shown and row < self.row_count and column < len(self.columns):
            box(
                painter,
                self.cell_rect(row, column),
                None,
                pen(colours().positive, 2, dashed=not self.hasFocus()),
                5,
            )

    def _move_to(self, row: int, column: int) -> None:
        self.current = row, column
        self._store.edit(lambda scene: self._choose(scene, row, column), self)
        self.update()

    def _open_editor(self) -> None:
        value = self.cell(*self.current).editable
        if value is not None:
            self._edited = self.current
            rect = self.cell_rect(*self.current).toRect()
            spare = max(rect.height() - px(38), 0) // 2
            self.editor.setGeometry(rect.adjusted(0, spare, 0, -spare))
            self.editor.show_text(value)
            self.editor.show()
            self.editor.setFocus()
            self.editor.selectAll()

    def _close_editor(self) -> None:
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()

    def _accept(self, text: str) -> bool:
        row, column = self._edited
        if self.cell(row, column).editable is None:
            return False
        return self._store.edit(
            lambda scene: self._enter(scene, row, column, parse_number(text)), self.editor
        )
