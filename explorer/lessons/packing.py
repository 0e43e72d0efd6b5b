"""Arrays and data sets as a file stores them: once each, however many scenes use them, and compactly."""

import math
import zlib
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from msgspec import field
from numpy.typing import NDArray

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_number, check_whole, consistent
from explorer.data.builtin import MAX_NOISE, NAMES
from explorer.data.dataset import Dataset, check_points
from explorer.data.split import CANVAS, DIGITS, TABLE, Recipe, SplitData, make_data
from explorer.limits import MAX_POINTS, MAX_VALUES, MIN_CLASSES
from explorer.runs.settings import MAX_SEED
from explorer.topics.classes import check_class_count
from explorer.values import Index, Value

ArrayType = Literal["float64", "float32", "uint16", "uint8"]
# A whole table is larger than this, and would not fit in a file as it is. Points of two features never are.
_MOST_PLAIN_BYTES = 2_000_000


def spelt_out(numbers: Frozen) -> Any:
    """As plain JSON, which has no −∞. (NaN, a loss that was not measured, becomes null.)"""
    return np.where(np.isneginf(numbers.values), "-inf", numbers.values.astype(object)).tolist()


class PackedArray(Value, frozen=True):
    """Its numbers row by row, little-endian. JSON holds the bytes in base64."""

    type: ArrayType
    shape: tuple[Index, ...]
    content: bytes = field(name="bytes")
    deflated: bool = False

    @classmethod
    def of(cls, values: NDArray[Any], type: ArrayType | None = None) -> "PackedArray":
        """With no type named, the smallest that loses nothing."""
        kinds: tuple[ArrayType, ...] = ("uint8", "float32")
        with np.errstate(all="ignore"):
            type = type or next((k for k in kinds if np.array_equal(values.astype(k), values)), "float64")
        content = values.astype(np.dtype(type).newbyteorder("<"), copy=False).tobytes()
        deflated = len(content) > _MOST_PLAIN_BYTES
        return cls(type, values.shape, zlib.compress(content, 1) if deflated else content, deflated)

    @property
    def size(self) -> int:
        return math.prod(self.shape[:2])

    def unpacked(self) -> NDArray[Any]:
        kind, content = np.dtype(self.type).newbyteorder("<"), self.content
        consistent(0 < len(self.shape) <= 2 and self.size <= MAX_VALUES, "arrays")
        if self.deflated:
            content = zlib.decompressobj().decompress(content, self.size * kind.itemsize + 1)
        consistent(len(content) == self.size * kind.itemsize, "arrays")
        return np.frombuffer(content, kind).reshape(self.shape)


class StoredPoints(Value, frozen=True):
    class_names: tuple[str, ...]
    axis_names: tuple[str, ...]
    coordinates: PackedArray
    labels: PackedArray
    is_test: PackedArray


class StoredData(Value, frozen=True):
    recipe: Recipe
    points: StoredPoints | None = None

    @staticmethod
    @lru_cache(maxsize=2)
    def of(data: SplitData) -> "StoredData":
        """Even built-in points are written out: numpy does not promise the same random numbers for ever."""
        if data.recipe.name == DIGITS:
            return StoredData(data.recipe)
        class_names, axis_names = (
            tuple(map(str.__str__, names)) for names in (data.dataset.class_names, data.dataset.axis_names)
        )
        arrays = (
            PackedArray.of(data.points),
            PackedArray.of(data.labels, "uint16"),
            PackedArray.of(data.is_test, "uint8"),
        )
        return StoredData(data.recipe, StoredPoints(class_names, axis_names, *arrays))

    @property
    def size(self) -> int:
        """How many numbers it unpacks to."""
        if self.points is None:
            return 2 * abs(self.recipe.points or 0)
        return max(self.points.coordinates.size, self.points.labels.size + self.points.is_test.size)

    def restored(self) -> SplitData:
        recipe, points = self.recipe, self.points
        check_choice("recipe.name", recipe.name, [*NAMES, CANVAS, *([TABLE] if points else [DIGITS])])
        check_whole("recipe.seed", recipe.seed, 0, MAX_SEED)
        check_class_count(MIN_CLASSES if recipe.classes is None else recipe.classes)
        check_whole("recipe.points", 2 if recipe.points is None else recipe.points, 2, MAX_POINTS)
        check_number("recipe.noise", recipe.noise or 0, 0, MAX_NOISE)
        recipe.check_split()
        if points is None:
            return make_data(recipe)
        coordinates, labels, is_test = (
            part.unpacked() for part in (points.coordinates, points.labels, points.is_test)
        )
        count = len(labels)
        consistent(coordinates.shape == (count, len(points.axis_names)), "datasets.points")
        consistent(labels.shape == is_test.shape == (count,), "datasets.points")
        coordinates = coordinates.astype(float)
        check_points(coordinates)
        consistent(np.isin(labels, range(len(points.class_names))).all(), "datasets.labels")
        dataset = Dataset(coordinates, labels.astype(np.intp), points.class_names, points.axis_names)
        return SplitData(dataset, is_test.astype(bool), recipe)
