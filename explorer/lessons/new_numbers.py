"""Other numbers for a question: those of a further try, and each student's own in a test."""

import re
import secrets
import zlib
from collections.abc import Sequence

import numpy as np

from explorer.lessons.document import Document, Drawn
from explorer.lessons.exercises import is_close
from explorer.lessons.problems.kinds import MAKERS, drawn_problem
from explorer.lessons.prose import LIVE_NUMBER, parts_of
from explorer.lessons.questions import question_key, right_answer, untouched
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.lessons.steps import Step
from explorer.text import LANGUAGES, Text, in_language
from explorer.topics.quantity import NewNumbers
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.values import replace

# So many sets of numbers are drawn, at most, in search of one with another answer.
_DRAWS = 20
# A seed is short enough to be read out.
_SEED_BITS = 20
# A digit below or above the line, as in w_1 or W^{(2)}, is part of a name.
_INDEX = re.compile(r"_\{?\d+|\^\{\(\d\)\}")


def _drawer_for(question: Question) -> NewNumbers | None:
    """What draws other numbers for the question's quantity, if anything does."""
    if question.quantity is None:
        return None
    name = question.quantity.name
    topic = next(each for each in TOPICS.values() if name in each.quantities)
    return None if QUANTITIES[name].of_the_models else QUANTITIES[name].new_numbers or topic.new_numbers


def with_other_numbers(scene: Scene, seen: Sequence[Scene], rng: "np.random.Generator") -> Scene | None:
    """The scene with other numbers on its cards, if some lead to an answer that no seen scene has."""
    question = scene.script.exercise
    if not isinstance(question, Question) or (draw := _drawer_for(question)) is None:
        return None
    known = [right_answer(question, untouched(each)) for each in seen]
    script = replace(scene.script, exercise=replace(question, wrong_answers=()))
    for _ in range(_DRAWS):
        other = replace(scene, states=draw(scene.states, rng), cards=scene.cards or None, script=script)
        answer = right_answer(question, untouched(other))
        if np.isfinite(answer) and not any(is_close(answer, each, 2 * question.tolerance) for each in known):
            return other
    return None


def written_variant(scene: Scene, question: Question, variant: int) -> Scene | None:
    """The scene with one of the author's variants, counted from 1, as its whole text.

    Its cards go, since they have the old numbers.
    """
    if variant > len(question.variants):
        return None
    written = question.variants[variant - 1]
    asking = asking_only(scene, replace(question, ask="", given=written.given, wrong_answers=()))
    return replace(asking, text=written.ask, cards=())


def asking_only(scene: Scene, question: Question) -> Scene:
    """The scene with one click that shows the answer, and none of the words that may name the old numbers."""
    covered = (readout for step in scene.script.steps for readout in step.reveal)
    steps = (Step(reveal=tuple(dict.fromkeys(covered))),)
    if _names_a_number(question.hint):
        question = replace(question, hint="")
    script = replace(scene.script, steps=steps, exercise=question)
    return replace(scene, text=_opening_words(scene.text), note="", example="", script=script)


def _opening_words(text: Text) -> Text:
    """The paragraphs of a text before its first pause, without those that name a number."""
    opening = {}
    for language in LANGUAGES:
        paragraphs = parts_of(in_language(text, language))[0].split("\n\n")
        opening[language] = "\n\n".join(each for each in paragraphs if not _names_a_number(each)).strip()
    return opening if any(opening.values()) else ""


def _names_a_number(text: Text) -> bool:
    """Whether a text has a number typed in it, which would not follow the cards as a live number does."""
    words = LIVE_NUMBER.sub("", in_language(text, "en"))
    return re.search(r"\d", _INDEX.sub("", words)) is not None


def varies_in_a_test(scene: Scene) -> bool:
    """Whether each student of a test gets this scene with numbers of their own."""
    question = scene.script.exercise
    if scene.problem in MAKERS:
        return True
    if not isinstance(question, Question):
        return False
    if question.quantity is None:
        return bool(question.variants)
    if any(step.changes_states for step in scene.script.steps):
        return False
    has_typed_numbers = any(map(_names_a_number, (scene.text, scene.note, question.ask, question.hint)))
    return _drawer_for(question) is not None and not has_typed_numbers


def own_scene(scene: Scene, seed: int, is_test: bool) -> Scene:
    """One scene as the student with this seed gets it. Adding or moving other scenes does not change it."""
    rng = np.random.default_rng([seed, zlib.crc32(scene.id.encode(errors="replace"))])
    question = scene.script.exercise
    if scene.problem in MAKERS:
        return drawn_problem(scene, rng)
    if not (is_test and isinstance(question, Question) and varies_in_a_test(scene)):
        return scene
    if question.quantity:
        return with_other_numbers(scene, [scene], rng) or scene
    variant = int(rng.integers(len(question.variants) + 1))
    return (written_variant(scene, question, variant) if variant else None) or scene


def seeded(document: Document) -> Document:
    """The document with a new seed in its progress, if its lesson needs one and it has none."""
    if not document.lesson.draws_numbers or document.progress.seed is not None:
        return document
    return replace(document, progress=document.progress.with_seed(secrets.randbits(_SEED_BITS)))


def with_own_numbers(document: Document) -> Document:
    """The document with its scenes drawn from the student's seed, if they are not already."""
    lesson = document.lesson
    seed = document.progress.seed or 0
    drawn = document.drawn
    if document.editor or not (lesson.draws_numbers or drawn):
        return document
    if drawn and drawn.lesson is lesson and drawn.seed == seed:
        return document
    scenes = tuple(own_scene(scene, seed, lesson.is_test) for scene in lesson.scenes)
    renewed = replace(document, drawn=Drawn(lesson, seed, scenes) if lesson.draws_numbers else None)
    templates = {scene.id: scene for scene in filter(varies_in_a_test, lesson.scenes)}
    copies = {
        scene.id: _renumbered(renewed, document.copies[scene.id], templates[scene.id], scene)
        for scene in scenes
        if scene.id in templates and scene.id in document.copies
    }
    renewed = replace(renewed, copies=document.copies | copies)
    if document.scene.id not in templates:
        return renewed
    scene = _renumbered(renewed, document.scene, templates[document.scene.id], renewed.lesson_scene)
    return replace(renewed, scene=scene, retry=None)


def _renumbered(document: Document, copy: Scene, template: Scene, own: Scene) -> Scene:
    """A working copy with the words and the drawn states of the student's own scene. Other work on it stays.

    Its clicks are taken back, unless the student has seen the answer for these very numbers.
    """
    keys = template.states.changed.keys() | own.states.changed.keys()
    drawn_keys = [key for key in keys if own[key] != template[key]]
    copy = replace(copy, states=copy.states.taking(drawn_keys, own.states)).following(own)
    answer = document.answer_in(own)
    if (answer and answer.correct) or document.progress.was_revealed(question_key(own), 0):
        return copy
    return replace(copy, script=replace(copy.script, done=0))
