"""The numbers of one problem, and the ways in which its words spell them."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from explorer.lessons.script import WrongAnswer
from explorer.notation.numbers import bracketed, show_exact
from explorer.topics.states import States

# A sum of products of round numbers has no more digits than this, apart from float64's rounding error.
_EXACT_DIGITS = 10
CLASS_NAMES = ("A", "B", "C")


class Problem(NamedTuple):
    """The numbers of one problem: the text for each blank in its words, and the states that show them."""

    blanks: dict[str, str]
    states: States = States()
    # The class that is asked about.
    asked: int = 0
    # For a question that no quantity measures: the right answer, and those that the usual slips lead to.
    answer: float = 0.0
    wrong_answers: tuple[WrongAnswer, ...] = ()


def slips(values: Mapping[str, float]) -> tuple[WrongAnswer, ...]:
    """The wrong answers that some slips lead to, given by the slips' ids."""
    return tuple(WrongAnswer(float(value), slip=slip) for slip, value in values.items())


def exact(value: float) -> str:
    """A round number, as it comes out on paper."""
    return show_exact(round(float(value), _EXACT_DIGITS))


def operand(value: float) -> str:
    """A round number as it is written in a sum or a product: in brackets if it is negative."""
    return bracketed(exact(value))


def listed(values: Iterable[float], spell: Callable[[float], str] = exact) -> str:
    return ", ".join(spell(float(value)) for value in values)


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """A dot product written out, such as "2 × (−1) + 0.5 × 3"."""
    return " + ".join(f"{operand(a)} × {operand(b)}" for a, b in zip(left, right, strict=True))
