"""The options of a run whose points lie on a map."""

import math
from typing import Literal, Self

import numpy as np

from explorer.checks import consistent
from explorer.data.split import SplitData
from explorer.limits import MAX_COORDINATE
from explorer.runs.experiment import Experiment
from explorer.runs.snapshot import Snapshot
from explorer.runs.validation import check_experiment
from explorer.topics.classes import check_class_count
from explorer.topics.training.options import Drawer, RunOptions
from explorer.topics.training.plane import Plane, flattened, telling_features
from explorer.values import Index, Value, replace

PaintingTool = Literal["brush", "point", "move", "erase"]
Tool = Literal["probe"] | PaintingTool
# The features across and up. None is the two that tell the classes apart best.
Axes = tuple[Index, Index] | None
# Left, right, bottom and top.
Window = tuple[float, float, float, float]
# No map looks further from the origin than this.
FARTHEST_PLACE = 100 * MAX_COORDINATE


class Selection(Value, frozen=True, omit_defaults=True):
    """The selected point: a data point, or a place on the maps that keeps that point's other features."""

    index: Index = 0
    place: tuple[float, float] | None = None
    # A place holds only for the axes that it was chosen on.
    axes: Axes = None


class Zoom(Value, frozen=True, omit_defaults=True):
    """The part of the plane that the maps show. It holds only for the axes that it was chosen on."""

    window: Window
    axes: Axes = None


class MapOptions(RunOptions, frozen=True):
    """What the maps show and where they look. The probe is the selected point."""

    regions: Literal["soft", "hard"] = "soft"
    axes: Axes = None
    selection: Selection = Selection()
    zoom: Zoom | None = None
    mark_errors: bool = False
    pair_lines: bool = False
    only_class: Index | None = None
    # The tool that is chosen in the drawer for painting.
    painting_tool: PaintingTool = "brush"
    paint_class: Index = 0

    @property
    def probe(self) -> tuple[float, float] | None:
        """The probe's own place on the maps. None while it sits on a data point."""
        return self.selection.place if self.selection.axes == self.axes else None

    @property
    def probe_index(self) -> int:
        """The data point that the probe sits on, or last sat on."""
        return self.selection.index

    @property
    def window(self) -> Window | None:
        """What the maps show. None fits the data."""
        if self.zoom and self.zoom.axes == self.axes:
            return self.zoom.window
        return None

    @property
    def tool(self) -> Tool:
        """What a click on a map does. It paints only while the drawer for painting is open."""
        return self.painting_tool if self.drawer == "paint" else "probe"

    def with_probe_at(self, place: tuple[float, float]) -> Self:
        return replace(self, selection=Selection(self.probe_index, place, self.axes))

    def with_probe_on(self, index: int) -> Self:
        return replace(self, selection=Selection(index))

    def with_window(self, window: Window | None) -> Self:
        return replace(self, zoom=None if window is None else Zoom(window, self.axes))

    def opening(self, drawer: Drawer) -> Self:
        """These options with another drawer open. Painting always starts with the brush."""
        return replace(self, drawer=drawer, painting_tool="brush")

    def check(self) -> None:
        """Refuse a selected place or a window that no map could show."""
        window = self.zoom.window if self.zoom else ()
        places = (*(self.selection.place or ()), *window)
        consistent(all(abs(place) <= FARTHEST_PLACE for place in places), "maps")
        if window:
            left, right, bottom, top = window
            has_room = math.nextafter(left, math.inf) < right and math.nextafter(bottom, math.inf) < top
            consistent(has_room, "maps.zoom")

    def axes_in(self, data: SplitData) -> tuple[int, ...]:
        """The indices of the features across and up: the chosen ones, if these data have them."""
        if self.axes is None or data.features <= 2:
            return telling_features(data)
        across, up = self.axes
        if across == up or max(across, up) >= data.features:
            return telling_features(data)
        return self.axes

    def plane_in(self, snapshot: Snapshot) -> Plane:
        """The plane that the maps show. Any further features are held at the probe's values."""
        data = snapshot.data
        held = self._anchor(data) if data.features > 2 else ()
        return Plane(snapshot.encoded.encoder, self.axes_in(data), held)

    def probe_in(self, data: SplitData) -> tuple[tuple[float, ...], int | None]:
        """The probe's features, and the true class there if it is on a data point."""
        if self.probe is None and len(data):
            return self._anchor(data), int(data.labels[self._anchor_index(data)])
        point = list(self._anchor(data))
        for axis, value in zip(self.axes_in(data), self.probe or (0, 0), strict=False):
            point[axis] = float(value)
        return tuple(point), None

    def ring_in(self, data: SplitData) -> tuple[float, float]:
        """Where the probe is on the maps."""
        point, _ = self.probe_in(data)
        x, y = flattened(np.array(point), self.axes_in(data)).tolist()
        return x, y

    def _anchor(self, data: SplitData) -> tuple[float, ...]:
        """The features of the data point that the probe is on, or was on last."""
        if len(data) == 0:
            return (0.0,) * data.features
        return tuple(data.points[self._anchor_index(data)].tolist())

    def _anchor_index(self, data: SplitData) -> int:
        return min(self.probe_index, len(data) - 1)


def check_drawable(experiment: Experiment) -> None:
    """Refuse an experiment that a map cannot show. There are colours for only ten classes."""
    check_class_count(experiment.data.classes)
    check_experiment(experiment)
