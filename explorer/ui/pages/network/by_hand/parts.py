"""Where the parts of the example by hand are, for a lesson that lights some of them."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from explorer.topics.network.by_hand.picture import Picture
from explorer.topics.network.by_hand.state import CLASSES, HIDDEN_LAYER, HIDDEN_UNITS, INPUTS, Parameter
from explorer.topics.parts import Part, part
from explorer.ui.charts.patches import Patch, along, disc, grown
from explorer.ui.pages.network.by_hand.layout import Layout, Unit
from explorer.ui.pages.network.by_hand.painting import cells_shown
from explorer.ui.style.look import Look

_EDGE_WIDTH = 8
# The words above and below a hidden unit are about so wide.
_UNIT_WORDS_WIDTH = 170


def patches_of(look: Look, layout: Layout, picture: Picture) -> Iterator[Patch]:
    yield Patch(QRectF(0, layout.top, layout.width, layout.height - layout.top))
    for link in picture.links:
        parameter = link.parameter
        parts = _parts_of(parameter)
        yield Patch(along(layout.edge(parameter, cells_shown(link)), look.px(_EDGE_WIDTH)), parts)
        yield Patch(grown(layout.row(parameter, cells_shown(link)), 1), parts)
        if parameter.is_bias:
            yield Patch(layout.bias_name(parameter), parts)
    for number in range(INPUTS):
        yield Patch(layout.input_box(number).adjusted(0, -1.6 * look.value, 0, 0), [part("input", number)])
    for number in range(HIDDEN_UNITS):
        circle = layout.circle(Unit(1, number))
        yield Patch(disc(circle.center(), layout.radius + 2), [part("unit", number)])
        words = QRectF(0, 0, layout.across(_UNIT_WORDS_WIDTH), 1.3 * look.value)
        for y in (circle.top() - 0.8 * look.value, circle.bottom() + 0.8 * look.small):
            words.moveCenter(circle.center())
            yield Patch(words.translated(0, y - circle.center().y()), [part("unit", number)])
    for number in range(CLASSES):
        own = part("class", number)
        yield Patch(disc(layout.centre(Unit(2, number)), layout.radius + 2), [own, part("logit", number)])
        yield Patch(grown(layout.bar(number), 3), [own, part("probability", number)])
        yield Patch(layout.error(number), [own, part("error", number)])
        yield Patch(layout.class_name(number), [own, part("probability", number), part("error", number)])


def _parts_of(parameter: Parameter) -> list[Part]:
    layer, unit, column = parameter
    if layer == HIDDEN_LAYER:
        return [part("hidden-bias", unit) if parameter.is_bias else part("hidden-weight", unit, column)]
    return [part("bias", unit) if parameter.is_bias else part("weight", unit, column)]
