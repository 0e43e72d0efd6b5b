"""The Weights page: what a linear model's weights are, and how gradient descent changes them."""
