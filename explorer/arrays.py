"""Array types, and a read-only array that can be a field of a frozen value."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def take_columns(matrix: Floats, indices: Indices) -> Floats:
    """In the matrix's own layout. `take` alone would first copy one that is stored column by column."""
    return matrix.take(indices, axis=1) if matrix.flags.c_contiguous else matrix.T[indices].T


class Frozen:
    """A private, read-only copy of some numbers, for which `==` gives one answer."""

    __slots__ = ("values",)

    def __init__(self, values: ArrayLike = ()) -> None:
        self.values: Floats = np.array(values, dtype=np.float64)
        self.values.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frozen):
            return NotImplemented
        both_empty = self.values.size == other.values.size == 0
        return self is other or both_empty or np.array_equal(self.values, other.values, equal_nan=True)

    def __hash__(self) -> int:
        return hash(self.values.size)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"Frozen({self.values.tolist()})"

    def replaced(self, index: int | tuple[int, ...], value: ArrayLike) -> "Frozen":
        values = self.values.copy()
        values[index] = value
        return Frozen(values)
