"""A batch's cost, and its arithmetic."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.losses import half_squared_loss
from explorer.messages import Message
from explorer.notation.formula import Fraction, Grey, Line, Part
from explorer.notation.numbers import show_exact
from explorer.notation.prediction import Prediction, mean_loss_text, summand_texts
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import Batch, true_class
from explorer.topics.loss.state import COST, CROSS_ENTROPY, CROSS_ENTROPY_NAME, SQUARED, VERDICT
from explorer.topics.readings import Bars, LossCurve, LossDot, Numbers, approximately, as_tuple
from explorer.topics.remembered import remembered


@remembered
def predictions_of(batch: Batch) -> list[Prediction]:
    """The predictions that all the readings of a batch share."""
    return batch.predictions()


@dataclass(frozen=True)
class Comparison:
    bars: Bars
    loss: str
    verdict: Text
    # None for a tie, and while it is covered.
    right: bool | None
    squared: str


@remembered
def read_comparison(batch: Batch, cover: Cover) -> list[Comparison]:
    return [_compared(batch, prediction, k, cover) for k, prediction in enumerate(predictions_of(batch))]


def _compared(batch: Batch, prediction: Prediction, index: int, cover: Cover) -> Comparison:
    winner, known = prediction.winners[0], not cover.hides(VERDICT)
    classes = Classes(batch.names, tuple(range(len(batch.names))), true_class(prediction.y))
    right = (
        bool(prediction.y[winner] == prediction.y.max()) if known and len(prediction.winners) == 1 else None
    )
    verdicts = {
        True: Message("Right"),
        False: Message("Wrong: says {name}", name=classes.short_name(winner, 8)),
        None: cover.text(VERDICT, Message("A tie")),
    }
    bars = Bars(
        classes, as_tuple(prediction.a), tuple(map(_brief, prediction.probability_texts, prediction.a))
    )
    loss, squared = cover.text(CROSS_ENTROPY, prediction.loss_text), prediction.half_squared_text
    return Comparison(bars, loss, verdicts[right], right, cover.text(SQUARED, squared, index))


def _brief(text: str, a: float) -> str:
    """0.6 for a share that is just that, since the bars are narrow."""
    return show_exact(round(a, 2)) if a > 0.005 and abs(round(a, 2) - a) < 1e-12 and a < 1 else text


def squared_band(classes: int) -> tuple[Floats, Floats, Floats]:
    """For each true probability: the half squared loss with the rest spread evenly, and all on one class."""
    a = np.linspace(0, 1, 41)
    return a, (1 - a) ** 2 * classes / (classes - 1) / 2, (1 - a) ** 2


@dataclass(frozen=True)
class Cost:
    losses: tuple[str, ...]
    # Each half squared loss. Empty while they are covered.
    squared: tuple[float, ...]
    squared_texts: tuple[str, ...]
    text: str
    written: Line
    # The same line, with its result.
    written_out: Line
    curve: LossCurve

    def numbers(self) -> Numbers:
        rows = [[str(k + 1), loss, self.squared_texts[k]] for k, loss in enumerate(self.losses)]
        return [
            [Message("Predictions"), CROSS_ENTROPY_NAME, SQUARED.label],
            *rows,
            [COST.label, self.text, ""],
        ]


@remembered
def read_cost(batch: Batch, cover: Cover) -> Cost:
    predictions = predictions_of(batch)
    dots = tuple(
        LossDot(p.loss, true_class(p.y), str(number), p.probability_texts[p.y.argmax()])
        for number, p in enumerate(predictions, 1)
    )
    soft = any(dot.mark is None for dot in dots)
    curve = LossCurve(
        () if cover.hides(CROSS_ENTROPY) else dots,
        Message("product of each a to the power y") if soft else Message("probability of the true class"),
        None if cover.hides(COST) else math.fsum(p.loss / len(dots) for p in predictions),
        Message("cost J"),
    )
    losses = tuple(cover.text(CROSS_ENTROPY, p.loss_text) for p in predictions)
    squared = (
        () if cover.hides(SQUARED) else as_tuple(float(half_squared_loss(p.a, p.y)) for p in predictions)
    )
    cost = mean_loss_text(predictions)
    written = _written_mean(predictions, cover)
    return Cost(
        losses,
        squared,
        cover.texts(SQUARED, (p.half_squared_text for p in predictions)),
        cover.text(COST, cost),
        written,
        (*written, approximately(COST, cost, cover)),
        curve,
    )


def _written_mean(predictions: list[Prediction], cover: Cover) -> Line:
    count = len(predictions)
    if count > 3 or cover.hides(CROSS_ENTROPY):
        return "J = ", Fraction(
            (f"L₁ + … + {numbered('L', count - 1)}" if count > 2 else "Σ L",), (str(count),)
        )
    return "J ≈ ", Fraction((" + ".join(summand_texts(predictions)),), (str(count),))


def written_loss(prediction: Prediction, example: int, cover: Cover) -> list[Line]:
    """−Σ y ln a term by term, on two lines when there are many."""
    terms: list[Part] = []
    for index, (y, a) in enumerate(zip(prediction.y.tolist(), prediction.logarithm_texts(), strict=True)):
        term = f"{' + ' if index else ''}{show_exact(y, 9)}·ln {a}"
        terms.append(term if y else Grey(term))
    start = f"{numbered('L', example)} = −Σ y ln a = −("
    end = ")" + approximately(CROSS_ENTROPY, prediction.loss_text, cover)
    cut = (len(terms) - 1) // 2
    return (
        [(start, *terms, end)] if len(terms) <= 3 else [(start, *terms[:cut]), ("     ", *terms[cut:], end)]
    )
