"""The plane that the maps show: two of the features, with any others held still."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.nn.inputs import EXTRA_INPUTS, Encoder
from explorer.nn.network import Network

_SAMPLE = 1000


@lru_cache(maxsize=2)
def telling_features(data: SplitData) -> tuple[int, ...]:
    """The two that differ most between the classes, for their spread. A table's first two may be blank."""
    if data.features <= 2 or not len(data):
        return tuple(range(min(data.features, 2)))
    step = 1 + len(data) // _SAMPLE
    points, labels = data.points[::step], data.labels[::step]
    x = Encoder.standardising(points)(points)
    between = sum(x[:, labels == k].sum(axis=1) ** 2 / (labels == k).sum() for k in np.unique(labels))
    return tuple(sorted(np.argsort(-between, kind="stable")[:2].tolist()))


def flattened(points: Floats, axes: tuple[int, ...]) -> Floats:
    """Where points lie on the maps. With one feature they lie along a line."""
    places = points[..., list(axes)]
    return places if len(axes) == 2 else np.concatenate([places, np.zeros_like(places)], axis=-1)


@lru_cache(maxsize=4)
def bounds_of(data: SplitData, axes: tuple[int, ...]) -> Bounds:
    return Bounds.around(flattened(data.points, axes))


@dataclass(frozen=True)
class Plane:
    encoder: Encoder
    axes: tuple[int, ...] = (0, 1)
    # A value for every feature, of which those on the axes are not used. It is empty if there are no others.
    held: tuple[float, ...] = ()

    def lifted(self, places: Floats) -> Floats:
        """The whole points that places on the plane stand for."""
        points = np.tile(self.held or np.zeros(len(self.axes)), (len(places), 1))
        points[:, list(self.axes)] = places[:, : len(self.axes)]
        return points

    def inputs(self, places: Floats) -> Floats:
        """Only those that vary over the plane. `folded` accounts for the others."""
        with np.errstate(all="ignore"):
            if not self.held:
                return self.encoder(self.lifted(places)).astype(np.float32)
            shown, mean, scale = list(self.axes), self.encoder.mean, self.encoder.scale
            rows = dict(zip(shown, ((places - mean[shown]) / scale[shown]).T, strict=True))
            x1, x2 = (rows.get(k, np.full(len(places), self._held_inputs[k])) for k in (0, 1))
            extras = [EXTRA_INPUTS[name](x1, x2) for name in self.encoder.extras]
            return np.array([*rows.values(), *extras], np.float32)

    def folded(self, network: Network) -> Network:
        """The same function over the plane: what the held features add to each sum joins its bias."""
        if not self.held:
            return network
        (W, b), count = network.layers[0], len(self.held)
        bias = b[:, 0] + W[:, :count] @ np.where(np.isin(range(count), self.axes), 0, self._held_inputs)
        first = np.column_stack([W[:, list(self.axes)], W[:, count:], bias])
        parameters = np.concatenate([first, *network.matrices[1:]], axis=None)
        return Network((first.shape[1] - 1, *network.sizes[1:]), network.activation, parameters)

    @property
    def _held_inputs(self) -> Floats:
        return np.asarray((self.held - self.encoder.mean) / self.encoder.scale)
