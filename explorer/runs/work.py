"""Long computations in small pieces, so that the window can answer in between."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

from explorer.nn.network import Network

T = TypeVar("T")
# A computation that gives a T. It yields between pieces, so that its caller decides when to go on.
Work = Generator[None, None, T]
# Multiplications in one piece: a few milliseconds.
_CHUNK_WORK = 25_000_000
# With more examples than this at once, a small network takes longer over each one.
_WIDEST_CHUNK = 3072
_NARROWEST_CHUNK = 64


def finish(work: Work[T]) -> T:
    """Do all of some work at once."""
    with np.errstate(all="ignore"):
        try:
            while True:
                next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def chunk_size(network: Network) -> int:
    """How many examples make one piece of work."""
    examples = _CHUNK_WORK // len(network.parameters)
    return min(max(examples, _NARROWEST_CHUNK), _WIDEST_CHUNK)


def slices(count: int, size: int) -> list[slice]:
    """The slices that cut `count` items into parts of `size`. The last part may be shorter."""
    return [slice(start, start + size) for start in range(0, count, size)]


def chunks(network: Network, count: int) -> list[slice]:
    """The slices that cut `count` examples into pieces of work for this network."""
    return slices(count, chunk_size(network))
