"""The text whose attention is shown, the chosen head, token and rule, and what the model made of the text.

The output is kept together with its text, and is read only through `stored.py`, which checks that text.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta, structs

from explorer.arrays import Frozen
from explorer.checks import check_whole, consistent
from explorer.messages import Message
from explorer.nn.attention_rules import RULES, Rule
from explorer.topics.cover import Readout
from explorer.topics.next_word.attention.heads import HEAD_COUNT, HEADS_IN_A_LAYER, LAYERS, head_number
from explorer.topics.next_word.prompts import (
    MAX_PROMPT,
    check_readable,
    check_text_length,
    without_trailing_space,
)
from explorer.topics.next_word.state import LogProbability
from explorer.topics.next_word.tokens import Token
from explorer.topics.states import StateKey
from explorer.values import Index, Value, replace

# Two texts that differ only in their last word, by that word.
PRONOUN_TEXTS = {
    "he": "The girl waved to the boy because he",
    "she": "The girl waved to the boy because she",
}
# The model's scores are far smaller than this.
_MAX_SCORE = 1e6


class Pass(Value, frozen=True):
    """One forward pass over a text, with one rule in every head."""

    # A row for each head that is kept, laid out as `read_with_rule` says.
    scores: Frozen
    # The likeliest token after the text, and its ln a.
    next_token: Token
    next_log_a: LogProbability
    # The mean loss of the text's tokens. A text of one token has none.
    loss: Annotated[float, Meta(ge=0, le=1e4)] | None


class AttentionOutput(Value, frozen=True):
    """What the model made of a text, under each of the rules."""

    text: str
    tokens: Annotated[tuple[Token, ...], Meta(min_length=1, max_length=MAX_PROMPT)]
    # The numbers of the heads whose scores are kept. For a short text that is all of them.
    heads: Annotated[tuple[Index, ...], Meta(max_length=HEAD_COUNT)]
    # One for each of RULES.
    passes: tuple[Pass, ...]

    def check(self) -> None:
        consistent(len(self.passes) == len(RULES), "attention.output")
        count = len(self.tokens)
        shape = len(self.heads), count * (count + 1) // 2
        for each in self.passes:
            z = each.scores.values
            consistent(z.shape == shape and (np.abs(z) < _MAX_SCORE).all(), "attention.output")


class Attention(Value, frozen=True):
    """A text, and which token's attention in which head is shown."""

    text: str = PRONOUN_TEXTS["he"]
    # Both are counted from 0.
    layer: int = 15
    head: int = 7
    # The place of the token that looks, from 0. None is the last.
    token: Index | None = None
    rule: Rule = "softmax"
    output: AttentionOutput | None = None

    def __post_init__(self) -> None:
        structs.force_setattr(self, "text", without_trailing_space(self.text))

    @property
    def head_number(self) -> int:
        return head_number(self.layer, self.head)

    def with_head(self, number: int) -> "Attention":
        layer, head = divmod(number, HEADS_IN_A_LAYER)
        return replace(self, layer=layer, head=head)

    def with_text(self, text: str) -> "Attention":
        """This state with another text, whose last token is then the one that looks."""
        changed = replace(self, text=without_trailing_space(text), token=None, output=None)
        changed.check()
        check_readable(changed.text)
        if changed.text == self.text:
            return self
        return changed

    def check(self) -> None:
        check_text_length(self.text)
        check_whole(Message("Layer"), self.layer, 0, LAYERS - 1)
        check_whole(Message("Head"), self.head, 0, HEADS_IN_A_LAYER - 1)
        if self.output is not None:
            self.output.check()


ATTENTION = StateKey("attention", Attention, Attention.check)
SCORES = Readout("attention-scores", Message("Attention scores"))
WEIGHTS = Readout("attention-weights", Message("Attention weights"))
OUTCOME = Readout("attention-outcome", Message("The next token and the mean loss"))
READOUTS = (SCORES, WEIGHTS, OUTCOME)
