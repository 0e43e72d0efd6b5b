"""The card that shows the boundary with the units' lines on it, and the ramps adding up along one line."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.network.folds.layer import FirstLayer, Section, first_layer
from explorer.topics.network.folds.readings import about_the_boundary
from explorer.topics.network.folds.state import FOLD_OPTIONS
from explorer.topics.readings import Numbers
from explorer.topics.training.readings import classes_of, marker_key, read_performance, trouble
from explorer.topics.training.regions import Shading
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.decision_map import DecisionMap, MapContent
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.layer import LayeredChart, paint_ground
from explorer.ui.live.panel import Context
from explorer.ui.live.player import Player
from explorer.ui.pages.network.folds.tile import UNIT_SQUARE
from explorer.ui.style.canvas import CENTRE, RIGHT, TOP_LEFT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row

# The widths of a ramp's line, of the chosen unit's, and of their sum's.
_RAMP = 1.3
_CHOSEN_RAMP = 2.5
_SUM = 3.5
# With more units than this, only the lines of those in view are drawn.
_MOST_LINES = 16
# A larger network is too slow to draw on its way from one set of weights to another.
_MOST_GLIDING_PARAMETERS = 300
# The room above and below the sum of the ramps, as a share of its range.
_MARGIN = 0.25
_ROOM_FOR_A_NAME = 1.6
# A change of slope that is too slight to see, in pixels from one point of a curve to the next.
_SLIGHT_TURN = 0.01
# Half the width and half the height of a ramp's name, in units of the size of its type.
_HALF_NAME_WIDTH = 0.9
_HALF_NAME_HEIGHT = 0.6


class FoldMap(DecisionMap):
    """A decision map with each working unit's line, and a horizontal line through the selected point."""

    # What is in view has changed.
    reframed = Signal()

    def __init__(self, player: Player, look: Look, name: Text) -> None:
        # The layer and its weights as they are drawn, or None while there are no folds to show.
        self.folds: tuple[FirstLayer, Network] | None = None
        self.named_units = range(0)
        self.chosen_unit = 0
        super().__init__(player, look, name)

    def view_changed(self) -> None:
        super().view_changed()
        self.reframed.emit()

    def paint_over(self, ink: Ink) -> None:
        if self.folds is not None:
            self._paint_the_lines(ink, *self.folds)
        super().paint_over(ink)

    def _paint_the_lines(self, ink: Ink, layer: FirstLayer, network: Network) -> None:
        colours = self.look.colours
        _, y = layer.place
        if ink.bounds.bottom < y < ink.bounds.top:
            ink.canvas.line(ink.at(ink.bounds.left, y), ink.at(ink.bounds.right, y), colours.faint, 2)
        if layer.activation == "none":
            return
        drawn = range(layer.count) if layer.count <= _MOST_LINES else self.named_units
        units = [unit for unit in drawn if unit not in layer.units_off]
        square = Ink(ink.canvas, UNIT_SQUARE, ink.rect)
        labels = Labels(ink.canvas, ink.rect)
        for unit, pieces in zip(units, layer.lines_over(network, ink.bounds, units), strict=True):
            is_named = unit in self.named_units
            for piece in pieces:
                corners = [square.at(x, y) for x, y in piece.tolist()]
                if is_named:
                    ink.canvas.polyline(corners, colours.muted, 1.5, dashed=True)
                else:
                    ink.canvas.polyline(corners, colours.faint, 1, dashed=True)
            if is_named and pieces:
                beside = QPointF(self.look.px(16), 0)
                ends = [square.at(*pieces[0][end]) + beside for end in (0, -1)]
                labels.write(numbered("h", unit), self.look.value, ends, bold=True)


class SectionChart(LayeredChart):
    """Each unit's weighted ramp along the map's horizontal line, and their sum. It lines up with the map."""

    paints_its_ground = True

    def __init__(self, look: Look, fold_map: FoldMap) -> None:
        super().__init__(look, Message("The sum of the folds"))
        self._map = fold_map
        fold_map.reframed.connect(self.update)

    def section(self) -> Section | None:
        if self._map.folds is None:
            return None
        layer, network = self._map.folds
        return layer.section(network, self._map.bounds)

    def paint(self, canvas: Canvas) -> None:
        section = self.section()
        if section is None or self._map.folds is None:
            paint_ground(canvas, self.rect())
            return
        layer, _ = self._map.folds
        colours = self.look.colours
        ramps = {}
        if section.ramps is not None:
            shown = [unit for unit in self._map.named_units if unit not in layer.units_off]
            ramps = {unit: section.ramps[unit] for unit in shown}
        tints = [colours.negative if layer.output_row[unit] < 0 else colours.positive for unit in ramps]
        ink = self._ink(canvas, section, layer.bounds)
        heights = np.array([*ramps.values(), section.lead])
        curves = _in_pixels(ink, section.x, heights)
        *ramp_corners, sum_corners = _corners_of(curves)
        labels = Labels(canvas, ink.rect)
        classes = classes_of(layer.snapshot.data)
        self.background.paint(canvas, _name_the_classes, self.rect(), ink.rect, classes, layer.raised_class)
        self._paint_the_ground(ink, layer)
        with ink.clipped():
            self._paint_the_other_ramps(ink, section, layer)
            for unit, corners, colour in zip(ramps, ramp_corners, tints, strict=True):
                ink.pixel_lines(corners, colour, _CHOSEN_RAMP if unit == self._map.chosen_unit else _RAMP)
            ink.pixel_lines(sum_corners, colours.ink, _SUM)
        for unit, pixels, colour in zip(ramps, _places_for_names(ink, curves), tints, strict=True):
            self._name_a_ramp(canvas, labels, numbered("h", unit), pixels, colour)
        is_above = section.lead > 0
        for before in np.flatnonzero(is_above[1:] != is_above[:-1]).tolist():
            share = section.lead[before] / (section.lead[before] - section.lead[before + 1])
            ink.dot(section.x[before] + share * (section.x[1] - section.x[0]), 0, None, 12)

    def _paint_the_other_ramps(self, ink: Ink, section: Section, layer: FirstLayer) -> None:
        """Paint the ramps of the units that are not in view faintly, since they too are part of the sum."""
        if section.ramps is None or layer.count > _MOST_LINES:
            return
        left_out = {*self._map.named_units, *layer.units_off}
        others = [unit for unit in range(layer.count) if unit not in left_out]
        if others:
            for corners in _corners_of(_in_pixels(ink, section.x, section.ramps[others])):
                ink.pixel_lines(corners, self.look.colours.faint, 1)

    def _name_a_ramp(self, canvas: Canvas, labels: Labels, name: str, pixels: Floats, colour: QColor) -> None:
        """Write a name on the ramp itself. Beside it, the name could be taken for a neighbour's."""
        size = self.look.tiny
        places = (QPointF(x, y) for x, y in pixels)
        box = labels.place(text_width(name, size, True) + 4, 2 * _HALF_NAME_HEIGHT * size, places)
        if box is not None:
            canvas.fillRect(box, self.look.colours.card)
            canvas.write(box, name, size, colour, CENTRE, bold=True)

    def _ink(self, canvas: Canvas, section: Section, around_data: Bounds) -> Ink:
        """An ink that is as wide as the map, and high enough for 0 and for the sum over the data."""
        is_over_data = (around_data.left <= section.x) & (section.x <= around_data.right)
        lead = section.lead[is_over_data] if is_over_data.any() else section.lead
        low = min(float(lead.min()), 0)
        high = max(float(lead.max()), 0)
        margin = max(_MARGIN * (high - low), 0.5)
        bounds = Bounds(section.x[0], section.x[-1], low - margin, high + margin)
        area = self._map.area
        return Ink(canvas, bounds, QRectF(area.left(), 0, area.width(), self.height()))

    def _paint_the_ground(self, ink: Ink, layer: FirstLayer) -> None:
        """Above 0 is the raised class's colour, and below it is the other's if there is only one other."""
        look = self.look
        rect = ink.rect
        zero = ink.at(0, 0).y()
        above = QRectF(rect.topLeft(), QPointF(rect.right(), zero))
        below = QRectF(above.bottomLeft(), rect.bottomRight())
        ink.canvas.fillRect(above, look.pale(look.classes[layer.raised_class], 0.2))
        has_two = layer.snapshot.data.classes == 2
        ink.canvas.fillRect(below, look.pale(look.classes[0], 0.2) if has_two else look.colours.ground)
        label = QRectF(0, zero - look.tiny, rect.left() - look.px(5), 2 * look.tiny)
        # Near the top or the bottom, it would lie on a class's name.
        if min(above.height(), below.height()) > _ROOM_FOR_A_NAME * look.tiny:
            ink.canvas.write(label, "0", look.tiny, look.colours.muted, RIGHT)


def _name_the_classes(canvas: Canvas, whole: QRect, area: QRectF, classes: Classes, raised: int) -> None:
    """Write each class's marker and name to the left of the chart's area, at the height of its colour."""
    look = canvas.look
    paint_ground(canvas, whole)
    heights = {raised: area.top() + look.tiny * 0.7}
    if len(classes) == 2:
        heights[0] = area.bottom() - look.tiny * 0.7
    for index, y in heights.items():
        marker = QPointF(area.left() - look.px(10), y)
        canvas.marker(marker, index, look.px(11))
        box = QRectF(0, y - look.tiny, marker.x() - look.px(8), 2 * look.tiny)
        canvas.write(box, classes.short_name(index), look.tiny, align=RIGHT, bold=True)


def _in_pixels(ink: Ink, x: Floats, heights: Floats) -> Floats:
    """The pixels of some curves, which share their `x` and each have a row of `heights`."""
    return ink.pixels(np.stack(np.broadcast_arrays(x, heights), axis=-1))


def _corners_of(curves: Floats) -> list[Floats]:
    """The pixels that are needed to draw each of some curves, whose points are evenly spaced across.

    A ramp is straight but for its fold, so a point is drawn only once its curve has turned enough.
    """
    y = curves[..., 1]
    turns = np.zeros_like(y)
    turns[:, 1:-1] = np.abs(y[:, :-2] - 2 * y[:, 1:-1] + y[:, 2:])
    turned = np.floor(turns.cumsum(axis=1) / _SLIGHT_TURN)
    is_corner = np.ones(y.shape, bool)
    is_corner[:, 1:-1] = turned[:, 1:-1] != turned[:, :-2]
    return [pixels[wanted] for pixels, wanted in zip(curves, is_corner, strict=True)]


def _places_for_names(ink: Ink, curves: Floats) -> list[Floats]:
    """For each ramp, its pixels in view. Those that are furthest from 0 and from other curves come first.

    The curves are given in pixels. The last of them is the sum, which has no name.
    """
    size = ink.look.tiny
    across = _HALF_NAME_WIDTH * size
    down = _HALF_NAME_HEIGHT * size
    room = ink.rect.adjusted(across, down, -across, -down)
    x = curves[0, :, 0]
    y = curves[..., 1]
    # gaps[i, j] holds the distances from ramp i to curve j, all the way across.
    gaps = np.abs(y[:-1, None] - y)
    ramps = np.arange(len(gaps))
    gaps[ramps, ramps] = np.inf
    # A ramp is known by its slope, and several can share the line at 0.
    from_zero = np.abs(y[:-1] - ink.at(0, 0).y())
    clearance = np.minimum(gaps.min(axis=1), from_zero)
    is_in_view = (room.left() <= x) & (x <= room.right()) & (room.top() <= y[:-1]) & (y[:-1] <= room.bottom())
    clearest_first = np.argsort(-clearance, axis=1)
    return [curves[ramp, order[is_in_view[ramp, order]]] for ramp, order in enumerate(clearest_first)]


class BoundaryCard(Card):
    """The network's map with the units' lines, over the sum of the ramps along one line of it."""

    id = "fold-map"
    title = Message("The folds add up to a boundary")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        look = self.look
        self.map = FoldMap(self.player, look, self.title)
        self.map.setObjectName("map-network")
        self.section = SectionChart(look, self.map)
        self._caption = small_print(look, lines=2, align=TOP_LEFT)
        self.treat_as_caption(self._caption)
        self._key = small_print(look)
        self._accuracy_name = small_print(look, align=RIGHT)
        self._accuracy = Label(
            look, size=look.px(22), bold=True, align=RIGHT, room="100%", name="accuracy-network"
        )
        self._trouble = Label(look, size=look.tiny, lines=4, align=TOP_LEFT, name="trouble")
        self._weights = Glide(self, context.motion, self._show_a_frame)
        self._content: MapContent | None = None
        accuracy = row((self._key, 1), (self._accuracy_name, 1), self._accuracy, gap=8)
        front = column(accuracy, (self.map, 8), self._trouble, (self.section, 3), self._caption, gap=2)
        self.lay_out(front, across=14, down=8)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        content = self._content
        if content is None or content.scene is not scene or content.snapshot is not snapshot:
            content = self._content = MapContent(scene, snapshot, "hidden", Shading(), None, None)
            self._write_the_labels(content)
        network = self._drawn_network()
        self.map.folds = None
        if snapshot.settings.hidden and content.shows_model:
            layer = first_layer(snapshot, scene.map_options)
            self.map.folds = (layer, network)
            self.map.named_units = scene[FOLD_OPTIONS].in_view_among(layer.count)
            self.map.chosen_unit = scene[FOLD_OPTIONS].chosen_among(layer.count)
        self.map.show_content(content, network)
        self.map.viewport().update(self.map.area.toRect())
        self.section.update()

    def _show_a_frame(self) -> None:
        # A glide goes on after its page has been left, when the scene is another page's.
        if self.isVisible():
            self.refresh()

    def _drawn_network(self) -> Network:
        """The network on its way to its new weights, so that the eye can follow a unit being switched."""
        network = self.player.drawn_network("hidden")
        if len(network.parameters) > _MOST_GLIDING_PARAMETERS:
            return network
        self._weights.to(network.parameters.tolist(), at_once=self.player.playing)
        return Network(network.sizes, network.activation, np.array(self._weights.values))

    def _write_the_labels(self, content: MapContent) -> None:
        snapshot = content.snapshot
        performance = read_performance(snapshot, "hidden", content.scene.cover)
        self._accuracy.show_text(performance.accuracy)
        self._accuracy_name.show_text(performance.accuracy_name)
        self._key.show_text(marker_key(snapshot))
        advice = trouble(snapshot, "hidden", self.store.scene.cover)
        self._trouble.show_text(advice, self.look.colours.warning)
        self._trouble.setVisible(bool(advice))
        line: Text = ""
        caption: Text = ""
        if snapshot.settings.hidden and content.shows_model:
            layer = first_layer(snapshot, content.scene.map_options)
            line = about_the_boundary(layer)
            caption = _about_the_section(layer)
        self.heading.line.show_text(line)
        self._caption.show_text(caption)

    def numbers(self, scene: Scene) -> Numbers:
        return read_performance(self.player.snapshot, "hidden", scene.cover).numbers()


def _about_the_section(layer: FirstLayer) -> Message:
    classes = classes_of(layer.snapshot.data)
    if layer.feeds_the_logits and len(classes) == 2:
        return Message(
            "Along the grey line, the weighted ramps and the bias add up to the thick curve. "
            "It crosses 0 at the boundary."
        )
    return Message(
        "Along the grey line: how far the logit of {name} leads the others. It crosses 0 at the boundary.",
        name=classes.short_name(layer.raised_class),
    )
