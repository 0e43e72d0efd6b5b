"""Calibration: whether a model that is 90% sure is right 9 times in 10, and the temperature that makes it so.

A prediction's *confidence* is its largest probability. The functions take `shifted` logits, z − max z, with
the shape (K, m): a column for each example. Subtracting the maximum once serves for every temperature.
"""

import math
from typing import NamedTuple

import numpy as np

from explorer.arrays import Flags, Floats, Indices

BIN_COUNT = 10
# Bin b holds the confidences above BIN_EDGES[b], up to and including BIN_EDGES[b + 1].
BIN_EDGES = np.arange(BIN_COUNT + 1) / BIN_COUNT
# Confidences are rounded to this many decimals. Otherwise a probability of 0.7, which has been through a
# logarithm and an exponential, could come back as 0.7000000000000001 and fall into the next bin.
_DECIMALS = 12
# The search for the best temperature ends when it is known to within this factor.
_PRECISION = 1 + 1e-7
# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z_95 = 1.959963984540054


def _exponentials(shifted: Floats, T: float) -> Floats:
    scaled: Floats = shifted / T
    return np.exp(scaled, out=scaled)


def confidences(shifted: Floats, T: float) -> Floats:
    """Each example's largest probability. Its shifted logit is 0, so its exponential is 1."""
    largest: Floats = 1 / _exponentials(shifted, T).sum(axis=0)
    return largest.round(_DECIMALS)


def mean_loss(shifted: Floats, of_true_class: Floats, T: float) -> float:
    """The mean cross-entropy at temperature T. `of_true_class` has each example's true shifted logit."""
    losses = np.log(_exponentials(shifted, T).sum(axis=0)) - of_true_class / T
    return float(losses.mean())


def loss_falls_with_temperature(shifted: Floats, of_true_class: Floats, T: float) -> bool:
    """Whether ∂L/∂T < 0. That derivative is the mean of (z_true − Σₖ aₖzₖ) / T²."""
    exponentials = _exponentials(shifted, T)
    expected_logit = np.einsum("km,km->m", exponentials, shifted) / exponentials.sum(axis=0)
    return bool((of_true_class - expected_logit).mean() < 0)


def best_temperature(shifted: Floats, of_true_class: Floats, low: float, high: float) -> float:
    """The temperature from `low` to `high` with the lowest mean loss.

    The loss is convex in 1/T, so it has one valley, and halving the range finds the bottom.
    """
    if not loss_falls_with_temperature(shifted, of_true_class, low):
        return low
    if loss_falls_with_temperature(shifted, of_true_class, high):
        return high
    while high / low > _PRECISION:
        middle = math.sqrt(low * high)
        if loss_falls_with_temperature(shifted, of_true_class, middle):
            low = middle
        else:
            high = middle
    return math.sqrt(low * high)


class Bins(NamedTuple):
    """Predictions grouped by confidence: each bin's count, how many are right, and its sum of confidences."""

    counts: Indices
    right: Indices
    confidence_sums: Floats

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / self.counts.sum())

    @property
    def mean_confidence(self) -> float:
        return float(self.confidence_sums.sum() / self.counts.sum())

    @property
    def expected_calibration_error(self) -> float:
        """ECE = Σ (count / m) · |accuracy − mean confidence|, over the bins. The counts cancel."""
        return float(np.abs(self.right - self.confidence_sums).sum() / self.counts.sum())


def bin_indices(confidence: Floats) -> Indices:
    """The bin that each confidence falls into."""
    return np.searchsorted(BIN_EDGES[1:-1], confidence)


def group_into_bins(confidence: Floats, is_right: Flags) -> Bins:
    indices = bin_indices(confidence)
    return Bins(
        counts=np.bincount(indices, minlength=BIN_COUNT),
        right=np.bincount(indices[is_right], minlength=BIN_COUNT),
        confidence_sums=np.bincount(indices, confidence, minlength=BIN_COUNT).astype(float),
    )


def count_at_least(confidence: Floats, thresholds: Floats) -> Indices:
    """How many of the confidences reach each threshold."""
    return len(confidence) - np.searchsorted(np.sort(confidence), thresholds)


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for an accuracy, of which `right` out of `count` is only a sample."""
    centre = (right + _Z_95**2 / 2) / (count + _Z_95**2)
    reach = _Z_95 * math.sqrt(right * (count - right) / count + _Z_95**2 / 4) / (count + _Z_95**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)
