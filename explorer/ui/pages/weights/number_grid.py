"""The base of the charts that draw matrices as cells, which can be chosen, dragged and typed into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.typed import parse_number
from explorer.text import Text
from explorer.topics.parts import Part, part
from explorer.topics.weights.blocks import Place
from explorer.topics.weights.one_update.state import CLASSES
from explorer.ui.charts.layer import Layer, LayeredChart, paint_ground
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.live.panel import Panel
from explorer.ui.pages.weights.cells import Cell, Frame, Surround, paint_frames, paint_number
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.spoken import announce

# A drag changes a number by a tenth for every so many pixels, and so do the + and − keys.
_PIXELS_PER_TENTH = 5
_TENTH = 0.1
_NUDGES: dict[int, float] = {Qt.Key.Key_Plus: _TENTH, Qt.Key.Key_Equal: _TENTH, Qt.Key.Key_Minus: -_TENTH}


def _parts_at(place: Place) -> list[Part]:
    """What a lesson calls a cell. A gradient goes by the name of its weight or its bias."""
    match place.key:
        case "W" | "gradient":
            return [part("class", place.row), part("weight", place.row, place.column)]
        case "b" | "bias-gradient":
            return [part("class", place.row), part("bias", place.row)]
        case "errors":
            return [part("class", place.row), part("error", place.row)]
        case "x":
            return [part("input", place.row)]
        case "inputs":
            return [part("input", place.column)]
        case _:
            # The input of 1 that every bias has.
            return [part("bias", row) for row in range(CLASSES)]


@dataclass
class _Press:
    """The mouse button is down on a cell."""

    cell: Cell
    at: QPointF
    has_dragged: bool = False


class NumberGrid(HasParts, LayeredChart):
    """Blocks of cells. A subclass lays them out in `make_cells`, and calls `cells_changed` for new ones.

    `choose` gives the scene with a cell chosen, and `edit` gives it with a cell's number changed.
    """

    fades_between_patches = False
    paints_its_ground = True

    def __init__(
        self,
        panel: Panel,
        name: Text,
        choose: Callable[[Scene, Place], Scene],
        edit: Callable[[Scene, Place, float], Scene],
        first: Place,
    ) -> None:
        super().__init__(panel.look, name)
        self._store = panel.store
        self._choose = choose
        self._edit = edit
        self._cells: list[Cell] | None = None
        self._painted_cells: list[Cell] = []
        self._frames = Layer(self)
        self._press: _Press | None = None
        self._by_keyboard = False
        # The cell that the keys act on, and the one that the editor was opened on.
        self.current = first
        self._edited = first
        self.editor = Field(self.look, name, self._accept, self.look.value, numeric=True)
        self.editor.setParent(self)
        self.editor.hide()
        self.editor.ended.connect(self._close_editor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def make_cells(self) -> list[Cell]:
        raise NotImplementedError

    def make_surround(self) -> Surround:
        raise NotImplementedError

    @property
    def cells(self) -> list[Cell]:
        if self._cells is None:
            self._cells = self.make_cells()
        return self._cells

    def patches(self) -> Iterator[Patch]:
        for cell in self.cells:
            yield Patch(cell.rect, _parts_at(cell.place))

    def cells_changed(self) -> None:
        self._cells = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cells_changed()

    def cell(self, place: Place) -> Cell:
        """The cell at a place, or the nearest of its block if that one is not in view."""
        in_block = [cell for cell in self.cells if cell.place.key == place.key]
        return min(
            in_block,
            key=lambda cell: abs(cell.place.row - place.row) + abs(cell.place.column - place.column),
        )

    def spoken_value(self) -> str:
        cell = self.cell(self.current)
        return f"{self.look.say(cell.name)}, {cell.text}"

    def spoken_description(self) -> str:
        return self.look.say(
            Message("The arrow keys choose a number. Enter types over it; + and − change it.")
        )

    def go_to(self, place: Place) -> None:
        self.current = place
        self._store.edit(lambda scene: self._choose(scene, place), self, repeats=True)
        self.update()
        announce(self)

    def place_beside(self, cell: Cell, down: int, across: int) -> Place:
        """Where an arrow key leads from a cell: to the nearest one that way, if there is any."""

        def offset(other: Cell) -> tuple[float, float]:
            """How far the other cell is in the key's direction, and how far to the side of that."""
            gap = other.rect.center() - cell.rect.center()
            return gap.x() * across + gap.y() * down, abs(gap.x() * down + gap.y() * across)

        def distance(other: Cell) -> float:
            ahead, aside = offset(other)
            return ahead + 2 * aside

        in_line = [
            other for other in self.cells if offset(other)[0] > 1 and offset(other)[0] >= offset(other)[1]
        ]
        return min(in_line, key=distance, default=cell).place

    # The mouse and the keys

    def _cell_at(self, pixel: QPointF) -> Cell | None:
        return next((cell for cell in self.cells if cell.rect.contains(pixel)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event.position())
        if cell is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        self._by_keyboard = False
        self._press = _Press(cell, event.position())
        self._store.begin_drag()
        self.go_to(cell.place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None:
            self._show_what_a_press_would_do(self._cell_at(event.position()))
        elif press.cell.value is not None:
            # Dragging to the right or upwards raises the number.
            moved = event.position() - press.at
            tenths = int((moved.x() - moved.y()) / self.look.px(_PIXELS_PER_TENTH))
            if tenths or press.has_dragged:
                press.has_dragged = True
                self._set(press.cell.place, press.cell.value + tenths * _TENTH)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is not None:
            self._press = None
            self._store.end_drag()
            if not press.has_dragged:
                self._open_editor()

    def _show_what_a_press_would_do(self, cell: Cell | None) -> None:
        if cell is None:
            self.unsetCursor()
        elif cell.value is None:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setCursor(Qt.CursorShape.SizeHorCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell = self.cell(self.current)
        if event.key() in MOVES:
            self.go_to(self.place_beside(cell, *MOVES[event.key()]))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.go_to(cell.place)
            self._open_editor()
        elif event.key() in _NUDGES and cell.value is not None:
            self._set(cell.place, cell.value + _NUDGES[event.key()])
            announce(self)
        else:
            event.ignore()
            return
        self._by_keyboard = True
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._by_keyboard = True
        self.update()

    def _set(self, place: Place, value: float) -> None:
        # Adding 0.0 turns −0.0 into 0.0.
        self._store.edit(lambda scene: self._edit(scene, place, round(value, 1) + 0.0), self, repeats=True)

    def _open_editor(self) -> None:
        cell = self.cell(self.current)
        if cell.value is None:
            return
        self._edited = cell.place
        self.editor.setAccessibleName(self.look.say(cell.name))
        self.editor.reset(cell.text)
        self.editor.setGeometry(cell.rect.toRect())
        self.editor.show()
        self.editor.setFocus()
        self.editor.selectAll()

    def _close_editor(self) -> None:
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()

    def _accept(self, text: str) -> bool:
        return self._store.edit(lambda scene: self._edit(scene, self._edited, parse_number(text) + 0.0), self)

    def paint(self, canvas: Canvas) -> None:
        """Paint the cells and their surround. A subclass may then paint more."""
        if not self.cells:
            paint_ground(canvas, self.rect())
            return
        frames = [(cell.rect, cell.edge) for cell in self.cells]
        # A drag leaves many cells as they are, and those are kept in the picture of the frames.
        resting = []
        changed = []
        for cell, earlier in zip_longest(self.cells, self._painted_cells[: len(self.cells)]):
            if cell == earlier and cell.edge is None:
                resting.append(cell)
            else:
                changed.append(cell)
        self._painted_cells = self.cells
        self.background.paint(canvas, self._paint_resting_cells, self.make_surround(), frames, resting)
        for cell in changed:
            paint_number(canvas, cell)
        if self._by_keyboard and self.hasFocus():
            canvas.focus_ring(self.cell(self.current).rect.adjusted(-2, -2, 2, 2))

    def _paint_resting_cells(
        self, canvas: Canvas, surround: Surround, frames: list[Frame], cells: list[Cell]
    ) -> None:
        self._frames.paint(canvas, paint_frames, surround, frames, self.rect())
        for cell in cells:
            paint_number(canvas, cell)
