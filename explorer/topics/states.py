"""The topics' states, each under a key that knows its type.

A state is a frozen value that holds one part of what a person has chosen, such as the logits.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from explorer.values import Value

S = TypeVar("S", bound=Value)


@dataclass(frozen=True, eq=False)
class StateKey(Generic[S]):
    """The key under which one state is kept. It knows the state's type, its default and how to check it."""

    # Saved files refer to the state by this name.
    name: str
    kind: type[S]
    # Refuses a state that its types allow but that makes no sense.
    check: Callable[[S], object] = lambda _: None
    # Makes a default other than the kind's own. It is not called until the default is needed.
    make_default: Callable[[], S] | None = None

    @cached_property
    def default(self) -> S:
        if self.make_default is None:
            return self.kind()
        return self.make_default()


class States:
    """The states of all pages, by key. It is never changed: `having` and `taking` return a new one.

    Only the states that differ from their defaults are stored, in `changed`.
    """

    def __init__(self, changed: Mapping[StateKey[Any], Value] | None = None) -> None:
        given = changed or {}
        self.changed = {key: state for key, state in given.items() if state != key.default}

    def __getitem__(self, key: StateKey[S]) -> S:
        state = self.changed.get(key, key.default)
        assert isinstance(state, key.kind)
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, States) and self.changed == other.changed

    def __repr__(self) -> str:
        by_name = {key.name: state for key, state in self.changed.items()}
        return f"States({by_name})"

    def having(self, key: StateKey[S], state: S) -> "States":
        """These states with one of them replaced."""
        return States({**self.changed, key: state})

    def taking(self, keys: Collection[StateKey[Any]], other: "States") -> "States":
        """These states, except that those under `keys` are taken from `other`."""
        kept = {key: state for key, state in self.changed.items() if key not in keys}
        taken = {key: state for key, state in other.changed.items() if key in keys}
        return States(kept | taken)
