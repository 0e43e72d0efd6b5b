"""Arrays and data sets as a file stores them: once each, however many scenes use them, and compactly."""

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer.checks import check_choice, check_number, check_whole, consistent
from explorer.data.builtin import MAX_NOISE, NAMES
from explorer.data.dataset import Dataset, check_points
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.limits import MAX_POINTS, MIN_CLASSES
from explorer.runs.settings import MAX_SEED
from explorer.topics.classes import check_class_count
from explorer.values import Index, Value

ArrayType = Literal["float64", "uint16", "uint8"]


class PackedArray(Value, frozen=True):
    """Its numbers row by row, little-endian. JSON holds the bytes in base64."""

    type: ArrayType
    shape: tuple[Index, ...]
    bytes: bytes

    @classmethod
    def of(cls, values: NDArray[Any], type: ArrayType = "float64") -> "PackedArray":
        return cls(type, values.shape, values.astype(np.dtype(type).newbyteorder("<")).tobytes())

    def unpacked(self) -> NDArray[Any]:
        kind = np.dtype(self.type).newbyteorder("<")
        consistent(
            0 < len(self.shape) <= 2 and len(self.bytes) == math.prod(self.shape) * kind.itemsize, "arrays"
        )
        return np.frombuffer(self.bytes, kind).reshape(self.shape)


class StoredPoints(Value, frozen=True):
    class_names: tuple[str, ...]
    axis_names: tuple[str, ...]
    coordinates: PackedArray
    labels: PackedArray
    is_test: PackedArray


class StoredData(Value, frozen=True):
    recipe: Recipe
    points: StoredPoints | None = None

    @classmethod
    def of(cls, data: SplitData) -> "StoredData":
        """Even built-in points are written out: numpy does not promise the same random numbers for ever."""
        class_names, axis_names = (
            tuple(map(str.__str__, names)) for names in (data.dataset.class_names, data.dataset.axis_names)
        )
        arrays = (
            PackedArray.of(data.points),
            PackedArray.of(data.labels, "uint16"),
            PackedArray.of(data.is_test, "uint8"),
        )
        return cls(data.recipe, StoredPoints(class_names, axis_names, *arrays))

    @property
    def count(self) -> int:
        return math.prod(self.points.labels.shape) if self.points else abs(self.recipe.points or 0)

    def restored(self) -> SplitData:
        recipe, points = self.recipe, self.points
        check_choice("recipe.name", recipe.name, [*NAMES, CANVAS, *([TABLE] if points else [])])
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
        check_points(coordinates)
        consistent(np.isin(labels, range(len(points.class_names))).all(), "datasets.labels")
        dataset = Dataset(
            coordinates.astype(float), labels.astype(np.intp), points.class_names, points.axis_names
        )
        return SplitData(dataset, is_test.astype(bool), recipe)
