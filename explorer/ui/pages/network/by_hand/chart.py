"""The picture of the example by hand, on which each given number can be dragged or typed over."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.symbols import numbered
from explorer.topics.network.by_hand.picture import Link, Picture, parameter_name
from explorer.topics.network.by_hand.state import (
    BY_HAND,
    CLASSES,
    HIDDEN_LAYER,
    INPUTS,
    OUTPUT_LAYER,
    PARAMETERS,
    SIZES,
    Parameter,
)
from explorer.topics.network.phases import Phase
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.live.binding import bind
from explorer.ui.live.panel import Panel
from explorer.ui.pages.network.by_hand.dragged_number import TAB_REASONS, DraggedNumber
from explorer.ui.pages.network.by_hand.layout import Layout, Unit
from explorer.ui.pages.network.by_hand.painting import (
    cells_shown,
    heading_height,
    paint_picture,
    paint_probabilities,
)
from explorer.ui.pages.network.by_hand.parts import patches_of
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.motion import Glide
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

_DOT_RADIUS = 6


def _choosing(parameter: Parameter, scene: Scene) -> Scene:
    return scene.having(BY_HAND, scene[BY_HAND].choosing(parameter))


class ByHandChart(HasParts, LayeredChart):
    """The network with all its numbers. A click or the arrow keys choose a unit or a weight."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Network by hand"))
        self._store = panel.store
        self._picture: Picture | None = None
        self._progress = 0.0
        self._bars = Glide(self, panel.context.motion, self.update)
        self._shows_focus = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._inputs = [self._input_field(panel, number) for number in range(INPUTS)]
        self._weights = {parameter: self._weight_field(panel, parameter) for parameter in PARAMETERS}
        for field in (*self._inputs, *self._weights.values()):
            field.setParent(self)
            field.ended.connect(partial(self._take_the_focus_from, field))

    def _input_field(self, panel: Panel, number: int) -> DraggedNumber:
        binding = bind(
            BY_HAND,
            lambda example: float(example.inputs.values[number]),
            lambda example, value: example.with_input(number, value),
        )
        name = Message("Input {symbol}", symbol=numbered("x", number))
        return DraggedNumber(panel, name, binding, self.look.key, choose=lambda scene: scene)

    def _weight_field(self, panel: Panel, parameter: Parameter) -> DraggedNumber:
        binding = bind(
            BY_HAND,
            lambda example: parameter.entry_in(example.passes.network.matrices),
            lambda example, value: example.with_parameter(parameter, value),
        )
        symbol = parameter_name(parameter)
        name = Message("Weight {symbol}", symbol=symbol)
        if parameter.is_bias:
            name = Message("Bias {symbol}", symbol=symbol)
        return DraggedNumber(panel, name, binding, self.look.value, partial(_choosing, parameter))

    def _take_the_focus_from(self, field: DraggedNumber) -> None:
        """After Enter, the keys are the page's again."""
        if field.hasFocus():
            self.setFocus()

    def show_picture(self, picture: Picture, progress: float) -> None:
        self._picture = picture
        self._progress = progress
        self._bars.to(picture.bars.heights or [0.0] * CLASSES)
        self.update()

    @property
    def places(self) -> Layout:
        return Layout(self.width(), self.height(), top=2 * heading_height(self.look))

    def resizeEvent(self, event: QResizeEvent) -> None:
        places = self.places
        for number, field in enumerate(self._inputs):
            field.setGeometry(places.input_box(number).toRect())
        for parameter, field in self._weights.items():
            field.setGeometry(places.cell(parameter).toRect())

    def patches(self) -> Iterator[Patch]:
        if self._picture:
            yield from patches_of(self.look, self.places, self._picture)

    def spoken_value(self) -> str:
        return parameter_name(self._store.scene[BY_HAND].chosen_parameter)

    def spoken_description(self) -> str:
        return self.look.tr("The arrow keys choose a weight, and Enter types over it.")

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._shows_focus = False
        if self._picture is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        places = self.places
        pixel = event.position()
        for link in self._picture.links:
            layer, unit, _ = link.parameter
            is_on_its_unit = places.circle(Unit(layer + 1, unit)).contains(pixel)
            if layer == OUTPUT_LAYER and places.bar(unit).united(places.error(unit)).contains(pixel):
                is_on_its_unit = True
            if is_on_its_unit or places.row(link.parameter, cells_shown(link)).contains(pixel):
                self._choose(link.parameter)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self._store.scene[BY_HAND].chosen_parameter
        if event.key() in MOVES:
            self._shows_focus = True
            self._choose(_beside(chosen, *MOVES[event.key()]))
            announce(self)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._weights[chosen].setFocus()
            self._weights[chosen].selectAll()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = event.reason() in TAB_REASONS
        self.update()

    def _choose(self, parameter: Parameter) -> None:
        self._store.edit(partial(_choosing, parameter), self, repeats=True)
        self.update()

    # Painting

    def paint(self, canvas: Canvas) -> None:
        if self._picture is None:
            return
        places = self.places
        self.background.paint(canvas, paint_picture, places, self._picture)
        paint_probabilities(canvas, places, self._picture, self._bars.values)
        for link in self._picture.links:
            self._paint_dot(canvas, places, link)
        if self._shows_focus and self.hasFocus():
            chosen = self._store.scene[BY_HAND].chosen_parameter
            canvas.focus_ring(places.cell(chosen).adjusted(-3, -3, 3, 3))

    def _paint_dot(self, canvas: Canvas, places: Layout, link: Link) -> None:
        """Paint the value or the error that is on its way along an edge."""
        share = _share_of_the_way(link.parameter, self._progress)
        if link.parameter.is_bias or not 0 < share < 1:
            return
        edge = places.edge(link.parameter, cells_shown(link))
        centre = edge.pointAtPercent(edge.percentAtLength(share * edge.length()))
        # It passes behind the numbers.
        if not places.row(link.parameter, cells_shown(link)).adjusted(-4, 0, 4, 0).contains(centre):
            canvas.disc(centre, _DOT_RADIUS, self.look.colours.ink)


def _share_of_the_way(parameter: Parameter, progress: float) -> float:
    """How far from its source an edge's dot is. Outside the range from 0 to 1, the edge has none."""
    if progress < Phase.LOSS:
        layers = len(SIZES) - 1
        return progress * layers - parameter.layer
    if parameter.layer == OUTPUT_LAYER:
        return Phase.UPDATE - progress
    return 0


def _beside(parameter: Parameter, down: int, across: int) -> Parameter:
    """The weight that an arrow key leads to: the next one in its layer, or one in the other layer."""
    layer = min(max(parameter.layer + across, HIDDEN_LAYER), OUTPUT_LAYER)
    rows = [each for each in PARAMETERS if each.layer == layer]
    in_the_layer = Parameter(layer, min(parameter.unit, SIZES[layer + 1] - 1), parameter.column)
    return rows[(rows.index(in_the_layer) + down) % len(rows)]
