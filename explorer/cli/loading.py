"""Importing modules quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def imports_without_garbage_collection() -> Iterator[None]:
    """A block for imports. All that exists by its end is hidden from the garbage collector for good.

    Modules are never garbage, and searching them for cycles would slow the launch and later drop frames.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
