"""Softmax, its losses and their derivatives, as pure functions. They do not check their arguments."""
