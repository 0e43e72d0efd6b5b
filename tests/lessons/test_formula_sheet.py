"""Every formula of the sheet, read from the sheet itself and compared with the app's own mathematics."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from explorer.lessons.formula_sheet import sections
from explorer.maths.calibration import group_into_bins
from explorer.maths.losses import cross_entropy, cross_entropy_gradient
from explorer.maths.softmax import at_temperature, log_softmax, softmax, softmax_jacobian
from explorer.nn.activations import relu, relu_derivative, tanh, tanh_derivative
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network, backward, forward, parameter_count
from explorer.nn.objectives import OBJECTIVES
from explorer.nn.optimisers import OPTIMISERS
from explorer.nn.training import Trainer
from explorer.nn.transformer import attend
from explorer.text import LANGUAGES
from tests.lessons.algebra import value_of

ENTRIES = [entry for section in sections() for entry in section.entries]
FORMULAS = {entry.id: entry.formula for entry in ENTRIES if entry.formula}
INPUTS, UNITS, CLASSES, EXAMPLES = 2, 6, 4, 5
# What `value_of` cannot read is written in another way, or becomes a name whose value the test supplies.
REWRITES = {
    r"\^\{\((\d)\)\\top\}": r"^{(\1)}^\\top",
    r"\\?(\w+)\^\{\(1\)\}": lambda found: rf"\first{found[1].lower()} ",
    r"\\?(\w+)\^\{\(2\)\}": lambda found: rf"\second{found[1].lower()} ",
    r"\\frac\{\\partial [LJ]\}\{\\partial \\?([Wwb]|first\w|second\w) ?\}": lambda found: (
        rf"\by{found[1].lower()} "
    ),
    r"\\frac\{\\partial a_k\}\{\\partial z_k\}": "J_{kk}",
    r"\\text\{(\w+)\}": lambda found: rf"\{found[1].lower()} ",
    r"\\odot f'\(s\)": r"\\mask",
    r"f'\(s\)": r"\\derivative",
    r"f\(s\)": r"\\activation",
    r"x'": r"\\standardised",
    r"\bm_b": "M_b",
    r"L\(w \+ \\epsilon\)": r"\\above",
    r"L\(w - \\epsilon\)": r"\\below",
    r"\\sum w\^2": r"w \\cdot w",
    r"\\max\(0, s\)": r"(s + \\left| s \\right|) / 2",
    r"\[s > 0\]": r"(1 + s / \\left| s \\right|) / 2",
    r"\\left\|(.*?)\\right\|": r"((\1)^2)^{0.5}",
    r"\\sqrt\{(.*?)\}": r"(\1)^{0.5}",
}


class Transpose:
    """The exponent ⊤."""

    __array_ufunc__ = None

    def __rpow__(self, matrix):
        return matrix.T


def one_prediction(rng, K=CLASSES):
    z = rng.normal(0, 1.5, K)
    t = rng.integers(K)
    j, k = rng.choice(K, 2, replace=False)
    y = np.eye(K)[t]
    gradient = cross_entropy_gradient(log_softmax(z), y)
    return {
        **{"z": z, "a": softmax(z), "y": y, "t": t, "j": j, "k": k, "c": rng.normal(0, 3)},
        **{"L": cross_entropy(log_softmax(z), y), "G": gradient, "D": gradient, "J": softmax_jacobian(z)},
    }


def with_temperature(rng):
    known = one_prediction(rng)
    T = rng.uniform(0.3, 3)
    return known | {"T": T, "a": softmax(at_temperature(known["z"], T))}


def nudged(rng):
    known = one_prediction(rng)
    step = 1e-5 * np.eye(CLASSES)[0]
    above, below = (cross_entropy(log_softmax(known["z"] + each), known["y"]) for each in (step, -step))
    return {r"\byw": known["G"][0], r"\above": above, r"\below": below, r"\epsilon": 1e-5}


def trainer_and_batch(rng, sizes, m, optimiser="sgd", l2=0.0):
    network = Network(sizes, "tanh", rng.normal(size=parameter_count(sizes)))
    kind = OPTIMISERS[optimiser]
    memory = rng.uniform(0.1, 1, (kind.memory_rows, len(network.parameters)))
    trainer = Trainer(network, OBJECTIVES["cross-entropy"], kind(0.3, memory, steps=4), l2)
    return trainer, rng.normal(size=(INPUTS, m)), np.eye(CLASSES)[:, rng.integers(CLASSES, size=m)]


def linear(rng, m=1):
    trainer, x, y = trainer_and_batch(rng, (INPUTS, CLASSES), m)
    z, summed = trainer.backpropagate(x, y)
    [(W, b)] = trainer.network.layers
    [gradient] = trainer.network.as_matrices(trainer.cost_gradient(summed, m))
    a = softmax(z, axis=0)
    return {
        **{"W": W, "b": b, "x": x, "z": z, "a": a, "y": y, "X": x, "A": a, "Y": y, "m": m},
        **{r"\byw": gradient[:, :-1], r"\byb": gradient[:, -1:]},
    }


def by_example(rng):
    """A batch in which an index counts the examples. A sum runs over as many things as z holds."""
    known = linear(rng, EXAMPLES)
    z, a, y = (known[name].T for name in "zay")
    losses = cross_entropy(log_softmax(z), y)
    J = metrics.log_loss(y, a)
    perplexity = np.prod((a * y).sum(axis=1)) ** (-1 / EXAMPLES)
    return known | {
        "z": z,
        "a": a,
        "y": y,
        "L": losses,
        "J": J,
        r"\ppl": perplexity,
        r"\byb": known[r"\byb"][:, 0],
    }


def penalised(rng):
    """The app never adds the penalty to a loss, so the cost is found by integrating the app's gradient."""
    trainer, _, _ = trainer_and_batch(rng, (INPUTS, CLASSES), 1, l2=0.2)
    parameters = trainer.network.parameters
    # The penalty's gradient grows in proportion to the weights, from 0.
    penalty = trainer.cost_gradient(np.zeros_like(parameters), 1) @ parameters / 2
    known = by_example(rng)
    return known | {"J": known["J"] + penalty, r"\lambda": 0.2, "w": trainer.network.layers[0][0].ravel()}


def on_a_boundary(rng):
    trainer, x, _ = trainer_and_batch(rng, (INPUTS, CLASSES), 1)
    [(W, b)] = trainer.network.layers
    _, z = forward(trainer.network, x)
    b[1] += z[0] - z[1]
    return {"w": W, "b": b[:, 0], "x": x[:, 0], "k": 0, "j": 1}


def standardised(rng):
    points = rng.normal(3, 2, (EXAMPLES, 1))
    x = Encoder.standardising(points)(points)[0]
    return {r"\standardised": x, "x": points[:, 0], r"\mu": points.mean(), r"\sigma": points.std()}


def two_layers(rng):
    trainer, x, y = trainer_and_batch(rng, (INPUTS, UNITS, CLASSES), 1)
    network = trainer.network
    (_, h), z = forward(network, x)
    deltas = backward(network, [x, h], trainer.objective.error(z, y))
    gradients = network.as_matrices(trainer.backpropagate(x, y)[1])
    s = np.arctanh(h)
    known = {"x": x, "s": s, "h": h, "z": z, "a": softmax(z, axis=0), "y": y, r"\activation": tanh(s)}
    known |= {r"\derivative": tanh_derivative(h), "P": len(network.parameters)}
    known |= {"n": INPUTS, "u": UNITS, "K": CLASSES}
    for layer, name in enumerate(("first", "second")):
        W, b = network.layers[layer]
        known |= {rf"\{name}w": W, rf"\{name}b": b, rf"\{name}delta": deltas[layer]}
        known |= {rf"\by{name}w": gradients[layer][:, :-1], rf"\by{name}b": gradients[layer][:, -1:]}
    return known


def as_flat_vectors(rng):
    """For a flat vector, ⊙ is the product with a diagonal matrix."""
    known = two_layers(rng)
    flat = {name: known[name][:, 0] for name in ("a", "y", r"\firstdelta", r"\seconddelta")}
    return known | flat | {r"\mask": np.diag(known[r"\derivative"][:, 0])}


def one_relu(rng):
    s = np.array(rng.normal())
    return {"s": s, r"\activation": relu(s), r"\derivative": float(relu_derivative(relu(s)))}


def one_step(rng, optimiser="sgd", remembered="", l2=0.0):
    """The first weight and the optimiser's memory of it, before one step and `after` it."""
    trainer, x, y = trainer_and_batch(rng, (INPUTS, CLASSES), 1, optimiser, l2)

    def state():
        memory = trainer.optimiser.memory[:, 0]
        return {"w": trainer.network.parameters[0], **dict(zip(remembered, memory, strict=True))}

    known = state() | {"g": trainer.backpropagate(x, y)[1][0], r"\eta": 0.3, r"\lambda": l2}
    trainer.step(x, y)
    return known | {"after": state(), "t": trainer.optimiser.steps}


def adam_with_new_means(rng):
    known = one_step(rng, "adam", "mv")
    return known | {"m": known["after"]["m"], "v": known["after"]["v"]}


def judged(rng):
    labels, predictions = rng.integers(CLASSES, size=(2, 200))
    precision, recall, _, _ = metrics.precision_recall_fscore_support(labels, predictions)
    return {
        **{"C": metrics.confusion_matrix(labels, predictions), "m": 200, "k": 1, "z": range(CLASSES)},
        **{"P": precision, "R": recall, r"\acc": metrics.accuracy_score(labels, predictions)},
    }


def binned(rng):
    confidence = rng.uniform(size=300)
    is_right = rng.uniform(size=300) < confidence
    accuracies, confidences = calibration_curve(is_right, confidence, n_bins=10)
    counts, _ = np.histogram(confidence, 10, (0, 1))
    ece = group_into_bins(confidence, is_right).expected_calibration_error
    return {
        r"\ece": ece,
        "m": 300,
        "M": counts,
        "z": counts,
        "r": accuracies,
        "c": confidences,
    }


def attending(rng):
    """The last token's attention, in a model of one head whose matrices change nothing."""
    d = 4
    eye = np.eye(d)
    x = rng.normal(size=(d, EXAMPLES))
    model = SimpleNamespace(head_size=d, longest_wave=100.0)
    block = SimpleNamespace(query=eye, key=eye, value=eye, output=eye)
    scores = []

    def weigh(z):
        scores.append(z[0, 0, :, -1])
        return softmax(z, axis=-2)

    gathered, memory = attend(model, block, x, None, weigh)
    keys = memory.keys[0, 0].T
    return {
        **{"z": scores[0], "a": softmax(scores[0]), "o": gathered[:, -1], "j": 2, "d": d},
        **{"q": keys[-1], "k": keys, "v": x.T},
    }


CASES = {
    **dict.fromkeys(("softmax", "shift", "ratio", "cross-entropy", "log-sum-exp"), one_prediction),
    **dict.fromkeys(("jacobian-same", "jacobian-other", "error"), one_prediction),
    **dict.fromkeys(("cost", "batch-biases", "perplexity"), by_example),
    **dict.fromkeys(("linear", "one-example"), linear),
    **dict.fromkeys(("hidden", "output", "layer-weights", "layer-biases", "tanh", "parameters"), two_layers),
    **dict.fromkeys(("accuracy", "precision-recall"), judged),
    "sigmoid": lambda rng: one_prediction(rng, K=2),
    "temperature": with_temperature,
    "finite-difference": nudged,
    "boundary": on_a_boundary,
    "batch-weights": lambda rng: linear(rng, EXAMPLES),
    "standardise": standardised,
    "backward": as_flat_vectors,
    "relu": one_relu,
    "penalty": penalised,
    "descent": one_step,
    "decay": lambda rng: one_step(rng, l2=0.2),
    "momentum": lambda rng: one_step(rng, "momentum", "v"),
    "adam-means": lambda rng: one_step(rng, "adam", "mv"),
    "adam-step": adam_with_new_means,
    "ece": binned,
    "attention": attending,
}


def assert_holds(formula, known):
    for pattern, plainer in REWRITES.items():
        formula = re.sub(pattern, plainer, formula)
    known = known | {r"\top": Transpose()}
    for statement in formula.split(r", \quad"):
        if r"\leftarrow" in statement:
            name, right = (side.strip() for side in statement.split(r"\leftarrow"))
            known[name] = value_of(right, known)
            assert known[name] == pytest.approx(known["after"][name], rel=1e-9), statement
            continue
        first, *others = (value_of(side, known) for side in re.split(r"=|\\approx", statement))
        assert others
        for other in others:
            np.testing.assert_allclose(other, first, rtol=1e-6, atol=1e-8, err_msg=statement)


@pytest.mark.parametrize("name", FORMULAS)
def test_the_formula_holds(name):
    rng = np.random.default_rng(0)
    for _ in range(5):
        assert_holds(FORMULAS[name], CASES[name](rng))


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("batch-weights", "(A - Y)", "(Y - A)"),
        ("backward", r"\odot f'(s)", ""),
        ("precision-recall", "C_{jk}", "C_{kj}"),
        ("adam-step", "0.999^t", "0.99^t"),
    ],
)
def test_a_misprint_would_be_noticed(name, right, wrong):
    with pytest.raises(AssertionError):
        assert_holds(FORMULAS[name].replace(right, wrong), CASES[name](np.random.default_rng(0)))


def test_the_captions_have_the_same_symbols_in_every_language():
    for entry in ENTRIES:
        english, *others = (set(re.findall(r"\$(.*?)\$", entry.caption[code])) for code in LANGUAGES)
        assert others == [english, english], entry.id
