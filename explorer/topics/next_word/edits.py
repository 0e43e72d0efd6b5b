"""Changes to the texts, and what each then asks of the model."""

from dataclasses import dataclass

from explorer.arrays import Frozen
from explorer.maths.sampling import draw, seeded_chances
from explorer.maths.softmax import softmax
from explorer.messages import InputError
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.state import (
    MAX_WRITTEN,
    PROMPT,
    SAMPLER,
    SENTENCE,
    STORY,
    Placed,
    Prompt,
    Sampler,
    Sentence,
    Story,
    check_prompt,
)
from explorer.topics.next_word.stored import logits_in, sentence_in, story_in
from explorer.topics.next_word.tokens import END_OF_TEXT
from explorer.topics.states import States
from explorer.values import replace


def with_prompt(states: States, text: str) -> States:
    check_prompt(text)
    fresh = states.having(PROMPT, Prompt(text)).having(STORY, Story())
    return fresh.having(SAMPLER, states[SAMPLER].without_samples())


def with_sentence(states: States, text: str) -> States:
    check_prompt(text)
    return states.having(SENTENCE, Sentence(text))


def with_sampling_seed(states: States, seed: int) -> States:
    """Its samples start from the first, so that a seed always gives the same ones."""
    sampler = replace(states[SAMPLER], seed=seed, first=0, count=0)
    sampler.check()
    return states.having(SAMPLER, sampler)


def writing(states: States, count: int) -> States:
    written = story_in(states)
    if len(written) == MAX_WRITTEN:
        raise InputError("The text has reached the limit of {limit} tokens. Start again", limit=MAX_WRITTEN)
    wanted = min(len(written) + count, MAX_WRITTEN)
    return states.having(STORY, replace(states[STORY], tokens=written, wanted=wanted, chosen=None))


def stopping(states: States) -> States:
    return states.having(STORY, replace(states[STORY], wanted=0))


def starting_again(states: States) -> States:
    return states.having(STORY, Story((), attempt=(states[STORY].attempt + 1) % 1_000_000))


def picking(states: States, place: int, rank: int) -> States:
    """Put a rival in a token's place. What followed is written anew, since it depended on that token."""
    written, story = story_in(states), states[STORY]
    token, log_a = written[place].rivals[rank]
    if token == written[place].token:
        return states
    kept = (*written[:place], replace(written[place], token=token, log_a=log_a))
    return states.having(
        STORY, replace(story, tokens=kept, wanted=max(story.wanted, len(written)), chosen=place)
    )


@dataclass(frozen=True)
class ReadPrompt:
    text: str

    def answer(self, model: LanguageModel) -> Frozen:
        return Frozen(model.logits_after(model.encode(self.text)))

    def entered(self, states: States, logits: Frozen) -> States:
        return states.having(PROMPT, Prompt(self.text, logits))


@dataclass(frozen=True)
class ReadSentence:
    text: str

    def answer(self, model: LanguageModel) -> tuple[Placed, ...]:
        tokens = model.encode(self.text)
        return Placed(tokens[0]), *map(Placed.among, model.logits_along(tokens), tokens[1:])

    def entered(self, states: States, tokens: tuple[Placed, ...]) -> States:
        return states.having(SENTENCE, Sentence(self.text, tokens))


@dataclass(frozen=True)
class WriteToken:
    prompt: str
    written: tuple[int, ...]
    sampler: Sampler
    attempt: int

    def answer(self, model: LanguageModel) -> Placed:
        z = model.logits_after([*model.encode(self.prompt), *self.written]).astype(float)
        chance = seeded_chances(self.sampler.seed, self.attempt * MAX_WRITTEN + len(self.written), 1)
        return Placed.among(z, int(draw(softmax(self.sampler.cut(z)), chance)[0]))

    def entered(self, states: States, placed: Placed) -> States:
        wanted = 0 if placed.token == END_OF_TEXT else states[STORY].wanted
        return states.having(STORY, replace(states[STORY], tokens=(*story_in(states), placed), wanted=wanted))


Task = ReadPrompt | ReadSentence | WriteToken


def is_writing(states: States) -> bool:
    return states[STORY].wanted > len(story_in(states))


def waiting_task(states: States) -> Task | None:
    if not logits_in(states):
        return ReadPrompt(states[PROMPT].text)
    if not sentence_in(states):
        return ReadSentence(states[SENTENCE].text)
    if not is_writing(states):
        return None
    written = tuple(placed.token for placed in story_in(states))
    return WriteToken(states[PROMPT].text, written, states[SAMPLER], states[STORY].attempt)
