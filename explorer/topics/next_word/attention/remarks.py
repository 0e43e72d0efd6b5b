"""The sentences that explain what the Attention view shows at the moment."""

from collections.abc import Iterable
from statistics import fmean

from explorer.messages import Message
from explorer.notation.numbers import show, wide_exp
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.next_word.attention.heads import COPYING_HEAD
from explorer.topics.next_word.attention.state import ATTENTION, OUTCOME, WEIGHTS
from explorer.topics.next_word.attention.stored import Head, head_in, output_in, pass_of
from explorer.topics.states import States

# The first token stands out once it has more than this share of the weight.
_MOST_OF_THE_WEIGHT = 0.5
# A smaller rise in the mean loss makes a token less than 1.1 times less likely.
_LEAST_CLEAR_RISE = 0.1
_LEAST_WHOLE_FACTOR = 10
_LEAST_HUGE_FACTOR = 1_000_000
_ABOUT_THE_FIRST_TOKEN = Message("A head with nothing to find puts its weight on the first token.")


def _favours_the_first(head: Head, places: Iterable[int]) -> bool:
    """Whether the tokens at these places give the first token most of their weight."""
    # The first token itself is left out, since it can read no other.
    weights = [head.a[place, 0] for place in places if place > 0]
    return bool(weights) and fmean(weights) > _MOST_OF_THE_WEIGHT


def about_the_row(states: States, cover: Cover) -> Message:
    """What a score is, and under that whatever most needs explaining in the chosen token's row."""
    attention = states[ATTENTION]
    head = head_in(states)
    remark = Message("The weights say how much of each token's value is mixed into this one.")
    if attention.rule != "softmax":
        if attention.layer > 0:
            remark = Message("The scores change too, because every earlier layer has changed.")
    elif head and not cover.hides(WEIGHTS) and _favours_the_first(head, [head.chosen]):
        remark = _ABOUT_THE_FIRST_TOKEN
    score = Message("A score compares this token's query q with a key k, of d = 64 numbers.")
    return Message("{first}\n{second}", first=score, second=remark)


def about_the_matrix(states: States, cover: Cover) -> Message:
    """What the rows are, and why the first column is bright if it is."""
    head = head_in(states)
    is_shown = states[ATTENTION].rule == "softmax" and not cover.hides(WEIGHTS)
    if head and is_shown and _favours_the_first(head, range(len(head.tokens))):
        return Message(
            "{first} {second}", first=Message("Each row adds up to 1."), second=_ABOUT_THE_FIRST_TOKEN
        )
    return Message("Each row adds up to 1. Later tokens are masked.")


def about_the_damage(states: States, cover: Cover) -> Text:
    """What the chosen rule does to the mean loss, in words. It is empty if there is nothing to compare."""
    output = output_in(states)
    rule = states[ATTENTION].rule
    if output is None or rule == "softmax" or cover.hides(OUTCOME):
        return ""
    loss = pass_of(output, rule).loss
    usual_loss = pass_of(output, "softmax").loss
    if loss is None or usual_loss is None:
        return ""
    if loss - usual_loss < _LEAST_CLEAR_RISE:
        return Message("On this text, the loss happens to be little or no higher.")
    # The mean loss is −ln of the geometric mean of the tokens' probabilities.
    factor = wide_exp(loss - usual_loss)
    if factor < _LEAST_WHOLE_FACTOR:
        times = f"{factor:.1f}"
    elif factor < _LEAST_HUGE_FACTOR:
        times = f"{factor:.0f}"
    else:
        times = show(factor)
    return Message("The loss rose: a typical token is now {times} times less likely.", times=times)


def has_nothing_to_copy(states: States) -> bool:
    """Whether the head that copies is chosen, and no token of the text comes twice."""
    head = head_in(states)
    if head is None or states[ATTENTION].head_number != COPYING_HEAD:
        return False
    return len(set(head.tokens)) == len(head.tokens)
