"""The next token's distribution: its likeliest tokens, what was cut, and the samples."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Frozen, Indices
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.maths.sampling import draw, seeded_chances
from explorer.maths.softmax import at_temperature, log_softmax
from explorer.messages import Message, in_thousands
from explorer.notation.numbers import show_exp
from explorer.notation.prediction import probability_texts
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.next_word.state import NEXT_TOKEN, PROMPT, RIVALS, SAMPLER, Sampler, Tally
from explorer.topics.next_word.stored import logits_in
from explorer.topics.next_word.tally import tally_in
from explorer.topics.next_word.tokens import VOCABULARY, token_name
from explorer.topics.readings import Numbers, by_quantity
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States

_CURVE_RANKS = np.array(sorted({round(rank) for rank in np.geomspace(1, VOCABULARY, 120)}))


@dataclass(frozen=True, eq=False)
class Distribution:
    """From the likeliest token down."""

    tokens: Indices
    z: Floats
    # At the temperature; and after the cuts, when what is left shares all the probability.
    log_before: Floats
    log_after: Floats
    kept: int

    def samples(self, tally: Tally) -> Indices:
        """Their ranks."""
        return draw(np.exp(self.log_after), seeded_chances(tally.seed, tally.first, tally.count))


@lru_cache(maxsize=1)
def _ranked(logits: Frozen) -> Indices:
    return np.argsort(-logits.values, kind="stable")


@lru_cache(maxsize=1)
def _distribution(logits: Frozen, sampler: Sampler) -> Distribution:
    z = logits.values[_ranked(logits)]
    cut = sampler.cut(z)
    before = log_softmax(at_temperature(z, sampler.temperature))
    return Distribution(_ranked(logits), z, before, log_softmax(cut), int(np.isfinite(cut).sum()))


def distribution_in(states: States) -> Distribution | None:
    logits = logits_in(states)
    return _distribution(logits, states[SAMPLER]) if logits else None


@dataclass(frozen=True)
class TokenRow:
    name: Text
    height: float
    text: Text
    logit: str = ""
    # Several tokens at once.
    is_group: bool = False
    # Then the height is what it had before the cut.
    is_cut: bool = False
    is_chosen: bool = False
    drawn: int | None = None


@dataclass(frozen=True)
class TokenRows:
    rows: tuple[TokenRow, ...] = ()
    samples: int = 0

    def numbers(self) -> Numbers:
        heading: list[Text] = [
            Message("Token"),
            Message("Logit z"),
            Message("Probability"),
            Message("Times drawn"),
        ]
        body = [[r.name, r.logit, r.text, "" if r.drawn is None else str(r.drawn)] for r in self.rows]
        filled = [k for k in range(len(heading)) if k == 0 or any(cells[k] for cells in body)]
        return [[cells[k] for k in filled] for cells in [heading, *body]]


def _log_sum(logs: Floats) -> float:
    top = float(logs.max(initial=-np.inf))
    return top + math.log(np.exp(logs - top).sum()) if math.isfinite(top) else top


def read_choice(states: States, cover: Cover, samples: int | None = None) -> TokenRows:
    """With the tally of the first `samples`, or of all."""
    d = distribution_in(states)
    if d is None or cover.hides(NEXT_TOKEN):
        return TokenRows()
    ranks, end = d.samples(tally_in(states))[:samples], max(d.kept, RIVALS)
    drawn = np.bincount(ranks.clip(max=RIVALS), minlength=RIVALS + 1).tolist()
    last = min(int(ranks[-1]), RIVALS) if len(ranks) else None
    after = np.append(d.log_after[:RIVALS], _log_sum(d.log_after[RIVALS:]))
    texts = probability_texts(after)

    def row(rank: int, name: Text, logit: str = "") -> TokenRow:
        count = drawn[rank] if len(ranks) else None
        return TokenRow(
            name, math.exp(after[rank]), texts[rank], logit, rank == RIVALS, False, rank == last, count
        )

    def cut_row(name: Text, log_a: float, logit: str = "") -> TokenRow:
        held = Message("cut; it held {share}", share=show_exp(log_a))
        return TokenRow(name, math.exp(log_a), held, logit, not logit, True)

    rows = []
    for rank, token in enumerate(d.tokens[:RIVALS].tolist()):
        name, logit = token_name(token, states[PROMPT].text), f"{d.z[rank]:.2f}".replace("-", "−")
        rows.append(
            row(rank, name, logit) if rank < d.kept else cut_row(name, float(d.log_before[rank]), logit)
        )
    if d.kept > RIVALS:
        rows.append(row(RIVALS, Message("{count} more", count=in_thousands(d.kept - RIVALS))))
    if end < VOCABULARY:
        rows.append(
            cut_row(
                Message("{count} others", count=in_thousands(VOCABULARY - end)), _log_sum(d.log_before[end:])
            )
        )
    return TokenRows(tuple(rows), len(ranks))


def last_sample(states: States, cover: Cover) -> str | None:
    d, tally = distribution_in(states), tally_in(states)
    if d is None or not tally.count or cover.hides(NEXT_TOKEN):
        return None
    return token_name(int(d.tokens[d.samples(tally)[-1]]), states[PROMPT].text)


@dataclass(frozen=True, eq=False)
class Cut:
    """The total probability of the likeliest 1, 2, 3… tokens, and how many are kept."""

    counts: Indices
    totals: Floats
    kept: int
    held: float
    held_text: str

    @property
    def label(self) -> Message:
        if self.kept == VOCABULARY:
            return Message("nothing is cut")
        return Message("the top {count} held {share}", count=in_thousands(self.kept), share=self.held_text)

    def numbers(self) -> Numbers:
        return by_quantity(
            [Message("Tokens kept"), in_thousands(self.kept)],
            [Message("Their total before the cut"), self.held_text],
        )


def read_cut(states: States, cover: Cover) -> Cut | None:
    d = distribution_in(states)
    if d is None or cover.hides(NEXT_TOKEN):
        return None
    totals, parts = np.cumsum(np.exp(d.log_before)), np.split(d.log_before, [d.kept])
    text = probability_texts(np.array(list(map(_log_sum, parts))))[0]
    return Cut(_CURVE_RANKS, totals[_CURVE_RANKS - 1], d.kept, float(totals[d.kept - 1]), text)


def with_top_ten(states: States) -> States:
    d, count = distribution_in(states), MAX_SHOWN_CLASSES
    if d is None:
        return states
    names = tuple(token_name(token, states[PROMPT].text) for token in d.tokens[:count].tolist())
    logits = Logits.opened_from("next-word", names, d.z[:count], None, left_out=VOCABULARY - count)
    return borrowing(states, logits, states[SAMPLER].temperature)
