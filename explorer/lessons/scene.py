"""A Scene is everything on screen, as one frozen value. An edit makes a new one; cards only draw it."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import field

from explorer.checks import check_choice
from explorer.lessons.script import Script
from explorer.runs.experiment import Experiment
from explorer.text import Text, check_text
from explorer.topics.registry import PAGES, TOPICS
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Cover, Topic
from explorer.topics.training import RunOptions, Training
from explorer.values import Value, replace

S = TypeVar("S", bound=Value)


class Scene(Value, frozen=True):
    page: str = PAGES[0]
    # The view of each page that is not on its first.
    views: dict[str, str] = field(default_factory=dict)
    # The id of the card that fills the window, and those of the cards that show their numbers.
    enlarged: str = ""
    turned: tuple[str, ...] = ()
    # The id of the built-in example that this came from.
    example: str = ""
    title: Text = ""
    note: Text = ""
    pitfall: Text = ""
    states: States = field(default_factory=States)
    script: Script = field(default_factory=Script)

    def __getitem__(self, key: StateKey[S]) -> S:
        return self.states[key]

    @property
    def topic(self) -> Topic:
        return TOPICS[self.page]

    @property
    def view(self) -> str:
        return self.views.get(self.page) or next(iter(self.topic.views))

    @property
    def training(self) -> Training:
        """Only on a page that trains, like the two below."""
        assert self.topic.training is not None
        return self.topic.training

    @property
    def experiment(self) -> Experiment:
        return self[self.training.experiment]

    @property
    def run_options(self) -> RunOptions:
        options: RunOptions = self[self.training.options]
        return options

    @property
    def cover(self) -> Cover:
        return Cover(
            self.script.reveals[self.script.revealed :], tuple(r.id for r in self.topic.unknown(self.states))
        )

    def having(self, key: StateKey[S], state: S) -> "Scene":
        return replace(self, states=self.states.having(key, state))

    def with_experiment(self, experiment: Experiment) -> "Scene":
        return self.having(self.training.experiment, experiment)

    def edited(self, edit: Callable[[States], States]) -> "Scene":
        return replace(self, states=edit(self.states))

    def showing(self, page: str, view: str | None = None) -> "Scene":
        """With no view named, a page is on the one that it was left on."""
        views = self.views
        if view is not None:
            check_choice("view", view, TOPICS[page].views)
            views = {other: shown for other, shown in views.items() if other != page}
            views |= {} if view == next(iter(TOPICS[page].views)) else {page: view}
        moved = (page, views) != (self.page, self.views)
        return replace(self, page=page, views=views, enlarged="" if moved else self.enlarged)

    def turning(self, card: str) -> "Scene":
        return replace(self, turned=tuple(sorted(set(self.turned) ^ {card})))

    def check(self) -> None:
        check_choice("page", self.page, PAGES)
        for page, view in self.views.items():
            check_choice("page", page, PAGES)
            check_choice("view", view, TOPICS[page].views)
        for text in (self.title, self.note, self.pitfall):
            check_text(text)
        for key, state in self.states.changed.items():
            key.check(state)
        self.script.check()
