"""What lessons can ask and do in the Confidence view."""

import math

import numpy as np

from explorer.maths.calibration import BIN_COUNT, Bins
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_share
from explorer.text import Text
from explorer.topics.action import Action, Guess
from explorer.topics.loss.confidence.analysis import Answers, analysis_in
from explorer.topics.loss.confidence.edits import with_best_temperature
from explorer.topics.loss.confidence.state import (
    ANSWERED,
    BEST_TEMPERATURE,
    CONFIDENCE,
    ECE,
    MEAN_CONFIDENCE,
    RELIABILITY,
    bin_name,
)
from explorer.topics.model_logits import MODEL_LOGITS
from explorer.topics.quantity import Attempt, Quantity, Slip
from explorer.topics.states import States
from explorer.values import replace


def _bins(attempt: Attempt) -> Bins:
    return analysis_in(attempt.now).report_at(attempt.now[CONFIDENCE].temperature).bins


def _answers(attempt: Attempt) -> Answers:
    options = attempt.now[CONFIDENCE]
    return analysis_in(attempt.now).answers(options.temperature, options.threshold)


def _ratio(part: float, whole: float) -> float:
    """A share, which is NaN if there is nothing to take it of."""
    return float(part / whole) if whole else math.nan


def _share_answered(attempt: Attempt, _: int) -> float:
    return _answers(attempt).given / analysis_in(attempt.now).judged_count


def _accuracy_of_answers(attempt: Attempt, _: int) -> float:
    answers = _answers(attempt)
    return _ratio(answers.right, answers.given)


def _bin_accuracy(attempt: Attempt, index: int) -> float:
    bins = _bins(attempt)
    return _ratio(bins.right[index], bins.counts[index])


def _bin_confidence(attempt: Attempt, index: int) -> float:
    bins = _bins(attempt)
    return _ratio(bins.confidence_sums[index], bins.counts[index])


def _unweighted_gap(attempt: Attempt, _: int) -> float:
    gaps = [_bin_confidence(attempt, index) - _bin_accuracy(attempt, index) for index in range(BIN_COUNT)]
    return float(np.nanmean(np.abs(gaps)))


def _bin_names(_: States) -> list[Text]:
    return [bin_name(index) for index in range(BIN_COUNT)]


_UNWEIGHTED = Slip(
    "bins-unweighted",
    Message("That counts every bin equally. Weight each gap by the bin's share of the rows."),
    _unweighted_gap,
)
_OF_ALL_ROWS = Slip(
    "declined-counted",
    Message("That divides by all the rows. Divide by those that are answered."),
    lambda attempt, _: _answers(attempt).right / analysis_in(attempt.now).judged_count,
)
_QUANTITIES = {
    "confidence-accuracy": Quantity(
        Message("Accuracy (Confidence)"),
        lambda attempt, _: _bins(attempt).accuracy,
        spell=show_share,
        readouts=(RELIABILITY.id, ANSWERED.id),
    ),
    "mean-confidence": Quantity(
        MEAN_CONFIDENCE.label,
        lambda attempt, _: _bins(attempt).mean_confidence,
        spell=show_share,
        readouts=(MEAN_CONFIDENCE.id,),
    ),
    "ece": Quantity(
        ECE.label,
        lambda attempt, _: _bins(attempt).expected_calibration_error,
        (_UNWEIGHTED,),
        spell=show,
        readouts=(ECE.id,),
    ),
    "best-temperature": Quantity(
        Message("Best T"),
        lambda attempt, _: analysis_in(attempt.now).rounded_best_temperature,
        spell=show_exact,
        readouts=(BEST_TEMPERATURE.id,),
    ),
    "confidence-temperature": Quantity(
        Message("Temperature T (Confidence)"),
        lambda attempt, _: attempt.now[CONFIDENCE].temperature,
        spell=show_exact,
    ),
    "confidence-loss": Quantity(
        Message("Loss of the even rows"),
        lambda attempt, _: analysis_in(attempt.now).loss_at(attempt.now[CONFIDENCE].temperature),
    ),
    "threshold": Quantity(
        Message("Threshold"), lambda attempt, _: attempt.now[CONFIDENCE].threshold, spell=show_exact
    ),
    "share-answered": Quantity(
        Message("Share answered"), _share_answered, spell=show_share, readouts=(ANSWERED.id,)
    ),
    "answered-accuracy": Quantity(
        Message("Accuracy of the answers"),
        _accuracy_of_answers,
        (_OF_ALL_ROWS,),
        spell=show_share,
        readouts=(ANSWERED.id,),
    ),
    "bin-count": Quantity(
        Message("A bin's count"),
        lambda attempt, index: float(_bins(attempt).counts[index]),
        subjects=_bin_names,
        spell=show_exact,
    ),
    "bin-confidence": Quantity(
        Message("A bin's mean confidence"), _bin_confidence, subjects=_bin_names, spell=show_share
    ),
    "bin-accuracy": Quantity(
        Message("A bin's accuracy"),
        _bin_accuracy,
        subjects=_bin_names,
        spell=show_share,
        readouts=(RELIABILITY.id,),
    ),
}


def _with_new_settings(states: States, generator: "np.random.Generator") -> States:
    """The same model at another temperature and threshold, for a second try at a question."""
    temperature = float(generator.choice([0.5, 1.5, 2.0, 2.5, 4.0, 5.0]))
    threshold = float(generator.choice([0.5, 0.6, 0.7, 0.8]))
    return states.having(
        CONFIDENCE, replace(states[CONFIDENCE], temperature=temperature, threshold=threshold)
    )


QUANTITIES = {name: replace(each, new_numbers=_with_new_settings) for name, each in _QUANTITIES.items()}


def keeps_the_model(attempt: Attempt) -> bool:
    """Whether the logits are still the lesson's. Opening a better model meets no goal."""
    return attempt.now[MODEL_LOGITS] == attempt.start[MODEL_LOGITS]


def _fit(states: States, fits: bool) -> States:
    if fits:
        return with_best_temperature(states)
    return states.having(CONFIDENCE, replace(states[CONFIDENCE], temperature=1.0))


def _describe_fitting(_: States, fits: bool) -> list[Text]:
    if fits:
        return [Message("Best T")]
    return [Message("{label} → {value}", label=Message("Temperature T"), value="1")]


def _guess_fitting(before: States, after: States) -> Guess[bool] | None:
    old = before[CONFIDENCE].temperature
    new = after[CONFIDENCE].temperature
    if new == old or new != analysis_in(after).rounded_best_temperature:
        return None
    return Guess(True, after.having(CONFIDENCE, replace(after[CONFIDENCE], temperature=old)))


# With true it sets the best temperature, and with false it goes back to 1.
FIT_TEMPERATURE: Action[bool] = Action(
    name="fit-temperature",
    argument_type=bool,
    changes=(CONFIDENCE,),
    check=_fit,
    apply=_fit,
    describe=_describe_fitting,
    guess=_guess_fitting,
    glides=True,
)
