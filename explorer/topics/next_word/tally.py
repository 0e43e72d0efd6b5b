"""The tally of sampled tokens. It counts only for the prompt and the settings that it was drawn with."""

from explorer.messages import InputError, in_thousands
from explorer.topics.next_word.state import MAX_SAMPLES, PROMPT, SAMPLER, Sampling, Tally
from explorer.topics.states import States
from explorer.values import replace


def tally_in(states: States) -> Tally:
    """The samples of the distribution that is on screen."""
    sampler = states[SAMPLER]
    tally = sampler.tally
    if tally.seed != sampler.seed:
        return Tally(sampler.seed)
    if tally.drawn_from != _sampling_in(states):
        return _cleared(tally)
    return tally


def with_samples(states: States, count: int) -> States:
    """The states with so many more tokens sampled."""
    tally = tally_in(states)
    total = tally.count + count
    if total > MAX_SAMPLES:
        raise InputError(
            "The tally holds at most {limit} samples. Clear it to go on", limit=in_thousands(MAX_SAMPLES)
        )
    return _with_tally(states, replace(tally, count=total, drawn_from=_sampling_in(states)))


def without_samples(states: States) -> States:
    return _with_tally(states, _cleared(tally_in(states)))


def without_last_samples(states: States, count: int) -> States:
    """The states as they were before the last `count` samples were drawn."""
    tally = tally_in(states)
    if count < tally.count:
        return _with_tally(states, replace(tally, count=tally.count - count))
    return _with_tally(states, Tally(tally.seed, tally.first))


def samples_between(before: States, after: States) -> int:
    """How many of the later tally's samples were drawn since the earlier one."""
    earlier = tally_in(before)
    later = tally_in(after)
    if replace(earlier, count=later.count) != later:
        return later.count
    return max(later.count - earlier.count, 0)


def with_sampling_seed(states: States, seed: int) -> States:
    """The states with another seed. Its samples start from the first, so it always gives the same ones."""
    sampler = replace(states[SAMPLER], seed=seed, tally=Tally(seed))
    sampler.check()
    return states.having(SAMPLER, sampler)


def _sampling_in(states: States) -> Sampling:
    sampler = states[SAMPLER]
    return Sampling(states[PROMPT].text, sampler.temperature, sampler.top_k, sampler.top_p)


def _cleared(tally: Tally) -> Tally:
    """An empty tally that goes on from the next chance, so that it does not repeat the same samples."""
    return Tally(tally.seed, tally.first + tally.count)


def _with_tally(states: States, tally: Tally) -> States:
    return states.having(SAMPLER, replace(states[SAMPLER], tally=tally))
