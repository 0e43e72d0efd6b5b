"""The points of an experiment: a data set, split for training and testing."""

import dataclasses
from functools import cached_property, lru_cache

import numpy as np

from explorer.arrays import Flags, Floats, Indices
from explorer.checks import check_number, require
from explorer.data.builtin import REAL_SETS, letters, make_dataset, real_features, real_set, with_a_rare_class
from explorer.data.dataset import Dataset, stratified_split
from explorer.data.digits import load_digits
from explorer.data.toys import TOYS
from explorer.messages import Message
from explorer.values import Value, replace

CANVAS, TABLE, DIGITS = "canvas", "table", "digits"


class Recipe(Value, frozen=True):
    """Where the points came from: a built-in name, or one of the three above. None is the set's default."""

    name: str = "spiral"
    classes: int | None = None
    points: int | None = None
    noise: float | None = None
    x: str | None = None
    y: str | None = None
    seed: int = 0
    test_fraction: float = 0.25
    # Set once someone has painted on a built-in set, which the recipe then no longer makes.
    painted: bool = False
    # Whether a toy set's last class has only one point in twenty.
    rare: bool = False
    # Whether a real set has all its features, instead of x and y.
    whole: bool = False

    @property
    def is_own(self) -> bool:
        return self.painted or self.name in (CANVAS, TABLE)

    @property
    def is_toy(self) -> bool:
        return self.name in TOYS and not self.painted

    @property
    def is_real(self) -> bool:
        return self.name in REAL_SETS and not self.painted

    def check_split(self) -> None:
        check_number("test_fraction", self.test_fraction, 0, 1)
        require(self.test_fraction < 1, "test_fraction", self.test_fraction, Message("below 1"))


class SplitData:
    """Immutable. It is no Struct, so that a file can store it once however many scenes use it."""

    def __init__(self, dataset: Dataset, is_test: Flags, recipe: Recipe) -> None:
        self.dataset, self.is_test, self.recipe = dataset, is_test, recipe
        self.points, self.labels = dataset.points, dataset.labels
        self.classes, self.features = len(dataset.class_names), len(dataset.axis_names)

    @classmethod
    def split(cls, dataset: Dataset, recipe: Recipe) -> "SplitData":
        recipe.check_split()
        return cls(dataset, stratified_split(dataset.labels, recipe.test_fraction, recipe.seed), recipe)

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SplitData) or self._outline != other._outline:
            return False
        arrays = (self.is_test, other.is_test), (self.labels, other.labels), (self.points, other.points)
        return all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in arrays)

    def __hash__(self) -> int:
        return hash(self._outline)

    @property
    def _outline(self) -> tuple[object, ...]:
        return len(self), self.recipe, self.dataset.class_names, self.dataset.axis_names

    @cached_property
    def can_train(self) -> bool:
        return bool(np.count_nonzero(np.bincount(self.labels[~self.is_test])) >= 2)

    def with_points(self, points: Floats, labels: Indices, is_test: Flags) -> "SplitData":
        return SplitData(
            dataclasses.replace(self.dataset, points=points, labels=labels),
            is_test,
            replace(self.recipe, painted=True),
        )

    def keeping(self, kept: Flags) -> "SplitData":
        return self.with_points(self.points[kept], self.labels[kept], self.is_test[kept])


@lru_cache(maxsize=16)
def make_data(recipe: Recipe) -> SplitData:
    if recipe.name == DIGITS:
        return SplitData(*load_digits(), Recipe(DIGITS))
    if recipe.name == CANVAS:
        empty = Dataset(np.empty((0, 2)), np.empty(0, np.intp), letters(recipe.classes or 3))
        return SplitData.split(empty, recipe)
    if recipe.whole and recipe.name in REAL_SETS:
        return SplitData.split(real_set(recipe.name, real_features(recipe.name, "all")), recipe)
    dataset = make_dataset(
        recipe.name,
        classes=recipe.classes,
        points=recipe.points,
        noise=recipe.noise,
        seed=recipe.seed,
        x=recipe.x,
        y=recipe.y,
    )
    if recipe.rare and recipe.is_toy:
        dataset = with_a_rare_class(recipe.name, dataset, recipe.noise, recipe.seed)
    return SplitData.split(dataset, recipe)
