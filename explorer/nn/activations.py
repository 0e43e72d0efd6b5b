"""Activation functions h = f(s), each with its slope. A slope is written in terms of h, which is at hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.arrays import Flags, Floats


def relu(s: Floats) -> Floats:
    return np.maximum(s, 0)


def relu_slope(h: Floats) -> Flags:
    return h > 0


def tanh(s: Floats) -> Floats:
    return np.tanh(s)


def tanh_slope(h: Floats) -> Floats:
    return 1 - h**2


def sigmoid(s: Floats) -> Floats:
    # The same as 1 / (1 + e^−s), but it cannot overflow.
    h: Floats = (1 + np.tanh(s / 2)) / 2
    return h


def sigmoid_slope(h: Floats) -> Floats:
    return h * (1 - h)


def identity(s: Floats) -> Floats:
    return s


def identity_slope(h: Floats) -> Floats:
    return np.ones_like(h)


class Activation(NamedTuple):
    function: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats | Flags]
    # The spread of first weights, times √inputs, that keeps signals the same size from layer to layer.
    gain: float


ACTIVATIONS = {
    "relu": Activation(relu, relu_slope, gain=2**0.5),
    "tanh": Activation(tanh, tanh_slope, gain=1.4),
    "sigmoid": Activation(sigmoid, sigmoid_slope, gain=4.0),
    "none": Activation(identity, identity_slope, gain=0.5),
}
