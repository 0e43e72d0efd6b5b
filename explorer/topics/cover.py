"""Readouts, and the cover that a lesson puts over them until a click reveals them."""

from collections.abc import Iterable
from typing import NamedTuple

from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.values import Record


class Readout(NamedTuple):
    """A number or a picture that a lesson can cover, and then reveal. Saved files refer to its id."""

    id: str
    label: Message


class Cover(Record, frozen=True):
    """The readouts that the lesson has not revealed yet."""

    ids: tuple[str, ...] = ()
    # The readouts that have no value to reveal, such as the loss of a point with no true class.
    unknown: tuple[str, ...] = ()
    # The readout that is being asked about, and of which class, if not of all.
    asked: str = ""
    asked_index: int | None = None

    def __bool__(self) -> bool:
        return bool(self.ids)

    def hides(self, *readouts: Readout) -> bool:
        """Whether any of these readouts is covered, or has no value."""
        if not self.ids and not self.unknown:
            return False
        return any(readout.id in self.ids or readout.id in self.unknown for readout in readouts)

    def leaves_out(self, readout: Readout) -> bool:
        """Whether the readout is not shown at all, not even as a question mark."""
        return readout.id in self.ids and readout.id != self.asked

    def omits(self, readout: Readout, index: int | None = None) -> bool:
        """Whether one text of the readout is left out. `index` is its class, if it has one for each."""
        is_asked = readout.id == self.asked and self.asked_index in (None, index)
        return readout.id in self.ids and not is_asked and readout.id not in self.unknown

    def text(self, readout: Readout, text: str, index: int | None = None) -> str:
        """What to show in place of a readout's text: the text itself, a question mark, or nothing."""
        if not self.hides(readout):
            return text
        if self.omits(readout, index):
            return ABSENT
        return "?"

    def texts(self, readout: Readout, texts: Iterable[str]) -> tuple[str, ...]:
        """What to show in place of a readout that has one text for each class."""
        if not self.hides(readout):
            return tuple(texts)
        return tuple(self.text(readout, text, index) for index, text in enumerate(texts))
