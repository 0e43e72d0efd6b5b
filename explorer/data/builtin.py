"""The data sets that come with the app, by name."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from explorer.checks import check_choice, check_number, check_whole, require
from explorer.data.dataset import Dataset, sorted_classes
from explorer.data.toys import MAX_TOY_CLASSES, TOYS
from explorer.limits import MAX_POINTS, MIN_CLASSES
from explorer.messages import InputError, Message
from explorer.resources import ASSETS

MAX_NOISE = 10


@dataclass(frozen=True)
class RealSet:
    features: dict[str, Message]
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
    """A toy set, shaped by `classes`, `points`, `noise` and `seed`; or a real set on its features x and y."""
    check_choice("name", name, NAMES)
    check_whole("seed", seed, 0)
    if name in REAL_SETS:
        refuse_options(name, classes=classes, points=points, noise=noise)
        return _two_of(name, x, y)
    refuse_options(name, x=x, y=y)
    toy = TOYS[name]
    classes = toy.classes if classes is None else classes
    points = toy.points if points is None else points
    noise = toy.noise if noise is None else noise
    check_whole("classes", classes, MIN_CLASSES, MAX_TOY_CLASSES)
    check_whole("points", points, classes, MAX_POINTS)
    check_number("noise", noise, 0, MAX_NOISE)
    labels = np.arange(points, dtype=np.intp) % classes
    return Dataset(toy.place(labels, classes, noise, np.random.default_rng(seed)), labels, letters(classes))


def with_a_rare_class(name: str, usual: Dataset, noise: float | None, seed: int) -> Dataset:
    """A toy set like the `usual` one, in which the last class has 5% of the points."""
    toy, count, classes = TOYS[name], len(usual.labels), len(usual.class_names)
    labels = np.arange(count, dtype=np.intp) % (classes - 1)
    labels[count - max(count // 20, 1) :] = classes - 1
    points = toy.place(labels, classes, toy.noise if noise is None else noise, np.random.default_rng(seed))
    return Dataset(points, labels, usual.class_names)


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


def refuse_options(data: str, **options: object) -> None:
    """An option that would silently do nothing is a mistake."""
    for option, value in options.items():
        if value is not None:
            raise InputError(
                "{option}={value} does not apply to {data}", option=option, value=value, data=data
            )


def _two_of(name: str, x: str | int | None, y: str | int | None) -> Dataset:
    real = REAL_SETS[name]
    chosen = [None if axis is None else _feature(real, option, axis) for option, axis in (("x", x), ("y", y))]
    first = chosen[0] or next(axis for axis in real.default_axes if axis != chosen[1])
    second = chosen[1] or next(axis for axis in reversed(real.default_axes) if axis != first)
    require(first != second, "y", second, Message("different from x"))
    return real_set(name, (first, second))


def real_features(name: str, choices: str | Sequence[str | int]) -> tuple[str, ...]:
    """The keys of some of a real set's features, or of "all"."""
    real = REAL_SETS[name]
    keys = tuple(real.features if choices == "all" else (_feature(real, "features", c) for c in choices))
    require(0 < len(keys) == len(set(keys)), "features", choices, Message("free of repeats"))
    return keys


def real_set(name: str, features: tuple[str, ...]) -> Dataset:
    real = REAL_SETS[name]
    rows = list(csv.DictReader((ASSETS / "data" / f"{name}.csv").read_text("utf-8").splitlines()))
    species, labels = sorted_classes([row["species"] for row in rows], len(rows))
    points = np.array([[float(row[key]) for key in features] for row in rows])
    axis_names = tuple(real.features[key] for key in features)
    return Dataset(points, labels, tuple(species.tolist()), axis_names, notes=(real.credit,))


def _feature(real: RealSet, option: str, choice: str | int) -> str:
    """A feature from its key, its axis name or its index."""
    for index, (key, axis_name) in enumerate(real.features.items()):
        if str(choice).lower() in (key, key.replace("_", " "), axis_name, str(index)):
            return key
    check_choice(option, choice, real.features)
    return str(choice)
