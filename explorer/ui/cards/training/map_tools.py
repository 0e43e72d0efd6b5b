"""What the left mouse button, the arrows and Enter do on a map: select a point, or paint."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from explorer.arrays import Floats
from explorer.limits import MAX_COORDINATE
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, Stroke
from explorer.topics.training.edits import with_stroke
from explorer.topics.training.maps import MapOptions, Tool
from explorer.topics.training.plane import flattened
from explorer.ui.charts.ink import to_pixels
from explorer.ui.charts.plot import Plot
from explorer.ui.live.player import Player

# These lengths are in pixels.
BRUSH_RADIUS = 24
_SPRAY_SPREAD = BRUSH_RADIUS / 2.2
_BETWEEN_SPRAYS = 10
_KEY_STEP = 12
# How near a data point must be to be chosen. The keys cannot aim as well as the mouse.
_MOUSE_REACH = 9
_KEY_REACH = 36
_POINTS_IN_A_SPRAY = 3


class MapTools:
    """Turns presses and moves on a map into edits, according to the tool that is in hand."""

    def __init__(self, plot: Plot, player: Player) -> None:
        self._plot = plot
        self._player = player
        self._store = player.store
        self._last_used_at = QPointF()
        # The index of the data point that the tool Move has picked up.
        self._held: int | None = None

    def press(self, pixel: QPointF) -> None:
        self._held = None
        self._start(pixel, _MOUSE_REACH)

    def drag(self, pixel: QPointF) -> None:
        distance = (pixel - self._last_used_at).manhattanLength()
        if self._tool != "brush" or distance >= self._plot.look.px(_BETWEEN_SPRAYS):
            self._continue(pixel)

    def release(self) -> None:
        self._held = None

    def step(self, direction: QPointF) -> None:
        """Move the ring a little, with any point that it holds."""
        pixel = self.ring_pixel() + direction * self._plot.look.px(_KEY_STEP)
        if self._held is None:
            self._show(self._maps.with_probe_at(self._point(pixel)))
        else:
            self._continue(pixel)

    def enter(self) -> None:
        """Use the tool at the ring, or put down the point that it holds."""
        if self._held is None:
            self._start(self.ring_pixel(), _KEY_REACH)
        else:
            self._held = None

    def ring_pixel(self) -> QPointF:
        """Where the ring is, or the middle of the map if the ring is out of view."""
        area = self._plot.area
        x, y = to_pixels(self._maps.ring_in(self._player.snapshot.data), self._plot.bounds, area).tolist()
        return QPointF(x, y) if area.contains(x, y) else area.center()

    @property
    def _maps(self) -> MapOptions:
        return self._store.scene.map_options

    @property
    def _tool(self) -> Tool:
        can_paint = self._store.scene.topic.edits_points and self._player.snapshot.data.features == 2
        return self._maps.tool if can_paint else "probe"

    def _start(self, pixel: QPointF, reach: int) -> None:
        """Begin to use the tool at a pixel."""
        match self._tool:
            case "probe":
                self._select(pixel, reach)
            case "point":
                self._paint(pixel, self._adding([pixel]))
            case "move":
                self._held = self._nearest(pixel, reach)
                self._paint(pixel, None)
            case _:
                self._continue(pixel)

    def _continue(self, pixel: QPointF) -> None:
        """Go on using the tool, at another pixel."""
        match self._tool:
            case "probe":
                self._select(pixel, _MOUSE_REACH)
            case "point":
                self._paint(pixel, None)
            case "move":
                self._paint(pixel, self._moving(pixel))
            case "brush":
                self._paint(pixel, self._adding(self._spray(pixel)))
            case "erase":
                self._paint(pixel, self._erasing(pixel))

    def _select(self, pixel: QPointF, reach: int) -> None:
        """Put the ring on the data point that is within reach, or else on the pixel itself."""
        nearest = self._nearest(pixel, reach)
        if nearest is None:
            self._paint(pixel, None)
        else:
            self._show(self._maps.with_probe_on(nearest))

    def _spray(self, pixel: QPointF) -> list[QPointF]:
        rng = np.random.default_rng(len(self._player.snapshot.data))
        offsets = rng.normal(0, _SPRAY_SPREAD * self._plot.look.scale, (_POINTS_IN_A_SPRAY, 2))
        return [pixel + QPointF(across, down) for across, down in offsets.tolist()]

    def _adding(self, pixels: list[QPointF]) -> Stroke:
        label = min(self._maps.paint_class, self._player.snapshot.data.classes - 1)
        return AddPoints(self._store.scene.experiment.epoch, tuple(map(self._point, pixels)), label)

    def _erasing(self, pixel: QPointF) -> Stroke | None:
        erased = np.flatnonzero(self._distances(pixel) <= self._plot.look.px(BRUSH_RADIUS))
        if len(erased) == 0:
            return None
        return RemovePoints(self._store.scene.experiment.epoch, tuple(erased.tolist()), keeps_halves=True)

    def _moving(self, pixel: QPointF) -> Stroke | None:
        if self._held is None or self._held >= len(self._player.snapshot.data):
            return None
        return MovePoint(self._store.scene.experiment.epoch, self._held, self._point(pixel))

    def _paint(self, pixel: QPointF, stroke: Stroke | None) -> None:
        """Move the ring to a pixel, and make the stroke if there is one."""
        self._last_used_at = pixel
        probed = self._store.scene.with_map_options(self._maps.with_probe_at(self._point(pixel)))
        if stroke is None:
            self._store.edit(lambda _: probed, self._plot)
        else:
            painting = partial(with_stroke, stroke=stroke, points_so_far=len(self._player.snapshot.data))
            self._store.edit(lambda _: probed.with_run_edited(painting), self._plot)

    def _show(self, maps: MapOptions) -> None:
        """Change the maps' options. A quick run of such changes is one undo step."""
        self._store.edit(lambda scene: scene.with_map_options(maps), self._plot, repeats=True)

    def _point(self, pixel: QPointF) -> tuple[float, float]:
        """The point at a pixel, in data units. A pixel outside the map counts as on its edge."""
        bounds = self._plot.bounds
        point = np.clip(self._plot.point_at(pixel), (bounds.left, bounds.bottom), (bounds.right, bounds.top))
        x, y = point.clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
        return x, y

    def _nearest(self, pixel: QPointF, reach: int) -> int | None:
        """The index of the nearest data point, if one is within reach."""
        distances = self._distances(pixel)
        if len(distances) == 0 or distances.min() > self._plot.look.px(reach):
            return None
        return int(distances.argmin())

    def _distances(self, pixel: QPointF) -> Floats:
        """How many pixels each data point is from this one."""
        data = self._player.snapshot.data
        places = flattened(data.points, self._maps.axes_in(data))
        offsets = to_pixels(places, self._plot.bounds, self._plot.area) - (pixel.x(), pixel.y())
        return np.asarray(np.hypot(offsets[:, 0], offsets[:, 1]))
