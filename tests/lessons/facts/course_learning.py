"""Facts of the course's chapters on linear models, training and hidden layers."""

from tests.lessons.facts.solving import typing
from tests.lessons.facts.values import on_a_boundary

WRITTEN_OUT = {
    "How the hidden weights learn": [0.3, 0.2, 2 * 0.3 - 0.2],
    "Where logits come from": [2.5, 2 * 1 - 1 * 3 + 2.5],
}
DERIVATIONS = {"Why the boundaries are straight": on_a_boundary}
SOLUTIONS = {
    "Where logits come from": typing(2 * 1 - 1 * 3 + 2.5),
    "Training": lambda user: user.train(20),
    "A hidden layer bends them": lambda user: user.train(1000),
    "How the hidden weights learn": typing(2 * 0.3 - 0.2),
}
VARIANTS = {
    "Where logits come from": [2 * 1.5 - 4 - 1.5],
    "How the hidden weights learn": [3 * 0.1 - 2 * 0.5],
}
