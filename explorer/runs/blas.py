"""Setting the process up for many small matrices."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController


@cache
def _controller() -> ThreadpoolController:
    # Once it has freed a block this large, glibc stops handing every step's arrays back to the system.
    np.empty(2_000_000)
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[Any]:
    """A second BLAS thread gains nothing on these sizes, and doubles the CPU used."""
    limit: AbstractContextManager[Any] = _controller().limit(limits=1, user_api="blas")
    return limit
