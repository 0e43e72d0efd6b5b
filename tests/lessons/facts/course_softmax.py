"""Facts of the course's chapters on softmax, the loss and its gradient."""

import math

import numpy as np
from scipy.special import expit, log_softmax, logit, softmax

from tests.lessons.facts.solving import picking, typing
from tests.lessons.facts.values import many_classes, one_output
from tests.ui.test_lessons import dragging_bars

Z = np.array([2, 1, 3])
A = softmax(Z)
ANIMALS = softmax([2, 1, 0.1, 0.5])
FLOAT32_MAX = float(np.finfo(np.float32).max)


def loss(logits, true_class):
    return -log_softmax(logits)[true_class]


def with_the_third_true(rng):
    known = many_classes(rng, 3)
    return known | {"t": 2, "y": np.eye(3)[2], "L": loss(known["z"], 2)}


WRITTEN_OUT = {
    "First, make them positive": [math.e, math.e**2, math.e**2 + math.e + 1],
    "Recap: softmax": [math.e**3, np.exp(Z).sum(), A[2]],
    "From a probability back to the gap": [0.9, 1 - 0.9, logit(0.9), 0.2],
    "When the numbers are too large": [math.log(np.finfo(float).max)],
    "How large is too large?": [FLOAT32_MAX / 1e38, math.log(FLOAT32_MAX)],
    "Recap: how softmax behaves": [*Z / 2, math.exp(1.5), np.exp(Z / 2).sum(), softmax(Z / 2)[2]],
    "What makes a prediction good?": [7 / 10],
    "The loss of one prediction": [ANIMALS[1], -math.log(ANIMALS[1]), math.log(4)],
    "Recap: the loss": [math.e**2, np.exp(Z).sum(), A[0], loss(Z, 0)],
    # The hint's two shares, which a test of the window drags the bars to.
    "Wrong, yet cheaper": [0.4, 0.45],
    "Why not count the right answers?": [0.3],
    "Another loss: squared errors": [0.5**2, 0.4**2, 0.1**2, (0.5**2 + 0.4**2 + 0.1**2) / 2],
    "Recap: the loss in practice": [2 + 1 / math.e, loss([1000, 1000, 999], 2)],
    "The loss has a slope": [
        2.1 - 2,
        loss(Z, 2),
        loss([2.1, 1, 3], 2),
        (loss([2.1, 1, 3], 2) - loss(Z, 2)) / 0.1,
    ],
    "Walk downhill": [0.5, A[2], 3 - 0.5 * (A[2] - 1)],
    "One output for two classes": [expit(0), (expit(0) - 1) ** 2 / 2, ((0.5 - 1) ** 2 + 0.5**2) / 2],
    "Derivatives multiply along a route": [A[2] * (1 - A[2]), 1 / A[2], 1 - A[2]],
    "Recap: the gradient": [*softmax([0, 0, math.log(2)])],
}
DERIVATIONS = {
    "Softmax of two is the sigmoid": lambda rng: many_classes(rng, 2),
    "A shift cancels": many_classes,
    "Likelihood becomes cross-entropy": with_the_third_true,
    "The loss, straight from the logits": many_classes,
    "The gradient of the loss": many_classes,
    "The derivatives of softmax": many_classes,
    "a − y, by the Jacobian": many_classes,
    "The sigmoid gives a − y too": lambda rng: one_output(
        rng, expit, lambda a, y: -math.log(a if y else 1 - a)
    ),
    "And so does a plain number": lambda rng: one_output(rng, float, lambda a, y: (a - y) ** 2 / 2),
}
CHECKED_ELSEWHERE = {"Why minus the logarithm?"}
SOLUTIONS = {
    "One score for each answer": picking("They can be any size, even negative"),
    "First, make them positive": typing(math.e**2 + math.e + 1),
    "Then, share out the total": typing(softmax([1, 2, 0.5])[1]),
    "The classes compete": lambda user: [user.type(f"typed-{k}", "-1") for k in (1, 2, 3)],
    "With only two classes": typing(0.5),
    "Recap: softmax": typing(A[2]),
    "Soft and hard": picking("Only softmax"),
    "Temperature": lambda user: user.type("Temperature T", "0.25"),
    "Is 10 a large logit?": picking("It stays the same"),
    "From a probability back to the gap": typing(logit(0.9)),
    "When the numbers are too large": picking("(0, −1, −2)"),
    "Recap: how softmax behaves": typing(softmax(Z / 2)[2]),
    "Writing down the truth": picking("(0, 0, 1, 0)"),
    "What makes a prediction good?": typing(7 / 10),
    "The loss of one prediction": typing(-math.log(ANIMALS[1])),
    "Recap: the loss": typing(loss(Z, 0)),
    "Many examples at once": typing(-math.log(0.8 * 0.5 * 0.1) / 3),
    "Wrong, yet cheaper": lambda user: dragging_bars(user, (1, 1, 0.4), (2, 1, 0.45)),
    "Why not count the right answers?": picking("Only the loss"),
    "Another loss: squared errors": typing((0.5**2 + 0.4**2 + 0.1**2) / 2),
    "Two true labels": picking("No"),
    "Why PyTorch's loss takes logits": typing(loss([0, -1000], 1)),
    "Recap: the loss in practice": typing(loss([1000, 1000, 999], 2)),
    "The loss has a slope": picking("Positive"),
    "The rules that we will need": picking("$e^z / (e^z + 5)$"),
    "Prediction minus target": typing(softmax([2, 1, 1.5])[2] - 1),
    "Walk downhill": typing(3 - 0.5 * (A[2] - 1)),
    "Why not squared loss?": picking("Near 0"),
    "Derivatives multiply along a route": typing(A[2] - 1),
    "Reading the Jacobian": typing(0.5 * 0.5),
    "Recap: the gradient": typing(softmax([0, 0, math.log(2)])[2]),
}
VARIANTS = {
    "With only two classes": [softmax([2, 0])[0]],
    "Recap: softmax": [softmax([1, 0, -1])[1]],
    "From a probability back to the gap": [logit(0.2)],
    "Recap: how softmax behaves": [softmax(np.array([1, 0, 0]) / 0.5)[0]],
    "What makes a prediction good?": [8 / 20],
    "Recap: the loss": [loss(np.zeros(10), 0)],
    "Why PyTorch's loss takes logits": [loss([500, -300], 1)],
    "Recap: the loss in practice": [loss([800, 802], 0)],
    "Derivatives multiply along a route": [-0.18 * -2],
    "Reading the Jacobian": [0.2 * 0.8],
    "Recap: the gradient": [softmax([0, 0, math.log(3)])[0] - 1],
}
