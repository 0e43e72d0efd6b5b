"""Arithmetic written out, with enough digits that a calculator arrives at the result shown.

A pattern is a line of arithmetic with a {} for each operand, such as "{} × {} + {}".
"""

from decimal import Decimal, localcontext
from functools import lru_cache, partial

import numpy as np

from explorer.arrays import Floats
from explorer.notation.calculator import calculate
from explorer.notation.numbers import WIDE, bracketed, enough_digits, read_shown, rounds_to, show
from explorer.values import Record

_PRODUCT = "{} × {}"


def operand_texts(pattern: str, *operands: float, result: str) -> list[str]:
    """The operands as text, with as few digits as make `pattern` come to the `result` that is shown."""
    return enough_digits(operands, partial(calculate, pattern), result)


def shortest_operand_texts(pattern: str, *operands: float, result: str) -> list[str]:
    """The same as `operand_texts`, but an operand keeps its extra digits only if the result needs them."""
    texts = operand_texts(pattern, *operands, result=result)
    for index, operand in enumerate(operands):
        trial = [*texts[:index], show(operand), *texts[index + 1 :]]
        if trial == texts:
            continue
        with localcontext(WIDE):
            if rounds_to(calculate(pattern, *map(read_shown, trial)), result):
                texts = trial
    return texts


def written(pattern: str, *operands: float, result: float) -> str:
    """A whole line, such as "(−1.250) × 0.400 ≈ −0.500" from the pattern "{} × {}"."""
    result_text = show(result)
    texts = operand_texts(pattern, *operands, result=result_text)
    left_side = pattern.format(*map(bracketed, texts))
    return f"{left_side} ≈ {result_text}"


def dot_product(weights: Floats, values: Floats, most: int = 3) -> tuple[str, list[float]]:
    """The pattern and the operands of Σ weight × value, in at most `most` terms.

    If there are more, the largest are written one by one, and the last term is the sum of the rest.
    """
    with np.errstate(all="ignore"):
        terms = weights * values
    all_fit = len(terms) <= most
    shown_count = most if all_fit else most - 1
    largest_first = np.argsort(-np.abs(terms), kind="stable")
    shown = np.sort(largest_first[:shown_count])

    patterns = []
    operands = []
    for index in shown:
        patterns.append(_PRODUCT)
        operands += [float(weights[index]), float(values[index])]
    if not all_fit:
        patterns.append("{}")
        operands.append(float(np.delete(terms, shown).sum()))
    return " + ".join(patterns), operands


class WrittenSum(Record, frozen=True):
    """A unit's sum as text: total = Σ input × weight + others + bias."""

    # These three have an entry for each term that is in view.
    inputs: list[str]
    weights: list[str]
    products: list[str]
    # The sum of the terms that are not in view.
    others: str
    bias: str
    total: str


def written_sum(row: Floats, inputs: Floats, shown: range) -> WrittenSum:
    """The sum of the unit whose row of [W b] is `row`, with the terms of the `shown` inputs written out."""
    weights = row[:-1]
    bias = float(row[-1])
    with np.errstate(all="ignore"):
        terms = weights * inputs
        total_text = show(float(terms.sum() + bias))
        others = float(terms[: shown.start].sum() + terms[shown.stop :].sum())

    # The products need enough digits to add up to the total, and then the factors enough to give those.
    summands = [*terms[shown].tolist(), others, bias]
    *product_texts, others_text, bias_text = enough_digits(summands, _add, total_text)
    input_texts = []
    weight_texts = []
    for index, product_text in zip(shown, product_texts, strict=True):
        factors = float(inputs[index]), float(weights[index])
        input_text, weight_text = operand_texts(_PRODUCT, *factors, result=product_text)
        input_texts.append(input_text)
        weight_texts.append(weight_text)
    return WrittenSum(input_texts, weight_texts, product_texts, others_text, bias_text, total_text)


def _add(*summands: Decimal) -> Decimal:
    return sum(summands, Decimal(0))


# The selected point stays as it is while a model trains.
@lru_cache(maxsize=4)
def written_standardisation(coordinate: float, mean: float, scale: float) -> tuple[str, ...]:
    """The four texts of (coordinate − mean) / scale = result, in that order."""
    result = show((coordinate - mean) / scale)
    operands = enough_digits([coordinate, mean, scale], _standardise, result)
    return (*operands, result)


def _standardise(coordinate: Decimal, mean: Decimal, scale: Decimal) -> Decimal:
    return (coordinate - mean) / scale
