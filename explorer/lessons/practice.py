"""Endless problems. Their words are a built-in lesson, with blanks such as <logits> that are filled here."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from explorer.arrays import Frozen
from explorer.lessons.document import Document, Practice
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import built_in
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.limits import MAX_SCENES
from explorer.notation.arithmetic import operand_texts, written
from explorer.notation.numbers import bracketed, enough_digits, show, show_exact
from explorer.text import Text
from explorer.topics.gradient.state import GRADIENT_OPTIONS, GradientOptions
from explorer.topics.loss.batch import BATCH, Batch
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import States
from explorer.values import replace

_CLASSES = 3


class Problem(NamedTuple):
    states: States
    blanks: dict[str, str]
    # The class that is asked about, and the answer where no quantity measures it.
    asked: int = 0
    answer: float = 0.0


def _listed(values: Iterable[float], spell: Callable[[float], str] = show_exact) -> str:
    return ", ".join(spell(float(value)) for value in values)


def _about_logits(rng: Generator, of_the_true_class: bool = False) -> Problem:
    z = rng.choice(np.arange(-1.5, 3, 0.5), _CLASSES, replace=False)
    true, k = rng.integers(_CLASSES, size=2).tolist()
    true = k if of_the_true_class else true
    logits, rate = Logits(values=Frozen(z), target=true), float(rng.choice([0.5, 1, 2]))
    prediction, e = logits.predict(), np.exp(z).tolist()
    a, gap = prediction.a.tolist(), float(prediction.a[k] - prediction.y[k])
    stepped, y = float(z[k]) - rate * gap, int(k == true)
    slope = operand_texts(f"{z[k]} − {rate} × {{}}", gap, result=show(stepped))[0]
    (share,) = enough_digits([a[true]], lambda share: -share.ln(), show(prediction.loss))
    blanks = {
        "logits": _listed(z),
        "probabilities": _listed(a, show),
        "class": logits.names[k],
        "true": logits.names[true],
        "powers": " + ".join(f"e^{{{show_exact(float(each))}}}" for each in z),
        "sum": written(" + ".join(["{}"] * _CLASSES), *e, result=sum(e)),
        "share": written("{} / {}", e[k], sum(e), result=a[k]),
        "true-share": written("{} / {}", e[true], sum(e), result=a[true]),
        "loss": rf"−\ln {share} ≈ {show(prediction.loss)}",
        "gap": written(f"{{}} − {y}", a[k], result=gap),
        "rate": show_exact(rate),
        "step": f"{show_exact(float(z[k]))} − {show_exact(rate)} × {bracketed(slope)} ≈ {show(stepped)}",
    }
    states = States({LOGITS: logits, GRADIENT_OPTIONS: GradientOptions(rate)})
    return Problem(states, {name: str(text) for name, text in blanks.items()}, k, stepped)


def _about_a_batch(rng: Generator) -> Problem:
    examples = int(rng.integers(2, 4))
    a = (1 + rng.multinomial(10 - _CLASSES, rng.dirichlet(np.ones(_CLASSES), examples))) / 10
    true = rng.integers(_CLASSES, size=examples)
    chosen = a[np.arange(examples), true]
    losses = (-np.log(chosen)).tolist()
    blanks = {
        "logarithms": " ".join(rf"− \ln {share}" for share in chosen),
        "cost": written(
            f"({' + '.join(['{}'] * examples)}) / {examples}", *losses, result=sum(losses) / examples
        ),
        "count": str(examples),
    }
    return Problem(States({BATCH: Batch(values=Frozen(a), targets=Frozen(np.eye(_CLASSES)[true]))}), blanks)


def _about_weights(rng: Generator) -> Problem:
    x = rng.choice([-2, -1, 1, 2, 3, 4], 3).tolist()
    *w, b = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1.5, 2, 3], 4, replace=False).tolist()
    z = float(np.dot(w, x) + b)
    terms = [" × ".join(bracketed(show_exact(each)) for each in pair) for pair in zip(w, x, strict=True)]
    blanks = {
        "features": _listed(x),
        "weights": _listed(w),
        "bias": show_exact(b),
        "logit": f"{' + '.join([*terms, bracketed(show_exact(b))])} = {show_exact(z)}",
    }
    return Problem(States(), blanks, answer=z)


_MAKERS: dict[str, Callable[[Generator], Problem]] = {
    "probability": partial(_about_logits, of_the_true_class=True),
    "cost": _about_a_batch,
    "weights": _about_weights,
}


@cache
def kinds() -> dict[str, Scene]:
    return {scene.example: scene for scene in built_in("practice").scenes}


def kind_of(practice: Practice, number: int) -> str:
    """The kind of the problem with this number."""
    return practice.kind or list(kinds())[number % len(kinds())]


def problem(practice: Practice, number: int) -> Scene:
    """The scene of the problem with this number. The same seed always gives the same one."""
    kind = kind_of(practice, number)
    made = _MAKERS.get(kind, _about_logits)(np.random.default_rng([practice.seed, number]))
    scene, question = kinds()[kind], kinds()[kind].script.exercise
    assert isinstance(question, Question)

    def filled(text: Text) -> Text:
        assert isinstance(text, dict)
        return {
            code: re.sub(r"<([a-z-]+)>", lambda m: made.blanks[m[1]], each) for code, each in text.items()
        }

    if question.quantity:
        question = replace(question, quantity=replace(question.quantity, index=made.asked))
    script = replace(scene.script, exercise=replace(question, ask=filled(question.ask), given=made.answer))
    scene = replace(scene, text=filled(scene.text), states=made.states, script=script)
    return replace(scene, example="", id=f"Problem {number + 1}")


def practising(practice: Practice) -> Document:
    """A document with the first problem in it."""
    lesson = Lesson(built_in("practice").lesson.title, (problem(practice, 0),))
    return replace(Document.of(lesson), practice=practice)


def with_another(document: Document) -> Document:
    """Go on to a new problem. When no more would fit in a lesson, the count starts again."""
    assert document.practice is not None
    count = len(document.scenes)
    if count >= MAX_SCENES:
        return practising(document.practice._replace(seed=document.practice.seed + 1))
    scenes = (*document.scenes, problem(document.practice, count))
    return replace(document, lesson=replace(document.lesson, scenes=scenes)).at(count)
