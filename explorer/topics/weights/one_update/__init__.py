"""The One update view: a single step of gradient descent, small enough to check by hand."""
