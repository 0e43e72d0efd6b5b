"""The points of an experiment: a data set that is split for training and testing, and how it was made."""

import dataclasses
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Flags, Floats, Indices
from explorer.checks import check_number, require
from explorer.data.builtin import REAL_SETS, letters, make_dataset, real_features, real_set, with_a_rare_class
from explorer.data.dataset import Dataset, stratified_split
from explorer.data.digits import load_digits
from explorer.data.toys import TOYS
from explorer.limits import MIN_CLASSES
from explorer.messages import Message
from explorer.values import Value, replace

# The sources of points besides the toy and real sets: a person's painting, their file, and the digits.
CANVAS = "canvas"
TABLE = "table"
DIGITS = "digits"
_CLASSES_ON_A_CANVAS = 3


class Recipe(Value, frozen=True):
    """Where an experiment's points come from, and how they are split.

    `name` is that of a built-in set, or CANVAS, TABLE or DIGITS. An option left at None has its default.
    """

    name: str = "spiral"
    classes: int | None = None
    points: int | None = None
    noise: float | None = None
    x: str | None = None
    y: str | None = None
    seed: int = 0
    test_fraction: float = 0.25
    # Whether someone has painted on a built-in set, which the recipe then no longer makes.
    painted: bool = False
    # Whether a toy set's last class has only one point in twenty.
    rare: bool = False
    # Whether a real set has all its features, instead of x and y.
    whole: bool = False
    # Whether half of the held-out points are for validation, which leaves the others for the final test.
    validation: bool = False

    @property
    def is_own(self) -> bool:
        """Whether the points are a person's own, so that the recipe cannot make them again."""
        return self.painted or self.name in (CANVAS, TABLE)

    @property
    def is_toy(self) -> bool:
        """Whether the points are a toy set, as it was generated."""
        return self.name in TOYS and not self.painted

    @property
    def is_real(self) -> bool:
        """Whether the points are a real set, as it was measured."""
        return self.name in REAL_SETS and not self.painted

    def check_split(self) -> None:
        """Raise an error unless the test fraction is at least 0 and below 1."""
        check_number("test_fraction", self.test_fraction, 0, 1)
        require(self.test_fraction < 1, "test_fraction", self.test_fraction, Message("below 1"))


class SplitData:
    """A data set, a flag for each point that says whether it is a test point, and the recipe for both.

    With `recipe.validation`, the flag marks all the held-out points, and `is_validation` marks those among
    them that are for validation. Unless it is given, that is every second one.

    It is never changed. It is no `Value`, so that a file can store it once however many scenes use it.
    """

    def __init__(
        self, dataset: Dataset, is_test: Flags, recipe: Recipe, is_validation: Flags | None = None
    ) -> None:
        self.dataset = dataset
        self.is_test = is_test
        self.is_validation = first_halving(is_test, recipe) if is_validation is None else is_validation
        self.recipe = recipe
        self.points = dataset.points
        self.labels = dataset.labels
        self.classes = len(dataset.class_names)
        self.features = len(dataset.axis_names)

    @classmethod
    def split(cls, dataset: Dataset, recipe: Recipe) -> "SplitData":
        """The data set, with its test points drawn as the recipe says."""
        recipe.check_split()
        is_test = stratified_split(dataset.labels, recipe.test_fraction, recipe.seed)
        return cls(dataset, is_test, recipe)

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SplitData) or self._outline != other._outline:
            return False
        return (
            _are_equal(self.is_test, other.is_test)
            and _are_equal(self.is_validation, other.is_validation)
            and _are_equal(self.labels, other.labels)
            and _are_equal(self.points, other.points)
        )

    def __hash__(self) -> int:
        return hash(self._outline)

    @property
    def _outline(self) -> tuple[object, ...]:
        """Everything but the arrays, which is quick to compare and to hash."""
        return len(self), self.recipe, self.dataset.class_names, self.dataset.axis_names

    @cached_property
    def validation_points(self) -> Indices:
        """The indices of the held-out points on which the curves are measured and an epoch is chosen."""
        return np.flatnonzero(self.is_validation)

    @cached_property
    def test_points(self) -> Indices:
        """The indices of the held-out points that are not for validation."""
        return np.flatnonzero(self.is_test & ~self.is_validation)

    @cached_property
    def can_train(self) -> bool:
        """Whether the training points have at least two classes among them."""
        training_class_sizes = np.bincount(self.labels[~self.is_test])
        return bool(np.count_nonzero(training_class_sizes) >= MIN_CLASSES)

    def with_points(
        self, points: Floats, labels: Indices, is_test: Flags, is_validation: Flags
    ) -> "SplitData":
        """The same classes and axes with other points. The result counts as painted."""
        dataset = dataclasses.replace(self.dataset, points=points, labels=labels)
        return SplitData(dataset, is_test, replace(self.recipe, painted=True), is_validation)

    def keeping(self, kept: Flags) -> "SplitData":
        """The same data with only the points that `kept` marks."""
        return self.with_points(
            self.points[kept], self.labels[kept], self.is_test[kept], self.is_validation[kept]
        )


def first_halving(is_test: Flags, recipe: Recipe) -> Flags:
    """Flags for the validation points of a new split: every second held-out point, if the recipe asks."""
    is_validation = np.zeros(len(is_test), dtype=bool)
    if recipe.validation:
        is_validation[np.flatnonzero(is_test)[::2]] = True
    return is_validation


def _are_equal(first: NDArray[Any], second: NDArray[Any]) -> bool:
    # Scenes usually share their arrays, and then there is no need to read them.
    return first is second or np.array_equal(first, second)


@lru_cache(maxsize=16)
def make_data(recipe: Recipe) -> SplitData:
    """The points that a recipe describes. For a canvas there are none yet."""
    if recipe.name == DIGITS:
        # The digits come with their own test set.
        dataset, is_test = load_digits()
        return SplitData(dataset, is_test, Recipe(DIGITS))
    return SplitData.split(_dataset_for(recipe), recipe)


def _dataset_for(recipe: Recipe) -> Dataset:
    if recipe.name == CANVAS:
        class_names = letters(recipe.classes or _CLASSES_ON_A_CANVAS)
        return Dataset(np.empty((0, 2)), np.empty(0, np.intp), class_names)
    if recipe.whole and recipe.name in REAL_SETS:
        return real_set(recipe.name, real_features(recipe.name, "all"))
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
        return with_a_rare_class(recipe.name, dataset, recipe.noise, recipe.seed)
    return dataset
