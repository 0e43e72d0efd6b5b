"""The card that shows the data as the last hidden layer sees them."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.network.space import Space, read_space
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.readings import Numbers
from explorer.topics.training.regions import Regions
from explorer.ui.cards.card import Card
from explorer.ui.charts.ink import Ink, count_inside
from explorer.ui.charts.patches import grown
from explorer.ui.charts.plot_items import Curve, Markers, Picture
from explorer.ui.charts.regions import region_colours
from explorer.ui.charts.zoomable_plot import ZoomablePlot
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider
from explorer.ui.live.panel import Context
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.slider import evenly

_FRONT_OPACITY = 0.55
_BACK_OPACITY = 0.22


class SheetSide(QGraphicsPathItem):
    """One side of the folded map: many small cells, filled with one translucent colour."""

    def __init__(self, colour: QColor, opacity: float) -> None:
        super().__init__()
        fill = QColor(colour)
        fill.setAlphaF(opacity)
        self.setBrush(fill)
        self.setPen(QPen(Qt.PenStyle.NoPen))

    def show_cells(self, outlines: Floats) -> None:
        path = pg.arrayToQPath(outlines[:, 0], outlines[:, 1], connect="finite")
        path.setFillRule(Qt.FillRule.WindingFill)
        self.setPath(path)


def _paint_key(ink: Ink, space: Space) -> None:
    """Paint each class's marker and name, in the corner where they hide the fewest points."""
    look = ink.look
    names = [look.say(space.classes.short_name(index)) for index in range(len(space.classes))]
    widths = [text_width(name, look.small) + look.px(32) for name in names]
    size = QSizeF(sum(widths), 1.5 * look.small)
    room = grown(ink.rect, -look.px(5))
    lefts = (room.left(), room.right() - size.width())
    tops = (room.top(), room.bottom() - size.height())
    pixels = ink.pixels(space.points)

    def points_under(box: QRectF) -> int:
        return count_inside(pixels, grown(box, look.px(5)))

    box = min((QRectF(QPointF(left, top), size) for top in tops for left in lefts), key=points_under)
    ink.canvas.box(box, look.colours.card, radius=5)
    for index, name in enumerate(names):
        ink.canvas.marker(QPointF(box.left() + look.px(13), box.center().y()), index, look.px(13))
        ink.canvas.write(box.adjusted(look.px(25), 0, 0, 0), name, look.small)
        box.setLeft(box.left() + widths[index])


class SpacePlot(ZoomablePlot):
    """The data and the map's grid in hidden space, over the last layer's regions where those are exact."""

    is_graph = False
    roaming = 10

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Hidden space"))
        self.space: Space | None = None
        self.regions: Regions | None = None
        self._regions_are_stale = False
        self._picture = self.add(Picture(look))
        self._front = self.add(SheetSide(look.colours.card, _FRONT_OPACITY))
        self._back = self.add(SheetSide(look.colours.muted, _BACK_OPACITY))
        self._grid = self.add(Curve(look, look.colours.faint, 1))
        self._boundaries = self.add(Curve(look, look.colours.ink, 2.5))
        self._markers = self.add(Markers(look))

    def show_space(self, space: Space, is_moving: bool) -> None:
        """Show a reading. While it is moving, its grid is drawn the quickest way."""
        self.space = space
        self._regions_are_stale = True
        front, back = space.sides
        self._front.show_cells(front)
        self._back.show_cells(back)
        self._grid.set_hairline(is_moving)
        self._grid.show_points(space.grid)
        self._markers.show_points(space.points, space.labels, space.is_test)
        self.show_titles(*space.axis_names)
        self.show_bounds(space.bounds)

    def view_changed(self) -> None:
        self._regions_are_stale = True

    def prepare(self) -> None:
        if self.space is None or not self._regions_are_stale:
            return
        self._regions_are_stale = False
        self.regions = self.space.regions(self.bounds)
        self._picture.setVisible(self.regions is not None)
        if self.regions is None:
            self._boundaries.show_points(self.space.carried_boundaries)
        else:
            self._picture.show_colours(region_colours(self.look, self.regions), self.regions.bounds)
            self._boundaries.show_points(self.regions.boundaries)

    def paint_over(self, ink: Ink) -> None:
        if self.space is not None:
            ink.ring(*self.space.probe.tolist())
            if self.space.axes_name_classes:
                _paint_key(ink, self.space)
        super().paint_over(ink)


class SpaceCard(Card):
    """Hidden space, with a slider that carries the points there from the input space."""

    id = "space"
    title = Message("Hidden space")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self.plot = SpacePlot(look)
        morph = option(NETWORK_OPTIONS, lambda options: options.morph)
        slider = Slider(self, Message("From input space to hidden space"), morph, evenly(0, 1, 0.02))
        controls = group(
            control_label(look, Message("Input space")), (slider, 1), control_label(look, self.title), gap=12
        )
        self.lay_out(column((self.plot, 1), self.control(controls), gap=4), down=6)
        self._shown: object = None

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        options = scene[NETWORK_OPTIONS]
        self.plot.set_subject((self.store.document.position, scene.experiment.data, options.model))
        is_moving = self.player.playing or self.store.before_drag is not None
        shown = (snapshot, options, scene.map_options, is_moving)
        if shown == self._shown:
            return
        self._shown = shown
        space = self._read(scene)
        self.plot.show_space(space, is_moving)
        about_the_grid = ""
        if snapshot.data.features == 2 and options.morph > 0:
            about_the_grid = self.look.tr(
                "The grid is the plane of the inputs, folded by the hidden layer. Its back is grey."
            )
        self.heading.line.show_text(f"{self.look.say(space.words)}\n{about_the_grid}")

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Space:
        return read_space(self.player.snapshot, scene[NETWORK_OPTIONS], scene.map_options)
