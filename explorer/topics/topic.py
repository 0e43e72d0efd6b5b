"""What a page is about, as far as that can be said without a window. Saved files refer to these ids."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from explorer.messages import Message
from explorer.topics.cover import Readout
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.states import StateKey, States
from explorer.topics.training.keys import Training


@dataclass(frozen=True, kw_only=True)
class Topic:
    """One page of the app: its views, its states, and what lessons can cover, ask and do on it."""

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
    # Whether points can be painted on this page's maps. A table opened elsewhere comes to such a page.
    edits_points: bool = False
    # Whose data or model the page uses, and under which licence.
    credits: tuple[Message, ...] = ()
