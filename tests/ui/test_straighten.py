"""Leaving out the corners of a line that are too slight to see."""

import numpy as np
from scipy.spatial import cKDTree

from explorer.ui.charts.straighten import visible_corners

GAP = [[np.nan, np.nan]]


def straightened(pixels):
    return pixels[visible_corners(pixels)]


def test_straightening_keeps_corners_ends_and_gaps():
    there, back = np.linspace([0, 0], [300, 100], 201), np.linspace([300, 100], [150, 50], 101)
    kept = straightened(np.vstack([there, back[1:], GAP, there + 7]))
    assert len(kept) < 60
    assert np.isnan(kept).all(axis=1).sum() == 1
    assert {(0, 0), (300, 100), (150, 50), (7, 7), (307, 107)} <= set(map(tuple, kept))


def test_straightening_moves_a_curve_by_less_than_half_a_pixel():
    angle = np.linspace(0, 12, 2000)
    spiral = 20 * angle[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    kept = straightened(spiral)
    drawn = np.linspace(kept[:-1], kept[1:], 200).reshape(-1, 2)
    assert cKDTree(drawn).query(spiral)[0].max() < 0.5
