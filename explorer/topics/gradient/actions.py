"""The click that takes steps of gradient descent on the logits."""

from typing import Annotated

from msgspec import Meta

from explorer.messages import Message
from explorer.topics.action import Action, Guess
from explorer.topics.gradient.state import descended
from explorer.topics.softmax.logits import LOGITS, MAX_TRAIL
from explorer.topics.states import States


def _descend(states: States, count: int) -> States:
    for _ in range(count):
        states = descended(states)
    return states


def _guess(before: States, after: States) -> Guess[int] | None:
    """The number of steps that were taken between two states, or None if there were none."""
    count = len(after[LOGITS].trail) - len(before[LOGITS].trail)
    if count <= 0:
        return None
    return Guess(count, after.having(LOGITS, before[LOGITS]))


DESCEND: Action[int] = Action(
    name="descend",
    argument_type=Annotated[int, Meta(ge=0, le=MAX_TRAIL)],
    changes=(LOGITS,),
    # If one step can be taken, any number can.
    check=lambda states, count: _descend(states, min(count, 1)),
    apply=_descend,
    describe=lambda _, count: [Message("Gradient steps: {count}", count=count)],
    guess=_guess,
)
