"""Something that a lesson's click can do on a page, such as taking a gradient step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.topics.states import StateKey, States

T = TypeVar("T")


class Guess(NamedTuple, Generic[T]):
    """A guess at what an author did: an action's argument, and the states just before that action."""

    argument: T
    earlier: States


@dataclass(frozen=True, kw_only=True)
class Action(Generic[T]):
    """One kind of action. A step in a lesson gives its name and one argument, such as a count."""

    # Saved files refer to it.
    name: str
    # The type of the argument, which msgspec checks.
    argument_type: Any
    # The states that the action changes. Going back one click restores just these.
    changes: tuple[StateKey[Any], ...]
    # Raises an InputError if the action cannot be taken in these states. It must be quick.
    check: Callable[[States, T], object]
    apply: Callable[[States, T], States]
    # What the action does, in words for the editor and the speaker notes.
    describe: Callable[[States, T], list[Text]]
    # Given the states before and after an author's work, whether this action could have been the last of it.
    guess: Callable[[States, States], Guess[T] | None]
    # Whether the numbers may glide to their new values. One that is counted out in steps does not.
    glides: bool = False


def labelled_fields(**labels: Message) -> Callable[[str, float], Text | None]:
    """Describes a click that sets one of these fields, as "label → value"."""

    def describe(name: str, value: float) -> Text | None:
        if name not in labels:
            return None
        return Message("{label} → {value}", label=labels[name], value=show_exact(value))

    return describe
