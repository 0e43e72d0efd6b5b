"""The first hidden layer over the map: each unit's sum and line, and how the units add up.

A unit computes the sum s = w·x + b, and then h = f(s). Its line is where s = 0.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from explorer.arrays import Floats, finite
from explorer.data.bounds import Bounds
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.network import Network
from explorer.runs.inspection import layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.topics.network.folds.edits import Entry
from explorer.topics.remembered import remembered
from explorer.topics.training.contours import zero_lines
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.plane import Plane, bounds_of
from explorer.topics.training.readings import is_measured
from explorer.topics.training.regions import grid_inputs
from explorer.values import Record

# A place in a unit's picture, from (0, 0) at its bottom left to (1, 1) at its top right.
Spot = tuple[float, float]
# How many places along each side of a grid are enough to draw a ramp, or a line that is curved.
GRID_SIDE = 41
_SECTION_PLACES = 121


class Section(Record, frozen=True, eq=False):
    """The network along one level line of the map."""

    x: Floats
    # How far the raised class's logit is above the best of the others. The boundary is where this is 0.
    lead: Floats
    # A row for each unit, with its term in that lead. None where the lead is not simply their sum.
    ramps: Floats | None


@dataclass(frozen=True, eq=False)
class FirstLayer:
    """The first hidden layer of a snapshot's network, which must have one, as the maps show it."""

    snapshot: Snapshot
    maps: MapOptions

    @property
    def count(self) -> int:
        return self.snapshot.with_all_units.sizes[1]

    @property
    def activation(self) -> str:
        return self.snapshot.settings.activation

    @property
    def feeds_the_logits(self) -> bool:
        """Whether it is the only hidden layer."""
        return len(self.snapshot.settings.hidden) == 1

    @property
    def has_straight_lines(self) -> bool:
        """Whether the units' lines are straight. Extra inputs, such as x₁², curve them."""
        return not self.snapshot.settings.features

    @property
    def can_turn(self) -> bool:
        return self.has_straight_lines and len(self.plane.axes) == 2

    @cached_property
    def units_off(self) -> tuple[int, ...]:
        return self.snapshot.experiment.units_off_at(self.snapshot.epoch)

    @cached_property
    def plane(self) -> Plane:
        return self.maps.plane_in(self.snapshot)

    @cached_property
    def bounds(self) -> Bounds:
        """What each unit's square picture shows."""
        data = self.snapshot.experiment.data
        bounds = bounds_of(data, self.plane.axes)
        return bounds if is_measured(data) else bounds.with_aspect(1)

    @cached_property
    def point(self) -> tuple[float, ...]:
        """The features of the selected point."""
        return self.maps.probe_in(self.snapshot.data)[0]

    @cached_property
    def place(self) -> tuple[float, float]:
        """Where the selected point is on the maps."""
        return self.maps.ring_in(self.snapshot.data)

    @cached_property
    def raised_class(self) -> int:
        """The class whose logit is added up: the second of two, or else that of the selected data point."""
        data = self.snapshot.data
        if data.classes == 2 or len(data) == 0:
            return 1
        return int(data.labels[min(self.maps.probe_index, len(data) - 1)])

    @cached_property
    def output_row(self) -> Floats:
        """Each unit's weight in the raised class's logit, and then the bias.

        With two classes only the difference of the logits matters, so these are differences too.
        """
        matrix = self.snapshot.with_all_units.matrices[1]
        if len(matrix) == 2:
            return np.asarray(matrix[1] - matrix[0])
        return np.asarray(matrix[self.raised_class])

    @cached_property
    def sums(self) -> Floats:
        """Each unit's s at the selected point."""
        return self._sums_for(self.snapshot.with_all_units.matrices[0], np.array([self.point]))

    @cached_property
    def activations(self) -> Floats:
        """Each unit's h at the selected point. One that is off gives 0."""
        h = np.array(ACTIVATIONS[self.activation].function(self.sums))
        h[list(self.units_off)] = 0
        return h

    @property
    def total(self) -> float:
        """The weighted sum of the activations at the selected point, with the bias."""
        return float(self.output_row[:-1] @ self.activations + self.output_row[-1])

    def sums_over(self, network: Network, bounds: Bounds, side: int, units: list[int]) -> Floats:
        """For each of some units of a network, a square grid of its s, from the bottom row up."""
        W, b = self.plane.folded(network).layers[0]
        with np.errstate(all="ignore"):
            sums = W[units] @ grid_inputs(self.plane, bounds, side, side) + b[units]
        return finite(sums).reshape(len(units), side, side)

    def lines_over(self, network: Network, bounds: Bounds, units: list[int]) -> list[list[Floats]]:
        """For each of some units, the pieces of its line, as spots in a picture of this rectangle."""
        # The four corners are enough to place a straight line exactly.
        side = 2 if self.has_straight_lines else GRID_SIDE
        return [self.line_in(sums) for sums in self.sums_over(network, bounds, side, units)]

    def line_in(self, sums: Floats) -> list[Floats]:
        """The pieces of a unit's line, as spots in the picture that a grid of its s covers."""
        if self.has_straight_lines:
            return _straight_line(sums.item(0, 0), sums.item(0, -1), sums.item(-1, 0), sums.item(-1, -1))
        return _pieces(zero_lines(sums[None]))

    def section(self, network: Network, bounds: Bounds) -> Section:
        """A network's values across a rectangle, at the height of the selected point."""
        x, inputs = _level_line(self.plane, bounds, self.place[1])
        h, z = finish(layer_values(self.plane.folded(network), inputs, [1, -1]))
        logits = z.astype(float)
        lead = logits[self.raised_class] - np.delete(logits, self.raised_class, axis=0).max(axis=0)
        if not (self.feeds_the_logits and len(logits) == 2):
            return Section(x, lead, None)
        W, _ = network.layers[1]
        return Section(x, lead, (W[1] - W[0])[:, None] * h)

    # What dragging does to the weights

    def moved(self, unit: int, spot: Spot) -> list[Entry]:
        """The bias that puts a unit's line through a spot. Its direction and its steepness stay."""
        row = self.snapshot.with_all_units.matrices[0][unit]
        return [self._bias_through(unit, row, spot)]

    def turned(self, unit: int, pivot: Spot, uphill: Spot) -> list[Entry]:
        """The weights that put a unit's line through `pivot`, with its ramp as steep and rising `uphill`."""
        row = self.snapshot.with_all_units.matrices[0][unit].copy()
        axes = list(self.plane.axes)
        direction = np.array(uphill) / self._spans * self.plane.encoder.scale[axes]
        if not direction.any():
            return []
        row[axes] = direction * np.hypot(*row[axes]) / np.hypot(*direction)
        weights = [Entry(0, unit, feature, float(row[feature])) for feature in axes]
        return [*weights, self._bias_through(unit, row, pivot)]

    def weighted(self, unit: int, weight: float) -> list[Entry]:
        """The entry that makes this the unit's number in `output_row`."""
        old = self.snapshot.with_all_units.matrices[1][self.raised_class, unit]
        return [Entry(1, self.raised_class, unit, float(old + weight - self.output_row[unit]))]

    @property
    def _spans(self) -> Floats:
        return np.array([self.bounds.right - self.bounds.left, self.bounds.top - self.bounds.bottom])

    def _bias_through(self, unit: int, row: Floats, spot: Spot) -> Entry:
        place = (self.bounds.left, self.bounds.bottom) + self._spans * spot
        s = self._sums_for(row[None], self.plane.lifted(place[None]))[0]
        return Entry(0, unit, len(row) - 1, float(row[-1] - s))

    def _sums_for(self, matrix: Floats, points: Floats) -> Floats:
        """The s of each row of [W b], for one point."""
        with np.errstate(all="ignore"):
            return finite(matrix[:, :-1] @ self.plane.encoder(points)[:, 0] + matrix[:, -1])


@remembered
def first_layer(snapshot: Snapshot, maps: MapOptions) -> FirstLayer:
    """The first hidden layer. The cards share it, and so all that it has worked out."""
    return FirstLayer(snapshot, maps)


def _straight_line(
    bottom_left: float, bottom_right: float, top_left: float, top_right: float
) -> list[Floats]:
    """The one piece of a straight line, from s at the corners of its picture. It may have none."""
    corners = [(0, 0, bottom_left), (1, 0, bottom_right), (1, 1, top_right), (0, 1, top_left)]
    # The line leaves by one edge as s turns positive around the picture, and by another as it turns back.
    ends: list[Spot] = []
    for (x, y, s), (next_x, next_y, next_s) in pairwise([*corners, corners[0]]):
        if (s > 0) != (next_s > 0):
            share = s / (s - next_s)
            end = (x + share * (next_x - x), y + share * (next_y - y))
            ends.insert(0 if s > 0 else len(ends), end)
    return [np.array(ends)] if len(ends) == 2 else []


@lru_cache(maxsize=1)
def _level_line(plane: Plane, bounds: Bounds, y: float) -> tuple[Floats, Floats]:
    """Evenly spaced values of x across a rectangle, and the network's inputs for them at this height."""
    x = np.linspace(bounds.left, bounds.right, _SECTION_PLACES)
    return x, plane.inputs(np.column_stack([x, np.full_like(x, y)]))


def _pieces(lines: Floats) -> list[Floats]:
    """Lines that have a row of NaN between one and the next, as separate arrays."""
    gaps = np.flatnonzero(np.isnan(lines[:, 0])).tolist()
    pieces = [lines[before + 1 : after] for before, after in pairwise([-1, *gaps, len(lines)])]
    return [piece for piece in pieces if len(piece) > 1]
