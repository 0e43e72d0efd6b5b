"""A prediction as a point among corners: the nearer a corner, the more probability that corner has."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import at_temperature, softmax
from explorer.messages import InputError, Message
from explorer.notation.prediction import probability_texts
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, as_tuple
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.readings import prediction_of
from explorer.topics.softmax.state import HARDMAX, SOFTMAX, SOFTMAX_OPTIONS, SoftmaxOptions
from explorer.topics.states import States
from explorer.values import replace

# A drag stops this short of an edge, where a logit would be −∞.
_LEAST_SHARE = 0.002


@dataclass(frozen=True)
class Corner:
    name: Text
    # None for a corner that holds several classes.
    mark: int | None
    text: str
    is_true: bool


@dataclass(frozen=True)
class Triangle:
    """With two corners it is a line."""

    corners: tuple[Corner, ...]
    # Empty while they are covered.
    shares: tuple[float, ...]
    # The shares along the way: as the temperature falls from ∞ to 0, or step by step.
    path: tuple[tuple[float, ...], ...]
    # Where several classes share a corner, the nearest corner need not hold the winner.
    has_regions: bool

    def numbers(self) -> Numbers:
        return [[Message("Corner"), SOFTMAX.label], *([corner.name, corner.text] for corner in self.corners)]


def rival_of(logits: Logits, options: SoftmaxOptions) -> int:
    others = [k for k in range(len(logits.names)) if k != logits.followed]
    return (
        options.rival
        if options.rival is not None and options.rival in others
        else max(others, key=logits.z.item)
    )


def _groups(logits: Logits, options: SoftmaxOptions) -> list[list[int]]:
    everyone = range(len(logits.names))
    if len(everyone) <= 3:
        return [[k] for k in everyone]
    pair = logits.followed, rival_of(logits, options)
    return [[pair[0]], [pair[1]], [k for k in everyone if k not in pair]]


def read_triangle(
    logits: Logits, options: SoftmaxOptions, cover: Cover, route: Floats | None = None
) -> Triangle:
    """Its path is that of temperature, unless a `route` of logits is given."""
    groups, classes = _groups(logits, options), logits.classes()
    log_a = prediction_of(logits, options.temperature).log_a
    logs = np.array([np.logaddexp.reduce(log_a[group]) for group in groups])
    corners = tuple(
        Corner(
            classes.short_name(group[0]) if len(group) == 1 else Message("all the rest"),
            classes.marks[group[0]] if len(group) == 1 else None,
            cover.text(SOFTMAX, text),
            group == [classes.target],
        )
        for group, text in zip(groups, probability_texts(logs), strict=True)
    )
    has_regions = len(classes) <= 3 and not cover.hides(HARDMAX)
    if cover.hides(SOFTMAX):
        return Triangle(corners, (), (), has_regions)
    a = _cooling(logits.z) if route is None else softmax(route)
    path = np.column_stack([a[:, group].sum(axis=1) for group in groups])
    return Triangle(corners, as_tuple(np.exp(logs)), tuple(map(tuple, path.tolist())), has_regions)


def loss_levels() -> list[float]:
    """The true class's probability at every further quarter of loss, and 0."""
    return [*(math.exp(-level / 4) for level in range(13)), 0]


def _cooling(z: Floats) -> Floats:
    """The probabilities as the temperature falls from very hot to 0, with a row for each temperature."""
    gaps = z.max() - z[np.isfinite(z)]
    if not gaps.any():
        return softmax(z)[None]
    hot = gaps.max() * 1000
    cold = max(gaps[gaps > 0].min() / 20, gaps.max() * 1e-9, 1e-300)
    temperatures = np.geomspace(hot, cold, 90)
    cooling = at_temperature(z, 1) / temperatures[:, None]
    return softmax(np.vstack([cooling, at_temperature(z, 0)]))


def moved_to(states: States, shares: Sequence[float], T: float) -> States:
    """Logits that give each corner its share. Within a corner, the classes keep their proportions."""
    logits, options = states[LOGITS], states[SOFTMAX_OPTIONS]
    z = logits.z.copy()
    if T == 0:
        raise InputError("At temperature 0 the prediction sits in a corner. Raise the temperature to move it")
    level = _pooled(z, T) if abs(z.max()) < 1e6 else 0.0
    for group, share in zip(_groups(logits, options), shares, strict=True):
        gaps = z[group] - z[group].max() if np.isfinite(z[group]).any() else np.zeros(len(group))
        z[group] = gaps - _pooled(gaps, T) + level + T * math.log(max(share, _LEAST_SHARE))
    decimals = 2 - min(math.floor(math.log10(T)), 0)
    moved = logits.with_values(
        [round(max(each, -1e300), decimals) if each > -math.inf else each for each in z.tolist()]
    )
    # Or else the corners could change hands in the middle of a drag.
    return states.having(LOGITS, moved).having(
        SOFTMAX_OPTIONS, replace(options, rival=rival_of(logits, options))
    )


def _pooled(z: Floats, T: float) -> float:
    """The one logit that weighs as much as all of these."""
    return float(z.max() + T * np.logaddexp.reduce(at_temperature(z, T)))
