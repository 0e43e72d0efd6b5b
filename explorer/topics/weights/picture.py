"""The reading behind a map of arrows, which both Arrows and One update show."""

from explorer.arrays import Flags, Floats, Indices
from explorer.topics.classes import Classes
from explorer.topics.weights.linear import Point
from explorer.values import Record


class Input(Record, frozen=True):
    """A point x that can be dragged. An example also has a true class."""

    point: Point
    label: int | None = None


class Cloud(Record, frozen=True, eq=False):
    """Data points that stay where they are: an m×2 array, their classes, and which are circled as wrong."""

    points: Floats
    labels: Indices
    is_circled: Flags


class ArrowPicture(Record, frozen=True, eq=False):
    """A linear model on the plane of its inputs: an arrow for each class, and the regions that they make."""

    classes: Classes
    # The K×3 matrix [W b].
    model: Floats
    # For each class, minus the gradient of its weights. It is None while a lesson covers the gradient.
    pulls: Floats | None
    inputs: tuple[Input, ...]
    chosen_class: int
    shows_regions: bool
    cloud: Cloud | None = None
    # The two classes whose boundary is explained.
    chosen_boundary: tuple[int, int] | None = None
    # How many times their own length the pulls are drawn.
    pull_scale: float = 1
