import math

from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.action import labelled_fields
from explorer.topics.next_word.actions import SAMPLE
from explorer.topics.next_word.choice import distribution_in
from explorer.topics.next_word.passage import mean_loss
from explorer.topics.next_word.state import NEXT_TOKEN, PROMPT, SAMPLER, SENTENCE, STORY, SURPRISE
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.softmax.quantities import show_rounded_share
from explorer.topics.states import States
from explorer.topics.topic import Topic


def _same_texts(states: States, other: States) -> bool:
    return (states[PROMPT].text, states[SENTENCE].text) == (other[PROMPT].text, other[SENTENCE].text)


def _top_probability(at: Attempt, _: int) -> float:
    distribution = distribution_in(at.now)
    return math.exp(distribution.log_after[0]) if distribution else math.nan


def _kept(at: Attempt, _: int) -> float:
    distribution = distribution_in(at.now)
    return distribution.kept if distribution else math.nan


TOPIC = Topic(
    id="next-word",
    title=Message("Next word"),
    question=Message("How does a language model choose?"),
    views={"choose": Message("Choose"), "surprise": Message("Surprise"), "write": Message("Write")},
    states=(PROMPT, SENTENCE, STORY, SAMPLER),
    shows_example=_same_texts,
    opening_example="a-cup-of",
    readouts=(NEXT_TOKEN, SURPRISE),
    quantities={
        "top-token": Quantity(
            Message("The likeliest token's probability"),
            _top_probability,
            spell=show_rounded_share,
            readouts=(NEXT_TOKEN.id,),
        ),
        "tokens-kept": Quantity(Message("Tokens kept"), _kept, spell=show_exact, readouts=(NEXT_TOKEN.id,)),
        "sentence-loss": Quantity(
            Message("Mean loss"), lambda at, _: mean_loss(at.now), readouts=(SURPRISE.id,)
        ),
        "perplexity": Quantity(
            Message("Perplexity"),
            lambda at, _: math.exp(min(mean_loss(at.now), 700)),
            readouts=(SURPRISE.id,),
        ),
    },
    keeps_the_problem=lambda at: _same_texts(at.now, at.start),
    actions=(SAMPLE,),
    describe_field=labelled_fields(
        temperature=Message("Temperature"), top_k=Message("Top k"), top_p=Message("Top p")
    ),
    typed_words=lambda states: (states[PROMPT].text, states[SENTENCE].text),
    credits=(Message("Language model: SmolLM2-135M, by Hugging Face. Apache 2.0."),),
)
