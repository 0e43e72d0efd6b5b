"""What the mouse and the keys do on a map: probe, paint, pan and zoom."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from explorer.arrays import Floats
from explorer.limits import MAX_COORDINATE
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, Stroke
from explorer.topics.training.edits import with_stroke
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.plane import flattened
from explorer.ui.charts.ink import to_pixels
from explorer.ui.charts.plot import Plot
from explorer.ui.live.player import Player
from explorer.ui.widgets.editable_table import MOVES
from explorer.values import replace

BRUSH_RADIUS = 24
_SNAP = 9
_KEY_STEP = 12


class MapTools:
    def __init__(self, plot: Plot, player: Player) -> None:
        self._plot, self._player, self._store = plot, player, player.store
        self._pressed = self._last = QPointF()
        self._button = Qt.MouseButton.NoButton
        self._held: int | None = None
        self.by_keyboard = True

    def press(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()
        self._button, self.by_keyboard, self._held = event.button(), False, None
        self._store.begin_drag()
        if self._button == Qt.MouseButton.LeftButton:
            self._use(event.position(), starting=True)

    def move(self, event: QMouseEvent) -> None:
        if self._button == Qt.MouseButton.LeftButton:
            spraying = self._tool == "brush"
            if spraying and (event.position() - self._last).manhattanLength() < self._plot.look.px(10):
                return
            self._use(event.position(), starting=False)
        elif self._button != Qt.MouseButton.NoButton:
            self._pan(self._last - event.position())
        self._last = event.position()

    def release(self, event: QMouseEvent) -> bool:
        """True for a right click that was no drag."""
        self._button, self._held = Qt.MouseButton.NoButton, None
        self._store.end_drag()
        return (
            event.button() == Qt.MouseButton.RightButton
            and (event.position() - self._pressed).manhattanLength() < 4
        )

    def key(self, event: QKeyEvent) -> bool:
        self.by_keyboard = True
        area = self._plot.area
        x, y = self._pixels(np.array(self._maps.ring_in(self._player.snapshot.data))).tolist()
        probe = QPointF(x, y) if area.contains(x, y) else area.center()
        if event.key() in MOVES:
            step = QPointF(*reversed(MOVES[event.key()])) * self._plot.look.px(_KEY_STEP)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._pan(step * 3)
            elif self._held is not None:
                self._use(probe + step, starting=False)
            else:
                self._show(replace(self._maps, probe=self._point(probe + step)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._held is None:
                self._use(probe, starting=True, reach=4 * _SNAP)
            else:
                self._held = None
        elif event.text() in ("+", "=", "-"):
            self.zoom(1.25 if event.text() == "-" else 0.8, probe)
        elif event.text() == "0":
            self._show(replace(self._maps, window=None))
        else:
            return False
        return True

    def scroll(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad, whose scrolling has phases, move the map."""
        is_pinch = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.phase() == Qt.ScrollPhase.NoScrollPhase or is_pinch:
            self.zoom(0.999 ** event.angleDelta().y(), event.position())
        elif not event.pixelDelta().isNull():
            self._pan(-QPointF(event.pixelDelta()))

    def zoom(self, factor: float, about: QPointF) -> None:
        area = self._plot.area
        self._look_at(
            about + (area.bottomLeft() - about) * factor, about + (area.topRight() - about) * factor
        )

    def _pan(self, by: QPointF) -> None:
        self._look_at(self._plot.area.bottomLeft() + by, self._plot.area.topRight() + by)

    def _look_at(self, bottom_left: QPointF, top_right: QPointF) -> None:
        (left, bottom), (right, top) = self._point(bottom_left, False), self._point(top_right, False)
        spans = np.array([right - left, top - bottom])
        # Beyond these, float32 grids would show rounding noise instead of the model.
        relative = (
            spans
            / self._player.snapshot.encoded.encoder.scale[
                list(self._maps.axes_in(self._player.snapshot.data))
            ]
        )
        if ((relative > 1e-3) & (relative < 1e4) & (spans > 1e-13 * np.abs([left, bottom]))).all():
            self._show(replace(self._maps, window=(left, right, bottom, top)))

    def _show(self, maps: MapOptions) -> None:
        """A run of such changes, by the wheel or the keys, is one undo step."""
        self._store.edit(lambda scene: scene.with_map_options(maps), self._plot, repeats=True)

    @property
    def _maps(self) -> MapOptions:
        return self._store.scene.map_options

    @property
    def _tool(self) -> str:
        can_paint = self._store.scene.topic.edits_points and self._player.snapshot.data.features == 2
        return self._maps.tool if can_paint else "probe"

    def _point(self, pixel: QPointF, inside: bool = True) -> tuple[float, float]:
        b, r = self._plot.bounds, self._plot.area
        shares = np.array([(pixel.x() - r.left()) / r.width(), (r.bottom() - pixel.y()) / r.height()])
        point = (b.left, b.bottom) + (shares.clip(0, 1) if inside else shares) * (
            b.right - b.left,
            b.top - b.bottom,
        )
        x, y = point.clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
        return x, y

    def _pixels(self, points: Floats) -> Floats:
        return to_pixels(points, self._plot.bounds, self._plot.area)

    def _use(self, pixel: QPointF, starting: bool, reach: int = _SNAP) -> None:
        scene, data, point = self._store.scene, self._player.snapshot.data, self._point(pixel)
        distances = np.hypot(
            *(self._pixels(flattened(data.points, self._maps.axes_in(data))) - (pixel.x(), pixel.y())).T
        )
        nearest = (
            int(distances.argmin()) if len(data) and distances.min() <= self._plot.look.px(reach) else None
        )
        epoch, label = scene.experiment.epoch, min(scene.map_options.paint_class, data.classes - 1)
        stroke: Stroke | None = None
        match self._tool:
            case "probe" if nearest is not None:
                self._show(replace(self._maps, probe=None, probe_index=nearest))
                return
            case "point" if starting:
                stroke = AddPoints(epoch, (point,), label)
            case "brush":
                spray = np.random.default_rng(len(data)).normal(
                    0, self._plot.look.px(BRUSH_RADIUS) / 2.2, (3, 2)
                )
                stroke = AddPoints(
                    epoch, tuple(self._point(pixel + QPointF(*offset)) for offset in spray.tolist()), label
                )
            case "erase" if len(erased := np.flatnonzero(distances <= self._plot.look.px(BRUSH_RADIUS))):
                stroke = RemovePoints(epoch, tuple(erased.tolist()))
            case "move":
                self._held = nearest if starting else self._held
                if not starting and self._held is not None and self._held < len(data):
                    stroke = MovePoint(epoch, self._held, point)
        probed = scene.with_map_options(replace(self._maps, probe=point))
        if stroke is None:
            self._store.edit(lambda _: probed, self._plot)
        else:
            paint = partial(with_stroke, stroke=stroke, points_so_far=len(data))
            self._store.edit(lambda _: probed.with_run_edited(paint), self._plot)
