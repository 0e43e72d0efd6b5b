"""The readings of Push: the gradient a − y, the step against it, and the loss that the steps bring down."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.losses import cross_entropy_gradient
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.notation.arithmetic import written
from explorer.notation.formula import Line, Sub, Variable
from explorer.notation.numbers import show_exact, show_loss, signed
from explorer.topics.cover import Cover
from explorer.topics.gradient.state import SHORT_WAY
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import prediction_of
from explorer.topics.softmax.state import HARDMAX, LOSS, SOFTMAX, SoftmaxOptions
from explorer.topics.softmax.triangle import Triangle, read_triangle

# The triangle shows this many of the coming steps.
_STEPS_AHEAD = 8
# The table of losses lists this many of the earlier steps.
_STEPS_LISTED = 9
# A sentence has room for this many entries of a gradient.
_ENTRIES_LISTED = 4


@dataclass(frozen=True)
class Push:
    """The gradient a − y, and how far one step of gradient descent will move each logit."""

    # The probabilities, each labelled with its a − y.
    bars: Bars
    a_texts: tuple[str, ...]
    # The gradient a − y and the moves −η(a − y). Both are empty while they are covered.
    gradient: tuple[float, ...]
    moves: tuple[float, ...]
    move_texts: tuple[str, ...]
    # The sum of the wrong classes' derivatives, and the true class's. They differ only in their signs.
    wrong_sum_text: str
    true_text: str
    # The update of the true class's logit.
    written: Line

    def numbers(self) -> Numbers:
        classes = self.bars.classes
        if classes.target is None:
            y_texts = ["?"] * len(classes)
        else:
            y_texts = ["0"] * len(classes)
            y_texts[classes.target] = "1"
        return by_class(
            classes,
            ("a", self.a_texts),
            ("y", y_texts),
            ("a − y", self.bars.texts),
            ("−η(a − y)", self.move_texts),
        )


def gradient_at_temperature(logits: Logits, temperature: float, cover: Cover) -> Message:
    """A sentence that gives the gradient at a temperature above 0, in numbers unless something is covered."""
    prediction = prediction_of(logits, temperature)
    if cover or not prediction.y.any():
        return Message("With a temperature, the gradient is (a − y)/T.")
    entries = prediction.gradient_texts_over(temperature)
    if len(entries) > _ENTRIES_LISTED:
        entries = [*entries[:_ENTRIES_LISTED], "…"]
    return Message(
        "At T = {value}, the gradient (a − y)/T is ({entries}).",
        value=show_exact(temperature),
        entries=", ".join(entries),
    )


@remembered
def read_push(logits: Logits, rate: float, cover: Cover) -> Push:
    prediction = prediction_of(logits, 1)
    gradient: tuple[float, ...] = ()
    if not cover.hides(SHORT_WAY):
        gradient = as_tuple(cross_entropy_gradient(prediction.log_a, prediction.y))
    gradient_texts = prediction.gradient_texts
    true_text = gradient_texts[prediction.target]
    bars = Bars(
        classes=logits.classes(not cover.hides(HARDMAX)),
        heights=() if cover.hides(SOFTMAX) else as_tuple(prediction.a),
        texts=cover.texts(SHORT_WAY, map(signed, gradient_texts)),
    )
    return Push(
        bars=bars,
        a_texts=cover.texts(SOFTMAX, prediction.probability_texts),
        gradient=gradient,
        moves=tuple(-rate * derivative for derivative in gradient),
        move_texts=cover.texts(SHORT_WAY, prediction.update_texts(rate)),
        wrong_sum_text=cover.text(SHORT_WAY, signed(true_text.removeprefix("−"))),
        true_text=cover.text(SHORT_WAY, true_text),
        written=_written_update(logits, rate, gradient),
    )


def _written_update(logits: Logits, rate: float, gradient: tuple[float, ...]) -> Line:
    """The rule for the true class's logit, with its numbers filled in if the gradient is known."""
    target = logits.followed
    rule: Line = (Variable("z"), Sub(logits.classes().short_name(target, 10)), " ← z − η(a − y)")
    z = float(logits.z[target])
    if not gradient or not math.isfinite(z):
        return rule
    a = float(prediction_of(logits, 1).a[target])
    template = "{} − " + show_exact(rate) + " × ({} − 1)"
    arithmetic = written(template, z, a, result=z - rate * gradient[target])
    return (*rule, f" ≈ {arithmetic}")


def read_downhill(logits: Logits, options: SoftmaxOptions, rate: float, cover: Cover) -> Triangle:
    """The triangle of all predictions, with the coming steps of gradient descent as its path."""
    steps = [logits.z]
    if logits.has_truth and not cover.hides(SHORT_WAY):
        y = prediction_of(logits, 1).y
        for _ in range(_STEPS_AHEAD):
            z = steps[-1]
            steps.append(z - rate * (softmax(z) - y))
    return read_triangle(logits, SoftmaxOptions(rival=options.rival), cover, np.array(steps))


@dataclass(frozen=True)
class Trail:
    """The loss before each step that has been taken, and the loss now."""

    # The last is the present loss. It is empty while the loss is covered.
    losses: tuple[float, ...]
    present_text: str

    def numbers(self) -> Numbers:
        earlier = [[str(step), show_loss(loss)] for step, loss in enumerate(self.losses[:-1])]
        present = [str(len(earlier)), self.present_text]
        return [[Message("step"), Message("Loss L")], *earlier[-_STEPS_LISTED:], present]


@remembered
def read_trail(logits: Logits, cover: Cover) -> Trail:
    prediction = prediction_of(logits, 1)
    losses: tuple[float, ...] = ()
    if not cover.hides(LOSS):
        losses = tuple(loss for loss in (*logits.trail, prediction.loss) if math.isfinite(loss))
    return Trail(losses, cover.text(LOSS, prediction.loss_text))
