"""The next token's distribution: its likeliest tokens, what was cut, and the samples."""

import dataclasses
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
from explorer.values import Record, replace

# The counts of tokens at which the curve of the cut is drawn. They are evenly spaced on a logarithmic axis.
_CURVE_COUNTS = np.array(sorted({round(count) for count in np.geomspace(1, VOCABULARY, 120)}))


class Distribution(Record, frozen=True, eq=False):
    """Every token's logit and probability, in order of rank. Rank 0 is the likeliest token."""

    tokens: Indices
    z: Floats
    # ln a at the temperature, before any cut.
    log_before: Floats
    # ln a after the cuts, when what is left shares all the probability.
    log_after: Floats
    # How many tokens the cuts leave.
    kept: int

    def sampled_ranks(self, tally: Tally) -> Indices:
        """The rank of each of the tally's samples."""
        return draw(np.exp(self.log_after), seeded_chances(tally.seed, tally.first, tally.count))


@lru_cache(maxsize=1)
def _tokens_by_rank(logits: Frozen) -> Indices:
    return np.argsort(-logits.values, kind="stable")


@lru_cache(maxsize=1)
def _distribution(logits: Frozen, sampler: Sampler) -> Distribution:
    tokens = _tokens_by_rank(logits)
    z = logits.values[tokens]
    cut = sampler.cut(z)
    log_before = log_softmax(at_temperature(z, sampler.temperature))
    return Distribution(tokens, z, log_before, log_softmax(cut), kept=int(np.isfinite(cut).sum()))


def distribution_in(states: States) -> Distribution | None:
    """The distribution of the token after the prompt, or None while the prompt waits for the model."""
    logits = logits_in(states)
    if not logits:
        return None
    return _distribution(logits, states[SAMPLER])


class TokenRow(Record, frozen=True):
    """One bar of a chart of tokens."""

    name: Text
    # The probability, as a number and in words. For a row that is cut, it is what it was before the cut.
    height: float
    text: Text
    logit: str = ""
    # Whether it stands for several tokens at once.
    is_group: bool = False
    is_cut: bool = False
    # Whether it is the last sample, or the token that stands in the text.
    is_chosen: bool = False
    # How many of the samples fell on it.
    drawn: int | None = None


@dataclass(frozen=True)
class TokenRows:
    """The bars of a chart of tokens, and the number of samples that they count."""

    rows: tuple[TokenRow, ...] = ()
    samples: int = 0
    has_logits: bool = False

    def without_a_chosen_row(self) -> "TokenRows":
        rows = tuple(replace(row, is_chosen=False) for row in self.rows)
        return dataclasses.replace(self, rows=rows)

    def numbers(self) -> Numbers:
        columns: list[list[Text]] = [[Message("Token"), *(row.name for row in self.rows)]]
        if self.has_logits:
            columns.append([Message("Logit z"), *(row.logit for row in self.rows)])
        if self.rows:
            columns.append([Message("Probability"), *(row.text for row in self.rows)])
        if self.samples:
            counts = ["" if row.drawn is None else str(row.drawn) for row in self.rows]
            columns.append([Message("Times sampled"), *counts])
        return [list(cells) for cells in zip(*columns, strict=True)]


def read_choice(states: States, cover: Cover, samples: int | None = None) -> TokenRows:
    """The likeliest tokens and then the rest, with the tally of the first `samples`, or of all."""
    distribution = distribution_in(states)
    if distribution is None or cover.hides(NEXT_TOKEN):
        return TokenRows()
    # All the kept tokens past the likeliest few share one row, whose index is RIVALS.
    sampled_rows = distribution.sampled_ranks(tally_in(states))[:samples].clip(max=RIVALS)
    times_drawn = np.bincount(sampled_rows, minlength=RIVALS + 1).tolist()
    log_a = np.append(distribution.log_after[:RIVALS], _log_of_sum(distribution.log_after[RIVALS:]))
    texts = probability_texts(log_a)

    def kept_row(index: int, name: Text) -> TokenRow:
        row = TokenRow(name, math.exp(log_a[index]), texts[index])
        if len(sampled_rows) == 0:
            return row
        return replace(row, drawn=times_drawn[index], is_chosen=index == int(sampled_rows[-1]))

    rows = []
    for rank, token in enumerate(distribution.tokens[:RIVALS].tolist()):
        name = token_name(token, states[PROMPT].text)
        if rank < distribution.kept:
            row = kept_row(rank, name)
        else:
            row = _cut_row(name, float(distribution.log_before[rank]))
        rows.append(replace(row, logit=f"{distribution.z[rank]:.2f}".replace("-", "−")))

    if distribution.kept > RIVALS:
        more = Message("{count} more", count=in_thousands(distribution.kept - RIVALS))
        rows.append(replace(kept_row(RIVALS, more), is_group=True))
    in_the_rows = max(distribution.kept, RIVALS)
    if in_the_rows < VOCABULARY:
        others = Message("{count} others", count=in_thousands(VOCABULARY - in_the_rows))
        row = _cut_row(others, _log_of_sum(distribution.log_before[in_the_rows:]))
        rows.append(replace(row, is_group=True))
    return TokenRows(tuple(rows), len(sampled_rows), has_logits=True)


def _cut_row(name: Text, log_a: float) -> TokenRow:
    held = Message("cut; it held {share}", share=show_exp(log_a))
    return TokenRow(name, math.exp(log_a), held, is_cut=True)


def _log_of_sum(logs: Floats) -> float:
    """The logarithm of a sum of probabilities, from their logarithms. Of none at all it is −∞."""
    largest = float(logs.max(initial=-np.inf))
    if not math.isfinite(largest):
        return largest
    return largest + math.log(np.exp(logs - largest).sum())


def last_sample(states: States, cover: Cover) -> str | None:
    """The name of the token that was sampled last, or None if there is none to show."""
    distribution = distribution_in(states)
    tally = tally_in(states)
    if distribution is None or tally.count == 0 or cover.hides(NEXT_TOKEN):
        return None
    rank = distribution.sampled_ranks(tally)[-1]
    return token_name(int(distribution.tokens[rank]), states[PROMPT].text)


class Cut(Record, frozen=True, eq=False):
    """The total probability of the likeliest 1, 2, 3… tokens, and how many are kept."""

    counts: Indices
    totals: Floats
    kept: int
    # The total probability that the kept tokens had before the cut.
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
    """Where top-k and top-p cut the distribution, or None if it is unknown or covered."""
    distribution = distribution_in(states)
    if distribution is None or cover.hides(NEXT_TOKEN):
        return None
    kept = distribution.kept
    totals = np.cumsum(np.exp(distribution.log_before))
    log_held = _log_of_sum(distribution.log_before[:kept])
    log_lost = _log_of_sum(distribution.log_before[kept:])
    held_text, _ = probability_texts(np.array([log_held, log_lost]))
    return Cut(_CURVE_COUNTS, totals[_CURVE_COUNTS - 1], kept, float(totals[kept - 1]), held_text)


def with_top_ten(states: States) -> States:
    """The states with the likeliest tokens' logits in place of the Softmax page's own."""
    distribution = distribution_in(states)
    if distribution is None:
        return states
    tokens = distribution.tokens[:MAX_SHOWN_CLASSES].tolist()
    names = tuple(token_name(token, states[PROMPT].text) for token in tokens)
    z = distribution.z[:MAX_SHOWN_CLASSES]
    logits = Logits.opened_from("next-word", names, z, None, left_out=VOCABULARY - MAX_SHOWN_CLASSES)
    return borrowing(states, logits, states[SAMPLER].temperature)
