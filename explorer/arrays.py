"""Array types, and a read-only array that can be a field of a frozen value."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def finite(values: Floats) -> Floats:
    """The values, with 0 for NaN and the largest number for infinity. It is quick when all are finite."""
    if np.isfinite(values).all():
        return values
    return np.nan_to_num(values)


def take_columns(matrix: Floats, indices: Indices) -> Floats:
    """A copy of `matrix[:, indices]`, made in the fastest way for how the matrix is stored."""
    if matrix.flags.c_contiguous:
        return matrix.take(indices, axis=1)
    # This matrix is stored column by column, and `take` would first copy all of it into rows.
    return matrix.T[indices].T


class Frozen:
    """A read-only copy of an array, in `values`. Unlike an array, it is hashable and `==` gives a bool."""

    __slots__ = ("values",)

    def __init__(self, values: ArrayLike = ()) -> None:
        self.values: Floats = np.array(values, dtype=np.float64)
        self.values.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frozen):
            return NotImplemented
        if self is other:
            return True
        # An empty array comes back from a file without its shape.
        if self.values.size == 0 and other.values.size == 0:
            return True
        if self.values.shape != other.values.shape:
            return False
        differs = self.values != other.values
        # NaN differs even from itself, but here it counts as equal to NaN.
        return bool(np.isnan(self.values[differs]).all() and np.isnan(other.values[differs]).all())

    def __hash__(self) -> int:
        # Equal arrays have equal sizes, and hashing the numbers themselves would be slow.
        return hash(self.values.size)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"Frozen({self.values.tolist()})"

    def replaced(self, index: int | tuple[int, ...], value: ArrayLike) -> "Frozen":
        """A copy with `value` at `index`."""
        values = self.values.copy()
        values[index] = value
        return Frozen(values)
