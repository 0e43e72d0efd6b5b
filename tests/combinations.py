"""Parameters for a slow test that has many combinations, of which only a few run every time."""

from itertools import product

import pytest


def combinations_of(*choices, always):
    """Every combination of the choices. Those that are not in `always` are marked as thorough."""
    every = list(product(*choices))
    assert set(always) <= set(every)
    return [pytest.param(*each, marks=() if each in always else pytest.mark.thorough) for each in every]
