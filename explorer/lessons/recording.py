"""Recording a click: working out, from the states before and after, what an author has done."""

from typing import Any, TypeVar

import msgspec
from msgspec import structs

from explorer.lessons.packing import spelt_out
from explorer.lessons.steps import Fields, Step, with_step_settings, without_weights
from explorer.messages import InputError
from explorer.runs.events import by_kind
from explorer.runs.experiment import Experiment
from explorer.topics.action import Action, Guess
from explorer.topics.registry import ACTIONS, EXPERIMENTS
from explorer.topics.states import States
from explorer.topics.training.keys import Training
from explorer.values import Value, replace

V = TypeVar("V", bound=Value)


def recorded_step(step: Step, before: States, after: States, training: Training | None) -> Step:
    """The step with the changes that lead from `before` to `after`, as far as a step can make them."""
    if training:
        step = _with_run_changes(step, before[training.experiment], after[training.experiment])
    # A named action says what was meant. So each is taken back in turn, from the last to the first.
    actions = {}
    for name, action in reversed(ACTIONS.items()):
        guess = action.guess(before, after)
        if guess and _leads_to(action, guess, after):
            actions[name] = _as_json(guess.argument)
            after = guess.earlier
    # Whatever the actions do not account for is simply set.
    fields = {
        key.name: _changed_fields(before[key], after[key])
        for key in (before.changed.keys() | after.changed.keys()) - EXPERIMENTS
        if before[key] != after[key]
    }
    return replace(step, set=dict(sorted(fields.items())), actions=actions)


def _with_run_changes(step: Step, old: Experiment, new: Experiment) -> Step:
    step = replace(step, settings={}, train=None)
    if without_weights(old) == without_weights(new):
        return step
    settings = new.current_settings
    if new.settings == old.settings and by_kind(new.events).rewirings:
        # The network was changed with its weights kept. Setting these two would start it again.
        before = old.current_settings
        settings = replace(settings, hidden=before.hidden, activation=before.activation)
    step = replace(step, settings=_changed_fields(old.current_settings, settings))
    if with_step_settings(step, old).epoch != new.epoch:
        step = replace(step, train=new.epoch)
    return step


def _leads_to(action: Action[Any], guess: Guess[Any], after: States) -> bool:
    try:
        return action.apply(guess.earlier, guess.argument) == after
    except InputError:
        return False


def _changed_fields(old: V, new: V) -> Fields:
    changed = {name: value for name, value in structs.asdict(new).items() if value != getattr(old, name)}
    fields: Fields = _as_json(changed)
    return fields


def _as_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=spelt_out))
