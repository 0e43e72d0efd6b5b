"""A number that an exercise can ask about, and the usual slips in working it out."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show_loss
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.states import States
from explorer.values import Record

if TYPE_CHECKING:
    from numpy.random import Generator


class Attempt(Record, frozen=True):
    """How far a student has got: the states now, the states as the lesson set them, and the models now."""

    now: States
    start: States
    # Where the lesson set the exercise. With no cards named, it is the whole view.
    page: str
    view: str
    cards: tuple[str, ...] | None
    # None on a page that does not train.
    snapshot: Snapshot | None = None


# Works out a number from an attempt, and from the index of the class or prediction that is asked about.
Measure = Callable[[Attempt, int], float]
# Draws other numbers for a question, given the states that it was set with.
NewNumbers = Callable[[States, "Generator"], States]


class Slip(NamedTuple):
    """A usual mistake. Its `measure` gives the wrong answer that it leads to, by which it is recognised."""

    id: str
    explanation: Message
    measure: Measure


class Quantity(Record, frozen=True):
    """A number that a question can ask for, a goal can set, and a lesson's text can show."""

    label: Message
    measure: Measure
    slips: tuple[Slip, ...] = ()
    # The names of the classes or predictions, when there is one such number for each.
    subjects: Callable[[States], Sequence[Text]] | None = None
    # Writes the number as it is shown.
    spell: Callable[[float], str] = show_loss
    # The id of the readout that shows it, and then the ids of all those from which it could be read off.
    readouts: tuple[str, ...] = ()
    # Whether it is measured on the trained models, and so needs the attempt's snapshot.
    of_the_models: bool = False
    # What draws other numbers for it, where its topic's own way would leave it unchanged.
    new_numbers: NewNumbers | None = None
    # Whether it counts work that the app has done, so that a goal holds it at 0 to be met by hand.
    counts_help: bool = False


def no_bias_slip(measure: Measure) -> Slip:
    """The slip of working out Wx where Wx + b was needed."""
    return Slip("no-bias", Message("You left out the bias."), measure)


def zero_exponential_slip(measure: Measure) -> Slip:
    """The slip of taking e⁰ as 0. Its measure is built on `exponentials_with_e0_as_0`."""
    return Slip("e0-as-0", Message("e⁰ is 1, not 0. A logit of 0 still counts in the sum."), measure)


def exponentials_with_e0_as_0(z: Floats) -> Floats:
    """The exponentials that someone gets who takes e⁰ as 0. Where no logit is 0, there is no such slip."""
    if z.all():
        return np.full(len(z), math.nan)
    return np.where(z == 0, 0.0, np.exp(z))


def softmax_with_e0_as_0(z: Floats) -> Floats:
    exponentials = exponentials_with_e0_as_0(z)
    return np.asarray(exponentials / exponentials.sum())


def logarithm_slips(loss: Measure) -> tuple[Slip, ...]:
    """The usual slips in a loss of the form −ln a: a logarithm to another base, or the wrong sign."""
    return (
        Slip(
            "log-10",
            Message("That is log base 10. Use the natural logarithm, ln."),
            lambda attempt, index: loss(attempt, index) / math.log(10),
        ),
        Slip(
            "log-2",
            Message("That is log base 2. Use the natural logarithm, ln."),
            lambda attempt, index: loss(attempt, index) / math.log(2),
        ),
        Slip(
            "no-minus",
            Message("The sign is wrong: a loss is never negative."),
            lambda attempt, index: -loss(attempt, index),
        ),
    )
