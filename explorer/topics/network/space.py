"""The data as the last hidden layer sees them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.arrays import Flags, Floats, Indices
from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.messages import Message
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.notation.numbers import show
from explorer.runs.inspection import float32_inputs, hidden_plane, layer_values
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.network.state import NetworkOptions
from explorer.topics.readings import Numbers, by_class
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.plane import Plane, flattened
from explorer.topics.training.readings import classes_of
from explorer.topics.training.regions import Regions, Shading, compute_regions, drawn_points

# The grid over the map has so many lines each way, and each line has so many points.
_GRID_LINES = 9
_LINE_POINTS = 25
_GRID_POINTS = 2 * _GRID_LINES * _LINE_POINTS
# At most so many data points are drawn, with so many values among all their features.
_MOST_POINTS = 1000
_MOST_VALUES = 250_000
# Larger inputs could overflow float32 on their way through the network.
_LARGEST_INPUT = 1e15
_REGIONS_GRID = (160, 160)
_LAST_HIDDEN_LAYER = -2
_PLANE_OF_TWO_UNITS = Plane(Encoder(np.zeros(2), np.ones(2)))


@dataclass(frozen=True, eq=False)
class Space:
    """Where the data, the map's grid and the selected point lie in hidden space, or on the way there."""

    classes: Classes
    points: Floats
    labels: Indices
    is_test: Flags
    # The input grid's lines, with a NaN between one and the next.
    grid: Floats
    probe: Floats
    bounds: Bounds
    # The last layer as a function of the two axes. It is None if the picture is only a projection.
    output_layer: Network | None
    words: Text

    def regions(self, bounds: Bounds) -> Regions | None:
        """The last layer's decisions over a rectangle of this space, where they can be drawn exactly."""
        if self.output_layer is None:
            return None
        return finish(
            compute_regions(self.output_layer, _PLANE_OF_TWO_UNITS, bounds, _REGIONS_GRID, Shading())
        )

    def numbers(self) -> Numbers:
        across = (Message("Mean, across"), self._class_means(axis=0))
        up = (Message("Mean, up"), self._class_means(axis=1))
        return by_class(self.classes, across, up)

    def _class_means(self, axis: int) -> list[str]:
        means = []
        for label in range(len(self.classes)):
            values = self.points[self.labels == label, axis]
            means.append(show(float(values.mean())) if len(values) else "—")
        return means


def read_space(snapshot: Snapshot, options: NetworkOptions, maps: MapOptions) -> Space:
    """Send the grid, the data and the selected point through the network, in that order, and place them."""
    network = snapshot.networks[options.model]
    data = snapshot.data
    plane = maps.plane_in(snapshot)
    drawn, grid_and_data = _grid_and_data(data, plane)
    probe, _ = maps.probe_in(data)
    inputs = np.hstack([grid_and_data, _inputs(plane, np.array([probe]))])
    on_the_map = flattened(inputs.T, plane.axes).T
    hidden = finish(layer_values(network, inputs, [_LAST_HIDDEN_LAYER]))[0].astype(float)
    # The selected point is left out here, so that moving it does not turn the projection.
    projection = hidden_plane(network, hidden[:, :-1], on_the_map[:, :-1])
    places = ((1 - options.morph) * on_the_map + options.morph * (projection @ hidden)).T
    points = places[_GRID_POINTS:-1]
    has_hidden_layer = len(network.sizes) > 2
    is_exact = network.sizes[_LAST_HIDDEN_LAYER] <= 2 and (options.morph == 1 or not has_hidden_layer)
    return Space(
        classes=classes_of(data),
        points=points,
        labels=data.labels[drawn],
        is_test=data.is_test[drawn],
        grid=_as_separate_lines(places[:_GRID_POINTS]),
        probe=places[-1],
        bounds=Bounds.around(points if len(points) > 1 else places[:-1]),
        output_layer=_output_layer(network) if is_exact else None,
        words=_words(network),
    )


@lru_cache(maxsize=1)
def _grid_and_data(data: SplitData, plane: Plane) -> tuple[Indices, Floats]:
    """Which data points are drawn, and the network's inputs for the grid's points and then for those."""
    drawn = drawn_points(len(data), min(_MOST_POINTS, _MOST_VALUES // data.features))
    around = Bounds.around(flattened(data.points[drawn], plane.axes))
    level_lines = around.grid(_LINE_POINTS, _GRID_LINES)
    by_row = around.grid(_GRID_LINES, _LINE_POINTS).reshape(_LINE_POINTS, _GRID_LINES, 2)
    upright_lines = by_row.transpose(1, 0, 2).reshape(-1, 2)
    grid = plane.lifted(np.vstack([level_lines, upright_lines]))
    return drawn, _inputs(plane, np.vstack([grid, data.points[drawn]]))


def _inputs(plane: Plane, points: Floats) -> Floats:
    return float32_inputs(plane.encoder, points).clip(-_LARGEST_INPUT, _LARGEST_INPUT)


def _as_separate_lines(grid_points: Floats) -> Floats:
    """The grid's points, with a NaN after each of its lines."""
    lines = grid_points.reshape(-1, _LINE_POINTS, 2)
    gaps = np.full((len(lines), 1, 2), np.nan)
    return np.concatenate([lines, gaps], axis=1).reshape(-1, 2)


def _output_layer(network: Network) -> Network:
    """The last layer by itself, with two inputs. After a single hidden unit, the second has no weight."""
    matrix = network.matrices[-1]
    if network.sizes[_LAST_HIDDEN_LAYER] == 1:
        matrix = np.insert(matrix, 1, 0, axis=1)
    return Network((2, len(matrix)), "none", matrix.ravel())


def _words(network: Network) -> Message:
    units = network.sizes[_LAST_HIDDEN_LAYER]
    if units > 2:
        return Message(
            "Training pulls the classes apart. This is only a projection of {count} dimensions.", count=units
        )
    if len(network.sizes) == 2:
        return Message("There is no hidden layer: softmax cuts the input space itself with straight lines.")
    return Message("Exact: each axis is a hidden unit, and here softmax's boundaries are straight.")
