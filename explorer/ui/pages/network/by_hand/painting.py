"""Painting the example by hand: its headings, edges, rows of numbers, units and outputs."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.notation.formula import Line, Sub, Sup, Variable
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.network.by_hand.picture import HiddenUnit, Link, Picture
from explorer.topics.network.by_hand.state import (
    CLASSES,
    HIDDEN_LAYER,
    INPUTS,
    OUTPUT_LAYER,
    Parameter,
)
from explorer.topics.network.phases import Phase
from explorer.ui.pages.network.by_hand.layout import Layout, Unit
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import draw_line, line_width

# An edge is as thick as it gets for a weight of this size.
_HEAVIEST_WEIGHT = 3
_THINNEST_EDGE = 1.5
_THICKEST_EDGE = 7
# How much of its colour an edge has when it takes no part in the arithmetic shown.
_PALE_EDGE = 0.3
_CHOSEN_OUTLINE = 3
_BIAS_LETTER: Line = (Variable("b"),)


def heading_height(look: Look) -> float:
    """The height of each of the two lines of headings."""
    return look.value * 1.3


def cells_shown(link: Link) -> int:
    """How many cells of a weight's row are in use."""
    if link.new_value:
        return 3
    if link.product or link.gradient:
        return 2
    return 1


def paint_picture(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    """Paint all but what moves, and the numbers that can be edited."""
    _paint_headings(canvas, layout, picture)
    # The edges that are followed lie over the others.
    for link in sorted(picture.links, key=lambda link: link.is_followed):
        _paint_edge(canvas, layout, link)
    for link in picture.links:
        _paint_row(canvas, layout, link, picture.phase)
    for number in range(INPUTS):
        _paint_input(canvas, layout, number)
    for number, unit in enumerate(picture.hidden):
        _paint_hidden_unit(canvas, layout, number, unit, picture.followed_unit == (HIDDEN_LAYER, number))
    for number in range(CLASSES):
        _paint_output(canvas, layout, number, picture)


def _write_with_symbol(canvas: Canvas, layout: Layout, centre: QPointF, words: Text, symbol: Line) -> None:
    """Write some small words and then a symbol as mathematics, kept within the picture."""
    look = canvas.look
    words_width = text_width(look.say(words) + " ", look.tiny)
    width = words_width + line_width(look, symbol, look.value)
    left = min(max(centre.x() - width / 2, 0), layout.width - width)
    height = heading_height(look)
    box = QRectF(left, centre.y() - height / 2, words_width + 2, height)
    canvas.write(box, words, look.tiny, look.colours.muted)
    draw_line(canvas, symbol, left + words_width, centre.y(), look.value)


def _paint_headings(canvas: Canvas, layout: Layout, picture: Picture) -> None:
    first_line = heading_height(canvas.look) / 2

    def write(x: float, words: Text, *symbol: str | Variable | Sup) -> None:
        _write_with_symbol(canvas, layout, QPointF(x, first_line), words, symbol)

    write(layout.centre(Unit(0, 0)).x(), Message("inputs"), Variable("x"))
    write(layout.centre(Unit(1, 0)).x(), Message("hidden units"), Variable("h"))
    write(layout.centre(Unit(2, 0)).x(), Message("logits"), Variable("z"))
    write(layout.bar(0).center().x(), Message("probability"), Variable("a"))
    if any(picture.errors):
        write(layout.error(0).center().x(), Message("error"), Variable("δ"))
        rule: Line = ("= ", Variable("a"), " − ", Variable("y"))
        _write_with_symbol(canvas, layout, QPointF(layout.error(0).center().x(), 3 * first_line), "", rule)
    for layer in (HIDDEN_LAYER, OUTPUT_LAYER):
        number = Sup(f"({layer + 1})")
        middle = layout.row(Parameter(layer, 0, 0), 2).center().x()
        write(middle, Message("weights and biases"), Variable("W"), number, ", ", Variable("b"), number)
        _paint_cell_headings(canvas, layout, picture, layer)


def _paint_cell_headings(canvas: Canvas, layout: Layout, picture: Picture, layer: int) -> None:
    """Name the cells that stand beside a layer's weights."""
    look = canvas.look
    links = [link for link in picture.links if link.parameter.layer == layer]
    height = heading_height(look)

    def box_over(place: int) -> QRectF:
        cell = layout.cell(Parameter(layer, 0, 0), place)
        top = height
        if layer == HIDDEN_LAYER:
            top = max(cell.top() - height - 2, height)
        return QRectF(cell.left(), top, cell.width(), height)

    if any(link.product for link in links):
        words = Message("× input") if picture.phase == Phase.FORWARD else Message("× error δ")
        box = box_over(1).adjusted(-look.px(20), 0, look.px(20), 0)
        canvas.write(box, words, look.tiny, look.colours.muted, CENTRE)
    if any(link.gradient for link in links):
        canvas.write(box_over(1), Message("gradient"), look.tiny, look.colours.muted, CENTRE)
    if any(link.new_value for link in links):
        canvas.write(box_over(2), Message("new value"), look.tiny, look.colours.muted, CENTRE)


def _paint_edge(canvas: Canvas, layout: Layout, link: Link) -> None:
    look = canvas.look
    if link.is_cut:
        pen = canvas.stroke(look.colours.faint, _THINNEST_EDGE, dashed=True)
    elif link.value == 0:
        pen = canvas.stroke(look.colours.faint if link.is_followed else look.colours.line, _THINNEST_EDGE)
    else:
        colour = look.colours.positive if link.value > 0 else look.colours.negative
        heaviness = min(abs(link.value) / _HEAVIEST_WEIGHT, 1)
        width = _THINNEST_EDGE + heaviness * (_THICKEST_EDGE - _THINNEST_EDGE)
        pen = canvas.stroke(colour if link.is_followed else look.pale(colour, _PALE_EDGE), round(width, 1))
    canvas.setPen(pen)
    canvas.setBrush(Qt.BrushStyle.NoBrush)
    canvas.drawPath(layout.edge(link.parameter, cells_shown(link)))


def _paint_row(canvas: Canvas, layout: Layout, link: Link, phase: Phase) -> None:
    """Paint the box of a weight, and the numbers beside it."""
    look = canvas.look
    colours = look.colours
    parameter = link.parameter
    ground = colours.track if link.is_followed else colours.ground
    canvas.box(layout.row(parameter, cells_shown(link)), ground, radius=6)
    outline = canvas.stroke(colours.ink, 2) if link.is_followed else canvas.stroke(colours.faint)
    canvas.box(layout.cell(parameter), colours.card, outline, 6)
    if parameter.is_bias:
        name = layout.bias_name(parameter)
        draw_line(canvas, _BIAS_LETTER, name.left(), name.center().y(), look.value)

    is_strong = link.is_followed or phase == Phase.UPDATE
    ink = colours.ink if is_strong and not link.is_cut else colours.muted
    for place, text in ((1, link.product or link.gradient), (2, link.new_value)):
        canvas.write(layout.cell(parameter, place), text, look.value, ink, CENTRE, bold=link.is_followed)
    if phase == Phase.BACKWARD and link.product and link.is_followed:
        _paint_arrow_back(canvas, layout, link)


def _paint_arrow_back(canvas: Canvas, layout: Layout, link: Link) -> None:
    """Show that the error comes from the output, along this weight's edge."""
    row = layout.row(link.parameter, cells_shown(link))
    tip = QPointF(row.right() + 1, row.center().y())
    canvas.arrow(tip + QPointF(canvas.look.px(18), 0), tip, canvas.look.colours.ink, 4.5)


def _paint_input(canvas: Canvas, layout: Layout, number: int) -> None:
    look = canvas.look
    box = layout.input_box(number)
    canvas.box(box, look.colours.card, canvas.stroke(look.colours.muted, 1.5), 8)
    name: Line = (Variable("x"), Sub(str(number + 1)))
    left = box.center().x() - line_width(look, name, look.value) / 2
    draw_line(canvas, name, left, box.top() - 0.9 * look.value, look.value)


def _paint_circle(canvas: Canvas, circle: QRectF, text: str, fill: QColor, is_followed: bool) -> None:
    look = canvas.look
    outline = canvas.stroke(look.colours.muted, 1.5)
    if is_followed:
        outline = canvas.stroke(look.colours.ink, _CHOSEN_OUTLINE)
    canvas.disc(circle.center(), circle.width() / 2 / look.scale, fill, outline)
    canvas.write(circle.adjusted(3, 0, -3, 0), text, look.key, align=CENTRE)


def _write_beside(canvas: Canvas, centre: QPointF, text: Text, size: int, colour: QColor, bold: bool) -> None:
    """Write on the card's colour, so that an edge does not run through the text."""
    box = QRectF(0, 0, text_width(canvas.look.say(text), size, bold) + 6, size * 1.2)
    box.moveCenter(centre)
    canvas.box(box, canvas.look.colours.card, radius=4)
    canvas.write(box, text, size, colour, CENTRE, bold)


def _paint_hidden_unit(
    canvas: Canvas, layout: Layout, number: int, unit: HiddenUnit, is_followed: bool
) -> None:
    """Paint a hidden unit's activation in its circle, its error above it, and its weighted sum below."""
    look = canvas.look
    colours = look.colours
    circle = layout.circle(Unit(1, number))
    _paint_circle(canvas, circle, unit.activation, colours.line if unit.is_off else colours.card, is_followed)
    x = circle.center().x()
    if unit.error:
        size = look.value + look.px(2)
        above = QPointF(x, circle.top() - 0.75 * size)
        _write_beside(
            canvas, above, f"{numbered('δ', number)} = {unit.error}", size, colours.ink, is_followed
        )
    below = QPointF(x, circle.bottom() + 0.8 * look.small)
    weighted_sum = f"{numbered('s', number)} = {unit.weighted_sum}"
    if unit.is_off:
        words = Message("off: {sum}", sum=weighted_sum)
        _write_beside(canvas, below, words, look.small, colours.warning, bold=True)
    elif unit.weighted_sum:
        words = Message("sum {sum}", sum=weighted_sum)
        _write_beside(canvas, below, words, look.small, colours.muted, bold=False)


def _paint_output(canvas: Canvas, layout: Layout, number: int, picture: Picture) -> None:
    """Paint a class's logit, its name, the track of its probability and its error."""
    look = canvas.look
    colours = look.colours
    is_followed = picture.followed_unit == (OUTPUT_LAYER, number)
    _paint_circle(canvas, layout.circle(Unit(2, number)), picture.logits[number], colours.card, is_followed)

    box = layout.class_name(number)
    canvas.marker(QPointF(box.left() + look.px(8), box.center().y()), number, look.px(14))
    name = picture.bars.classes.names[number]
    is_true = number == picture.bars.classes.target
    if is_true:
        name = Message("{name} (true class)", name=name)
    canvas.write(box.adjusted(look.px(22), 0, 0, 0), name, look.value, colours.ink, LEFT, bold=is_true)
    canvas.fillRect(layout.bar(number), colours.track)
    size = look.value + look.px(4)
    canvas.write(layout.error(number), picture.errors[number], size, colours.ink, RIGHT, bold=True)


def paint_probabilities(canvas: Canvas, layout: Layout, picture: Picture, heights: list[float]) -> None:
    """Paint each class's bar with its number, and the line that marks its target."""
    look = canvas.look
    for number, height in enumerate(heights):
        bar = layout.bar(number)
        filled = QRectF(bar.left(), bar.top(), height * bar.width(), bar.height())
        canvas.fillRect(filled, look.pale(look.classes[number], 0.55))
        inside = bar.adjusted(look.px(6), 0, -look.px(6), 0)
        canvas.write(inside, picture.bars.texts[number], look.value, align=RIGHT)
        if picture.shows_targets:
            x = bar.right() if number == picture.bars.classes.target else bar.left()
            canvas.line(QPointF(x, bar.top() - 2), QPointF(x, bar.bottom() + 2), look.colours.ink, 3.5)
