"""The logits that the Softmax and Gradient pages share, and their edits."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import field

from explorer.arrays import Floats, Frozen
from explorer.checks import as_logits, check_each, check_whole, consistent
from explorer.limits import MAX_LOGIT, MAX_SHOWN_CLASSES
from explorer.maths.losses import cross_entropy_gradient
from explorer.messages import Message
from explorer.notation.prediction import LogitPrediction
from explorer.text import Text
from explorer.topics.classes import Classes, check_class_count, renamed, resized_names
from explorer.topics.softmax.state import SOFTMAX_OPTIONS, SoftmaxOptions
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value, replace

# The most steps of gradient descent whose losses are kept.
MAX_TRAIL = 200
# No two logits within their limit are further apart than this.
_MAX_LOSS = 10 * MAX_LOGIT


class Descent(Value, frozen=True):
    """The steps of gradient descent that led to some logits.

    It holds only for those logits and their true class.
    """

    # The logits before the first step.
    start: Frozen
    # The loss before each step.
    losses: tuple[float, ...]
    # The logits after the last step.
    end: Frozen
    target: Index

    def check(self) -> None:
        shape = self.start.values.shape
        consistent(len(shape) == 1 and shape == self.end.values.shape, "logits.descent")
        check_logits(self.start.values)
        check_logits(self.end.values)
        are_losses = all(0 <= loss <= _MAX_LOSS for loss in self.losses)
        consistent(are_losses and len(self.losses) <= MAX_TRAIL, "logits.descent")


class Origin(Value, frozen=True):
    """The page that some logits were opened from. It holds only for classes with these names."""

    names: tuple[Text, ...]
    page: str
    # The class that was predicted there.
    winner: Index = 0
    # How many more classes there were.
    left_out: Index = 0

    def check(self) -> None:
        consistent(self.winner < len(self.names), "logits.origin")


class Reordering(Value, frozen=True):
    """The colours and markers of classes that have changed places. It holds only for these names."""

    names: tuple[Text, ...]
    marks: tuple[int, ...]

    def check(self) -> None:
        distinct = set(self.marks) & set(range(MAX_SHOWN_CLASSES))
        consistent(len(distinct) == len(self.marks) == len(self.names), "logits.reordering")


class Logits(Value, frozen=True):
    """One example's classes, their logits and the true class.

    The last three fields say how these came about. Each names what it holds for, and is read only through
    a property that checks this, so a change to one field never leaves the others out of date.
    """

    names: tuple[Text, ...] = ("A", "B", "C")
    values: Frozen = field(default_factory=lambda: Frozen([2, 1, 0]))
    # The true class. A place on a map between the data points has none.
    target: int | None = 0
    descent: Descent | None = None
    origin: Origin | None = None
    reordering: Reordering | None = None

    @classmethod
    def opened_from(
        cls, page: str, names: tuple[Text, ...], z: Floats, target: int | None, left_out: int = 0
    ) -> "Logits":
        """The logits that a model on another page has given."""
        origin = Origin(names, page, int(z.argmax()), left_out)
        return cls(names, Frozen(z), target, origin=origin)

    @property
    def z(self) -> Floats:
        """The logits as an array of K numbers."""
        return self.values.values

    @property
    def has_truth(self) -> bool:
        """Whether there is a true class."""
        return self.target is not None

    @property
    def followed(self) -> int:
        """The class whose arithmetic is written out: the true one, or else the one that was predicted."""
        if self.target is not None:
            return self.target
        if origin := self._valid_origin:
            return origin.winner
        return 0

    @property
    def trail(self) -> tuple[float, ...]:
        """The loss before each step of gradient descent that has led to these logits."""
        if descent := self._valid_descent:
            return descent.losses
        return ()

    @property
    def source(self) -> str:
        """The page that these logits were opened from, if any."""
        if origin := self._valid_origin:
            return origin.page
        return ""

    @property
    def left_out(self) -> int:
        """How many more classes there were on that page."""
        if origin := self._valid_origin:
            return origin.left_out
        return 0

    @property
    def marks(self) -> tuple[int, ...]:
        """Each class's colour and marker. They follow its place until classes are swapped."""
        if self.reordering and self.reordering.names == self.names:
            return self.reordering.marks
        return tuple(range(len(self.names)))

    @property
    def _valid_descent(self) -> Descent | None:
        """The recorded descent, if it led to these very logits with this true class."""
        if self.descent and self.descent.end == self.values and self.descent.target == self.followed:
            return self.descent
        return None

    @property
    def _valid_origin(self) -> Origin | None:
        """The recorded origin, if it is that of these very classes."""
        if self.origin and self.origin.names == self.names:
            return self.origin
        return None

    def classes(self, show_winner: bool = True) -> Classes:
        """The classes as a picture shows them. Without `show_winner`, none is marked as predicted."""
        winner = int(self.z.argmax()) if show_winner else None
        return Classes(self.names, self.marks, self.target, winner)

    def predict(self, temperature: float = 1.0) -> LogitPrediction:
        """The probabilities that softmax gives these logits, and all that follows from them."""
        return LogitPrediction(self.z, self.followed, temperature)

    def with_values(self, values: Sequence[float] | Floats) -> "Logits":
        """These logits with other values. Classes are added or removed at the end to match."""
        count = len(values)
        z = Frozen(values)
        check_class_count(count)
        check_logits(z.values)
        names = resized_names(self.names, count)
        followed = min(self.followed, count - 1)
        resized = self._with_classes(names, self._marks_for(count), followed)
        return replace(resized, values=z, descent=None)

    def _marks_for(self, count: int) -> tuple[int, ...]:
        """The colours for so many classes.

        Old classes keep theirs, and a new one takes the first free one.
        """
        kept = self.marks[:count]
        free = [mark for mark in range(count) if mark not in kept]
        return (*kept, *free)[:count]

    def with_value(self, index: int, value: float) -> "Logits":
        """These logits with one of them changed."""
        if value == self.z[index]:
            return self
        return self.with_values(self.values.replaced(index, value).values)

    def with_target(self, target: int) -> "Logits":
        """These logits with another true class."""
        return replace(self, target=target, descent=None)

    def with_name(self, index: int, name: str) -> "Logits":
        """These logits with one class renamed."""
        return self._with_classes(renamed(self.names, index, name), self.marks, self.followed)

    def resized(self, classes: int) -> "Logits":
        """These logits with another number of classes. A new class has the logit 0."""
        kept = self.z[:classes].tolist()
        added = [0.0] * (classes - len(kept))
        return self.with_values(kept + added)

    def swapped(self, first: int, second: int) -> "Logits":
        """These logits with two classes in each other's places. Each keeps its name, logit and colour."""
        order = list(range(len(self.names)))
        order[first] = second
        order[second] = first
        names = tuple(self.names[k] for k in order)
        marks = tuple(self.marks[k] for k in order)
        moved = self._with_classes(names, marks, order[self.followed])
        return replace(moved, values=Frozen(self.z[order]), descent=None)

    def descended(self, rate: float) -> "Logits":
        """These logits after one step of gradient descent: z ← z − η(a − y)."""
        before = self.predict()
        losses: tuple[float, ...] = ()
        if math.isfinite(before.loss):
            losses = (*self.trail, before.loss)[-MAX_TRAIL:]
        z = Frozen(self.z - rate * cross_entropy_gradient(before.log_a, before.y))
        descent = Descent(self.before_the_steps().values, losses, z, self.followed)
        return replace(self, values=z, descent=descent)

    def before_the_steps(self) -> "Logits":
        """These logits as they were before any steps of gradient descent."""
        if descent := self._valid_descent:
            return replace(self, values=descent.start, descent=None)
        return replace(self, descent=None)

    def _with_classes(self, names: tuple[Text, ...], marks: tuple[int, ...], followed: int) -> "Logits":
        """These logits with their classes renamed, moved or resized, and still from the same page."""
        reordering = None
        if marks != tuple(range(len(names))):
            reordering = Reordering(names, marks)
        origin = self._valid_origin
        if origin:
            # Once a class is added or removed, the count of those that were left out no longer holds.
            left_out = origin.left_out if len(names) == len(self.names) else 0
            origin = Origin(names, origin.page, followed, left_out)
        target = followed if self.has_truth else None
        return replace(self, names=names, target=target, origin=origin, reordering=reordering)

    def check(self) -> None:
        check_class_count(len(self.names))
        consistent(self.z.shape == (len(self.names),), "logits.values")
        check_logits(self.z)
        if self.target is not None:
            check_whole("logits.target", self.target, 0, len(self.names) - 1)
        for part in (self.descent, self.origin, self.reordering):
            if part is not None:
                part.check()


LOGITS = StateKey("logits", Logits, Logits.check)


def check_logits(z: Floats) -> None:
    """Refuse logits that are too large, or that give no probabilities."""
    in_range = (np.abs(z) <= MAX_LOGIT) | np.isneginf(z)
    check_each(Message("A logit"), z, in_range, Message("within ±1e300, or -inf"))
    as_logits(z)


def paste_logits(states: States, numbers: list[float]) -> States:
    """The states with pasted numbers as their logits."""
    return states.having(LOGITS, states[LOGITS].with_values(numbers))


def with_temperature_in_logits(states: States) -> States:
    """The states with the logits z/T and a temperature of 1, which give the same probabilities."""
    options = states[SOFTMAX_OPTIONS]
    logits = states[LOGITS].with_values(states[LOGITS].z / options.temperature)
    return states.having(LOGITS, logits).having(SOFTMAX_OPTIONS, replace(options, temperature=1.0))


def same_logits(states: States, other: States) -> bool:
    """Whether two sets of states have the same classes and logits."""
    return states[LOGITS] == other[LOGITS]


# The user's own logits, kept while those of another page are shown.
SET_ASIDE = StateKey("set_aside", Logits, Logits.check)


def borrowing(states: States, logits: Logits, temperature: float = 1.0) -> States:
    """The states with another page's logits on show, and the user's own set aside for later."""
    if not states[LOGITS].source:
        states = states.having(SET_ASIDE, states[LOGITS])
    return states.having(LOGITS, logits).having(SOFTMAX_OPTIONS, SoftmaxOptions(temperature))


def back_to_the_source(states: States) -> States:
    """The states with the user's own logits back in place of those from another page."""
    own = replace(states[SET_ASIDE], origin=None)
    return states.having(LOGITS, own).having(SET_ASIDE, Logits())
