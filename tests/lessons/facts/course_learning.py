"""Facts of the course's chapters on linear models, training, hidden layers and backpropagation.

Every gradient here is measured by finite differences, so none depends on the formulas that are taught.
"""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, softmax

from tests.lessons.facts.solving import picking, typing
from tests.lessons.facts.values import on_a_boundary, slope
from tests.ui.test_weights_page import drag_to


def loss(z, label):
    return -math.log(softmax(z)[label])


def gradient(function, at):
    """The derivative of a function by each entry of an array."""
    at = np.array(at, float)
    directions = np.eye(at.size).reshape(-1, *at.shape)
    slopes = [slope(lambda step, along=along: function(at + step * along), 0) for along in directions]
    return np.reshape(slopes, at.shape)


def relu(s):
    return np.maximum(0, s)


class Network:
    """One example's way through a network with one hidden layer, and the derivatives of its loss."""

    def __init__(self, x, label, W1, W2, b1=0, b2=0, activation=relu):
        def loss_from_h(h):
            return loss(np.dot(W2, h) + b2, label)

        self.s = np.dot(W1, x) + b1
        self.h = activation(self.s)
        self.z = np.dot(W2, self.h) + b2
        self.loss = loss(self.z, label)
        self.by_z = gradient(lambda z: loss(z, label), self.z)
        self.by_h = gradient(loss_from_h, self.h)
        self.by_s = gradient(lambda s: loss_from_h(activation(s)), self.s)
        self.by_W1 = gradient(lambda W1: loss_from_h(activation(W1 @ x + b1)), W1)
        self.by_W2 = gradient(lambda W2: loss(W2 @ self.h + b2, label), W2)


CAT, DOG, CHICK = range(3)
RATE = 0.1
W = np.array([[0.5, 1], [1, -1], [2, -1]])
X = np.array([2, 1])
ERRORS = gradient(lambda z: loss(z, CHICK), W @ X)
BY_W = gradient(lambda W: loss(W @ X, CHICK), W)
UPDATED_W = W - RATE * BY_W
# The gradient of W₃₁ for each example of the batch.
IN_THE_BATCH = [
    gradient(lambda W, x=x, label=label: loss(W @ x, label), W)[CHICK, 0]
    for x, label in ((X, CHICK), ([-1, -2], DOG), ([-2, -1], CAT))
]
STANDARDISED = (5.5 - 6.26) / 0.66

HIDDEN_W = [[1, 0.5], [-1, 1]]
BY_HAND = Network([1, 2], CHICK, HIDDEN_W, W)
DOG_IS_TRUE = Network([1, 2], DOG, HIDDEN_W, W)
WITH_SIGMOID = Network([1, 2], CHICK, HIDDEN_W, W, activation=expit)
FORWARD_NUMBERS = ([2, 1], DOG, [[1, -1], [-1, 0.5]], [[1, 2], [0.5, -1], [-1, 1]], [1, 0.5], [0, 0, 1])
FORWARD = Network(*FORWARD_NUMBERS)
WHOLE = Network([2, 3], CAT, [[-1, 1], [1, 0.5]], [[1, 0], [-1, 1], [2, -1]], [0, -1.5])


def on_the_boundary(rows, x1):
    """The x₂ at which two classes, each given by its weights and its bias, have equal logits."""
    return brentq(lambda x2: np.subtract(*np.dot(rows, [x1, x2, 1])), -100, 100)


def point_the_arrows_at_their_classes(user):
    for index, tip in enumerate([(0, 1.8), (-1.6, -0.9), (1.6, -0.9)]):
        drag_to(user, f"tip-{index}", *tip)


_SIGNED = {
    "From features to logits": [W[CAT, 0]],
    "All the logits at once": [0.5, W[DOG] @ [-1, 2] + 0.5],
    "The gradient of one weight": [ERRORS[CHICK], BY_W[CHICK, 0]],
    "The gradient matrix": [ERRORS[CAT], BY_W[CAT, 0]],
    "One update": [
        RATE,
        BY_W[CHICK, 0],
        UPDATED_W[CHICK, 0],
        loss(W @ X, CHICK),
        loss(UPDATED_W @ X - RATE * ERRORS, CHICK),
    ],
    "The gradient of a batch": [*IN_THE_BATCH, np.mean(IN_THE_BATCH)],
    "Choosing the learning rate": [0.2],
    "Standardise the features": [RATE, 5.5, 6.26, 0.66, STANDARDISED],
    "The forward pass": [HIDDEN_W[0][1]],
    "A forward pass by hand": [math.e, np.exp(FORWARD.z).sum(), softmax(FORWARD.z)[DOG], FORWARD.loss],
    "Start at the output": [BY_HAND.by_z[DOG], BY_HAND.by_W2[DOG, 0]],
    "Send the error back": [W[CAT, 0], *BY_HAND.by_z, BY_HAND.by_s[0]],
    "A hidden unit's error": [W[CAT, 0], *DOG_IS_TRUE.by_z, DOG_IS_TRUE.by_s[0]],
    "Update every weight": [
        RATE,
        0.5,
        BY_HAND.by_s[0],
        BY_HAND.by_W1[0, 1],
        0.5 - RATE * BY_HAND.by_W1[0, 1],
    ],
    "A whole pass by hand": [*WHOLE.by_z, WHOLE.by_s[0], WHOLE.by_W1[0, 1]],
    "Another activation": [WITH_SIGMOID.by_h[0], WITH_SIGMOID.h[0], WITH_SIGMOID.by_s[0], slope(expit, 0)],
}
# The general test reads a number without its sign. The signs are in the arithmetic, which has its own test.
WRITTEN_OUT = {title: np.abs(values) for title, values in _SIGNED.items()}
DERIVATIONS = {"Why the boundaries are straight": on_a_boundary}
CHECKED_ELSEWHERE = {"The gradient of one weight", "Is the activation needed?", "Recap: backpropagation"}
SOLUTIONS = {
    "All the logits at once": typing(W[DOG] @ [-1, 2] + 0.5),
    "Move the boundaries by hand": point_the_arrows_at_their_classes,
    "What a bias does": picking("They shift, without turning"),
    "Work out a boundary": typing(on_the_boundary([[2, 1, 1], [1, -1, 4]], -1)),
    "A matrix times a matrix": typing(np.dot([[1, 2], [3, 4]], [[5, 0], [1, 2]])[1, 0]),
    "The shapes must fit": picking("4 × 32"),
    "How many numbers are learned?": typing(10 * (14 * 14 + 1)),
    "The gradient matrix": typing(BY_W[CAT, 0]),
    "One update": typing(UPDATED_W[CHICK, 0]),
    "The gradient of a batch": typing(np.mean(IN_THE_BATCH)),
    "Choosing the learning rate": picking("It keeps jumping across the minimum"),
    "Standardise the features": typing(STANDARDISED),
    "Mini-batches and epochs": typing(2000 / 50 * 10),
    "A straight line is not enough": picking("Other features"),
    "One unit makes one fold": typing(relu(1 - 2 * 3 + 1)),
    "Is the activation needed?": picking("Only straight ones"),
    "A forward pass by hand": typing(FORWARD.loss),
    "A network's parameters": typing(4 * (2 + 1) + 3 * (4 + 1)),
    "Start at the output": typing(BY_HAND.by_W2[DOG, 0]),
    "A hidden unit's error": typing(DOG_IS_TRUE.by_s[0]),
    "A unit that is off": picking("None of them"),
    "A whole pass by hand": typing(WHOLE.by_W1[0, 1]),
    "Another activation": typing(WITH_SIGMOID.by_s[0]),
}
VARIANTS = {
    "All the logits at once": [2 * 1 - 1 * 3 + 2.5, -3 * 2 + 2 * 4 - 1],
    "Work out a boundary": [on_the_boundary([[3, 1, 0], [1, 2, 1]], 3)],
    "A matrix times a matrix": [np.dot([[2, 1], [0, 3]], [[1, 4], [2, 5]])[0, 1]],
    "How many numbers are learned?": [5 * (20 + 1), 10 * (784 + 1)],
    "One update": [-1 - 0.5 * 0.4, 3 - 0.1 * -2],
    "Standardise the features": [(182 - 170) / 8, (28 - 40) / 5],
    "Mini-batches and epochs": [6400 / 32 * 3, 900 / 20 * 4],
    "One unit makes one fold": [relu(2 * 4 - 2 - 1), relu(-2 + 3 + 2)],
}
