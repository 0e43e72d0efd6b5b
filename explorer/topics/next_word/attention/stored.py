"""The model's attention for the present text. That of a few texts comes with the app."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.arrays import Floats, Frozen
from explorer.nn.attention_rules import RULES, Rule, attention_weights, score_matrix
from explorer.resources import ASSETS
from explorer.topics.next_word.attention.heads import HEAD_COUNT
from explorer.topics.next_word.attention.state import ATTENTION, PRONOUN_TEXTS, AttentionOutput, Pass
from explorer.topics.next_word.tokens import spelt, token_name
from explorer.topics.states import States

REPEATING_TEXT = "The password is lemon tiger. I repeat, the password is lemon"
# Saved lessons refer to these without holding their scores, so none may be reworded or removed.
STORED_TEXTS = (
    *PRONOUN_TEXTS.values(),
    REPEATING_TEXT,
    "I poured myself a cup of",
    "Once upon a time, there was a little girl who kept a pet volcano.",
)


@lru_cache(maxsize=2)
def _stored_output(text: str) -> AttentionOutput:
    number = STORED_TEXTS.index(text)
    with np.load(ASSETS / "data" / "attention.npz") as file:
        tokens = tuple(file[f"tokens_{number}"].tolist())
        # Each of these has an entry for each rule.
        passes = map(
            Pass,
            map(Frozen, file[f"scores_{number}"]),
            file[f"next_tokens_{number}"].tolist(),
            file[f"next_log_a_{number}"].tolist(),
            file[f"losses_{number}"].tolist(),
        )
        return AttentionOutput(text, tokens, tuple(range(HEAD_COUNT)), tuple(passes))


def output_in(states: States) -> AttentionOutput | None:
    """The output that has the chosen head for the present text, or None while that waits for the model."""
    attention = states[ATTENTION]
    if attention.text in STORED_TEXTS:
        return _stored_output(attention.text)
    output = attention.output
    if output and output.text == attention.text and attention.head_number in output.heads:
        return output
    return None


@dataclass(frozen=True, eq=False)
class Head:
    """The chosen head's attention over the text, under the chosen rule."""

    tokens: tuple[int, ...]
    # The scores have a row for each token that looks, and a column for each that is looked at.
    z: Floats
    rule: Rule
    # The place of the chosen token.
    chosen: int

    @cached_property
    def a(self) -> Floats:
        """The weights, with the shape of the scores. Each row sums to 1."""
        return attention_weights(self.z, self.rule)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """How each token is shown."""
        texts_before = ["", *(spelt([token]) for token in self.tokens[:-1])]
        return tuple(map(token_name, self.tokens, texts_before))


def head_in(states: States) -> Head | None:
    """The chosen head's attention, or None while the text waits for the model."""
    output = output_in(states)
    if output is None:
        return None
    attention = states[ATTENTION]
    scores = pass_of(output, attention.rule).scores.values[output.heads.index(attention.head_number)]
    last = len(output.tokens) - 1
    chosen = last if attention.token is None else min(attention.token, last)
    return Head(output.tokens, score_matrix(scores, len(output.tokens)), attention.rule, chosen)


def pass_of(output: AttentionOutput, rule: Rule) -> Pass:
    """The forward pass that had this rule in every head."""
    return output.passes[RULES.index(rule)]
