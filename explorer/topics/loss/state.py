"""The Loss page's own options, and the readouts that a lesson can cover on it."""

import numpy as np

from explorer.messages import Message
from explorer.topics.cover import Readout
from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.state import LOSS
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value


class LossOptions(Value, frozen=True):
    """What has been chosen on the Loss page, apart from the numbers themselves."""

    # The chosen cell of the batch: its prediction, and the row of its class.
    example: Index = 0
    row: Index = 0
    # Whether the table shows the targets in place of the predictions.
    edit_targets: bool = False
    # Whether the squared loss is laid over the curve.
    squared: bool = False
    # Whether a target's shares may add up to more than 1.
    several_labels: bool = False


LOSS_OPTIONS = StateKey("loss", LossOptions)


def chosen_example(states: States) -> int:
    """The index of the chosen prediction, or of the last one if that has been removed."""
    return min(states[LOSS_OPTIONS].example, states[BATCH].example_count - 1)


def chosen_class(states: States) -> int:
    """The index of the chosen class, or of the last one if that has been removed."""
    return min(states[LOSS_OPTIONS].row, len(states[BATCH].names) - 1)


def paste_column(states: States, numbers: list[float]) -> States:
    """The states with pasted numbers in place of the chosen prediction."""
    return states.having(BATCH, states[BATCH].with_column(chosen_example(states), numbers))


def paste_predictions(states: States, rows: list[list[float]]) -> States:
    """The states with a pasted matrix as the batch. As in PyTorch, it has a row for each prediction."""
    if len(rows[0]) == 1:
        # This is one prediction, written as a column.
        return paste_column(states, [value for (value,) in rows])
    return states.having(BATCH, states[BATCH].with_predictions(np.array(rows)))


VERDICT = Readout("verdict", Message("Result"))
# A lesson that covers the loss covers it on every page, so this is the Softmax page's own readout.
CROSS_ENTROPY = LOSS
CROSS_ENTROPY_NAME = Message("Cross-entropy")
SQUARED = Readout("squared", Message("Half squared loss"))
LOG_CURVE = Readout("log-curve", Message("The −ln curve"))
BEST = Readout("best", Message("The whole curve, and its best point"))
COST = Readout("cost", Message("Cost J"))
