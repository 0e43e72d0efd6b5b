"""Softmax, its losses and their derivatives, as pure functions. Internal."""
