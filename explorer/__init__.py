"""Softmax Explorer's public Python API. The subpackages are internal."""

from explorer.api.classifier import Classifier
from explorer.api.datasets import read_dataset, show
from explorer.api.functions import (
    cross_entropy,
    cross_entropy_gradient,
    hardmax,
    log_softmax,
    softmax,
    softmax_jacobian,
)
from explorer.data.builtin import make_dataset
from explorer.data.dataset import Dataset
from explorer.version import __version__ as __version__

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
