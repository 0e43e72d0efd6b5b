"""Marking exercises, and the live numbers in a text. Both are data: a quantity's name, never code."""

import math

from explorer.lessons.document import Document
from explorer.lessons.progress import Answer, Progress, Submission
from explorer.lessons.questions import (
    as_asked,
    measure,
    measure_text,
    measure_with,
    question_key,
    right_answer,
)
from explorer.lessons.script import Asked, Condition, Exercise, Goal, Question, Quiz, WrongAnswer
from explorer.lessons.slips import EXPLANATIONS
from explorer.messages import InputError
from explorer.notation.numbers import read_shown
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES, TOPICS

# A wrong answer within this share of the right one may come from rounding on the way.
_ROUNDING_ERROR = 0.025


def attempt_at(document: Document, snapshot: Snapshot | None) -> Attempt:
    """How far the student has got, on the lesson's own page and view, wherever they have gone to look."""
    start = document.starting_scene
    states = document.scene.states
    shows_own_run = document.scene.topic.training_in(states) is start.topic.training_in(states)
    own_models = snapshot if shows_own_run else None
    return Attempt(states, start.states, start.page, start.view, start.cards, own_models)


def live_text(document: Document, snapshot: Snapshot | None, name: str, index: int) -> str | None:
    """A live number as a text shows it now. It is None if there is no quantity of that name."""
    if name not in QUANTITIES:
        return None
    if set(QUANTITIES[name].readouts[:1]) & set(document.scene.cover.ids):
        return "?"
    return measure_text(Asked(name, index), attempt_at(document, snapshot))


def answering(document: Document, typed: str, snapshot: Snapshot | None) -> Document:
    """The document after the student has typed an answer to its question."""
    question = document.scene.script.exercise
    if not isinstance(question, Question):
        return document
    # The grammar of answers is not loaded until there is one to read.
    from explorer.notation.expressions import parse_answer

    value = parse_answer(typed)
    at = attempt_at(document, snapshot)
    expected = right_answer(question, at)
    if math.isnan(expected) or _models_have_changed(question, at):
        raise InputError("The problem itself has changed. Press R to restore it.")
    if is_close(value, expected, question.tolerance):
        return _submitting(document, typed.strip(), correct=True).to_the_end()
    return _submitting(document, typed.strip(), correct=False, slip=_slip_behind(value, question, at))


def reason_for(answer: Answer, exercise: Exercise) -> Text:
    """What a student is told about their answer, besides the verdict. It is empty if nothing is known."""
    if isinstance(exercise, Quiz):
        return exercise.reason_for(int(answer.given) - 1) if answer.given.isdecimal() else ""
    if isinstance(exercise, Question):
        for wrong in exercise.wrong_answers:
            if wrong.reason and answer.slip == _id_of(wrong):
                return wrong.reason
    return EXPLANATIONS.get(answer.slip or "", "")


def _id_of(wrong: WrongAnswer) -> str:
    """What a student's progress calls one of the wrong answers that the author has foreseen."""
    return f"foreseen {wrong.value}" if wrong.reason else wrong.slip


def is_close(value: float, expected: float, tolerance: float) -> bool:
    """Whether a value is within the tolerance. Rounding must not fail one that is exactly at its edge."""
    allowed = tolerance * (1 + 1e-9) + 1e-12 * abs(expected)
    return value == expected or abs(value - expected) <= allowed < math.inf


def _slip_behind(value: float, question: Question, at: Attempt) -> str | None:
    """The id of the usual slip that leads to this wrong value, if there is one."""
    if math.isnan(value):
        return "not-a-number"
    if math.isinf(value):
        return "infinite"
    for wrong in question.wrong_answers:
        if is_close(value, wrong.value, question.tolerance):
            return _id_of(wrong)
    if question.quantity:
        for slip in QUANTITIES[question.quantity.name].slips:
            slipped = measure_with(slip.measure, question.quantity.index, as_asked(at))
            if is_close(value, slipped, question.tolerance):
                return slip.id
    expected = right_answer(question, at)
    if 0 < expected <= 1 < value and is_close(value / 100, expected, question.tolerance):
        return "percentage"
    return "rounded" if _may_be_rounded(value, expected) else None


def _may_be_rounded(value: float, expected: float) -> bool:
    """Whether rounding, on the way or at the end, could have led to a value. A short answer needs none."""
    if value == 0 or math.isclose(expected, round(expected, 2)):
        return False
    is_cut_short = value in (round(expected, 1), round(expected, 2))
    return is_cut_short or math.isclose(value, expected, rel_tol=_ROUNDING_ERROR)


def _models_have_changed(question: Question, at: Attempt) -> bool:
    """Whether the question is about models that have since been given other data or settings."""
    training = TOPICS[at.page].training_in(at.now)
    if not (training and question.quantity and QUANTITIES[question.quantity.name].of_the_models):
        return False
    now = at.now[training.experiment]
    start = at.start[training.experiment]
    return now.data != start.data or now.settings != start.settings or now.events != start.events


def choosing_option(document: Document, index: int) -> Document:
    """The document after the student has chosen one of its quiz's options."""
    quiz = document.scene.script.exercise
    if not isinstance(quiz, Quiz):
        return document
    answered = _submitting(document, str(index + 1), correct=index == quiz.right)
    return answered.to_the_end() if index == quiz.right else answered


def _submitting(document: Document, given: str, correct: bool, slip: str | None = None) -> Document:
    """The document with one more answer in its progress. Nothing that is typed after a right one counts."""
    if document.is_solved:
        return document
    question = question_key(document.lesson_scene)
    progress = document.progress
    after_reveal = progress.was_revealed(question, document.variant)
    submission = Submission(
        progress.next_moment(),
        question,
        given,
        correct,
        slip,
        after_reveal,
        document.variant,
        after_miss=document.has_missed,
    )
    return document.recording(Progress(submissions=(submission,)))


def holds(condition: Condition, at: Attempt) -> bool:
    """Whether a condition holds, by its value or as that is shown. So 0.900 is always at least 0.9."""
    low = -math.inf if condition.at_least is None else condition.at_least
    high = math.inf if condition.at_most is None else condition.at_most
    value = measure(condition.quantity, at)
    if low <= value <= high:
        return True
    if not math.isfinite(value):
        return False
    shown = float(read_shown(measure_text(condition.quantity, at).replace("%", "e-2")))
    return low <= shown <= high


def is_a_safeguard(condition: Condition) -> bool:
    """Whether a condition only keeps the app from doing the student's work."""
    return QUANTITIES[condition.quantity.name].counts_help and condition.at_most == 0


def keeps_the_problem(at: Attempt) -> bool:
    """Whether the student has kept the data, the classes and the true class that the goal was set with."""
    return all(topic.keeps_the_problem(at) for topic in TOPICS.values())


def is_met(goal: Goal, at: Attempt) -> bool:
    return keeps_the_problem(at) and all(holds(condition, at) for condition in goal.conditions)


def noting_a_met_goal(document: Document, snapshot: Snapshot | None) -> Document:
    """The document with its goal recorded as solved, if the student has just met it by their own work."""
    script = document.scene.script
    goal = script.exercise
    if not isinstance(goal, Goal) or document.editor or document.is_solved:
        return document
    at = attempt_at(document, snapshot)
    a_click_did_it = any(step.changes_states for step in script.steps[: script.done])
    if a_click_did_it or not is_met(goal, at):
        return document
    reached = ", ".join(measure_text(condition.quantity, at) for condition in goal.conditions)
    document = _submitting(document, reached, correct=True)
    # The explanation follows by itself, but nothing that would undo the student's own solution.
    while (step := document.scene.script.next_step) and not step.changes_states:
        document = document.forward()
    return document
