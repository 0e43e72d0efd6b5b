"""Facts of the first lecture."""

import math

from scipy.special import expit, softmax

from tests.lessons.facts.values import many_classes, on_a_boundary, one_output

LONG = softmax([2, 1, 3])[2]
WRITTEN_OUT = {
    "Why the exponential?": [math.e],
    'Why "soft"?': [softmax([5, 2, -1]).round(3).sum()],
    "Why not just square the errors?": [0.2**2 + 0.2**2 + 0.4**2, 0.4**2 + 0.4**2],
    "From a logit to the loss": [1 / LONG, LONG, 1 / 0.665],
    "A pair that does not match": [1 - expit(-5), (1 - expit(-5)) ** 2 * expit(-5)],
}
DERIVATIONS = {
    "The whole formula": many_classes,
    "From a logit to the loss": many_classes,
    "Why the boundaries are straight": on_a_boundary,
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
CHECKED_ELSEWHERE = {"Why minus the logarithm?", "Four lines to remember"}
