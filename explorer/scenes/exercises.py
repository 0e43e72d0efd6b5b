"""Marking exercises. They are data: a quantity's name and some bounds, never code."""

import math

import numpy as np

from explorer.notation.numbers import show, show_exact
from explorer.notation.typed import parse_number
from explorer.scenes.quantities import QUANTITIES, Measure, Situation
from explorer.scenes.script import Answer, Condition, Goal, Quantity, Question


def measure(quantity: Quantity, at: Situation) -> float:
    """NaN when the scene no longer has such a number."""
    return _measured(QUANTITIES[quantity.name].measure, quantity.index, at)


def measure_text(quantity: Quantity, at: Situation) -> str:
    value = measure(quantity, at)
    if math.isnan(value):
        return "—"
    return show_exact(value) if QUANTITIES[quantity.name].whole else show(value)


def mark(question: Question, typed: str, at: Situation) -> Answer:
    value = parse_number(typed.strip().removesuffix("%")) / (100 if typed.strip().endswith("%") else 1)
    kind, earlier = QUANTITIES[question.quantity.name], at.scene.script.answer

    def matches(method: Measure) -> bool:
        expected = _measured(method, question.quantity.index, at)
        return value == expected or abs(value - expected) <= question.tolerance * (1 + 1e-9)

    correct = matches(kind.measure)
    slip = None if correct else next((name for name, method in kind.slips.items() if matches(method)), None)
    return Answer(typed.strip(), correct, earlier.attempts + 1 if earlier else 1, slip)


def holds(condition: Condition, at: Situation) -> bool:
    low = -math.inf if condition.at_least is None else condition.at_least
    high = math.inf if condition.at_most is None else condition.at_most
    return low <= measure(condition.quantity, at) <= high


def keeps_the_problem(at: Situation) -> bool:
    """A goal is not met by swapping in easier data, fewer classes or another true class."""
    now, start = at.scene, at.start
    data = at.snapshot.data if at.snapshot else now.experiment.data
    same_classes = (len(now.logits.names), now.logits.target) == (
        len(start.logits.names),
        start.logits.target,
    )
    return same_classes and data == start.experiment.current_data


def is_met(goal: Goal, at: Situation) -> bool:
    return keeps_the_problem(at) and all(holds(condition, at) for condition in goal.conditions)


def _measured(method: Measure, index: int, at: Situation) -> float:
    try:
        with np.errstate(all="ignore"):
            return float(method(at, index))
    except IndexError:
        return math.nan
