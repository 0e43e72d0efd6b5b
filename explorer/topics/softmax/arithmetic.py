"""The arithmetic of one prediction, written out with its numbers."""

from explorer.notation.formula import Fraction, Line, Sub, Sup, Variable
from explorer.notation.numbers import read_shown, show_exact, show_logit
from explorer.notation.prediction import LogitPrediction
from explorer.topics.cover import Cover
from explorer.topics.readings import (
    approximately,
)
from explorer.topics.remembered import remembered
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import prediction_of
from explorer.topics.softmax.state import EXPONENTIALS, LOSS, SCORES, SOFTMAX, SUM
from explorer.values import Record


class Arithmetic(Record, frozen=True):
    """The true class's probability and its loss, written so that a calculator agrees."""

    probability: Line
    loss: Line


@remembered
def read_arithmetic(logits: Logits, temperature: float, cover: Cover) -> Arithmetic:
    """The two lines of arithmetic.

    In a lesson, each stops before the first result that is not yet revealed.
    """
    prediction = prediction_of(logits, temperature)
    return Arithmetic(
        probability=_written_probability(logits, prediction, temperature, cover),
        loss=_written_loss(logits, prediction, cover),
    )


def _written_probability(
    logits: Logits, prediction: LogitPrediction, temperature: float, cover: Cover
) -> Line:
    """The line for the probability, such as a = e^2.00 / Σ e^z ≈ 7.389 / 11.107 ≈ 0.665."""
    name = logits.classes().short_name(logits.followed, 10)
    a: Line = (Variable("a"), Sub(name))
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
        above = (cover.text(EXPONENTIALS, exponential),)
        below = (cover.text(SUM, total),)
        line = (*line, " ≈ ", Fraction(above, below))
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
    """The line for the loss, such as L = −ln 0.665 ≈ 0.408."""
    if cover.leaves_out(LOSS) or (logits.has_truth and cover.omits(SOFTMAX)):
        return ()
    probability = "?"
    if logits.has_truth:
        probability = cover.text(SOFTMAX, prediction.logarithm_texts()[logits.followed])
    result = approximately(LOSS, prediction.loss_text, cover)
    return Variable("L"), f" = −ln {probability}{result}"
