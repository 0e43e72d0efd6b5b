"""The experiment that the Boundaries and Network pages share, and how its maps are shown."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from explorer.checks import consistent, require
from explorer.data.split import SplitData
from explorer.limits import MAX_COORDINATE
from explorer.messages import Message
from explorer.runs.experiment import Experiment, ModelName
from explorer.runs.validation import check_experiment
from explorer.topics.classes import check_class_count
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Readout
from explorer.values import Index, Value

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0, None)
Tool = Literal["probe", "brush", "point", "move", "erase"]
Drawer = Literal["", "data", "paint", "show", "settings"]
CurvesOf = Literal["both", "linear", "hidden"]


class MapOptions(Value, frozen=True):
    regions: Literal["soft", "hard"] = "soft"
    # The probe sits on a data point while it has no position of its own.
    probe: tuple[float, float] | None = None
    probe_index: Index = 0
    # Left, right, bottom and top; None fits the data.
    window: tuple[float, float, float, float] | None = None
    mark_errors: bool = False
    pair_lines: bool = False
    only_class: Index | None = None
    speed: Annotated[int, Meta(ge=0, lt=len(SPEEDS))] = 2
    # The drawer for painting is open for as long as a tool is in hand.
    drawer: Literal["", "data", "show", "settings"] = ""
    curves_of: CurvesOf = "both"
    log_axis: bool = False
    # Whose errors are listed, and which cell of its confusion matrix is marked on the map.
    inspected: ModelName = "hidden"
    marked_cell: tuple[Index, Index] | None = None
    tool: Tool = "probe"
    paint_class: Index = 0

    @property
    def open_drawer(self) -> Drawer:
        return self.drawer if self.tool == "probe" else "paint"

    @property
    def curves_model(self) -> ModelName:
        """The one whose best epoch is marked."""
        return "linear" if self.curves_of == "linear" else "hidden"

    def check(self) -> None:
        places = (*(self.probe or ()), *(self.window or ()))
        consistent(all(abs(place) <= 100 * MAX_COORDINATE for place in places), "maps")
        if self.window:
            left, right, bottom, top = self.window
            has_room = math.nextafter(left, math.inf) < right and math.nextafter(bottom, math.inf) < top
            consistent(has_room, "maps.window")

    def probe_in(self, data: SplitData) -> tuple[tuple[float, float], int | None]:
        """Where the probe is, and the true class there if it is on a data point."""
        if self.probe is not None or len(data) == 0:
            return self.probe or (0.0, 0.0), None
        index = min(self.probe_index, len(data) - 1)
        x, y = data.points[index].tolist()
        return (x, y), int(data.labels[index])


def _check_drawable(experiment: Experiment) -> None:
    """A run takes any data. These limits are those of the maps."""
    check_class_count(experiment.data.classes)
    require(experiment.data.features == 2, "points", experiment.data.points.shape, Message("of shape (m, 2)"))
    check_experiment(experiment)


EXPERIMENT = StateKey("experiment", Experiment, _check_drawable)
MAPS = StateKey("maps", MapOptions, MapOptions.check)


def same_experiment(states: States, example: States) -> bool:
    now, start = states[EXPERIMENT], example[EXPERIMENT]
    return (now.data, now.settings, now.events) == (start.data, start.settings, ())


MODEL_READOUTS: dict[ModelName, Readout] = {
    "linear": Readout("linear", Message("Linear")),
    "hidden": Readout("hidden", Message("Hidden layer")),
}
