"""Practice: an endless supply of problems with random numbers.

Their words are a built-in lesson, with a scene for each kind of problem. Those words have blanks, such as
<logits>, which are filled in here.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Frozen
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
from explorer.topics.loss.batch import BATCH, Batch, Entries
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import States
from explorer.values import replace

_CLASSES = 3
_BLANK = re.compile(r"<([a-z-]+)>")
# The numbers are drawn from these few, so that a problem can be worked by hand.
_LOGIT_CHOICES = np.arange(-1.5, 3, 0.5)
_RATE_CHOICES = (0.5, 1, 2)
_FEATURE_CHOICES = (-2, -1, 1, 2, 3, 4)
_WEIGHT_CHOICES = (-2, -1.5, -1, -0.5, 0.5, 1.5, 2, 3)
_FEATURES = 3
_FEWEST_EXAMPLES = 2
_MOST_EXAMPLES = 3
# The probabilities in a batch are whole tenths.
_TENTHS = 10


class Problem(NamedTuple):
    """The numbers of one problem: the states that show them, and the text for each blank in its words."""

    states: States
    blanks: dict[str, str]
    # The class that is asked about.
    asked: int = 0
    # The right answer, for a question that no quantity measures.
    answer: float = 0.0


def _listed(values: Iterable[float], spell: Callable[[float], str] = show_exact) -> str:
    return ", ".join(spell(float(value)) for value in values)


def _sum_pattern(count: int) -> str:
    """The pattern of a sum of so many terms, such as "{} + {} + {}"."""
    return " + ".join(["{}"] * count)


def _about_logits(rng: "np.random.Generator", asks_about_true_class: bool = False) -> Problem:
    """A problem that starts from logits, and asks for a probability, the loss, a derivative or a step."""
    z = rng.choice(_LOGIT_CHOICES, _CLASSES, replace=False)
    true, asked = rng.integers(_CLASSES, size=2).tolist()
    if asks_about_true_class:
        true = asked
    rate = float(rng.choice(_RATE_CHOICES))
    logits = Logits(values=Frozen(z), target=true)
    prediction = logits.predict()
    a = float(prediction.a[asked])
    y = int(prediction.y[asked])
    derivative = a - y
    logit = float(z[asked])
    logit_after_step = logit - rate * derivative
    blanks = {
        "logits": _listed(z),
        "probabilities": _listed(prediction.a, show),
        "class": str(logits.names[asked]),
        "true": str(logits.names[true]),
        **_softmax_blanks(z, prediction.a, asked, true),
        "loss": _written_loss(float(prediction.a[true]), prediction.loss),
        "gap": written(f"{{}} − {y}", a, result=derivative),
        "rate": show_exact(rate),
        "step": _written_step(logit, rate, derivative, logit_after_step),
    }
    states = States({LOGITS: logits, GRADIENT_OPTIONS: GradientOptions(rate)})
    return Problem(states, blanks, asked, logit_after_step)


def _softmax_blanks(z: Floats, a: Floats, asked: int, true: int) -> dict[str, str]:
    """Softmax written out: the exponentials, their sum, and the division for two of the classes."""
    exponentials = np.exp(z).tolist()
    total = sum(exponentials)
    return {
        "powers": " + ".join("e^{" + show_exact(logit) + "}" for logit in z.tolist()),
        "sum": written(_sum_pattern(_CLASSES), *exponentials, result=total),
        "share": written("{} / {}", exponentials[asked], total, result=float(a[asked])),
        "true-share": written("{} / {}", exponentials[true], total, result=float(a[true])),
    }


def _written_loss(true_probability: float, loss: float) -> str:
    """The cross-entropy loss written out in LaTeX: minus the logarithm of the true class's probability."""
    (probability,) = enough_digits([true_probability], lambda a: -a.ln(), show(loss))
    return rf"−\ln {probability} ≈ {show(loss)}"


def _written_step(logit: float, rate: float, derivative: float, result: float) -> str:
    """One step of gradient descent written out: the logit, less the rate times the derivative."""
    (derivative_text,) = operand_texts(f"{logit} − {rate} × {{}}", derivative, result=show(result))
    return f"{show_exact(logit)} − {show_exact(rate)} × {bracketed(derivative_text)} ≈ {show(result)}"


def _about_a_batch(rng: "np.random.Generator") -> Problem:
    """A problem that gives a few predictions, and asks for their cost, which is their mean loss."""
    examples = int(rng.integers(_FEWEST_EXAMPLES, _MOST_EXAMPLES + 1))
    # Each class has one tenth to begin with, so that no loss is infinite. The rest are dealt at random.
    chances = rng.dirichlet(np.ones(_CLASSES), examples)
    a = (1 + rng.multinomial(_TENTHS - _CLASSES, chances)) / _TENTHS
    true = rng.integers(_CLASSES, size=examples)
    true_probabilities = a[np.arange(examples), true]
    losses = (-np.log(true_probabilities)).tolist()
    cost = sum(losses) / examples
    blanks = {
        "logarithms": " ".join(rf"− \ln {probability}" for probability in true_probabilities),
        "cost": written(f"({_sum_pattern(examples)}) / {examples}", *losses, result=cost),
        "count": str(examples),
    }
    batch = Batch(entries=Entries(probabilities=Frozen(a)), targets=Frozen(np.eye(_CLASSES)[true]))
    return Problem(States({BATCH: batch}), blanks)


def _about_weights(rng: "np.random.Generator") -> Problem:
    """A problem that gives features, weights and a bias, and asks for the logit."""
    features = rng.choice(_FEATURE_CHOICES, _FEATURES).tolist()
    *weights, bias = rng.choice(_WEIGHT_CHOICES, _FEATURES + 1, replace=False).tolist()
    logit = float(np.dot(weights, features) + bias)
    terms = [f"{_operand(w)} × {_operand(x)}" for w, x in zip(weights, features, strict=True)]
    terms.append(_operand(bias))
    blanks = {
        "features": _listed(features),
        "weights": _listed(weights),
        "bias": show_exact(bias),
        "logit": " + ".join(terms) + f" = {show_exact(logit)}",
    }
    return Problem(States(), blanks, answer=logit)


def _operand(value: float) -> str:
    """A number as it is written in a sum or a product: in brackets if it is negative."""
    return bracketed(show_exact(value))


# What draws the numbers for each kind of problem. For any other kind, it is `_about_logits`.
_MAKERS: dict[str, Callable[["np.random.Generator"], Problem]] = {
    "probability": partial(_about_logits, asks_about_true_class=True),
    "cost": _about_a_batch,
    "weights": _about_weights,
}


@cache
def kinds() -> dict[str, Scene]:
    """The kinds of problem, by id. Each is a scene whose words still have their blanks."""
    return {scene.id: scene for scene in built_in("practice").scenes}


def kind_of(practice: Practice, number: int) -> str:
    """The kind of the problem with this number. Unless one kind was chosen, the kinds take turns."""
    if practice.kind:
        return practice.kind
    names = list(kinds())
    return names[number % len(names)]


def problem(practice: Practice, number: int) -> Scene:
    """The scene of the problem with this number. The same seed always gives the same one."""
    kind = kind_of(practice, number)
    template = kinds()[kind]
    make = _MAKERS.get(kind, _about_logits)
    drawn = make(np.random.default_rng([practice.seed, number]))
    question = template.script.exercise
    assert isinstance(question, Question)
    if question.quantity:
        question = replace(question, quantity=replace(question.quantity, index=drawn.asked))
    question = replace(question, ask=_filled_in(question.ask, drawn.blanks), given=drawn.answer)
    return replace(
        template,
        id=f"Problem {number + 1}",
        example="",
        text=_filled_in(template.text, drawn.blanks),
        states=drawn.states,
        script=replace(template.script, exercise=question),
    )


def _filled_in(text: Text, blanks: dict[str, str]) -> Text:
    """The text with its blanks filled in, in every language."""
    assert isinstance(text, dict)
    return {language: _BLANK.sub(lambda blank: blanks[blank[1]], words) for language, words in text.items()}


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
