"""The map of one model: its regions and boundaries under the data, with a ring on the selected point."""

import math
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.runs.inspection import fingerprint
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text
from explorer.topics.training.errors import points_in_cell
from explorer.topics.training.maps import FARTHEST_PLACE
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.plane import Plane, bounds_of, flattened
from explorer.topics.training.readings import is_measured, map_titles, wrong_points
from explorer.topics.training.regions import (
    Regions,
    Shading,
    coarse_side,
    compute_regions,
    drawn_points,
    looks_the_same,
    pair_lines,
)
from explorer.ui.cards.training.map_tools import BRUSH_RADIUS, MapTools
from explorer.ui.charts.ink import RING_RADIUS, Ink
from explorer.ui.charts.plot_items import NO_POINTS, Crosses, Curve, Markers, Picture
from explorer.ui.charts.regions import region_colours
from explorer.ui.charts.zoomable_plot import ARROW_KEYS, ZoomablePlot
from explorer.ui.live.jobs import Job
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look

# A sharp grid has at most so many places along a side, and is begun when the map has been still so long.
_SHARPEST_SIDE = 900
_STILL_MS = 120
# Until then, the coarse grid is smoothed to one place for every two pixels, or to so many.
_SMOOTHED_SIDE = 200
_FIGURE_DENSITY = 2
_MOST_RINGS = 500
_CELL_RING_RADIUS = 9
# The longest weight vector, as a share of the map's shorter side.
_LONGEST_ARROW = 0.35


@dataclass(frozen=True, eq=False)
class MapContent:
    """What a card asks its map to show, apart from the model's weights, which change more often."""

    scene: Scene
    snapshot: Snapshot
    model: ModelName
    shading: Shading
    # Where the ring is, if not on the selected point.
    ring_at: tuple[float, float] | None
    # A cell of the confusion matrix, whose points are ringed instead.
    marked_cell: tuple[int, int] | None

    @cached_property
    def shows_model(self) -> bool:
        """Whether there is a model to see: it has two classes to learn, and is not covered."""
        return self.snapshot.data.can_train and not self.scene.cover.hides(MODEL_READOUTS[self.model])

    @cached_property
    def plane(self) -> Plane:
        return self.scene.map_options.plane_in(self.snapshot)

    def places(self, indices: Indices) -> Floats:
        """Where some of the data points lie on the map."""
        return np.asarray(flattened(self.snapshot.data.points, self.plane.axes)[indices])


class _Ring(NamedTuple):
    """A ring on the map. If it is on the selected data point, it also has that point's class."""

    x: float
    y: float
    radius: int
    label: int | None = None
    is_test: bool = False


def _rings_of(content: MapContent) -> list[_Ring]:
    """A ring for each point in the marked cell, or else one for the selected point."""
    data = content.snapshot.data
    maps = content.scene.map_options
    if content.shows_model and content.marked_cell:
        indices = points_in_cell(content.snapshot, content.model, content.marked_cell)
        return [_Ring(x, y, _CELL_RING_RADIUS) for x, y in content.places(indices[:_MOST_RINGS]).tolist()]
    if len(data) == 0 and maps.probe is None:
        return []
    x, y = content.ring_at or maps.ring_in(data)
    radius = BRUSH_RADIUS if maps.tool in ("brush", "erase") else RING_RADIUS
    if content.ring_at or maps.probe:
        return [_Ring(x, y, radius)]
    index = min(maps.probe_index, len(data) - 1)
    return [_Ring(x, y, radius, int(data.labels[index]), bool(data.is_test[index]))]


class DecisionMap(ZoomablePlot):
    """A model's decisions over two features. Where it looks is the scene's `window`, which all maps share."""

    is_graph = False
    # Any deeper, the float32 grid would show rounding noise instead of the model.
    deepest_zoom = 4000
    roaming = 2000

    def __init__(self, player: Player, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._player = player
        self._tools = MapTools(self, player)
        self._is_using_a_tool = False
        self._content: MapContent | None = None
        self._network: Network | None = None
        self.regions: Regions | None = None
        self._picture = self.add(Picture(look, _SMOOTHED_SIDE))
        self._boundaries = self.add(Curve(look, look.colours.ink, 2))
        self._markers = self.add(Markers(look))
        self._markers.keep_as_picture()
        self._crosses = self.add(Crosses(look))
        self._pair_lines = self.add(Curve(look, look.colours.muted, 1.2, dashed=True))
        # For each class, the way that its logit rises, in shares of the map's width and height.
        self._slopes = NO_POINTS
        # What each layer was last made from, so that it is not made again for nothing.
        self._framed: object = None
        self._computed_for: object = None
        self._computed_network: Network | None = None
        self._marked: object = None
        self._annotated: object = None
        self._rings: list[_Ring] = []
        self._sharpening = Job(self, player.store.clock)
        self.navigated.connect(self._keep_the_window)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def plane(self) -> Plane:
        """The slice through the features that the map shows."""
        assert self._content is not None
        return self._content.plane

    def show_content(self, content: MapContent, network: Network) -> None:
        """Show a model with these weights, which may be on their way from one epoch to the next."""
        self._network = network
        if content is self._content:
            self._show_the_model(content, network)
            return
        self._content = content
        self._frame(content)
        self._show_layers()

    def _frame(self, content: MapContent) -> None:
        """Look where the scene says, or else at all the data."""
        plane = content.plane
        # These are the data as the run began, so that painting does not move the map under the brush.
        data = content.scene.experiment.data
        window = content.scene.map_options.window
        framed = (data, plane.axes, window)
        if framed == self._framed:
            return
        self._framed = framed
        with self.arranging_once():
            self.show_titles(*map_titles(data, plane.axes))
            # Measurements each have their own unit, so equal lengths would mean nothing.
            self.keep_equal_aspect(not is_measured(data))
            self.show_bounds(bounds_of(data, plane.axes))
            self.show_zoom(Bounds(*window) if window else None)

    def _keep_the_window(self, bounds: Bounds | None) -> None:
        """Write where a person has zoomed into the scene. A quick run of zooms is one undo step."""
        store = self._player.store
        maps = store.scene.map_options
        window = astuple(bounds) if bounds else None
        if all(abs(edge) <= FARTHEST_PLACE for edge in window or ()):
            maps = maps.with_window(window)
        store.edit(lambda scene: scene.with_map_options(maps), self, repeats=True)
        if self._content is not None and self._content.scene.map_options.window != window:
            # The scene has not taken this window, so the map goes back to the one that it has.
            self._framed = None
            self._frame(self._content)

    def view_changed(self) -> None:
        self._show_layers()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_layers()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._sharpening.busy:
            self._sharpening.cancel()
            self._computed_for = None

    def _show_layers(self) -> None:
        content = self._content
        if content is None or self._network is None:
            return
        self._show_the_model(content, self._network)
        self._show_the_data(content)
        self._show_the_annotations(content)
        self._show_the_ring(content)

    def _show_the_model(self, content: MapContent, network: Network) -> None:
        """Compute a coarse picture at once, and a pixel-sharp one as soon as things hold still."""
        plane = content.plane
        shading = content.shading
        playing = self._player.playing
        situation = (plane, shading, content.shows_model, self.bounds, self.area, playing)
        if situation == self._computed_for and not self._has_moved(network):
            return
        self._computed_for = situation
        self._computed_network = network
        self._picture.setVisible(content.shows_model)
        if playing or not content.shows_model:
            self._sharpening.cancel()
        if not content.shows_model:
            self._boundaries.show_points(NO_POINTS)
            self.update()
            return
        longer_side = max(self.area.width(), self.area.height())
        self._picture.smoothed_side = min(round(longer_side / 2), _SMOOTHED_SIDE)
        side = coarse_side(plane.folded(network), shading, longer_side)
        self._show_regions(finish(compute_regions(network, plane, self.bounds, (side, side), shading)))
        if not playing:
            sharp = compute_regions(network, plane, self.bounds, self._sharp_size(), shading)
            self._sharpening.start(sharp, self._show_regions, delay=_STILL_MS)

    def _has_moved(self, network: Network) -> bool:
        """Whether the regions must be computed again for these weights."""
        drawn = self._computed_network
        if drawn is None:
            return True
        if self._player.playing and not self.is_zoomed and looks_the_same(drawn, network):
            # A linear model soon settles, while the network beside it trains on. Pause makes it exact.
            return False
        return fingerprint(drawn) != fingerprint(network)

    def _sharp_size(self) -> tuple[int, int]:
        """The columns and rows of a grid with a place for each pixel."""
        density = _FIGURE_DENSITY if self.look.figure else self.devicePixelRatioF()
        columns = min(round(self.area.width() * density), _SHARPEST_SIDE)
        rows = min(round(self.area.height() * density), _SHARPEST_SIDE)
        return columns, rows

    def _show_regions(self, regions: Regions) -> None:
        assert self._content is not None
        self.regions = regions
        one_class = self._content.shading.only_class is not None
        self._picture.show_colours(region_colours(self.look, regions, one_class), regions.bounds)
        self._boundaries.show_points(regions.boundaries)
        self.viewport().update(self.area.toRect())

    def _show_the_data(self, content: MapContent) -> None:
        data = content.snapshot.data
        marked = (data, content.plane.axes)
        if marked != self._marked:
            self._marked = marked
            drawn = drawn_points(len(data))
            self._markers.show_points(content.places(drawn), data.labels[drawn], data.is_test[drawn])
            self.update()

    def _show_the_annotations(self, content: MapContent) -> None:
        """Show what the map's options add: crosses on the wrong points, and the linear model's lines."""
        snapshot = content.snapshot
        maps = content.scene.map_options
        has_crosses = content.shows_model and maps.mark_errors
        is_straight = content.model == "linear" and not snapshot.settings.features
        has_lines = content.shows_model and maps.pair_lines and is_straight
        annotated = None
        if has_crosses or has_lines:
            annotated = (has_crosses, has_lines, snapshot, content.model, content.plane, self.bounds)
        if annotated == self._annotated:
            return
        self._annotated = annotated
        wrong = NO_POINTS
        if has_crosses:
            wrong = content.places(wrong_points(snapshot, content.model, drawn_points(len(snapshot.data))))
        self._crosses.show_points(wrong)
        lines = self._slopes = NO_POINTS
        if has_lines:
            lines, self._slopes = pair_lines(snapshot, content.plane, self.bounds)
        self._pair_lines.show_points(lines)
        self.update()

    def _show_the_ring(self, content: MapContent) -> None:
        rings = _rings_of(content)
        if rings != self._rings:
            self._rings = rings
            self.update()

    def is_hidden_by_items(self, rect: QRect) -> bool:
        return self._picture.isVisible() and self.area.toRect().contains(rect)

    def paint_under(self, ink: Ink) -> None:
        if not self._picture.isVisible():
            ink.canvas.fillRect(ink.rect, self.look.colours.ground)

    def paint_over(self, ink: Ink) -> None:
        _paint_weight_vectors(ink, self._slopes)
        for ring in self._rings:
            if ring.label is not None and ink.shows(ring.x, ring.y):
                # Other points may lie in the same place, so the selected one is painted over them.
                edge = ink.canvas.stroke(self.look.colours.card, 0.8)
                ink.canvas.marker(ink.at(ring.x, ring.y), ring.label, self.look.px(10), edge, ring.is_test)
            ink.ring(ring.x, ring.y, ring.radius)
        super().paint_over(ink)

    def key_zoom_centre(self) -> QPointF:
        return self._tools.ring_pixel()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The left button uses the tool, and the others pan. Either drag is one undo step."""
        super().mousePressEvent(event)
        self._player.store.begin_drag()
        self._is_using_a_tool = event.button() == Qt.MouseButton.LeftButton
        if self._is_using_a_tool:
            self._tools.press(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_using_a_tool:
            self._tools.drag(event.position())
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_using_a_tool = False
        self._tools.release()
        self._player.store.end_drag()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROW_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._tools.step(ARROW_KEYS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._tools.enter()
        else:
            super().keyPressEvent(event)
            return
        self.show_keyboard_focus()


def _paint_weight_vectors(ink: Ink, slopes: Floats) -> None:
    """Paint an arrow for each class from the middle of the map, the way that its logit rises on screen."""
    if len(slopes) == 0:
        return
    rect = ink.rect
    per_pixel = slopes / (rect.width(), -rect.height())
    longest = float(np.hypot(per_pixel[:, 0], per_pixel[:, 1]).max())
    if not 0 < longest < math.inf:
        return
    arrows = per_pixel / longest * _LONGEST_ARROW * min(rect.width(), rect.height())
    for index, (across, down) in enumerate(arrows.tolist()):
        tip = rect.center() + QPointF(across, down)
        ink.canvas.arrow(rect.center(), tip, ink.look.classes[index], 4, outline=ink.look.colours.ink)
