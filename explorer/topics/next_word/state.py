"""The texts, what the model made of them, and how its next token is chosen.

A text that has no logits yet is either one of the stored ones, or a question that is waiting for the model.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta, field

from explorer.arrays import Floats, Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.maths.sampling import top_k, top_p
from explorer.maths.softmax import at_temperature, log_softmax
from explorer.messages import InputError, Message, in_thousands
from explorer.runs.settings import MAX_SEED
from explorer.topics.cover import Readout
from explorer.topics.next_word.tokens import VOCABULARY, Token
from explorer.topics.softmax.state import SoftmaxOptions
from explorer.topics.states import StateKey
from explorer.values import Index, Value, replace

# In bytes of UTF-8, which no number of tokens can exceed.
MAX_PROMPT = 200
MAX_WRITTEN = 120
MAX_SAMPLES = 100_000
RIVALS = 7
LogProbability = Annotated[float, Meta(ge=-1e4, le=0)]


def check_prompt(text: str) -> None:
    if not text.strip():
        raise InputError("Type a few words first")
    if len(text.encode(errors="replace")) > MAX_PROMPT:
        raise InputError(
            "The text is longer than the limit of {limit} letters. An accented letter counts as two, "
            "and a Chinese character as three",
            limit=MAX_PROMPT,
        )


class Placed(Value, frozen=True):
    """A token in a text, with the model's ln a for it and for the likeliest tokens at that place."""

    token: Token
    log_a: LogProbability = 0.0
    # The first token of a text has none: nothing came before it.
    rivals: Annotated[tuple[tuple[Token, LogProbability], ...], Meta(max_length=RIVALS)] = ()

    @classmethod
    def among(cls, z: Floats, token: int) -> "Placed":
        log_a = log_softmax(z.astype(float))
        likeliest = sorted(np.argpartition(z, -RIVALS)[-RIVALS:].tolist(), key=lambda each: -z[each])
        return cls(token, float(log_a[token]), tuple((each, float(log_a[each])) for each in likeliest))


class Prompt(Value, frozen=True):
    text: str = "I poured myself a cup of"
    logits: Frozen = field(default_factory=Frozen)

    def check(self) -> None:
        check_prompt(self.text)
        z = self.logits.values
        consistent(z.shape in ((0,), (VOCABULARY,)) and (np.abs(z) < 1e3).all(), "prompt.logits")


class Sentence(Value, frozen=True):
    text: str = "Once upon a time, there was a little girl who kept a pet volcano."
    tokens: Annotated[tuple[Placed, ...], Meta(max_length=MAX_PROMPT)] = ()
    # None is the most surprising token.
    chosen: Index | None = None


class Story(Value, frozen=True):
    """What has been written after the prompt. None is the stored continuation, if there is one."""

    tokens: Annotated[tuple[Placed, ...], Meta(max_length=MAX_WRITTEN)] | None = None
    # The model writes on until there are this many.
    wanted: Annotated[int, Meta(ge=0, le=MAX_WRITTEN)] = 0
    # None is the last token.
    chosen: Index | None = None
    # Each fresh start draws other chances.
    attempt: Index = 0


class Sampler(Value, frozen=True):
    temperature: float = 1.0
    top_k: int = VOCABULARY
    top_p: float = 1.0
    seed: int = 0
    # The samples so far are those of `count` chances in the seed's row, from `first` on.
    first: Annotated[int, Meta(ge=0, le=2**60)] = 0
    count: Annotated[int, Meta(ge=0, le=MAX_SAMPLES)] = 0

    def check(self) -> None:
        SoftmaxOptions(self.temperature).check()
        check_whole(Message("Top k"), self.top_k, 1, VOCABULARY)
        check_number(Message("Top p"), self.top_p, 0, 1)
        check_whole(Message("Seed"), self.seed, 0, MAX_SEED)

    def cut(self, z: Floats) -> Floats:
        return top_p(top_k(at_temperature(z, self.temperature), self.top_k), self.top_p)

    def without_samples(self) -> "Sampler":
        return replace(self, first=self.first + self.count, count=0)

    def sampling(self, count: int) -> "Sampler":
        if self.count + count > MAX_SAMPLES:
            raise InputError(
                "The tally holds at most {limit} samples. Clear it to go on", limit=in_thousands(MAX_SAMPLES)
            )
        return replace(self, count=self.count + count)


PROMPT = StateKey("prompt", Prompt, Prompt.check)
SENTENCE = StateKey("sentence", Sentence, lambda sentence: check_prompt(sentence.text))
STORY = StateKey("story", Story)
SAMPLER = StateKey("sampler", Sampler, Sampler.check)
NEXT_TOKEN = Readout("next-token", Message("The next token"))
SURPRISE = Readout("surprise", Message("Surprise"))
