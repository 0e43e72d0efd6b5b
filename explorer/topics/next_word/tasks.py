"""What the states ask of the language model.

A task's `answer` does the slow work, and needs nothing but the model. `entered` puts that into the states.
"""

from dataclasses import dataclass

from explorer.arrays import Frozen
from explorer.maths.sampling import draw, seeded_chances
from explorer.maths.softmax import softmax
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.attention.stored import output_in
from explorer.topics.next_word.attention.task import ReadAttention
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.prompts import why_unreadable
from explorer.topics.next_word.state import (
    MAX_WRITTEN,
    PROMPT,
    SAMPLER,
    SENTENCE,
    STORY,
    PlacedToken,
    PromptOutput,
    Sampler,
    SentenceOutput,
)
from explorer.topics.next_word.stored import continuation_in, logits_in, sentence_in, story_in
from explorer.topics.next_word.tokens import END_OF_TEXT
from explorer.topics.states import States
from explorer.values import replace


@dataclass(frozen=True)
class ReadPrompt:
    """The task of finding the logits of the token after a text."""

    text: str

    def answer(self, model: LanguageModel) -> Frozen:
        return Frozen(model.logits_after(model.encode(self.text)))

    def entered(self, states: States, logits: Frozen) -> States:
        return states.having(PROMPT, replace(states[PROMPT], output=PromptOutput(self.text, logits)))


@dataclass(frozen=True)
class ReadSentence:
    """The task of finding the probability of each token of a text."""

    text: str

    def answer(self, model: LanguageModel) -> tuple[PlacedToken, ...]:
        tokens = model.encode(self.text)
        # The logits after each token are those of the token that follows it.
        later = map(PlacedToken.among, model.logits_along(tokens), tokens[1:])
        return (PlacedToken(tokens[0]), *later)

    def entered(self, states: States, tokens: tuple[PlacedToken, ...]) -> States:
        return states.having(SENTENCE, replace(states[SENTENCE], output=SentenceOutput(self.text, tokens)))


@dataclass(frozen=True)
class WriteToken:
    """The task of sampling one more token of the story."""

    prompt: str
    written: tuple[int, ...]
    sampler: Sampler
    attempt: int

    def answer(self, model: LanguageModel) -> PlacedToken:
        z = model.logits_after([*model.encode(self.prompt), *self.written]).astype(float)
        # Each place of each attempt has its own chance in the seed's row.
        place = self.attempt * MAX_WRITTEN + len(self.written)
        chances = seeded_chances(self.sampler.seed, place, 1)
        [token] = draw(softmax(self.sampler.cut(z)), chances).tolist()
        return PlacedToken.among(z, token)

    def entered(self, states: States, placed: PlacedToken) -> States:
        continuation = replace(continuation_in(states), tokens=(*story_in(states), placed))
        if placed.token == END_OF_TEXT:
            continuation = replace(continuation, wanted=0)
        return states.having(STORY, replace(states[STORY], continuation=continuation))


Task = ReadPrompt | ReadSentence | ReadAttention | WriteToken


def is_writing(states: States) -> bool:
    """Whether the story has fewer tokens than were asked for."""
    return continuation_in(states).wanted > len(story_in(states))


def waiting_task(states: States) -> Task | None:
    """The next thing for the model to do, if there is any that it can do."""
    prompt = states[PROMPT].text
    sentence = states[SENTENCE].text
    if not logits_in(states) and not why_unreadable(prompt):
        return ReadPrompt(prompt)
    if not sentence_in(states) and not why_unreadable(sentence):
        return ReadSentence(sentence)
    attention = states[ATTENTION]
    if output_in(states) is None and not why_unreadable(attention.text):
        return ReadAttention(attention.text, attention.head_number)
    if is_writing(states) and not why_unreadable(prompt):
        written = tuple(placed.token for placed in story_in(states))
        return WriteToken(prompt, written, states[SAMPLER], continuation_in(states).attempt)
    return None
