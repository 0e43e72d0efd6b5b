"""An experiment as a value: a start, the changes made along the way, and an epoch.

Those three decide both models. The checkpoint and the history follow from them; they are kept so that a saved
scene opens at once and looks the same on any machine.
"""

import numpy as np
from msgspec import field

from explorer.arrays import Frozen
from explorer.data.split import Recipe, SplitData, make_data
from explorer.runs.events import Event, ModelName, MovePoint, Stroke, Tune, by_kind, up_to
from explorer.runs.painting import painted
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.values import Value, replace

MODELS: tuple[ModelName, ModelName] = ("linear", "hidden")
_CURVES = ("linear_train", "linear_test", "hidden_train", "hidden_test")
# Each curve's loss, and then each one's accuracy.
HISTORY_COLUMNS = ("epoch", *_CURVES, *(f"{curve}_accuracy" for curve in _CURVES))
_HISTORY_ROWS = 500


class ModelState(Value, frozen=True):
    """All that one model needs to go on training: its parameters, and its optimiser's memory and steps."""

    parameters: Frozen
    memory: Frozen
    steps: int = 0


class Checkpoint(Value, frozen=True):
    """Both models after `epoch` epochs, before any change made at that epoch."""

    epoch: int
    linear: ModelState
    hidden: ModelState

    def of(self, model: ModelName) -> ModelState:
        if model == "linear":
            return self.linear
        return self.hidden


class Experiment(Value, frozen=True):
    """One run of training. `data` and `settings` are those that it began with."""

    data: SplitData = field(default_factory=lambda: make_data(Recipe()))
    settings: Settings = field(default_factory=Settings)
    # Events later than the epoch are the future that the timeline was dragged back from.
    events: tuple[Event, ...] = ()
    epoch: int = 0
    checkpoint: Checkpoint | None = None
    # The losses and accuracies, with a row for each recorded epoch and the columns of HISTORY_COLUMNS.
    history: Frozen = field(default_factory=Frozen)
    # The history of the run before this one, to compare with.
    previous_history: Frozen = field(default_factory=Frozen)
    # The epoch at which Play stops.
    epoch_limit: int | None = DEFAULT_EPOCHS
    # Whether the held-out points have been used to choose the epoch.
    validated: bool = False

    @property
    def past_events(self) -> tuple[Event, ...]:
        """The events up to the present epoch."""
        return up_to(self.events, self.epoch)

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """All the changes to the points, including those later than the present epoch."""
        return by_kind(self.events).strokes

    @property
    def current_settings(self) -> Settings:
        """The settings at the present epoch."""
        return self.settings_at(self.epoch)

    def settings_at(self, epoch: int) -> Settings:
        """The settings after the changes that were made at this epoch or before it."""
        settings = self.settings
        events = by_kind(self.events)
        if tunes := up_to(events.tunes, epoch):
            settings = tunes[-1].applied_to(settings)
        if rewirings := up_to(events.rewirings, epoch):
            settings = rewirings[-1].applied_to(settings)
        return settings

    def units_off_at(self, epoch: int) -> tuple[int, ...]:
        """The indices of the units in the first hidden layer that are switched off at an epoch."""
        rewirings = up_to(by_kind(self.events).rewirings, epoch)
        return rewirings[-1].off if rewirings else ()

    @property
    def current_data(self) -> SplitData:
        """The points at the present epoch."""
        return painted(self.data, up_to(self.strokes, self.epoch))

    @property
    def last_recorded_epoch(self) -> int:
        """The epoch at which the history ends."""
        if not self.history:
            return 0
        return int(self.history.values[-1, 0])

    @property
    def furthest_epoch(self) -> int:
        """The epoch at which the timeline ends."""
        return max(self.epoch, self.last_recorded_epoch)

    def lives_on_in(self, other: "Experiment") -> bool:
        """Whether the other experiment still has this one's points, but for any erased or moved by hand."""
        if self.data is other.data and _begins_with(other.strokes, self.strokes):
            return True
        if not (other.data.recipe.is_own or other.strokes):
            # The other has only built-in points, so this one must have had none to lose.
            return len(self.data) == 0 and not self.strokes
        points = painted(self.data, self.strokes).points
        other_points = painted(other.data, other.strokes).points
        return len(points) == 0 or points is other_points or np.array_equal(points, other_points)

    def at(self, epoch: int) -> "Experiment":
        """This experiment at another epoch. Its checkpoint is kept if that is on the way there."""
        if epoch >= self.epoch:
            return replace(self, epoch=epoch)
        return replace(self, epoch=epoch, checkpoint=None)

    def after(self, event: Event) -> "Experiment":
        """This experiment with a change made now. The change replaces whatever future there was."""
        past = self.past_events
        if past and _supersedes(event, past[-1]):
            past = past[:-1]
        changed = replace(self, events=(*past, event))
        if self.last_recorded_epoch <= self.epoch:
            return changed
        rows = self.history.values
        return replace(changed, history=Frozen(rows[rows[:, 0] <= self.epoch]), previous_history=self.history)

    def with_settings(self, settings: Settings) -> "Experiment":
        """This experiment with other settings. It goes on if they allow that, and else starts again."""
        settings.check()
        if settings == self.current_settings:
            return self
        tune = Tune(self.epoch, settings.learning_rate, settings.batch_size, settings.l2, settings.l1)
        if tune.applied_to(self.current_settings) == settings:
            return self.after(tune)
        return replace(self.reset(), settings=settings)

    def with_data(self, data: SplitData) -> "Experiment":
        """A new experiment on other points, with the present settings."""
        settings = self.current_settings
        if data.features < 2:
            # The extra inputs are made from two features.
            settings = replace(settings, features=())
        return Experiment(data, settings, epoch_limit=self.epoch_limit)

    def reset(self) -> "Experiment":
        """This experiment back at the seed's first weights, with the data and settings as they are now."""
        has_trained = len(self.history) > 1
        previous_history = self.history if has_trained else self.previous_history
        fresh = self.with_data(self.current_data)
        return replace(fresh, previous_history=previous_history, validated=self.validated)

    def with_history_row(self, losses: list[float], accuracies: list[float]) -> "Experiment":
        """This experiment with a history that ends at the present epoch, thinned to a fixed length."""
        rows = self.history.values.reshape(-1, len(HISTORY_COLUMNS))
        epochs = rows[:, 0]
        kept = rows[(epochs % stride(self.epoch, _HISTORY_ROWS) == 0) & (epochs < self.epoch)]
        return replace(self, history=Frozen(np.vstack([kept, [self.epoch, *losses, *accuracies]])))


def stride(epochs: int, capacity: int) -> int:
    """The smallest power of two that spaces `capacity` marks over so many epochs."""
    return 1 << (epochs // capacity).bit_length()


def _begins_with(strokes: tuple[Stroke, ...], earlier: tuple[Stroke, ...]) -> bool:
    """Whether some strokes carry on from the earlier ones. The last of those may have been dragged on."""
    if not earlier:
        return True
    last = len(earlier) - 1
    if len(strokes) <= last or strokes[:last] != earlier[:last]:
        return False
    return strokes[last] == earlier[last] or _supersedes(strokes[last], earlier[last])


def _supersedes(event: Event, earlier: Event) -> bool:
    """Whether an event makes the one before it needless. While paused, a drag keeps only its last place."""
    if event.epoch != earlier.epoch:
        return False
    if isinstance(event, MovePoint) and isinstance(earlier, MovePoint):
        return event.index == earlier.index
    return isinstance(event, Tune) and isinstance(earlier, Tune)
