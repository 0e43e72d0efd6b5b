"""The topics' states, each under a key that knows its type."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from explorer.values import Value

S = TypeVar("S", bound=Value)


@dataclass(frozen=True, eq=False)
class StateKey(Generic[S]):
    # Saved files refer to it.
    name: str
    kind: type[S]
    # Refuses a state that its types allow but that makes no sense.
    check: Callable[[S], object] = lambda _: None
    # For a default other than the kind's own. It is not made until it is needed.
    make_default: Callable[[], S] | None = None

    @cached_property
    def default(self) -> S:
        return (self.make_default or self.kind)()


class States:
    """Immutable. A state that is at its default is left out."""

    def __init__(self, changed: Mapping[StateKey[Any], Value] | None = None) -> None:
        self.changed = {key: state for key, state in (changed or {}).items() if state != key.default}

    def __getitem__(self, key: StateKey[S]) -> S:
        state = self.changed.get(key, key.default)
        assert isinstance(state, key.kind)
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, States) and self.changed == other.changed

    def __repr__(self) -> str:
        return f"States({ {key.name: state for key, state in self.changed.items()} })"

    def having(self, key: StateKey[S], state: S) -> "States":
        return States({**self.changed, key: state})

    def taking(self, keys: Collection[StateKey[Any]], other: "States") -> "States":
        """With these states as the other has them."""
        kept = {key: state for key, state in self.changed.items() if key not in keys}
        return States(kept | {key: state for key, state in other.changed.items() if key in keys})
