"""From points in the data's own units to what the first layer reads."""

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


@dataclass(frozen=True, eq=False)
class Encoder:
    mean: Floats
    scale: Floats
    extras: tuple[str, ...] = ()

    @classmethod
    def standardising(cls, points: Floats, extras: tuple[str, ...] = ()) -> "Encoder":
        """Give every coordinate mean 0 and standard deviation 1. A constant one is only centred."""
        if len(points) == 0:
            return cls(np.zeros(points.shape[1]), np.ones(points.shape[1]), extras)
        points = _laid_out(points)
        # Measured in units of the largest value, so that squares neither overflow nor vanish.
        size = np.maximum(points.max(axis=0), -points.min(axis=0)).clip(min=np.finfo(float).tiny)
        shares = points / size
        mean = shares.mean(axis=0)
        shares -= mean
        spread = np.sqrt(np.square(shares, out=shares).mean(axis=0))
        constant = np.where(mean == 0, 1.0, np.maximum(size, 1.0))
        return cls(mean * size, np.where(spread > 1e-15, spread * size, constant), extras)

    def __call__(self, points: Floats) -> Floats:
        """Points as rows in; inputs as columns out."""
        x = (_laid_out(points) - self.mean).T
        with np.errstate(over="ignore"):  # a test point may be ever so far from the training points
            x /= self.scale[:, None]
        extra = [EXTRA_INPUTS[name](x[0], x[1]) for name in self.extras]
        return np.vstack([x, *extra]) if extra else x


def _laid_out(points: Floats) -> Floats:
    """numpy is many times faster along values that lie side by side, and a short row has too few."""
    return np.asfortranarray(points) if points.shape[1] < 16 else np.ascontiguousarray(points)
