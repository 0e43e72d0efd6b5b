"""From points in the data's own units to the inputs x that a network's first layer reads."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats

# Inputs that can be computed from the first two standardised features.
EXTRA_INPUTS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x1-squared": lambda x1, x2: x1**2,
    "x2-squared": lambda x1, x2: x2**2,
    "product": lambda x1, x2: x1 * x2,
    "sin-x1": lambda x1, x2: np.sin(3 * x1),
    "sin-x2": lambda x1, x2: np.sin(3 * x2),
}
# A feature that varies by no more than this share of its largest value varies only by rounding error.
_ROUNDING_ERROR = 1e-15
# From this many features on, a point's own values are enough to keep numpy's inner loops busy.
_MANY_FEATURES = 16


@dataclass(frozen=True, eq=False)
class Encoder:
    """Turns points into inputs: x = (point − mean) / scale for each feature, and then any extra inputs."""

    # Each has one number for each of the n features.
    mean: Floats
    scale: Floats
    # Names from `EXTRA_INPUTS`.
    extras: tuple[str, ...] = ()

    @classmethod
    def standardising(cls, points: Floats, extras: tuple[str, ...] = ()) -> "Encoder":
        """The encoder that gives each feature of the m×n `points` mean 0 and standard deviation 1.

        A constant feature becomes 0. With no points, every feature is left as it is.
        """
        m, n = points.shape
        if m == 0:
            return cls(np.zeros(n), np.ones(n), extras)
        points = _in_fastest_layout(points)

        # Each feature is measured in units of its largest value, so that squares neither overflow nor vanish.
        largest = np.maximum(points.max(axis=0), -points.min(axis=0))
        unit = largest.clip(min=np.finfo(float).tiny)
        values = points / unit
        mean = values.mean(axis=0)
        # A table can be large, so the deviations and their squares take the place of the values.
        deviations = np.subtract(values, mean, out=values)
        squares = np.square(deviations, out=deviations)
        standard_deviation = np.sqrt(squares.mean(axis=0))

        # Centring a huge constant leaves a large rounding error, which its own size scales down again.
        scale_if_constant = np.maximum(unit, 1.0)
        varies = standard_deviation > _ROUNDING_ERROR
        scale = np.where(varies, standard_deviation * unit, scale_if_constant)
        return cls(mean * unit, scale, extras)

    def __call__(self, points: Floats) -> Floats:
        """The inputs x for the m×n `points`. It has a column for each point, and n + len(extras) rows."""
        x: Floats = (_in_fastest_layout(points) - self.mean).T
        # A test point may lie so far from the training points that it overflows.
        with np.errstate(over="ignore"):
            x /= self.scale[:, None]
        if not self.extras:
            return x
        extra_rows = [EXTRA_INPUTS[name](x[0], x[1]) for name in self.extras]
        return np.vstack([x, *extra_rows])


def _in_fastest_layout(points: Floats) -> Floats:
    """The same points, stored so that long runs of values lie side by side, where numpy is fastest."""
    if points.shape[1] < _MANY_FEATURES:
        return np.asfortranarray(points)
    return np.ascontiguousarray(points)
