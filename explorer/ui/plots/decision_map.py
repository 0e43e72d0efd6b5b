"""One model's regions and boundaries under the data, with the probe."""

import math
from itertools import combinations

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent

from explorer.arrays import Indices
from explorer.data.bounds import Bounds
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE, SplitData
from explorer.runs.experiment import ModelName
from explorer.runs.inspection import fingerprint
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.scenes.scene import Scene, probe_of
from explorer.ui.drawing import CENTRE, arrow, box, pen, write
from explorer.ui.jobs import Job
from explorer.ui.language import say
from explorer.ui.player import Player
from explorer.ui.plots.ink import Ink
from explorer.ui.plots.map_tools import BRUSH_RADIUS, MapTools
from explorer.ui.plots.plot import Layer, Plot
from explorer.ui.plots.regions import Regions, Shading, compute_regions
from explorer.ui.theme import colours, look, px

MAX_DRAWN = 3000
_COARSE_WORK = 60_000_000
_SHARPEST = 900
_AXIS_NAMES = {str(name): name for real in REAL_SETS.values() for name in real.features.values()}


def drawn_points(count: int, most: int = MAX_DRAWN) -> Indices:
    """All of them, or a fixed subsample. The golden ratio keeps it from falling in step with the classes."""
    if count <= most:
        return np.arange(count)
    return np.unique((np.arange(most) * (5**0.5 - 1) / 2 % 1 * count).astype(np.intp))


def point_size(count: int) -> int:
    return px(10 if count <= 600 else 8 if count <= 1500 else 6)


def axis_titles(sample: SplitData) -> tuple[str, str]:
    x, y = (
        say(_AXIS_NAMES.get(name, name) if sample.recipe.name in REAL_SETS else name)
        for name in sample.dataset.axis_names
    )
    return x, y


class DecisionMap(Plot):
    def __init__(self, player: Player, name: str) -> None:
        super().__init__(name)
        self._player = player
        self._content: tuple[Snapshot, ModelName, Shading] | None = None
        self._computed: object = None
        self._drawn: object = None
        self._sample: SplitData | None = None
        self._message = ""
        self.regions: Regions | None = None
        self._sharpening = Job(self, player.store.clock)
        self._tools = MapTools(self, player)
        self._points = Layer(self, self._draw_points, cached=True)
        self.layers += [self._points, Layer(self, self._draw_marks)]
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def show_model(self, model: ModelName, shading: Shading, message: str = "") -> None:
        self._content, self._message = (self._player.snapshot, model, shading), message
        self.setAccessibleDescription(message)
        self.resized()

    def resized(self) -> None:
        if self._content is None:
            return
        snapshot, model, shading = self._content
        if snapshot.data is not self._sample:
            self._sample = snapshot.data
            self._points.update()
        titles = axis_titles(snapshot.data)
        scene, bounds = self._player.store.scene, self._window(self._player.store.scene)
        self.set_axes(bounds, ("", "") if titles == ("x₁", "x₂") else titles)
        function = fingerprint(snapshot.networks[model]), snapshot.encoded.encoder
        wanted = function, shading, bounds, self.area.size(), self._player.playing
        if wanted != self._computed:
            self._computed = wanted
            self._compute(snapshot, model, shading)
        drawn = self.regions, snapshot.data, snapshot.scores is None, scene.maps, scene.script, self._message
        if drawn != self._drawn:
            self._drawn = drawn
            self.redraw()

    def _window(self, scene: Scene) -> Bounds:
        if scene.maps.window:
            return Bounds(*scene.maps.window)
        # Fitted to the data as the run began, so that painting does not move the map under the brush.
        data = scene.experiment.data
        if data.recipe.name == TABLE or data.recipe.name in REAL_SETS:
            return data.bounds
        return data.bounds.with_aspect(round(self.width() / max(self.height(), 1) * 0.96, 2))

    def _compute(self, snapshot: Snapshot, model: ModelName, shading: Shading) -> None:
        """A coarse picture at once, and a pixel-sharp one as soon as things hold still."""
        network, encoder = snapshot.networks[model], snapshot.encoded.encoder
        side = min(
            max(math.isqrt(_COARSE_WORK // len(network.parameters)), 24), 100 if network.sizes[-1] < 6 else 72
        )
        self.regions = finish(compute_regions(network, encoder, self.bounds, (side, side), shading))
        self._sharpening.cancel()
        if not self._player.playing:
            ratio = 2 if look().figure else self.devicePixelRatioF()
            columns, rows = (
                min(round(length * ratio), _SHARPEST) for length in (self.area.width(), self.area.height())
            )
            self._sharpening.start(
                compute_regions(network, encoder, self.bounds, (columns, rows), shading),
                self._sharpened,
                delay=120,
            )

    def _sharpened(self, regions: Regions) -> None:
        self.regions = regions
        self.redraw()

    def hideEvent(self, event: QEvent) -> None:
        if self._sharpening.busy:
            self._sharpening.cancel()
            self._computed = None

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.resized()

    @property
    def _shows_model(self) -> bool:
        covered = self._player.store.scene.script.covered
        return (
            self._content is not None and self._content[0].data.can_train and self._content[1] not in covered
        )

    def draw(self, ink: Ink) -> None:
        if self.regions is None or not self._shows_model:
            ink.painter.fillRect(ink.rect, colours().ground)
            return
        ink.image(self.regions.image, self.regions.bounds)
        ink.lines(self.regions.boundaries, colours().ink, 2)

    def _draw_points(self, ink: Ink) -> None:
        if self._sample is not None:
            drawn = drawn_points(len(self._sample))
            ink.markers(
                self._sample.points[drawn],
                self._sample.labels[drawn],
                self._sample.is_test[drawn],
                point_size(len(drawn)),
            )

    def _draw_marks(self, ink: Ink) -> None:
        if self._content is None:
            return
        (snapshot, model, _), view, c = self._content, self._player.store.scene.maps, colours()
        if self._shows_model and view.mark_errors and snapshot.scores:
            drawn = drawn_points(len(snapshot.data))
            wrong = drawn[snapshot.scores[model].predictions[drawn] != snapshot.data.labels[drawn]]
            _draw_crosses(ink, snapshot.data, wrong)
        if self._shows_model and view.pair_lines and model == "linear" and not snapshot.settings.features:
            _draw_pair_lines(ink, snapshot)
        if len(snapshot.data) or view.probe:
            ink.ring(
                *probe_of(view, snapshot.data)[0], BRUSH_RADIUS if view.tool in ("brush", "erase") else 12
            )
        if self.hasFocus() and self._tools.by_keyboard:
            box(ink.painter, ink.rect, None, pen(c.positive, 3), 0)
        if self._message:
            banner = QRectF(ink.rect.left(), ink.rect.top(), ink.rect.width(), look().small * 6.4).adjusted(
                px(8), px(8), -px(8), 0
            )
            box(ink.painter, banner, c.card, pen(c.warning if snapshot.data.can_train else c.line, 2))
            write(
                ink.painter,
                banner.adjusted(px(10), px(4), -px(10), -px(4)),
                self._message,
                look().small,
                c.ink,
                CENTRE,
                wrap=True,
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tools.press(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._tools.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._tools.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._tools.release(event):
            self.window().contextMenuEvent(
                QContextMenuEvent(
                    QContextMenuEvent.Reason.Mouse,
                    event.position().toPoint(),
                    event.globalPosition().toPoint(),
                )
            )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so its menu waits for a release with no drag."""
        event.setAccepted(event.reason() == QContextMenuEvent.Reason.Mouse)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._tools.zoom(0.999 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._tools.key(event))


def _draw_crosses(ink: Ink, sample: SplitData, wrong: Indices) -> None:
    b = ink.bounds
    arm = px(6) * np.array([(b.right - b.left) / ink.rect.width(), (b.top - b.bottom) / ink.rect.height()])
    strokes = np.array([[-1, -1], [1, 1], [np.nan, np.nan], [-1, 1], [1, -1], [np.nan, np.nan]]) * arm
    ink.lines((sample.points[wrong][:, None] + strokes).reshape(-1, 2), colours().ink, 1.6)


def _draw_pair_lines(ink: Ink, snapshot: Snapshot) -> None:
    """Each line zᵢ = zⱼ in full, and each class's weight vector: the way its logit rises on screen."""
    b, r, centre = ink.bounds, ink.rect, ink.rect.center()
    middle = ((b.left + b.right) / 2, (b.bottom + b.top) / 2)
    z = snapshot.values_at("linear", middle)[-1]
    per_pixel = np.array([(b.right - b.left) / r.width(), (b.bottom - b.top) / r.height()])
    slopes = snapshot.networks["linear"].matrices[0][:, :2] / snapshot.encoded.encoder.scale * per_pixel
    reach = r.width() + r.height()
    for i, j in combinations(range(len(z)), 2):
        normal = slopes[i] - slopes[j]
        length = math.hypot(*normal)
        if abs(z[i] - z[j]) < length * reach:
            unit = normal / length
            foot = (centre.x(), centre.y()) - unit * (z[i] - z[j]) / length
            along = np.array([-unit[1], unit[0]]) * reach
            ink.pixel_lines(np.array([foot - along, foot + along]), colours().muted, 1.2, dashed=True)
    longest = float(np.hypot(*slopes.T).max())
    for index, slope in enumerate(slopes if 0 < longest < math.inf else []):
        tip = centre + QPointF(*(slope / longest).tolist()) * (0.35 * min(r.width(), r.height()))
        arrow(ink.painter, centre, tip, colours().ink, 5.5)
        arrow(ink.painter, centre, tip - (tip - centre) * 0.02, look().classes[index], 3.5)
