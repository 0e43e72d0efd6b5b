"""What the general tests need to know about single scenes, with one module for each part of a lesson.

To add a fact, put it under the scene's English title in one of these names of the part's module:

- `WRITTEN_OUT`: the value of each decimal number that the text writes out and the scene was not given.
- `DERIVATIONS`: for a scene with several lines of formulas, a function that draws random values for its
  letters. tests/lessons/algebra.py then checks that the lines are equal.
- `CHECKED_ELSEWHERE`: the titles of scenes whose several formulas have a test of their own instead.
- `SOLUTIONS`: for an exercise of the course, a function that solves it in the window.
- `VARIANTS`: for a question of the course with variants of its own, their answers in order.

Claims about a run or a program are ordinary tests, in tests/lessons/test_PART.py.
"""

from tests.lessons.facts import (
    course_judging,
    course_learning,
    course_softmax,
    lecture,
    lecture_2,
    reference,
)

PARTS = {
    "course": [course_softmax, course_learning, course_judging],
    "lecture": [lecture],
    "lecture-2": [lecture_2],
    "lab": [reference],
    "practice": [reference],
    "glossary": [reference],
}


def facts(lesson, kind):
    """The facts of one kind, such as "SOLUTIONS", from all the parts of a lesson."""
    return {title: fact for part in PARTS[lesson] for title, fact in getattr(part, kind, {}).items()}


def checked_elsewhere(lesson):
    return {title for part in PARTS[lesson] for title in getattr(part, "CHECKED_ELSEWHERE", ())}
