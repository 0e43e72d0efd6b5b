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
    get: Callable[[Scene], T]
    set: Callable[[Scene, T], Scene]


def across(get: Callable[[States], T], edit: Callable[[States, T], States]) -> Binding[T]:
    """For an edit that involves more than one state."""
    return Binding(
        lambda scene: get(scene.states), lambda scene, value: scene.edited(lambda s: edit(s, value))
    )


def bind(key: StateKey[S], get: Callable[[S], T], edit: Callable[[S, T], S]) -> Binding[T]:
    return across(
        lambda states: get(states[key]), lambda states, value: states.having(key, edit(states[key], value))
    )


def option(key: StateKey[S], field: Callable[[S], T]) -> Binding[T]:
    """One field of a state: `option(MAPS, lambda maps: maps.regions)`."""
    set_field = setter(key.kind, field)

    def edit(state: S, value: T) -> S:
        changed = set_field(state, value)
        key.check(changed)
        return changed

    return bind(key, field, edit)


def run_option(field: Callable[[RunOptions], T]) -> Binding[T]:
    """One of the options that each page that trains has for itself."""
    set_field = setter(RunOptions, field)
    return Binding(
        lambda scene: field(scene.run_options),
        lambda scene, value: scene.having(scene.training.options, set_field(scene.run_options, value)),
    )


def map_option(field: Callable[[MapOptions], T]) -> Binding[T]:
    """One of the options of the maps on the page that is shown."""
    set_field = setter(MapOptions, field)
    return Binding(
        lambda scene: field(scene.map_options),
        lambda scene, value: scene.with_map_options(set_field(scene.map_options, value)),
    )


def of_mapped_run(get: Callable[[MappedRun], T], edit: Callable[[MappedRun, T], MappedRun]) -> Binding[T]:
    """A control's link to the run on the page that is shown, with its maps."""
    return Binding(
        lambda scene: get(scene.mapped_run),
        lambda scene, value: scene.with_run_edited(lambda run: edit(run, value)),
    )


def of_experiment(get: Callable[[Experiment], T], edit: Callable[[Experiment, T], Experiment]) -> Binding[T]:
    return Binding(
        lambda scene: get(scene.experiment),
        lambda scene, value: scene.with_experiment(edit(scene.experiment, value)),
    )


def setter(kind: type[S], field: Callable[[S], T]) -> Callable[[S, T], S]:
    """From a function that reads a field, one that replaces it."""
    # Given a stand-in whose fields hold their own names, it says which one it reads.
    name = str(field(cast(S, SimpleNamespace(**{name: name for name in kind.__struct_fields__}))))
    return lambda value, new: structs.replace(value, **{name: new})


def is_option(binding: Binding[T], value: T) -> Binding[bool]:
    return Binding(
        lambda scene: bool(binding.get(scene) == value), lambda scene, _: binding.set(scene, value)
    )
