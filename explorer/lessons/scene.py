"""A Scene is everything on screen, as one frozen value. An edit makes a new one; cards only draw it."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, TypeVar

from msgspec import Meta, field

from explorer.checks import check_choice
from explorer.lessons.prose import MAX_PROSE
from explorer.lessons.script import Script
from explorer.lessons.steps import Step, apply_step, without_weights
from explorer.messages import Message
from explorer.runs.experiment import Experiment
from explorer.text import Text, check_text, language_of
from explorer.topics.cover import Cover
from explorer.topics.model_logits import own_logits
from explorer.topics.registry import EXPERIMENTS, PAGES, TOPICS
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Topic
from explorer.topics.training.keys import MappedRun, Training
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import RunOptions
from explorer.values import Value, replace

S = TypeVar("S", bound=Value)


class Scene(Value, frozen=True, omit_defaults=True, dict=True):
    """The page and view that are shown, the states of all pages, and a lesson's words and clicks."""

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
    # What answers and working copies know the scene by. It stays the same when the scene is moved or renamed.
    id: str = ""
    # Whether a student may skip the scene. Its exercise then does not count against them.
    optional: bool = False
    # The id of the kind of problem that draws this scene's numbers, and fills the blanks in its words.
    problem: str = ""

    def __getitem__(self, key: StateKey[S]) -> S:
        return self.states[key]

    @property
    def topic(self) -> Topic:
        return TOPICS[self.page]

    # Every card and control asks for these on every frame of a drag, so they are worked out only once.
    @cached_property
    def view(self) -> str:
        return self.views.get(self.page) or next(iter(self.topic.views))

    @property
    def singled_out_cards(self) -> tuple[str, ...] | None:
        """The ids of the cards that are shown without the rest of their view. None is the whole view."""
        return (self.enlarged,) if self.enlarged else self.cards

    @cached_property
    def cover(self) -> Cover:
        """The readouts that are not shown: those that the lesson keeps back, and those that have no value."""
        unknown = tuple(readout.id for readout in self.topic.unknown(self.states))
        return replace(self.script.cover(), unknown=unknown) if unknown else self.script.cover()

    # The next four are only for a page that trains.

    @cached_property
    def training(self) -> Training:
        """The run that the page shows now. A page may have several."""
        training = self.topic.training_in(self.states)
        assert training is not None
        return training

    @cached_property
    def experiment(self) -> Experiment:
        return self[self.training.experiment]

    @property
    def run_options(self) -> RunOptions:
        options: RunOptions = self[self.training.options]
        return options

    def with_experiment(self, experiment: Experiment) -> "Scene":
        return self.having(self.training.experiment, experiment)

    # The next four are only for a page whose run has maps.

    @property
    def mapped_run(self) -> MappedRun:
        return self.training.mapped_run(self.states)

    @cached_property
    def map_options(self) -> MapOptions:
        options: MapOptions = self[self.training.options]
        return options

    def with_map_options(self, maps: MapOptions) -> "Scene":
        return self.having(self.training.options, maps)

    def with_run_edited(self, edit: Callable[[MappedRun], MappedRun]) -> "Scene":
        return replace(self, states=self.training.with_mapped_run(self.states, edit(self.mapped_run)))

    def changed_experiments(self) -> list[Experiment]:
        """The runs, of any page, that are not at their default."""
        return [self[key] for key in self.states.changed if key in EXPERIMENTS]

    def own_experiments(self) -> list[Experiment]:
        """The runs, of any page, that have points which a person painted or imported."""
        return [each for each in self.changed_experiments() if each.data.recipe.is_own or each.strokes]

    @property
    def has_own_data(self) -> bool:
        """Whether it has points or logits of a person's own."""
        return bool(self.own_experiments()) or own_logits(self.states) is not None

    def has_data_beyond(self, start: "Scene") -> bool:
        """Whether it has points or logits of a person's own that the scene which it started as has not."""
        known = [(each.data, each.strokes) for each in start.own_experiments()]
        if any((each.data, each.strokes) not in known for each in self.own_experiments()):
            return True
        return own_logits(self.states) not in (None, own_logits(start.states))

    def typed_words(self, start: "Scene") -> set[str]:
        """The names and prompts that this scene has, and that the scene which it started as has not."""
        return self._plain_words() - start._plain_words()

    def _plain_words(self) -> set[str]:
        words = (word for topic in TOPICS.values() for word in topic.typed_words(self.states))
        return {word for word in words if isinstance(word, str) and not isinstance(word, Message)}

    def texts(self) -> list[Text]:
        """Every text that an author has written for this scene."""
        own = [self.title, self.note, self.pitfall, self.chapter, self.text, self.speaker_notes]
        return own + self.script.texts()

    def lines_to_come(self, language: str, from_click: int | None = None) -> int:
        """How many parts of the text are still hidden, for a reader of this language."""
        first = self.script.done if from_click is None else from_click
        written_in = language_of(self.text, language)
        return len([step for step in self.script.steps[first:] if step.shows_line_in(written_in)])

    def having(self, key: StateKey[S], state: S) -> "Scene":
        """This scene with one state replaced."""
        return replace(self, states=self.states.having(key, state))

    def edited(self, edit: Callable[[States], States]) -> "Scene":
        return replace(self, states=edit(self.states))

    def is_on_view_of(self, other: "Scene") -> bool:
        return self.page == other.page and self.view == other.view

    def showing(self, page: str, view: str | None = None) -> "Scene":
        """This scene on another page or view.

        With no view named, a page is on the one that it was left on.
        """
        views = self.views
        if view is not None:
            check_choice("view", view, TOPICS[page].views)
            views = {other: shown for other, shown in views.items() if other != page}
            if view != next(iter(TOPICS[page].views)):
                views[page] = view
        if page == self.page and views == self.views:
            return self
        return replace(self, page=page, views=views, enlarged="", cards=None)

    def turning(self, card: str) -> "Scene":
        """This scene with a card turned over, from its picture to its numbers or back."""
        return replace(self, turned=tuple(sorted(set(self.turned) ^ {card})))

    def after_clicks(self, count: int) -> "Scene":
        """This scene as it looks after its first `count` clicks. No click may have been taken yet."""
        states = self.states
        for step in self.script.steps[:count]:
            states = apply_step(step, states, self.topic)
        return replace(self, states=states, script=replace(self.script, done=count))

    def with_training_finished(self) -> "Scene":
        """This scene at the epoch that its latest click trains to."""
        latest = Step(train=self.script.steps[self.script.done - 1].train)
        return replace(self, states=apply_step(latest, self.states, self.topic))

    def opened_up(self) -> "Scene":
        """These numbers without the lesson's text, clicks and limits. An open question keeps its cover."""
        script = Script(absent=self.script.cover().ids if self.script.is_asking else ())
        return replace(self, text="", cards=None, enlarged="", script=script)

    def following(self, original: "Scene") -> "Scene":
        """This working copy with the words and the clicks that the lesson's own scene has now."""
        done = min(self.script.done, len(original.script.steps))
        return replace(
            original,
            page=self.page,
            views=self.views,
            enlarged=self.enlarged,
            turned=self.turned,
            example=self.example,
            states=self.states,
            cards=original.cards if self.is_on_view_of(original) else None,
            script=replace(original.script, done=done, hinted=self.script.hinted),
        )

    def chosen_states(self, with_epoch: bool = False) -> States:
        """The states without the weights and curves, which follow from them. They say what a person chose.

        How far a click's training has got is no choice, so it is left out too, unless `with_epoch` is set.
        """
        clicks_train = any(step.train is not None for step in self.script.steps[: self.script.done])
        states = self.states
        for key in EXPERIMENTS & states.changed.keys():
            chosen = without_weights(states[key])
            default = without_weights(key.default)
            if clicks_train and not with_epoch:
                chosen = replace(chosen, epoch=default.epoch)
            states = states.having(key, key.default if chosen == default else chosen)
        return states

    def check(self) -> None:
        """Refuse a scene that names what does not exist, or that is past a limit."""
        check_choice("page", self.page, PAGES)
        for page, view in self.views.items():
            check_choice("page", page, PAGES)
            check_choice("view", view, TOPICS[page].views)
        for text in (self.title, self.note, self.pitfall, self.chapter):
            check_text(text)
        for text in (self.text, self.speaker_notes, self.id):
            check_text(text, MAX_PROSE)
        for key, state in self.states.changed.items():
            key.check(state)
        self.script.check()
