"""The readings of Compare and Batch: each prediction's loss, the batch's cost, and their arithmetic."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.losses import half_squared_loss
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line
from explorer.notation.numbers import show_exact
from explorer.notation.prediction import Prediction, mean_loss_text, summand_texts
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import Batch
from explorer.topics.loss.shares import true_class
from explorer.topics.loss.state import COST, CROSS_ENTROPY, CROSS_ENTROPY_NAME, LOG_CURVE, SQUARED, VERDICT
from explorer.topics.readings import Bars, LossCurve, LossDot, Numbers, approximately, as_tuple
from explorer.topics.remembered import remembered

# A sum with more terms than this does not fit on one line.
_MOST_TERMS = 3


@remembered
def predictions_of(batch: Batch) -> list[Prediction]:
    """The predictions that all the readings of a batch share."""
    return batch.predictions()


def is_right(prediction: Prediction) -> bool | None:
    """Whether the predicted class is one that the target favours most. It is None for a tie."""
    if len(prediction.winners) > 1:
        return None
    return bool(prediction.y[prediction.winners[0]] == prediction.y.max())


@dataclass(frozen=True)
class Comparison:
    """One prediction as Compare shows it: its bars, its two losses, and whether it is right."""

    bars: Bars
    loss_text: str
    squared_text: str
    verdict: Text
    # It is None for a tie, and while the verdict is covered.
    is_right: bool | None


@remembered
def read_comparisons(batch: Batch, cover: Cover) -> list[Comparison]:
    return [_read_comparison(batch, example, cover) for example in range(batch.example_count)]


def _read_comparison(batch: Batch, example: int, cover: Cover) -> Comparison:
    prediction = predictions_of(batch)[example]
    classes = batch.classes(true_class(prediction.y))
    right = None if cover.hides(VERDICT) else is_right(prediction)
    verdict: Text
    if right is None:
        verdict = cover.text(VERDICT, Message("A tie"))
    elif right:
        verdict = Message("Right")
    else:
        verdict = Message("Wrong: predicts {name}", name=classes.short_name(prediction.winners[0], 10))
    texts = tuple(map(_shorten, prediction.probability_texts, prediction.a))
    return Comparison(
        bars=Bars(classes, as_tuple(prediction.a), texts),
        loss_text=cover.text(CROSS_ENTROPY, prediction.loss_text),
        squared_text=cover.text(SQUARED, prediction.half_squared_text, example),
        verdict=verdict,
        is_right=right,
    )


def _shorten(text: str, a: float) -> str:
    """A probability's text for a narrow bar. A whole number of hundredths reads 0.6 instead of 0.600."""
    hundredths = round(a, 2)
    if hundredths > 0 and a < 1 and abs(hundredths - a) < 1e-12:
        return show_exact(hundredths)
    return text


def squared_band(class_count: int) -> tuple[Floats, Floats, Floats]:
    """Probabilities of the true class from 0 to 1, with the least and the most half squared loss at each.

    The loss is least when the wrong classes share the rest evenly, and most when one of them has it all.
    """
    a = np.linspace(0, 1, 41)
    most = (1 - a) ** 2
    least = most * class_count / (class_count - 1) / 2
    return a, least, most


@dataclass(frozen=True)
class Cost:
    """A batch's cost J, with the losses of which it is the mean."""

    text: str
    loss_texts: tuple[str, ...]
    # Each prediction's half squared loss. It is empty while they are covered.
    squared_losses: tuple[float, ...]
    squared_texts: tuple[str, ...]
    # The mean as a fraction, without its result and with it.
    written: Line
    written_with_result: Line
    curve: LossCurve
    shows_the_curve: bool
    # While the losses are covered, the predictions wait on the axis of probabilities.
    waiting_dots: tuple[LossDot, ...]

    def numbers(self) -> Numbers:
        rows: list[list[Text]] = [[Message("Predictions"), CROSS_ENTROPY_NAME, SQUARED.label]]
        for example, loss_text in enumerate(self.loss_texts):
            rows.append([str(example + 1), loss_text, self.squared_texts[example]])
        rows.append([COST.label, self.text, ""])
        return rows


@remembered
def read_cost(batch: Batch, cover: Cover) -> Cost:
    predictions = predictions_of(batch)
    squared_losses: tuple[float, ...] = ()
    if not cover.hides(SQUARED):
        squared_losses = tuple(float(half_squared_loss(each.a, each.y)) for each in predictions)
    text = mean_loss_text(predictions)
    written = _written_mean(predictions, cover)
    return Cost(
        text=cover.text(COST, text),
        loss_texts=tuple(cover.text(CROSS_ENTROPY, each.loss_text) for each in predictions),
        squared_losses=squared_losses,
        squared_texts=cover.texts(SQUARED, (each.half_squared_text for each in predictions)),
        written=written,
        written_with_result=(*written, approximately(COST, text, cover)),
        curve=_loss_curve(predictions, cover),
        shows_the_curve=not cover.hides(LOG_CURVE),
        waiting_dots=_dots(predictions) if cover.hides(CROSS_ENTROPY) else (),
    )


def _dots(predictions: list[Prediction]) -> tuple[LossDot, ...]:
    """A dot for each prediction, named after its loss. A bare number would be taken for its height."""
    dots = []
    for example, prediction in enumerate(predictions):
        probability_text = prediction.probability_texts[prediction.y.argmax()]
        dots.append(
            LossDot(prediction.loss, true_class(prediction.y), numbered("L", example), probability_text)
        )
    return tuple(dots)


def _loss_curve(predictions: list[Prediction], cover: Cover) -> LossCurve:
    """The −ln curve with a dot for each prediction, and a level line at the cost."""
    dots = _dots(predictions)
    x_title = Message("probability of the true class")
    if any(dot.mark is None for dot in dots):
        x_title = Message("product of each a to the power y")
    cost = math.fsum(prediction.loss / len(predictions) for prediction in predictions)
    return LossCurve(
        dots=() if cover.hides(CROSS_ENTROPY) else dots,
        x_title=x_title,
        level=None if cover.hides(COST) else cost,
        level_label=Message("cost J"),
        y_title=Message("loss L"),
    )


def _written_mean(predictions: list[Prediction], cover: Cover) -> Line:
    """The cost as a fraction. The losses are numbers if they are few and uncovered, and else symbols."""
    count = len(predictions)
    if count <= _MOST_TERMS and not cover.hides(CROSS_ENTROPY):
        start = "J ≈ "
        total = " + ".join(summand_texts(predictions))
    elif count > 2:
        start = "J = "
        total = f"L₁ + … + {numbered('L', count - 1)}"
    else:
        start = "J = "
        total = "Σ L"
    return start, Fraction((total,), (str(count),))


def written_loss(prediction: Prediction, example: int, cover: Cover) -> list[Line]:
    """The cross-entropy −Σ y ln a, with a term for each class.

    Among many classes, a term whose y is 0 is written as 0, so that the sum fits on one line. Only a target
    that is spread over many classes needs a second.
    """
    has_few_classes = len(prediction.y) <= _MOST_TERMS
    terms = []
    for y, a in zip(prediction.y.tolist(), prediction.logarithm_texts(), strict=True):
        if y > 0 or has_few_classes:
            terms.append(f"{show_exact(y, 9)}·ln {a}")
        else:
            terms.append("0")
    start = f"{numbered('L', example)} = −Σ y ln a = −("
    end = ")" + approximately(CROSS_ENTROPY, prediction.loss_text, cover)
    if np.count_nonzero(prediction.y) <= _MOST_TERMS:
        return [(start, " + ".join(terms), end)]
    # The first line also holds the formula, so it takes fewer of the terms.
    cut = (len(terms) - 1) // 2
    return [(start, " + ".join(terms[:cut])), ("      + ", " + ".join(terms[cut:]), end)]
