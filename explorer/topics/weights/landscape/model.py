"""A model with only two parameters, a = σ(wx + b), and its cost on a hundred irises.

It tells virginica (y = 1) from versicolor (y = 0) by the length of the sepal. The two kinds overlap, so no
weight is perfect and the cost has a lowest point. A point θ of the landscape is the pair (w, b).
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.data.builtin import real_set
from explorer.maths.softmax import log_sigmoid, sigmoid
from explorer.messages import Message
from explorer.values import Record

SPECIES = (Message("versicolor"), Message("virginica"))
FLOWER_COUNT = 100
# Newton's method doubles its correct digits at each step, so these are plenty.
_NEWTON_STEPS = 8
# The contours lie at equal steps of ln(J − lowest J + floor), so that both the floor and the walls have some.
_CONTOUR_FLOOR = 0.01
_CONTOUR_SPACING = 0.6
_CONTOUR_COUNT = 13
# Each contour is found along this many rays from the minimum, which are sampled at these distances.
_RAYS = 120
_RAY_SAMPLES = (0.05, 500.0, 70)


@cache
def flowers() -> tuple[Floats, Floats]:
    """Each flower's sepal length in centimetres, and its target y."""
    iris = real_set("iris", ("sepal_length",))
    species = np.array(iris.class_names)[iris.labels]
    is_wanted = np.isin(species, SPECIES)
    is_virginica = species[is_wanted] == SPECIES[1]
    return iris.points[is_wanted, 0], is_virginica.astype(float)


class Feature(NamedTuple):
    """How a sepal's length becomes the input x, given by the mean and the standard deviation of x."""

    mean: float
    deviation: float

    def of(self, lengths: Floats) -> Floats:
        """The input x for each of these lengths in centimetres."""
        measured = in_centimetres()
        standardised = (lengths - measured.mean) / measured.deviation
        return self.mean + self.deviation * standardised

    def same_models(self, points: Floats) -> Floats:
        """The points (w, b) that predict from this feature what `points` do from the standardised one.

        So another feature has the same landscape, only sheared and stretched.
        """
        w = points[..., 0] / self.deviation
        b = points[..., 1] - w * self.mean
        return np.stack([w, b], axis=-1)


STANDARDISED = Feature(mean=0.0, deviation=1.0)


@cache
def in_centimetres() -> Feature:
    """The feature as it was measured."""
    lengths, _ = flowers()
    return Feature(float(lengths.mean()), float(lengths.std()))


class Examples(Record, frozen=True):
    """Some flowers, as the columns (x, 1) of the 2×m matrix `inputs`, so that z = θ·inputs = wx + b.

    One column may stand for several flowers of the same length. Its `y` is then their mean target.
    """

    inputs: Floats
    y: Floats
    # Each column's share of the flowers.
    shares: Floats

    def cost(self, points: Floats) -> Floats:
        """The mean cross-entropy J at each point, from shape (..., 2) to (...)."""
        z = points @ self.inputs
        # This is −y ln a − (1 − y) ln(1 − a), since ln(1 − a) = ln a − z.
        losses = (1 - self.y) * z - log_sigmoid(z)
        return np.asarray(losses @ self.shares)

    def gradient(self, point: Floats) -> Floats:
        """(∂J/∂w, ∂J/∂b) at one point: the means of (a − y)·x and of a − y."""
        error = sigmoid(point.dot(self.inputs)) - self.y
        gradient: Floats = self.inputs.dot(error * self.shares)
        return gradient

    def hessian(self, point: Floats) -> Floats:
        """The 2×2 matrix of the cost's second derivatives at one point."""
        a = sigmoid(point @ self.inputs)
        return (self.inputs * a * (1 - a) * self.shares) @ self.inputs.T


def as_inputs(x: Floats) -> Floats:
    """The columns (x, 1). The 1 is what the bias multiplies."""
    return np.array([x, np.ones_like(x)])


@lru_cache(maxsize=4)
def all_examples(feature: Feature) -> Examples:
    """All the flowers. They have only 28 different lengths, and a column for each makes the sums quicker."""
    lengths, mean_targets, shares = _by_length()
    return Examples(as_inputs(feature.of(lengths)), mean_targets, shares)


@cache
def _by_length() -> tuple[Floats, Floats, Floats]:
    lengths, y = flowers()
    distinct, groups, counts = np.unique(lengths, return_inverse=True, return_counts=True)
    return distinct, np.bincount(groups, weights=y) / counts, counts / len(y)


@lru_cache(maxsize=4)
def minimum(feature: Feature) -> Floats:
    """The point (w, b) with the lowest cost."""
    return feature.same_models(_standardised_minimum())


@cache
def lowest_cost() -> float:
    """The cost at the minimum, which is the same for every feature."""
    return float(all_examples(STANDARDISED).cost(_standardised_minimum()))


@cache
def _standardised_minimum() -> Floats:
    examples = all_examples(STANDARDISED)
    point: Floats = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        point -= np.linalg.solve(examples.hessian(point), examples.gradient(point))
    return point


@cache
def contour_costs() -> Floats:
    """The cost on each contour, from the innermost outwards."""
    steps = np.arange(1, _CONTOUR_COUNT + 1)
    rises: Floats = _CONTOUR_FLOOR * np.expm1(_CONTOUR_SPACING * steps)
    return lowest_cost() + rises


def contours(feature: Feature) -> Floats:
    """The closed lines of equal cost, from the innermost outwards, with shape (contours, corners, 2)."""
    return feature.same_models(_standardised_contours())


@cache
def _standardised_contours() -> Floats:
    """The cost is convex, so it rises along every ray from the minimum and meets each level just once."""
    centre = _standardised_minimum()
    examples = all_examples(STANDARDISED)
    distances = np.geomspace(*_RAY_SAMPLES)
    levels = np.log(contour_costs() - lowest_cost())
    corners = []
    for angle in np.linspace(0, 2 * np.pi, _RAYS, endpoint=False):
        direction = np.array([np.cos(angle), np.sin(angle)])
        rises = examples.cost(centre + np.outer(distances, direction)) - lowest_cost()
        # On logarithmic scales the rise is nearly a straight line, so interpolation is accurate.
        crossings = np.exp(np.interp(levels, np.log(rises), np.log(distances)))
        corners.append(centre + np.outer(crossings, direction))
    return np.stack(corners, axis=1)
