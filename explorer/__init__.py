"""Softmax Explorer's public Python API. The subpackages are internal."""

from numpy.typing import ArrayLike as _ArrayLike

from explorer.data.builtin import make_dataset
from explorer.data.dataset import Dataset
from explorer.data.reader import read_dataset
from explorer.maths.losses import cross_entropy, cross_entropy_gradient
from explorer.maths.softmax import hardmax, log_softmax, softmax, softmax_jacobian
from explorer.training.classifier import Classifier

__version__ = "0.1.0"
__all__ = [
    "Classifier",
    "Dataset",
    "cross_entropy",
    "cross_entropy_gradient",
    "hardmax",
    "log_softmax",
    "make_dataset",
    "read_dataset",
    "show",
    "softmax",
    "softmax_jacobian",
]


def show(X: _ArrayLike, y: _ArrayLike) -> None:
    """Open the Boundaries page on points X, of shape (m, 2), with labels y.

    It blocks until the window closes, unless a Qt event loop is already running.
    """
    from explorer.data.dataset import from_arrays

    dataset = from_arrays(X, y)
    # Imported here so that the rest of the API never loads Qt.
    from explorer.ui.application import show_dataset

    show_dataset(dataset)
