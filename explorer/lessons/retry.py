"""Trying a question again with new numbers, once its answer has been shown."""

import re

import numpy as np

from explorer.lessons.document import Document, Practice, Retry
from explorer.lessons.exercises import is_close
from explorer.lessons.practice import kind_of, problem
from explorer.lessons.questions import question_key, right_answer, untouched
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.lessons.steps import Step
from explorer.text import in_language
from explorer.topics.registry import TOPICS
from explorer.values import replace

# So many sets of numbers are drawn, at most, in search of one with another answer.
_DRAWS = 20


def next_retry(document: Document) -> Retry | None:
    """The further try that the student can have now. There is none unless they saw the answer too early."""
    scene = document.lesson_scene
    question = scene.script.exercise
    if not (isinstance(question, Question) and document.scenes and document.progress.knows_scene(scene.id)):
        return None
    key = question_key(scene)
    answer = document.progress.answer_to(key)
    if document.editor or (answer and answer.earns_credit):
        return None
    if not document.progress.was_revealed(key, document.variant):
        return None
    variant = document.progress.last_variant(key) + 1
    other: Scene | None
    if document.practice:
        other = _another_problem(document.practice, document.position, variant)
    elif question.quantity is None:
        other = _written_variant(scene, question, variant)
    else:
        other = _with_drawn_numbers(document, question, np.random.default_rng([int(key, 16), variant]))
    return Retry(variant, replace(other, id=scene.id)) if other else None


def trying_again(document: Document) -> Document:
    """The document with its question open again, with new numbers."""
    retry = next_retry(document)
    if retry is None:
        return document
    return replace(document.with_copy_put_away(), retry=retry).after_clicks(0)


def _another_problem(practice: Practice, number: int, variant: int) -> Scene:
    return problem(Practice(practice.seed + variant, kind_of(practice, number)), number)


def _written_variant(scene: Scene, question: Question, variant: int) -> Scene | None:
    """The scene with one of the author's variants as its whole text.

    Its cards go, since they have the old numbers.
    """
    if variant > len(question.variants):
        return None
    written = question.variants[variant - 1]
    asking = _asking_only(scene, replace(question, ask="", given=written.given))
    return replace(asking, text=written.ask, cards=())


def _with_drawn_numbers(
    document: Document, question: Question, generator: "np.random.Generator"
) -> Scene | None:
    """The scene with other numbers on its cards, if they lead to an answer that has not just been shown."""
    assert question.quantity is not None
    topic = next(each for each in TOPICS.values() if question.quantity.name in each.quantities)
    if topic.new_numbers is None:
        return None
    scene = _asking_only(document.lesson_scene, replace(question, ask=""))
    seen = [right_answer(question, untouched(each)) for each in (scene, document.starting_scene)]
    for _ in range(_DRAWS):
        other = replace(scene, states=topic.new_numbers(scene.states, generator), cards=scene.cards or None)
        answer = right_answer(question, untouched(other))
        if np.isfinite(answer) and not any(is_close(answer, each, 2 * question.tolerance) for each in seen):
            return other
    return None


def _asking_only(scene: Scene, question: Question) -> Scene:
    """The scene with one click that shows the answer, and none of the words that may name the old numbers."""
    covered = (readout for step in scene.script.steps for readout in step.reveal)
    steps = (Step(reveal=tuple(dict.fromkeys(covered))),)
    if re.search(r"\d", in_language(question.hint, "en")):
        question = replace(question, hint="")
    script = replace(scene.script, steps=steps, exercise=question)
    return replace(scene, text="", note="", example="", script=script)
