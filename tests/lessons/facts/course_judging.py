"""Facts of the course's chapters on judging a model, real models and real code."""

import math

import numpy as np
from scipy.special import softmax

from tests.lessons.facts.solving import picking, typing

WRITTEN_OUT = {
    "Softmax in numpy": [0.1, 0.5, *softmax([2, 1, 0.1, 0.5])],
    "A training step in numpy": [0.1, math.log(3), -math.log(softmax([-0.2, 0.4, -0.2])[1])],
}
SOLUTIONS = {
    "Reading a loss curve": picking("A smaller learning rate"),
    "Learning too well": picking("Nothing: only the test set can tell"),
    "Sure is not the same as right": picking("The ten must add up to 1"),
    "Choosing the next word": lambda user: user.type("Top k", "2"),
    "Softmax in numpy": typing(softmax([2, 1, 0])[0]),
    "A training step in numpy": typing(0.389),
}


def loss_after_three_steps():
    x, y, W, b = np.array([3, 1]), np.eye(3)[1], np.zeros((3, 2)), np.zeros(3)
    for _ in range(4):
        a = softmax(W @ x + b)
        W, b = W - 0.1 * np.outer(a - y, x), b - 0.1 * (a - y)
    return -np.log(a[1])


VARIANTS = {
    "Softmax in numpy": [softmax([3, 1, 0])[0]],
    "A training step in numpy": [loss_after_three_steps()],
}
