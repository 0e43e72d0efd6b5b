"""A rectangle of the plane, such as the part of it that a plot shows."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats

# Dividing pixels by a narrower span than this would overflow.
_NARROWEST_SPAN = 1e-290
# The margin around points, as a share of their span.
_MARGIN = 0.07
# Far from 0, a smaller share of the values' size would be lost in rounding.
_SMALLEST_MARGIN = 1e-12
# Points that all have the same value have no span, so their margin is a share of that value, and at least 1.
_MARGIN_OF_ONE_VALUE = 0.1
_SMALLEST_ASPECT = 0.01


@dataclass(frozen=True)
class Bounds:
    """A rectangle in the data's own units."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Floats) -> "Bounds":
        """The rectangle that holds `points`, of shape (m, 2), with a margin on every side."""
        if len(points) == 0:
            return cls(-1.1, 1.1, -1.1, 1.1)
        x_values, y_values = points.T
        left, right = _range_with_margin(x_values)
        bottom, top = _range_with_margin(y_values)
        return cls(left, right, bottom, top).roomy()

    def roomy(self) -> "Bounds":
        """This rectangle, widened if need be so that its pixels per unit are a finite number."""
        bounds = self
        if self.right - self.left < _NARROWEST_SPAN:
            bounds = bounds._grown(across=_NARROWEST_SPAN)
        if self.top - self.bottom < _NARROWEST_SPAN:
            bounds = bounds._grown(up=_NARROWEST_SPAN)
        return bounds

    def with_aspect(self, aspect: float) -> "Bounds":
        """This rectangle, grown to a given ratio of width to height, so that circles look round."""
        width = self.right - self.left
        height = self.top - self.bottom
        missing_width = max(height * aspect - width, 0)
        missing_height = max(width / max(aspect, _SMALLEST_ASPECT) - height, 0)
        return self._grown(across=missing_width / 2, up=missing_height / 2)

    def grid(self, columns: int, rows: int) -> Floats:
        """Evenly spaced points from corner to corner, row by row from the bottom, of shape (m, 2)."""
        grid = np.empty((2, rows, columns))
        grid[0] = np.linspace(self.left, self.right, columns)
        grid[1] = np.linspace(self.bottom, self.top, rows)[:, None]
        return grid.reshape(2, -1).T

    def _grown(self, across: float = 0, up: float = 0) -> "Bounds":
        """This rectangle with `across` added on the left and right, and `up` at the bottom and top."""
        return Bounds(self.left - across, self.right + across, self.bottom - up, self.top + up)


def _range_with_margin(values: Floats) -> tuple[float, float]:
    low = float(values.min())
    high = float(values.max())
    size = max(abs(low), abs(high))
    if high > low:
        margin = max(_MARGIN * (high - low), _SMALLEST_MARGIN * size)
    else:
        margin = max(_MARGIN_OF_ONE_VALUE * size, 1)
    return low - margin, high + margin
