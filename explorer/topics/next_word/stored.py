"""The model's outputs for the present texts. Some come with the app, so that the page works without it."""

from functools import cache, lru_cache

import msgspec
import numpy as np

from explorer.arrays import Frozen
from explorer.resources import ASSETS
from explorer.topics.next_word.state import PROMPT, SENTENCE, STORY, Continuation, PlacedToken
from explorer.topics.states import States
from explorer.values import Value

# The continuations were written at this temperature, with nothing cut.
STORY_TEMPERATURE = 0.7


class Stored(Value, frozen=True):
    """The real model's tokens for the texts of the examples."""

    # Each prompt's continuation, in the order of the rows of logits.
    stories: dict[str, tuple[PlacedToken, ...]]
    sentences: dict[str, tuple[PlacedToken, ...]]


@cache
def stored() -> Stored:
    return msgspec.json.decode((ASSETS / "data" / "next-word.json").read_bytes(), type=Stored)


@lru_cache(maxsize=2)
def _stored_logits(text: str) -> Frozen:
    row = list(stored().stories).index(text)
    with np.load(ASSETS / "data" / "next-word.npz") as file:
        return Frozen(file[f"logits_{row}"])


def logits_in(states: States) -> Frozen:
    """The logits of the token after the prompt. They are empty while the prompt waits for the model."""
    prompt = states[PROMPT]
    if prompt.text in stored().stories:
        return _stored_logits(prompt.text)
    if prompt.output and prompt.output.text == prompt.text:
        return prompt.output.logits
    return Frozen()


def sentence_in(states: States) -> tuple[PlacedToken, ...]:
    """The sentence's tokens. There are none while it waits for the model."""
    sentence = states[SENTENCE]
    if sentence.text in stored().sentences:
        return stored().sentences[sentence.text]
    if sentence.output and sentence.output.text == sentence.text:
        return sentence.output.tokens
    return ()


def continuation_in(states: States) -> Continuation:
    """The continuation of the present prompt. One that was written after another prompt does not count."""
    prompt = states[PROMPT].text
    continuation = states[STORY].continuation
    if continuation and continuation.prompt == prompt:
        return continuation
    return Continuation(prompt)


def story_in(states: States) -> tuple[PlacedToken, ...]:
    """The tokens that are written after the prompt."""
    continuation = continuation_in(states)
    if continuation.tokens is None:
        return stored().stories.get(continuation.prompt, ())
    return continuation.tokens
