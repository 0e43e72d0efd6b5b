"""Arrays and data sets as a file stores them, and the damaged ones that are refused."""

import struct
import tracemalloc
import zlib

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from explorer.arrays import Frozen
from explorer.data.dataset import Dataset
from explorer.data.split import CANVAS, DIGITS, TABLE, Recipe, SplitData, make_data
from explorer.lessons import packing
from explorer.lessons.packing import PackedArray, StoredData, spelt_out
from explorer.messages import InputError, Message
from explorer.values import replace

DATASET = Dataset(np.array([[1.0, 2], [3, 4], [5, 6]]), np.array([0, 1, 1]), ("a", Message("Loss")))
DATA = SplitData(DATASET, np.array([False, False, True]), Recipe(TABLE))


def test_minus_infinity_is_spelt_as_text():
    assert spelt_out(Frozen(np.array([[1.5, -np.inf]]))) == [[1.5, "-inf"]]


@pytest.mark.parametrize(
    ("values", "type", "layout"),
    [
        ([0, 255], "uint8", "2B"),
        ([256, -0.5], "float32", "<2f"),
        ([0.1, 1], "float64", "<2d"),
        ([1e300, 1], "float64", "<2d"),
    ],
)
def test_an_array_takes_the_smallest_type_that_changes_no_number(values, type, layout):
    packed = PackedArray.of(np.array(values, float))
    assert packed == PackedArray(type, (2,), struct.pack(layout, *values))
    assert packed.unpacked().tolist() == values


@pytest.mark.parametrize(("step", "is_shuffled"), [(0.1, False), (0.5, True)])
def test_a_large_array_is_compressed_and_comes_back_whole(monkeypatch, step, is_shuffled):
    values = step * np.arange(6).reshape(2, 3)
    plain = PackedArray.of(values)
    monkeypatch.setattr(packing, "_MOST_PLAIN_BYTES", len(plain.content))
    assert PackedArray.of(values) == plain
    monkeypatch.setattr(packing, "_MOST_PLAIN_BYTES", len(plain.content) - 1)
    packed = PackedArray.of(values)
    assert (packed.type, packed.deflated, packed.shuffled) == (plain.type, True, is_shuffled)
    assert_array_equal(packed.unpacked(), values)


def test_shuffled_bytes_give_every_number_s_first_byte_first():
    packed = PackedArray("uint16", (3,), zlib.compress(bytes([1, 2, 3, 0, 0, 1])), True, True)
    assert packed.unpacked().tolist() == [1, 2, 259]
    assert PackedArray("float32", (0,), b"", shuffled=True).unpacked().tolist() == []


@pytest.mark.parametrize(
    "packed",
    [
        PackedArray("uint8", (), b"a"),
        PackedArray("uint8", (1, 1, 1), b"a"),
        PackedArray("uint8", (2,), b"a"),
        PackedArray("uint8", (2,), zlib.compress(b"abc"), deflated=True),
        PackedArray("uint8", (0,), zlib.compress(b"abc"), deflated=True),
    ],
)
def test_bytes_that_do_not_fit_their_shape_are_refused(packed):
    with pytest.raises(InputError, match=r"\barrays\b"):
        packed.unpacked()


def test_bytes_that_would_inflate_far_past_their_shape_are_refused_without_being_inflated():
    packed = PackedArray("uint8", (2,), zlib.compress(bytes(10**6)), deflated=True)
    tracemalloc.start()
    try:
        with pytest.raises(InputError):
            packed.unpacked()
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes < 10**6


def test_an_array_may_reach_the_limit_but_not_pass_it(monkeypatch):
    monkeypatch.setattr(packing, "MAX_VALUES", 4)
    assert PackedArray("uint8", (2, 2), b"abcd").unpacked().size == 4
    with pytest.raises(InputError):
        PackedArray("uint8", (5,), b"abcde").unpacked()


def test_a_data_set_comes_back_in_the_types_that_training_needs():
    stored = StoredData.of(DATA)
    assert (stored.points.labels.type, stored.points.is_test.type) == ("uint16", "uint8")
    assert {type(name) for name in stored.points.class_names} == {str}
    data = stored.restored()
    assert data == DATA
    assert (data.points.dtype, data.labels.dtype, data.is_test.dtype) == (float, np.intp, bool)


def test_only_the_digits_are_stored_without_their_points():
    assert StoredData.of(SplitData(DATASET, DATA.is_test, Recipe(DIGITS))) == StoredData(Recipe(DIGITS))
    recipe = Recipe("moons", points=20)
    assert StoredData.of(make_data(recipe)).points is not None
    assert StoredData(recipe).restored() == make_data(recipe)


def test_the_size_of_a_data_set_is_known_before_it_is_unpacked():
    assert StoredData(Recipe(points=30)).size == 60
    assert StoredData(Recipe(points=-30)).size == 60
    assert StoredData(Recipe()).size == 0
    assert with_points(coordinates=PackedArray.of(np.zeros((3, 5)))).size == 15
    assert with_points(labels=PackedArray.of(np.zeros(50))).size == 53


def with_points(**parts):
    stored = StoredData.of(DATA)
    return replace(stored, points=replace(stored.points, **parts))


@pytest.mark.parametrize(
    ("part", "values", "cause"),
    [
        ("coordinates", [[1], [2], [3]], r"\bdatasets.points\b"),
        ("is_test", [0, 1], r"\bdatasets.points\b"),
        ("labels", [0, 1, 2], r"\bdatasets.labels\b"),
        ("coordinates", [[1, 2], [3, 4], [5, np.inf]], "A coordinate must be"),
    ],
)
def test_points_whose_parts_do_not_fit_are_refused(part, values, cause):
    with pytest.raises(InputError, match=cause):
        with_points(**{part: PackedArray.of(np.array(values, float))}).restored()


@pytest.mark.parametrize(
    ("field", "allowed", "refused"),
    [
        ("name", [TABLE, CANVAS, "moons"], [DIGITS, "other"]),
        ("classes", [2, 10], []),
        ("seed", [0, packing.MAX_SEED], [-1, packing.MAX_SEED + 1]),
        ("points", [2, 100_000], [1, 100_001]),
        ("noise", [0, packing.MAX_NOISE], [-0.1, packing.MAX_NOISE + 0.1]),
    ],
)
def test_a_recipe_is_held_to_its_limits(field, allowed, refused):
    def restored(value):
        return replace(StoredData.of(DATA), recipe=replace(DATA.recipe, **{field: value})).restored()

    for value in allowed:
        assert getattr(restored(value).recipe, field) == value
    for value in refused:
        with pytest.raises(InputError, match=rf"\brecipe\.{field}\b"):
            restored(value)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(StoredData(Recipe(TABLE)), r"\brecipe.name\b"), (StoredData(Recipe(CANVAS, classes=11)), "classes")],
)
def test_a_recipe_that_cannot_make_its_points_is_refused(stored, cause):
    with pytest.raises(InputError, match=cause):
        stored.restored()
