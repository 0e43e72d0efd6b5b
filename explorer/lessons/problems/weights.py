"""Problems about weights: the forward pass, the gradient, an update, and the backward pass."""

import numpy as np

from explorer.lessons.problems.problem import Problem, exact, listed, operand, products, slips

# The numbers are drawn from these few, so that a problem can be worked by hand.
_FEATURE_CHOICES = (-2, -1, 1, 2, 3, 4)
_WEIGHT_CHOICES = (-2, -1.5, -1, -0.5, 0.5, 1.5, 2, 3)
_FEATURES = 3


def about_a_logit(rng: "np.random.Generator") -> Problem:
    """A problem that gives features, weights and a bias, and asks for the logit."""
    features = rng.choice(_FEATURE_CHOICES, _FEATURES).tolist()
    *weights, bias = rng.choice(_WEIGHT_CHOICES, _FEATURES + 1, replace=False).tolist()
    logit = float(np.dot(weights, features) + bias)
    blanks = {
        "features": listed(features),
        "weights": listed(weights),
        "bias": exact(bias),
        "logit": f"{products(weights, features)} + {operand(bias)} = {exact(logit)}",
    }
    return Problem(blanks, answer=logit, wrong_answers=slips({"no-bias": logit - bias}))
