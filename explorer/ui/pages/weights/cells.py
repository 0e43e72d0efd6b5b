"""The cells of a grid of numbers and the words around them, and how both are painted."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor

from explorer.notation.formula import Line
from explorer.text import Text
from explorer.topics.weights.blocks import Block, Place
from explorer.ui.charts.layer import paint_ground
from explorer.ui.style.canvas import CENTRE, LEFT, Canvas, place_and_size
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import draw_line, line_width
from explorer.values import Record

_STRONGEST_TINT = 0.5
_STRONGEST_DARK_TINT = 0.28
_ROOMY_ROW = 40
_THICK_EDGE = 2.5
_MARKER_SIZE = 13
# The room between a number and each side of its cell. A narrow cell gives up only a share of its width.
_PADDING = 7
_LARGEST_PADDING_SHARE = 0.05


class Cell(Record, frozen=True):
    """One entry of a block, as it is drawn."""

    place: Place
    rect: QRectF
    text: str
    # What a screen reader calls it.
    name: Text
    # The number that can be dragged or typed over. It is None for one that follows from the others.
    value: float | None = None
    # From −1 to 1, for a tint that shows the number's sign and size.
    shade: float = 0.0
    # The colour of a thick edge, for a cell that takes part in the arithmetic shown.
    edge: QColor | None = None


# A cell's rectangle, and the colour of its thick edge if it has one.
Frame = tuple[QRectF, QColor | None]


class Caption(NamedTuple):
    """Some small words, and then any symbol as mathematics, in the middle of a box."""

    box: QRectF
    words: Text
    symbol: Line = ()


def heading_of(block: Block, box: QRectF) -> Caption:
    return Caption(box, block.word, block.symbol)


def shape_of(block: Block, box: QRectF) -> Caption:
    return Caption(box, block.shape)


class Surround(NamedTuple):
    """What stands around a grid's cells, and stays as it is while their numbers change."""

    captions: list[Caption]
    # Where each class's marker is, by the class's index.
    markers: dict[int, QPointF]
    # The names of its rows, each with its box, and whether it is bold.
    names: Sequence[tuple[QRectF, Text, bool]] = ()


def number_size(look: Look, row_height: float) -> int:
    """The size of type for the numbers, which is larger where the rows are tall."""
    if row_height >= look.px(_ROOMY_ROW):
        return look.value + look.px(2)
    return look.value


def paint_frames(canvas: Canvas, surround: Surround, frames: list[Frame], whole: QRect) -> None:
    """Paint all of a grid but its numbers: the surround, and each cell's rectangle with its edge."""
    look = canvas.look
    paint_ground(canvas, whole)
    for caption in surround.captions:
        _write_caption(canvas, caption, whole.width())
    for index, centre in surround.markers.items():
        canvas.marker(centre, index, look.px(_MARKER_SIZE))
    for box, name, is_bold in surround.names:
        canvas.write(box, name, look.value, bold=is_bold)
    for rect, edge in frames:
        pen = canvas.stroke(edge, _THICK_EDGE) if edge else canvas.stroke(look.colours.line)
        canvas.box(rect.adjusted(1, 1, -1, -1), None, pen, 4 if edge else 2)


def _write_caption(canvas: Canvas, caption: Caption, grid_width: int) -> None:
    look = canvas.look
    box = caption.box
    words = look.say(caption.words)
    if not caption.symbol:
        canvas.write(box, words, look.tiny, look.colours.muted, CENTRE)
        return
    symbol_size = look.value + look.px(1)
    words_width = text_width(f"{words} ", look.tiny) if words else 0
    width = words_width + line_width(look, caption.symbol, symbol_size)
    left = min(max(box.center().x() - width / 2, 0), grid_width - width)
    words_box = QRectF(left, box.top(), words_width + 2, box.height())
    canvas.write(words_box, words, look.tiny, look.colours.muted, LEFT)
    draw_line(canvas, caption.symbol, left + words_width, box.center().y(), symbol_size)


def paint_number(canvas: Canvas, cell: Cell) -> None:
    """Paint a cell's tint and its number, inside its frame."""
    look = canvas.look
    left, top, width, height = place_and_size(cell.rect)
    if cell.shade:
        strongest = _STRONGEST_DARK_TINT if look.dark else _STRONGEST_TINT
        inset = 1 + look.px(_THICK_EDGE + 0.5 if cell.edge else 1)
        inside = cell.rect.adjusted(inset, inset, -inset, -inset).toRect()
        canvas.fillRect(inside, look.signed_tint(strongest * cell.shade))
    padding = min(look.px(_PADDING), width * _LARGEST_PADDING_SHARE)
    box = QRectF(left + padding, top, width - 2 * padding, height)
    canvas.write(box, cell.text, number_size(look, height), align=CENTRE)
