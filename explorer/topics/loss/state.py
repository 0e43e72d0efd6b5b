"""The Loss page's own options, and the readouts that a lesson can cover on it."""

from explorer.messages import Message
from explorer.topics.cover import Readout
from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.state import LOSS
from explorer.topics.states import StateKey, States
from explorer.values import Index, Value


class LossOptions(Value, frozen=True):
    example: Index = 0
    row: Index = 0
    edit_targets: bool = False
    # Whether the squared loss is laid over the curve.
    squared: bool = False
    # Whether a target's shares may add up to more than 1.
    several_labels: bool = False


LOSS_OPTIONS = StateKey("loss", LossOptions)


def chosen_cell(states: States) -> tuple[int, int]:
    """The prediction and the class."""
    batch, options = states[BATCH], states[LOSS_OPTIONS]
    return min(options.example, len(batch.values) - 1), min(options.row, len(batch.names) - 1)


def paste_column(states: States, numbers: list[float]) -> States:
    return states.having(BATCH, states[BATCH].with_column(chosen_cell(states)[0], numbers))


VERDICT = Readout("verdict", Message("Verdict"))
# A lesson that covers the loss covers it on every page, so this is the Softmax page's own readout.
CROSS_ENTROPY = LOSS
CROSS_ENTROPY_NAME = Message("Cross-entropy")
SQUARED = Readout("squared", Message("Half squared loss"))
BEST = Readout("best", Message("The whole curve, and its best point"))
COST = Readout("cost", Message("Cost J"))
