"""The texts, what the model made of them, and how its next token is chosen.

Whatever follows from a text is kept together with that text, and is read only through `stored.py` and
`tally.py`, which check that the text is still the same. A text with no output is either one of the stored
ones, or a question that is waiting for the model.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta, structs

from explorer.arrays import Floats, Frozen
from explorer.checks import check_number, check_whole, consistent
from explorer.maths.sampling import top_k, top_p
from explorer.maths.softmax import at_temperature, log_softmax
from explorer.messages import Message
from explorer.runs.settings import MAX_SEED
from explorer.topics.cover import Readout
from explorer.topics.next_word.prompts import MAX_PROMPT, check_text_length, without_trailing_space
from explorer.topics.next_word.tokens import VOCABULARY, Token
from explorer.topics.softmax.state import SoftmaxOptions
from explorer.topics.states import StateKey
from explorer.values import Index, Value

MAX_WRITTEN = 120
MAX_SAMPLES = 100_000
# How many of the likeliest tokens are shown, and kept for each place in a text.
RIVALS = 7
# The model's logits are far smaller than this.
_MAX_MODEL_LOGIT = 1000
LogProbability = Annotated[float, Meta(ge=-1e4, le=0)]


class PlacedToken(Value, frozen=True):
    """A token in a text, with the model's ln a for it and for the likeliest tokens at that place."""

    token: Token
    log_a: LogProbability = 0.0
    # The first token of a text has none: nothing came before it.
    rivals: Annotated[tuple[tuple[Token, LogProbability], ...], Meta(max_length=RIVALS)] = ()

    @classmethod
    def among(cls, z: Floats, token: int) -> "PlacedToken":
        """A token at a place where the model gave the logits z."""
        log_a = log_softmax(z.astype(float))
        likeliest = np.argpartition(z, -RIVALS)[-RIVALS:].tolist()
        likeliest.sort(key=lambda rival: -z[rival])
        rivals = tuple((rival, float(log_a[rival])) for rival in likeliest)
        return cls(token, float(log_a[token]), rivals)


class PromptOutput(Value, frozen=True):
    """The model's logits for the token after a text."""

    text: str
    logits: Frozen


class Prompt(Value, frozen=True):
    """The text whose next token is chosen."""

    text: str = "I poured myself a cup of"
    output: PromptOutput | None = None

    def __post_init__(self) -> None:
        structs.force_setattr(self, "text", without_trailing_space(self.text))

    def check(self) -> None:
        check_text_length(self.text)
        if self.output is not None:
            z = self.output.logits.values
            consistent(z.shape == (VOCABULARY,) and (np.abs(z) < _MAX_MODEL_LOGIT).all(), "prompt.output")


class SentenceOutput(Value, frozen=True):
    """The tokens of a text, each with the probability that the model gave it."""

    text: str
    tokens: Annotated[tuple[PlacedToken, ...], Meta(max_length=MAX_PROMPT)]


class Sentence(Value, frozen=True):
    """The text whose loss is shown token by token."""

    text: str = "Once upon a time, there was a little girl who kept a pet volcano."
    output: SentenceOutput | None = None
    # The place whose rivals are shown. None is that of the most surprising token.
    chosen: Index | None = None

    def __post_init__(self) -> None:
        structs.force_setattr(self, "text", without_trailing_space(self.text))

    def check(self) -> None:
        check_text_length(self.text)


class Continuation(Value, frozen=True):
    """What the model has written after a prompt, and how much more it is to write."""

    prompt: str
    # None is the stored continuation, if the prompt has one.
    tokens: Annotated[tuple[PlacedToken, ...], Meta(max_length=MAX_WRITTEN)] | None = None
    # The model writes on until there are this many tokens.
    wanted: Annotated[int, Meta(ge=0, le=MAX_WRITTEN)] = 0
    # How often it has been started again. Each attempt draws other chances.
    attempt: Index = 0


class Story(Value, frozen=True):
    """The text that is written after the prompt."""

    continuation: Continuation | None = None
    # The place whose rivals are shown. None is that of the last token.
    chosen: Index | None = None


class Sampling(Value, frozen=True):
    """All that decides the distribution that samples are drawn from."""

    prompt: str
    temperature: float
    top_k: int
    top_p: float


class Tally(Value, frozen=True):
    """The samples so far: those of `count` chances in the seed's endless row, from `first` on."""

    seed: int = 0
    first: Annotated[int, Meta(ge=0, le=2**60)] = 0
    count: Annotated[int, Meta(ge=0, le=MAX_SAMPLES)] = 0
    # None while there are no samples.
    drawn_from: Sampling | None = None


class Sampler(Value, frozen=True):
    """How a token is drawn from the logits."""

    temperature: float = 1.0
    top_k: int = VOCABULARY
    top_p: float = 1.0
    seed: int = 0
    tally: Tally = Tally()

    def check(self) -> None:
        SoftmaxOptions(self.temperature).check()
        check_whole(Message("Top k"), self.top_k, 1, VOCABULARY)
        check_number(Message("Top p"), self.top_p, 0, 1)
        check_whole(Message("Seed"), self.seed, 0, MAX_SEED)

    def cut(self, z: Floats) -> Floats:
        """The logits at the temperature, with −∞ for those that top-k and then top-p cut."""
        return top_p(top_k(at_temperature(z, self.temperature), self.top_k), self.top_p)


PROMPT = StateKey("prompt", Prompt, Prompt.check)
SENTENCE = StateKey("sentence", Sentence, Sentence.check)
STORY = StateKey("story", Story)
SAMPLER = StateKey("sampler", Sampler, Sampler.check)
NEXT_TOKEN = Readout("next-token", Message("The next token"))
SURPRISE = Readout("surprise", Message("Surprise"))
