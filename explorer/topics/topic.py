"""What a page is about, as far as that can be said without a window. Saved files refer to these ids."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.states import StateKey, States
from explorer.topics.training import Training


class Readout(NamedTuple):
    """Something that a lesson can cover, and then reveal."""

    id: str
    label: Message


@dataclass(frozen=True)
class Cover:
    """The readouts that the lesson has not revealed yet."""

    ids: tuple[str, ...] = ()
    # Those that have no value to reveal, such as the loss of a point with no true class.
    unknown: tuple[str, ...] = ()
    # The one that is being asked about, and of which class, if not of all.
    asked: str = ""
    asked_index: int | None = None

    def __bool__(self) -> bool:
        return bool(self.ids)

    def hides(self, *readouts: Readout) -> bool:
        return any(readout.id in self.ids or readout.id in self.unknown for readout in readouts)

    def leaves_out(self, readout: Readout) -> bool:
        return readout.id in self.ids and readout.id != self.asked

    def text(self, readout: Readout, text: str, index: int | None = None) -> str:
        """What is covered is absent, but for the one thing that is being asked."""
        if not self.hides(readout):
            return text
        is_asked = readout.id == self.asked and self.asked_index in (None, index)
        return "?" if is_asked or readout.id in self.unknown else ABSENT

    def texts(self, readout: Readout, texts: Iterable[str]) -> tuple[str, ...]:
        """One for each class."""
        return tuple(self.text(readout, text, index) for index, text in enumerate(texts))


@dataclass(frozen=True, kw_only=True)
class Topic:
    id: str
    title: Message
    question: Message
    # The first is the default.
    views: Mapping[str, Message]
    # Those that the page reads, and so those that its examples set.
    states: tuple[StateKey[Any], ...]
    # Whether the states (first) still have an example's (second) numbers, so that its note still holds.
    shows_example: Callable[[States, States], bool]
    # The example that new work starts with, if the defaults are not example enough.
    opening_example: str = ""
    readouts: tuple[Readout, ...] = ()
    # The readouts that have no value in these states.
    unknown: Callable[[States], tuple[Readout, ...]] = lambda _: ()
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    # A goal is not met by swapping in an easier problem.
    keeps_the_problem: Callable[[Attempt], bool] = lambda _: True
    # What a pasted list of numbers does. Without it, pasted text is read as a table.
    paste: Callable[[States, list[float]], States] | None = None
    # For a page that shows models in training.
    training: Training | None = None
    # Whose data or model the page uses, and under which licence.
    credits: tuple[Message, ...] = ()
