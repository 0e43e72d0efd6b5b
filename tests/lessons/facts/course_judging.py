"""Facts of the course's chapters on judging a model, diagnosis, real models and real code."""

import math

import numpy as np
from scipy.special import softmax

from tests.lessons.facts.solving import picking, typing

# test_course_judging.py checks these against the runs and the models on screen.
CONFUSION = np.array([[123, 19, 1], [27, 116, 0], [5, 5, 5]])
LAST_BIN_CONFIDENCE = 0.993
LIKELIEST_TOKENS = [0.237, 0.231, 0.086]
BOY_SCORE = 6.33

# Each saved model's training, validation and test loss.
SAVED_MODELS = [(0.62, 0.66, 0.69), (0.41, 0.48, 0.55), (0.25, 0.53, 0.51), (0.08, 0.79, 0.84)]
TOKEN_PROBABILITIES = [0.5, 0.1, 0.02]
ACCURACY = np.trace(CONFUSION) / CONFUSION.sum()
SUREST_AFTER_TWO_SOFTMAXES = softmax([1, 0, 0, 0])[0]


def reported_loss(validation_and_test_losses):
    return min(validation_and_test_losses)[1]


def step_with_penalty(w, g, penalty, rate):
    return w - rate * (g + penalty * w)


def recall(matrix, k):
    return matrix[k][k] / sum(matrix[k])


def precision(matrix, k):
    return recall(np.transpose(matrix), k)


def confidence(logits, temperature):
    return softmax(np.array(logits) / temperature).max()


def perplexity(probabilities):
    return math.prod(probabilities) ** (-1 / len(probabilities))


def attention_output(products, d, values):
    return softmax(np.array(products) / math.sqrt(d)) @ values


def fourth_loss(x):
    """From zero weights, a step moves the logits by the error times the rate times |x|² + 1."""
    logits = np.zeros(3)
    for _ in range(3):
        logits -= 0.1 * (np.dot(x, x) + 1) * (softmax(logits) - [0, 1, 0])
    return -math.log(softmax(logits)[1])


NUMBER_ANSWERS = {
    "Three sets of examples": reported_loss([losses[1:] for losses in SAVED_MODELS]),
    "The penalty's gradient": step_with_penalty(3, 0.4, 0.2, 0.5),
    "Which mistakes does it make?": ACCURACY,
    "Recall: how many were found?": recall(CONFUSION, 2),
    "Precision: how many alarms are true?": precision(CONFUSION, 0),
    "A healthy run": math.log(10),
    "Can you trust the probability?": 810 * (1 - LAST_BIN_CONFIDENCE),
    "One number for the gaps": np.average([0.05, 0.3], weights=[80, 20]),
    "Mending it with a temperature": confidence([2, 1, 3], 2),
    "The next word is a class": LIKELIEST_TOKENS[0] / sum(LIKELIEST_TOKENS),
    "A language model's loss": perplexity(TOKEN_PROBABILITIES),
    "Attention is a softmax too": math.exp(BOY_SCORE) / 642,
    "Attention by hand": attention_output([4, 2], 4, [3, -1]),
    "Softmax in numpy": softmax([2, 1, 0])[0],
    "A training step in numpy": fourth_loss([1, 2]),
}
VARIANTS = {
    "Three sets of examples": [reported_loss([(0.44, 0.46), (0.37, 0.43), (0.39, 0.38)])],
    "The penalty's gradient": [step_with_penalty(-2, 0.6, 0.1, 0.5)],
    "Which mistakes does it make?": [(40 + 45) / 100],
    "Recall: how many were found?": [recall([[70, 10], [8, 12]], 1)],
    "Precision: how many alarms are true?": [precision([[60, 18], [10, 12]], 1)],
    "A healthy run": [math.log(26)],
    "Can you trust the probability?": [400 * (1 - 0.85)],
    "One number for the gaps": [np.average([0.04, 0.2], weights=[150, 50])],
    "Mending it with a temperature": [confidence([6, 0, 3], 3)],
    "The next word is a class": [0.5 / (0.5 + 0.3)],
    "A language model's loss": [perplexity([0.4, 0.1])],
    "Attention is a softmax too": [softmax([0, 2, 0])[1]],
    "Attention by hand": [attention_output([6, 0], 9, [1, 5])],
    "Softmax in numpy": [softmax([3, 1, 0])[0]],
    "A training step in numpy": [fourth_loss([3, 1])],
}
_OTHER_NUMBERS = {
    "Three sets of examples": np.ravel(SAVED_MODELS),
    "The penalty's gradient": [0.4, 0.2, 0.5],
    "Right, but never sure": [SUREST_AFTER_TWO_SOFTMAXES, -math.log(SUREST_AFTER_TWO_SOFTMAXES)],
    "Wild even with a tiny rate": [0.0001],
    "Can you trust the probability?": [LAST_BIN_CONFIDENCE, 1 - LAST_BIN_CONFIDENCE],
    "One number for the gaps": [0.05, 0.3, 80 / 100, 20 / 100],
    "Mending it with a temperature": [confidence([2, 1, 3], 1), 1 / 2, 3 / 2],
    "Sure of a scribble": [1 / 10],
    "The next word is a class": [LIKELIEST_TOKENS[0], sum(LIKELIEST_TOKENS)],
    "A language model's loss": [*TOKEN_PROBABILITIES, *-np.log(TOKEN_PROBABILITIES)],
    "Attention is a softmax too": [BOY_SCORE],
    "Attention by hand": softmax([2, 1]),
    "Softmax in numpy": [0.1, 0.5, *softmax([2, 1, 0.1, 0.5])],
    "A training step in numpy": [0.1, math.log(3), -math.log(softmax([-0.2, 0.4, -0.2])[1])],
}
WRITTEN_OUT = _OTHER_NUMBERS | {
    title: [answer, *_OTHER_NUMBERS.get(title, [])] for title, answer in NUMBER_ANSWERS.items()
}
CHECKED_ELSEWHERE = {"The penalty's gradient"}
SOLUTIONS = {title: typing(answer) for title, answer in NUMBER_ANSWERS.items()} | {
    "Learning too well": picking("No, it may even rise"),
    "The loss does not move": picking("Zero starting weights"),
    "The boundary does not bend": picking("No activation"),
    "The loss zigzags": picking("Too high a rate"),
    "Right, but never sure": picking("Softmax applied twice"),
    "Wild even with a tiny rate": picking("Unscaled features"),
    "Sure of a scribble": picking("It only ever saw digits"),
}
