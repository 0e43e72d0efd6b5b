"""A step is what one click does in a scene: it shows more text, uncovers readouts, or changes the states."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, structs

from explorer.arrays import Frozen
from explorer.checks import check_choice
from explorer.limits import MAX_EPOCHS
from explorer.messages import InputError, Message
from explorer.runs.experiment import Experiment
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.topics.action import Action
from explorer.topics.parts import parse_part
from explorer.topics.registry import ACTIONS, EXPERIMENTS, READOUTS, STATE_KEYS
from explorer.topics.states import StateKey, States
from explorer.topics.topic import Topic
from explorer.topics.training.keys import Training
from explorer.values import Value, replace

V = TypeVar("V", bound=Value)
# Some fields of a value, by name, as plain JSON.
Fields = dict[str, Any]
Change = Callable[[States], States]
MAX_LIT_PARTS = 20


class Step(Value, frozen=True, omit_defaults=True):
    """One click. It says what changes and leaves the rest, so it still works after someone has improvised."""

    # Whether the text goes on to its next pause.
    line: bool = False
    reveal: tuple[str, ...] = ()
    # The changes follow, in the order in which they are made. First come fields of states, by their names.
    set: dict[str, Fields] = {}
    # The actions that the topics declare, each with its argument.
    actions: dict[str, Any] = {}
    settings: Fields = {}
    # The epoch to train to; or "on", up to the epoch limit.
    train: Annotated[int, Meta(ge=0, le=MAX_EPOCHS)] | Literal["on"] | None = None
    # The languages whose text has no pause for this line, though another language's has.
    no_line_in: tuple[str, ...] = ()
    # The parts of the cards to light while the rest fades, such as "class 2". See topics/parts.py.
    # They stay lit until a later click lights others, or none with an empty tuple.
    light: Annotated[tuple[str, ...], Meta(max_length=MAX_LIT_PARTS)] | None = None

    @property
    def changes_the_run(self) -> bool:
        return bool(self.settings) or self.train is not None

    @property
    def changes_states(self) -> bool:
        """Whether it does more than show text and uncover readouts."""
        return bool(self.set or self.actions) or self.changes_the_run

    def shows_line_in(self, language: str) -> bool:
        return self.line and language not in self.no_line_in

    def listed_actions(self) -> list[tuple[Action[Any], Any]]:
        """The step's actions with their arguments, in the order in which they are taken."""
        return [
            (action, _converted(self.actions[name], action.argument_type))
            for name, action in ACTIONS.items()
            if name in self.actions
        ]

    def changed_keys(self, training: Training | None) -> list[StateKey[Any]]:
        """The keys of the states that it changes, on a page with this run."""
        keys = [STATE_KEYS[name] for name in self.set]
        for name in self.actions:
            keys += ACTIONS[name].changes
        if training and self.changes_the_run:
            keys.append(training.experiment)
        return keys

    def check(self) -> None:
        """Refuse a name that means nothing, or a value of the wrong type."""
        for readout in self.reveal:
            check_choice("reveal", readout, READOUTS)
        for name in self.light or ():
            parse_part(name)
        for name, fields in self.set.items():
            check_choice("set", name, [name for name, key in STATE_KEYS.items() if key not in EXPERIMENTS])
            with_fields(STATE_KEYS[name].default, fields)
        for name in self.actions:
            check_choice("actions", name, ACTIONS)
        self.listed_actions()
        with_fields(Settings(), self.settings).check()


def apply_step(step: Step, states: States, topic: Topic | None, trains: bool = True) -> States:
    """The states after a click on the page of this topic.

    Without `trains`, the epoch stays where it is, for Play to go on from.

    A change that does not fit these states, such as one to a class that has gone, is left out.
    `rehearse_step` says which, and why.
    """
    changes = [*_field_changes(step), *(_bound(action.apply, each) for action, each in step.listed_actions())]
    if step.changes_the_run:
        changes.append(partial(_change_the_run, step, topic, trains))
    return _make_changes(changes, states)[0]


def rehearse_step(step: Step, states: States, topic: Topic | None) -> tuple[States, list[Message]]:
    """Try a click quickly. Returns states that serve for trying the next, and why any change does not fit."""
    changes = list(_field_changes(step))
    for action, argument in step.listed_actions():
        changes.append(partial(_only_check, action, argument))
    if step.changes_the_run:
        changes.append(partial(_change_the_run, step, topic, False))
    return _make_changes(changes, states)


def _make_changes(changes: list[Change], states: States) -> tuple[States, list[Message]]:
    causes = []
    for change in changes:
        try:
            states = change(states)
        except InputError as error:
            causes.append(error.message)
    return states, causes


def _bound(apply: Callable[[States, Any], States], argument: Any) -> Change:
    return lambda states: apply(states, argument)


def _only_check(action: Action[Any], argument: Any, states: States) -> States:
    action.check(states, argument)
    return states


def _field_changes(step: Step) -> Iterator[Change]:
    for name, fields in step.set.items():
        yield partial(_set_fields, STATE_KEYS[name], fields)


def _set_fields(key: StateKey[Any], fields: Fields, states: States) -> States:
    state = with_fields(states[key], fields)
    key.check(state)
    return states.having(key, state)


def _change_the_run(step: Step, topic: Topic | None, trains: bool, states: States) -> States:
    # The same click may have chosen another of the page's runs, so only now is it known which one is meant.
    training = topic.training_in(states) if topic else None
    if training is None:
        raise InputError("This page has no model to train")
    experiment = with_step_settings(step, states[training.experiment])
    if trains and step.train is not None:
        experiment = experiment.at(_usual_last_epoch(experiment) if step.train == "on" else step.train)
    training.experiment.check(experiment)
    return states.having(training.experiment, experiment)


def with_step_settings(step: Step, experiment: Experiment) -> Experiment:
    """The experiment with the training settings that the step changes."""
    return experiment.with_settings(with_fields(experiment.current_settings, step.settings))


def _usual_last_epoch(experiment: Experiment) -> int:
    """Where a click that trains on is taken to end, when nobody is there to pause it."""
    limit = min(experiment.epoch_limit or DEFAULT_EPOCHS, DEFAULT_EPOCHS)
    return max(experiment.epoch, limit)


def without_weights(experiment: Experiment) -> Experiment:
    """The experiment without its weights and its curves, which follow from the rest of it."""
    return replace(experiment, checkpoint=None, history=Frozen(), previous_history=Frozen())


def with_fields(value: V, fields: Fields) -> V:
    """A copy of the value with some fields replaced from plain JSON."""
    changed: V = _converted(structs.asdict(value) | fields, type(value))
    return changed


def _converted(content: Any, kind: Any) -> Any:
    def as_array(_: type, numbers: Any) -> Frozen:
        return numbers if isinstance(numbers, Frozen) else Frozen(numbers)

    try:
        return msgspec.convert(content, kind, dec_hook=as_array, str_keys=True)
    except (msgspec.ValidationError, OverflowError) as error:
        raise InputError("{name}: {cause}", name="steps", cause=error) from error
