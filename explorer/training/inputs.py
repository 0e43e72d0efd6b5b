"""From points in the data's own units to what the first layer reads."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats


@dataclass(frozen=True)
class Feature:
    """An extra input, computed from the two standardised coordinates."""

    symbol: str
    compute: Callable[[Floats, Floats], Floats]
    source_code: str


FEATURES = {
    "x1-squared": Feature("x₁²", lambda x1, x2: x1**2, "x1**2"),
    "x2-squared": Feature("x₂²", lambda x1, x2: x2**2, "x2**2"),
    "product": Feature("x₁x₂", lambda x1, x2: x1 * x2, "x1 * x2"),
    "sin-x1": Feature("sin 3x₁", lambda x1, x2: np.sin(3 * x1), "np.sin(3 * x1)"),
    "sin-x2": Feature("sin 3x₂", lambda x1, x2: np.sin(3 * x2), "np.sin(3 * x2)"),
}


@dataclass(frozen=True, eq=False)
class Encoder:
    mean: Floats
    scale: Floats
    features: tuple[str, ...] = ()

    @classmethod
    def standardising(cls, points: Floats, features: tuple[str, ...] = ()) -> "Encoder":
        """Give every coordinate mean 0 and standard deviation 1. A constant one is only centred."""
        if len(points) == 0:
            return cls(np.zeros(points.shape[1]), np.ones(points.shape[1]), features)
        # numpy sums a column many times faster when its values lie side by side.
        points = np.asfortranarray(points)
        # Measured in units of the largest value, so that squares neither overflow nor vanish.
        size = np.maximum(np.abs(points).max(axis=0), np.finfo(float).tiny)
        mean, spread = (points / size).mean(axis=0), (points / size).std(axis=0)
        constant = np.where(mean == 0, 1.0, np.maximum(size, 1.0))
        return cls(mean * size, np.where(spread > 1e-15, spread * size, constant), features)

    @property
    def symbols(self) -> list[str]:
        return ["x₁", "x₂", *(FEATURES[name].symbol for name in self.features)]

    def __call__(self, points: Floats) -> Floats:
        """Points as rows in; inputs as columns out, with the row of ones that carries the bias."""
        x = (np.ascontiguousarray(points.T) - self.mean[:, None]) / self.scale[:, None]
        extra = [FEATURES[name].compute(x[0], x[1]) for name in self.features]
        return np.vstack([x, *extra, np.ones(len(points))])
