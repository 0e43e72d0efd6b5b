"""The Attention view: one token's scores and weights, beside the whole matrix."""
