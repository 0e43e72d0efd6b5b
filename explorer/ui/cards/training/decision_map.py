"""One model's regions and boundaries under the data, with the probe."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE, SplitData
from explorer.lessons.scene import Scene
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.runs.inspection import fingerprint
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text
from explorer.topics.training.errors import points_in_cell
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.plane import bounds_of, flattened
from explorer.topics.training.readings import axis_titles, wrong_points
from explorer.topics.training.regions import Regions, Shading, compute_regions, drawn_points, pair_lines
from explorer.ui.cards.training.map_tools import BRUSH_RADIUS, MapTools
from explorer.ui.charts.ink import Ink, clear_pixmap, point_size
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.regions import regions_image
from explorer.ui.live.jobs import Job
from explorer.ui.live.player import Player
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

_COARSE_WORK = 60_000_000
_SHARPEST = 900


class DecisionMap(Plot):
    def __init__(self, player: Player, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._player = player
        self._content: tuple[Scene, Snapshot, ModelName, Shading] | None = None
        self._computed: object = None
        self._drawn: object = None
        self._points: tuple[object, QPixmap] = None, QPixmap()
        self.ring_at: tuple[float, float] | None = None
        self.regions: Regions | None = None
        self._image = QImage()
        self._sharpening = Job(self, player.store.clock)
        self._tools = MapTools(self, player)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_model(self, scene: Scene, model: ModelName, network: Network, shading: Shading) -> None:
        self._content = scene, self._player.snapshot, model, shading
        self._network = network
        self.resized()

    def resized(self) -> None:
        if self._content is None:
            return
        scene, snapshot, _, shading = self._content
        self.plane = scene.map_options.plane_in(snapshot)
        x, y, *_ = *(axis_titles(snapshot.data)[k] for k in self.plane.axes), ""
        self.set_axes(self._window(scene), ("", "") if (x, y) == ("x₁", "x₂") else (x, y))
        function = fingerprint(self._network), self.plane
        wanted = function, shading, self.bounds, self.area.size(), self._player.playing, scene.view
        if wanted != self._computed:
            self._computed = wanted
            self._compute(shading)
        drawn = snapshot.data, snapshot.scores is None, scene.map_options, scene.cover, self.ring_at
        if drawn != self._drawn:
            self._drawn = drawn
            self.update()

    def _window(self, scene: Scene) -> Bounds:
        if window := scene.map_options.window:
            return Bounds(*window)
        # Fitted to the data as the run began, so that painting does not move the map under the brush.
        data = scene.experiment.data
        bounds = bounds_of(data, self.plane.axes)
        if data.recipe.name == TABLE or data.recipe.name in REAL_SETS:
            return bounds
        return bounds.with_aspect(round(self.width() / max(self.height(), 1) * 0.96, 2))

    def _compute(self, shading: Shading) -> None:
        """A coarse picture at once, and a pixel-sharp one as soon as things hold still."""
        network, plane = self._network, self.plane
        finest = 100 if network.sizes[-1] < 6 else 72
        side = min(max(math.isqrt(_COARSE_WORK // len(plane.folded(network).parameters)), 24), finest)
        self._show_regions(finish(compute_regions(network, plane, self.bounds, (side, side), shading)))
        self._sharpening.cancel()
        if not self._player.playing:
            ratio = 2 if self.look.figure else self.devicePixelRatioF()
            columns, rows = (
                min(round(n * ratio), _SHARPEST) for n in (self.area.width(), self.area.height())
            )
            sharp = compute_regions(network, plane, self.bounds, (columns, rows), shading)
            self._sharpening.start(sharp, self._show_regions, delay=120)

    def _show_regions(self, regions: Regions) -> None:
        one_class = self._content is not None and self._content[3].only_class is not None
        self.regions, self._image = regions, regions_image(self.look, regions, one_class)
        self.update()

    def hideEvent(self, event: QEvent) -> None:
        if self._sharpening.busy:
            self._sharpening.cancel()
            self._computed = None

    def showEvent(self, event: QEvent) -> None:
        self.resized()

    def draw(self, ink: Ink) -> None:
        if self._content is None or self.regions is None:
            return
        (scene, snapshot, model, _), c = self._content, self.look.colours
        maps, known = (
            scene.map_options,
            snapshot.data.can_train and not scene.cover.hides(MODEL_READOUTS[model]),
        )
        if known:
            ink.image(self._image, self.regions.bounds)
            ink.lines(self.regions.boundaries, c.ink, 2)
        else:
            ink.canvas.fillRect(ink.rect, c.ground)
        self._draw_points(ink, snapshot.data)
        if known and maps.mark_errors:
            _draw_crosses(ink, self.places(wrong_points(snapshot, model, drawn_points(len(snapshot.data)))))
        if known and maps.pair_lines and model == "linear" and not snapshot.settings.features:
            _draw_pair_lines(ink, *pair_lines(snapshot, self.plane, ink.bounds))
        if known and maps.marked_cell and scene.view == "errors":
            for x, y in self.places(points_in_cell(snapshot, model, maps.marked_cell)[:500]).tolist():
                ink.ring(x, y, 9)
        elif len(snapshot.data) or maps.probe:
            if not self.ring_at and (label := maps.probe_in(snapshot.data)[1]) is not None:
                # In a slice, other points may lie in the same place.
                place, is_test = (
                    np.array([maps.ring_in(snapshot.data)]),
                    snapshot.data.is_test[maps.probe_index :][:1],
                )
                ink.markers(place, [label], [is_test.any()], self.look.px(10))
            ink.ring(
                *(self.ring_at or maps.ring_in(snapshot.data)),
                BRUSH_RADIUS if maps.tool in ("brush", "erase") else 12,
            )
        if self.hasFocus() and self._tools.by_keyboard:
            ink.canvas.focus_ring(ink.rect, 0)

    def _draw_points(self, ink: Ink, data: SplitData) -> None:
        """They change far less often than the regions, so on screen they are kept as a picture."""
        wanted = data, self.plane.axes, self.bounds, self.area, self.devicePixelRatioF()
        if self.look.figure:
            self._mark(ink, data)
            return
        if wanted != self._points[0]:
            self._points = wanted, clear_pixmap(self.width(), self.height(), self.devicePixelRatioF())
            with Canvas(self._points[1], self.look) as canvas:
                self._mark(Ink(canvas, self.bounds, self.area), data)
        ink.canvas.drawPixmap(0, 0, self._points[1])

    def _mark(self, ink: Ink, data: SplitData) -> None:
        drawn = drawn_points(len(data))
        ink.markers(
            self.places(drawn), data.labels[drawn], data.is_test[drawn], point_size(ink.look, len(drawn))
        )

    def places(self, points: Indices) -> Floats:
        assert self._content is not None
        return np.asarray(flattened(self._content[1].data.points, self.plane.axes)[points])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tools.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._tools.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._tools.release(event):
            menu = QContextMenuEvent(
                QContextMenuEvent.Reason.Other, event.position().toPoint(), event.globalPosition().toPoint()
            )
            QApplication.sendEvent(self, menu)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so its menu waits for a release with no drag."""
        event.setAccepted(event.reason() == QContextMenuEvent.Reason.Mouse)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._tools.scroll(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._tools.zoom(1 / max(1 + event.value(), 0.1), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._tools.key(event))


def _draw_crosses(ink: Ink, points: Floats) -> None:
    strokes = np.array(
        [[-1, -1], [1, 1], [np.nan, np.nan], [-1, 1], [1, -1], [np.nan, np.nan]]
    ) * ink.look.px(6)
    ink.pixel_lines((ink.pixels(points)[:, None] + strokes).reshape(-1, 2), ink.look.colours.ink, 1.6)


def _draw_pair_lines(ink: Ink, lines: Floats, slopes: Floats) -> None:
    """With each class's weight vector: the way its logit rises on screen."""
    look, rect, centre = ink.look, ink.rect, ink.rect.center()
    ink.lines(lines, look.colours.muted, 1.2, dashed=True)
    per_pixel = slopes / (rect.width(), -rect.height())
    longest = float(np.hypot(*per_pixel.T).max())
    for index, slope in enumerate(per_pixel if 0 < longest < math.inf else []):
        tip = centre + QPointF(*(slope / longest).tolist()) * (0.35 * min(rect.width(), rect.height()))
        ink.canvas.arrow(centre, tip, look.classes[index], 4, outline=look.colours.ink)
