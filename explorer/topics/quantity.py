"""A number that an exercise can ask about, and the usual slips in working it out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explorer.messages import Message
from explorer.notation.numbers import show_loss
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.states import States


@dataclass(frozen=True)
class Attempt:
    """How far a student has got: the states now, the states as the lesson set them, and the models now."""

    now: States
    start: States
    page: str
    view: str
    cards: tuple[str, ...] | None
    snapshot: Snapshot | None = None


# The second argument says of which class or prediction.
Measure = Callable[[Attempt, int], float]


class Slip(NamedTuple):
    id: str
    explanation: Message
    measure: Measure


@dataclass(frozen=True)
class Quantity:
    label: Message
    measure: Measure
    slips: tuple[Slip, ...] = ()
    # The classes or predictions, when there is one such number for each.
    subjects: Callable[[States], Sequence[Text]] | None = None
    spell: Callable[[float], str] = show_loss
    # The readout that shows it, and then all those from which it could simply be read off.
    readouts: tuple[str, ...] = ()
    of_the_models: bool = False


def logarithm_slips(loss: Measure) -> tuple[Slip, ...]:
    base_10 = Message("That is log base 10. Use the natural logarithm, ln.")
    base_2 = Message("That is log base 2. Use the natural logarithm, ln.")
    return (
        Slip("log-10", base_10, lambda at, k: loss(at, k) / math.log(10)),
        Slip("log-2", base_2, lambda at, k: loss(at, k) / math.log(2)),
        Slip("no-minus", Message("You dropped the minus sign."), lambda at, k: -loss(at, k)),
    )
