"""One unit's sum written out, with enough digits that a calculator arrives at the result shown."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from explorer.arrays import Floats
from explorer.notation.numbers import enough_digits, read_shown, show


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
    count = len(shown)

    def add_up(*numbers: Decimal) -> Decimal:
        return sum(
            (a * w for a, w in zip(numbers[:count], numbers[count:-2], strict=True)),
            numbers[-2] + numbers[-1],
        )

    operands = [*inputs[shown].tolist(), *row[shown].tolist(), others, float(row[-1])]
    texts = enough_digits(operands, add_up, total)
    input_texts, weight_texts = texts[:count], texts[count:-2]
    products = [
        float(read_shown(a)) * float(read_shown(w)) for a, w in zip(input_texts, weight_texts, strict=True)
    ]
    *product_texts, _, _ = enough_digits(
        [*products, *map(read_shown, texts[-2:])], lambda *parts: sum(parts, Decimal(0)), total
    )
    return WrittenSum(input_texts, weight_texts, product_texts, texts[-2], texts[-1], total)


def written_standardisation(coordinate: float, mean: float, scale: float) -> list[str]:
    """The coordinate, the mean, the standard deviation, and (coordinate − mean) / deviation."""
    operands = [coordinate, mean, scale]
    result = show((coordinate - mean) / scale)
    return [*enough_digits(operands, lambda x, mean, scale: (x - mean) / scale, result), result]
