"""Measuring the quantities that exercises ask about, and telling one question from another."""

import hashlib
import math

import msgspec
import numpy as np

from explorer.lessons.progress import Wording
from explorer.lessons.prose import parts_of, with_numbers
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Goal, Question, Quiz
from explorer.text import Text, in_language
from explorer.topics.quantity import Attempt, Measure
from explorer.topics.registry import QUANTITIES


def untouched(scene: Scene) -> Attempt:
    """A scene as a student finds it, before they have changed anything."""
    return Attempt(scene.states, scene.states, scene.page, scene.view, scene.cards)


def as_asked(at: Attempt) -> Attempt:
    """The attempt with its first numbers. A question is about those, whatever has been done on screen."""
    return Attempt(at.start, at.start, at.page, at.view, at.cards, at.snapshot)


def measure(asked: Asked, at: Attempt) -> float:
    """The value of a quantity. It is NaN when the scene no longer has such a number."""
    return measure_with(QUANTITIES[asked.name].measure, asked.index, at)


def measure_with(method: Measure, index: int, at: Attempt) -> float:
    try:
        with np.errstate(all="ignore"):
            return float(method(at, index))
    except IndexError:
        return math.nan


def measure_text(asked: Asked, at: Attempt) -> str:
    """The value of a quantity, written as the page writes it."""
    value = measure(asked, at)
    return "—" if math.isnan(value) else QUANTITIES[asked.name].spell(value)


def right_answer(question: Question, at: Attempt) -> float:
    return question.given if question.quantity is None else measure(question.quantity, as_asked(at))


def with_first_numbers(text: str, scene: Scene) -> str:
    """The text with each live number as the scene starts with it."""

    def spell(name: str, index: int) -> str | None:
        return measure_text(Asked(name, index), untouched(scene)) if name in QUANTITIES else None

    return with_numbers(text, spell)


def question_key(scene: Scene) -> str:
    """A name for the scene's exercise. It changes when an old answer would no longer fit the exercise.

    Saved progress refers to these keys, so the way in which they are made must never change.
    """
    exercise = scene.script.exercise
    essentials: list[object] = [scene.id]
    if isinstance(exercise, Question):
        essentials += [exercise.quantity, f"{right_answer(exercise, untouched(scene)):.6g}"]
    elif isinstance(exercise, Quiz):
        essentials += [
            exercise.right,
            *(in_language(text, "en") for text in (exercise.ask, *exercise.options)),
        ]
    elif isinstance(exercise, Goal):
        essentials += exercise.conditions
    return hashlib.sha256(msgspec.json.encode(essentials)).hexdigest()[:16]


def wording_of(scene: Scene) -> Wording:
    """The scene's exercise in words, for the student's record."""
    exercise = scene.script.exercise
    texts: list[Text] = [exercise.ask or scene.note] if exercise else []
    if isinstance(exercise, Question) and exercise.quantity is None and not texts[0]:
        # Nothing but the scene's text says which number is wanted.
        texts = [_before_the_first_pause(scene.text)]
    if isinstance(exercise, Quiz):
        texts += exercise.options

    def filled(text: Text) -> Text:
        if isinstance(text, str):
            return with_first_numbers(text, scene)
        return {language: with_first_numbers(version, scene) for language, version in text.items()}

    return Wording(scene.id, scene.title, tuple(map(filled, texts)))


def _before_the_first_pause(text: Text) -> Text:
    if isinstance(text, str):
        return parts_of(text)[0].strip()
    return {language: parts_of(version)[0].strip() for language, version in text.items()}
