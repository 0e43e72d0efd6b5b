"""The link between a control and its part of the scene. mypy checks every field that one names."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Generic, TypeVar, cast

from msgspec import structs

from explorer.lessons.scene import Scene
from explorer.runs.experiment import Experiment
from explorer.topics.states import StateKey, States
from explorer.topics.training.keys import MappedRun
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import RunOptions
from explorer.values import Value

S = TypeVar("S", bound=Value)
T = TypeVar("T")


@dataclass(frozen=True)
class Binding(Generic[T]):
    """A pair of functions: one reads a control's value from a scene, and the other puts a new value in."""

    get: Callable[[Scene], T]
    set: Callable[[Scene, T], Scene]


def across(get: Callable[[States], T], edit: Callable[[States, T], States]) -> Binding[T]:
    """A binding whose value is read from, or changes, more than one state."""
    return Binding(
        get=lambda scene: get(scene.states),
        set=lambda scene, value: scene.edited(lambda states: edit(states, value)),
    )


def bind(key: StateKey[S], get: Callable[[S], T], edit: Callable[[S, T], S]) -> Binding[T]:
    """A binding to the one state under `key`, which `get` reads and `edit` changes."""
    return Binding(
        get=lambda scene: get(scene[key]),
        set=lambda scene, value: scene.having(key, edit(scene[key], value)),
    )


def option(key: StateKey[S], field: Callable[[S], T]) -> Binding[T]:
    """A binding to one field of a state, as in `option(COIN, lambda coin: coin.heads)`.

    A new value has to pass the key's check.
    """
    set_field = setter(key.kind, field)

    def edit(state: S, value: T) -> S:
        changed = set_field(state, value)
        key.check(changed)
        return changed

    return bind(key, field, edit)


def run_option(field: Callable[[RunOptions], T]) -> Binding[T]:
    """A binding to one of the options of the run on the page that is shown."""
    set_field = setter(RunOptions, field)
    return Binding(
        get=lambda scene: field(scene.run_options),
        set=lambda scene, value: scene.having(scene.training.options, set_field(scene.run_options, value)),
    )


def map_option(field: Callable[[MapOptions], T]) -> Binding[T]:
    """A binding to one of the options of the maps on the page that is shown."""
    set_field = setter(MapOptions, field)
    return Binding(
        get=lambda scene: field(scene.map_options),
        set=lambda scene, value: scene.with_map_options(set_field(scene.map_options, value)),
    )


def of_mapped_run(get: Callable[[MappedRun], T], edit: Callable[[MappedRun, T], MappedRun]) -> Binding[T]:
    """A binding to the run on the page that is shown, together with its maps."""
    return Binding(
        get=lambda scene: get(scene.mapped_run),
        set=lambda scene, value: scene.with_run_edited(lambda run: edit(run, value)),
    )


def of_experiment(get: Callable[[Experiment], T], edit: Callable[[Experiment, T], Experiment]) -> Binding[T]:
    """A binding to the experiment on the page that is shown."""
    return Binding(
        get=lambda scene: get(scene.experiment),
        set=lambda scene, value: scene.with_experiment(edit(scene.experiment, value)),
    )


def is_option(binding: Binding[T], value: T) -> Binding[bool]:
    """A binding for one of several choices.

    It is true while `value` is chosen, and setting it chooses that.
    """
    return Binding(
        get=lambda scene: bool(binding.get(scene) == value),
        set=lambda scene, _: binding.set(scene, value),
    )


def setter(kind: type[S], field: Callable[[S], T]) -> Callable[[S, T], S]:
    """Turn a function that reads one field of a value into a function that replaces that field."""
    name = _field_name(kind, field)
    return lambda value, new: structs.replace(value, **{name: new})


def _field_name(kind: type[S], field: Callable[[S], T]) -> str:
    """The name of the field that a function reads, such as "heads" for `lambda coin: coin.heads`.

    The function is given a stand-in whose fields hold their own names, so it returns the name.
    """
    stand_in = SimpleNamespace(**{name: name for name in kind.__struct_fields__})
    return str(field(cast(S, stand_in)))
