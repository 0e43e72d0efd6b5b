"""The path that an optimiser takes down the landscape. It follows from a `Descent`, and is never stored."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice, repeat

import numpy as np

from explorer.arrays import Floats
from explorer.nn.optimisers import OPTIMISERS
from explorer.topics.weights.landscape.model import Examples, all_examples, as_inputs, flowers, lowest_cost
from explorer.topics.weights.landscape.state import MAX_STEPS, Descent
from explorer.values import Record

# A path has arrived once its cost comes this close to the lowest, and stays so for this many steps.
CLOSE_ENOUGH = 0.001
_STEPS_TO_STAY = 40
# A path that creeps on for more steps than this is said to crawl.
_MANY_STEPS = 50
# Momentum and Adam take this many to gather speed and lose it again, even at a good rate.
_MANY_STEPS_WITH_MEMORY = 200
_STEPS_AT_A_TIME = 52
# A path that must be longer gets one of these lengths, so that it also serves for the steps around.
_ROUND_LENGTHS = (100, 200, 500, MAX_STEPS)
_SHUFFLE_SEED = 0


class Outcome(Enum):
    """What a path does on the whole."""

    GOES_STRAIGHT = auto()
    CRAWLS = auto()
    OVERSHOOTS = auto()
    WANDERS = auto()


class Path(Record, frozen=True, eq=False, dict=True):
    """Row t of `points` is (w, b) after t steps, and row t of `gradients` is what the next step uses."""

    descent: Descent
    points: Floats
    gradients: Floats
    costs: Floats
    # How many steps it takes to arrive, or None if it has not within `horizon` steps.
    arrival: int | None
    horizon: int

    @property
    def last_step(self) -> int:
        """The step after which there is nothing more to see."""
        return self.horizon if self.arrival is None else self.arrival

    @cached_property
    def outcome(self) -> Outcome:
        if self.descent.has_mini_batches:
            return Outcome.WANDERS
        end = self.last_step
        moves = np.diff(self.points[: end + 1], axis=0)
        # A step has gone too far if the cost has risen, or if the next step has to turn back.
        went_too_far = np.diff(self.costs[: end + 1]) > 0
        went_too_far[:-1] |= (moves[:-1] * moves[1:]).sum(axis=1) < 0
        many_steps = _MANY_STEPS if self.descent.optimiser == "sgd" else _MANY_STEPS_WITH_MEMORY
        is_slow = self.arrival is None or end > many_steps
        if is_slow and not went_too_far[end // 2 :].any():
            return Outcome.CRAWLS
        if went_too_far.any():
            return Outcome.OVERSHOOTS
        return Outcome.GOES_STRAIGHT


def path_of(descent: Descent, horizon: int = MAX_STEPS) -> Path:
    """The path until it arrives or reaches the horizon, and in any case one step beyond those taken."""
    path = _follow(descent.at_the_start(), horizon, 0)
    if descent.steps + 1 < len(path.points):
        return path
    length = next(length for length in _ROUND_LENGTHS if length >= descent.steps)
    return _follow(descent.at_the_start(), max(horizon, length), length + 1)


@lru_cache(maxsize=16)
def _follow(descent: Descent, horizon: int, least_steps: int) -> Path:
    """Walk a few steps at a time, since most paths arrive long before the horizon."""
    examples = all_examples(descent.feature)
    steps = _walk(descent)
    walked = np.empty((0, 2, 2))
    costs = np.empty(0)
    arrival = None
    while len(costs) <= least_steps or (arrival is None and _may_yet_arrive(costs, horizon)):
        more = np.array(list(islice(steps, _STEPS_AT_A_TIME)))
        walked = np.concatenate([walked, more])
        costs = np.concatenate([costs, examples.cost(more[:, 0])])
        arrival = _arrival(costs[: horizon + _STEPS_TO_STAY])
    return Path(descent, walked[:, 0], walked[:, 1], costs, arrival, horizon)


def _walk(descent: Descent) -> Iterator[tuple[Floats, Floats]]:
    """Each point of the path in turn, with the gradient that its batch gives there. It never ends."""
    kind = OPTIMISERS[descent.optimiser]
    optimiser = kind(descent.rate, np.zeros((kind.memory_rows, 2)))
    point = np.array([descent.start_w, descent.start_b], float)
    for batch in _batches(descent):
        gradient = batch.gradient(point)
        yield point.copy(), gradient
        optimiser.update(point, gradient)


def _batches(descent: Descent) -> Iterator[Examples]:
    """The flowers that each step learns from. For mini-batches, they are shuffled anew in each epoch."""
    if not descent.has_mini_batches:
        yield from repeat(all_examples(descent.feature))
    lengths, y = flowers()
    inputs = as_inputs(descent.feature.of(lengths))
    rng = np.random.default_rng(_SHUFFLE_SEED)
    while True:
        order = rng.permutation(len(y))
        for first in range(0, len(y), descent.batch_size):
            rows = order[first : first + descent.batch_size]
            yield Examples(inputs.take(rows, axis=1), y[rows], _equal_shares(len(rows)))


@lru_cache(maxsize=4)
def _equal_shares(count: int) -> Floats:
    return np.full(count, 1 / count)


def _may_yet_arrive(costs: Floats, horizon: int) -> bool:
    """Whether more steps are needed to tell if the path arrives by the horizon."""
    if len(costs) <= horizon:
        return True
    is_close = costs[horizon] - lowest_cost() <= CLOSE_ENOUGH
    return bool(is_close) and len(costs) < horizon + _STEPS_TO_STAY


def _arrival(costs: Floats) -> int | None:
    """The first step from which the cost stays close to the lowest, if these costs show one."""
    far_steps = np.flatnonzero(costs - lowest_cost() > CLOSE_ENOUGH)
    # The stretches of close steps lie between the far ones.
    ends = np.concatenate([[-1], far_steps, [len(costs)]])
    long_stretches = np.flatnonzero(np.diff(ends) > _STEPS_TO_STAY)
    if len(long_stretches) == 0:
        return None
    return int(ends[long_stretches[0]]) + 1
