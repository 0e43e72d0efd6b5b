"""Random values for the letters of a derivation. Slopes are measured, not worked out."""

import numpy as np
from scipy.special import softmax


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def many_classes(rng, count=4):
    z, (t, j, k) = rng.normal(0, 1.5, count), rng.integers(count, size=3)
    a, eye = softmax(z), np.eye(count)
    return {
        **{"z": z, "a": a, "y": eye[t], "t": t, "j": j, "k": k, "c": rng.normal(0, 3), "D": eye},
        "L": -np.log(a[t]),
        "G": np.array([slope(lambda h, e=e: -np.log(softmax(z + h * e)[t]), 0) for e in eye]),
        "A": np.array([slope(lambda h, e=e: -np.log((a + h * e)[t]), 0) for e in eye]),
        "J": np.array([slope(lambda h, e=e: softmax(z + h * e), 0) for e in eye]).T,
    }


def one_output(rng, output, loss):
    z, y = rng.normal(0, 2), rng.integers(2)
    return {
        "z": z,
        "y": y,
        "a": output(z),
        "L": loss(output(z), y),
        "G": slope(lambda z: loss(output(z), y), z),
    }


def on_a_boundary(rng):
    w, b, x = rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2)
    b[1] += (w[0] - w[1]) @ x + b[0] - b[1]
    return {"u": w[0], "v": w[1], "w": w, "b": b, "x": x, "z": w @ x + b, "a": softmax(w @ x + b)}
