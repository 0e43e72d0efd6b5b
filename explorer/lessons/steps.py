"""One click in a scene: it shows more text, uncovers readouts, or acts. Saved files refer to these names."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, structs

from explorer.arrays import Frozen
from explorer.checks import check_choice
from explorer.lessons.packing import spelt_out
from explorer.limits import MAX_EPOCHS
from explorer.messages import InputError
from explorer.runs.experiment import Experiment
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.topics.gradient.state import descended
from explorer.topics.next_word.state import MAX_SAMPLES, SAMPLER
from explorer.topics.registry import EXPERIMENTS, READOUTS, STATE_KEYS
from explorer.topics.softmax.logits import LOGITS, MAX_TRAIL
from explorer.topics.states import StateKey, States
from explorer.topics.training.keys import Training
from explorer.values import Index, Value, replace

V = TypeVar("V", bound=Value)
Fields = dict[str, Any]


class Step(Value, frozen=True, omit_defaults=True):
    """It says what changes and leaves the rest, so it still works after the lecturer has improvised."""

    # Whether the text goes on to its next pause.
    line: bool = False
    reveal: tuple[str, ...] = ()
    # The actions, in the order in which they are taken. First some fields of some states, by their names.
    set: dict[str, Fields] = {}
    logits: dict[Index, float] = {}
    settings: Fields = {}
    descend: Annotated[int, Meta(ge=0, le=MAX_TRAIL)] = 0
    sample: Annotated[int, Meta(ge=0, le=MAX_SAMPLES)] = 0
    # The epoch to train to; or "on", up to the epoch limit.
    train: Annotated[int, Meta(ge=0, le=MAX_EPOCHS)] | Literal["on"] | None = None

    @property
    def without_actions(self) -> "Step":
        return Step(self.line, self.reveal)

    def touches(self, training: Training | None) -> list[StateKey[Any]]:
        keys: list[StateKey[Any]] = [STATE_KEYS[name] for name in self.set]
        keys += [LOGITS] * bool(self.logits or self.descend) + [SAMPLER] * bool(self.sample)
        return keys + (
            [training.experiment] if training and (self.settings or self.train is not None) else []
        )

    def check(self) -> None:
        for readout in self.reveal:
            check_choice("reveal", readout, READOUTS)
        for name, fields in self.set.items():
            check_choice("set", name, [name for name, key in STATE_KEYS.items() if key not in EXPERIMENTS])
            _with_fields(STATE_KEYS[name].default, fields)
        _with_fields(Settings(), self.settings).check()


def taken(step: Step, states: States, training: Training | None, trained: bool = True) -> States:
    """An action that no longer fits, such as one on a class that has gone, is left out."""
    try:
        for name, fields in step.set.items():
            key = STATE_KEYS[name]
            key.check(state := _with_fields(states[key], fields))
            states = states.having(key, state)
        for index, value in step.logits.items():
            if index < len(states[LOGITS].z):
                states = states.having(LOGITS, states[LOGITS].with_value(index, value))
        for _ in range(step.descend):
            states = descended(states)
        if step.sample:
            states = states.having(SAMPLER, states[SAMPLER].sampling(step.sample))
        if training and (step.settings or step.train is not None):
            experiment = _trained(step, states[training.experiment], trained)
            training.experiment.check(experiment)
            states = states.having(training.experiment, experiment)
    except InputError:
        pass
    return states


def _trained(step: Step, experiment: Experiment, trained: bool) -> Experiment:
    experiment = experiment.with_settings(_with_fields(experiment.current_settings, step.settings))
    if step.train is None or not trained:
        return experiment
    usual = max(experiment.epoch, min(experiment.epoch_limit or DEFAULT_EPOCHS, DEFAULT_EPOCHS))
    return experiment.at(usual if step.train == "on" else step.train)


def recorded(step: Step, before: States, after: States, training: Training | None) -> Step:
    """The step with the actions that lead from `before` to `after`, as far as actions can."""
    step = step.without_actions
    if training and bare(old := before[training.experiment]) != bare(new := after[training.experiment]):
        step = replace(step, settings=_changed_fields(old.current_settings, new.current_settings))
        if _trained(step, old, False).epoch != new.epoch:
            step = replace(step, train=new.epoch)
    candidates = [step]
    if (count := len(after[LOGITS].trail) - len(before[LOGITS].trail)) > 0:
        candidates.append(replace(step, descend=count))
    elif after[LOGITS].z.shape == before[LOGITS].z.shape:
        moved = np.flatnonzero((after[LOGITS].z != before[LOGITS].z) & np.isfinite(after[LOGITS].z))
        candidates.append(replace(step, logits={k: float(after[LOGITS].z[k]) for k in moved.tolist()}))
    if after[SAMPLER].count:
        kept = before[SAMPLER].count if after[SAMPLER].first == before[SAMPLER].first else 0
        candidates = [replace(each, sample=max(after[SAMPLER].count - kept, 0)) for each in candidates]
    # The named actions say what was meant. Whatever they do not account for is simply set.
    for candidate in reversed(candidates):
        complete = _setting_the_rest(candidate, before, after)
        if taken(complete, before, None).taking(EXPERIMENTS, after) == after:
            return complete
    return _setting_the_rest(replace(step, sample=0), before, after)


def _setting_the_rest(step: Step, before: States, after: States) -> Step:
    keys = (before.changed.keys() | after.changed.keys()) - EXPERIMENTS
    keys -= {LOGITS} if step.descend or step.logits else set()
    if step.sample:
        after = after.having(SAMPLER, replace(after[SAMPLER], count=after[SAMPLER].count - step.sample))
    changes = {
        key.name: _changed_fields(before[key], after[key]) for key in keys if before[key] != after[key]
    }
    return replace(step, set=dict(sorted(changes.items())))


def bare(experiment: Experiment) -> Experiment:
    """Without the weights and the curves, which follow from the rest."""
    return replace(experiment, checkpoint=None, history=Frozen(), ghost=Frozen())


def _changed_fields(old: V, new: V) -> Fields:
    changed = {name: value for name, value in structs.asdict(new).items() if value != getattr(old, name)}
    fields: Fields = msgspec.json.decode(msgspec.json.encode(changed, enc_hook=spelt_out))
    return fields


def _with_fields(value: V, fields: Fields) -> V:
    def frozen(_: type, numbers: Any) -> Frozen:
        return numbers if isinstance(numbers, Frozen) else Frozen(numbers)

    try:
        return msgspec.convert(structs.asdict(value) | fields, type(value), dec_hook=frozen)
    except (msgspec.ValidationError, OverflowError) as error:
        raise InputError("{name}: {cause}", name="steps", cause=error) from error
