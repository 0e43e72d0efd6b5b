"""What the Attention view shows: one token's row, the whole matrix, and what the model then predicts."""

import numpy as np

from explorer.arrays import Frozen
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.attention_rules import Rule
from explorer.notation.numbers import show_model_loss, show_share
from explorer.notation.prediction import probability_texts
from explorer.topics.cover import Cover
from explorer.topics.next_word.attention.state import ATTENTION, OUTCOME, SCORES, WEIGHTS
from explorer.topics.next_word.attention.stored import Head, head_in, output_in, pass_of
from explorer.topics.next_word.passage import probability_text
from explorer.topics.next_word.tokens import token_name
from explorer.topics.readings import Numbers, as_tuple
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States
from explorer.values import Record

RULE_NAMES: dict[Rule, Message] = {
    "softmax": Message("Softmax"),
    "hardmax": Message("Hardmax"),
    "equal": Message("Equal weights"),
    "unscaled": Message("No √d"),
}
# A table of the matrix has at most this many rows and columns, up to the chosen token.
_MOST_TOKENS_IN_A_TABLE = 24


def show_score(score: float) -> str:
    """A score with two decimals. That of a later token is −∞."""
    return f"{score:z.2f}".replace("inf", "∞").replace("-", "−")


def _weight_texts(head: Head, place: int) -> list[str]:
    """The weights that the token at a place gives to every token, as text."""
    if head.rule in ("hardmax", "equal"):
        return [show_share(weight) for weight in head.a[place].tolist()]
    # From their logarithms, weights that are very near 0 or 1 keep their digits.
    return probability_texts(log_softmax(head.z[place]))


class Row(Record, frozen=True):
    """One token's attention: its score and its weight for every token of the text."""

    names: tuple[str, ...] = ()
    # The place of the token that looks.
    chosen: int = 0
    rule: Rule = "softmax"
    # Each of these two is empty while a lesson covers it.
    scores: tuple[float, ...] = ()
    weights: tuple[float, ...] = ()
    score_texts: tuple[str, ...] = ()
    weight_texts: tuple[str, ...] = ()

    def numbers(self) -> Numbers:
        rows = zip(self.names, self.score_texts, self.weight_texts, strict=True)
        return [[Message("Token"), SCORES.label, WEIGHTS.label], *rows]


def read_row(states: States, cover: Cover) -> Row:
    """The chosen token's row. It has no tokens while the text waits for the model."""
    head = head_in(states)
    if head is None:
        return Row()
    scores = as_tuple(head.z[head.chosen])
    return Row(
        names=head.names,
        chosen=head.chosen,
        rule=head.rule,
        scores=() if cover.hides(SCORES) else scores,
        weights=() if cover.hides(WEIGHTS) else as_tuple(head.a[head.chosen]),
        score_texts=cover.texts(SCORES, map(show_score, scores)),
        weight_texts=cover.texts(WEIGHTS, _weight_texts(head, head.chosen)),
    )


class Matrix(Record, frozen=True):
    """Every token's weights in one head, with a row for each token that looks."""

    names: tuple[str, ...]
    chosen: int
    # It is empty while a lesson covers it.
    weights: Frozen


def read_matrix(states: States, cover: Cover) -> Matrix:
    """The chosen head's matrix. It has no tokens while the text waits for the model."""
    head = head_in(states)
    if head is None:
        return Matrix((), 0, Frozen())
    return Matrix(head.names, head.chosen, Frozen() if cover.hides(WEIGHTS) else Frozen(head.a))


def matrix_numbers(states: States, cover: Cover) -> Numbers:
    """The matrix as a table. For a long text, it is the part that leads up to the chosen token."""
    head = head_in(states)
    if head is None:
        return [[Message("Token")]]
    first = max(head.chosen + 1 - _MOST_TOKENS_IN_A_TABLE, 0)
    part = slice(first, first + _MOST_TOKENS_IN_A_TABLE)
    rows = []
    for place in range(len(head.names))[part]:
        rows.append([head.names[place], *cover.texts(WEIGHTS, _weight_texts(head, place))[part]])
    return [[Message("Token"), *head.names[part]], *rows]


class Outcome(Record, frozen=True):
    """What the whole model does under one rule: its likeliest next token, and the text's mean loss."""

    # The token's name, and then its probability.
    next_token: str = "–"
    loss: str = "–"


def read_outcome(states: States, cover: Cover, rule: Rule) -> Outcome:
    output = output_in(states)
    if output is None:
        return Outcome()
    if cover.hides(OUTCOME):
        return Outcome(cover.text(OUTCOME, ""), cover.text(OUTCOME, ""))
    result = pass_of(output, rule)
    next_token = f"“{token_name(result.next_token, output.text)}” {probability_text(result.next_log_a)}"
    if result.loss is None:
        return Outcome(next_token)
    return Outcome(next_token, show_model_loss(result.loss))


def outcome_numbers(states: States, cover: Cover) -> Numbers:
    """The rows that the outcome adds to the table of a token's row."""
    outcome = read_outcome(states, cover, states[ATTENTION].rule)
    return [[Message("Next token"), "", outcome.next_token], [Message("Mean loss"), "", outcome.loss]]


def can_open_row(states: States, cover: Cover) -> bool:
    """Whether the row can go to the Softmax page. The first token's has only one class."""
    head = head_in(states)
    return head is not None and head.chosen > 0 and not cover.hides(SCORES, WEIGHTS)


def with_row_as_logits(states: States) -> States:
    """The states with the chosen token's scores as the Softmax page's logits: the highest ten, in order."""
    head = head_in(states)
    if head is None:
        return states
    z = head.z[head.chosen, : head.chosen + 1]
    places = np.sort(np.argsort(-z, kind="stable")[:MAX_SHOWN_CLASSES])
    names = tuple(head.names[place] for place in places)
    logits = Logits.opened_from("next-word", names, z[places], None, left_out=len(z) - len(places))
    return borrowing(states, logits)
