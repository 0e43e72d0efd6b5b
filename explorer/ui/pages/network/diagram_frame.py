"""The parts of a network's diagram that hold still while its numbers change: outlines, names and words."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from explorer.notation.symbols import numbered
from explorer.topics.classes import Classes
from explorer.ui.charts.layer import paint_ground
from explorer.ui.pages.network.diagram_layout import (
    NAME_WIDTH,
    Node,
    OutputBoxes,
    box_of_more,
    boxes_of_outputs,
)
from explorer.ui.pages.network.diagram_words import DiagramWords, Subject
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.values import Record

_LONGEST_CLASS_NAME = 40
# The widths of a unit's outline, and of the chosen unit's.
OUTLINE = 1
CHOSEN_OUTLINE = 3


class Frame(Record, frozen=True):
    """A diagram without its edges, its small maps and its numbers."""

    whole: QRectF
    # The part of that in which the units are.
    area: QRectF
    columns: list[list[Node]]
    # The depth and the index of the chosen unit.
    chosen: tuple[int, int]
    classes: Classes
    subject: Subject


def paint_frame(canvas: Canvas, frame: Frame) -> None:
    paint_ground(canvas, frame.whole.toRect())
    *with_tiles, outputs = frame.columns
    for nodes in with_tiles:
        for node in nodes:
            canvas.box(node.rect, None, _outline(canvas, frame, node), 2)
            if node.value_box:
                letter = "δ" if frame.subject.holds_errors(node.depth) else "h"
                _name_the_value(canvas, node.value_box, numbered(letter, node.index))
    for nodes in with_tiles[1:]:
        count = frame.subject.sizes[nodes[0].depth]
        if len(nodes) < count:
            box = box_of_more(canvas.look, nodes, frame.area, len(frame.columns) - 1)
            first = nodes[0].index + 1
            last = nodes[-1].index + 1
            words = canvas.look.tr("Units {first}–{last} of {count}", first=first, last=last, count=count)
            canvas.box(box, None, canvas.stroke(canvas.look.colours.faint))
            canvas.write(box.adjusted(4, 0, -4, 0), f"{words} ›", canvas.look.tiny, align=CENTRE)
    for node, boxes in zip(outputs, boxes_of_outputs(outputs, round(frame.whole.width())), strict=True):
        canvas.box(boxes.logit, None, _outline(canvas, frame, node), 4)
        canvas.fillRect(boxes.probability, canvas.look.colours.track)
        _name_the_class(canvas, boxes, frame.classes, node.index)
    DiagramWords(canvas, frame.whole, frame.columns, frame.subject).write()


def _outline(canvas: Canvas, frame: Frame, node: Node) -> QPen:
    colours = canvas.look.colours
    if (node.depth, node.index) == frame.chosen:
        return canvas.stroke(colours.ink, CHOSEN_OUTLINE)
    return canvas.stroke(colours.faint, OUTLINE)


def _name_the_value(canvas: Canvas, box: QRectF, symbol: str) -> None:
    look = canvas.look
    canvas.box(box, None, canvas.stroke(look.colours.line), 4)
    name = QRectF(box.left() + look.px(4), box.top(), NAME_WIDTH * look.value - look.px(4), box.height())
    canvas.write(name, symbol, look.tiny, look.colours.muted)


def _name_the_class(canvas: Canvas, boxes: OutputBoxes, classes: Classes, index: int) -> None:
    """Paint a class's marker and its name, with a box around those of the true class."""
    look = canvas.look
    box = boxes.name
    if index == classes.target:
        canvas.box(box, None, canvas.stroke(look.colours.ink, 2), 4)
    canvas.marker(QPointF(box.left() + look.px(13), box.center().y()), index, look.px(14))
    name = classes.short_name(index, _LONGEST_CLASS_NAME)
    canvas.write(box.adjusted(look.px(25), 0, -look.px(3), 0), name, look.value)
