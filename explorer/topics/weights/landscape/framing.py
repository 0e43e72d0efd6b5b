"""Which part of the landscape is in view, and which parts of a path are worth drawing there."""

from functools import lru_cache

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.data.bounds import Bounds
from explorer.topics.weights.landscape.model import Feature, all_examples, contour_costs, minimum

# The view reaches this far from the best w and from b = 0, and at least so far beyond the best b.
_REACH = 4.7
_ROOM_PAST_THE_MINIMUM = 2.0
_LEAST_ROOM_IN_A_DRAG = 0.6
# A dragged start is rounded to tenths, which can put it this far beyond the edge.
_ROUNDING = 0.051
# A path that goes to and fro would only ink the same place again. Beyond this total length it has dots
# but no lines, apart from those within a few steps of the present one.
_LONGEST_DRAWN = 45.0
_NEARBY_STEPS = 12


@lru_cache(maxsize=2)
def view_for(feature: Feature, start: tuple[float, float], aspect: float) -> Bounds:
    """A rectangle that holds the origin, the minimum and the start. `aspect` is its width over its height."""
    best_w, best_b = minimum(feature).tolist()
    bottom = min(-_REACH, best_b - _ROOM_PAST_THE_MINIMUM)
    top = max(_REACH, best_b + _ROOM_PAST_THE_MINIMUM)
    usual = Bounds(best_w - _REACH, best_w + _REACH, bottom, top).with_aspect(aspect)
    if are_inside(np.array([start]), usual)[0]:
        return usual
    corners = np.array([(usual.left, usual.bottom), (usual.right, usual.top), start])
    return Bounds.around(corners).with_aspect(aspect)


def shows_the_minimum(feature: Feature, bounds: Bounds) -> bool:
    """Whether the minimum is in a rectangle, and clear of its edges."""
    w, b = minimum(feature).tolist()
    room = min(w - bounds.left, bounds.right - w, b - bounds.bottom, bounds.top - b)
    return bool(room >= _LEAST_ROOM_IN_A_DRAG)


def contours_within(feature: Feature, bounds: Bounds) -> int:
    """How many contours, from the innermost outwards, do not go around the whole of a rectangle."""
    # The cost is convex, so within a rectangle it is highest at a corner.
    corners = [(w, b) for w in (bounds.left, bounds.right) for b in (bounds.bottom, bounds.top)]
    highest = all_examples(feature).cost(np.array(corners)).max()
    return int(contour_costs().searchsorted(highest))


def are_inside(points: Floats, bounds: Bounds) -> Flags:
    """For each point (w, b), whether it is in view."""
    low = (bounds.left - _ROUNDING, bounds.bottom - _ROUNDING)
    high = (bounds.right + _ROUNDING, bounds.top + _ROUNDING)
    return np.asarray(((points >= low) & (points <= high)).all(axis=1))


def first_step_outside(points: Floats, bounds: Bounds) -> int | None:
    """The step at which a path first leaves the view, if it does."""
    is_inside = are_inside(points, bounds)
    return None if is_inside.all() else int(is_inside.argmin())


def cut_to_view(points: Floats, bounds: Bounds) -> Floats:
    """The part of each step that is in view, as its two ends, with shape (steps, 2, 2). It is NaN if none is.

    A step covers start + t·move for t from 0 to 1, and each pair of edges narrows that range of t.
    """
    if are_inside(points, bounds).all():
        return np.concatenate([points[:-1, None], points[1:, None]], axis=1)
    starts = points[:-1]
    moves = np.diff(points, axis=0)
    with np.errstate(all="ignore"):
        at_low_edges = ((bounds.left, bounds.bottom) - starts) / moves
        at_high_edges = ((bounds.right, bounds.top) - starts) / moves
        enters = np.minimum(at_low_edges, at_high_edges).max(axis=1, initial=0)
        leaves = np.maximum(at_low_edges, at_high_edges).min(axis=1, initial=1)
        shares = np.column_stack([enters, leaves])
        shares[enters > leaves] = np.nan
        ends: Floats = starts[:, None] + shares[:, :, None] * moves[:, None]
    return ends


def drawn_steps(points: Floats, bounds: Bounds, present: int) -> Floats:
    """The steps as `cut_to_view` gives them, with NaN also for those that would only clutter the picture."""
    steps = cut_to_view(points, bounds)
    if len(steps) <= _NEARBY_STEPS:
        return steps
    lengths = np.linalg.norm(steps[:, 1] - steps[:, 0], axis=1)
    is_late = np.nancumsum(lengths) > _LONGEST_DRAWN
    is_far_from_now = np.abs(np.arange(len(steps)) - present) > _NEARBY_STEPS
    steps[is_late & is_far_from_now] = np.nan
    return steps
