"""Other predictions for a second try at a question about a batch."""

import numpy as np

from explorer.arrays import Frozen
from explorer.topics.loss.batch import BATCH, Entries
from explorer.topics.states import States
from explorer.values import replace

# The new probabilities are whole twentieths, so that they are shown exactly.
_PARTS = 20


def with_new_predictions(states: States, generator: "np.random.Generator") -> States:
    """The same classes and targets with other round probabilities, none of them 0."""
    batch = states[BATCH]
    examples, classes = batch.values.values.shape
    chances = generator.dirichlet(np.ones(classes), examples)
    parts = 1 + generator.multinomial(_PARTS - classes, chances)
    entries = Entries(probabilities=Frozen(parts / _PARTS))
    return states.having(BATCH, replace(batch, kind="probabilities", entries=entries))
