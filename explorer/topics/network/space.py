"""The data as the last hidden layer sees them."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Flags, Floats, Indices
from explorer.data.bounds import Bounds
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

_GRID_LINES, _LINE_POINTS, _MOST_POINTS = 9, 25, 1000
_MOST_VALUES = 250_000
_UNCHANGED = Plane(Encoder(np.zeros(2), np.ones(2)))


@dataclass(frozen=True, eq=False)
class Space:
    classes: Classes
    points: Floats
    labels: Indices
    is_test: Flags
    # The input grid's lines, with a NaN between one and the next.
    grid: Floats
    probe: Floats
    bounds: Bounds
    # Only where the picture is exact.
    regions: Regions | None
    words: Text

    def numbers(self) -> Numbers:
        members = [self.points[self.labels == k] for k in range(len(self.classes))]
        across, up = ([show(float(p[:, axis].mean())) if len(p) else "—" for p in members] for axis in (0, 1))
        return by_class(self.classes, (Message("Mean, across"), across), (Message("Mean, up"), up))


def read_space(snapshot: Snapshot, options: NetworkOptions, maps: MapOptions) -> Space:
    network, share, data = snapshot.networks[options.model], options.morph, snapshot.data
    drawn = drawn_points(len(data), min(_MOST_POINTS, _MOST_VALUES // data.features))
    shown = maps.plane_in(snapshot)
    around = Bounds.around(flattened(data.points[drawn], shown.axes))
    upright = around.grid(_GRID_LINES, _LINE_POINTS).reshape(_LINE_POINTS, _GRID_LINES, 2).transpose(1, 0, 2)
    places = np.vstack(
        [
            shown.lifted(np.vstack([around.grid(_LINE_POINTS, _GRID_LINES), upright.reshape(-1, 2)])),
            data.points[drawn],
            maps.probe_in(data)[0],
        ]
    )
    inputs = float32_inputs(snapshot.encoded.encoder, places).clip(-1e15, 1e15)
    on_the_map = flattened(inputs.T, shown.axes).T
    hidden = finish(layer_values(network, inputs, [-2]))[0].astype(float)
    # The probe is left out, so that moving it does not turn the projection.
    plane = hidden_plane(network, hidden[:, :-1], on_the_map[:, :-1])
    placed = ((1 - share) * on_the_map + share * (plane @ hidden)).T
    lines = placed[: 2 * _GRID_LINES * _LINE_POINTS].reshape(-1, _LINE_POINTS, 2)
    grid = np.concatenate([lines, np.full((len(lines), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    points = placed[lines.size // 2 : -1]
    bounds = Bounds.around(points if len(drawn) > 1 else placed[:-1])
    exact = network.sizes[-2] <= 2 and (share == 1 or len(network.sizes) == 2)
    regions = _output_regions(network, bounds) if exact else None
    labels, is_test = data.labels[drawn], data.is_test[drawn]
    return Space(
        classes_of(data), points, labels, is_test, grid, placed[-1], bounds, regions, _words(network)
    )


def _output_regions(network: Network, bounds: Bounds) -> Regions:
    last = network.matrices[-1]
    padded = np.insert(last, 1, 0, axis=1) if network.sizes[-2] == 1 else last
    output = Network((2, len(last)), "none", padded.ravel())
    return finish(compute_regions(output, _UNCHANGED, bounds, (160, 160), Shading()))


def _words(network: Network) -> Message:
    if network.sizes[-2] > 2:
        return Message(
            "Training pulls the classes apart. This is only a projection of {count} dimensions.",
            count=network.sizes[-2],
        )
    if len(network.sizes) == 2:
        return Message("There is no hidden layer: softmax cuts the input space itself with straight lines.")
    return Message("Exact: each axis is a hidden unit, and here softmax's boundaries are straight.")
