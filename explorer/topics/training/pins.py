"""Pinned runs: the curves of earlier runs, kept on the plots for comparison."""

from typing import Annotated

from msgspec import Meta

from explorer.arrays import Frozen
from explorer.messages import InputError
from explorer.runs.validation import check_history
from explorer.text import Text, check_text, one_line
from explorer.values import Value, replace

MAX_PINS = 4


class Pin(Value, frozen=True):
    """One pinned run: its name, and its losses and accuracies over the epochs."""

    name: Text
    history: Frozen


class Pins(Value, frozen=True):
    """A page's pinned runs, in the order in which they were pinned."""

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
        runs = list(self.runs)
        runs[index] = replace(runs[index], name=one_line(name))
        return Pins(tuple(runs))
