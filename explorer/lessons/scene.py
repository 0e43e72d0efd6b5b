"""A Scene is everything on screen, as one frozen value. An edit makes a new one; cards only draw it."""

import dataclasses
from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Meta, field

from explorer.checks import check_choice
from explorer.lessons.prose import MAX_PROSE
from explorer.lessons.script import Script
from explorer.lessons.steps import bare, taken
from explorer.runs.experiment import Experiment
from explorer.text import Text, check_text
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.cover import Cover
from explorer.topics.registry import EXPERIMENTS, PAGES, TOPICS
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Topic
from explorer.topics.training.keys import MappedRun, Training
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import RunOptions
from explorer.values import Value, replace

S = TypeVar("S", bound=Value)


class Scene(Value, frozen=True, omit_defaults=True):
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
    # In a lesson: Markdown, and the ids of the cards beside it. None is the whole view.
    text: Text = ""
    cards: Annotated[tuple[str, ...], Meta(max_length=2)] | None = None
    # The chapter that begins here, and for the lecturer's eyes, what to say and for how long.
    chapter: Text = ""
    speaker_notes: Text = ""
    minutes: Annotated[float, Meta(ge=0, le=600)] = 0

    def __getitem__(self, key: StateKey[S]) -> S:
        return self.states[key]

    @property
    def has_own_data(self) -> bool:
        experiment = self[EXPERIMENT]
        return experiment.data.recipe.is_own or bool(experiment.strokes)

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
    def mapped_run(self) -> MappedRun:
        """Only on a page whose run has maps, like the one below."""
        return self.training.mapped_run(self.states)

    @property
    def map_options(self) -> MapOptions:
        options: MapOptions = self[self.training.options]
        return options

    def with_map_options(self, maps: MapOptions) -> "Scene":
        return self.having(self.training.options, maps)

    def with_run_edited(self, edit: Callable[[MappedRun], MappedRun]) -> "Scene":
        return replace(self, states=self.training.with_mapped_run(self.states, edit(self.mapped_run)))

    @property
    def cover(self) -> Cover:
        unknown = tuple(readout.id for readout in self.topic.unknown(self.states))
        return dataclasses.replace(self.script.cover(), unknown=unknown) if unknown else self.script.cover()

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
        shown = replace(self, page=page, views=views)
        return replace(shown, enlarged="", cards=None) if moved else shown

    def after(self, clicks: int) -> "Scene":
        """Of a scene at its start."""
        states = self.states
        for step in self.script.steps[:clicks]:
            states = taken(step, states, self.topic.training)
        return replace(self, states=states, script=replace(self.script, done=clicks))

    def essence(self, exact: bool = False) -> States:
        """What a person has made. Unless `exact`, it leaves out how far a click's training has got."""
        states, trains = (
            self.states,
            any(step.train is not None for step in self.script.steps[: self.script.done]),
        )
        for key in EXPERIMENTS & states.changed.keys():
            plain, default = bare(states[key]), bare(key.default)
            plain = replace(plain, epoch=default.epoch) if trains and not exact else plain
            states = states.having(key, key.default if plain == default else plain)
        return states

    def turning(self, card: str) -> "Scene":
        return replace(self, turned=tuple(sorted(set(self.turned) ^ {card})))

    def check(self) -> None:
        check_choice("page", self.page, PAGES)
        for page, view in self.views.items():
            check_choice("page", page, PAGES)
            check_choice("view", view, TOPICS[page].views)
        for text in (self.title, self.note, self.pitfall, self.chapter):
            check_text(text)
        for text in (self.text, self.speaker_notes):
            check_text(text, MAX_PROSE)
        for key, state in self.states.changed.items():
            key.check(state)
        self.script.check()
