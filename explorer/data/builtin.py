"""The data sets that come with the app: toy sets that are generated, and real sets that were measured."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from explorer.checks import check_choice, check_number, check_whole, refusal, require
from explorer.data.dataset import Dataset, sorted_classes
from explorer.data.toys import MAX_TOY_CLASSES, TOYS, Toy
from explorer.limits import MAX_POINTS, MIN_CLASSES
from explorer.messages import InputError, Message
from explorer.resources import ASSETS

MAX_NOISE = 10
# A rare class has one point in this many.
_RARITY = 20


@dataclass(frozen=True)
class RealSet:
    """A real data set, whose points are in a CSV file of the same name among the assets."""

    # The name to show for each feature, by its key, which is its column in the file.
    features: dict[str, Message]
    # The keys of the features that are x and y unless others are chosen.
    default_axes: tuple[str, str]
    credit: Message


REAL_SETS = {
    "iris": RealSet(
        {
            "sepal_length": Message("sepal length (cm)"),
            "sepal_width": Message("sepal width (cm)"),
            "petal_length": Message("petal length (cm)"),
            "petal_width": Message("petal width (cm)"),
        },
        ("petal_length", "petal_width"),
        Message("Iris: Anderson (1935) and Fisher (1936). CC BY 4.0."),
    ),
    "penguins": RealSet(
        {
            "bill_length": Message("bill length (mm)"),
            "bill_depth": Message("bill depth (mm)"),
            "flipper_length": Message("flipper length (mm)"),
            "body_mass": Message("body mass (g)"),
        },
        ("bill_length", "flipper_length"),
        Message("Palmer penguins: Gorman, Palmer Station LTER; Horst and Hill. CC0."),
    ),
}
NAMES = (*TOYS, *REAL_SETS)


def make_dataset(
    name: str,
    *,
    classes: int | None = None,
    points: int | None = None,
    noise: float | None = None,
    seed: int = 0,
    x: str | int | None = None,
    y: str | int | None = None,
) -> Dataset:
    """A built-in data set, by its name.

    A toy set is shaped by `classes`, `points`, `noise` and `seed`. A real set has two of its features,
    which `x` and `y` choose. An option that is None takes the set's default.
    """
    check_choice("name", name, NAMES)
    check_whole("seed", seed, 0)
    if name in REAL_SETS:
        refuse_options(name, classes=classes, points=points, noise=noise)
        return real_set(name, _axes(REAL_SETS[name], x, y))
    refuse_options(name, x=x, y=y)
    return _toy_set(TOYS[name], classes, points, noise, seed)


def _toy_set(toy: Toy, classes: int | None, points: int | None, noise: float | None, seed: int) -> Dataset:
    if classes is None:
        classes = toy.classes
    if points is None:
        points = toy.points
    if noise is None:
        noise = toy.noise
    check_whole("classes", classes, MIN_CLASSES, MAX_TOY_CLASSES)
    check_whole("points", points, classes, MAX_POINTS)
    check_number("noise", noise, 0, MAX_NOISE)
    labels = np.arange(points, dtype=np.intp) % classes
    coordinates = toy.place(labels, classes, noise, np.random.default_rng(seed))
    return Dataset(coordinates, labels, letters(classes))


def with_a_rare_class(name: str, usual: Dataset, noise: float | None, seed: int) -> Dataset:
    """A toy set like the `usual` one, in which the last class has 5% of the points."""
    toy = TOYS[name]
    if noise is None:
        noise = toy.noise
    count = len(usual.labels)
    classes = len(usual.class_names)
    rare_class = classes - 1
    rare_count = max(count // _RARITY, 1)
    # The other classes take turns, and then the last few points are given to the rare one.
    labels = np.arange(count, dtype=np.intp) % rare_class
    labels[-rare_count:] = rare_class
    points = toy.place(labels, classes, noise, np.random.default_rng(seed))
    return Dataset(points, labels, usual.class_names)


def letters(count: int) -> tuple[str, ...]:
    """Names for `count` classes: A, B, C and so on."""
    return tuple(ascii_uppercase[:count])


def refuse_options(data: str, **options: object) -> None:
    """Raise an error if any of these options was given, because for this `data` it would do nothing."""
    for option, value in options.items():
        if value is not None:
            raise InputError(
                "{option}={value} does not apply to {data}", option=option, value=value, data=data
            )


def real_features(name: str, choices: str | Sequence[str | int]) -> tuple[str, ...]:
    """The keys of the chosen features of a real set. `choices` is a list, or "all"."""
    real = REAL_SETS[name]
    if choices == "all":
        return tuple(real.features)
    keys = tuple(_feature_key(real, "features", choice) for choice in choices)
    require(0 < len(keys) == len(set(keys)), "features", choices, Message("free of repeats"))
    return keys


def real_set(name: str, features: tuple[str, ...]) -> Dataset:
    """A real data set with the features that have these keys. Its note gives the credit."""
    real = REAL_SETS[name]
    text = (ASSETS / "data" / f"{name}.csv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    species, labels = sorted_classes([row["species"] for row in rows], len(rows))
    points = np.array([[float(row[key]) for key in features] for row in rows])
    axis_names = tuple(real.features[key] for key in features)
    return Dataset(points, labels, tuple(species.tolist()), axis_names, notes=(real.credit,))


def _axes(real: RealSet, x: str | int | None, y: str | int | None) -> tuple[str, str]:
    """The keys of x and y. If one is chosen and takes the other's default, the two defaults swap."""
    default_x, default_y = real.default_axes
    x_key = default_x if x is None else _feature_key(real, "x", x)
    y_key = default_y if y is None else _feature_key(real, "y", y)
    if x_key == y_key and x is None:
        x_key = default_y
    elif x_key == y_key and y is None:
        y_key = default_x
    require(x_key != y_key, "y", y_key, Message("different from x"))
    return x_key, y_key


def _feature_key(real: RealSet, option: str, choice: str | int) -> str:
    """The key of a feature that was chosen by its key, its axis name or its index."""
    for index, (key, axis_name) in enumerate(real.features.items()):
        spellings = (key, key.replace("_", " "), axis_name, str(index))
        if str(choice).lower() in spellings:
            return key
    raise refusal(option, choice, Message("one of {choices}", choices=", ".join(real.features)))
