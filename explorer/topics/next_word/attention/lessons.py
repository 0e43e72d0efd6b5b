"""What a lesson can light and ask about in the Attention view."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show
from explorer.topics.next_word.attention.readings import show_score
from explorer.topics.next_word.attention.state import ATTENTION, OUTCOME, PRONOUN_TEXTS, SCORES, WEIGHTS, Pass
from explorer.topics.next_word.attention.stored import STORED_TEXTS, Head, head_in, output_in, pass_of
from explorer.topics.parts import CardParts, each
from explorer.topics.quantity import Attempt, Measure, Quantity, Slip
from explorer.topics.softmax.quantities import NO_DIVISION, NO_EXPONENTIAL, show_rounded_share
from explorer.topics.states import States


def same_text(states: States, other: States) -> bool:
    """Whether two states have the same text. The switch between “he” and “she” does not change it."""
    texts = {states[ATTENTION].text, other[ATTENTION].text}
    return len(texts) == 1 or texts == set(PRONOUN_TEXTS.values())


def typed_text(states: States) -> list[str]:
    """The text, unless it is one of those that can be chosen from the menu."""
    text = states[ATTENTION].text
    return [] if text in STORED_TEXTS else [text]


def _token_names(states: States) -> Sequence[str]:
    head = head_in(states)
    return () if head is None else head.names


def _by_token(states: States) -> tuple[int, ...]:
    return (len(_token_names(states)),)


PARTS: dict[str, CardParts] = {
    "attention-row": each(_by_token, "class", "logit", "probability"),
    "attention-matrix": each(_by_token, "row", "column"),
}


def _for_each_token(numbers: Callable[[Head], Floats]) -> Measure:
    """Measures one token's entry among some numbers that follow from the chosen token's row."""

    def measure(attempt: Attempt, place: int) -> float:
        head = head_in(attempt.now)
        if head is None or place >= len(head.tokens):
            return math.nan
        with np.errstate(all="ignore"):
            return float(numbers(head)[place])

    return measure


def _scores(head: Head) -> Floats:
    return np.asarray(head.z[head.chosen])


def _shares_of_the_scores(head: Head) -> Floats:
    return np.asarray(_scores(head) / _scores(head)[: head.chosen + 1].sum())


def _sum_of_exponentials(attempt: Attempt, _: int) -> float:
    head = head_in(attempt.now)
    if head is None:
        return math.nan
    with np.errstate(over="ignore"):
        return float(np.exp(_scores(head)).sum())


def _pass_in(states: States) -> Pass | None:
    output = output_in(states)
    return None if output is None else pass_of(output, states[ATTENTION].rule)


def _loss(attempt: Attempt, _: int) -> float:
    result = _pass_in(attempt.now)
    if result is None or result.loss is None:
        return math.nan
    return result.loss


def _next_token_probability(attempt: Attempt, _: int) -> float:
    result = _pass_in(attempt.now)
    return math.nan if result is None else math.exp(result.next_log_a)


_WEIGHT_SLIPS = (
    Slip("no-division", NO_DIVISION, _for_each_token(lambda head: np.exp(_scores(head)))),
    Slip("no-exponential", NO_EXPONENTIAL, _for_each_token(_shares_of_the_scores)),
    Slip(
        "score-for-weight",
        Message("That is the score. The weights are the softmax of the scores."),
        _for_each_token(_scores),
    ),
)

QUANTITIES = {
    "attention-score": Quantity(
        Message("Attention score"),
        _for_each_token(_scores),
        subjects=_token_names,
        spell=show_score,
        readouts=(SCORES.id,),
    ),
    "attention-sum": Quantity(
        Message("Sum of the scores' exponentials"), _sum_of_exponentials, spell=show, readouts=(WEIGHTS.id,)
    ),
    "attention-weight": Quantity(
        Message("Attention weight"),
        _for_each_token(lambda head: head.a[head.chosen]),
        _WEIGHT_SLIPS,
        _token_names,
        spell=show_rounded_share,
        readouts=(WEIGHTS.id,),
    ),
    "attention-top-token": Quantity(
        Message("The next token's probability, with this attention"),
        _next_token_probability,
        spell=show_rounded_share,
        readouts=(OUTCOME.id,),
    ),
    "attention-loss": Quantity(Message("Mean loss, with this attention"), _loss, readouts=(OUTCOME.id,)),
}
