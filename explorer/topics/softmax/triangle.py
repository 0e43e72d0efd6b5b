"""The reading of a prediction as a point in a triangle. The nearer a corner, the likelier its class."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.limits import MAX_LOGIT
from explorer.maths.softmax import at_temperature, softmax
from explorer.messages import InputError, Message
from explorer.notation.prediction import probability_texts
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, as_tuple
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.readings import prediction_of
from explorer.topics.softmax.state import HARDMAX, SOFTMAX, SOFTMAX_OPTIONS, SoftmaxOptions
from explorer.topics.states import States
from explorer.values import Record, replace

# A drag stops this short of an edge, where a logit would be −∞.
_LEAST_SHARE = 0.002
# A drag keeps the logits' general level, unless that is so far from 0 that their gaps would lose digits.
_HIGHEST_KEPT_LEVEL = 1e6
_TEMPERATURES_ON_PATH = 90
CORNERS = 3


class Corner(Record, frozen=True):
    """A corner of the triangle.

    It stands for one class, or for all those that have no corner of their own.
    """

    name: Text
    # The class's colour and marker. It is None for a corner that holds several classes.
    mark: int | None
    # The corner's probability.
    text: str
    is_true: bool


class Triangle(Record, frozen=True):
    """A prediction as a point between three corners. With two classes, the triangle is only a line."""

    corners: tuple[Corner, ...]
    # Each corner's probability. It is empty while they are covered.
    shares: tuple[float, ...]
    # The shares at each point of a path: as the temperature falls from ∞ to 0, or as descent takes its steps.
    path: tuple[tuple[float, ...], ...]
    # Whether to colour where each class wins. If classes share a corner, the nearest one need not hold the
    # winner.
    has_regions: bool

    def numbers(self) -> Numbers:
        rows = [[corner.name, corner.text] for corner in self.corners]
        return [[Message("Corner"), SOFTMAX.label], *rows]


def rival_of(logits: Logits, options: SoftmaxOptions) -> int:
    """The class in the second corner: the chosen one, or else the wrong class with the largest logit."""
    others = [k for k in range(len(logits.names)) if k != logits.followed]
    if options.rival is not None and options.rival in others:
        return options.rival
    return max(others, key=logits.z.item)


def _groups(logits: Logits, options: SoftmaxOptions) -> list[list[int]]:
    """The classes in each corner. With more than three, they are the true class, its rival and the rest."""
    indices = range(len(logits.names))
    if len(indices) <= CORNERS:
        return [[k] for k in indices]
    rival = rival_of(logits, options)
    rest = [k for k in indices if k not in (logits.followed, rival)]
    return [[logits.followed], [rival], rest]


def _corner(classes: Classes, group: list[int], text: str) -> Corner:
    if len(group) > 1:
        return Corner(Message("all the rest"), mark=None, text=text, is_true=False)
    index = group[0]
    return Corner(classes.short_name(index), classes.marks[index], text, is_true=index == classes.target)


def read_triangle(
    logits: Logits, options: SoftmaxOptions, cover: Cover, route: Floats | None = None
) -> Triangle:
    """The triangle for these logits.

    Its path follows the temperature, or a `route` with logits in each row.
    """
    groups = _groups(logits, options)
    classes = logits.classes()
    log_a = prediction_of(logits, options.temperature).log_a
    log_shares = np.array([np.logaddexp.reduce(log_a[group]) for group in groups])
    corners = tuple(
        _corner(classes, group, cover.text(SOFTMAX, text))
        for group, text in zip(groups, probability_texts(log_shares), strict=True)
    )
    has_regions = len(classes) <= CORNERS and not cover.hides(HARDMAX)
    if cover.hides(SOFTMAX):
        return Triangle(corners, shares=(), path=(), has_regions=has_regions)
    a = _cooling(logits.z) if route is None else softmax(route)
    shares_on_path = np.column_stack([a[:, group].sum(axis=1) for group in groups])
    path = tuple(map(tuple, shares_on_path.tolist()))
    return Triangle(corners, as_tuple(np.exp(log_shares)), path, has_regions)


def loss_levels() -> list[float]:
    """The true class's probability where the loss is 0, ¼, ½ and so on up to 3, and where it is infinite."""
    losses = [quarters / 4 for quarters in range(13)]
    return [math.exp(-loss) for loss in (*losses, math.inf)]


def _cooling(z: Floats) -> Floats:
    """The probabilities as the temperature falls from very hot to 0, with a row for each temperature."""
    gaps = z.max() - z[np.isfinite(z)]
    if not gaps.any():
        # Equal logits give the same probabilities at every temperature.
        return softmax(z)[np.newaxis]
    # When it is hot, even the widest gap hardly counts. When it is cold, even the narrowest is decisive.
    widest = gaps.max()
    narrowest = gaps[gaps > 0].min()
    hot = widest * 1000
    # The last two limits keep the path's points close together, and the temperature within float64.
    cold = max(narrowest / 20, widest * 1e-9, 1e-300)
    temperatures = np.geomspace(hot, cold, _TEMPERATURES_ON_PATH)
    cooling = at_temperature(z, 1) / temperatures[:, np.newaxis]
    return softmax(np.vstack([cooling, at_temperature(z, 0)]))


def moved_to(states: States, shares: Sequence[float], T: float) -> States:
    """The states with logits that give each corner its share, at temperature T.

    The classes within a corner keep their proportions.
    """
    if T == 0:
        raise InputError("At temperature 0 the prediction sits in a corner. Raise the temperature to move it")
    logits = states[LOGITS]
    options = states[SOFTMAX_OPTIONS]
    z = logits.z.copy()
    level = _pooled(z, T) if abs(z.max()) < _HIGHEST_KEPT_LEVEL else 0.0
    for group, share in zip(_groups(logits, options), shares, strict=True):
        gaps = _below_the_largest(z[group])
        # Pooled into one logit, these make 0. Adding T ln(share) then gives the corner its share.
        balanced = gaps - _pooled(gaps, T)
        z[group] = balanced + level + T * math.log(max(share, _LEAST_SHARE))
    moved = logits.with_values([_rounded(logit, T) for logit in z.tolist()])
    # The rival is fixed, or else the corners could change classes in the middle of a drag.
    with_rival = replace(options, rival=rival_of(logits, options))
    return states.having(LOGITS, moved).having(SOFTMAX_OPTIONS, with_rival)


def _below_the_largest(z: Floats) -> Floats:
    """Each logit less the largest. Logits that are all −∞ count as equal."""
    if not np.isfinite(z).any():
        return np.zeros(len(z))
    return np.asarray(z - z.max())


def _pooled(z: Floats, T: float) -> float:
    """The one logit whose exponential is the sum of these logits' exponentials, at temperature T."""
    return float(z.max() + T * np.logaddexp.reduce(at_temperature(z, T)))


def _rounded(logit: float, T: float) -> float:
    """A dragged logit with two decimals, and one more for each power of ten that T is below 1."""
    if logit == -math.inf:
        return logit
    decimals = 2 - min(math.floor(math.log10(T)), 0)
    return round(max(logit, -MAX_LOGIT), decimals)
