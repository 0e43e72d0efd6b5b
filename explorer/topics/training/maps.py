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
from explorer.values import Index, replace

Tool = Literal["probe", "brush", "point", "move", "erase"]
# No map looks further from the origin than this.
FARTHEST_PLACE = 100 * MAX_COORDINATE


class MapOptions(RunOptions, frozen=True):
    """What the maps show and where they look. The probe is the selected point."""

    regions: Literal["soft", "hard"] = "soft"
    # The features across and up. None is the two that tell the classes apart best.
    axes: tuple[Index, Index] | None = None
    # The probe sits on a data point while it has no place of its own, and keeps that point's other features.
    probe: tuple[float, float] | None = None
    probe_index: Index = 0
    # Left, right, bottom and top; None fits the data.
    window: tuple[float, float, float, float] | None = None
    mark_errors: bool = False
    pair_lines: bool = False
    only_class: Index | None = None
    # The drawer for painting is open for as long as a tool is in hand.
    tool: Tool = "probe"
    paint_class: Index = 0

    @property
    def open_drawer(self) -> Drawer:
        return self.drawer if self.tool == "probe" else "paint"

    def opening(self, drawer: Drawer) -> Self:
        """Painting starts with the brush, and ends when its drawer closes."""
        return replace(super().opening(drawer), tool="brush" if drawer == "paint" else "probe")

    def check(self) -> None:
        places = (*(self.probe or ()), *(self.window or ()))
        consistent(all(abs(place) <= FARTHEST_PLACE for place in places), "maps")
        if self.window:
            left, right, bottom, top = self.window
            has_room = math.nextafter(left, math.inf) < right and math.nextafter(bottom, math.inf) < top
            consistent(has_room, "maps.window")

    def axes_in(self, data: SplitData) -> tuple[int, ...]:
        usable = (
            data.features > 2 and self.axes and max(self.axes) < data.features and len(set(self.axes)) == 2
        )
        return self.axes if self.axes and usable else telling_features(data)

    def plane_in(self, snapshot: Snapshot) -> Plane:
        data = snapshot.data
        return Plane(
            snapshot.encoded.encoder, self.axes_in(data), self._anchor(data) if data.features > 2 else ()
        )

    def probe_in(self, data: SplitData) -> tuple[tuple[float, ...], int | None]:
        """The probe's features, and the true class there if it is on a data point."""
        point = np.array(self._anchor(data))
        if self.probe is None and len(data):
            return tuple(point.tolist()), int(data.labels[min(self.probe_index, len(data) - 1)])
        point[list(self.axes_in(data))] = (self.probe or (0, 0))[: data.features]
        return tuple(point.tolist()), None

    def ring_in(self, data: SplitData) -> tuple[float, float]:
        """Where the probe is on the maps."""
        x, y = flattened(np.array(self.probe_in(data)[0]), self.axes_in(data)).tolist()
        return x, y

    def _anchor(self, data: SplitData) -> tuple[float, ...]:
        point = data.points[min(self.probe_index, len(data) - 1)] if len(data) else np.zeros(data.features)
        return tuple(point.tolist())


def check_drawable(experiment: Experiment) -> None:
    """Refuse an experiment that a map cannot show. There are colours for only ten classes."""
    check_class_count(experiment.data.classes)
    check_experiment(experiment)
