"""Softmax Explorer's public Python API. The subpackages are internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from explorer.version import __version__ as __version__

if TYPE_CHECKING:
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
    from explorer.api.logits import show_logits
    from explorer.data.builtin import make_dataset
    from explorer.data.dataset import Dataset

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
    "show_logits",
    "softmax",
    "softmax_jacobian",
]
# The window needs none of these modules to start, so each is imported when one of its names is first used.
_MODULES = {
    "Classifier": "api.classifier",
    "Dataset": "data.dataset",
    "make_dataset": "data.builtin",
    "read_dataset": "api.datasets",
    "show": "api.datasets",
    "show_logits": "api.logits",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"explorer.{_MODULES.get(name, 'api.functions')}")
        return getattr(module, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
