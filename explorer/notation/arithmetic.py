"""Arithmetic written out, with enough digits that a calculator arrives at the result shown."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import numpy as np

from explorer.arrays import Floats
from explorer.notation.calculator import calculate
from explorer.notation.numbers import bracketed, enough_digits, show


def operand_texts(pattern: str, *operands: float, result: str) -> list[str]:
    return enough_digits(operands, partial(calculate, pattern), result)


def written(pattern: str, *operands: float, result: float) -> str:
    """Such as "(−1.250) × 0.400 ≈ −0.500", from the pattern "{} × {}"."""
    texts = operand_texts(pattern, *operands, result=show(result))
    return f"{pattern.format(*map(bracketed, texts))} ≈ {show(result)}"


def dot_product(weights: Floats, values: Floats, most: int = 3) -> tuple[str, list[float]]:
    """A pattern and its operands: the largest terms one by one, and the rest as one number."""
    with np.errstate(all="ignore"):
        terms = weights * values
    shown = np.sort(np.argsort(-np.abs(terms), kind="stable")[: most if len(terms) <= most else most - 1])
    rest = [float(np.delete(terms, shown).sum())] * (len(shown) < len(terms))
    operands = np.column_stack([weights[shown], values[shown]]).ravel().tolist()
    return " + ".join(["{} × {}"] * len(shown) + ["{}"] * len(rest)), [*operands, *rest]


@dataclass(frozen=True)
class WrittenSum:
    """s = Σ weights · inputs + others + bias, where `others` gathers the terms that are not in view."""

    inputs: list[str]
    weights: list[str]
    products: list[str]
    others: str
    bias: str
    total: str


def written_sum(row: Floats, inputs: Floats, shown: range) -> WrittenSum:
    """`row` is the unit's row of [W b]."""
    with np.errstate(all="ignore"):
        terms = row[:-1] * inputs
        total, others = show(float(terms.sum() + row[-1])), float(np.delete(terms, shown).sum())
    *products, others_text, bias = enough_digits(
        [*terms[shown].tolist(), others, float(row[-1])], lambda *parts: sum(parts, Decimal(0)), total
    )
    factors = [
        operand_texts("{} × {}", float(inputs[k]), float(row[k]), result=product)
        for k, product in zip(shown, products, strict=True)
    ]
    return WrittenSum([h for h, _ in factors], [w for _, w in factors], products, others_text, bias, total)


def written_standardisation(coordinate: float, mean: float, scale: float) -> list[str]:
    """The coordinate, the mean, the standard deviation, and (coordinate − mean) / deviation."""
    operands = [coordinate, mean, scale]
    result = show((coordinate - mean) / scale)
    return [*enough_digits(operands, lambda x, mean, scale: (x - mean) / scale, result), result]
