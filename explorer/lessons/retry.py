"""Trying a question again with new numbers, once its answer has been shown."""

import numpy as np

from explorer.lessons.document import Document, Practice, Retry
from explorer.lessons.new_numbers import asking_only, with_other_numbers, written_variant
from explorer.lessons.practice import kind_of, problem
from explorer.lessons.problems.kinds import MAKERS, drawn_problem
from explorer.lessons.questions import question_key
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.values import replace


def next_retry(document: Document) -> Retry | None:
    """The further try that the student can have now. There is none unless they saw the answer too early."""
    scene = document.lesson_scene
    question = scene.script.exercise
    if not (isinstance(question, Question) and document.scenes and document.progress.knows_scene(scene.id)):
        return None
    key = question_key(scene)
    answer = document.progress.answer_to(key)
    if document.editor or document.lesson.is_test or (answer and answer.earns_credit):
        return None
    if not document.progress.was_revealed(key, document.variant):
        return None
    variant = document.progress.last_variant(key) + 1
    template = document.lesson.scenes[document.position]
    rng = np.random.default_rng([int(key, 16), variant])
    other: Scene | None
    if document.practice:
        other = _another_problem(document.practice, document.position, variant)
    elif template.problem in MAKERS:
        other = drawn_problem(template, rng)
    elif question.quantity is None:
        other = written_variant(scene, question, variant)
    else:
        asking = asking_only(scene, replace(question, ask=""))
        other = with_other_numbers(asking, [scene, document.starting_scene], rng)
    return Retry(variant, other) if other else None


def trying_again(document: Document) -> Document:
    """The document with its question open again, with new numbers."""
    retry = next_retry(document)
    if retry is None:
        return document
    return replace(document.with_copy_put_away(), retry=retry).after_clicks(0)


def back_from_retry(document: Document) -> Document:
    """The document with the lesson's own scene back on screen, as it was before the further try."""
    return document.at(document.position)


def restored(document: Document) -> Document:
    """The document with its scene as it began. A further try ends, unless its numbers have been changed."""
    if document.retry and not document.is_improvised:
        document = back_from_retry(document)
    return document.after_clicks(0)


def _another_problem(practice: Practice, number: int, variant: int) -> Scene:
    return problem(Practice(practice.seed + variant, kind_of(practice, number)), number)
