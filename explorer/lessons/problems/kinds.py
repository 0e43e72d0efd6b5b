"""The kinds of problem, and making a scene from one.

A scene that names a kind has blanks in its words, such as <logits>. The kind draws numbers, fills the blanks
with them, and gives the question its answer.
"""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from explorer.lessons.problems import evaluation, predictions, weights
from explorer.lessons.problems.problem import Problem
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question, Quiz
from explorer.text import Text
from explorer.values import replace

_BLANK = re.compile(r"<([a-z-]+)>")

# What draws the numbers for each kind of problem, by the kind's id.
MAKERS: dict[str, Callable[["np.random.Generator"], Problem]] = {
    "probability": partial(predictions.about_logits, asks_about_true_class=True),
    "loss": predictions.about_logits,
    "cost": predictions.about_a_batch,
    "gradient": predictions.about_logits,
    "step": predictions.about_logits,
    "weights": weights.about_a_logit,
    "matrix": weights.about_a_matrix,
    "shapes": weights.about_shapes,
    "weight-gradient": weights.about_a_weights_gradient,
    "update": weights.about_an_update,
    "l2-update": partial(weights.about_an_update, has_penalty=True),
    "backward-pass": weights.about_a_backward_pass,
    "parameters": weights.about_parameters,
    "precision": partial(evaluation.about_a_confusion_matrix, asked="precision"),
    "recall": partial(evaluation.about_a_confusion_matrix, asked="recall"),
    "stopping": evaluation.about_stopping,
    "calibration": evaluation.about_calibration,
    # A question of concept has no numbers. Only the order of its options is drawn.
    "concept": lambda _: Problem({}),
}


def drawn_problem(template: Scene, rng: "np.random.Generator") -> Scene:
    """The scene with numbers drawn for its kind of problem. A quiz has its options shuffled too."""
    drawn = MAKERS[template.problem](rng)
    fill = partial(_filled_in, blanks=drawn.blanks)
    exercise = template.script.exercise
    if isinstance(exercise, Quiz):
        exercise = _shuffled(exercise, rng, fill)
    elif isinstance(exercise, Question) and exercise.quantity:
        exercise = replace(exercise, quantity=replace(exercise.quantity, index=drawn.asked))
    elif isinstance(exercise, Question):
        exercise = replace(exercise, given=drawn.answer, wrong_answers=drawn.wrong_answers)
    if exercise:
        exercise = replace(exercise, ask=fill(exercise.ask), hint=fill(exercise.hint))
    return replace(
        template,
        problem="",
        text=fill(template.text),
        states=template.states.taking(drawn.states.changed, drawn.states),
        script=replace(template.script, exercise=exercise),
    )


def _shuffled(quiz: Quiz, rng: "np.random.Generator", fill: Callable[[Text], Text]) -> Quiz:
    order = rng.permutation(len(quiz.options)).tolist()
    return replace(
        quiz,
        options=tuple(fill(quiz.options[index]) for index in order),
        reasons=tuple(fill(quiz.reason_for(index)) for index in order),
        right=order.index(quiz.right),
    )


def _filled_in(text: Text, blanks: dict[str, str]) -> Text:
    """The text with its blanks filled in, in every language. A blank that the kind does not know stays."""
    if isinstance(text, str):
        return _with_blanks(text, blanks)
    return {language: _with_blanks(words, blanks) for language, words in text.items()}


def _with_blanks(words: str, blanks: dict[str, str]) -> str:
    return _BLANK.sub(lambda blank: blanks.get(blank[1], blank[0]), words)
