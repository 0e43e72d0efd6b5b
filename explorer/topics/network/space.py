"""The data as the last hidden layer sees them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Flags, Floats, Indices
from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.messages import Message
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.notation.numbers import show, show_exact
from explorer.notation.symbols import numbered
from explorer.runs.events import ModelName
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

# The map is followed as a sheet with so many places along each side, and a grid line at every third.
_SHEET_SIDE = 25
_PLACES_PER_LINE = 3
_GRID_POINTS = _SHEET_SIDE**2
_MOST_CLASSES_IN_A_PLANE = 3
# At most so many data points are drawn, with so many values among all their features.
_MOST_POINTS = 1000
_MOST_VALUES = 250_000
# Larger inputs could overflow float32 on their way through the network.
_LARGEST_INPUT = 1e15
# An axis has room for a sum of so many units, with so many digits in each weight.
_MOST_UNITS_WRITTEN = 3
_WEIGHT_DIGITS = 2
_REGIONS_GRID = (160, 160)
_BOUNDARY_GRID = (64, 64)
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
    # The cells of the map's front and of its back, as outlines with a NaN between one and the next.
    sides: tuple[Floats, Floats]
    # The map's boundaries, carried along with the grid. They are drawn until the straight ones can be.
    carried_boundaries: Floats
    probe: Floats
    bounds: Bounds
    axis_names: tuple[Text, Text]
    # Whether those speak of the classes, which then need a key.
    axes_name_classes: bool
    # The last layer as a function of the two axes. It is None if they do not decide its answer.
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
    # The projection is fitted to the grid's lines and the data, so the selected point cannot turn it.
    on_lines = _lines_of(np.arange(_GRID_POINTS).reshape(_SHEET_SIDE, _SHEET_SIDE)).ravel()
    fitted = np.concatenate([on_lines, _GRID_POINTS + np.arange(len(drawn))])
    projection = hidden_plane(network, hidden[:, fitted], on_the_map[:, fitted])
    places = _part_of_the_way(on_the_map, projection @ hidden, options.morph)
    points = places[_GRID_POINTS:-1]
    has_hidden_layer = len(network.sizes) > 2
    is_projected = has_hidden_layer and len(hidden) > 2
    has_arrived = options.morph == 1 or (not has_hidden_layer and network.sizes[0] <= 2)
    sheet = places[:_GRID_POINTS].reshape(_SHEET_SIDE, _SHEET_SIDE, 2)
    boundaries: Floats = np.empty((0, 2))
    if not has_arrived and data.features == 2 and data.classes <= _MOST_CLASSES_IN_A_PLANE:
        start, end = _boundaries_in_both_spaces(snapshot, options.model, plane)
        boundaries = _part_of_the_way(start, projection @ end, options.morph)
    return Space(
        classes=classes_of(data),
        points=points,
        labels=data.labels[drawn],
        is_test=data.is_test[drawn],
        grid=_with_gaps(_lines_of(sheet)),
        sides=_sides(sheet),
        carried_boundaries=boundaries,
        probe=places[-1],
        bounds=Bounds.around(places[:-1]),
        axis_names=_axis_names(snapshot, network, plane, projection, options.morph),
        axes_name_classes=has_arrived and is_projected and data.classes <= _MOST_CLASSES_IN_A_PLANE,
        output_layer=_output_layer(network, projection) if has_arrived else None,
        words=_words(network, options.morph, shows_boundaries=len(boundaries) > 0),
    )


def _part_of_the_way(start: Floats, end: Floats, share: float) -> Floats:
    """The places that lie a share of the way from `start` to `end`. Columns go in, and rows come out."""
    return ((1 - share) * start + share * end).T


@lru_cache(maxsize=1)
def _boundaries_in_both_spaces(snapshot: Snapshot, model: ModelName, plane: Plane) -> tuple[Floats, Floats]:
    """The points of the map's boundaries as standardised inputs, and as the last hidden layer's values.

    Each point is a column. A column of NaN lies between one line and the next.
    """
    network = snapshot.networks[model]
    drawn, _ = _grid_and_data(snapshot.data, plane)
    around = Bounds.around(flattened(snapshot.data.points[drawn], plane.axes))
    places = finish(compute_regions(network, plane, around, _BOUNDARY_GRID, Shading())).boundaries
    inputs = _inputs(plane, plane.lifted(np.nan_to_num(places)))
    hidden = finish(layer_values(network, inputs, [_LAST_HIDDEN_LAYER]))[0].astype(float)
    is_gap = np.isnan(places[:, 0])
    return np.where(is_gap, np.nan, flattened(inputs.T, plane.axes).T), hidden


@lru_cache(maxsize=1)
def _grid_and_data(data: SplitData, plane: Plane) -> tuple[Indices, Floats]:
    """Which data points are drawn, and the network's inputs for the grid's points and then for those."""
    drawn = drawn_points(len(data), min(_MOST_POINTS, _MOST_VALUES // data.features))
    around = Bounds.around(flattened(data.points[drawn], plane.axes))
    grid = plane.lifted(around.grid(_SHEET_SIDE, _SHEET_SIDE))
    return drawn, _inputs(plane, np.vstack([grid, data.points[drawn]]))


def _inputs(plane: Plane, points: Floats) -> Floats:
    return float32_inputs(plane.encoder, points).clip(-_LARGEST_INPUT, _LARGEST_INPUT)


def _lines_of(sheet: NDArray[Any]) -> NDArray[Any]:
    """Those of the sheet's rows and columns that are the grid's lines."""
    rows = sheet[::_PLACES_PER_LINE]
    columns = sheet.swapaxes(0, 1)[::_PLACES_PER_LINE]
    return np.concatenate([rows, columns])


def _sides(sheet: Floats) -> tuple[Floats, Floats]:
    """The outlines of the sheet's cells that still face up, and of those that a fold has turned over."""
    corners = [sheet[:-1, :-1], sheet[:-1, 1:], sheet[1:, 1:], sheet[1:, :-1]]
    cells = np.stack(corners, axis=2).reshape(-1, len(corners), 2)
    rising = cells[:, 2] - cells[:, 0]
    falling = cells[:, 3] - cells[:, 1]
    # The cross product of a cell's diagonals is positive while its corners run anticlockwise.
    faces_up = rising[:, 0] * falling[:, 1] >= rising[:, 1] * falling[:, 0]
    return _with_gaps(cells[faces_up]), _with_gaps(cells[~faces_up])


def _with_gaps(lines: Floats) -> Floats:
    """Lines of equal length as one list of points, with a NaN after each line."""
    gaps = np.full((len(lines), 1, 2), np.nan)
    return np.concatenate([lines, gaps], axis=1).reshape(-1, 2)


def _output_layer(network: Network, projection: Floats) -> Network | None:
    """The last layer as a function of the picture's two axes, or None if they do not decide its answer.

    Adding one number to every logit changes nothing, so two or three classes need only two axes.
    """
    W, b = network.layers[-1]
    if network.sizes[_LAST_HIDDEN_LAYER] > 2 and len(W) > _MOST_CLASSES_IN_A_PLANE:
        return None
    weights = (W - W.mean(axis=0)) @ np.linalg.pinv(projection)
    return Network((2, len(W)), "none", np.hstack([weights, b]).ravel())


def _input_name(symbol: str, unscaled: bool) -> Message:
    if unscaled:
        return Message("Input {symbol}", symbol=symbol)
    return Message("Input {symbol}, standardised", symbol=symbol)


def _written_sum(weights: Floats) -> str:
    """A weighted sum of the hidden units, such as 0.41 h₁ − 0.52 h₂."""
    terms = [
        f"{show_exact(weight, _WEIGHT_DIGITS)} {numbered('h', unit)}"
        for unit, weight in enumerate(weights.tolist())
    ]
    return " + ".join(terms).replace("+ −", "− ")


def _sum_names(projection: Floats, classes: Classes) -> list[Text]:
    """The names of two axes that are weighted sums of the units: what each is for, and then the sum.

    `hidden_plane` chooses the sums. Only short ones are written out.
    """
    units = projection.shape[1]
    if len(classes) > _MOST_CLASSES_IN_A_PLANE:
        first = Message("A weighted sum of the {count} units", count=units)
        return [first, Message("Another weighted sum of them")]
    across: Text = Message("a weighted sum of the {count} units", count=units)
    up = across
    if units <= _MOST_UNITS_WRITTEN:
        across = _written_sum(projection[0])
        up = _written_sum(projection[1])
    name = classes.short_name
    if len(classes) == 2:
        return [
            Message("Only spreads the points out: {sum}", sum=across),
            Message("From {first} to {second}: {sum}", first=name(1), second=name(0), sum=up),
        ]
    return [
        Message("Towards {name}: {sum}", name=name(0), sum=across),
        Message("From {first} to {second}: {sum}", first=name(2), second=name(1), sum=up),
    ]


def _axis_names(
    snapshot: Snapshot, network: Network, plane: Plane, projection: Floats, morph: float
) -> tuple[Text, Text]:
    """What is across, and what is up."""
    units = network.sizes[_LAST_HIDDEN_LAYER]
    unscaled = snapshot.settings.unscaled
    names: list[Text]
    inputs = [numbered("x", feature) for feature in plane.axes]
    if morph == 0:
        names = [_input_name(symbol, unscaled) for symbol in inputs]
    elif morph < 1:
        names = [Message("{symbol}, part of the way to hidden space", symbol=symbol) for symbol in inputs]
    elif len(network.sizes) == 2 and units <= 2:
        names = [_input_name(numbered("x", k), unscaled) for k in range(units)]
    elif units <= 2:
        names = [Message("Hidden unit {symbol}", symbol=numbered("h", unit)) for unit in range(units)]
    elif len(network.sizes) == 2:
        names = [Message("A weighted sum of the inputs"), Message("Another weighted sum of them")]
    else:
        names = _sum_names(projection, classes_of(snapshot.data))
    return names[0], names[1] if len(names) > 1 else ""


def _words(network: Network, morph: float, shows_boundaries: bool) -> Message:
    units, classes = network.sizes[_LAST_HIDDEN_LAYER:]
    if len(network.sizes) == 2:
        return Message("There is no hidden layer: softmax cuts the input space itself with straight lines.")
    if morph == 0:
        return Message("This is the input space, before the hidden layer has moved the points.")
    if shows_boundaries:
        return Message("On the way to hidden space, the boundary straightens as the points move.")
    if morph < 1:
        return Message("The points are on their way from the input space to hidden space.")
    if units <= 2:
        return Message("Exact: each axis is a hidden unit, and here softmax's boundaries are straight.")
    if classes > _MOST_CLASSES_IN_A_PLANE:
        return Message(
            "In this projection of {count} dimensions, the cuts between so many classes cannot be drawn.",
            count=units,
        )
    return Message(
        "This is a flat view of {count} dimensions, one for each hidden unit. "
        "Here a boundary is a straight line.",
        count=units,
    )
