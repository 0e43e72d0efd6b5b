"""The edits of the chosen prediction's target: dragging it, smoothing it, and giving it several labels."""

import numpy as np

from explorer.arrays import Floats
from explorer.checks import check_number
from explorer.maths.losses import one_hot, smoothed
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.shares import adds_up, set_share
from explorer.topics.loss.state import LOSS_OPTIONS, chosen_example
from explorer.topics.states import States
from explorer.values import replace

# ε is rounded to this many decimals, so that it reads back as it was typed.
_SMOOTHING_DECIMALS = 12


def _target(states: States) -> Floats:
    return np.asarray(states[BATCH].targets.values[chosen_example(states)])


def _with_target(states: States, y: Floats) -> States:
    return states.having(BATCH, states[BATCH].with_target(chosen_example(states), y))


def has_several_labels(states: States) -> bool:
    """Whether the target's entries are free to add up to something other than 1."""
    return states[LOSS_OPTIONS].several_labels or not adds_up(_target(states))


def with_several_labels(states: States, allowed: bool) -> States:
    """The states with several labels allowed or not. If not, the target is scaled to add up to 1 again."""
    y = _target(states)
    states = states.having(LOSS_OPTIONS, replace(states[LOSS_OPTIONS], several_labels=allowed))
    if allowed or adds_up(y):
        return states
    if not y.any():
        return _with_target(states, one_hot(0, len(y)))
    return _with_target(states, y / y.sum())


def with_target_share(states: States, k: int, share: float) -> States:
    """The states after class k's bar of the target has been dragged to the height `share`."""
    y = _target(states).copy()
    share = min(max(share, 0), 1)
    if not has_several_labels(states):
        return _with_target(states, set_share(y, k, share))
    y[k] = share
    return with_several_labels(_with_target(states, y), allowed=True)


def smoothing_of(states: States) -> float:
    """The label smoothing ε that would give the target's least likely class its present share."""
    y = _target(states)
    epsilon = round(float(y.min()) * len(y), _SMOOTHING_DECIMALS)
    return min(epsilon, 1.0)


def with_smoothing(states: States, epsilon: float) -> States:
    """The states with the target's likeliest class as its label, smoothed by ε."""
    check_number("ε", epsilon, 0, 1)
    y = _target(states)
    label = one_hot(int(y.argmax()), len(y))
    return _with_target(states, smoothed(label, epsilon))
