"""The five phases of one training step, and the moments in them at which each number appears.

`progress` counts the phases that have been shown, so 3.5 is halfway through the fourth.
"""

from enum import IntEnum

from explorer.messages import Message


class Phase(IntEnum):
    """A phase, numbered by the progress at which it begins."""

    FORWARD = 0
    LOSS = 1
    ERROR = 2
    BACKWARD = 3
    UPDATE = 4


PHASE_NAMES = (Message("Forward"), Message("Loss"), Message("Error"), Message("Backward"), Message("Update"))
PHASE_TITLES = (
    Message("Forward pass: from the inputs to the probabilities"),
    Message("The loss compares the prediction with the target"),
    Message("The error appears at the output"),
    Message("The error flows back through the same weights"),
    Message("Each weight steps against its gradient"),
)
LOSS_APPEARS = 1.7
ERROR_APPEARS = 2.5
