"""A text token by token: what each cost the model, and what else it might have been."""

import math
from dataclasses import dataclass

from explorer.messages import Message
from explorer.notation.arithmetic import operand_texts
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import WIDE, enough_digits, show, show_exp, show_model_loss, show_probability
from explorer.topics.cover import Cover
from explorer.topics.next_word.choice import TokenRow, TokenRows
from explorer.topics.next_word.state import PROMPT, SENTENCE, STORY, SURPRISE, PlacedToken
from explorer.topics.next_word.stored import sentence_in, story_in
from explorer.topics.next_word.tokens import spelt, token_name
from explorer.topics.readings import Numbers
from explorer.topics.states import States


@dataclass(frozen=True)
class Word:
    name: str
    # None where the model was given the token, and while a lesson covers it.
    loss: float | None
    loss_text: str
    probability: str


@dataclass(frozen=True)
class Passage:
    given: str
    words: tuple[Word, ...]
    chosen: int | None
    # Of the chosen token.
    rivals: TokenRows

    def numbers(self) -> Numbers:
        rows = [[word.name, word.probability, word.loss_text] for word in self.words]
        return [[Message("Token"), Message("Probability"), Message("Loss")], *rows]


def _probability(log_a: float) -> str:
    return show_probability(log_a, math.log(-math.expm1(log_a)) if log_a else -math.inf)


def _passage(given: str, tokens: tuple[PlacedToken, ...], chosen: int | None, covered: bool) -> Passage:
    words, rivals = [], TokenRows()
    for place, placed in enumerate(tokens):
        before = given + spelt(each.token for each in tokens[max(place - 1, 0) : place])
        name, loss = token_name(placed.token, before), 0.0 - placed.log_a
        if covered or not placed.rivals:
            words.append(Word(name, None, "", ""))
            continue
        words.append(Word(name, loss, show_model_loss(loss), _probability(placed.log_a)))
        if place == chosen:
            rows = (
                TokenRow(
                    token_name(token, before),
                    math.exp(log_a),
                    _probability(log_a),
                    is_chosen=token == placed.token,
                )
                for token, log_a in dict([*placed.rivals, (placed.token, placed.log_a)]).items()
            )
            rivals = TokenRows(tuple(rows))
    return Passage(given, tuple(words), None if covered else chosen, rivals)


def read_sentence(states: States, cover: Cover) -> Passage:
    tokens, chosen = sentence_in(states), states[SENTENCE].chosen
    if chosen is None or chosen >= len(tokens):
        chosen = min(range(len(tokens)), key=lambda place: tokens[place].log_a, default=None)
    return _passage("", tokens, chosen, cover.hides(SURPRISE))


def read_story(states: States) -> Passage:
    tokens, chosen = story_in(states), states[STORY].chosen
    last = len(tokens) - 1
    return _passage(
        states[PROMPT].text, tokens, min(last if chosen is None else chosen, last) if tokens else None, False
    )


def mean_loss(states: States) -> float:
    losses = [-placed.log_a for placed in sentence_in(states)[1:]]
    return math.fsum(losses) / len(losses) if losses else math.nan


@dataclass(frozen=True)
class Surprise:
    mean: str = "–"
    perplexity: str = "–"
    # How each comes about.
    mean_sum: str = ""
    power: str = ""


def read_surprise(states: States, cover: Cover) -> Surprise:
    mean, count = mean_loss(states), len(sentence_in(states)) - 1
    if cover.hides(SURPRISE):
        return Surprise(cover.text(SURPRISE, ""), ABSENT)
    if math.isnan(mean):
        return Surprise()
    mean_text, perplexity = show(mean), show_exp(mean)
    [total] = operand_texts(f"{{}} / {count}", mean * count, result=mean_text)
    [exponent] = enough_digits([mean], WIDE.exp, perplexity)
    return Surprise(mean_text, perplexity, f"{total} / {count} ≈", f"e^{exponent} ≈")
