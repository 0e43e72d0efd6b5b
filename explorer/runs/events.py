"""Changes that are made in the middle of a run, in the order of their epochs."""

from bisect import bisect_right
from typing import Literal, NamedTuple, TypeVar

from explorer.runs.settings import Settings
from explorer.values import Value, replace

ModelName = Literal["linear", "hidden"]


class Change(Value, frozen=True, gc=False, tag_field="kind"):
    """Something done after `epoch` epochs of training."""

    epoch: int


class Tune(Change, frozen=True, tag="tune"):
    """The settings that can change in the middle of a run. Any other change starts it again."""

    learning_rate: float
    batch_size: int | None
    l2: float
    l1: float

    def applied_to(self, settings: Settings) -> Settings:
        return replace(
            settings, learning_rate=self.learning_rate, batch_size=self.batch_size, l2=self.l2, l1=self.l1
        )


class SetWeight(Change, frozen=True, tag="weight"):
    """One entry of a layer's matrix [W b]."""

    model: ModelName
    layer: int
    row: int
    column: int
    value: float


class AddPoints(Change, frozen=True, tag="add"):
    points: tuple[tuple[float, ...], ...]
    label: int


class RemovePoints(Change, frozen=True, tag="remove"):
    indices: tuple[int, ...]


class MovePoint(Change, frozen=True, tag="move"):
    index: int
    to: tuple[float, ...]


Stroke = AddPoints | RemovePoints | MovePoint
Event = Tune | SetWeight | Stroke


C = TypeVar("C", bound=Change)


class ByKind(NamedTuple):
    events: tuple[Event, ...]
    tunes: tuple[Tune, ...]
    weights: tuple[SetWeight, ...]
    strokes: tuple[Stroke, ...]


_latest: list[ByKind] = []


def sorted_out(events: tuple[Event, ...]) -> ByKind:
    """Every epoch asks, and a long run can have very many. Even hashing them would take too long."""
    known = next((each for each in tuple(_latest) if each.events is events), None)
    if known is None:
        tunes, weights = [e for e in events if type(e) is Tune], [e for e in events if type(e) is SetWeight]
        known = ByKind(
            events, tuple(tunes), tuple(weights), tuple(e for e in events if isinstance(e, Stroke))
        )
        _latest[:] = [known, *_latest[:7]]
    return known


def up_to(events: tuple[C, ...], epoch: int) -> tuple[C, ...]:
    return events[: bisect_right(events, epoch, key=lambda event: event.epoch)]


def made_at(events: tuple[C, ...], epoch: int) -> tuple[C, ...]:
    return up_to(events, epoch)[len(up_to(events, epoch - 1)) :]
