"""Activation functions h = f(s), each with its derivative f′(s). They act on each number separately.

Each derivative is written in terms of the activation h, which the forward pass has already computed.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.arrays import Flags, Floats


def relu(s: Floats) -> Floats:
    """The rectified linear unit, h = max(s, 0)."""
    return np.maximum(s, 0)


def relu_derivative(h: Floats) -> Flags:
    """f′(s) is 1 where the unit is active and 0 elsewhere. As a mask, it multiplies like those numbers."""
    return h > 0


def tanh(s: Floats) -> Floats:
    """The hyperbolic tangent, h = (e^s − e^−s) / (e^s + e^−s), which lies between −1 and 1."""
    return np.tanh(s)


def tanh_derivative(h: Floats) -> Floats:
    """f′(s) = 1 − h²"""
    return 1 - h**2


def sigmoid(s: Floats) -> Floats:
    """The sigmoid, h = 1 / (1 + e^−s), which lies between 0 and 1."""
    # This form has the same value, and cannot overflow.
    h: Floats = (1 + np.tanh(s / 2)) / 2
    return h


def sigmoid_derivative(h: Floats) -> Floats:
    """f′(s) = h(1 − h)"""
    return h * (1 - h)


def identity(s: Floats) -> Floats:
    """No activation, h = s. With it, any number of layers is still a linear model."""
    return s


def identity_derivative(h: Floats) -> Floats:
    """f′(s) = 1"""
    return np.ones_like(h)


class Activation(NamedTuple):
    """An activation function, with what training needs to know about it."""

    function: Callable[[Floats], Floats]
    # The derivative f′(s), as a function of h.
    derivative: Callable[[Floats], Floats | Flags]
    # A layer with n inputs starts with weights of standard deviation gain / √n, so that the activations
    # neither fade nor blow up from layer to layer.
    gain: float


ACTIVATIONS = {
    "relu": Activation(relu, relu_derivative, gain=2**0.5),
    "tanh": Activation(tanh, tanh_derivative, gain=1.4),
    "sigmoid": Activation(sigmoid, sigmoid_derivative, gain=4.0),
    "none": Activation(identity, identity_derivative, gain=0.5),
}
