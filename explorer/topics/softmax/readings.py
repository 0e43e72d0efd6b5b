"""One prediction from end to end: the scores, softmax and hardmax, the loss, and the arithmetic."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.softmax import hardmax
from explorer.messages import Message
from explorer.notation.formula import ABSENT, Fraction, Line, Sub, Sup, Variable
from explorer.notation.numbers import read_shown, show_exact, show_logit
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
    approximately,
    as_tuple,
    by_class,
    by_quantity,
)
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.state import EXPONENTIALS, HARDMAX, LOSS, SCORES, SOFTMAX, SUM


@remembered
def prediction_of(logits: Logits, temperature: float) -> LogitPrediction:
    """The prediction that all the readings of some logits share."""
    return logits.predict(temperature)


def visible_classes(logits: Logits, cover: Cover) -> Classes:
    return logits.classes(show_winner=not cover.hides(SCORES, SOFTMAX, HARDMAX))


@remembered
def logit_axis(logits: Logits) -> Axis:
    """An axis that fits the logits, with room to drag. It shows 0, unless that would hide their gaps."""
    finite = logits.z[np.isfinite(logits.z)]
    low, high = float(finite.min()), float(finite.max())
    if max(low, -high) < 4 * max(high - low, 4):
        low, high = min(low, 0), max(high, 0)
    room = max((high - low) / 8, 1.5, 1e-6 * max(high, -low))
    return Axis.around(low - room, high + room, marks=6 if high - low > 3 else 4)


@dataclass(frozen=True)
class Scores:
    classes: Classes
    # Empty while they are covered.
    values: tuple[float, ...]
    texts: tuple[str, ...]

    def numbers(self) -> Numbers:
        return by_class(self.classes, (SCORES.label, self.texts))


@remembered
def read_scores(logits: Logits, cover: Cover) -> Scores:
    texts = tuple(cover.text(SCORES, show_logit(z)) for z in logits.z.tolist())
    return Scores(visible_classes(logits, cover), () if cover.hides(SCORES) else as_tuple(logits.z), texts)


@dataclass(frozen=True)
class Shares:
    softmax: Bars
    hardmax: Bars
    verdict: Text
    # What the rounded probabilities add up to, when that is not 1.
    rounding: Text

    def numbers(self) -> Numbers:
        columns = ((SOFTMAX.label, self.softmax), (HARDMAX.label, self.hardmax))
        return by_class(self.softmax.classes, *((title, (*b.texts, b.total)) for title, b in columns))


def softmax_bars(logits: Logits, prediction: LogitPrediction, cover: Cover) -> Bars:
    heights = () if cover.hides(SOFTMAX) else as_tuple(prediction.a)
    texts = cover.texts(SOFTMAX, prediction.probability_texts)
    return Bars(visible_classes(logits, cover), heights, texts, ABSENT if cover.hides(SOFTMAX) else "1")


@remembered
def read_shares(logits: Logits, temperature: float, cover: Cover) -> Shares:
    prediction, classes, winner = (
        prediction_of(logits, temperature),
        visible_classes(logits, cover),
        hardmax(logits.z),
    )
    texts = tuple(cover.text(HARDMAX, show_exact(share)) for share in winner.tolist())
    hard = Bars(
        classes,
        () if cover.hides(HARDMAX) else as_tuple(winner),
        texts,
        ABSENT if cover.hides(HARDMAX) else "1",
    )
    rounding: Text = ""
    if prediction.rounded_sum and not cover.hides(SOFTMAX):
        rounding = Message("The rounded values add up to {total}.", total=prediction.rounded_sum)
    verdict = "" if cover.hides(HARDMAX) else _verdict(prediction, classes)
    return Shares(softmax_bars(logits, prediction, cover), hard, verdict, rounding)


def _verdict(prediction: LogitPrediction, classes: Classes) -> Message:
    name = classes.short_name(prediction.winners[0], 16)
    if len(prediction.winners) > 1:
        return Message("A tie of {count}: the first wins", count=len(prediction.winners))
    if classes.target is None:
        return Message("Predicts {name}", name=name)
    if prediction.winners == [classes.target]:
        return Message("Predicts {name}: right", name=name)
    return Message("Predicts {name}: wrong", name=name)


@dataclass(frozen=True)
class Loss:
    true_class: Text
    probability: str
    text: str
    curve: LossCurve

    def numbers(self) -> Numbers:
        rows: Numbers = [[self.curve.x_title, self.probability], [Message("Loss L"), self.text]]
        return by_quantity(*rows, *self.curve.level_row())


@remembered
def read_loss(logits: Logits, temperature: float, cover: Cover) -> Loss:
    prediction, classes = prediction_of(logits, temperature), logits.classes()
    name = classes.short_name(logits.followed, 10)
    curve = LossCurve(
        () if cover.hides(SOFTMAX, LOSS) else (LossDot(prediction.loss, classes.marks[logits.followed]),),
        Message("probability of {name}", name=name),
        math.log(len(classes)),
        Message("guessing: ln {count}", count=len(classes)),
    )
    probability = cover.text(SOFTMAX, prediction.probability_texts[logits.followed])
    return Loss(name, probability, cover.text(LOSS, prediction.loss_text), curve)


@dataclass(frozen=True)
class Arithmetic:
    """The true class's probability and its loss, written so that a calculator agrees."""

    probability: Line
    loss: Line


@remembered
def read_arithmetic(logits: Logits, temperature: float, cover: Cover) -> Arithmetic:
    """Each line goes only as far as a lesson has come."""
    prediction = prediction_of(logits, temperature)
    return Arithmetic(
        _written_probability(logits, prediction, temperature, cover), _written_loss(logits, prediction, cover)
    )


def _written_probability(
    logits: Logits, prediction: LogitPrediction, temperature: float, cover: Cover
) -> Line:
    """Such as a = e^2.00 / Σ e^z ≈ 7.389 / 11.107 ≈ 0.665."""
    a: Line = (Variable("a"), Sub(logits.classes().short_name(logits.followed, 10)))
    result = cover.text(SOFTMAX, prediction.probability_texts[logits.followed])
    if temperature == 0:
        if cover.omits(SOFTMAX):
            return ()
        return (*a, f" → {result}   (", Variable("T"), " → 0)")
    if cover.omits(SCORES):
        return ()
    line = (*a, *_definition(float(logits.z[logits.followed]), temperature, cover))
    if fraction := prediction.fraction():
        if cover.omits(EXPONENTIALS) or cover.omits(SUM):
            return line
        exponential, total = fraction
        line = (*line, " ≈ ", Fraction((cover.text(EXPONENTIALS, exponential),), (cover.text(SUM, total),)))
    if cover.omits(SOFTMAX):
        return line
    return (*line, f" ≈ {result}")


def _definition(z: float, temperature: float, cover: Cover) -> Line:
    """The formula of softmax with one logit put in, after the sign that says whether that was rounded."""
    exponent = show_logit(z)
    sign = " = " if float(read_shown(exponent)) == z else " ≈ "
    every_exponent = "z"
    if temperature != 1:
        exponent += f"/{show_exact(temperature)}"
        every_exponent = "z/T"
    above = (Variable("e"), Sup(cover.text(SCORES, exponent)))
    below = ("Σ ", Variable("e"), Sup(every_exponent, italic=True))
    return sign, Fraction(above, below)


def _written_loss(logits: Logits, prediction: LogitPrediction, cover: Cover) -> Line:
    """Such as L = −ln 0.665 ≈ 0.408."""
    if cover.leaves_out(LOSS) or (logits.has_truth and cover.omits(SOFTMAX)):
        return ()
    share = "?"
    if logits.has_truth:
        share = cover.text(SOFTMAX, prediction.logarithm_texts()[logits.followed])
    return Variable("L"), f" = −ln {share}{approximately(LOSS, prediction.loss_text, cover)}"
