"""Softmax, its losses and their derivatives, as pure functions. They do not check their arguments.

The letters are the textbook's: logits z, probabilities a, the target y, the loss L, and K classes.
A shape such as (..., K) means any number of leading axes, with the classes on the last one.
Start with `softmax.py`, and then read `losses.py`.
"""
