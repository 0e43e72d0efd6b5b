"""Toy data sets in the plane.

Each generator takes the labels, of shape (m,), and places a point for every one, giving the shape (m, 2).
The points lie roughly between -1 and 1, and `noise` is the standard deviation of their scatter.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Indices

# The checkerboard has a cell for each of so many classes, and no more.
MAX_TOY_CLASSES = 10
_FULL_TURN = 2 * np.pi
# Points fill this part of their sector or cell, which leaves a narrow gap between neighbouring classes.
_INSIDE = (0.04, 0.96)


def spiral(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """An arm for each class, winding outwards from near the centre."""
    inner_radius = 0.15
    radians_per_unit = 5
    radius = rng.uniform(inner_radius, 1, len(labels))
    arm_angle = _FULL_TURN * labels / classes
    angle = arm_angle + radians_per_unit * radius + rng.normal(0, noise, len(labels))
    return _from_polar(radius, angle)


def blobs(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """A round cloud for each class. The clouds' centres lie on a circle, with the first at the top."""
    circle_radius = 0.65
    angle = np.pi / 2 + _FULL_TURN * labels / classes
    centres = _from_polar(np.full(len(labels), circle_radius), angle)
    return _scattered(centres, noise, rng)


def rings(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """A circle for each class, one inside the next."""
    inner_radius = 0.2
    ring_radius = inner_radius + (1 - inner_radius) * labels / (classes - 1)
    radius = ring_radius + rng.normal(0, noise, len(labels))
    angle = rng.uniform(0, _FULL_TURN, len(labels))
    return _from_polar(radius, angle)


def moons(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """A chain of half circles that face up and down in turn, each hooked into the last."""
    extra_gap = 0.3
    overlap = 0.25
    angle = rng.uniform(0, np.pi, len(labels))
    facing = np.where(labels % 2 == 0, 1, -1)
    # The first two centres are 1 apart. Later ones leave a gap, so that moons facing one way do not touch.
    gaps_before = np.maximum(labels - 1, 0)
    centres = labels + extra_gap * gaps_before
    middle = float(centres.max()) / 2
    x = centres - middle + np.cos(angle)
    y = facing * (np.sin(angle) - overlap)
    half_width = 1 + middle
    return _scattered(np.column_stack([x, y]), noise, rng) / half_width


def xor(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """Two opposite sectors of a square for each class. With two classes, those are opposite quadrants."""
    empty_share_at_centre = 0.02
    half_of_square = rng.integers(0, 2, len(labels))
    sector = labels + classes * half_of_square
    angle = np.pi * (sector + rng.uniform(*_INSIDE, len(labels))) / classes
    distance_to_edge = 1 / np.maximum(np.abs(np.cos(angle)), np.abs(np.sin(angle)))
    # The square root spreads the points evenly by area, where they would otherwise crowd the centre.
    radius = distance_to_edge * np.sqrt(rng.uniform(empty_share_at_centre, 1, len(labels)))
    return _scattered(_from_polar(radius, angle), noise, rng)


def checkerboard(labels: Indices, classes: int, noise: float, rng: "np.random.Generator") -> Floats:
    """A board of 4 × 4 cells, each of which belongs to one class."""
    side = 4
    cells = np.indices((side, side)).reshape(2, -1).T
    column, row = cells.T
    # Each row starts further along the classes, so that neighbours differ and every class has a cell.
    shift_per_row = math.ceil(classes / 3)
    owners = (column + shift_per_row * row) % classes
    corners = np.empty((len(labels), 2))
    for label in range(classes):
        is_in_class = labels == label
        corners[is_in_class] = rng.choice(cells[owners == label], np.count_nonzero(is_in_class))
    on_board = corners + rng.uniform(*_INSIDE, corners.shape)
    return _scattered(on_board * 2 / side - 1, noise, rng)


def _from_polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scattered(points: Floats, noise: float, rng: "np.random.Generator") -> Floats:
    return points + rng.normal(0, noise, points.shape)


@dataclass(frozen=True)
class Toy:
    """A toy data set: its generator, and its default numbers of classes and points and amount of noise."""

    place: Callable[[Indices, int, float, "np.random.Generator"], Floats]
    classes: int
    points: int
    noise: float


TOYS = {
    "spiral": Toy(spiral, classes=3, points=300, noise=0.12),
    "blobs": Toy(blobs, classes=3, points=300, noise=0.18),
    "rings": Toy(rings, classes=3, points=300, noise=0.05),
    "moons": Toy(moons, classes=2, points=300, noise=0.1),
    "xor": Toy(xor, classes=2, points=300, noise=0.02),
    "checkerboard": Toy(checkerboard, classes=2, points=1000, noise=0.0),
}
