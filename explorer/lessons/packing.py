"""Arrays and data sets as a file stores them: once each, however many scenes use them, and compactly."""

import math
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, field
from numpy.typing import NDArray

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_number, check_whole, consistent
from explorer.data.builtin import MAX_NOISE, NAMES
from explorer.data.dataset import Dataset, check_points
from explorer.data.split import CANVAS, DIGITS, TABLE, Recipe, SplitData, first_halving, make_data
from explorer.limits import MAX_POINTS, MAX_VALUES
from explorer.runs.settings import MAX_SEED
from explorer.topics.classes import check_class_count
from explorer.values import Value

ArrayType = Literal["float64", "float32", "uint16", "uint8"]
# A larger array is compressed. A whole table is larger, and would not fit in a file as it is. Points of two
# features are never compressed.
_MOST_PLAIN_BYTES = 2_000_000
_MOST_DIMENSIONS = 2
_BUILT_IN_FEATURES = 2
_FEWEST_POINTS = 2


def spelt_out(numbers: Frozen) -> Any:
    """An array as nested lists for JSON. JSON has no −∞, so that becomes the text "-inf".

    NaN, which marks a loss that was not measured, is later written as null.
    """
    return np.where(np.isneginf(numbers.values), "-inf", numbers.values.astype(object)).tolist()


def _smallest_exact_type(values: NDArray[Any]) -> ArrayType:
    """The smallest type that holds all of these numbers without changing any."""
    smaller_types: tuple[ArrayType, ...] = ("uint8", "float32")
    with np.errstate(all="ignore"):
        for candidate in smaller_types:
            if np.array_equal(values.astype(candidate), values):
                return candidate
    return "float64"


def _little_endian(type: ArrayType) -> np.dtype[Any]:
    return np.dtype(type).newbyteorder("<")


def _transposed(content: bytes, row_length: int) -> bytes:
    """Some bytes, taken as rows of this length, column by column."""
    return np.frombuffer(content, np.uint8).reshape(-1, row_length).T.tobytes()


class PackedArray(Value, frozen=True):
    """An array as bytes: its numbers row by row, little-endian. JSON holds the bytes in base64."""

    type: ArrayType
    shape: tuple[Annotated[int, Meta(ge=0, le=MAX_VALUES)], ...]
    content: bytes = field(name="bytes")
    # Whether the bytes are compressed, with zlib.
    deflated: bool = False
    # Whether every number's first byte comes first, then every second byte, and so on. The bytes with the
    # exponents are much alike, and only side by side do they compress enough for ten million logits to fit.
    shuffled: bool = False

    @classmethod
    def of(cls, values: NDArray[Any], type: ArrayType | None = None) -> "PackedArray":
        """An array, packed. With no type named, it takes the smallest that loses nothing."""
        if type is None:
            type = _smallest_exact_type(values)
        content = values.astype(_little_endian(type), copy=False).tobytes()
        if len(content) <= _MOST_PLAIN_BYTES:
            return cls(type, values.shape, content)
        if type != "float32":
            return cls(type, values.shape, zlib.compress(content, zlib.Z_BEST_SPEED), deflated=True)
        shuffled = _transposed(content, row_length=_little_endian(type).itemsize)
        # A model's outputs never repeat, and looking for repeats in them only makes the result larger.
        compressor = zlib.compressobj(strategy=zlib.Z_RLE)
        content = compressor.compress(shuffled) + compressor.flush()
        return cls(type, values.shape, content, deflated=True, shuffled=True)

    @property
    def size(self) -> int:
        """How many numbers it unpacks to. Further dimensions do not count, since `unpacked` refuses them."""
        return math.prod(self.shape[:_MOST_DIMENSIONS])

    def unpacked(self) -> NDArray[Any]:
        """The array itself. One that is too large, or whose bytes do not fit its shape, is refused."""
        consistent(0 < len(self.shape) <= _MOST_DIMENSIONS and self.size <= MAX_VALUES, "arrays")
        dtype = _little_endian(self.type)
        expected_bytes = self.size * dtype.itemsize
        content = self.content
        if self.deflated:
            # One byte too many shows that the content is too long, without inflating all of it.
            content = zlib.decompressobj().decompress(content, expected_bytes + 1)
        consistent(len(content) == expected_bytes, "arrays")
        if self.shuffled and content:
            content = _transposed(content, row_length=self.size)
        return np.frombuffer(content, dtype).reshape(self.shape)


class StoredPoints(Value, frozen=True, omit_defaults=True):
    """The points of a data set as a file stores them: where each is, its class, and whether it is for
    testing.
    """

    class_names: tuple[str, ...]
    axis_names: tuple[str, ...]
    coordinates: PackedArray
    labels: PackedArray
    is_test: PackedArray
    # Left out while the validation points, if there are any, are every second held-out point.
    is_validation: PackedArray | None = None

    @classmethod
    def of(cls, data: SplitData) -> "StoredPoints":
        is_as_first_halved = np.array_equal(data.is_validation, first_halving(data.is_test, data.recipe))
        return cls(
            class_names=_plain_strings(data.dataset.class_names),
            axis_names=_plain_strings(data.dataset.axis_names),
            coordinates=PackedArray.of(data.points),
            labels=PackedArray.of(data.labels, "uint16"),
            is_test=PackedArray.of(data.is_test, "uint8"),
            is_validation=None if is_as_first_halved else PackedArray.of(data.is_validation, "uint8"),
        )

    def restored(self, recipe: Recipe) -> SplitData:
        """The data set with these points. It is refused if its parts do not fit together."""
        coordinates = self.coordinates.unpacked()
        labels = self.labels.unpacked()
        is_test = self.is_test.unpacked()
        count = len(labels)
        consistent(coordinates.shape == (count, len(self.axis_names)), "datasets.points")
        consistent(labels.shape == is_test.shape == (count,), "datasets.points")
        coordinates = coordinates.astype(float)
        check_points(coordinates)
        consistent(np.isin(labels, range(len(self.class_names))).all(), "datasets.labels")
        dataset = Dataset(coordinates, labels.astype(np.intp), self.class_names, self.axis_names)
        is_test = is_test.astype(bool)
        if self.is_validation is None:
            return SplitData(dataset, is_test, recipe)
        is_validation = self.is_validation.unpacked().astype(bool)
        consistent(recipe.validation and is_validation.shape == (count,), "datasets.is_validation")
        consistent(is_test[is_validation].all(), "datasets.is_validation")
        return SplitData(dataset, is_test, recipe, is_validation)


def _plain_strings(names: Iterable[str]) -> tuple[str, ...]:
    """The names as instances of `str` itself. The JSON encoder refuses a subclass, such as `Message`."""
    return tuple(str.__str__(name) for name in names)


class StoredData(Value, frozen=True):
    """A data set as a file stores it: its recipe, and its points unless the recipe is to make them."""

    recipe: Recipe
    points: StoredPoints | None = None

    @staticmethod
    @lru_cache(maxsize=2)
    def of(data: SplitData) -> "StoredData":
        """A data set, ready to be written. Only the digits, which come with the app, leave out their points.

        Even generated points are written out, since numpy does not promise the same random numbers for ever.
        """
        if data.recipe.name == DIGITS:
            return StoredData(data.recipe)
        return StoredData(data.recipe, StoredPoints.of(data))

    @property
    def size(self) -> int:
        """How many numbers it unpacks to."""
        if self.points is None:
            # A negative count is refused later. Here it must not cancel out another set's size.
            return _BUILT_IN_FEATURES * abs(self.recipe.points or 0)
        return max(self.points.coordinates.size, self.points.labels.size + self.points.is_test.size)

    def restored(self) -> SplitData:
        """The data set itself. It is refused if it is damaged or past a limit."""
        self._check_recipe()
        if self.points is None:
            return make_data(self.recipe)
        return self.points.restored(self.recipe)

    def _check_recipe(self) -> None:
        recipe = self.recipe
        # The digits never have their points in the file, and a table always has.
        if self.points is None:
            check_choice("recipe.name", recipe.name, [*NAMES, CANVAS, DIGITS])
        else:
            check_choice("recipe.name", recipe.name, [*NAMES, CANVAS, TABLE])
        check_whole("recipe.seed", recipe.seed, 0, MAX_SEED)
        if recipe.classes is not None:
            check_class_count(recipe.classes)
        if recipe.points is not None:
            check_whole("recipe.points", recipe.points, _FEWEST_POINTS, MAX_POINTS)
        if recipe.noise is not None:
            check_number("recipe.noise", recipe.noise, 0, MAX_NOISE)
        recipe.check_split()
