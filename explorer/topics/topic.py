"""What a page is about, as far as that can be said without a window. Saved files refer to these ids."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.action import Action
from explorer.topics.cover import Readout
from explorer.topics.parts import CardParts
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.states import StateKey, States
from explorer.topics.training.keys import Training

if TYPE_CHECKING:
    from numpy.random import Generator


# Whether the states (first) still have an example's (second) numbers, so that its note still holds.
ExampleTest = Callable[[States, States], bool]


@dataclass(frozen=True)
class SeparateView:
    """A view whose numbers no other view of its page shows.

    Its examples set only its own states, and the page's other examples leave those alone.
    """

    states: tuple[StateKey[Any], ...]
    shows_example: ExampleTest


@dataclass(frozen=True, kw_only=True)
class Topic:
    """One page of the app: its views, its states, and what lessons can cover, ask and do on it."""

    id: str
    title: Message
    question: Message
    # The first is the default.
    views: Mapping[str, Message]
    # The ids of the cards that a lesson can show. A test keeps them the same as those in ui/pages.
    cards: tuple[str, ...] = ()
    # The states that the page reads, and so those that its examples set.
    states: tuple[StateKey[Any], ...]
    # The test for the page's examples, apart from those of its separate views.
    shows_example: ExampleTest = lambda *_: False
    separate_views: Mapping[str, SeparateView] = field(default_factory=dict)
    # The states that every example sets, even one of a separate view.
    common_states: tuple[StateKey[Any], ...] = ()
    # The example that new work starts with, if the defaults are not example enough.
    opening_example: str = ""
    readouts: tuple[Readout, ...] = ()
    # The parts that a click can light, by the id of the card that has them.
    parts: Mapping[str, CardParts] = field(default_factory=dict)
    # The readouts that have no value in these states.
    unknown: Callable[[States], tuple[Readout, ...]] = lambda _: ()
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    # Whether a student has kept to the problem. A goal is not met by swapping in an easier one.
    keeps_the_problem: Callable[[Attempt], bool] = lambda _: True
    # Draws other numbers, for a second try at a question about one of this page's quantities.
    new_numbers: "Callable[[States, Generator], States] | None" = None
    # What a click can do here, besides setting a field of a state.
    actions: tuple[Action[Any], ...] = ()
    # The words for a click that sets a number, given the field's name and the number. None if it has none.
    describe_field: Callable[[str, float], Text | None] = lambda *_: None
    # How many seconds a glide between two states takes, where the usual second would be too quick.
    glide_seconds: Callable[[States, States], float] = lambda *_: 0
    # The names and other words in the states that a person may have typed.
    typed_words: Callable[[States], Iterable[Text]] = lambda _: ()
    # What a pasted list of numbers does. Without it, pasted text is read as a table.
    paste: Callable[[States, list[float]], States] | None = None
    # What a pasted matrix does, given its rows.
    paste_rows: Callable[[States, list[list[float]]], States] | None = None
    # For a page that shows models in training: each run that it can show.
    trainings: tuple[Training, ...] = ()
    # For a page with several runs: the one that these states choose.
    choose_training: Callable[[States], Training] | None = None
    # Whether points can be painted on this page's maps. A table opened elsewhere comes to such a page.
    edits_points: bool = False
    # Whose data or model the page uses, and under which licence.
    credits: tuple[Message, ...] = ()

    def training_in(self, states: States) -> Training | None:
        """The run that the page shows in these states. It is None on a page that does not train."""
        if self.choose_training is not None:
            return self.choose_training(states)
        return self.trainings[0] if self.trainings else None

    def keys_shown_in(self, states: States) -> list[StateKey[Any]]:
        """The keys of the page's states, without those of the runs that it does not show in these states."""
        shown = self.training_in(states)
        unseen = {key for training in self.trainings if training is not shown for key in training.state_keys}
        return [key for key in self.states if key not in unseen]

    def keys_set_by_example(self, view: str, example: States) -> list[StateKey[Any]]:
        """The keys of the states that an example of this view sets. Work that it does not show is kept."""
        if view in self.separate_views:
            return [*self.separate_views[view].states, *self.common_states]
        separate = {key for each in self.separate_views.values() for key in each.states}
        return [key for key in self.keys_shown_in(example) if key not in separate]

    def has_example(self, states: States, view: str, example: States) -> bool:
        """Whether the states still have the numbers of an example of this view."""
        return self.separate_views.get(view, self).shows_example(states, example)
