"""Problems about weights: the forward pass, the gradient, an update, and the backward pass."""

from itertools import pairwise

import numpy as np

from explorer.arrays import Floats
from explorer.lessons.problems.problem import CLASS_NAMES, Problem, exact, listed, operand, products, slips

# The numbers are drawn from these few, so that a problem can be worked by hand.
_FEATURE_CHOICES = (-2, -1, 1, 2, 3, 4)
_WEIGHT_CHOICES = (-2, -1.5, -1, -0.5, 0.5, 1.5, 2, 3)
_RATE_CHOICES = (0.1, 0.2, 0.5)
_PENALTY_CHOICES = (0.1, 0.2, 0.3)
_GRADIENT_CHOICES = (-0.8, -0.6, -0.4, -0.3, 0.3, 0.4, 0.6, 0.8)
# Multiplying by 1 would hide the slip of leaving the factor out.
_FACTOR_CHOICES = (-3, -2, 2, 3, 4)
_INPUT_COUNTS = (2, 4, 8, 10, 20, 64, 100)
_HIDDEN_COUNTS = (5, 6, 12, 16, 30, 32)
_CLASS_COUNTS = (3, 4, 5, 10)
_FEATURES = 3
_INPUTS = 2
_CLASSES = len(CLASS_NAMES)
_TENTHS = 10
# The share of backward passes whose ReLU is off.
_CHANCE_OF_OFF = 0.15


def about_a_logit(rng: "np.random.Generator") -> Problem:
    """A problem that gives features, weights and a bias, and asks for the logit."""
    features = rng.choice(_FEATURE_CHOICES, _FEATURES).tolist()
    *weights, bias = rng.choice(_WEIGHT_CHOICES, _FEATURES + 1, replace=False).tolist()
    logit = float(np.dot(weights, features) + bias)
    blanks = {
        "features": listed(features),
        "weights": listed(weights),
        "bias": exact(bias),
        "logit": f"{products(weights, features)} + {operand(bias)} = {exact(logit)}",
    }
    return Problem(blanks, answer=logit, wrong_answers=slips({"no-bias": logit - bias}))


def _matrix(rows: Floats) -> str:
    """A matrix in LaTeX. A vector is set as a column."""
    lines = (" & ".join(map(exact, row)) for row in rows.reshape(len(rows), -1))
    return r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}"


def about_a_matrix(rng: "np.random.Generator") -> Problem:
    """A problem that gives W, x and b, and asks for one entry of Wx + b."""
    W = rng.choice(_WEIGHT_CHOICES, (_CLASSES, _INPUTS))
    x = rng.choice(_FEATURE_CHOICES, _INPUTS, replace=False)
    b = rng.choice(_WEIGHT_CHOICES, _CLASSES, replace=False)
    k = int(rng.integers(_CLASSES))
    logit = float(W[k] @ x + b[k])
    blanks = {
        "weights": _matrix(W),
        "features": _matrix(x),
        "biases": _matrix(b),
        "row": str(k + 1),
        "logit": f"{products(W[k], x)} + {operand(b[k])} = {exact(logit)}",
    }
    return Problem(blanks, answer=logit, wrong_answers=slips({"no-bias": logit - b[k]}))


def about_shapes(rng: "np.random.Generator") -> Problem:
    """The sizes of a batch and its model, no two of them equal, for a choice between shapes."""
    blanks = {
        "inputs": str(rng.integers(11, 30)),
        "classes": str(rng.integers(3, 10)),
        "examples": str(rng.choice((32, 50, 64, 100))),
    }
    return Problem(blanks)


def _prediction(rng: "np.random.Generator") -> tuple[Floats, Floats, dict[str, str]]:
    """Probabilities a in whole tenths, a one-hot target y, and the blanks that give them."""
    a = (1 + rng.multinomial(_TENTHS - _CLASSES, rng.dirichlet(np.ones(_CLASSES)))) / _TENTHS
    true = int(rng.integers(_CLASSES))
    return a, np.eye(_CLASSES)[true], {"probabilities": listed(a), "true": CLASS_NAMES[true]}


def about_a_weights_gradient(rng: "np.random.Generator") -> Problem:
    """A problem that gives a prediction and its inputs, and asks for the gradient of one weight."""
    a, y, blanks = _prediction(rng)
    x = rng.choice(_FACTOR_CHOICES, _INPUTS, replace=False)
    k = int(rng.integers(_CLASSES))
    j = int(rng.integers(_INPUTS))
    error = float(a[k] - y[k])
    gradient = error * float(x[j])
    blanks |= {
        "features": listed(x),
        "class": CLASS_NAMES[k],
        "input": str(j + 1),
        "error": f"{exact(a[k])} − {exact(y[k])} = {exact(error)}",
        "gradient": f"{products([error], [x[j]])} = {exact(gradient)}",
    }
    wrong = {"error-reversed": -gradient, "target-left-out": a[k] * x[j], "no-input": error}
    return Problem(blanks, answer=gradient, wrong_answers=slips(wrong))


def about_an_update(rng: "np.random.Generator", has_penalty: bool = False) -> Problem:
    """A problem that gives a weight and its gradient, and asks for the weight after one step."""
    weight = float(rng.choice(_FACTOR_CHOICES if has_penalty else _WEIGHT_CHOICES))
    gradient = float(rng.choice(_GRADIENT_CHOICES))
    rate = float(rng.choice(_RATE_CHOICES))
    penalty = float(rng.choice(_PENALTY_CHOICES)) if has_penalty else 0.0
    total = gradient + penalty * weight
    updated = weight - rate * total
    blanks = {
        "weight": exact(weight),
        "gradient": exact(gradient),
        "rate": exact(rate),
        "penalty": exact(penalty),
        "total": f"{exact(gradient)} + {products([penalty], [weight])} = {exact(total)}",
        "step": f"{exact(weight)} − {products([rate], [total])} = {exact(updated)}",
    }
    wrong = {"uphill": weight + rate * total, "no-rate": weight - total}
    if has_penalty:
        wrong |= {"no-penalty": weight - rate * gradient, "l2-doubled": updated - rate * penalty * weight}
    return Problem(blanks, answer=updated, wrong_answers=slips(wrong))


def _relu_unit(rng: "np.random.Generator") -> tuple[Floats, Floats, float]:
    """Inputs x, and a unit's weights w and bias b. Their sum is mostly above 0, and never exactly 0."""
    is_on = rng.random() > _CHANCE_OF_OFF
    while True:
        x = rng.choice(_FACTOR_CHOICES, _INPUTS, replace=False)
        w = rng.choice(_WEIGHT_CHOICES, _INPUTS)
        b = float(rng.choice(_WEIGHT_CHOICES))
        s = w @ x + b
        if s != 0 and (s > 0) == is_on:
            return x, w, b


def about_a_backward_pass(rng: "np.random.Generator") -> Problem:
    """A problem that follows the outputs' errors back through one ReLU unit, to one of its weights."""
    a, y, blanks = _prediction(rng)
    x, w, b = _relu_unit(rng)
    outgoing = rng.choice(_WEIGHT_CHOICES, _CLASSES, replace=False)
    while np.isclose(outgoing @ (a - y), 0):
        # With an error of 0, every slip would lead to the right answer.
        outgoing = rng.choice(_WEIGHT_CHOICES, _CLASSES, replace=False)
    j = int(rng.integers(_INPUTS))
    s = float(w @ x + b)
    derivative = 1 if s > 0 else 0
    loss_by_h = float(outgoing @ (a - y))
    delta = loss_by_h * derivative
    gradient = delta * float(x[j])
    blanks |= {
        "features": listed(x),
        "weights": listed(w),
        "bias": exact(b),
        "outgoing": listed(outgoing),
        "input": str(j + 1),
        "errors": listed(a - y),
        "back": f"{products(outgoing, a - y)} = {exact(loss_by_h)}",
        "sum": f"{products(w, x)} + {operand(b)} = {exact(s)}",
        "derivative": str(derivative),
        "gradient": f"{operand(loss_by_h)} × {derivative} × {operand(x[j])} = {exact(gradient)}",
    }
    wrong = {
        "error-reversed": -gradient,
        "no-derivative": loss_by_h * x[j],
        "no-input": delta,
        "weight-for-input": delta * w[j],
        "one-path": (outgoing * (a - y)) @ y * derivative * x[j],
        "activation-for-derivative": loss_by_h * max(s, 0) * x[j],
    }
    return Problem(blanks, answer=gradient, wrong_answers=slips(wrong))


def about_parameters(rng: "np.random.Generator") -> Problem:
    """A problem that gives the sizes of a network with one hidden layer, and asks for its parameters."""
    sizes = [int(rng.choice(counts)) for counts in (_INPUT_COUNTS, _HIDDEN_COUNTS, _CLASS_COUNTS)]
    inputs, hidden, classes = sizes
    weights = sum(before * after for before, after in pairwise(sizes))
    first = hidden * inputs + hidden
    second = classes * hidden + classes
    blanks = {
        "inputs": str(inputs),
        "hidden": str(hidden),
        "classes": str(classes),
        "first": f"{hidden} × {inputs} + {hidden} = {first}",
        "second": f"{classes} × {hidden} + {classes} = {second}",
        "total": f"{first} + {second} = {first + second}",
    }
    wrong = {"no-biases": weights, "one-bias-a-layer": weights + 2, "input-biases": weights + sum(sizes)}
    return Problem(blanks, answer=first + second, wrong_answers=slips(wrong))
