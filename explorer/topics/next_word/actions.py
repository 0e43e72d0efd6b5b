"""The click that samples tokens."""

from typing import Annotated

from msgspec import Meta

from explorer.messages import Message
from explorer.topics.action import Action, Guess
from explorer.topics.next_word.state import MAX_SAMPLES, SAMPLER
from explorer.topics.states import States
from explorer.values import replace


def _sample(states: States, count: int) -> States:
    return states.having(SAMPLER, states[SAMPLER].sampling(count))


def _guess(before: States, after: States) -> Guess[int] | None:
    old = before[SAMPLER]
    new = after[SAMPLER]
    # A tally that has been cleared starts from another sample, and has none of the old ones.
    kept = old.count if new.first == old.first else 0
    if new.count <= kept:
        return None
    return Guess(new.count - kept, after.having(SAMPLER, replace(new, count=kept)))


SAMPLE: Action[int] = Action(
    name="sample",
    argument_type=Annotated[int, Meta(ge=0, le=MAX_SAMPLES)],
    changes=(SAMPLER,),
    check=_sample,
    apply=_sample,
    describe=lambda _, count: [Message("Samples: {count}", count=count)],
    guess=_guess,
)
