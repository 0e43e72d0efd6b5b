"""A rectangle of the plane."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats

_NARROWEST = 1e-290


@dataclass(frozen=True)
class Bounds:
    """A rectangle in the data's own units."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Floats) -> "Bounds":
        if len(points) == 0:
            return cls(-1.1, 1.1, -1.1, 1.1)
        low, high = np.array([(values.min(), values.max()) for values in points.T]).T
        size = np.maximum(np.abs(low), np.abs(high))
        margin = np.where(
            high > low, np.maximum(0.07 * (high - low), 1e-12 * size), np.maximum(0.1 * size, 1)
        )
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        return cls(left, right, bottom, top).roomy()

    def roomy(self) -> "Bounds":
        """Wide enough that pixels per unit is a finite number."""
        across, up = (_NARROWEST * (high - low < _NARROWEST) for low, high in self._sides)
        return (
            Bounds(self.left - across, self.right + across, self.bottom - up, self.top + up)
            if across or up
            else self
        )

    @property
    def _sides(self) -> tuple[tuple[float, float], ...]:
        return (self.left, self.right), (self.bottom, self.top)

    def with_aspect(self, aspect: float) -> "Bounds":
        """Grown to this ratio of width to height, so that circles look round."""
        width, height = self.right - self.left, self.top - self.bottom
        across, up = max(height * aspect - width, 0) / 2, max(width / max(aspect, 0.01) - height, 0) / 2
        return Bounds(self.left - across, self.right + across, self.bottom - up, self.top + up)

    def grid(self, columns: int, rows: int) -> Floats:
        """Evenly spaced points from corner to corner, row by row from the bottom."""
        grid = np.empty((2, rows, columns))
        grid[0] = np.linspace(self.left, self.right, columns)
        grid[1] = np.linspace(self.bottom, self.top, rows)[:, None]
        return grid.reshape(2, -1).T
