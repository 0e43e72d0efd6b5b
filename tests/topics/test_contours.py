"""The lines that are traced where grids of values are zero."""

import numpy as np
import pytest

from explorer.topics.training.contours import zero_lines

X, Y = np.meshgrid(np.linspace(0, 1, 41), np.linspace(0, 1, 31))


def segments(lines):
    pairs = np.stack([lines[:-1], lines[1:]], axis=1)
    return pairs[np.isfinite(pairs).all(axis=(1, 2))]


def length(lines):
    pairs = segments(lines)
    return np.linalg.norm(pairs[:, 1] - pairs[:, 0], axis=1).sum()


def test_a_circle_has_its_radius_and_its_length():
    lines = zero_lines((0.3 - np.hypot(X - 0.5, Y - 0.6))[None])
    assert np.hypot(*(segments(lines).reshape(-1, 2) - (0.5, 0.6)).T) == pytest.approx(0.3, abs=1e-3)
    assert length(lines) == pytest.approx(2 * np.pi * 0.3, rel=2e-3)


def test_no_line_leads_from_one_grid_of_a_stack_into_the_next():
    # Each is positive along an edge that it shares with a neighbour, or is not positive anywhere.
    grids = np.array([Y - 0.75, 0.25 - Y, X - 2, X - 0.41, Y + 1, 0.55 - Y])
    lines = zero_lines(grids)
    assert length(lines) == pytest.approx(4)
    x, y = segments(lines).reshape(-1, 2).T
    assert (np.isclose(x, 0.41) | np.isclose(y[:, None], [0.75, 0.25, 0.55]).any(axis=1)).all()


def test_a_grid_that_never_crosses_zero_has_no_line():
    assert len(zero_lines(np.array([X + 1]))) == len(zero_lines(np.array([X - 2]))) == 0
