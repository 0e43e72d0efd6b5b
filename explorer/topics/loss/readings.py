"""A batch's cost, and its arithmetic."""

import math
from dataclasses import dataclass

from explorer.messages import Message
from explorer.notation.formula import Fraction, Grey, Line, Part
from explorer.notation.numbers import show_exact
from explorer.notation.prediction import Prediction, mean_loss_text, summand_texts
from explorer.notation.symbols import numbered
from explorer.topics.loss.batch import Batch, true_class
from explorer.topics.loss.state import COST, CROSS_ENTROPY
from explorer.topics.readings import LossCurve, LossDot, Numbers
from explorer.topics.topic import Cover


@dataclass(frozen=True)
class Cost:
    losses: tuple[str, ...]
    text: str
    written: Line
    curve: LossCurve

    def numbers(self) -> Numbers:
        rows = [[str(number), loss] for number, loss in enumerate(self.losses, 1)]
        return [[Message("Predictions"), CROSS_ENTROPY.label], *rows, [COST.label, self.text]]


def read_cost(batch: Batch, cover: Cover) -> Cost:
    predictions = batch.predictions()
    dots = tuple(LossDot(p.loss, true_class(p.y), str(number)) for number, p in enumerate(predictions, 1))
    soft = any(dot.mark is None for dot in dots)
    curve = LossCurve(
        () if cover.hides(CROSS_ENTROPY) else dots,
        Message("product of each a to the power y") if soft else Message("probability of the true class"),
        None if cover.hides(COST) else math.fsum(p.loss / len(dots) for p in predictions),
        "J",
    )
    losses = tuple(cover.text(CROSS_ENTROPY, p.loss_text) for p in predictions)
    return Cost(
        losses, cover.text(COST, mean_loss_text(predictions)), _written_mean(predictions, cover), curve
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
    end = f") ≈ {cover.text(CROSS_ENTROPY, prediction.loss_text)}"
    cut = (len(terms) - 1) // 2
    return (
        [(start, *terms, end)] if len(terms) <= 3 else [(start, *terms[:cut]), ("     ", *terms[cut:], end)]
    )


def gradient_formula(prediction: Prediction) -> str:
    return "a − y" if math.isclose(prediction.y.sum(), 1) else "(Σy)·a − y"
