"""The map of a linear model: an arrow of weights for each class, over the regions that the arrows make."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.formula import Line, Sub, Sup, Variable
from explorer.text import Text
from explorer.topics.parts import Part, part
from explorer.topics.weights.linear import INPUTS, Boundary, Point, boundaries
from explorer.topics.weights.picture import ArrowPicture, Cloud
from explorer.ui.charts.circles import Circle, paint_circles
from explorer.ui.charts.ink import RING_RADIUS, Ink, to_pixels
from explorer.ui.charts.patches import HasParts, Patch, along, disc
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Markers, Picture
from explorer.ui.pages.weights import arrow_painting as painting
from explorer.ui.pages.weights.arrow_names import Names
from explorer.ui.pages.weights.tip_handle import TipHandle
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# The map reaches at least this far from the origin, and further if that is needed to show everything.
_USUAL_REACH = 2.75
_MARGIN = 1.1
_KNOB_RADIUS = 9
_CIRCLE_RADIUS = 10
# The regions' colours change so gently that so many along each side look smooth.
_SMOOTHED_SIDE = 150
# A click within so many pixels of a boundary chooses it.
_BOUNDARY_REACH = 7
# With more classes than this, only the chosen ones' tips are named.
_MOST_NAMED = 5
# So much is lit around a tip or a point.
_LIT_RADIUS = 22
_PARTS_OF_A_POINT = [part("input", index) for index in range(INPUTS)]


class ArrowMap(HasParts, Plot):
    """Shows an `ArrowPicture`. Its tips and its points x can be dragged, and a boundary can be clicked."""

    is_graph = False
    # Each has an index, and then the point that the person asks for.
    tip_moved = Signal(int, float, float)
    input_moved = Signal(int, float, float)
    # A handle has been pressed. Each has its index.
    tip_chosen = Signal(int)
    input_chosen = Signal(int)
    # The two classes whose boundary has been clicked.
    boundary_clicked = Signal(int, int)
    drag_began = Signal()
    drag_ended = Signal()

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._picture: ArrowPicture | None = None
        self._cloud: Cloud | None = None
        self._tips: list[TipHandle] = []
        self._inputs: list[TipHandle] = []
        self._boundaries: list[Boundary] = []
        # Where the names found room when they were last painted.
        self._name_patches: list[Patch] = []
        self._name_offsets: dict[str, QPointF] = {}
        # What the regions were last worked out from.
        self._coloured: object = None
        # Whether a press beside the handles has taken hold of the selected point.
        self._carries_the_point = False
        self._regions = self.add(Picture(look, _SMOOTHED_SIDE))
        self._markers = self.add(Markers(look))
        if not look.figure:
            # The points change far less often than the arrows, so Qt keeps them as a picture.
            self._markers.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._model = Glide(self, motion, self._show_frame)
        self._pulls = Glide(self, motion, self.update)
        self._reach = Glide(self, motion, self._show_frame)
        self.setMouseTracking(True)
        self.keep_equal_aspect(True)
        self.show_titles(Message("input x₁"), Message("input x₂"))

    def show_picture(self, picture: ArrowPicture, between_epochs: Floats | None = None) -> None:
        """During Play, the player does the gliding, and gives the model to draw as `between_epochs`."""
        self._picture = picture
        self._make_handles(picture)
        is_playing = between_epochs is not None
        model = picture.model if between_epochs is None else between_epochs
        self._model.to(model.ravel().tolist(), at_once=is_playing)
        self._pulls.to([] if picture.pulls is None else (picture.pull_scale * picture.pulls).ravel().tolist())
        # The map holds still under a drag, or the handle would run away from the mouse.
        if not self._is_dragging():
            self._reach.to([_reach_for(picture, model)], at_once=is_playing)
        if picture.cloud:
            self._show_cloud(picture.cloud)
        self._show_frame()

    def _show_cloud(self, cloud: Cloud) -> None:
        shown = self._cloud
        if not (
            shown
            and np.array_equal(shown.points, cloud.points)
            and np.array_equal(shown.labels, cloud.labels)
        ):
            self._cloud = cloud
            self._markers.show_points(cloud.points, cloud.labels, np.zeros(len(cloud.labels), bool))

    def _make_handles(self, picture: ArrowPicture) -> None:
        """Have a handle for each tip and for each input, and hide any that are left over."""
        for index in range(len(self._tips), len(picture.classes)):
            handle = self._new_handle(Message("Weights of {name}", name=picture.classes.names[index]))
            handle.setObjectName(f"tip-{index}")
            handle.pressed.connect(partial(self.tip_chosen.emit, index))
            handle.moved.connect(partial(self.tip_moved.emit, index))
            self._tips.append(handle)
        for index in range(len(self._inputs), len(picture.inputs)):
            name = Message("Example {number}", number=index + 1)
            if picture.inputs[index].label is None:
                name = Message("Selected point")
            handle = self._new_handle(name)
            handle.setObjectName(f"input-{index}")
            handle.pressed.connect(partial(self.input_chosen.emit, index))
            handle.moved.connect(partial(self.input_moved.emit, index))
            self._inputs.append(handle)
        for handles, count in ((self._tips, len(picture.classes)), (self._inputs, len(picture.inputs))):
            for index, handle in enumerate(handles):
                if handle.isVisible() != (index < count) or not self.isVisible():
                    handle.setVisible(index < count)

    def _new_handle(self, name: Text) -> TipHandle:
        handle = TipHandle(self, name)
        handle.pressed.connect(self.drag_began)
        handle.released.connect(self.drag_ended)
        return handle

    def _is_dragging(self) -> bool:
        return self._carries_the_point or any(handle.is_held for handle in self._tips + self._inputs)

    def _drawn_model(self) -> Floats:
        """The matrix [W b] as it is drawn, which may be on its way to the picture's."""
        return np.array(self._model.values).reshape(-1, INPUTS + 1)

    def _show_frame(self) -> None:
        (reach,) = self._reach.values
        self.show_bounds(Bounds(-reach, reach, -reach, reach))
        self.view_changed()

    def view_changed(self) -> None:
        picture = self._picture
        if picture is None:
            return
        tips = [(x, y) for x, y in picture.model[:, :INPUTS].tolist()]
        inputs = [each.point for each in picture.inputs]
        handles = self._tips[: len(tips)] + self._inputs[: len(inputs)]
        pixels = to_pixels(tips + inputs, self.bounds, self.area).tolist()
        for handle, point, (x, y) in zip(handles, tips + inputs, pixels, strict=True):
            handle.show_point(point, x, y)

    def _pixel_of(self, point: Point) -> QPointF:
        return QPointF(*to_pixels(point, self.bounds, self.area).tolist())

    def prepare(self) -> None:
        """Work out the regions and the boundaries, if the model or the view has changed."""
        if self._picture is None:
            return
        coloured = (self._model.values, self.bounds, self._picture.shows_regions)
        if coloured == self._coloured:
            return
        self._coloured = coloured
        self._regions.setVisible(self._picture.shows_regions)
        self._boundaries = []
        if self._picture.shows_regions:
            model = self._drawn_model()
            self._regions.show_colours(
                painting.probability_colours(self.look, model, self.bounds), self.bounds
            )
            self._boundaries = boundaries(model, self.bounds)

    # The mouse, beside the handles

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            # A graphics view would wait for these to come through its viewport.
            return QWidget.event(self, event)
        return bool(super().event(event))

    def _boundary_near(self, pixel: QPointF) -> Boundary | None:
        def distance(boundary: Boundary) -> float:
            return painting.distance_to_segment(
                pixel, self._pixel_of(boundary.start), self._pixel_of(boundary.end)
            )

        nearest = min(self._boundaries, key=distance, default=None)
        if nearest and distance(nearest) <= self.look.px(_BOUNDARY_REACH):
            return nearest
        return None

    def _takes_clicks_at(self, pixel: QPointF) -> bool:
        """Only a map of data has a selected point to bring to a click, and boundaries to choose."""
        return self._picture is not None and self._picture.cloud is not None and self.area.contains(pixel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._takes_clicks_at(event.position()):
            event.ignore()
            return
        boundary = self._boundary_near(event.position())
        if boundary:
            self.boundary_clicked.emit(*boundary.classes)
            return
        self._carries_the_point = True
        self.drag_began.emit()
        self._inputs[0].move_to_pixel(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._carries_the_point:
            self._inputs[0].move_to_pixel(event.position())
        elif self._takes_clicks_at(event.position()) and self._boundary_near(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._carries_the_point:
            self._carries_the_point = False
            self.drag_ended.emit()
            self.update()

    def patches(self) -> Iterator[Patch]:
        """Each class's arrow with its pull, each point x, and their names."""
        if self._picture is None:
            return
        px = self.look.px
        yield Patch(QRectF(self.area))
        tips = self._drawn_model()[:, :INPUTS]
        pulls = np.reshape(self._pulls.values, (-1, INPUTS))
        for index, (x, y) in enumerate(tips.tolist()):
            parts = _parts_of_arrow(index)
            tip = self._pixel_of((x, y))
            yield Patch(along([self._pixel_of((0, 0)), tip], px(12)), parts)
            yield Patch(disc(tip, px(_LIT_RADIUS)), parts)
            if len(pulls) == len(tips):
                end = self._pixel_of((x + pulls[index, 0], y + pulls[index, 1]))
                yield Patch(along([tip, painting.cut_short(tip, end, QRectF(self.area))], px(12)), parts)
        for each in self._picture.inputs:
            yield Patch(disc(self._pixel_of(each.point), px(_LIT_RADIUS)), _PARTS_OF_A_POINT)
        yield from self._name_patches

    # Painting

    def paint_under(self, ink: Ink) -> None:
        if self._picture and not self._picture.shows_regions:
            ink.canvas.fillRect(ink.rect, self.look.colours.ground)

    def paint_over(self, ink: Ink) -> None:
        picture = self._picture
        if picture is None:
            return
        tips = [QPointF(x, y) for x, y in ink.pixels(self._drawn_model()[:, :INPUTS]).tolist()]
        # During a drag each name keeps its side, where it would otherwise jump about.
        names = Names(ink, self._name_offsets if self._is_dragging() else {})
        self._paint_boundaries(ink, picture, names)
        if picture.cloud:
            self._circle_the_wrong_points(ink, picture.cloud, names)
        self._paint_arrows(ink, tips, names)
        if picture.chosen_boundary:
            self._paint_difference(ink, picture.chosen_boundary, tips, names)
        self._paint_inputs(ink, picture, names)
        self._paint_pulls(ink, tips, names)
        self._write_names(ink, picture, tips, names)
        self._name_offsets = names.offsets

    def _paint_boundaries(self, ink: Ink, picture: ArrowPicture, names: Names) -> None:
        for boundary in self._boundaries:
            is_chosen = set(boundary.classes) == set(picture.chosen_boundary or ())
            start = ink.at(*boundary.start)
            end = ink.at(*boundary.end)
            ink.canvas.line(start, end, self.look.colours.ink, 4.5 if is_chosen else 1.8)
            names.avoid_line(start, end)

    def _circle_the_wrong_points(self, ink: Ink, cloud: Cloud, names: Names) -> None:
        pixels = ink.pixels(cloud.points)
        names.avoid_points(pixels)
        circle = Circle(_CIRCLE_RADIUS, 1.2, self.look.colours.ink.rgb())
        paint_circles(ink.canvas, pixels[cloud.is_circled].tolist(), circle)

    def _paint_arrows(self, ink: Ink, tips: list[QPointF], names: Names) -> None:
        """Each arrow points into the knob at its tip."""
        origin = ink.at(0, 0)
        knob = self.look.px(_KNOB_RADIUS)
        for index, tip in enumerate(tips):
            shaft = QLineF(origin, tip)
            if shaft.length() > knob:
                shaft.setLength(shaft.length() - 0.6 * knob)
                painting.paint_arrow(ink.canvas, origin, shaft.p2(), self.look.classes[index], 5)
            names.avoid_line(origin, tip)
            names.keep_off(tip, knob)
        for index, tip in enumerate(tips):
            self._tips[index].paint_knob(ink.canvas, tip, _KNOB_RADIUS, self.look.classes[index])

    def _paint_difference(self, ink: Ink, pair: tuple[int, int], tips: list[QPointF], names: Names) -> None:
        """The difference of two arrows goes from the second one's tip to the first one's."""
        first, second = pair
        colours = self.look.colours
        if self._regions.isVisible():
            painting.paint_right_angle(ink, self._drawn_model(), pair, names)
        ink.canvas.arrow(tips[second], tips[first], colours.positive, 4, outline=colours.card)
        names.avoid_line(tips[second], tips[first])

    def _paint_inputs(self, ink: Ink, picture: ArrowPicture, names: Names) -> None:
        for each, handle in zip(picture.inputs, self._inputs, strict=False):
            centre = ink.at(*each.point)
            if each.label is not None:
                # An example's pulls are parallel to this line, since each is a multiple of x.
                ink.canvas.line(ink.at(0, 0), centre, self.look.colours.muted, 1.5, dashed=True)
                ink.canvas.marker(centre, each.label, self.look.px(13))
            ink.ring(*each.point)
            handle.paint_focus(ink.canvas, centre, RING_RADIUS)
            names.keep_off(centre, self.look.px(RING_RADIUS))

    def _paint_pulls(self, ink: Ink, tips: list[QPointF], names: Names) -> None:
        pulls = np.reshape(self._pulls.values, (-1, INPUTS))
        if len(pulls) == 0:
            return
        ends = ink.pixels(self._drawn_model()[:, :INPUTS] + pulls).tolist()
        for tip, (x, y) in zip(tips, ends, strict=True):
            end = painting.cut_short(tip, QPointF(x, y), ink.rect)
            painting.paint_arrow(ink.canvas, tip, end, self.look.colours.ink, 2.2)
            names.avoid_line(tip, end)

    def _write_names(self, ink: Ink, picture: ArrowPicture, tips: list[QPointF], names: Names) -> None:
        origin = ink.at(0, 0)

        def weights_of(index: int) -> Line:
            return Variable("w"), Sub(picture.classes.short_name(index))

        self._name_patches = []
        if picture.chosen_boundary:
            first, second = picture.chosen_boundary
            names.write_key((*weights_of(first), " − ", *weights_of(second)))
        for index, each in enumerate(picture.inputs):
            name: Line = (Variable("x"),)
            if len(picture.inputs) > 1:
                name = (*name, Sup(f"({index + 1})"))
            centre = ink.at(*each.point)
            if rect := names.write_beside(name, centre, centre - origin):
                self._name_patches.append(Patch(rect, _PARTS_OF_A_POINT))
        named = [picture.chosen_class, *(picture.chosen_boundary or ())]
        if len(tips) <= _MOST_NAMED:
            named += range(len(tips))
        for index in dict.fromkeys(named):
            if rect := names.write_beside(weights_of(index), tips[index], tips[index] - origin):
                self._name_patches.append(Patch(rect, _parts_of_arrow(index)))


def _parts_of_arrow(index: int) -> list[Part]:
    return [part("class", index), *(part("weight", index, column) for column in range(INPUTS))]


def _reach_for(picture: ArrowPicture, model: Floats) -> float:
    """How far from the origin the map must reach, to show every tip and every point."""
    places = [model[:, :INPUTS], np.array([each.point for each in picture.inputs])]
    if picture.cloud:
        places.append(picture.cloud.points)
    return max(_USUAL_REACH, _MARGIN * float(np.abs(np.vstack(places)).max()))
