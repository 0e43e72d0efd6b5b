"""Toy data. Each generator places one point for every label that it is given."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats, Indices

# The checkerboard has a cell for each of these, and no more.
MAX_TOY_CLASSES = 10


def spiral(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    radius = rng.uniform(0.15, 1, len(labels))
    return _polar(radius, 2 * np.pi * labels / classes + 5 * radius + rng.normal(0, noise, len(labels)))


def blobs(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    centres = _polar(np.full(len(labels), 0.65), np.pi / 2 + 2 * np.pi * labels / classes)
    return centres + rng.normal(0, noise, centres.shape)


def rings(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    radius = 0.2 + 0.8 * labels / (classes - 1) + rng.normal(0, noise, len(labels))
    return _polar(radius, rng.uniform(0, 2 * np.pi, len(labels)))


def moons(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    """A chain of half circles that face up and down in turn, each hooked into the last."""
    angle = rng.uniform(0, np.pi, len(labels))
    facing = 1 - 2 * (labels % 2)
    centres = 1.0 * labels + 0.3 * (labels // 2 + np.maximum(labels - 1, 0) // 2)
    points = np.column_stack([centres - centres.max() / 2 + np.cos(angle), facing * (np.sin(angle) - 0.25)])
    return np.asarray(points + rng.normal(0, noise, points.shape)) / (1 + float(centres.max()) / 2)


def xor(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    """Each class owns two opposite sectors of a square: with two classes, opposite quadrants."""
    sector = labels + classes * rng.integers(0, 2, len(labels))
    angle = np.pi * (sector + rng.uniform(0.04, 0.96, len(labels))) / classes
    edge = 1 / np.maximum(np.abs(np.cos(angle)), np.abs(np.sin(angle)))
    points = _polar(edge * np.sqrt(rng.uniform(0.02, 1, len(labels))), angle)
    return points + rng.normal(0, noise, points.shape)


def checkerboard(labels: Indices, classes: int, noise: float, rng: Generator) -> Floats:
    side = 4
    cells = np.indices((side, side)).reshape(2, -1).T
    # Each row starts further along the classes, so that neighbours differ and every class has a cell.
    owners = (cells[:, 0] + math.ceil(classes / 3) * cells[:, 1]) % classes
    corners = np.empty((len(labels), 2))
    for label in range(classes):
        corners[labels == label] = rng.choice(cells[owners == label], np.count_nonzero(labels == label))
    points = (corners + rng.uniform(0.04, 0.96, corners.shape)) * 2 / side - 1
    return points + rng.normal(0, noise, points.shape)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


@dataclass(frozen=True)
class Toy:
    """A generator and its defaults."""

    place: Callable[[Indices, int, float, Generator], Floats]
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
