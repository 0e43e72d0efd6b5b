"""An experiment as a value: a start, the changes made along the way, and an epoch.

Those three decide both models. The checkpoint and the history follow from them; they are kept so that a saved
scene opens at once and looks the same on any machine.
"""

from typing import Literal

import numpy as np
from msgspec import field

from explorer.arrays import Frozen
from explorer.data.split import Recipe, SplitData, make_data
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.values import Value, replace

ModelName = Literal["linear", "hidden"]
MODELS: tuple[ModelName, ModelName] = ("linear", "hidden")
_CURVES = ("linear_train", "linear_test", "hidden_train", "hidden_test")
# Each curve's loss, and then each one's accuracy.
HISTORY_COLUMNS = ("epoch", *_CURVES, *(f"{curve}_accuracy" for curve in _CURVES))
_HISTORY_ROWS = 500


class Change(Value, frozen=True, tag_field="kind"):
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

    def applied_to(self, data: SplitData) -> SplitData:
        # Every so-many-th point of a class is held out, so that earlier points keep their flags.
        counts = np.count_nonzero(data.labels == self.label) + np.arange(len(self.points) + 1)
        is_test = np.diff(np.floor(counts * data.recipe.test_fraction)) > 0
        return data.with_points(
            np.vstack([data.points, np.reshape(self.points, (-1, data.features))]),
            np.append(data.labels, np.full(len(self.points), self.label)),
            np.append(data.is_test, is_test),
        )


class RemovePoints(Change, frozen=True, tag="remove"):
    indices: tuple[int, ...]

    def applied_to(self, data: SplitData) -> SplitData:
        kept = np.ones(len(data), dtype=bool)
        kept[list(self.indices)] = False
        return data.keeping(kept)


class MovePoint(Change, frozen=True, tag="move"):
    index: int
    to: tuple[float, ...]

    def applied_to(self, data: SplitData) -> SplitData:
        points = data.points.copy()
        points[self.index] = self.to
        return data.with_points(points, data.labels, data.is_test)


Stroke = AddPoints | RemovePoints | MovePoint
Event = Tune | SetWeight | Stroke


class ModelState(Value, frozen=True):
    parameters: Frozen
    memory: Frozen
    steps: int = 0


class Checkpoint(Value, frozen=True):
    """Both models after `epoch` epochs, before any change made at that epoch."""

    epoch: int
    linear: ModelState
    hidden: ModelState

    def of(self, model: ModelName) -> ModelState:
        return self.linear if model == "linear" else self.hidden


class Experiment(Value, frozen=True):
    data: SplitData = field(default_factory=lambda: make_data(Recipe()))
    settings: Settings = field(default_factory=Settings)
    events: tuple[Event, ...] = ()
    epoch: int = 0
    checkpoint: Checkpoint | None = None
    history: Frozen = field(default_factory=Frozen)
    # The history of the run before this one, to compare with.
    ghost: Frozen = field(default_factory=Frozen)
    epoch_limit: int | None = DEFAULT_EPOCHS
    # Whether the held-out points have been used to choose the epoch.
    validated: bool = False

    @property
    def past_events(self) -> tuple[Event, ...]:
        """Events later than the epoch are the future that the timeline was dragged back from."""
        return tuple(event for event in self.events if event.epoch <= self.epoch)

    @property
    def current_settings(self) -> Settings:
        for event in reversed(self.events):
            if isinstance(event, Tune) and event.epoch <= self.epoch:
                return event.applied_to(self.settings)
        return self.settings

    @property
    def current_data(self) -> SplitData:
        data = self.data
        for event in self.past_events:
            if isinstance(event, Stroke):
                data = event.applied_to(data)
        return data

    @property
    def furthest_epoch(self) -> int:
        return max(self.epoch, int(self.history.values[-1, 0]) if len(self.history) else 0)

    def at(self, epoch: int) -> "Experiment":
        """Its weights are kept if they are on the way there."""
        return replace(self, epoch=epoch, checkpoint=self.checkpoint if epoch >= self.epoch else None)

    def after(self, event: Event) -> "Experiment":
        """Make a change now. It replaces whatever future there was."""
        past = self.past_events
        if past and _supersedes(event, past[-1]):
            past = past[:-1]
        history = self.history.values
        kept = Frozen(history[history[:, 0] <= self.epoch]) if len(history) else self.history
        ghost = self.history if len(kept) < len(history) else self.ghost
        return replace(self, events=(*past, event), history=kept, ghost=ghost)

    def with_settings(self, settings: Settings) -> "Experiment":
        settings.check()
        if settings == self.current_settings:
            return self
        tune = Tune(self.epoch, settings.learning_rate, settings.batch_size, settings.l2, settings.l1)
        if tune.applied_to(self.current_settings) == settings:
            return self.after(tune)
        return replace(self.reset(), settings=settings)

    def with_data(self, data: SplitData) -> "Experiment":
        # The extra inputs are made from two features.
        settings = self.current_settings if data.features > 1 else replace(self.current_settings, features=())
        return Experiment(data, settings, epoch_limit=self.epoch_limit)

    def reset(self) -> "Experiment":
        """Back to the seed's first weights, with the data and settings as they are now."""
        ghost = self.history if len(self.history) > 1 else self.ghost
        return replace(self.with_data(self.current_data), ghost=ghost, validated=self.validated)

    def with_figures(self, figures: list[float]) -> "Experiment":
        """Add this epoch to the history, thinning it so that it never passes a fixed length."""
        rows = self.history.values.reshape(-1, len(HISTORY_COLUMNS))
        if len(rows) and rows[-1, 0] > self.epoch:
            return self
        kept = rows[(rows[:, 0] % stride(self.epoch, _HISTORY_ROWS) == 0) & (rows[:, 0] < self.epoch)]
        return replace(self, history=Frozen(np.vstack([kept, [self.epoch, *figures]])))


def stride(epochs: int, capacity: int) -> int:
    """The smallest power of two that spaces `capacity` marks over so many epochs."""
    return 1 << (epochs // capacity).bit_length()


def _supersedes(event: Event, earlier: Event) -> bool:
    """While paused, a drag need keep only its last position."""
    if event.epoch != earlier.epoch:
        return False
    if isinstance(event, MovePoint) and isinstance(earlier, MovePoint):
        return event.index == earlier.index
    return isinstance(event, Tune) and isinstance(earlier, Tune)
