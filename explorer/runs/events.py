"""Changes that are made in the middle of a run, in the order of their epochs."""

from bisect import bisect_right
from typing import Literal, NamedTuple, TypeVar

from explorer.runs.settings import Settings
from explorer.values import Value, replace

# Every run trains two models side by side: a linear one, and one with hidden layers.
ModelName = Literal["linear", "hidden"]


class Change(Value, frozen=True, gc=False, tag_field="kind"):
    """Something done after `epoch` epochs of training."""

    epoch: int


class Tune(Change, frozen=True, tag="tune"):
    """New values for the settings that can change during a run. Changing any other starts it again."""

    learning_rate: float
    batch_size: int | None
    l2: float
    l1: float

    def applied_to(self, settings: Settings) -> Settings:
        return replace(
            settings, learning_rate=self.learning_rate, batch_size=self.batch_size, l2=self.l2, l1=self.l1
        )


class SetWeight(Change, frozen=True, tag="weight"):
    """A value typed into one entry of a layer's matrix [W b], in the shape that it has after any units added
    at this epoch.
    """

    model: ModelName
    layer: int
    row: int
    column: int
    value: float


class Rewire(Change, frozen=True, tag="rewire"):
    """The hidden model's shape from now on. Unlike a change of settings, it keeps the weights.

    A unit that is added begins with weights of 0. One that is off counts as if all its weights were 0, and is
    not trained, but it has them again when it is switched on.
    """

    # How many units the first hidden layer has. There are never fewer than before.
    units: int
    activation: str
    # The indices of the units in that layer that are off.
    off: tuple[int, ...] = ()

    def applied_to(self, settings: Settings) -> Settings:
        return replace(settings, hidden=(self.units, *settings.hidden[1:]), activation=self.activation)


class AddPoints(Change, frozen=True, tag="add"):
    """Points of one class that are painted onto the data."""

    points: tuple[tuple[float, ...], ...]
    label: int


class RemovePoints(Change, frozen=True, tag="remove"):
    """Points that are erased, by their indices in the data as it is just then."""

    indices: tuple[int, ...]
    # Whether the other held-out points stay in their halves, for validation or for testing. The eraser always
    # sets it. Earlier files divided the halves anew instead, and they must open with the same numbers.
    keeps_halves: bool = False


class MovePoint(Change, frozen=True, tag="move"):
    """One point that is dragged to another place."""

    index: int
    to: tuple[float, ...]


# A change to the points.
Stroke = AddPoints | RemovePoints | MovePoint
Event = Tune | SetWeight | Rewire | Stroke


C = TypeVar("C", bound=Change)


class EventsByKind(NamedTuple):
    """A run's events, and the same events divided by their kind."""

    events: tuple[Event, ...]
    tunes: tuple[Tune, ...]
    weights: tuple[SetWeight, ...]
    rewirings: tuple[Rewire, ...]
    strokes: tuple[Stroke, ...]


_CACHE_SIZE = 8
# The latest results of `by_kind`, the newest first.
_cache: list[EventsByKind] = []


def by_kind(events: tuple[Event, ...]) -> EventsByKind:
    """The events divided by their kind.

    Every epoch asks for this, and a long run can have very many events. Even hashing them would take too
    long, so the cache knows them by their identity.
    """
    # A copy is searched, since a worker thread may change the cache meanwhile.
    for known in tuple(_cache):
        if known.events is events:
            return known
    divided = EventsByKind(
        events,
        tunes=tuple([event for event in events if type(event) is Tune]),
        weights=tuple([event for event in events if type(event) is SetWeight]),
        rewirings=tuple([event for event in events if type(event) is Rewire]),
        strokes=tuple([event for event in events if isinstance(event, Stroke)]),
    )
    _cache[:] = [divided, *_cache][:_CACHE_SIZE]
    return divided


def up_to(events: tuple[C, ...], epoch: int) -> tuple[C, ...]:
    """The events that were made at this epoch or before it."""
    return events[: bisect_right(events, epoch, key=lambda event: event.epoch)]


def made_at(events: tuple[C, ...], epoch: int) -> tuple[C, ...]:
    """The events that were made at exactly this epoch."""
    earlier = up_to(events, epoch - 1)
    return up_to(events, epoch)[len(earlier) :]
