"""Practice: an endless supply of problems with random numbers.

Their words are a built-in lesson, with a scene for each kind of problem. The questions of concept are one
kind with many scenes, which are gathered in a chapter.
"""

from functools import cache

import numpy as np

from explorer.lessons.document import Document, Practice
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import built_in
from explorer.lessons.problems.kinds import drawn_problem
from explorer.lessons.scene import Scene
from explorer.limits import MAX_SCENES
from explorer.values import replace


@cache
def _templates() -> dict[str, list[Scene]]:
    """The scenes of each kind of problem, by its id."""
    templates: dict[str, list[Scene]] = {}
    for scene in built_in("practice").scenes:
        templates.setdefault(scene.problem, []).append(scene)
    return templates


@cache
def kinds() -> dict[str, Scene]:
    """The kinds of problem, by id. Each is a scene that has the kind's name as its title."""
    return {
        kind: replace(first, title=first.chapter or first.title) for kind, (first, *_) in _templates().items()
    }


def kind_of(practice: Practice, number: int) -> str:
    """The kind of the problem with this number. Unless one kind was chosen, the kinds take turns."""
    if practice.kind:
        return practice.kind
    names = list(kinds())
    return names[number % len(names)]


def problem(practice: Practice, number: int) -> Scene:
    """The scene of the problem with this number. The same seed always gives the same one."""
    kind = kind_of(practice, number)
    templates = _templates()[kind]
    # A kind with several scenes goes through them all before any comes again.
    order = np.random.default_rng(practice.seed).permutation(len(templates))
    turn = number if practice.kind else number // len(kinds())
    template = templates[order[turn % len(templates)]]
    drawn = drawn_problem(template, np.random.default_rng([practice.seed, number]))
    return replace(drawn, id=f"Problem {number + 1}", chapter="")


def practising(practice: Practice) -> Document:
    """A document with the first problem in it."""
    lesson = Lesson(built_in("practice").lesson.title, (problem(practice, 0),))
    return replace(Document.of(lesson), practice=practice)


def with_another(document: Document) -> Document:
    """The document on a new problem. When no more would fit in a lesson, the count starts again."""
    assert document.practice is not None
    count = len(document.scenes)
    if count >= MAX_SCENES:
        return practising(document.practice._replace(seed=document.practice.seed + 1))
    scenes = (*document.scenes, problem(document.practice, count))
    return replace(document, lesson=replace(document.lesson, scenes=scenes)).at(count)
