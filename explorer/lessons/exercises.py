"""Marking exercises, and the live numbers in a text. Both are data: a quantity's name, never code."""

import math

import numpy as np

from explorer.lessons.document import Document
from explorer.lessons.script import MAX_ATTEMPTS, Answer, Asked, Condition, Goal, Question, Quiz
from explorer.messages import InputError
from explorer.notation.expressions import parse_answer
from explorer.notation.numbers import read_shown
from explorer.runs.snapshot import Snapshot
from explorer.topics.quantity import Attempt, Measure
from explorer.topics.registry import QUANTITIES, TOPICS


def attempt_at(document: Document, snapshot: Snapshot | None) -> Attempt:
    """On the lesson's own page and view, wherever the student has gone to look."""
    scene, stored = document.scene, document.stored
    own_models = snapshot if scene.topic.training is stored.topic.training else None
    return Attempt(scene.states, stored.states, stored.page, stored.view, stored.cards, own_models)


def as_asked(at: Attempt) -> Attempt:
    """A question is about its own numbers, whatever has been done to those on screen."""
    return Attempt(at.start, at.start, at.page, at.view, at.cards, at.snapshot)


def measure(asked: Asked, at: Attempt) -> float:
    """NaN when the scene no longer has such a number."""
    return _measured(QUANTITIES[asked.name].measure, asked.index, at)


def measure_text(asked: Asked, at: Attempt) -> str:
    value = measure(asked, at)
    return "—" if math.isnan(value) else QUANTITIES[asked.name].spell(value)


def live_text(document: Document, snapshot: Snapshot | None, name: str, index: int) -> str | None:
    if name not in QUANTITIES:
        return None
    if set(QUANTITIES[name].readouts[:1]) & set(document.scene.cover.ids):
        return "?"
    return measure_text(Asked(name, index), attempt_at(document, snapshot))


def right_answer(question: Question, at: Attempt) -> float:
    return question.given if question.quantity is None else measure(question.quantity, as_asked(at))


def answering(document: Document, typed: str, snapshot: Snapshot | None) -> Document:
    question, at = document.scene.script.exercise, attempt_at(document, snapshot)
    if not isinstance(question, Question):
        return document
    value, expected, asked = parse_answer(typed), right_answer(question, at), question.quantity
    if math.isnan(expected) or (asked and QUANTITIES[asked.name].of_the_models and not _same_models(at)):
        raise InputError("The problem itself has changed. Press R to restore it.")

    def matches(other: float) -> bool:
        return (
            value == other
            or abs(value - other) <= question.tolerance * (1 + 1e-9) + 1e-12 * abs(other) < math.inf
        )

    slips = QUANTITIES[asked.name].slips if asked and not matches(expected) else ()
    slip = next(
        (s.id for s in slips if asked and matches(_measured(s.measure, asked.index, as_asked(at)))), None
    )
    return _recording(document, typed.strip(), matches(expected), slip)


def choosing_option(document: Document, index: int) -> Document:
    quiz = document.scene.script.exercise
    return _recording(document, str(index + 1), index == quiz.right) if isinstance(quiz, Quiz) else document


def _recording(document: Document, given: str, correct: bool, slip: str | None = None) -> Document:
    """A right answer uncovers the scene. Nothing typed after it takes it away."""
    earlier = document.scene.script.answer
    if not (earlier and earlier.correct):
        attempts = min(earlier.attempts + 1, MAX_ATTEMPTS) if earlier else 1
        document = document.answered(
            Answer(given, correct, attempts, slip, document.position in document.seen)
        )
    return document.to_the_end() if correct else document


def _same_models(at: Attempt) -> bool:
    training = TOPICS[at.page].training
    now, start = (states[training.experiment] for states in (at.now, at.start)) if training else (None, None)
    return (
        now is None
        or start is None
        or (now.data, now.settings, now.events) == (start.data, start.settings, start.events)
    )


def holds(condition: Condition, at: Attempt) -> bool:
    """By the number as it is shown too, so that 0.900 never fails to be at least 0.9."""
    low = -math.inf if condition.at_least is None else condition.at_least
    high = math.inf if condition.at_most is None else condition.at_most
    value, text = measure(condition.quantity, at), measure_text(condition.quantity, at)
    if not math.isfinite(value):
        return low <= value <= high
    shown = float(read_shown(text.replace("%", "e-2")))
    return low <= value <= high or low <= shown <= high


def keeps_the_problem(at: Attempt) -> bool:
    """A goal is not met by swapping in easier data, fewer classes or another true class."""
    return all(topic.keeps_the_problem(at) for topic in TOPICS.values())


def is_met(goal: Goal, at: Attempt) -> bool:
    return keeps_the_problem(at) and all(holds(condition, at) for condition in goal.conditions)


def noting_a_met_goal(document: Document, snapshot: Snapshot | None) -> Document:
    script = document.scene.script
    if not isinstance(goal := script.exercise, Goal) or script.is_solved:
        return document
    at = attempt_at(document, snapshot)
    if not is_met(goal, at):
        return document
    given = ", ".join(measure_text(each.quantity, at) for each in goal.conditions)
    # A step may have shown how it is done.
    was_shown = any(step != step.without_actions for step in script.steps[: script.done])
    if was_shown:
        return document
    document = document.answered(Answer(given, True))
    # The explanation follows by itself, but nothing that would undo the student's own solution.
    while (step := document.scene.script.next_step) and step == step.without_actions:
        document = document.forward()
    return document


def _measured(method: Measure, index: int, at: Attempt) -> float:
    try:
        with np.errstate(all="ignore"):
            return float(method(at, index))
    except IndexError:
        return math.nan
