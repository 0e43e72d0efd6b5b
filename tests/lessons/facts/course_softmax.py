"""Facts of the course's chapters on softmax, the loss and its gradient."""

import math

from scipy.special import expit, softmax

from tests.lessons.facts.solving import picking, typing
from tests.lessons.facts.values import many_classes, one_output
from tests.ui.test_lessons import dragging_bars

LONG = softmax([2, 1, 3])[2]
WRITTEN_OUT = {
    "First, make them positive": [math.e, math.e**2, math.e**2 + math.e + 1],
    "Another loss: squared errors": [0.5**2, 0.4**2, 0.1**2, (0.5**2 + 0.4**2 + 0.1**2) / 2],
    "Wrong, yet cheaper": [0.4, 0.45],
    "Slopes multiply": [softmax([2, 1, 3])[0] * LONG, 1 / LONG, softmax([2, 1, 3])[0]],
}
DERIVATIONS = {
    "Softmax of two is the sigmoid": lambda rng: many_classes(rng, 2),
    "A shift cancels": many_classes,
    "Likelihood becomes cross-entropy": many_classes,
    "The slopes of softmax": many_classes,
    "a − y, by the Jacobian": many_classes,
    "a − y, directly": many_classes,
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
    "Soft and hard": picking("Only softmax"),
    "Temperature": lambda user: user.type("Temperature T", "0.25"),
    "Is 10 a large logit?": picking("It stays the same"),
    "When the numbers are too large": picking("(0, −1, −2)"),
    "Writing down the truth": picking("(0, 0, 1, 0)"),
    "What makes a prediction good?": typing(7 / 10),
    "The loss of one prediction": typing(-math.log(softmax([2, 1, 0.1, 0.5])[1])),
    "Many examples at once": typing(-math.log(0.8 * 0.5 * 0.1) / 3),
    "Wrong, yet cheaper": lambda user: dragging_bars(user, (1, 1, 0.4), (2, 1, 0.45)),
    "Another loss: squared errors": typing((0.5**2 + 0.4**2 + 0.1**2) / 2),
    "Two true labels": picking("No"),
    "The loss has a slope": picking("Positive"),
    "Two slopes that we will need": picking("$e^z / (e^z + 5)$"),
    "Prediction minus target": typing(softmax([2, 1, 1.5])[2] - 1),
    "Walk downhill": lambda user: [(user.click("Take a step"), user.elapse(1)) for _ in range(6)],
    "Slopes multiply": typing(softmax([2, 1, 3])[0]),
    "The slopes of softmax": typing(0.5 * 0.5),
    "Why not squared loss?": picking("Near 0"),
}
