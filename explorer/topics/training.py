"""What a page that trains must say, so that the player and the shared cards can serve it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from explorer.arrays import Frozen
from explorer.messages import InputError
from explorer.runs.events import ModelName
from explorer.runs.experiment import Experiment
from explorer.runs.validation import check_history
from explorer.text import Text, check_text, one_line
from explorer.topics.states import StateKey
from explorer.values import Index, Value, replace

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0, None)
MAX_PINS = 4
Drawer = Literal["", "data", "paint", "show", "settings"]
CurvesOf = Literal["both", "linear", "hidden"]


class RunOptions(Value, frozen=True):
    speed: Annotated[int, Meta(ge=0, lt=len(SPEEDS))] = 2
    drawer: Literal["", "data", "show", "settings"] = ""
    curves_of: CurvesOf = "both"
    log_axis: bool = False
    # Whose errors are listed, and which cell of its confusion matrix is marked.
    inspected: ModelName = "hidden"
    marked_cell: tuple[Index, Index] | None = None

    @property
    def open_drawer(self) -> Drawer:
        return self.drawer

    @property
    def curves_model(self) -> ModelName:
        """The one whose best epoch is marked."""
        return "linear" if self.curves_of == "linear" else "hidden"

    def opening(self, drawer: Drawer) -> Self:
        return replace(self, drawer="" if drawer == "paint" else drawer)


class Pin(Value, frozen=True):
    name: Text
    history: Frozen


class Pins(Value, frozen=True):
    runs: Annotated[tuple[Pin, ...], Meta(max_length=MAX_PINS)] = ()

    def check(self) -> None:
        for pin in self.runs:
            check_text(pin.name)
            check_history(pin.history, "pins")

    def without(self, index: int) -> "Pins":
        return Pins(self.runs[:index] + self.runs[index + 1 :])

    def renamed(self, index: int, name: str) -> "Pins":
        if not name.strip():
            raise InputError("A run needs a name")
        return Pins(
            tuple(replace(pin, name=one_line(name)) if k == index else pin for k, pin in enumerate(self.runs))
        )


@dataclass(frozen=True, kw_only=True)
class Training:
    experiment: StateKey[Experiment]
    # Of RunOptions, or of a kind that adds to them.
    options: StateKey[Any]
    pins: StateKey[Pins]
    # The pace of Play at an epoch, and how much further it goes when it is pressed at the limit.
    epochs_per_second: Callable[[int], float]
    round_of_epochs: int
