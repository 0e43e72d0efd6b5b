"""Letting a student's answers follow a question whose heading has been reworded.

A scene with no id of its own is known by its heading, and a question's key is made from that id. So the scene
is given back the id under which it was answered. Its answers, its place and its numbers in a test then fit.
"""

from collections import Counter

from explorer.lessons.document import Document
from explorer.lessons.lesson import unused_id
from explorer.lessons.new_numbers import own_scene, varies_in_a_test
from explorer.lessons.progress import Wording
from explorer.lessons.questions import question_key, wording_of
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.text import in_language
from explorer.values import replace


def with_answers_following(document: Document) -> Document:
    """The document in which each renamed scene has its old id, if its question is unmistakably the same."""
    moves = _moves(document)
    if not moves:
        return document
    questions = document.progress.questions
    noted = {key: replace(questions[key], renamed_to=scene_id) for scene_id, key in moves.items()}
    ids = {scene_id: questions[key].scene for scene_id, key in moves.items()}
    taken = {scene.id for scene in document.lesson.scenes} | {each.scene for each in questions.values()}
    for scene in document.lesson.scenes:
        if scene.id not in ids and scene.id in ids.values():
            # This scene has taken over the old heading, and now makes way.
            ids[scene.id] = unused_id(scene.id, taken)
    progress = replace(document.progress, questions=questions | noted)
    return _with_ids(replace(document, progress=progress), ids)


def _moves(document: Document) -> dict[str, str]:
    """The key of the recorded question that belongs to each renamed scene, by the scene's present id."""
    questions = document.progress.questions
    # The scenes that have answers under their present ids, and those answers' keys.
    answered: dict[str, str] = {}
    unsettled = []
    unclaimed = dict(questions)
    for scene in document.lesson.scenes:
        if scene.script.exercise is None:
            continue
        asked = _as_asked(document, scene, scene.id)
        key = question_key(asked)
        if key in questions:
            answered[scene.id] = key
        if key in questions and _lines(questions[key]) == _lines(wording_of(asked)):
            del unclaimed[key]
        else:
            unsettled.append(scene)
    pairs = [(scene.id, key) for scene in unsettled for key in _fitting(document, scene, unclaimed)]
    moves = _unambiguous(pairs, questions)
    # An id cannot be taken from a scene that needs it for its own answers.
    in_use = {each for each, key in answered.items() if each not in moves and key not in moves.values()}
    return {scene_id: key for scene_id, key in moves.items() if questions[key].scene not in in_use}


def _unambiguous(pairs: list[tuple[str, str]], questions: dict[str, Wording]) -> dict[str, str]:
    """The pairs of a scene's id and a question's key in which neither has another claim on it."""
    scene_ids = Counter(scene_id for scene_id, _ in pairs)
    old_ids = Counter(questions[key].scene for _, key in pairs)
    return {
        scene_id: key for scene_id, key in pairs if scene_ids[scene_id] == old_ids[questions[key].scene] == 1
    }


def _fitting(document: Document, scene: Scene, questions: dict[str, Wording]) -> list[str]:
    """The keys of the questions among these that are this scene's question, under any id."""
    is_drawn = document.lesson.draws_numbers and varies_in_a_test(scene)
    lines = _lines(wording_of(scene))
    keys = []
    for key, wording in questions.items():
        # Asking a question anew takes time, so those that cannot fit are passed over first.
        if is_drawn:
            may_fit = document.progress.counts(key)
        else:
            may_fit = wording.renamed_to == scene.id or _lines(wording) == lines
        if may_fit and _is_the_question(_as_asked(document, scene, wording.scene), key, wording, scene.id):
            keys.append(key)
    return keys


def _as_asked(document: Document, scene: Scene, scene_id: str) -> Scene:
    """The scene as the student would get it under this id. In a test, the id decides their numbers."""
    return own_scene(replace(scene, id=scene_id), document.progress.seed or 0, document.lesson.is_test)


def _is_the_question(scene: Scene, key: str, wording: Wording, present_id: str) -> bool:
    """Whether a scene, under its old id, asks the question that was recorded with this key and wording."""
    if question_key(scene) != key:
        return False
    if wording.renamed_to == present_id:
        return True
    lines = _lines(wording_of(scene))
    exercise = scene.script.exercise
    if isinstance(exercise, Question) and exercise.quantity is None and not any(lines):
        # Only the heading asked for this number, and many questions have the same answer.
        return False
    return lines == _lines(wording)


def _lines(wording: Wording) -> list[str]:
    return [in_language(line, "en") for line in wording.lines]


def _with_ids(document: Document, ids: dict[str, str]) -> Document:
    """The document with other ids for some of its scenes, and for their working copies."""
    put_away = document.with_copy_put_away()

    def renamed(scene: Scene) -> Scene:
        return replace(scene, id=ids.get(scene.id, scene.id))

    return replace(
        put_away,
        lesson=replace(document.lesson, scenes=tuple(map(renamed, document.lesson.scenes))),
        copies={copy.id: copy for copy in map(renamed, put_away.copies.values())},
        worked_on=frozenset(ids.get(scene_id, scene_id) for scene_id in put_away.worked_on),
    ).with_copy_taken_out()
