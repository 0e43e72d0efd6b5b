"""Keeping a reading, so that all the cards that show it share one computation."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from explorer.values import Value

P = ParamSpec("P")
R = TypeVar("R")

# Enough for a drag, which reads the present state and the one that it began from.
_CALLS_KEPT = 3


def remembered(read: Callable[P, R]) -> Callable[P, R]:
    """A decorator that gives the result of a recent call again, if the arguments are the same.

    The function must depend on nothing but its arguments, and neither they nor its result may be changed.
    `functools.lru_cache` cannot serve, because a state with names in several languages has no hash.
    """
    recent: deque[tuple[tuple[object, ...], R]] = deque(maxlen=_CALLS_KEPT)

    @wraps(read)
    def read_once(*args: P.args, **kwargs: P.kwargs) -> R:
        arguments = (*args, kwargs)
        for place, (earlier, result) in enumerate(recent):
            if len(earlier) == len(arguments) and all(map(_is_same, earlier, arguments)):
                # It moves to the front, so that the call that is dropped is the one unused the longest.
                del recent[place]
                recent.appendleft((arguments, result))
                return result
        result = read(*args, **kwargs)
        recent.appendleft((arguments, result))
        return result

    return read_once


def _is_same(first: object, second: object) -> bool:
    """An edit makes a new state, so states are compared by identity. That is much quicker than by value."""
    if isinstance(first, Value):
        return first is second
    return first == second
