"""Setting the process up for many small matrices."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

# A number of floats: 16 MB of them.
_LARGE_BLOCK = 2_000_000


@cache
def _controller() -> ThreadpoolController:
    """The controller of numpy's threads. The first call also prepares the memory allocator."""
    # Once it has freed a block this large, glibc stops handing every step's arrays back to the system.
    np.empty(_LARGE_BLOCK)
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[Any]:
    """A context in which matrices are multiplied on one thread.

    A second thread gains nothing on these sizes, and doubles the CPU used.
    """
    limit: AbstractContextManager[Any] = _controller().limit(limits=1, user_api="blas")
    return limit
