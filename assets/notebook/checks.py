"""The checks of the digit reader's steps. Each tries a function on small arrays, and says what is wrong.

Their messages are in messages.json. The mistakes that they know are listed beside the right answer, so
this file gives the answers away.
"""

import json
import sys
import traceback
from copy import deepcopy
from pathlib import Path

import numpy as np

MESSAGES = json.loads(Path(__file__).with_name("messages.json").read_text(encoding="utf-8"))
# These sizes all differ, so that a missing transpose cannot go unnoticed.
INPUTS, UNITS, CLASSES, EXAMPLES = 4, 6, 3, 5
LARGEST_GRADIENT_GAP = 1e-6
LEAST_ACCURACY = 0.9


class NotYet(Exception):
    """A step that is not right yet. It is shown as its message alone, with no traceback."""

    def _render_traceback_(self):
        """What Jupyter shows."""
        return [str(self)]


def _show_error(kind, error, trace):
    """What a script shows when it stops."""
    if isinstance(error, NotYet):
        print(error, file=sys.stderr)
    else:
        traceback.print_exception(kind, error, trace)


sys.excepthook = _show_error


def _say(key, **values):
    return MESSAGES[key].format(**values)


def _softmax(Z, axis=0):
    exponentials = np.exp(Z - Z.max(axis=axis, keepdims=True))
    return exponentials / exponentials.sum(axis=axis, keepdims=True)


def _same(one, other):
    return np.shape(one) == np.shape(other) and np.allclose(one, other, rtol=1e-6, atol=1e-8)


def _random(*shapes):
    rng = np.random.default_rng(1)
    return [rng.normal(0, 0.7, shape) for shape in shapes]


def _arrays_in(values):
    """The arrays in a list that may hold further lists."""
    for value in values:
        if isinstance(value, list):
            yield from _arrays_in(value)
        elif isinstance(value, np.ndarray):
            yield value


X, W, B, *NETWORK = _random(
    (INPUTS, EXAMPLES),
    (CLASSES, INPUTS),
    (CLASSES, 1),
    (UNITS, INPUTS),
    (UNITS, 1),
    (CLASSES, UNITS),
    (CLASSES, 1),
)
W1, B1, W2, B2 = NETWORK
Y = np.eye(CLASSES)[:, [0, 2, 1, 2, 2]]
LINEAR_Z = W @ X + B
LINEAR_A = _softmax(LINEAR_Z)
S = W1 @ X + B1
H = np.maximum(0, S)
Z = W2 @ H + B2
A = _softmax(Z)


def _layer_gradients(delta, inputs):
    return delta @ inputs.T / EXAMPLES, delta.mean(axis=1, keepdims=True)


class Trial:
    """One of the student's functions, while it is being checked."""

    def __init__(self, function):
        self.function = function

    def fail(self, key, **values):
        if Ellipsis in self.function.__code__.co_consts:
            key = "blank"
        raise NotYet(_say("not_yet", function=self.function.__name__, reason=_say(key, **values))) from None

    def succeed(self):
        print(_say("right", function=self.function.__name__))

    def call(self, *arguments, results=1):
        """Call the function with copies of these arguments, and return its result or results."""
        copies = deepcopy(arguments)
        try:
            with np.errstate(all="ignore"):
                result = self.function(*copies)
        except Exception as error:
            self._explain(error)
        if not all(map(_same, _arrays_in(arguments), _arrays_in(copies))):
            self.fail("changed_input")
        count = len(result) if isinstance(result, (list, tuple)) else 1
        if result is None or (results > 1 and count != results):
            self.fail("results", count=results)
        return result

    def _explain(self, error):
        """Fail with the line of the student's function at which Python raised an error."""
        frames = traceback.extract_tb(error.__traceback__)
        own_frames = [frame for frame in frames if frame.name == self.function.__name__]
        line = (own_frames or frames)[-1].line
        if "matmul" in str(error) or "not aligned" in str(error):
            self.fail("product", line=line)
        if "broadcast" in str(error):
            self.fail("broadcast", line=line, error=error)
        self.fail("error", line=line, error=f"{type(error).__name__}: {error}")

    def expect(self, name, found, right, hint, **mistakes):
        """Fail unless a value is right. Each mistake is a message's key, with the value that it gives."""
        if np.asarray(found).dtype.kind not in "fiub":
            self.fail("not_numbers", name=name)
        if _same(found, right):
            return
        for key, value in mistakes.items():
            if _same(found, value):
                self.fail(key, name=name)
        shape, wanted = np.shape(found), np.shape(right)
        if len(shape) == 2 and shape != wanted and shape[::-1] == wanted:
            self.fail("transposed", name=name, shape=shape, wanted=wanted)
        if shape != wanted:
            key = "keepdims" if (*shape, 1) == wanted else "shape"
            self.fail(key, name=name, shape=shape, wanted=wanted)
        self.fail("wrong", name=name, hint=MESSAGES[hint])

    def expect_layer(self, suffix, found, delta, inputs, hint, **wrong_deltas):
        """Check a layer's dW and db. Each wrong delta is a message's key, with the error that it uses."""
        right = _layer_gradients(delta, inputs)
        for place, name in enumerate(("dW", "db")):
            mistakes = {key: _layer_gradients(wrong, inputs)[place] for key, wrong in wrong_deltas.items()}
            mistakes["sign"] = -right[place]
            mistakes["no_mean"] = right[place] * EXAMPLES
            mistakes["mean_twice"] = right[place] / EXAMPLES
            mistakes["mean_of_rows"] = right[place] * EXAMPLES / len(delta)
            mistakes["bias_axis"] = delta.sum(axis=0, keepdims=True) / EXAMPLES
            self.expect(name + suffix, found[place], right[place], hint, **mistakes)


def softmax(function):
    trial = Trial(function)
    exponentials = np.exp(Z - Z.max(axis=0))
    found = trial.call(Z)
    if np.shape(found) == Z.shape and not _same(found, A):
        if np.allclose(np.sum(found, axis=1), 1):
            trial.fail("softmax_axis")
        if np.allclose(np.sum(found), 1):
            trial.fail("softmax_whole")
    shift_by_rows = _softmax(Z - Z.max(axis=1, keepdims=True))
    trial.expect("A", found, A, "hint_softmax", not_divided=exponentials, shift_axis=shift_by_rows)
    if not _same(trial.call(Z + 1000), A):
        trial.fail("no_shift")
    if not _same(trial.call(Z + 1000 * np.arange(EXAMPLES)), A):
        trial.fail("shift_axis")
    trial.succeed()


def cost(function):
    trial = Trial(function)
    losses = -(Y * np.log(A)).sum(axis=0)
    J = losses.mean()
    mistakes = {
        "cost_sign": -J,
        "no_mean": J * EXAMPLES,
        "mean_of_rows": J * EXAMPLES / CLASSES,
        "mean_of_all": J / CLASSES,
        "base_2": J / np.log(2),
        "base_10": J / np.log(10),
    }
    trial.expect("J", trial.call(A, Y), J, "hint_cost", **mistakes)
    trial.succeed()


def linear_gradients(function):
    trial = Trial(function)
    found = trial.call(W, B, X, Y, results=2)
    wrong_deltas = {"logits_for_a": LINEAR_Z - Y, "no_bias": _softmax(W @ X) - Y}
    trial.expect_layer("", found, LINEAR_A - Y, X, "hint_layer", **wrong_deltas)
    trial.succeed()


def finite_differences(function):
    trial = Trial(function)
    # The step is large, so that a difference on one side only gives another answer.
    epsilon = 0.01
    found = trial.call(lambda W: (W**2).sum(), W, epsilon)
    mistakes = {"two_epsilon": 4 * W, "one_sided": 2 * W + epsilon, "backwards": -2 * W}
    trial.expect("gradient", found, 2 * W, "hint_differences", **mistakes)
    trial.succeed()


def gradients_agree(by_formula, by_differences):
    gap = np.abs(by_formula - by_differences).max()
    if not gap < LARGEST_GRADIENT_GAP:
        raise NotYet(_say("gradients_differ", gap=f"{gap:.1e}"))
    print(_say("gradients_agree", count=by_formula.size, gap=f"{gap:.1e}"))


def descend(function):
    trial = Trial(function)
    rate = 0.3
    results = trial.call(W, B, X, Y, rate, results=2)
    gradients = _layer_gradients(LINEAR_A - Y, X)
    for place, (name, old) in enumerate([("new_W", W), ("new_b", B)]):
        gradient = gradients[place]
        mistakes = {"uphill": old + rate * gradient, "no_rate": old - gradient}
        trial.expect(name, results[place], old - rate * gradient, "hint_descend", **mistakes)
    trial.succeed()


def accuracy(function):
    trial = Trial(function)
    # This batch is square, so that the wrong axis gives a wrong number and no error.
    square = np.array([[0.5, 0.6, 0.1], [0.3, 0.1, 0.2], [0.2, 0.3, 0.7]])
    found = trial.call(square, np.array([0, 0, 1]))
    trial.expect("predictions", found, 2 / 3, "hint_accuracy", argmax_axis=1 / 3)
    trial.succeed()


def forward(function):
    trial = Trial(function)
    found_H, found_A = trial.call(NETWORK, X, results=2)
    trial.expect("H", found_H, H, "hint_hidden", no_relu=S, no_bias=np.maximum(0, W1 @ X))
    mistakes = {
        "no_softmax": Z,
        "no_bias": _softmax(W2 @ H),
        "s_for_h": _softmax(W2 @ S + B2),
        "relu_on_logits": _softmax(np.maximum(0, Z)),
    }
    trial.expect("A", found_A, A, "hint_output", **mistakes)
    trial.succeed()


def backward(function):
    trial = Trial(function)
    found = trial.call(NETWORK, X, Y, results=4)
    trial.expect_layer("2", found[2:], A - Y, H, "hint_layer")
    carried = W2.T @ (A - Y)
    wrong_deltas = {"no_mask": carried, "h_for_mask": carried * H}
    trial.expect_layer("1", found[:2], carried * (H > 0), X, "hint_backward", **wrong_deltas)
    trial.succeed()


def new_network(function):
    trial = Trial(function)
    network = trial.call(196, 64, 10, np.random.default_rng(0), results=4)
    for place, (name, wanted) in enumerate(
        [("W1", (64, 196)), ("b1", (64, 1)), ("W2", (10, 64)), ("b2", (10, 1))]
    ):
        if np.shape(network[place]) != wanted:
            trial.fail("shape", name=name, shape=np.shape(network[place]), wanted=wanted)
    first = network[0]
    if not first.any():
        trial.fail("zero_weights")
    if np.allclose(first, first[0]):
        trial.fail("equal_weights")
    if not 0.005 < np.sqrt(np.mean(first**2)) < 0.3:
        trial.fail("weight_size")
    trial.succeed()


def mini_batches(function):
    trial = Trial(function)
    # Each example's input and target hold its number, which shows where it has gone.
    numbers = np.arange(23.0)
    batches = trial.call(np.tile(numbers, (4, 1)), np.tile(numbers, (3, 1)), 5, np.random.default_rng(0))
    if not all(_same(inputs[0], targets[0]) for inputs, targets in batches):
        trial.fail("unpaired")
    order = [number for inputs, _ in batches for number in inputs[0]]
    if not _same(sorted(order), numbers):
        trial.fail("not_once")
    if _same(order, numbers):
        trial.fail("unshuffled")
    trial.succeed()


def probabilities(function):
    trial = Trial(function)
    trial.expect("A", trial.call(NETWORK, X), A, "hint_output", softmax_twice=_softmax(A))
    trial.succeed()


def penalised_gradients(function):
    trial = Trial(function)
    l2 = 0.3
    found = trial.call(NETWORK, X, Y, l2, results=4)
    dW1, _ = _layer_gradients(W2.T @ (A - Y) * (H > 0), X)
    dW2, _ = _layer_gradients(A - Y, H)
    for name, result, dW, weights in [("dW1", found[0], dW1, W1), ("dW2", found[2], dW2, W2)]:
        mistakes = {"penalty_sign": dW - l2 * weights, "penalty_twice": dW + 2 * l2 * weights}
        trial.expect(f"penalised_{name}", result, dW + l2 * weights, "hint_penalty", **mistakes)
    trial.succeed()


def show_cost(epoch, J):
    print(_say("cost", epoch=epoch, cost=f"{J:.4f}"))


def show_accuracy(share):
    print(_say("accuracy", accuracy=f"{share:.1%}"))


def reader(share):
    show_accuracy(share)
    if share < LEAST_ACCURACY:
        raise NotYet(_say("poor_reader"))
    print(_say("done"))
