"""Facts of the first lecture."""

import numpy as np
from scipy.special import expit, softmax

from tests.lessons.facts.values import many_classes, one_output, slope

CAT, _, CHICK = softmax([2, 1, 3])


def with_true_class(true_class, count):
    """A function that draws values as `many_classes` does, but always with the same true class."""

    def draw(rng):
        while (values := many_classes(rng, count))["t"] != true_class:
            pass
        return values

    return draw


def one_weight(rng):
    """A linear model, with the measured derivative of its loss by every weight."""
    weights = rng.normal(size=(3, 2))
    x = rng.normal(size=2)
    true_class = rng.integers(3)

    def loss(change):
        return -np.log(softmax((weights + change) @ x)[true_class])

    nudges = np.eye(6).reshape(6, 3, 2)
    measured = [slope(lambda size, nudge=nudge: loss(size * nudge), 0) for nudge in nudges]
    return {"x": x, "a": softmax(weights @ x), "y": np.eye(3)[true_class], "V": np.reshape(measured, (3, 2))}


WRITTEN_OUT = {
    "First, just two answers": [expit(0.895384), expit(-0.895384)],
    "Hard or soft?": [softmax([5, 2, -1]).round(3).sum()],
    "Why not just square the errors?": [0.2**2 + 0.2**2 + 0.4**2, 0.4**2 + 0.4**2],
    "From a logit to the loss": [1 / CHICK, CHICK, 1 / 0.665, CAT * CHICK, CAT],
    "A pair that does not match": [1 - expit(-5), (1 - expit(-5)) ** 2 * expit(-5)],
    "What if it is no digit at all?": [1 / 10],
}
DERIVATIONS = {
    "The whole formula": many_classes,
    "Softmax of two is the sigmoid": lambda rng: many_classes(rng, 2),
    "A shift cancels": many_classes,
    "Cross-entropy": with_true_class(0, 4),
    "How a logit moves a probability": lambda rng: many_classes(rng, 3),
    "The gradient is a − y": with_true_class(2, 3),
    "A pair that does not match": lambda rng: one_output(rng, expit, lambda a, y: (a - y) ** 2 / 2),
}
CHECKED_ELSEWHERE = {
    "Why minus the logarithm?",
    "From a logit to the loss",
    "The gradient of the weights",
    "Four lines to remember",
}
