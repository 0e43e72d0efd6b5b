"""Problems about softmax, the loss, and the gradient with respect to the logits."""

import numpy as np

from explorer.arrays import Floats, Frozen
from explorer.lessons.problems.problem import Problem, listed
from explorer.notation.arithmetic import operand_texts, written
from explorer.notation.numbers import bracketed, enough_digits, show, show_exact
from explorer.topics.gradient.state import GRADIENT_OPTIONS, GradientOptions
from explorer.topics.loss.batch import BATCH, Batch, Entries
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import States

_CLASSES = 3
# The numbers are drawn from these few, so that a problem can be worked by hand.
_LOGIT_CHOICES = np.arange(-1.5, 3, 0.5)
_RATE_CHOICES = (0.5, 1, 2)
_FEWEST_EXAMPLES = 2
_MOST_EXAMPLES = 3
# The probabilities in a batch are whole tenths.
_TENTHS = 10


def _sum_pattern(count: int) -> str:
    """The pattern of a sum of so many terms, such as "{} + {} + {}"."""
    return " + ".join(["{}"] * count)


def about_logits(rng: "np.random.Generator", asks_about_true_class: bool = False) -> Problem:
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
        "logits": listed(z),
        "probabilities": listed(prediction.a, show),
        "class": str(logits.names[asked]),
        "true": str(logits.names[true]),
        **_softmax_blanks(z, prediction.a, asked, true),
        "loss": _written_loss(float(prediction.a[true]), prediction.loss),
        "gap": written(f"{{}} − {y}", a, result=derivative),
        "rate": show_exact(rate),
        "step": _written_step(logit, rate, derivative, logit_after_step),
    }
    states = States({LOGITS: logits, GRADIENT_OPTIONS: GradientOptions(rate)})
    return Problem(blanks, states, asked)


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


def about_a_batch(rng: "np.random.Generator") -> Problem:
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
        "true-probabilities": listed(true_probabilities),
        "count": str(examples),
    }
    batch = Batch(entries=Entries(probabilities=Frozen(a)), targets=Frozen(np.eye(_CLASSES)[true]))
    return Problem(blanks, States({BATCH: batch}))
