"""Marking exercises. They are data: a quantity's name and some bounds, never code."""

import math

import numpy as np

from explorer.lessons.document import Document
from explorer.lessons.script import Answer, Asked, Condition, Goal, Question
from explorer.notation.numbers import show_exact, show_share
from explorer.notation.typed import parse_number
from explorer.runs.snapshot import Snapshot
from explorer.topics.quantity import Attempt, Measure
from explorer.topics.registry import QUANTITIES, TOPICS


def attempt_at(document: Document, snapshot: Snapshot | None) -> Attempt:
    scene = document.scene
    return Attempt(scene.states, document.stored.states, scene.page, scene.view, snapshot)


def measure(asked: Asked, at: Attempt) -> float:
    """NaN when the scene no longer has such a number."""
    return _measured(QUANTITIES[asked.name].measure, asked.index, at)


def measure_text(asked: Asked, at: Attempt) -> str:
    value = measure(asked, at)
    if math.isnan(value):
        return "—"
    quantity = QUANTITIES[asked.name]
    return show_exact(value) if quantity.whole else show_share(value, exact=asked.name != "probability")


def answering(document: Document, typed: str, snapshot: Snapshot | None) -> Document:
    """A right answer uncovers the scene."""
    question, earlier = document.scene.script.exercise, document.scene.script.answer
    if not isinstance(question, Question):
        return document
    value, quantity, at = (
        parse_number(typed),
        QUANTITIES[question.quantity.name],
        attempt_at(document, snapshot),
    )

    def matches(method: Measure) -> bool:
        expected = _measured(method, question.quantity.index, at)
        return value == expected or abs(value - expected) <= question.tolerance * (1 + 1e-9)

    correct = matches(quantity.measure)
    slip = None if correct else next((slip.id for slip in quantity.slips if matches(slip.measure)), None)
    document = document.answered(Answer(typed.strip(), correct, earlier.attempts + 1 if earlier else 1, slip))
    return document.revealing(len(document.scene.script.reveals)) if correct else document


def holds(condition: Condition, at: Attempt) -> bool:
    low = -math.inf if condition.at_least is None else condition.at_least
    high = math.inf if condition.at_most is None else condition.at_most
    return low <= measure(condition.quantity, at) <= high


def keeps_the_problem(at: Attempt) -> bool:
    """A goal is not met by swapping in easier data, fewer classes or another true class."""
    return all(topic.keeps_the_problem(at) for topic in TOPICS.values())


def is_met(goal: Goal, at: Attempt) -> bool:
    return keeps_the_problem(at) and all(holds(condition, at) for condition in goal.conditions)


def noting_a_met_goal(document: Document, snapshot: Snapshot | None) -> Document:
    goal, answer = document.scene.script.exercise, document.scene.script.answer
    if not isinstance(goal, Goal) or (answer and answer.correct):
        return document
    at = attempt_at(document, snapshot)
    if not is_met(goal, at):
        return document
    return document.answered(Answer(", ".join(measure_text(c.quantity, at) for c in goal.conditions), True))


def _measured(method: Measure, index: int, at: Attempt) -> float:
    try:
        with np.errstate(all="ignore"):
            return float(method(at, index))
    except IndexError:
        return math.nan
