"""Real outputs of the model that come with the app, so that the page works without it."""

from functools import cache, lru_cache

import msgspec
import numpy as np

from explorer.arrays import Frozen
from explorer.resources import ASSETS
from explorer.topics.next_word.state import PROMPT, SENTENCE, STORY, Placed
from explorer.topics.states import States
from explorer.values import Value

# The continuations were written at this temperature, with nothing cut.
STORY_TEMPERATURE = 0.7


class Stored(Value, frozen=True):
    # Each prompt's continuation, in the order of the rows of logits.
    stories: dict[str, tuple[Placed, ...]]
    sentences: dict[str, tuple[Placed, ...]]


@cache
def stored() -> Stored:
    return msgspec.json.decode((ASSETS / "data" / "next-word.json").read_bytes(), type=Stored)


@lru_cache(maxsize=2)
def _stored_logits(text: str) -> Frozen:
    if text not in stored().stories:
        return Frozen()
    with np.load(ASSETS / "data" / "next-word.npz") as file:
        return Frozen(file[f"logits_{list(stored().stories).index(text)}"])


def logits_in(states: States) -> Frozen:
    """Empty while the prompt waits for the model."""
    return states[PROMPT].logits or _stored_logits(states[PROMPT].text)


def sentence_in(states: States) -> tuple[Placed, ...]:
    return states[SENTENCE].tokens or stored().sentences.get(states[SENTENCE].text, ())


def story_in(states: States) -> tuple[Placed, ...]:
    own = states[STORY].tokens
    return stored().stories.get(states[PROMPT].text, ()) if own is None else own
