"""The Next word page: its views and states, and what a lesson can ask about and do on it."""

import math

from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.action import labelled_fields
from explorer.topics.next_word.actions import SAMPLE
from explorer.topics.next_word.attention import lessons as attention_lessons
from explorer.topics.next_word.attention import state as attention
from explorer.topics.next_word.choice import distribution_in
from explorer.topics.next_word.passage import mean_loss
from explorer.topics.next_word.state import NEXT_TOKEN, PROMPT, SAMPLER, SENTENCE, STORY, SURPRISE
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.softmax.quantities import show_rounded_share
from explorer.topics.states import States
from explorer.topics.topic import SeparateView, Topic

# e to a higher power than this would overflow float64.
_LARGEST_EXPONENT = 700


def _same_prompt(states: States, other: States) -> bool:
    return states[PROMPT].text == other[PROMPT].text


def _same_sentence(states: States, other: States) -> bool:
    return states[SENTENCE].text == other[SENTENCE].text


def _same_texts(states: States, other: States) -> bool:
    return (
        _same_prompt(states, other)
        and _same_sentence(states, other)
        and attention_lessons.same_text(states, other)
    )


def _same_attention(states: States, example: States) -> bool:
    same_head = states[attention.ATTENTION].head_number == example[attention.ATTENTION].head_number
    return same_head and attention_lessons.same_text(states, example)


def _top_probability(attempt: Attempt, _: int) -> float:
    distribution = distribution_in(attempt.now)
    if distribution is None:
        return math.nan
    return math.exp(distribution.log_after[0])


def _tokens_kept(attempt: Attempt, _: int) -> float:
    distribution = distribution_in(attempt.now)
    if distribution is None:
        return math.nan
    return distribution.kept


def _sentence_loss(attempt: Attempt, _: int) -> float:
    return mean_loss(attempt.now)


def _perplexity(attempt: Attempt, _: int) -> float:
    return math.exp(min(mean_loss(attempt.now), _LARGEST_EXPONENT))


TOPIC = Topic(
    id="next-word",
    title=Message("Next word"),
    question=Message("How does a language model choose?"),
    views={
        "choose": Message("Choose"),
        "surprise": Message("Surprise"),
        "write": Message("Write"),
        "attention": Message("Attention"),
    },
    cards=("tokens", "cut", "sentence", "expected", "story", "rivals", "attention-row", "attention-matrix"),
    states=(PROMPT, SENTENCE, STORY, SAMPLER, attention.ATTENTION),
    shows_example=_same_prompt,
    separate_views={
        "surprise": SeparateView((SENTENCE,), _same_sentence),
        "attention": SeparateView((attention.ATTENTION,), _same_attention),
    },
    opening_example="a-cup-of",
    readouts=(NEXT_TOKEN, SURPRISE, *attention.READOUTS),
    parts=attention_lessons.PARTS,
    quantities={
        "top-token": Quantity(
            Message("The likeliest token's probability"),
            _top_probability,
            spell=show_rounded_share,
            readouts=(NEXT_TOKEN.id,),
        ),
        "tokens-kept": Quantity(
            Message("Tokens kept"), _tokens_kept, spell=show_exact, readouts=(NEXT_TOKEN.id,)
        ),
        "sentence-loss": Quantity(Message("Mean loss"), _sentence_loss, readouts=(SURPRISE.id,)),
        "perplexity": Quantity(Message("Perplexity"), _perplexity, readouts=(SURPRISE.id,)),
        **attention_lessons.QUANTITIES,
    },
    keeps_the_problem=lambda attempt: _same_texts(attempt.now, attempt.start),
    actions=(SAMPLE,),
    describe_field=labelled_fields(
        temperature=Message("Temperature"),
        top_k=Message("Top k"),
        top_p=Message("Top p"),
        layer=Message("Layer"),
        head=Message("Head"),
        token=Message("Token"),
    ),
    typed_words=lambda states: (
        states[PROMPT].text,
        states[SENTENCE].text,
        *attention_lessons.typed_text(states),
    ),
    credits=(Message("Language model: SmolLM2-135M, by Hugging Face. Apache 2.0."),),
)
