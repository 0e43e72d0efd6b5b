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

MAX_TRAIL = 200


class Logits(Value, frozen=True):
    names: tuple[Text, ...] = ("A", "B", "C")
    values: Frozen = field(default_factory=lambda: Frozen([2, 1, 0]))
    target: int = 0
    # The losses before each step of gradient descent since the logits were last set by hand.
    trail: tuple[float, ...] = ()
    # Each class's colour and marker, once they no longer follow its place.
    marks: tuple[int, ...] = ()
    # The logits before the first of those steps.
    start: Frozen = field(default_factory=Frozen)
    # A place on a map between the data points has no true class. Then `target` only says whose sums to write.
    has_truth: bool = True
    # The page that they were opened from.
    source: str = ""
    # How many more classes they had there.
    left_out: Index = 0

    @property
    def z(self) -> Floats:
        return self.values.values

    def classes(self, show_winner: bool = True) -> Classes:
        marks = self.marks or tuple(range(len(self.names)))
        return Classes(
            self.names,
            marks,
            self.target if self.has_truth else None,
            int(self.z.argmax()) if show_winner else None,
        )

    def predict(self, temperature: float = 1.0) -> LogitPrediction:
        return LogitPrediction(self.z, self.target, temperature)

    def with_values(self, values: Sequence[float] | Floats) -> "Logits":
        count, z = len(values), Frozen(values)
        check_class_count(count)
        check_logits(z.values)
        marks = tuple(dict.fromkeys([*self.marks[:count], *range(count)]))[:count] if self.marks else ()
        return replace(
            self._unstepped(),
            names=resized_names(self.names, count),
            values=z,
            target=min(self.target, count - 1),
            marks=marks,
        )

    def with_value(self, index: int, value: float) -> "Logits":
        return self if value == self.z[index] else self.with_values(self.values.replaced(index, value).values)

    def with_target(self, target: int) -> "Logits":
        return replace(self._unstepped(), target=target, has_truth=True)

    def with_name(self, index: int, name: str) -> "Logits":
        return replace(self, names=renamed(self.names, index, name))

    def resized(self, classes: int) -> "Logits":
        return self.with_values([*self.z, *[0.0] * classes][:classes])

    def swapped(self, first: int, second: int) -> "Logits":
        """Two classes change places, each keeping its name, logit, colour and claim to be the true one."""
        order, marks = list(range(len(self.names))), self.classes().marks
        order[first], order[second] = second, first
        names = tuple(self.names[k] for k in order)
        moved = replace(
            self._unstepped(), names=names, values=Frozen(self.z[order]), target=order[self.target]
        )
        return replace(moved, marks=tuple(marks[k] for k in order))

    def descended(self, rate: float) -> "Logits":
        """z ← z − η(a − y)."""
        before = self.predict()
        trail = (*self.trail, before.loss)[-MAX_TRAIL:] if math.isfinite(before.loss) else ()
        z = self.z - rate * cross_entropy_gradient(before.log_a, before.y)
        return replace(self, values=Frozen(z), trail=trail, start=self.start or self.values)

    def before_the_steps(self) -> "Logits":
        return replace(self._unstepped(), values=self.start or self.values)

    def _unstepped(self) -> "Logits":
        return replace(self, trail=(), start=Frozen())

    def check(self) -> None:
        check_class_count(len(self.names))
        consistent(self.z.shape == (len(self.names),), "logits.values")
        check_logits(self.z)
        if self.start.values.shape != (0,):
            consistent(self.start.values.shape == self.z.shape, "logits.start")
            check_logits(self.start.values)
        check_whole("logits.target", self.target, 0, len(self.names) - 1)
        consistent(len(self.trail) <= MAX_TRAIL and all(0 <= L <= 1e301 for L in self.trail), "logits.trail")
        distinct = set(self.marks) & set(range(MAX_SHOWN_CLASSES))
        consistent(not self.marks or len(distinct) == len(self.marks) == len(self.names), "logits.marks")


LOGITS = StateKey("logits", Logits, Logits.check)


def check_logits(z: Floats) -> None:
    in_range = (np.abs(z) <= MAX_LOGIT) | np.isneginf(z)
    check_each(Message("A logit"), z, in_range, Message("within ±1e300, or -inf"))
    as_logits(z)


def paste_logits(states: States, numbers: list[float]) -> States:
    return states.having(LOGITS, states[LOGITS].with_values(numbers))


def same_logits(states: States, other: States) -> bool:
    return states[LOGITS] == other[LOGITS]


# What another page's logits have taken the place of.
SET_ASIDE = StateKey("set_aside", Logits, Logits.check)


def borrowing(states: States, logits: Logits, temperature: float = 1.0) -> States:
    """Show another page's logits, and keep one's own for later."""
    if not states[LOGITS].source:
        states = states.having(SET_ASIDE, states[LOGITS])
    return states.having(LOGITS, logits).having(SOFTMAX_OPTIONS, SoftmaxOptions(temperature))


def back_to_the_source(states: States) -> States:
    return states.having(LOGITS, replace(states[SET_ASIDE], source="")).having(SET_ASIDE, Logits())
