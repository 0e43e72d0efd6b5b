"""Reading a table, and opening the window on some points."""

import os
from pathlib import Path

from numpy.typing import ArrayLike

from explorer.checks import check_whole, require
from explorer.data.dataset import Dataset, from_arrays
from explorer.data.tables.cells import read_cells
from explorer.data.tables.reader import Choice, read_table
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
) -> Dataset:
    """Read CSV, TSV, whitespace-separated text or xlsx. A column is given by its name or its index."""
    require(isinstance(path, str | os.PathLike), "path", path, Message("a file's path"))
    table = find_table(read_cells(Path(path), sheet, encoding))
    return read_table(table, x, y, label, keep_case, MAX_SHOWN_CLASSES).dataset


def show(X: ArrayLike, y: ArrayLike) -> None:
    """Open the Boundaries page on points X, of shape (m, 2), with labels y.

    It blocks until the window closes, unless a Qt event loop is already running.
    """
    dataset = from_arrays(X, y)
    require(len(dataset.axis_names) == 2, "X", dataset.points.shape, Message("of shape (m, 2)"))
    check_whole(Message("The number of classes"), len(dataset.class_names), MIN_CLASSES, MAX_SHOWN_CLASSES)
    # Imported here so that the rest of the API never loads Qt.
    from explorer.ui.shell.application import show_dataset

    show_dataset(dataset)
