"""The sentences that explain what the Attention view shows at the moment."""

from collections.abc import Iterable
from statistics import fmean

from explorer.messages import Message
from explorer.nn.attention_rules import Rule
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
_ABOUT_A_SCORE = Message("A score compares this token's query q with a key k, of d = 64 numbers.")
# Why each replacement for softmax does harm.
_ABOUT_THE_RULES: dict[Rule, Message] = {
    "hardmax": Message(
        "Hardmax reads only the token with the top score, so a head can no longer mix values."
    ),
    "equal": Message(
        "Equal weights ignore the scores, so a head can no longer pick out the tokens that matter."
    ),
    "unscaled": Message(
        "Without dividing by √64, the scores are 8 times larger, so softmax is nearly hardmax."
    ),
}


def _favours_the_first(head: Head, places: Iterable[int]) -> bool:
    """Whether the tokens at these places give the first token most of their weight."""
    # The first token itself is left out, since it can read no other.
    weights = [head.a[place, 0] for place in places if place > 0]
    return bool(weights) and fmean(weights) > _MOST_OF_THE_WEIGHT


def _about_another_rule(rule: Rule, layer: int, cover: Cover) -> Message:
    """Why a rule does harm, and under that a reminder that the model never learned to use it."""
    reason = _ABOUT_A_SCORE if cover.hides(WEIGHTS) else _ABOUT_THE_RULES[rule]
    reminder = Message("The model was trained with softmax.")
    if layer > 0:
        changed = Message("The scores change too, because every earlier layer has changed.")
        reminder = Message("{first} {second}", first=reminder, second=changed)
    return Message("{first}\n{second}", first=reason, second=reminder)


def about_the_row(states: States, cover: Cover) -> Message:
    """What a score is, and under that whatever most needs explaining in the chosen token's row."""
    attention = states[ATTENTION]
    if attention.rule != "softmax":
        return _about_another_rule(attention.rule, attention.layer, cover)
    head = head_in(states)
    remark = Message("The weights say how much of each token's value is mixed into this one.")
    if head and not cover.hides(WEIGHTS) and _favours_the_first(head, [head.chosen]):
        remark = _ABOUT_THE_FIRST_TOKEN
    return Message("{first}\n{second}", first=_ABOUT_A_SCORE, second=remark)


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
