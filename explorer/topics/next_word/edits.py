"""Changes that a person makes to the prompt, the sentence and the story."""

from explorer.messages import InputError
from explorer.topics.next_word.prompts import check_readable
from explorer.topics.next_word.state import MAX_WRITTEN, PROMPT, SENTENCE, STORY, Prompt, Sentence, Story
from explorer.topics.next_word.stored import continuation_in, story_in
from explorer.topics.next_word.tally import without_samples
from explorer.topics.states import States
from explorer.values import replace

# The count of attempts goes round, so that it stays within what a file may hold.
_ATTEMPTS = 1_000_000


def with_prompt(states: States, text: str) -> States:
    """The states with another prompt, which has no story or samples yet."""
    prompt = Prompt(text)
    prompt.check()
    check_readable(prompt.text)
    if prompt.text == states[PROMPT].text:
        return states
    return without_samples(states).having(PROMPT, prompt).having(STORY, Story())


def with_sentence(states: States, text: str) -> States:
    sentence = Sentence(text)
    sentence.check()
    check_readable(sentence.text)
    if sentence.text == states[SENTENCE].text:
        return states
    return states.having(SENTENCE, sentence)


def writing(states: States, count: int) -> States:
    """The states with the model asked to write so many more tokens."""
    check_readable(states[PROMPT].text)
    written = story_in(states)
    if len(written) == MAX_WRITTEN:
        raise InputError("The text has reached the limit of {limit} tokens. Start again", limit=MAX_WRITTEN)
    wanted = min(len(written) + count, MAX_WRITTEN)
    continuation = replace(continuation_in(states), tokens=written, wanted=wanted)
    return states.having(STORY, Story(continuation))


def stopping(states: States) -> States:
    """The states with the model asked to write no more."""
    continuation = replace(continuation_in(states), wanted=0)
    return states.having(STORY, replace(states[STORY], continuation=continuation))


def starting_again(states: States) -> States:
    """The states with nothing written, and with other chances for what is written next."""
    continuation = continuation_in(states)
    attempt = (continuation.attempt + 1) % _ATTEMPTS
    return states.having(STORY, Story(replace(continuation, tokens=(), wanted=0, attempt=attempt)))


def picking(states: States, place: int, rank: int) -> States:
    """The states with a rival in a token's place. What followed that token is to be written anew."""
    written = story_in(states)
    token, log_a = written[place].rivals[rank]
    if token == written[place].token:
        return states
    kept = (*written[:place], replace(written[place], token=token, log_a=log_a))
    continuation = continuation_in(states)
    wanted = max(continuation.wanted, len(written))
    return states.having(STORY, Story(replace(continuation, tokens=kept, wanted=wanted), chosen=place))
