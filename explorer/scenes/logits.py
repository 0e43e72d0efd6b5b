"""The logits that the Softmax and Gradient pages share."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
from msgspec import field

from explorer.api.functions import cross_entropy, cross_entropy_gradient
from explorer.arrays import Floats, Frozen
from explorer.checks import as_logits, check_each, check_number, check_whole
from explorer.limits import MAX_LOGIT, MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import Message
from explorer.notation.prediction import LogitPrediction
from explorer.text import Text
from explorer.values import Value, replace

SLIDER_REACH = 10.0
MAX_TRAIL = 200


class Logits(Value, frozen=True):
    names: tuple[Text, ...] = ("A", "B", "C")
    values: Frozen = field(default_factory=lambda: Frozen([2, 1, 0]))
    target: int = 0
    # The losses before each step of gradient descent since the logits were last set by hand.
    trail: tuple[float, ...] = ()

    def predict(self, temperature: float = 1.0) -> LogitPrediction:
        return LogitPrediction(self.values.values, self.target, temperature)

    def with_values(self, values: Sequence[float] | Floats) -> "Logits":
        check_class_count(len(values))
        z = Frozen(values)
        check_logits(z.values)
        return Logits(resized_names(self.names, len(z)), z, min(self.target, len(z) - 1))

    def with_value(self, index: int, value: float) -> "Logits":
        return self.with_values(self.values.replaced(index, value).values)

    def with_target(self, target: int) -> "Logits":
        return replace(self, target=target, trail=())

    def resized(self, classes: int) -> "Logits":
        return self.with_values([*self.values.values, *[0.0] * classes][:classes])

    def descended(self, rate: float) -> "Logits":
        """z ← z − η(a − y)."""
        z = self.values.values
        loss = float(cross_entropy(z, self.target))
        trail = (*self.trail, loss)[-MAX_TRAIL:] if math.isfinite(loss) else ()
        return replace(self, values=Frozen(z - rate * cross_entropy_gradient(z, self.target)), trail=trail)


def check_class_count(count: int) -> None:
    check_whole(Message("The number of classes"), count, MIN_CLASSES, MAX_SHOWN_CLASSES)


def check_logits(z: Floats) -> None:
    in_range = (np.abs(z) <= MAX_LOGIT) | np.isneginf(z)
    check_each(Message("A logit"), z, in_range, Message("within ±1e300, or -inf"))
    as_logits(z)


def check_temperature(temperature: float) -> None:
    """0, or large enough that z / T stays within float64."""
    if temperature != 0:
        check_number(Message("A temperature above 0"), temperature, 1e-6, 1_000_000)


def resized_names(names: tuple[Text, ...], count: int) -> tuple[Text, ...]:
    """New classes take the letter of their place, or else the first that is free."""
    kept = list(names[:count])
    while len(kept) < count:
        kept.append(next(letter for letter in ascii_uppercase[len(kept) :] if letter not in kept))
    return tuple(kept)


def renamed(names: tuple[Text, ...], index: int, name: str) -> tuple[Text, ...]:
    return (*names[:index], name, *names[index + 1 :])
