"""The readings of one prediction from end to end: the scores, softmax and hardmax, and the loss."""

import math

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import hardmax
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show_exact, show_logit
from explorer.notation.prediction import LogitPrediction
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import (
    Axis,
    Bars,
    LossCurve,
    LossDot,
    Numbers,
    as_tuple,
    by_class,
    by_quantity,
)
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.state import HARDMAX, LOSS, SCORES, SOFTMAX
from explorer.values import Record


@remembered
def prediction_of(logits: Logits, temperature: float) -> LogitPrediction:
    """The prediction that all the readings of some logits share."""
    return logits.predict(temperature)


def visible_classes(logits: Logits, cover: Cover) -> Classes:
    """The classes, with the predicted one marked unless that would give away something covered."""
    return logits.classes(show_winner=not cover.hides(SCORES, SOFTMAX, HARDMAX))


def finite_range(z: Floats) -> tuple[float, float]:
    """The lowest and the highest logit, leaving out any that is −∞."""
    finite = z[np.isfinite(z)]
    return float(finite.min()), float(finite.max())


def room_to_drag(low: float, high: float, least: float) -> float:
    """How far an axis reaches beyond its lowest and its highest logit."""
    # Around huge logits the room grows with their size, or else it would be lost in rounding.
    size = max(high, -low)
    return max((high - low) / 8, least, 1e-6 * size)


@remembered
def logit_axis(logits: Logits) -> Axis:
    """An axis that fits the logits, with room to drag. It shows 0, unless that would hide their gaps."""
    low, high = finite_range(logits.z)
    distance_from_zero = max(low, -high)
    spread = max(high - low, 4)
    if distance_from_zero < 4 * spread:
        low = min(low, 0)
        high = max(high, 0)
    room = room_to_drag(low, high, least=1.5)
    marks = 6 if high - low > 3 else 4
    return Axis.around(low - room, high + room, marks)


class Scores(Record, frozen=True):
    """Each class's logit, as a number and as text."""

    classes: Classes
    # It is empty while the scores are covered.
    values: tuple[float, ...]
    texts: tuple[str, ...]

    def numbers(self) -> Numbers:
        return by_class(self.classes, (SCORES.label, self.texts))


@remembered
def read_scores(logits: Logits, cover: Cover) -> Scores:
    values = () if cover.hides(SCORES) else as_tuple(logits.z)
    texts = tuple(cover.text(SCORES, show_logit(z)) for z in logits.z.tolist())
    return Scores(visible_classes(logits, cover), values, texts)


class Shares(Record, frozen=True):
    """The probabilities that softmax gives, beside hardmax's 1 for the winner and 0 for the rest."""

    softmax: Bars
    hardmax: Bars
    # Which class is predicted, and whether that is right.
    verdict: Text
    # What the rounded probabilities add up to, when that is not 1.
    rounding: Text

    def numbers(self) -> Numbers:
        return by_class(
            self.softmax.classes,
            (SOFTMAX.label, self.softmax.texts_and_total),
            (HARDMAX.label, self.hardmax.texts_and_total),
        )


def softmax_bars(logits: Logits, prediction: LogitPrediction, cover: Cover) -> Bars:
    """A bar for each class's probability."""
    classes = visible_classes(logits, cover)
    texts = cover.texts(SOFTMAX, prediction.probability_texts)
    if cover.hides(SOFTMAX):
        return Bars(classes, heights=(), texts=texts, total=ABSENT)
    return Bars(classes, as_tuple(prediction.a), texts, total="1")


def _hardmax_bars(logits: Logits, cover: Cover) -> Bars:
    """A bar of height 1 for the class with the largest logit, and of height 0 for each other class."""
    classes = visible_classes(logits, cover)
    heights = as_tuple(hardmax(logits.z))
    texts = tuple(cover.text(HARDMAX, show_exact(height)) for height in heights)
    if cover.hides(HARDMAX):
        return Bars(classes, heights=(), texts=texts, total=ABSENT)
    return Bars(classes, heights, texts, total="1")


@remembered
def read_shares(logits: Logits, temperature: float, cover: Cover) -> Shares:
    prediction = prediction_of(logits, temperature)
    rounding: Text = ""
    if prediction.rounded_sum and not cover.hides(SOFTMAX):
        rounding = Message("The rounded values add up to {total}.", total=prediction.rounded_sum)
    verdict: Text = ""
    if not cover.hides(HARDMAX):
        verdict = _verdict(prediction, logits.classes())
    return Shares(softmax_bars(logits, prediction, cover), _hardmax_bars(logits, cover), verdict, rounding)


def _verdict(prediction: LogitPrediction, classes: Classes) -> Message:
    """A few words on which class is predicted, and whether that is the true one."""
    if len(prediction.winners) > 1:
        return Message("A tie of {count}: the first wins", count=len(prediction.winners))
    winner = prediction.winners[0]
    name = classes.short_name(winner)
    if classes.target is None:
        return Message("Predicts {name}", name=name)
    if winner == classes.target:
        return Message("Predicts {name}: right", name=name)
    return Message("Predicts {name}: wrong", name=name)


class Loss(Record, frozen=True):
    """The cross-entropy of one prediction, and its place on the curve L = −ln a."""

    true_class: Text
    # The true class's probability, and the loss, as texts.
    probability: str
    text: str
    curve: LossCurve

    def numbers(self) -> Numbers:
        return by_quantity(
            [self.curve.x_title, self.probability], [Message("Loss L"), self.text], *self.curve.level_row()
        )


@remembered
def read_loss(logits: Logits, temperature: float, cover: Cover) -> Loss:
    prediction = prediction_of(logits, temperature)
    classes = logits.classes()
    name = classes.short_name(logits.followed, 10)
    dot = LossDot(prediction.loss, classes.marks[logits.followed])
    curve = LossCurve(
        dots=() if cover.hides(SOFTMAX, LOSS) else (dot,),
        x_title=Message("probability of {name}", name=name),
        level=math.log(len(classes)),
        level_label=Message("guessing: ln {count}", count=len(classes)),
    )
    probability = cover.text(SOFTMAX, prediction.probability_texts[logits.followed])
    return Loss(name, probability, cover.text(LOSS, prediction.loss_text), curve)
