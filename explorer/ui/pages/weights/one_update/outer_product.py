"""The second card of an update: the gradient, drawn as the errors at its left times the inputs above it."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.weights.blocks import Block, Place
from explorer.topics.weights.linear import BIAS, INPUTS
from explorer.topics.weights.one_update.readings import SYMBOLS, OuterProduct, read_outer_product
from explorer.topics.weights.one_update.state import CLASSES, UPDATE
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.weights.cells import Cell, Surround, heading_of, shape_of
from explorer.ui.pages.weights.number_grid import NumberGrid
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import column
from explorer.values import replace

_MARKER_ROOM = 20
# The gap that an arrow crosses, and the smaller one that sets the biases apart from the weights.
_ARROW_GAP = 24
_BIAS_GAP = 8
# The T of Xᵀ stands higher than its caption.
_SUPERSCRIPT_ROOM = 5
_WIDEST_CELL = 124
_TALLEST_CELL = 64
# The tints are of each gradient's share of the largest, or of this if all are smaller.
_SMALL_GRADIENT = 0.5


def _choose(scene: Scene, place: Place) -> Scene:
    """A click on an error keeps the chosen column, and one on an input keeps the chosen row."""
    update = scene[UPDATE]
    if place.key == "errors":
        update = replace(update, row=place.row, example=place.column)
    elif place.key == "inputs":
        update = replace(update, column=place.column, example=place.row)
    elif place.key == "ones":
        update = replace(update, column=BIAS)
    elif place.key == "bias-gradient":
        update = replace(update, row=place.row, column=BIAS)
    else:
        update = replace(update, row=place.row, column=place.column)
    return scene.having(UPDATE, update)


def _edit(scene: Scene, place: Place, value: float) -> Scene:
    """Only the inputs can be edited."""
    update = scene[UPDATE]
    point = update.inputs.values[place.row].tolist()
    point[place.column] = value
    return scene.having(UPDATE, update.with_input(place.row, (point[0], point[1])))


@dataclass(frozen=True)
class _Layout:
    """The rectangle of each block, by its key, and the size of a cell."""

    blocks: dict[str, QRectF]
    cell_width: float
    cell_height: float
    caption_height: float

    def cell(self, place: Place) -> QRectF:
        corner = self.blocks[place.key].topLeft()
        left = corner.x() + place.column * self.cell_width
        top = corner.y() + place.row * self.cell_height
        return QRectF(left, top, self.cell_width, self.cell_height)

    def above(self, block: Block) -> QRectF:
        rect = self.blocks[block.key]
        return QRectF(rect.left(), rect.top() - self.caption_height, rect.width(), self.caption_height)

    def below(self, block: Block, lines: int = 1) -> QRectF:
        rect = self.blocks[block.key]
        top = rect.bottom() + (lines - 1) * self.caption_height
        return QRectF(rect.left(), top, rect.width(), self.caption_height)


class OuterProductGrid(NumberGrid):
    """Each entry of the gradient lies where its row of errors meets its column of inputs."""

    def __init__(self, panel: Panel, name: Text) -> None:
        super().__init__(panel, name, _choose, _edit, Place("gradient", CLASSES - 1, 0))
        self._product: OuterProduct | None = None

    def show_product(self, product: OuterProduct) -> None:
        self._product = product
        self.cells_changed()

    def _layout(self, product: OuterProduct) -> _Layout:
        px = self.look.px
        m = len(product.inputs.texts)
        caption = self.look.value * 1.25
        fixed_width = px(_MARKER_ROOM) + px(_ARROW_GAP) + px(_BIAS_GAP)
        # There is one caption over the inputs, and there are two under the gradient.
        fixed_height = px(_SUPERSCRIPT_ROOM) + 3 * caption + px(_ARROW_GAP)
        columns = m + INPUTS + 1
        rows = m + CLASSES
        width = min((self.width() - fixed_width) / columns, px(_WIDEST_CELL))
        height = min((self.height() - fixed_height) / rows, px(_TALLEST_CELL))
        errors_left = (self.width() - fixed_width - columns * width) / 2 + px(_MARKER_ROOM)
        weights_left = errors_left + m * width + px(_ARROW_GAP)
        biases_left = weights_left + INPUTS * width + px(_BIAS_GAP)
        inputs_top = (self.height() - fixed_height - rows * height) / 2 + px(_SUPERSCRIPT_ROOM) + caption
        gradient_top = inputs_top + m * height + px(_ARROW_GAP)
        blocks = {
            "errors": QRectF(errors_left, gradient_top, m * width, CLASSES * height),
            "inputs": QRectF(weights_left, inputs_top, INPUTS * width, m * height),
            "ones": QRectF(biases_left, inputs_top, width, m * height),
            "gradient": QRectF(weights_left, gradient_top, INPUTS * width, CLASSES * height),
            "bias-gradient": QRectF(biases_left, gradient_top, width, CLASSES * height),
        }
        return _Layout(blocks, width, height, caption)

    def make_cells(self) -> list[Cell]:
        product = self._product
        if product is None:
            return []
        layout = self._layout(product)
        return [
            *self._error_cells(product, layout),
            *self._input_cells(product, layout),
            *self._gradient_cells(product, layout),
        ]

    def _error_cells(self, product: OuterProduct, layout: _Layout) -> list[Cell]:
        cells = []
        for row, texts in enumerate(product.errors.texts):
            edge = self.look.colours.ink if row == product.row else None
            name = Message("Error of {name}", name=product.classes.names[row])
            for example, text in enumerate(texts):
                place = Place("errors", row, example)
                cells.append(Cell(place, layout.cell(place), text, name, edge=edge))
        return cells

    def _input_cells(self, product: OuterProduct, layout: _Layout) -> list[Cell]:
        assert product.inputs.values is not None
        ink = self.look.colours.ink
        cells = []
        for example, texts in enumerate(product.inputs.texts):
            for index, symbol in enumerate(("x₁", "x₂")):
                place = Place("inputs", example, index)
                value = float(product.inputs.values[example, index])
                edge = ink if index == product.column else None
                cells.append(Cell(place, layout.cell(place), texts[index], symbol, value, edge=edge))
            place = Place("ones", example, 0)
            edge = ink if product.column == BIAS else None
            cells.append(Cell(place, layout.cell(place), "1", Message("Input of the bias"), edge=edge))
        return cells

    def _gradient_cells(self, product: OuterProduct, layout: _Layout) -> list[Cell]:
        blocks = {0: product.gradient, BIAS: product.bias_gradient}
        sizes = [float(np.abs(block.values).max()) for block in blocks.values() if block.values is not None]
        largest = max([_SMALL_GRADIENT, *sizes])
        cells = []
        for first_column, block in blocks.items():
            for row, texts in enumerate(block.texts):
                for index, text in enumerate(texts):
                    place = Place(block.key, row, index)
                    column = first_column + index
                    is_chosen = (row, column) == (product.row, product.column)
                    entry = Message(
                        "{symbol} of {name}", symbol=SYMBOLS[column], name=product.classes.names[row]
                    )
                    name = Message("Gradient of {symbol}", symbol=entry)
                    shade = 0.0 if block.values is None else float(block.values[row, index]) / largest
                    edge = self.look.colours.ink if is_chosen else None
                    cells.append(Cell(place, layout.cell(place), text, name, None, shade, edge))
        return cells

    def make_surround(self) -> Surround:
        product = self._product
        assert product is not None
        layout = self._layout(product)
        captions = [
            heading_of(block, layout.above(block)) for block in (product.errors, product.inputs, product.ones)
        ]
        for block in (product.gradient, product.bias_gradient):
            captions += [
                heading_of(block, layout.below(block)),
                shape_of(block, layout.below(block, lines=2)),
            ]
        captions.append(shape_of(product.errors, layout.below(product.errors)))
        # The shape of the inputs goes at their left, since an arrow leaves them at the bottom.
        inputs = layout.blocks["inputs"]
        width = self.look.tiny * 3.4
        beside = QRectF(inputs.left() - width, inputs.top(), width, layout.caption_height)
        captions.append(shape_of(product.inputs, beside))
        markers = {}
        for row in range(CLASSES):
            cell = layout.cell(Place("errors", row, 0))
            markers[row] = QPointF(cell.left() - self.look.px(_MARKER_ROOM / 2), cell.center().y())
        return Surround(captions, markers)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._product:
            self._paint_arrows(canvas, self._product, self._layout(self._product))

    def _paint_arrows(self, canvas: Canvas, product: OuterProduct, layout: _Layout) -> None:
        """One arrow leads in along the chosen row, and one down the chosen column."""
        ink = self.look.colours.ink
        place = Place("gradient", product.row, product.column)
        if product.column == BIAS:
            place = Place("bias-gradient", product.row, 0)
        centre = layout.cell(place).center()
        gradient = layout.blocks["gradient"]
        start = QPointF(layout.blocks["errors"].right() + 1, centre.y())
        canvas.arrow(start, QPointF(gradient.left() - 1, centre.y()), ink, 2.5)
        start = QPointF(centre.x(), layout.blocks["inputs"].bottom() + 1)
        canvas.arrow(start, QPointF(centre.x(), gradient.top() - 1), ink, 2.5)


class OuterProductCard(Card):
    """The gradient of every weight and bias, as a product whose entries can be clicked."""

    id = "update-gradient"
    title = Message("2  Error × input")
    full_title = Message("The gradient as error × input")
    width_wanted = 580

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self.grid = OuterProductGrid(self, Message("Gradient of the weights"))
        self.rule = Formula(self.look, Message("Rule for the gradient"), 22)
        self.rule.setFixedHeight(self.look.px(31))
        self.lay_out(column((self.grid, 1), self.rule, gap=0), across=12)

    def draw(self, scene: Scene) -> None:
        product = read_outer_product(scene[UPDATE], scene.cover)
        self.grid.show_product(product)
        self.rule.show_lines(product.rule)
        if scene[UPDATE].batch:
            self.heading.line.show_text(
                Message("Each gradient is the mean over the m = 3 examples. Click one.")
            )
        else:
            self.heading.line.show_text(Message("A weight's gradient is error times input. Click one."))

    def numbers(self, scene: Scene) -> Numbers:
        return read_outer_product(scene[UPDATE], scene.cover).numbers()
