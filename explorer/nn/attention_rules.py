"""Attention with its softmax replaced, to see what the softmax is for.

A rule says how every head turns its scores into weights. The model was trained with the first.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import hardmax, softmax
from explorer.nn.transformer import Transformer, read

# "unscaled" is the softmax of scores that have not been divided by √(head size).
Rule = Literal["softmax", "hardmax", "equal", "unscaled"]
RULES: tuple[Rule, ...] = ("softmax", "hardmax", "equal", "unscaled")


def attention_weights(z: Floats, rule: Rule, axis: int = -1) -> Floats:
    """The weights for the scores z, which sum to 1 along `axis`. A score of −∞ always has the weight 0."""
    if rule == "hardmax":
        return hardmax(z, axis).astype(z.dtype)
    if rule == "equal":
        is_visible = np.isfinite(z).astype(z.dtype)
        return np.asarray(is_visible / is_visible.sum(axis, keepdims=True))
    return softmax(z, axis)


def read_with_rule(model: Transformer, tokens: Sequence[int], rule: Rule) -> tuple[Floats, Floats]:
    """The forward pass with a rule in every head. Returns the last hidden values and all the scores.

    The scores have a row for each head of each block in turn. A row holds the first token's one score, then
    the second token's two, and so on. The scores of later tokens are all −∞, and are left out.
    """
    looking, looked_at = np.tril_indices(len(tokens))
    scores = []

    def weigh(z: Floats) -> Floats:
        if rule == "unscaled":
            z = z * model.head_size**0.5
        scores.append(z[..., looked_at, looking].reshape(model.heads, -1))
        return attention_weights(z, rule, axis=-2)

    h, _ = read(model, tokens, weigh=weigh)
    return h, np.concatenate(scores)


def score_matrix(scores: Floats, token_count: int) -> Floats:
    """One head's row of scores as a square matrix, with a row for each token that looks."""
    z = np.full((token_count, token_count), -np.inf)
    z[np.tril_indices(token_count)] = scores
    return z
