"""Reading a table, and opening the window on some points."""

import os
from collections.abc import Iterable
from pathlib import Path

from numpy.typing import ArrayLike

from explorer.checks import check_whole, require
from explorer.data.dataset import Dataset, from_arrays
from explorer.data.tables.choices import Choice, Choices, Features
from explorer.data.tables.reader import read_table
from explorer.data.tables.sources import read_cells
from explorer.data.tables.table import find_table
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import Message


def read_dataset(
    path: str | os.PathLike[str],
    *,
    x: Choice = None,
    y: Choice = None,
    label: Choice = None,
    sheet: Choice = None,
    encoding: str | None = None,
    keep_case: bool = False,
    features: Features = None,
    separator: str | None = None,
) -> Dataset:
    """Read separated text, a workbook, ARFF, Orange or LIBSVM. A column is given by its name or its index.

    The features are the two columns x and y, unless `features` is "all" or a list of columns.
    """
    require(isinstance(path, str | os.PathLike), "path", path, Message("a file's path"))
    table = find_table(read_cells(Path(path), sheet, encoding, separator))
    return read_table(table, Choices(x, y, label, _listed(features), keep_case)).dataset


def _listed(features: Features) -> Features:
    """The `features` argument as None, "all" or a list. One column's name becomes a list of one."""
    if features is None:
        return None
    if isinstance(features, str):
        return features if features == "all" else [features]
    require(isinstance(features, Iterable), "features", features, Message('"all" or a list of columns'))
    return list(features)


def show(X: ArrayLike, y: ArrayLike) -> None:
    """Open the Boundaries page on points X, of shape (m, n), with labels y. X may be a DataFrame.

    It blocks until the window closes, unless a Qt event loop is running, as it is after %gui qt.
    """
    dataset = from_arrays(X, y)
    check_whole(Message("The number of classes"), len(dataset.class_names), MIN_CLASSES, MAX_SHOWN_CLASSES)
    # Imported here so that the rest of the API never loads Qt.
    from explorer.ui.shell.application import show_dataset

    show_dataset(dataset)
