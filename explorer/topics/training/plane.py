"""The plane that the maps show: two of the features, with any others held still."""

from functools import lru_cache

import numpy as np

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.nn.inputs import EXTRA_INPUTS, Encoder
from explorer.nn.network import Network
from explorer.values import Record

# About so many points are enough to compare the features.
_SAMPLE = 1000


@lru_cache(maxsize=2)
def telling_features(data: SplitData) -> tuple[int, ...]:
    """The indices of the two features that differ most between the classes, for their spread.

    A table's first two features may say nothing, like the corner pixels of an image.
    """
    if data.features <= 2 or len(data) == 0:
        return tuple(range(min(data.features, 2)))
    step = 1 + len(data) // _SAMPLE
    points = data.points[::step]
    labels = data.labels[::step]
    x = Encoder.standardising(points)(points)
    # The sum of squares between the classes. Each feature's overall mean is now zero.
    between = np.zeros(data.features)
    for label in np.unique(labels):
        members = x[:, labels == label]
        between += members.sum(axis=1) ** 2 / members.shape[1]
    best_two = np.argsort(-between, kind="stable")[:2]
    return tuple(sorted(best_two.tolist()))


def flattened(points: Floats, axes: tuple[int, ...]) -> Floats:
    """Where points lie on the maps, as (x, y). With only one feature, they lie along y = 0."""
    places = points[..., list(axes)]
    if len(axes) == 2:
        return places
    return np.concatenate([places, np.zeros_like(places)], axis=-1)


@lru_cache(maxsize=4)
def bounds_of(data: SplitData, axes: tuple[int, ...]) -> Bounds:
    """The rectangle of the maps that holds all the data."""
    return Bounds.around(flattened(data.points, axes))


class Plane(Record, frozen=True):
    """A slice through the space of the features. A place is a pair (x, y) on it."""

    encoder: Encoder
    # The indices of the features across and up.
    axes: tuple[int, ...] = (0, 1)
    # A value for every feature, of which those on the axes are not used. It is empty if there are no others.
    held: tuple[float, ...] = ()

    def lifted(self, places: Floats) -> Floats:
        """The whole points that places on the plane stand for."""
        points = np.tile(self.held or np.zeros(len(self.axes)), (len(places), 1))
        points[:, list(self.axes)] = places[:, : len(self.axes)]
        return points

    def inputs(self, places: Floats) -> Floats:
        """The inputs that vary over the plane, with a column for each place. They go with `folded`."""
        with np.errstate(all="ignore"):
            if not self.held:
                return self.encoder(self.lifted(places)).astype(np.float32)
            shown = [self._standardised(feature, places) for feature in self.axes]
            # The extra inputs are always made from the first two features, whichever are shown.
            x1 = self._standardised(0, places)
            x2 = self._standardised(1, places)
            extras = [EXTRA_INPUTS[name](x1, x2) for name in self.encoder.extras]
            return np.array([*shown, *extras], np.float32)

    def _standardised(self, feature: int, places: Floats) -> Floats:
        """One feature's input at each place, whether it is shown or held."""
        if feature in self.axes:
            values = places[:, self.axes.index(feature)]
        else:
            values = np.full(len(places), self.held[feature])
        return np.asarray((values - self.encoder.mean[feature]) / self.encoder.scale[feature])

    def folded(self, network: Network) -> Network:
        """A network that computes the same function over the plane, from only the inputs that vary.

        What the held features add to each first-layer sum is constant, so it joins that sum's bias.
        """
        if not self.held:
            return network
        W, b = network.layers[0]
        features = len(self.held)
        held_inputs = (self.held - self.encoder.mean) / self.encoder.scale
        held_inputs[list(self.axes)] = 0
        bias = b[:, 0] + W[:, :features] @ held_inputs
        shown_weights = W[:, list(self.axes)]
        extra_weights = W[:, features:]
        first_layer = np.column_stack([shown_weights, extra_weights, bias])
        parameters = np.concatenate([first_layer, *network.matrices[1:]], axis=None)
        inputs = first_layer.shape[1] - 1
        return Network((inputs, *network.sizes[1:]), network.activation, parameters)
