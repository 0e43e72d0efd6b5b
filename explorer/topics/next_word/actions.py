"""The click that samples tokens."""

from typing import Annotated

from msgspec import Meta

from explorer.messages import Message
from explorer.topics.action import Action, Guess
from explorer.topics.next_word.state import MAX_SAMPLES, SAMPLER
from explorer.topics.next_word.tally import samples_between, with_samples, without_last_samples
from explorer.topics.states import States


def _guess(before: States, after: States) -> Guess[int] | None:
    count = samples_between(before, after)
    if count == 0:
        return None
    return Guess(count, without_last_samples(after, count))


SAMPLE: Action[int] = Action(
    name="sample",
    argument_type=Annotated[int, Meta(ge=0, le=MAX_SAMPLES)],
    changes=(SAMPLER,),
    check=with_samples,
    apply=with_samples,
    describe=lambda _, count: [Message("Samples: {count}", count=count)],
    guess=_guess,
)
