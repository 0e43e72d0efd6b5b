"""The card that writes the arrows as the rows of W, and works out z = Wx + b for the selected point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import Variable
from explorer.text import Text
from explorer.topics.parts import part
from explorer.topics.readings import Numbers
from explorer.topics.weights.arrows.readings import Product, read_product
from explorer.topics.weights.arrows.state import EXPERIMENT, OPTIONS, Entry, with_entries
from explorer.topics.weights.blocks import Block, Place
from explorer.topics.weights.linear import BIAS, INPUTS
from explorer.ui.cards.card import Card
from explorer.ui.charts.patches import Patch
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.weights.arrows.map_card import CHOSEN_CLASS, POINT
from explorer.ui.pages.weights.cells import Caption, Cell, Surround, heading_of, number_size, shape_of
from explorer.ui.pages.weights.number_grid import NumberGrid
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import column

# The columns from left to right, each with its share of the width. The signs lie between the blocks.
_COLUMNS = {
    **{"names": 1.2, "W": 2.1, "•": 0.2, "x": 0.95, "+": 0.28, "b": 1.05},
    **{"=": 0.28, "z": 1.05, "→": 0.3, "a": 1.25},
}
_SIGNS = ("•", "+", "=", "→")
_LOWEST_ROW = 26
_TALLEST_ROW = 54
# A weight of this size has the strongest tint.
_LARGE_WEIGHT = 2.5
_FORMULA_LINE = 32
_USUAL_LINE = Message("A logit is its row times the point x, plus a bias. Drag or type any boxed number.")


def _choose(scene: Scene, place: Place) -> Scene:
    return scene if place.key == "x" else CHOSEN_CLASS.set(scene, place.row)


def _edit(scene: Scene, place: Place, value: float) -> Scene:
    if place.key == "x":
        point = list(POINT.get(scene))
        point[place.row] = value
        return POINT.set(scene, (point[0], point[1]))
    entry = Entry(place.row, BIAS if place.key == "b" else place.column, value)
    return scene.having(EXPERIMENT, with_entries(scene[EXPERIMENT], [entry]))


@dataclass(frozen=True)
class _Layout:
    """Where the table's parts are. When not all classes fit, it shows the page that has the chosen one."""

    rows: range
    top: float
    row_height: float
    heading_height: float
    # Each column's left edge and width.
    columns: dict[str, tuple[float, float]]

    @property
    def bottom(self) -> float:
        return self.top + len(self.rows) * self.row_height

    def box(self, column: str, top: float, height: float) -> QRectF:
        left, width = self.columns[column]
        return QRectF(left, top, width, height)

    def row_box(self, column: str, row: int) -> QRectF:
        return self.box(column, self.top + (row - self.rows.start) * self.row_height, self.row_height)

    def footer(self, column: str) -> QRectF:
        return self.box(column, self.bottom, self.heading_height)


@lru_cache(maxsize=2)
def _lay_out(look: Look, width: int, height: int, count: int, chosen_class: int) -> _Layout:
    heading_height = look.value * 1.25
    room = height - 2 * heading_height
    pages = math.ceil(count / max(room // look.px(_LOWEST_ROW), INPUTS))
    per_page = math.ceil(count / pages)
    first = chosen_class // per_page * per_page
    row_height = min(room / per_page, look.px(_TALLEST_ROW))
    unit = width / sum(_COLUMNS.values())
    columns = {}
    left = 0.0
    for name, share in _COLUMNS.items():
        columns[name] = (left, share * unit)
        left += share * unit
    top = heading_height + (room - per_page * row_height) / 2
    return _Layout(range(first, min(first + per_page, count)), top, row_height, heading_height, columns)


class ProductGrid(NumberGrid):
    """W · x + b = z → a, with a row for each class. W, x and b can be dragged or typed."""

    def __init__(self, panel: Panel, name: Text) -> None:
        super().__init__(panel, name, _choose, _edit, Place("W", 0, 0))
        self._product: Product | None = None
        self._surround: tuple[_Layout, Surround] | None = None

    def show_product(self, product: Product) -> None:
        self._product = product
        self.cells_changed()

    def _layout(self, product: Product) -> _Layout:
        return _lay_out(self.look, self.width(), self.height(), len(product.classes), product.chosen_class)

    def rows_in_view(self, product: Product) -> range:
        return self._layout(product).rows

    def make_cells(self) -> list[Cell]:
        product = self._product
        if product is None:
            return []
        layout = self._layout(product)
        cells = []
        for row in layout.rows:
            name = product.classes.names[row]
            whole = layout.row_box("W", row)
            for index, symbol in enumerate(("w₁", "w₂")):
                rect = QRectF(whole)
                rect.setWidth(whole.width() / INPUTS)
                rect.translate(index * rect.width(), 0)
                cells.append(self._cell_of(product, product.W, Place("W", row, index), rect, symbol, name))
            rect = layout.row_box("b", row)
            cells.append(self._cell_of(product, product.b, Place("b", row, 0), rect, "b", name))
        middle = max((layout.top + layout.bottom) / 2, layout.top + layout.row_height)
        assert product.x.values is not None
        for index, symbol in enumerate(("x₁", "x₂")):
            rect = layout.box("x", middle + (index - 1) * layout.row_height, layout.row_height)
            value = float(product.x.values[index, 0])
            text = product.x.texts[index][0]
            cells.append(Cell(Place("x", index, 0), rect, text, symbol, value, edge=self.look.colours.ink))
        return cells

    def _cell_of(
        self, product: Product, block: Block, place: Place, rect: QRectF, symbol: str, name: Text
    ) -> Cell:
        """The cell of a weight or a bias. The chosen class's have an edge in its colour."""
        assert block.values is not None
        value = float(block.values[place.row, place.column])
        return Cell(
            place,
            rect,
            block.texts[place.row][place.column],
            Message("{symbol} of {name}", symbol=symbol, name=name),
            value,
            shade=min(max(value / _LARGE_WEIGHT, -1), 1),
            edge=self.look.classes[place.row] if place.row == product.chosen_class else None,
        )

    def place_beside(self, cell: Cell, down: int, across: int) -> Place:
        """Up and down go through all the classes, and so bring those of another page into view."""
        if not down or self._product is None:
            return super().place_beside(cell, down, across)
        count = INPUTS if cell.place.key == "x" else len(self._product.classes)
        return cell.place._replace(row=min(max(cell.place.row + down, 0), count - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click beside the cells chooses its row's class. Under the names, it turns to the next page."""
        super().mousePressEvent(event)
        if event.isAccepted() or self._product is None or event.button() != Qt.MouseButton.LeftButton:
            return
        layout = self._layout(self._product)
        count = len(self._product.classes)
        row = layout.rows.start + math.floor((event.position().y() - layout.top) / layout.row_height)
        if row in layout.rows:
            self.go_to(Place("W", row, 0))
        elif len(layout.rows) < count and layout.footer("names").contains(event.position()):
            self.go_to(Place("W", layout.rows.stop % count, 0))

    def make_surround(self) -> Surround:
        product = self._product
        assert product is not None
        layout = self._layout(product)
        # The layout is made anew for any change of the classes, of the chosen one or of the size.
        if self._surround is None or self._surround[0] is not layout:
            self._surround = layout, self._surround_for(product, layout)
        return self._surround[1]

    def _surround_for(self, product: Product, layout: _Layout) -> Surround:
        captions = []
        for block in (product.W, product.x, product.b, product.z, product.a):
            above = layout.box(block.key, layout.top - layout.heading_height, layout.heading_height)
            captions += [heading_of(block, above), shape_of(block, layout.footer(block.key))]
        for sign in _SIGNS:
            captions.append(Caption(layout.box(sign, layout.top, layout.bottom - layout.top), "", (sign,)))
        if hidden := len(product.classes) - len(layout.rows):
            captions.append(Caption(layout.footer("names"), Message("{count} more ▾", count=hidden)))
        markers = {
            row: QPointF(self.look.px(8), layout.row_box("names", row).center().y()) for row in layout.rows
        }
        names = []
        for row in layout.rows:
            box = layout.row_box("names", row).adjusted(self.look.px(19), 0, 0, 0)
            names.append((box, product.classes.names[row], row == product.chosen_class))
        return Surround(captions, markers, names)

    def patches(self) -> Iterator[Patch]:
        yield from super().patches()
        if self._product is None:
            return
        layout = self._layout(self._product)
        for row in layout.rows:
            yield Patch(layout.row_box("names", row), [part("class", row)])
            yield Patch(layout.row_box("z", row), [part("class", row), part("logit", row)])
            yield Patch(layout.row_box("a", row), [part("class", row), part("probability", row)])

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._product:
            layout = self._layout(self._product)
            for row in layout.rows:
                self._paint_row(canvas, self._product, layout, row)

    def _paint_row(self, canvas: Canvas, product: Product, layout: _Layout, row: int) -> None:
        """Paint a class's logit and its probability."""
        look = self.look
        is_chosen = row == product.chosen_class
        size = number_size(look, layout.row_height)
        canvas.write(layout.row_box("z", row), product.z.texts[row][0], size, align=CENTRE, bold=is_chosen)
        bar = layout.row_box("a", row)
        spare = max(bar.height() - look.px(32), 3) / 2
        bar.adjust(0, spare, 0, -spare)
        canvas.fillRect(bar, look.colours.track)
        if product.a.values is not None:
            filled = QRectF(bar)
            filled.setWidth(bar.width() * float(product.a.values[row, 0]))
            canvas.fillRect(filled, look.pale(look.classes[row], 0.25 if look.dark else 0.5))
        canvas.write(bar.adjusted(0, 0, -look.px(4), 0), product.a.texts[row][0], look.value, align=RIGHT)


class ProductCard(Card):
    """The weights as a matrix, and the logits and probabilities that they give the selected point."""

    id = "weight-rows"
    title = Message("Each arrow is a row of W")
    width_wanted = 640

    def __init__(self, context: Context) -> None:
        super().__init__(context, _USUAL_LINE)
        self.grid = ProductGrid(self, Message("Weights and biases"))
        self.arithmetic = Formula(self.look, Message("Arithmetic of the logit"), 22)
        rule = Formula(self.look, Message("Logits"), 21, place=1)
        rule.show_lines((Variable("z"), " = ", Variable("W"), Variable("x"), " + ", Variable("b")))
        rule.setFixedSize(self.look.px(130), self.look.px(30))
        self.lay_out(column((self.grid, 1), self.arithmetic, gap=0), rule)

    def draw(self, scene: Scene) -> None:
        # A lesson may show this card before there are any arrows to speak of.
        is_alone = scene.cards == (self.id,)
        self.heading.title.show_text(Message("From input to output") if is_alone else self.title)
        product = self._read(scene)
        self.grid.show_product(product)
        self.heading.line.show_text(self._line_about(product))
        self.arithmetic.show_lines(*product.lines)
        self.arithmetic.setFixedHeight(self.look.px(_FORMULA_LINE) * len(product.lines))

    def _line_about(self, product: Product) -> Text:
        """The usual line, unless the winning class has no row on screen."""
        if product.a.values is None or not self.grid.isVisible():
            return _USUAL_LINE
        winner = int(product.a.values.argmax())
        if winner in self.grid.rows_in_view(product):
            return _USUAL_LINE
        name = product.classes.names[winner]
        return Message("The most likely class for x is {name}, which is among those out of view.", name=name)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Product:
        return read_product(self.player.snapshot, scene[OPTIONS], scene.cover)
