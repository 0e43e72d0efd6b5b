"""What each page is showing of a scene."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.runs.experiment import ModelName
from explorer.values import Value

# An index that has gone out of range, because a class or a layer was removed, means the last one.
Index = Annotated[int, Meta(ge=0, le=1_000_000)]
PHASES = 5
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0, None)


class SoftmaxView(Value, frozen=True):
    more: bool = False
    temperature: float = 1.0
    panel: Literal["basics", "overflow", "compare"] = "basics"
    plot: Literal["loss", "sweep"] = "loss"
    swept: Index = 0
    shift: Annotated[float, Meta(ge=-1e300, le=1e300)] = 0.0
    precision: Literal["float32", "float64"] = "float64"


class LossView(Value, frozen=True):
    example: Index = 0
    row: Index = 0
    edit_targets: bool = False
    plot: Literal["curve", "label"] = "curve"


class GradientView(Value, frozen=True):
    panel: Literal["ways", "descent", "pairs"] = "ways"
    rate: Annotated[float, Meta(gt=0, le=100)] = 1.0
    plot: Literal["trail", "hardmax"] = "trail"
    pair_z: Annotated[float, Meta(ge=-500, le=500)] = -5.0
    pair_y: Literal[0, 1] = 1


class MapView(Value, frozen=True):
    regions: Literal["soft", "hard", "confusion"] = "soft"
    side: Literal["loss", "worst"] = "loss"
    # The probe sits on a data point while it has no position of its own.
    probe: tuple[float, float] | None = None
    probe_index: Index = 0
    # Left, right, bottom and top; None fits the data.
    window: tuple[float, float, float, float] | None = None
    mark_errors: bool = False
    pair_lines: bool = False
    only_class: Index | None = None
    speed: Annotated[int, Meta(ge=0, lt=len(SPEEDS))] = 2
    more: bool = False
    tray: Literal["training", "data", "maps", "features", "mistakes"] = "training"
    tool: Literal["probe", "brush", "point", "move", "erase"] = "probe"
    paint_class: Index = 0


class NetworkView(Value, frozen=True):
    model: ModelName = "hidden"
    panel: Literal["diagram", "matrices", "step", "space"] = "diagram"
    # The chosen unit. Layer 0 is the first after the inputs.
    layer: Index = 0
    unit: Index = 0
    first_input: Index = 0
    enlarge: bool = False
    phase: Annotated[int, Meta(ge=0, lt=PHASES)] = 0
    morph: Annotated[float, Meta(ge=0, le=1)] = 1.0
