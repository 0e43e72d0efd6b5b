"""Matrices and arithmetic as the Weights page writes them. A round number is written as it was typed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.notation.arithmetic import operand_texts
from explorer.notation.formula import Line
from explorer.notation.numbers import bracketed, show, show_exact
from explorer.text import Text
from explorer.topics.cover import Cover, Readout
from explorer.values import Record

_SHOWN_DECIMALS = 3
# A sum of products of round numbers is exact to this many decimals. Any further digits are rounding error.
_EXACT_DECIMALS = 9

Texts = tuple[tuple[str, ...], ...]


class Place(NamedTuple):
    """One entry of a block. The block is named by its `key`."""

    key: str
    row: int
    column: int


class Block(Record, frozen=True, eq=False):
    """A matrix on a card, with the word and the symbol that are written over it."""

    key: str
    word: Text
    symbol: Line
    texts: Texts
    # It is None while a lesson covers the numbers.
    values: Floats | None

    @property
    def shape(self) -> str:
        return f"{len(self.texts)} × {len(self.texts[0])}"


def is_round(value: float) -> bool:
    """Whether the usual three decimals show all of a number."""
    return value == round(value, _SHOWN_DECIMALS)


# A drag changes few of a matrix's numbers, and the rest are written again on every frame.
@lru_cache(maxsize=256)
def show_briefly(value: float) -> str:
    """A round number without trailing zeros, such as 1.2, and any other with the usual three decimals."""
    return show_exact(value + 0.0) if is_round(value) else show(value)


def show_sum(value: float) -> str:
    """A sum of products. Float64 can make 0.1 × 3 − 0.3 a tiny number, which is shown as the 0 that it is."""
    return show_briefly(round(value, _EXACT_DECIMALS))


def given_block(key: str, word: Text, symbol: Line, values: Floats) -> Block:
    """A block of numbers that a problem gives, and so that no lesson covers."""
    texts = tuple(tuple(map(show_briefly, row)) for row in values.tolist())
    return Block(key, word, symbol, texts, values)


def covered_texts(texts: list[list[str]], readout: Readout, cover: Cover) -> Texts:
    """The texts of a matrix as a lesson lets them be seen. A question counts the entries row by row."""
    columns = len(texts[0])
    return tuple(
        tuple(cover.text(readout, text, row * columns + column) for column, text in enumerate(cells))
        for row, cells in enumerate(texts)
    )


def worked_out(pattern: str, operands: list[float], result: float) -> str:
    """Arithmetic with its result, such as "1.2 × (−0.5) + 1 = 0.4", from the pattern "{} × {} + {}".

    Rounded operands have enough digits that a calculator gives the result, and then the sign is ≈.
    """
    if all(map(is_round, operands)):
        exact = round(result, _EXACT_DECIMALS)
        texts = [show_briefly(operand) for operand in operands]
        ending = f" = {show_exact(exact + 0.0)}"
    else:
        rounded = operand_texts(pattern, *operands, result=show(result))
        texts = [
            show_briefly(operand) if is_round(operand) else text
            for operand, text in zip(operands, rounded, strict=True)
        ]
        ending = f" ≈ {show(result)}"
    return pattern.format(*map(bracketed, texts)) + ending


def as_column(values: Floats) -> Floats:
    return np.reshape(values, (-1, 1))
