"""What the course claims in its chapters on softmax, the loss and its gradient."""

import math

import pytest
from scipy.special import expit, softmax

from explorer.topics.cover import Cover
from explorer.topics.loss.likelihood import Animals, read_likelihood
from tests.lessons.facts.course_softmax import A, Z, loss
from tests.lessons.reading import titled

# What each mistake that a question expects would really give.
MISTAKES = {
    "With only two classes": [1 / (1 + 0), 0],
    "Recap: softmax": [3 / Z.sum(), math.exp(3), expit(3)],
    "From a probability back to the gap": [0.9 / 0.1, math.log(0.9), math.log10(0.9 / 0.1)],
    "Recap: how softmax behaves": [A[2], softmax(Z * 2)[2], A[2] / 2],
    "Recap: the loss": [loss(Z, 2), -loss(Z, 0), -math.log10(A[0]), A[0]],
    "Why PyTorch's loss takes logits": [-loss([0, -1000], 1), math.log(1), 1000 + 1],
    "Recap: the loss in practice": [loss([0, 0, -1], 0), -loss([0, 0, -1], 2), 1 + math.log(math.exp(-1))],
    "Derivatives multiply along a route": [1 - A[2], A[2] * (1 - A[2]) - 1 / A[2]],
    "Reading the Jacobian": [0.5 * (0 - 0.5)],
    "Recap: the gradient": [2 / 4 - 1, 1 / 4 - 1, 2 / 2],
}


@pytest.mark.parametrize("title", MISTAKES)
def test_an_expected_wrong_answer_is_what_its_mistake_gives(title):
    expected = [wrong.value for wrong in titled("course", title).script.exercise.wrong_answers]
    assert expected == pytest.approx(MISTAKES[title], abs=1e-3)


def test_the_best_likelihood_can_be_told_from_its_neighbours():
    shown = {
        p: float(read_likelihood(Animals(probability=p), Cover()).likelihood_text)
        for p in (0.6, 0.69, 0.7, 0.71, 0.8)
    }
    assert shown == pytest.approx({p: p**7 * (1 - p) ** 3 for p in shown}, abs=5e-7)
    assert shown.pop(0.7) > max(shown.values())
