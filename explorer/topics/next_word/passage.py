"""A text token by token: what each cost the model, and what else it might have been."""

import math
from dataclasses import dataclass, field

from explorer.messages import Message
from explorer.notation.arithmetic import operand_texts
from explorer.notation.formula import ABSENT, Line, Sup, Variable
from explorer.notation.numbers import WIDE, enough_digits, show, show_exp, show_model_loss, show_probability
from explorer.topics.cover import Cover
from explorer.topics.next_word.choice import TokenRow, TokenRows
from explorer.topics.next_word.state import PROMPT, SENTENCE, STORY, SURPRISE, PlacedToken
from explorer.topics.next_word.stored import sentence_in, story_in
from explorer.topics.next_word.tokens import spelt, token_name
from explorer.topics.readings import Numbers
from explorer.topics.states import States
from explorer.values import Record


class ShownToken(Record, frozen=True):
    """One token of a passage, with its loss and its probability."""

    name: str
    # None where the model was given the token, and while a lesson covers it.
    loss: float | None = None
    loss_text: str = ""
    probability: str = ""


@dataclass(frozen=True)
class Passage:
    """A text that the model has read or written, token by token."""

    # The text that came before the tokens.
    given: str = ""
    tokens: tuple[ShownToken, ...] = ()
    # The place of the chosen token, and the likeliest tokens at that place.
    chosen: int | None = None
    rivals: TokenRows = field(default_factory=TokenRows)

    def numbers(self) -> Numbers:
        rows = [[token.name, token.probability, token.loss_text] for token in self.tokens]
        return [[Message("Token"), Message("Probability"), Message("Loss")], *rows]


def read_sentence(states: States, cover: Cover) -> Passage:
    """The sentence's tokens. Unless another is chosen, the rivals are those of the most surprising one."""
    tokens = sentence_in(states)
    if cover.hides(SURPRISE):
        names = (token_name(placed.token, _text_before(k, "", tokens)) for k, placed in enumerate(tokens))
        return Passage("", tuple(ShownToken(name) for name in names))
    chosen = states[SENTENCE].chosen
    if chosen is None or chosen >= len(tokens):
        chosen = min(range(len(tokens)), key=lambda place: tokens[place].log_a, default=None)
    return _passage("", tokens, chosen)


def read_story(states: States) -> Passage:
    """The prompt and what follows it. Unless another is chosen, the rivals are those of the last token."""
    tokens = story_in(states)
    chosen = states[STORY].chosen
    if chosen is None or chosen >= len(tokens):
        chosen = max(range(len(tokens)), default=None)
    return _passage(states[PROMPT].text, tokens, chosen)


def _passage(given: str, tokens: tuple[PlacedToken, ...], chosen: int | None) -> Passage:
    shown = tuple(_shown(placed, _text_before(place, given, tokens)) for place, placed in enumerate(tokens))
    if chosen is None:
        return Passage(given, shown)
    return Passage(given, shown, chosen, _rivals(tokens[chosen], _text_before(chosen, given, tokens)))


def _text_before(place: int, given: str, tokens: tuple[PlacedToken, ...]) -> str:
    """Enough of the text before a token to tell whether that token goes on with a word."""
    if place == 0:
        return given
    return given + spelt([tokens[place - 1].token])


def _shown(placed: PlacedToken, before: str) -> ShownToken:
    name = token_name(placed.token, before)
    if not placed.rivals:
        return ShownToken(name)
    # Subtracting from 0.0 never gives −0.0.
    loss = 0.0 - placed.log_a
    return ShownToken(name, loss, show_model_loss(loss), probability_text(placed.log_a))


def _rivals(placed: PlacedToken, before: str) -> TokenRows:
    """The likeliest tokens at a place, and then the one that stands there if it is not among them."""
    if not placed.rivals:
        return TokenRows()
    rows = []
    for token, log_a in (dict(placed.rivals) | {placed.token: placed.log_a}).items():
        name = token_name(token, before)
        rows.append(TokenRow(name, math.exp(log_a), probability_text(log_a), is_chosen=token == placed.token))
    return TokenRows(tuple(rows))


def probability_text(log_a: float) -> str:
    """A token's probability as text, from its logarithm."""
    # With ln(1 − a) at hand, a probability that is very near 1 is not shown as 1.
    log_rest = math.log(-math.expm1(log_a)) if log_a else -math.inf
    return show_probability(log_a, log_rest)


def mean_loss(states: States) -> float:
    """The sentence's mean loss per token, or NaN if it has none. The first token does not count."""
    losses = [-placed.log_a for placed in sentence_in(states)[1:]]
    if not losses:
        return math.nan
    return math.fsum(losses) / len(losses)


class Surprise(Record, frozen=True):
    """A sentence's mean loss and its perplexity, each with the arithmetic that leads to it."""

    mean: str = "–"
    perplexity: str = "–"
    mean_working: Line = ()
    perplexity_working: Line = ()


def read_surprise(states: States, cover: Cover) -> Surprise:
    if cover.hides(SURPRISE):
        return Surprise(cover.text(SURPRISE, ""), ABSENT)
    mean = mean_loss(states)
    if math.isnan(mean):
        return Surprise()
    count = len(sentence_in(states)) - 1
    mean_text = show(mean)
    perplexity = show_exp(mean)
    [total] = operand_texts(f"{{}} / {count}", mean * count, result=mean_text)
    [exponent] = enough_digits([mean], WIDE.exp, perplexity)
    mean_working = (f"{total} / {count} ≈",)
    perplexity_working = (Variable("e"), Sup(exponent), " ≈")
    return Surprise(mean_text, perplexity, mean_working, perplexity_working)
