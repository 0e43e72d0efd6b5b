"""What a student is told about each known slip, by the id under which their progress keeps it."""

from explorer.messages import Message
from explorer.topics.registry import SLIPS

EXPLANATIONS = SLIPS | {
    # Any question can get these four.
    "not-a-number": Message(
        "NaN comes from 0/0 or ∞/∞, often after an overflow. The true answer is an ordinary number."
    ),
    "infinite": Message("The answer is finite. Look for an overflow, a division by 0, or ln 0."),
    "rounded": Message("Close. If you rounded, keep more digits in every step."),
    "percentage": Message("Is that a percentage? Give it as a share of 1: divide by 100."),
    # These belong to problems that no quantity measures.
    "no-penalty": Message("You left out the penalty. It adds λw to the gradient."),
    "lowest-training-loss": Message(
        "That epoch fits the training points best, but it does worse on new ones."
    ),
    "lowest-test-loss": Message("Choosing by the test loss would spoil the test. Use the validation loss."),
    "expected-count": Message("That many should have been right. Subtract those that were."),
    "all-mistakes": Message("Those are all its mistakes. A calibrated model makes some too."),
}
