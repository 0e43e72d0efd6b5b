"""The edits that the Confidence view's controls make."""

import math

import numpy as np

from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import InputError
from explorer.topics.loss.confidence.analysis import TEMPERATURES, THRESHOLDS, analysis_in
from explorer.topics.loss.confidence.state import CONFIDENCE
from explorer.topics.model_logits import shown_logits
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States
from explorer.values import replace


def with_best_temperature(states: States) -> States:
    analysis = analysis_in(states)
    if not analysis.has_a_best_temperature:
        raise InputError("No temperature from 0.01 to 100 is best: the loss has no valley there")
    options = replace(states[CONFIDENCE], temperature=analysis.rounded_best_temperature)
    return states.having(CONFIDENCE, options)


def with_threshold(states: States, threshold: float) -> States:
    """The states with another threshold. The list of mistakes closes, since it would hide the effect."""
    options = replace(states[CONFIDENCE], threshold=threshold, bin=None)
    options.check()
    return states.having(CONFIDENCE, options)


def with_worst_mistakes_listed(states: States) -> States:
    """The states with the highest bin chosen that has any mistakes."""
    options = states[CONFIDENCE]
    bins = analysis_in(states).mistakes_at(options.temperature)
    with_mistakes = [index for index, mistakes in enumerate(bins) if mistakes.total]
    if not with_mistakes:
        raise InputError("This model makes no mistakes on these rows")
    return states.having(CONFIDENCE, replace(options, bin=with_mistakes[-1]))


def with_temperature_near(states: States, T: float, must_move: bool) -> States:
    """The states with the temperature at the slider's stop that is nearest to T."""
    options = states[CONFIDENCE]
    places = {stop: math.log(stop) for stop in TEMPERATURES}
    stop = _nearest_stop(places, math.log(T), math.log(options.temperature), must_move)
    return states if stop is None else states.having(CONFIDENCE, replace(options, temperature=stop))


def with_share_near(states: States, share: float, must_move: bool) -> States:
    """The states with the threshold at the slider's stop that answers most nearly this share of the rows."""
    options = states[CONFIDENCE]
    analysis = analysis_in(states)

    def share_at(threshold: float) -> float:
        return analysis.answers(options.temperature, threshold).given / analysis.judged_count

    places = {stop: share_at(stop) for stop in THRESHOLDS}
    stop = _nearest_stop(places, share, share_at(options.threshold), must_move)
    return states if stop is None else with_threshold(states, stop)


def _nearest_stop(places: dict[float, float], wanted: float, now: float, must_move: bool) -> float | None:
    """The stop whose place on an axis is nearest to the wanted one.

    A key's step may be too short to reach another stop. So with `must_move`, only those count that lie in
    the wanted direction from the present place, and there may be none.
    """
    if must_move:
        places = {stop: place for stop, place in places.items() if (place - now) * (wanted - now) > 0}
    return min(places, key=lambda stop: abs(places[stop] - wanted), default=None)


def with_row_in_softmax(states: States, row: int) -> States:
    """The states with one row's logits, and the temperature, in place of the Softmax page's own.

    That page has room for ten classes. Of more, it gets the true class and the likeliest others.
    """
    logits = shown_logits(states)
    (z,), (truth,) = logits.rows(slice(row, row + 1))
    kept = list(range(len(z)))
    if len(z) > MAX_SHOWN_CLASSES:
        kept = np.argsort(-z, kind="stable")[:MAX_SHOWN_CLASSES].tolist()
        if truth not in kept:
            kept[-1] = int(truth)
    names = tuple(logits.names[k] for k in kept)
    opened = Logits.opened_from("loss", names, z[kept], kept.index(truth), left_out=len(z) - len(kept))
    return borrowing(states, opened, states[CONFIDENCE].temperature)
