"""What the Attention view asks of the language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from explorer.arrays import Frozen
from explorer.maths.softmax import log_softmax
from explorer.nn.attention_rules import RULES, Rule
from explorer.topics.next_word.attention.heads import HEAD_COUNT, NAMED_HEADS
from explorer.topics.next_word.attention.state import ATTENTION, AttentionOutput, Pass
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.states import States
from explorer.values import replace

# The scores grow with the square of the tokens. Up to this many, all the heads take 1.3 MB in a file.
_MOST_TOKENS_FOR_ALL_HEADS = 24


@dataclass(frozen=True)
class ReadAttention:
    """The task of reading a text under each rule, keeping the scores of at least one head."""

    text: str
    head_number: int

    def answer(self, model: LanguageModel) -> AttentionOutput:
        tokens = tuple(model.encode(self.text))
        heads = tuple(range(HEAD_COUNT))
        if len(tokens) > _MOST_TOKENS_FOR_ALL_HEADS:
            heads = tuple(sorted({*NAMED_HEADS, self.head_number}))
        passes = tuple(_forward_pass(model, tokens, rule, heads) for rule in RULES)
        return AttentionOutput(self.text, tokens, heads, passes)

    def entered(self, states: States, output: AttentionOutput) -> States:
        return states.having(ATTENTION, replace(states[ATTENTION], output=output))


def _forward_pass(model: LanguageModel, tokens: Sequence[int], rule: Rule, heads: Sequence[int]) -> Pass:
    scores, logits = model.attention_along(tokens, rule)
    # The logits after each token are those of the token that follows it.
    losses = [-float(log_softmax(next(logits).astype(float))[token]) for token in tokens[1:]]
    log_a = log_softmax(next(logits).astype(float))
    return Pass(
        # A number past the model's last head means that head.
        scores=Frozen(scores.take(heads, axis=0, mode="clip")),
        next_token=int(log_a.argmax()),
        next_log_a=float(log_a.max()),
        loss=fmean(losses) if losses else None,
    )
