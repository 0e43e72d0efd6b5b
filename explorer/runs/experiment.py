"""An experiment as a value: a start, the changes made along the way, and an epoch.

Those three decide both models. The checkpoint and the history follow from them; they are kept so that a saved
scene opens at once and looks the same on any machine.
"""

import numpy as np
from msgspec import field

from explorer.arrays import Frozen
from explorer.data.split import Recipe, SplitData, make_data
from explorer.runs.events import Event, ModelName, MovePoint, Stroke, Tune, sorted_out, up_to
from explorer.runs.painting import painted
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.values import Value, replace

MODELS: tuple[ModelName, ModelName] = ("linear", "hidden")
_CURVES = ("linear_train", "linear_test", "hidden_train", "hidden_test")
# Each curve's loss, and then each one's accuracy.
HISTORY_COLUMNS = ("epoch", *_CURVES, *(f"{curve}_accuracy" for curve in _CURVES))
_HISTORY_ROWS = 500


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
    previous_history: Frozen = field(default_factory=Frozen)
    epoch_limit: int | None = DEFAULT_EPOCHS
    # Whether the held-out points have been used to choose the epoch.
    validated: bool = False

    @property
    def past_events(self) -> tuple[Event, ...]:
        """Events later than the epoch are the future that the timeline was dragged back from."""
        return up_to(self.events, self.epoch)

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """Those of the future too."""
        return sorted_out(self.events).strokes

    @property
    def current_settings(self) -> Settings:
        tunes = up_to(sorted_out(self.events).tunes, self.epoch)
        return tunes[-1].applied_to(self.settings) if tunes else self.settings

    @property
    def current_data(self) -> SplitData:
        return painted(self.data, up_to(self.strokes, self.epoch))

    @property
    def furthest_epoch(self) -> int:
        return max(self.epoch, int(self.history.values[-1, 0]) if len(self.history) else 0)

    def lives_on_in(self, other: "Experiment") -> bool:
        """Whether the other still has these points, but for what has been erased or moved by hand."""
        if self.data is other.data and len(self.strokes) <= len(other.strokes):
            return True
        if not (other.data.recipe.is_own or other.strokes):
            return not (len(self.data) or self.strokes)
        mine, theirs = (painted(each.data, each.strokes).points for each in (self, other))
        return not len(mine) or mine is theirs or np.array_equal(mine, theirs)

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
        previous_history = self.history if len(kept) < len(history) else self.previous_history
        return replace(self, events=(*past, event), history=kept, previous_history=previous_history)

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
        previous_history = self.history if len(self.history) > 1 else self.previous_history
        return replace(
            self.with_data(self.current_data), previous_history=previous_history, validated=self.validated
        )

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
